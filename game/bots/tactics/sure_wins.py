"""Wins that need no luck: the enemy can beat none of the seat's plays, except perhaps the last."""

from itertools import chain
from math import inf

from game.bots.cards.from_view import Option, seat_of, spare_in, wings_are_few
from game.bots.tactics.enemy import BEATEN_ONLY_BY_BOMBS, Enemy
from game.engine import View
from game.engine.cards import Cards
from game.engine.moves import Holding, Move

NO_WIN = -inf
MOST_MOVES = 1000  # looked at in one search. A bound on time would give a view different answers.


def sure_win(
    view: View, options: list[Option], enemy: Enemy, *, bombs_to_beat: float = NO_WIN
) -> Option | None:
    """Finds the start of the sure win with the most bombs, each of which raises the stake."""
    unbeatable = [
        (option, option.move)
        for option in options
        if option.move and not enemy.can_beat(option.move.combination)
    ]
    search = _Search(view, enemy)
    # A leader has many options, and one search of the whole hand mostly rules them all out.
    most = search.bombs_in_win(view.cards) if unbeatable and not view.to_beat else inf
    unbeatable.sort(key=lambda each: (-len(each[1].ranks), each[1].wilds, each[1].ranks))
    best, best_bombs, holding = None, bombs_to_beat, view.holding()
    for option, move in unbeatable:
        if best_bombs >= most:
            break
        bombs = search.bombs_from(view.cards, holding, move, has_last=True)
        if bombs > best_bombs:
            best, best_bombs = option, bombs
    return best


class _Search:
    """A bounded search. With `has_last`, one play may be beatable, as it can be kept for last."""

    def __init__(self, view: View, enemy: Enemy) -> None:
        self._rules, self._wild_rank, self._enemy = view.rules, view.wild_rank, enemy
        self._spare = spare_in(view, seat_of(view))
        self._known: dict[tuple[Cards, bool], float] = {}
        self._moves_left = MOST_MOVES

    def bombs_in_win(self, cards: Cards, *, has_last: bool = True) -> float:
        """Finds the most bombs in a sure win from the lead, or NO_WIN."""
        if len(cards) <= self._spare:
            return 0
        if (cards, has_last) not in self._known:
            self._known[cards, has_last] = self._search(cards, has_last)
        return self._known[cards, has_last]

    def bombs_from(self, cards: Cards, holding: Holding, move: Move, *, has_last: bool) -> float:
        is_beatable = self._enemy.can_beat(move.combination)
        if is_beatable and not has_last:
            return NO_WIN
        played = holding.play(move).cards
        rest = tuple(card for card in cards if card not in played)
        bombs = self.bombs_in_win(rest, has_last=has_last and not is_beatable)
        return bombs + bool(move.combination.power)

    def _search(self, cards: Cards, has_last: bool) -> float:
        if self._moves_left <= 0:
            return NO_WIN
        holding = Holding(cards, self._wild_rank)
        moves = self._first_moves(holding, len(cards))
        self._moves_left -= len(moves)
        moves.sort(key=lambda move: (not move.combination.power, -move.combination.size))
        best, most = NO_WIN, sum(bool(move.combination.power) for move in moves)
        for move in moves:
            best = max(best, self.bombs_from(cards, holding, move, has_last=has_last))
            if best >= most:
                break
        return best

    def _first_moves(self, holding: Holding, held: int) -> list[Move]:
        """Lists the few moves that need be tried first, since the plays' order does not matter."""
        if self._enemy.may_bomb:
            bombs = holding.moves(self._rules, to_beat=BEATEN_ONLY_BY_BOMBS)
            sizes = range(held - self._spare, held + 1)
            endings = (holding.moves(self._rules, size=size, cheapest_wings=True) for size in sizes)
            return [*bombs, *chain(*endings)]
        moves = list(holding.moves(self._rules, cheapest_wings=not wings_are_few(holding)))
        self._moves_left -= len(moves)
        ranks = [rank for rank, count in enumerate(holding.counts) for _ in range(count)]
        lowest = set(ranks[: self._spare + 1])  # they cannot all be kept
        return [
            move
            for move in moves
            if not lowest or not lowest.isdisjoint(move.ranks) or move.combination.power
        ]
