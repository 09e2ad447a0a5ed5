"""The network's inputs, all 0/1, as 64-bit words: some for the situation, some for each move.

Play calls the move functions on arrays that hold all the moves; training compiles the same
functions and calls them move by move. Changing anything here needs new weights.
"""

from typing import NamedTuple

from game.bots.cards.packed import (
    CHAIN_RANKS,
    CHAINABLE,
    EVERY_RANK,
    NATURALS,
    PLAIN,
    Ints,
    at_least,
    cards_in,
    exactly,
    grade_of,
    holds,
    least,
    length_of,
    outranked_by,
    rank_in,
    size,
    tally,
    width_of,
    wilds_in,
    wing_of,
)
from game.bots.cards.play_count import bombs_in, group_plays, has_rocket, singles_in, without_spare
from game.bots.cards.situation import ADDING, LANDLORD, Situation, spare_of

SITUATION_WORDS = 14
MOVE_WORDS = 7
WORDS = SITUATION_WORDS + MOVE_WORDS
STAKE_WEIGHT = 0.05  # the worth of one more stake, where a win is worth 1 and a loss -1
MANY_MOVES = 24  # with more, only the promising ones are weighed


class Threat(NamedTuple):
    """What the enemy may hold, and how many of one's own cards need never face it."""

    cards: int
    longest_hand: int
    singles: int  # flags the ranks at which a single can be outranked
    pairs: int
    trios: int
    spare: int


def threat_to(situation: Situation) -> Threat:
    cards = situation.unseen
    longest = max(situation.next.held, situation.previous.held)
    if situation.role != LANDLORD:
        landlord = situation.previous if situation.role == 1 else situation.next
        longest = landlord.held
        if situation.revealed:
            cards = landlord.known
    return threat_of(cards, longest, spare_of(situation.house, situation.role))


def threat_of(cards: int, longest: int, spare: int) -> Threat:
    return Threat(
        cards,
        longest,
        outranked_by(at_least(cards, 1)),
        outranked_by(at_least(cards, 2)) * (longest >= 2),
        outranked_by(at_least(cards, 3)) * (longest >= 3),
        spare,
    )


def split_cost(groups: Ints, chains: Ints, threat: Threat) -> Ints:
    """Orders the splits of a hand: by plays, then by how many of its groups can be beaten."""
    groups = without_spare(groups, threat.spare)
    trios = exactly(groups, 3)
    weak = tally(singles_in(groups) & threat.singles | exactly(groups, 2) & threat.pairs)
    weak = weak - least(weak, tally(trios)) + tally(trios & threat.trios)
    return (chains + group_plays(groups)) << 4 | weak


def best_split(hand: int, chains: list[tuple[int, int]], threat: Threat) -> tuple[int, int]:
    """Finds the cost and the groups of the best split of `hand`, from a larger hand's chains."""
    best_cost, best_groups = 1 << 30, 0
    for taken, number in chains:
        if holds(hand, taken):
            groups = (hand & NATURALS) - taken
            cost = split_cost(groups, number, threat)
            if cost < best_cost:
                best_cost, best_groups = cost, groups
    return best_cost, best_groups


def effort(cards: Ints, cost: Ints) -> Ints:
    """Counts the plays left after a move whose best split has that cost, plus the wilds spent."""
    return (cost >> 4) + wilds_in(cards)


def promising(cards: Ints, pattern: Ints, cost: Ints, least_effort: int, moves: int) -> Ints:
    """Among many moves, leaves out the long ones that wreck the hand."""
    simple = (size(cards) <= 2) | (grade_of(pattern) != PLAIN)
    return simple | (effort(cards, cost) <= least_effort + 1) | (moves <= MANY_MOVES)


def worth(chance: Ints, extra_stake: Ints) -> Ints:
    """Turns the network's two outputs into the value that master maximises."""
    return 2 * chance - 1 + STAKE_WEIGHT * extra_stake


