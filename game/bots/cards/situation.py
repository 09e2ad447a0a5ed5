"""What one seat knows, packed: the form in which both play and training feed the network."""

from typing import NamedTuple

from game.bots.cards.packed import (
    JOKERS,
    NATURALS,
    ONE_WILD,
    PASS,
    PLAIN,
    SUITED_RANKS,
    at_least,
    cards_in,
    grade_of,
    length_of,
    rank_in,
    run_of,
    size,
    without,
)

DEALT = 17
BOTTOM = 3  # without the extra wild card
LOWEST_FOR_TWO = 2  # two players have no 3s and no 4s
NO_WILDS, WILD_CARD, WILD_RANK = range(3)
DOUBLING, RUNS, ADDING = range(3)  # how bombs score: in classic, happy and tournament rules
PLAY, AUCTION, OPENING = range(3)  # stages; the opening is after the auction, before the lead
NOBODY = 0  # as a trick's holder; the other seats are 1 and 2, counted from one's own
LANDLORD = 0  # roles count seats from the landlord
NONE = 14  # as a rank that was drawn wild or passed on, which the big joker never usefully is


class House(NamedTuple):
    """The rules that bear on card play."""

    wild: int
    four_with_two: int
    loose_wings: int
    clumped: int
    scoring: int
    players: int
    conceded: int  # the cards that the farmer need not play


class SeatFacts(NamedTuple):
    """What everyone knows about a seat."""

    held: int
    known: int  # natural cards seen in the hand: from the bottom, or all if revealed
    played: int
    last: int  # the cards of the last turn
    plays: int
    single_passed: int  # the lowest single of an enemy that it let go
    pair_passed: int
    tells: int  # see `tells_of`


class Situation(NamedTuple):
    stage: int
    house: House
    wild_rank: int
    revealed: int  # whether the landlord's hand is open
    role: int
    hand: int
    unseen: int  # the cards that are neither played nor in this hand
    trick: int  # the pattern to beat
    holder: int  # who played it
    bombs: int  # those that change what the next is worth
    own: SeatFacts
    next: SeatFacts
    previous: SeatFacts  # of two players, the same as `next`


def spare_of(house: House, role: int) -> int:
    """Counts the cards that a seat may still hold when it wins."""
    return house.conceded * (role != LANDLORD)


def fresh_facts(held: int, known: int) -> SeatFacts:
    return SeatFacts(held, known, 0, 0, 0, NONE, NONE, 0)


def after_turn(
    seat: SeatFacts, cards: int, pattern: int, trick: int, is_enemys_trick: bool
) -> SeatFacts:
    """Returns the facts about a seat after a turn in which it had `trick` to beat."""
    single, pair = seat.single_passed, seat.pair_passed
    if cards == 0 and is_enemys_trick:
        if cards_in(trick) == 1:
            single = min(single, rank_in(trick))
        elif cards_in(trick) == 2:
            pair = min(pair, rank_in(trick))
    return SeatFacts(
        seat.held - size(cards),
        without(seat.known, cards),
        seat.played + cards,
        cards,
        seat.plays + (cards != 0),
        single,
        pair,
        seat.tells | tells_of(cards, pattern, trick),
    )


def after_unrecorded(seat: SeatFacts, cards: int) -> SeatFacts:
    """Returns the facts about a seat that has played these cards, in plays that nobody noted."""
    facts = after_turn(seat, cards, PASS, PASS, is_enemys_trick=False)
    return facts._replace(last=0, plays=(size(cards) + 1) // 2)


def tells_of(cards: int, pattern: int, trick: int) -> int:
    """Notes what a play says about the rest of the hand, in four bits for each rank.

    They are: skipped in answering a single, or a pair; led or shed as a wing; used in a chain.
    """
    if pattern == PASS or grade_of(pattern) != PLAIN:
        return 0
    body = run_of(rank_in(pattern), length_of(pattern))
    tells: int = (at_least(cards, 1) & ~body) << 2 | body * (length_of(pattern) > 1) << 3
    if cards_in(pattern) <= 2 and trick == PASS:
        tells |= body << 2
    elif cards_in(pattern) <= 2:
        skipped = run_of(rank_in(trick) + 1, rank_in(pattern) - rank_in(trick) - 1)
        tells |= skipped << cards_in(pattern) - 1
    return tells


def bombs_after(scoring: int, bombs: int, pattern: int) -> int:
    """Updates `Situation.bombs` after a play, or with PASS once its trick is over."""
    if scoring == DOUBLING:
        return 0
    return bombs + 1 if grade_of(pattern) != PLAIN else bombs * (scoring == ADDING)


def bomb_worth(scoring: int, bombs: int) -> float:
    """Says what the next bomb multiplies the stake by."""
    return (2 + bombs) / (1 + bombs) if scoring == ADDING else 2 << bombs


def before_play(
    stage: int, house: House, wild_rank: int, revealed: int, role: int, hand: int, shown: int
) -> Situation:
    """Packs a `hand` in the auction or the opening, when the landlord has `shown` some cards."""
    lowest, extra = LOWEST_FOR_TWO * (house.players == 2), house.wild == WILD_CARD
    deck = 4 * run_of(lowest, SUITED_RANKS - lowest) + JOKERS + ONE_WILD * extra
    if wild_rank != NONE:
        deck += 4 * ONE_WILD - (4 << 4 * wild_rank)
    farmer = fresh_facts(DEALT, 0)
    landlord = fresh_facts(DEALT + BOTTOM + extra, shown & NATURALS)
    seats = (landlord, farmer, farmer)
    return Situation(
        stage,
        house,
        wild_rank,
        revealed,
        role,
        hand,
        deck - hand,
        PASS,
        NOBODY,
        0,
        seats[role],
        seats[(role + 1) % house.players],
        seats[(role - 1) % house.players],
    )
