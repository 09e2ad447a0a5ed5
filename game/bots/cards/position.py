"""What one seat knows, packed: the form in which both play and training feed the network."""

from typing import NamedTuple

from game.bots.cards.packed import (
    JOKERS,
    NATURALS,
    ONE_WILD,
    PASS,
    SUITED_RANKS,
    cards_in,
    rank_in,
    run_of,
    size,
    without,
)

DEALT = 17
NO_WILDS, WILD_CARD, WILD_RANK = range(3)
PLAY, AUCTION, OPENING = range(3)  # stages; the opening is after the auction, before the lead
NOBODY, NEXT, PREVIOUS = range(3)  # seats, counted from one's own
LANDLORD = 0  # roles count seats from the landlord
NONE = 14  # as a rank that was drawn wild or passed on, which the big joker never usefully is


class Seat(NamedTuple):
    """What everyone knows about a seat."""

    held: int
    known: int  # natural cards seen in the hand: from the bottom, or all if revealed
    played: int
    last: int  # the cards of the last turn
    plays: int
    single_passed: int  # the lowest single of an enemy that it let go
    pair_passed: int


class Position(NamedTuple):
    stage: int
    wild: int
    wild_rank: int
    four_with_two: int
    revealed: int  # whether the landlord's hand is open
    role: int
    hand: int
    unseen: int  # the cards that are neither played nor in this hand
    trick: int  # the pattern to beat
    holder: int  # who played it
    own: Seat
    next: Seat
    previous: Seat


def fresh_seat(held: int, known: int) -> Seat:
    return Seat(held, known, 0, 0, 0, NONE, NONE)


def seat_after(seat: Seat, cards: int, enemy_trick: int) -> Seat:
    """The seat after a turn. `enemy_trick` is what it had to beat, if an enemy played that."""
    single, pair = seat.single_passed, seat.pair_passed
    if cards == 0 and enemy_trick != PASS:
        if cards_in(enemy_trick) == 1:
            single = min(single, rank_in(enemy_trick))
        elif cards_in(enemy_trick) == 2:
            pair = min(pair, rank_in(enemy_trick))
    return Seat(
        seat.held - size(cards),
        without(seat.known, cards),
        seat.played + cards,
        cards,
        seat.plays + (cards != 0),
        single,
        pair,
    )


def before_play(
    stage: int,
    wild: int,
    wild_rank: int,
    four_with_two: int,
    revealed: int,
    role: int,
    hand: int,
    landlord_cards: int,
) -> Position:
    """A seat that holds `hand` in the auction or the opening, having seen `landlord_cards`."""
    deck = 4 * run_of(0, SUITED_RANKS) + JOKERS + ONE_WILD * (wild == WILD_CARD)
    if wild_rank != NONE:
        deck += 4 * ONE_WILD - (4 << 4 * wild_rank)
    farmer = fresh_seat(DEALT, 0)
    landlord = fresh_seat(size(deck) - 2 * DEALT, landlord_cards & NATURALS)
    seats = (landlord, farmer, farmer)
    return Position(
        stage,
        wild,
        wild_rank,
        four_with_two,
        revealed,
        role,
        hand,
        deck - hand,
        PASS,
        NOBODY,
        seats[role],
        seats[(role + 1) % 3],
        seats[(role + 2) % 3],
    )
