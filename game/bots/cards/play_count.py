"""Splitting a hand into few plays: take out some chains, and the rest falls into groups."""

from game.bots.cards.packed import (
    CHAIN_RANKS,
    CHAINABLE,
    JOKERS,
    SHORTEST_CHAIN,
    Ints,
    at_least,
    exactly,
    holds,
    least,
    run_of,
    tally,
)


def chain_sets(hand: int) -> list[tuple[int, int]]:
    """Lists each way to take straights and pair chains from the natural cards: (cards, chains)."""
    found = [(0, 0)]
    for width in range(1, 3):
        for rank in range(CHAIN_RANKS):
            for length in range(SHORTEST_CHAIN[width], CHAIN_RANKS - rank + 1):
                chain = width * run_of(rank, length)
                if not holds(hand, chain):
                    break
                index = 0
                while index < len(found):  # it grows, so a chain can be taken twice
                    taken, chains = found[index]
                    if holds(hand - taken, chain):
                        found.append((taken + chain, chains + 1))
                    index += 1
    return found


def has_rocket(cards: Ints) -> Ints:
    return (cards & JOKERS == JOKERS) * 1


def singles_in(cards: Ints) -> Ints:
    return exactly(cards, 1) ^ has_rocket(cards) * JOKERS


def bombs_in(cards: Ints) -> Ints:
    return tally(at_least(cards, 4)) + has_rocket(cards)


def without_spare(groups: Ints, spare: int) -> Ints:
    """Takes out what a seat that may keep `spare` cards would keep: low singles, then low pairs."""
    room: Ints = spare
    for _ in range(spare):
        singles, pairs = singles_in(groups), exactly(groups, 2)
        single = (singles & -singles) * (room >= 1)
        pair = (pairs & -pairs) * (room >= 2) * (single == 0)
        groups, room = groups - single - 2 * pair, room - (single != 0) - 2 * (pair != 0)
    return groups


def group_plays(cards: Ints) -> Ints:
    """Counts the plays that natural cards take as groups, each trio carrying a single or a pair."""
    trios = exactly(cards, 3)
    linked = trios & CHAINABLE & (trios & CHAINABLE) >> 4
    loose = tally(singles_in(cards) | exactly(cards, 2))
    return loose - least(loose, tally(trios)) + tally(trios ^ linked) + bombs_in(cards)