def situation_words(situation: Situation, threat: Threat) -> tuple[int, ...]:
    own, after, before, house = situation.own, situation.next, situation.previous, situation.house
    is_duel = house.players == 2
    landlord, farmer_plays = own, after.plays + before.plays
    if situation.role == 1:
        landlord, farmer_plays = before, own.plays + after.plays * (not is_duel)
    elif situation.role == 2:
        landlord, farmer_plays = after, own.plays + before.plays
    known_after, known_before = after.known, before.known
    if situation.revealed and situation.role == 1:
        known_after = situation.unseen - landlord.known
    elif situation.revealed and situation.role == 2:
        known_before = situation.unseen - landlord.known
    telling = at_least(situation.unseen, 1) | at_least(situation.unseen, 2) << 1 | 12 * EVERY_RANK
    return (
        _counts(situation.unseen),
        _counts(after.played),
        _counts(before.played),
        _counts(known_after),
        _counts(known_before),
        _counts(own.last),
        _counts(after.last),
        _counts(before.last),
        _one_of(after.held, 21)
        | _one_of(before.held, 21) << 21
        | _one_of(3 * situation.role + situation.holder, 9) << 42
        | _one_of(situation.role, 3) << 51
        | _up_to(after.held // 4, 4) << 54
        | _up_to(before.held // 4, 4) << 58,
        _one_of(after.single_passed, 15)
        | _one_of(after.pair_passed, 15) << 15
        | _one_of(before.single_passed, 15) << 30
        | _one_of(before.pair_passed, 15) << 45,
        _one_of(tally(threat.singles), 15)
        | _one_of(tally(threat.pairs), 13) << 15
        | _up_to(tally(at_least(threat.cards, 4)) * (threat.longest_hand >= 4), 5) << 28
        | has_rocket(threat.cards) * (threat.longest_hand >= 2) << 33
        | _one_of(threat.longest_hand, 12) << 34
        | _up_to(threat.spare, 4) << 46
        | _up_to(_next_needs(situation), 12) * is_duel << 50,
        _one_of(situation.stage, 3)
        | _one_of(house.wild, 3) << 3
        | _one_of(situation.wild_rank, 15) << 6
        | _up_to(wilds_in(situation.unseen), 4) << 21
        | _up_to(wilds_in(after.played), 2) << 25
        | _up_to(wilds_in(before.played), 2) << 27
        | house.four_with_two << 29
        | situation.revealed << 30 + situation.role
        | (farmer_plays == 0) << 33
        | _up_to(landlord.plays, 2) << 34
        | (after.last == 0) << 36
        | (before.last == 0) << 37
        | house.loose_wings << 38
        | house.clumped << 39
        | _one_of(house.scoring, 3) << 40
        | _up_to(situation.bombs, 4) << 43 + 4 * (house.scoring == ADDING)
        | _up_to(house.conceded - threat.spare, 4) << 51,
        after.tells & telling,
        before.tells & telling,
    )


def move_words(
    situation: Situation,
    threat: Threat,
    cost_before: int,
    cards: Ints,
    pattern: Ints,
    groups: Ints,
    cost: Ints,
) -> tuple[Ints, ...]:
    """Encodes a move and what it leaves; `groups` and `cost` are the best split's after it."""
    hand = situation.hand - cards
    passing = cards == 0
    table = pattern + situation.trick * passing  # what the next seat has to beat
    table_size, width = cards_in(table), width_of(table)
    plays = cost >> 4
    due = without_spare(groups, threat.spare)
    singles, pairs, trios = singles_in(due), exactly(due, 2), exactly(due, 3)
    needs = size(hand) - least(size(hand), threat.spare)
    race = (
        _up_to(needs, 10)
        | (_next_needs(situation) <= table_size) << 10
        | _up_to(size(groups - due), 4) << 11
    )
    return (
        _counts(hand),
        _counts(cards),
        singles | pairs << 1 | trios << 2,
        _one_of(rank_in(table), 15)
        | _one_of(3 * width + wing_of(table) + 15 * (length_of(table) > 1), 27) << 15
        | _up_to(grade_of(table), 4) << 42
        | passing << 46
        | _one_of(beaters(table, threat), 8) << 47
        | (situation.next.held < table_size) << 55
        | (situation.next.held == table_size) << 56
        | (situation.previous.held < table_size) << 57
        | (situation.previous.held == table_size) << 58
        | _up_to(wilds_in(cards), 4) << 59,
        _one_of(size(hand), 21)
        | _up_to(plays, 12) << 21
        | _one_of(plays + 1 - least(plays + 1, cost_before >> 4), 5) << 33
        | _one_of(cost & 15, 9) << 38
        | _up_to(bombs_in(hand), 3) << 47
        | has_rocket(hand) << 50
        | _up_to(wilds_in(hand), 4) << 51
        | _one_of(size((hand & NATURALS) - groups) // 3, 5) << 55,
        _by_strength(singles, at_least(threat.cards, 1), threat.singles)
        | _by_strength(pairs, at_least(threat.cards, 2), threat.pairs) << 14
        | _by_strength(trios, at_least(threat.cards, 3), threat.trios) << 28
        | _up_to(size(hand & 15 * (EVERY_RANK ^ threat.singles)), 6) << 42
        | race * (situation.house.players == 2) << 48,
        _one_of(size(threat.cards & NATURALS & -16 << 4 * rank_in(table)), 13)
        | _one_of(size(threat.cards & (1 << 4 * rank_in(table)) - 1), 13) << 13
        | _rivals_of_lowest(singles, threat.cards) << 26
        | _rivals_of_lowest(singles & singles - 1, threat.cards) << 38
        | _rivals_of_lowest(pairs, at_least(threat.cards, 2)) << 50,
    )


def beaters(pattern: Ints, threat: Threat) -> Ints:
    """Counts the ranks at which the enemy may hold a higher combination of the same kind."""
    length = length_of(pattern)
    ranks = at_least(threat.cards, width_of(pattern))
    starts = ranks & EVERY_RANK - (EVERY_RANK - CHAINABLE) * (length > 1)
    chainable = ranks & CHAINABLE
    for step in range(1, CHAIN_RANKS):
        starts = starts & (chainable >> 4 * step | EVERY_RANK * (length <= step))
    fits = (length > 0) & (cards_in(pattern) <= threat.longest_hand)
    return tally(starts >> 4 * (rank_in(pattern) + 1)) * fits


def _next_needs(situation: Situation) -> int:
    """Counts the cards that the next seat must still play to win."""
    house = situation.house
    return situation.next.held - spare_of(house, (situation.role + 1) % house.players)


def _by_strength(groups: Ints, rivals: int, beaten: int) -> Ints:
    """Counts the groups that no, one, two and more of the enemy's ranks outrank."""
    beaten_twice = outranked_by(rivals & beaten)
    beaten_often = outranked_by(rivals & beaten_twice)
    return (
        _up_to(tally(groups & ~beaten), 3)
        | _up_to(tally(groups & (beaten ^ beaten_twice)), 2) << 3
        | _up_to(tally(groups & (beaten_twice ^ beaten_often)), 2) << 5
        | _up_to(tally(groups & beaten_often), 7) << 7
    )


def _rivals_of_lowest(groups: Ints, rivals: int) -> Ints:
    """Counts the rivals that outrank the lowest of the groups, if there is one."""
    above = -16 * (groups & -groups)
    return _one_of(size(rivals & NATURALS & above), 12) * (groups != 0)


def _counts(cards: Ints) -> Ints:
    """Sets one bit for each natural card."""
    return (
        at_least(cards, 1)
        | at_least(cards, 2) << 1
        | at_least(cards, 3) << 2
        | at_least(cards, 4) << 3
    )


def _one_of(value: Ints, bits: int) -> Ints:
    return 1 << least(value, bits - 1)


def _up_to(value: Ints, bits: int) -> Ints:
    return (1 << least(value, bits)) - 1
