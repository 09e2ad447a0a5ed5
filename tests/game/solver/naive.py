"""The plainest search there is, on the brute-force combinations and none of the solver's code."""

from collections import Counter
from functools import cache

from tests.game.engine import oracle


def less(hand, move):
    return tuple(sorted((Counter(hand) - Counter(move)).elements()))


@cache
def moves(hand, to_beat, rules):
    last = oracle.reading(to_beat, (), rules) if to_beat else None
    readings = {part: oracle.reading(part, (), rules) for part in oracle.selections(hand) if part}
    plays = [part for part, reading in readings.items() if reading and oracle.beats(reading, last)]
    return plays + [()] * bool(to_beat)


def outcomes(mine, theirs, to_beat, rules):
    """For each move: whether it wins, and after how many moves by both the game then ends."""

    @cache
    def by_move(mine, theirs, to_beat):
        found = {}
        for move in moves(mine, to_beat, rules):
            if rest := less(mine, move):
                they_win, length = max(by_move(theirs, rest, move).values(), key=merit)
                found[move] = (not they_win, length + 1)
            else:
                found[move] = (True, 1)
        return found

    return by_move(mine, theirs, to_beat)


def merit(outcome):
    wins, length = outcome
    return (wins, -length if wins else length)
