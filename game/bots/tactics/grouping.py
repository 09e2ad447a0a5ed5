"""A hand laid out as the plays that it makes (理牌)."""

from functools import cache
from itertools import chain, groupby

from game.engine import View
from game.engine.cards import RANK_OF, SMALL_JOKER, Cards, is_wild
from game.engine.combinations import Kind
from game.engine.moves import Holding

_CHAINS = (Kind.STRAIGHT, Kind.PAIR_CHAIN, Kind.TRIO_CHAIN)


def grouped(view: View) -> list[Cards]:
    """Lays out wild cards, jokers and bombs; the chains that leave the fewest plays; the rest."""

    @cache
    def split(cards: Cards) -> tuple[int, tuple[Cards, ...]]:
        holding, sets = Holding(cards), _sets(cards)
        trios = sum(len(each) == 3 for each in sets)
        best = len(sets) - min(trios, len(sets) - trios), tuple(sets)  # a trio carries a wing
        for move in holding.moves(view.rules, cheapest_wings=True):
            if move.combination.kind in _CHAINS:
                taken = holding.play(move).cards
                plays, rest = split(tuple(card for card in cards if card not in taken))
                if plays + 1 < best[0]:
                    best = plays + 1, (taken, *rest)
        return best

    wilds = tuple(card for card in view.cards if is_wild(card, view.wild_rank))
    jokers = tuple(c for c in view.cards if c not in wilds and RANK_OF[c] >= SMALL_JOKER)
    natural = tuple(card for card in view.cards if card not in wilds + jokers)
    bombs = [each for each in _sets(natural) if len(each) == 4]
    _, groups = split(tuple(card for card in natural if card not in set(chain(*bombs))))
    return [group for group in (wilds, jokers, *bombs, *groups) if group]


def _sets(cards: Cards) -> list[Cards]:
    """Groups cards that are held from high to low by rank, the largest group first."""
    return sorted((tuple(same) for _, same in groupby(cards, RANK_OF.get)), key=len, reverse=True)
