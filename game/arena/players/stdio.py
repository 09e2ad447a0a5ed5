"""A program that speaks the socket's messages, one a line, on standard input and output."""

from collections.abc import Callable

from game.arena import messages
from game.arena.players.child import Breakdown, Child
from game.arena.players.outsider import BadAnswer, Outsider
from game.engine import Action, IllegalAction, View

EXIT_WITHIN_S = 2


class Stdio(Outsider):
    """Runs a copy for each seat that it plays at once, so that none sees two seats' cards."""

    def __init__(self, command: str) -> None:
        super().__init__()
        self._command = command
        self._hello = ""
        self._idle = [self._start()]  # at once, so that a wrong command is known before any hand
        self._seated: dict[int, Child] = {}
        self._hand = 0

    def greet(self, name: str) -> None:
        if not self._hello:
            self._hello = messages.encode(messages.Hello(messages.VERSION, name))
            self._idle[0].tell(self._hello)

    def ask(self, view: View, check: Callable[[Action], object]) -> Action:
        assert view.seat is not None
        self.greet("stdio")  # the arena has no names
        if view.seat not in self._seated:
            self._seated[view.seat] = self._idle.pop() if self._idle else self._start()
        hand = self.site_hand or str(self._hand)
        child, question = self._seated[view.seat], f"{hand}.{view.question}"
        turn = messages.turn(view, hand, question, round(1000 * self.move_s))
        child.tell(messages.encode(turn))
        try:
            line = child.answer(self.move_s)
        except Breakdown:
            del self._seated[view.seat]
            raise
        try:
            answered, action = messages.read_answer(line, view.seat, view.rules)
            if answered != question:
                raise messages.Malformed(f"the open question is {question}")
            check(action)
        except messages.Malformed as fault:
            # Its lines are out of step with ours, and every later answer would be too.
            self._seated.pop(view.seat).end()
            raise BadAnswer(line, fault) from None
        except IllegalAction as fault:
            child.tell(messages.encode(messages.Error(messages.Cause.ILLEGAL, str(fault))))
            raise BadAnswer(line, fault) from None
        return action

    def finish(self, view: View, result: messages.Result | None = None) -> None:
        assert view.seat is not None
        if child := self._seated.pop(view.seat, None):
            if view.settlement:
                child.tell(messages.encode(result or messages.result(view, str(self._hand))))
            self._idle.append(child)
        self._hand += not self._seated

    def close(self) -> None:
        for child in (*self._idle, *self._seated.values()):
            child.end(EXIT_WITHIN_S)

    def _start(self) -> Child:
        child = Child(self._command)
        if self._hello:
            child.tell(self._hello)
        return child
