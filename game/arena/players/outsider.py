"""A player that is not ours, and so may answer anything, or nothing."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable
from textwrap import indent

from game.arena.masking import masked_record
from game.arena.match import Unplayable
from game.arena.messages import Result
from game.arena.players.child import Breakdown
from game.bots.levels import Bot
from game.engine import Action, Do, IllegalAction, Refusal, State, View, apply, start
from game.engine.automatic import automatic_move
from game.engine.flow import replay

MOST_BREAKDOWNS = 5  # in a row; a program that never works must not be waited for all night
ILLEGAL, MISSING = "illegal", "late or missing"
_CARD_PLAY = frozenset({Do.PLAY, Do.PASS})


class BadAnswer(ValueError):
    def __init__(self, answer: bytes, cause: object) -> None:
        super().__init__(f"answered {answer[:200].decode(errors='replace')!r}: {cause}")


class Outsider(ABC):
    """Checks each answer, and makes the automatic move in place of one that will not do."""

    move_s: float = 10  # for each answer
    site_hand = ""  # the id of the hand that is being played, if on a site

    def __init__(self) -> None:
        self.faults: Counter[str] = Counter()
        self.first_faults: dict[str, str] = {}
        self.answers = 0
        self._breakdowns = 0
        self._chosen: tuple[View, Action] | None = None

    @abstractmethod
    def ask(self, view: View, check: Callable[[Action], object]) -> Action:
        """Gets an answer that passes `check`, or raises BadAnswer or Breakdown."""

    def greet(self, name: str) -> None:
        """Hears its name on a site."""
        return

    def finish(self, view: View, result: Result | None = None) -> None:
        """Hears how a hand has ended, with the site's own message if there is one."""
        return

    def close(self) -> None:
        return

    @property
    def bot(self) -> Bot:
        return Bot(self.stake, self.play)

    def stake(self, view: View) -> Action | None:
        if view.offers <= _CARD_PLAY:
            return None
        action = self._answer(view)
        self._chosen = (view, action) if action.do in _CARD_PLAY else None
        return None if self._chosen else action

    def play(self, view: View) -> Action:
        chosen, self._chosen = self._chosen, None
        if chosen and chosen[0] == view:  # it was asked whether to raise, and played instead
            return chosen[1]
        return self._answer(view._replace(offers=view.offers & _CARD_PLAY))

    def report(self) -> list[str]:
        """Counts the answers that were replaced, with the first of each kind."""
        return [
            f"{count:,} of {self.answers:,} answers {kind}; first, it {self.first_faults[kind]}"
            for kind, count in self.faults.items()
        ]

    def _answer(self, view: View) -> Action:
        assert view.seat is not None
        state = _state_behind(view)

        def check(action: Action) -> None:
            apply(state, action)
            if action.do not in view.offers:
                raise IllegalAction(Refusal.NOT_NOW)

        self.answers += 1
        breakdowns, self._breakdowns = self._breakdowns, 0
        try:
            return self.ask(view, check)
        except BadAnswer as fault:
            self._note(ILLEGAL, f"{fault} (holding {' '.join(view.cards)})")
        except Breakdown as fault:
            wrote = f", and wrote:\n{indent(fault.stderr, '    ')}" if fault.stderr else ""
            self._note(MISSING, f"{fault}{wrote}")
            self._breakdowns = breakdowns + 1
            if self._breakdowns >= MOST_BREAKDOWNS:
                raise Unplayable(
                    f"the program broke down {MOST_BREAKDOWNS} times in a row; "
                    f"last, it {fault}{wrote}"
                ) from None
        return automatic_move(state, view.seat)

    def _note(self, kind: str, example: str) -> None:
        self.faults[kind] += 1
        self.first_faults.setdefault(kind, example)


def _state_behind(view: View) -> State:
    record = masked_record(view)
    return replay(start(record.rules, record.deal), record.actions)
