"""Who wins with every hand open, where farmers play as a side or need not play every card."""

from game.engine import State
from game.engine.combinations import Combination
from game.engine.moves import Holding, Ranks
from game.solver.hands import packed
from game.solver.position import PASS, ranks_of
from game.solver.search import TooHard, is_part

_LEAD = 0  # the number of no combination


class SidesSolver:
    """Answers for one state of card play, in which nobody holds a wild card."""

    def __init__(self, state: State, most_nodes: int) -> None:
        self._state, self._nodes_left = state, most_nodes
        seats = state.rules.seats
        self._combinations: list[Combination | None] = [None, state.to_beat]
        self._moves = [self._moves_of(seat) for seat in seats]
        self._is_landlord = [seat == state.landlord for seat in seats]
        self._spares = [len(state.hands[seat]) - state.to_go(seat) for seat in seats]
        self._options: dict[tuple[int, int, int], list[tuple[int, int]] | None] = {}
        # Each hand is given a small number, which makes the keys cheap to keep.
        self._numbers: dict[int, int] = {}
        self._known: dict[int, bool] = {}

    def outcomes(self) -> dict[Ranks, bool]:
        """Says of each move whether the mover's side then wins, if nobody errs. Raises TooHard."""
        state, seat = self._state, self._state.waiting[0]
        hands = [packed(ranks_of(hand)) for hand in state.hands]
        found = {}
        for move in Holding(state.hands[seat]).moves(state.rules, to_beat=state.to_beat):
            rest = [*hands[:seat], hands[seat] - packed(move.ranks), *hands[seat + 1 :]]
            number = self._combinations.index(move.combination)
            is_out = len(move.ranks) >= state.to_go(seat)
            found[tuple(sorted(move.ranks))] = is_out or self._wins_after(rest, seat, number, seat)
        if state.to_beat:
            assert state.last_player is not None
            found[PASS] = self._wins_after(hands, seat, 1, state.last_player)
        return found

    def _wins_after(self, hands: list[int], seat: int, to_beat: int, holder: int) -> bool:
        """Says whether a seat's side wins once that seat has had its turn."""
        following = (seat + 1) % len(hands)
        wins = self._wins(hands, following, _LEAD if following == holder else to_beat, holder)
        return wins == (self._is_landlord[following] == self._is_landlord[seat])

    def _wins(self, hands: list[int], seat: int, to_beat: int, holder: int) -> bool:
        key = (to_beat * 3 + holder) * 3 + seat
        for hand in hands:
            key = key << 20 | self._numbers.setdefault(hand, len(self._numbers))
        if (wins := self._known.get(key)) is not None:
            return wins
        self._spend(1)
        held = hands[seat]
        options = self._options_of(seat, held, to_beat)
        wins = options is None
        for rest, number in options or ():
            hands[seat] = rest
            if wins := self._wins_after(hands, seat, number, seat):
                break
        hands[seat] = held
        if to_beat and not wins:
            wins = self._wins_after(hands, seat, to_beat, holder)
        self._known[key] = wins
        return wins

    def _options_of(self, seat: int, held: int, to_beat: int) -> list[tuple[int, int]] | None:
        """Lists what each play leaves, and its combination; or None if one of them wins at once."""
        if (key := (seat, held, to_beat)) in self._options:
            return self._options[key]
        self._spend(2 + len(self._moves[seat]) // 16)
        standing = self._combinations[to_beat]
        options = [
            (held - cards, number)
            for cards, number, combination in self._moves[seat]
            if (not standing or combination.beats(standing)) and is_part(cards, held)
        ]
        # The longest play comes first.
        is_out = any(_size(rest) <= self._spares[seat] for rest, _ in options[:1])
        self._options[key] = None if is_out else options
        return self._options[key]

    def _moves_of(self, seat: int) -> list[tuple[int, int, Combination]]:
        moves = list(Holding(self._state.hands[seat]).moves(self._state.rules))
        self._spend(len(moves))
        moves.sort(key=lambda move: (-len(move.ranks), move.combination.rank))
        self._combinations += dict.fromkeys(move.combination for move in moves)
        number = self._combinations.index
        return [(packed(move.ranks), number(move.combination), move.combination) for move in moves]

    def _spend(self, nodes: int) -> None:
        self._nodes_left -= nodes
        if self._nodes_left < 0:
            raise TooHard


def _size(cards: int) -> int:
    return sum(cards >> shift & 15 for shift in range(0, 60, 4))
