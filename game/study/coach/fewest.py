from functools import cache

from game.engine import Rules
from game.engine.cards import DECK, RANK_OF, Cards, Rank
from game.engine.moves import Holding

_FIRST_OF_RANK = {RANK_OF[card]: card for card in reversed(DECK)}


def fewest_plays(cards: Cards, rules: Rules, spare: int = 0) -> int:
    """Count exactly how few combinations leave at most `spare` of these natural cards."""

    @cache
    def fewest(ranks: tuple[Rank, ...]) -> int:
        if len(ranks) <= spare:
            return 0
        best = len(ranks)
        # One of the lowest cards must go in some play, and the plays' order makes no difference.
        for move in Holding(_FIRST_OF_RANK[rank] for rank in ranks).moves(rules):
            if min(move.ranks) <= ranks[spare]:
                rest = list(ranks)
                for rank in move.ranks:
                    rest.remove(rank)
                best = min(best, 1 + fewest(tuple(rest)))
        return best

    return fewest(tuple(sorted(RANK_OF[card] for card in cards)))
