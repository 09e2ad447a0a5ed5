"""Who wins an ending, and how soon: a depth-first search that remembers every position."""

from game.engine.moves import Holding, Ranks
from game.solver.hands import LEAD, Hand, Option, Side, packed
from game.solver.position import PASS, Position, cards_of, combination_of

# A node is one thing kept in memory, a position or a move, so this limits time and memory alike.
MOST_NODES = 1_500_000
MOST_MEGABYTES = 200  # more than so many take; tests/bench/solver.py measures it
_NEVER = 1000  # turns
_GUARDS = packed(tuple(range(15))) * 8  # a count that goes below zero borrows its guard bit


class TooHard(Exception):
    """The search has used up its nodes."""


class Solver:
    """Answers for one position and all that can follow from it."""

    def __init__(self, root: Position, most_nodes: int = MOST_NODES) -> None:
        self.nodes, self.most_nodes = 0, most_nodes
        self._rules = root.rules
        moves = [
            list(Holding(cards_of(hand)).moves(root.rules)) for hand in (root.mine, root.theirs)
        ]
        self._spend(sum(map(len, moves)))
        self._combinations = {tuple(sorted(m.ranks)): m.combination for m in moves[0] + moves[1]}
        if to_beat := combination_of(root.to_beat, root.rules):
            self._combinations[root.to_beat] = to_beat
        distinct = dict.fromkeys(self._combinations.values())
        self._numbers = {combination: n for n, combination in enumerate(distinct, LEAD + 1)}
        self._sides = [Side(each, self._numbers, self._spend) for each in moves]
        self._starts = [packed(root.mine), packed(root.theirs)]

    def wins(self, position: Position) -> bool:
        """Says whether the player to move goes out first, whatever the other does."""
        return not position.is_over and self._wins(*self._state(position))

    def winning_moves(self, position: Position) -> list[Ranks]:
        if not self.wins(position):
            return []
        return [move for move in self.natural_order(position) if self.wins_by(position, move)]

    def wins_by(self, position: Position, move: Ranks) -> bool:
        return not self.wins(position.after(move))

    def natural_order(self, position: Position) -> list[Ranks]:
        """Sorts the moves as they tempt a player: by the plays that they leave, lowest first."""
        hand = self._state(position)[0]

        def order(move: Ranks) -> tuple[int, int, int, int, Ranks]:
            plays = hand.side.hand(hand.cards - packed(move)).fewest_plays
            if move == PASS:
                return plays, _NEVER, 0, 0, move
            combination = self._combinations[move]
            return plays, combination.power, combination.rank, -len(move), move

        return sorted(position.moves(), key=order)

    def best_move(self, position: Position) -> Ranks:
        """Finds the quickest win, or else the longest resistance; of equals, the most natural."""
        moves = self.natural_order(position)
        if self.wins(position):
            state, turns = self._state(position), self.turns_to_win(position)
            return next(m for m in moves if self._holds(*self._made(state, m), turns - 1))
        best, longest = moves[0], 0
        for move in moves:
            after = position.after(move)
            if not self._wins_within(*self._state(after), longest):
                best, longest = move, self.turns_to_win(after, longest + 1)
        return best

    def turns_to_win(self, position: Position, at_least: int = 1) -> int:
        """Counts the turns, passes included, that a win takes against the longest resistance."""
        state = self._state(position)
        return next(n for n in range(at_least, _NEVER) if self._wins_within(*state, n))

    def _state(self, position: Position) -> tuple[Hand, Hand, int]:
        mine, theirs = packed(position.mine), packed(position.theirs)
        first, second = self._starts
        is_first = is_part(mine, first) and is_part(theirs, second)
        mover, other = self._sides if is_first else self._sides[::-1]
        return mover.hand(mine), other.hand(theirs), self._number(position.to_beat)

    def _made(self, state: tuple[Hand, Hand, int], move: Ranks) -> tuple[Hand, Hand, int]:
        mover, other, _ = state
        return mover.side.hand(mover.cards - packed(move)), other, self._number(move)

    def _number(self, move: Ranks) -> int:
        return self._numbers[self._combinations[move]] if move else LEAD

    def _spend(self, nodes: int) -> None:
        self.nodes += nodes
        if self.nodes > self.most_nodes:
            raise TooHard

    def _wins(self, mover: Hand, other: Hand, to_beat: int) -> bool:
        key = other.key + to_beat
        if (known := mover.wins.get(key)) is not None:
            return known
        self.nodes += 1  # nearly all the time goes here, so `_spend` is not called
        if self.nodes > self.most_nodes:
            raise TooHard
        options = mover.options.get(to_beat) or mover.side.options(mover, to_beat)
        their_cards, they_beat = other.cards, other.beats
        for option in options:
            rest, played, between = option
            if not between & their_cards:
                continue
            if not rest.cards:
                break
            if they_beat >> played & 1:
                they_win = other.wins.get(rest.key + played)
                if not (self._wins(other, rest, played) if they_win is None else they_win):
                    break
            elif self._wins(rest, other, LEAD):
                break
        else:
            mover.wins[key] = False
            return False
        if option is not options[0]:
            _try_first(mover, to_beat, option)
        mover.wins[key] = True
        return True

    def _wins_within(self, winner: Hand, loser: Hand, to_beat: int, turns: int) -> bool:
        key = loser.key + to_beat
        least, most = winner.lengths.get(key) or (winner.fewest_plays, _NEVER)
        if turns >= most or turns < least:
            return turns >= most
        if not self._wins(winner, loser, to_beat):
            return False
        self._spend(2)
        for rest, played, between in winner.options[to_beat]:
            if between & loser.cards and self._holds(rest, loser, played, turns - 1):
                winner.lengths[key] = (least, turns)
                return True
        winner.lengths[key] = (turns + 1, most)
        return False

    def _holds(self, winner: Hand, loser: Hand, played: int, turns: int) -> bool:
        """Says whether, after the winner's move, no reply puts the end off beyond `turns`."""
        if not winner.cards or winner.fewest_plays > turns:
            return not winner.cards
        if loser.wins.get(winner.key + played):
            return False
        options = loser.options.get(played) or loser.side.options(loser, played)
        for option in options:
            rest, reply, between = option
            if between & winner.cards and not (
                rest.cards and self._wins_within(winner, rest, reply, turns)
            ):
                if option is not options[0]:
                    _try_first(loser, played, option)
                return False
        return True


def perfect_play(position: Position) -> tuple[Ranks, ...]:
    """Finds both players' best moves to the end. The player to move wins if they are odd."""
    solver, line = Solver(position), []
    while not position.is_over:
        line.append(move := solver.best_move(position))
        position = position.after(move)
    return tuple(line)


def _try_first(hand: Hand, to_beat: int, option: Option) -> None:
    """Moves an option to the front: what worked against one hand may work against the next."""
    hand.options[to_beat] = (option, *[o for o in hand.options[to_beat] if o is not option])


def is_part(part: int, cards: int) -> bool:
    return (cards | _GUARDS) - part & _GUARDS == _GUARDS
