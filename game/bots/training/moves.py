"""The simulator's legal moves: the engine's, without suits, as (cards, pattern)."""

from game.bots.cards.packed import (
    CHAIN_RANKS,
    CHAINABLE,
    EVERY_RANK,
    JOKERS,
    NATURAL_BOMB,
    NATURALS,
    ONE_WILD,
    PASS,
    PLAIN,
    RANKS,
    ROCKET,
    SHORTEST_CHAIN,
    SOFT_BOMB,
    SUITED_RANKS,
    WILD_BOMB,
    cards_in,
    count_of,
    grade_of,
    length_of,
    pattern_of,
    rank_in,
    run_of,
    size,
    width_of,
    wilds_in,
    wing_of,
    without,
)
from game.bots.cards.situation import NONE, House
from game.bots.training.compiling import compiled, inner

Moves = list[tuple[int, int]]


@compiled
def legal_moves(hand: int, trick: int, wild_rank: int, house: House) -> Moves:
    """Lists the moves, in which wild cards fill in only for natural cards that the hand lacks."""
    moves = [(0, PASS)]
    if trick == PASS:
        moves.pop()
        for width in range(1, 4 + house.four_with_two):
            for wing in range(width // 4, 3 if width >= 3 else 1):
                _add_kind(moves, hand, pattern_of(0, 1, width, wing, PLAIN), wild_rank, house)
                for length in range(SHORTEST_CHAIN[width % 4], CHAIN_RANKS + 1):
                    lowest = pattern_of(0, length, width, wing, PLAIN)
                    if width == 4 or not _add_kind(moves, hand, lowest, wild_rank, house):
                        break
    elif grade_of(trick) == PLAIN:
        _add_kind(moves, hand, trick + 1, wild_rank, house)
    _add_bombs(moves, hand, trick, wild_rank)
    return moves


@inner
def _add_kind(moves: Moves, hand: int, lowest: int, wild_rank: int, house: House) -> bool:
    """Adds the pattern `lowest` and those above it. Says whether the hand has any such body."""
    if cards_in(lowest) > size(hand):
        return False
    length, width, wing = length_of(lowest), width_of(lowest), wing_of(lowest)
    ranks = CHAIN_RANKS if length > 1 else RANKS if width == 1 else SUITED_RANKS
    found = False
    for rank in range(rank_in(lowest), ranks - length + 1):
        body = width * run_of(rank, length)
        missing = size(without(body, hand))
        if missing > (wilds_in(hand) if rank < SUITED_RANKS else 0):
            continue
        found = True
        cards = body - without(body, hand) + missing * ONE_WILD
        pattern = lowest - rank_in(lowest) + rank
        spare = (hand - cards) & ~(15 * run_of(rank, length))
        count = 0 if wing == 0 else 2 if width == 4 else length
        if count == 0:
            if cards & NATURALS or wild_rank in (NONE, rank):
                moves.append((cards, pattern))
            continue
        repeats = 0
        if wing == 1 and (width == 4 or house.loose_wings):
            chain = run_of(rank, length)  # a trio beside it would lengthen it
            repeats = 3 * EVERY_RANK - ((chain << 4 | chain >> 4) & CHAINABLE)
        for wings in _wing_sets(spare, count, wing, repeats):
            if (cards + wings) & NATURALS:
                moves.append((cards + wings, pattern))
    return found


@inner
def _wing_sets(spare: int, count: int, wing: int, repeats: int) -> list[int]:
    """Lists the ways to make `count` wings of `wing` cards each from the spare cards.

    `repeats` says for each rank how many single wings may share it.
    """
    partial = [0]
    for rank in range(RANKS):
        held = min(count_of(spare, rank), wing)
        if held == 0 or (wing == 2 and rank >= SUITED_RANKS):
            continue
        one = (held << 4 * rank) + (wing - held) * ONE_WILD
        for index in range(len(partial)):
            cards = partial[index]
            if size(cards) < count * wing and wilds_in(cards) + wilds_in(one) <= wilds_in(spare):
                partial.append(cards + one)
            for copies in range(2, min(count_of(spare, rank), count_of(repeats, rank)) + 1):
                if size(cards) + copies <= count:
                    partial.append(cards + copies * one)
    return [
        cards + (count * wing - size(cards)) * ONE_WILD
        for cards in partial
        if count * wing - size(cards & NATURALS) <= wilds_in(spare) and cards & JOKERS != JOKERS
    ]


@inner
def _add_bombs(moves: Moves, hand: int, trick: int, wild_rank: int) -> None:
    to_beat = (grade_of(trick), rank_in(trick))
    for rank in range(SUITED_RANKS):
        held = count_of(hand, rank)
        grade = NATURAL_BOMB if held == 4 else SOFT_BOMB if held else WILD_BOMB
        possible = held + wilds_in(hand) >= 4 and (held > 0 or rank == wild_rank)
        if possible and (grade, rank) > to_beat:
            cards = (held << 4 * rank) + (4 - held) * ONE_WILD
            moves.append((cards, pattern_of(rank, 1, 4, 0, grade)))
    if hand & JOKERS == JOKERS:
        moves.append((JOKERS, pattern_of(RANKS - 1, 1, 2, 0, ROCKET)))
