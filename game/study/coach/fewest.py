from functools import cache

from game.engine import Rules
from game.engine.cards import DECK, RANK_OF, Cards, Rank
from game.engine.moves import Holding

_FIRST_OF_RANK = {RANK_OF[card]: card for card in reversed(DECK)}


def fewest_plays(cards: Cards, rules: Rules) -> int:
    """Count exactly how few combinations these natural cards can be laid down in."""

    @cache
    def fewest(ranks: tuple[Rank, ...]) -> int:
        if not ranks:
            return 0
        best = len(ranks)
        # The lowest card must go in some play, and the order of the plays makes no difference.
        for move in Holding(_FIRST_OF_RANK[rank] for rank in ranks).moves(rules):
            if ranks[0] in move.ranks:
                rest = list(ranks)
                for rank in move.ranks:
                    rest.remove(rank)
                best = min(best, 1 + fewest(tuple(rest)))
        return best

    return fewest(tuple(sorted(RANK_OF[card] for card in cards)))
