from dataclasses import dataclass, replace

from game.engine import Action, State


@dataclass(frozen=True)
class Trail:
    """The moves made so far in an exercise, and the state after each."""

    states: tuple[State, ...]  # the opening, and one after each action
    actions: tuple[Action, ...] = ()
    part: int = 0  # of an exercise that has several openings
    marks: frozenset[str] = frozenset()  # the exercise's own notes, which outlast an undo

    @property
    def state(self) -> State:
        return self.states[-1]

    def then(self, action: Action, state: State) -> "Trail":
        return replace(self, states=(*self.states, state), actions=(*self.actions, action))

    def back_to(self, moves: int) -> "Trail":
        return replace(self, states=self.states[: moves + 1], actions=self.actions[:moves])

    def marked(self, mark: str) -> "Trail":
        return replace(self, marks=self.marks | {mark})
