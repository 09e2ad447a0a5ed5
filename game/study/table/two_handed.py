from game import engine
from game.engine import Action, Deal, Phase, Rules, State, View
from game.engine.cards import Cards, as_held
from game.engine.moves import Play
from game.engine.state import Event
from game.study.table.exercise import Exercise
from game.study.table.trail import Trail

MINE, THEIRS, EMPTY = 0, 1, 2


def two_hands(rules: Rules, mine: Cards, theirs: Cards, to_beat: Play | None = None) -> State:
    """Make a state in which the viewer leads, or answers `to_beat`. No card may appear twice."""
    hands = (mine, theirs, ())
    state = State(rules, Deal(hands, (), MINE), None, hands, Phase.PLAYING, (MINE,), landlord=MINE)
    if to_beat is None:
        return state
    history = (Event(THEIRS, engine.Do.PLAY, Phase.PLAYING, to_beat),)
    return state._replace(history=history, to_beat=to_beat.combination, last_player=THEIRS)


class TwoHanded(Exercise):
    """Two open hands, from `two_hands`. The engine's third seat is passed over."""

    seats = (MINE, THEIRS)
    shows_stakes = shows_counter = False

    def apply(self, state: State, action: Action) -> State:
        state = engine.apply(state, action)
        if state.waiting != (EMPTY,):
            return state
        to_beat = None if state.last_player == MINE else state.to_beat
        return state._replace(waiting=(MINE,), to_beat=to_beat)

    def view(self, trail: Trail) -> View:
        return super().view(trail)._replace(hands=tuple(map(as_held, trail.state.hands)))
