"""A question at the practice table: one move, which master then marks."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from game import engine
from game.engine import Action, Do, Phase, State, View
from game.engine.actions import INTERJECTIONS
from game.engine.cards import Rank
from game.engine.moves import Play
from game.hands.templatetags.hands import chance, signed
from game.study.coach import stake_words, telling
from game.study.coach.reasons import daring
from game.study.drills.judging import Judged, judge
from game.study.review import Decision, Option
from game.study.table.exercise import Exercise, Step, Trail
from game.study.table.panels import Button, Verdict
from game.study.table.screen import question_of
from game.thinking.asking import ask, remembered


class Answer(NamedTuple):
    label: str
    name: str
    play: Play | None
    worth: str
    is_own: bool


class Marking(Verdict, frozen=True):
    """A verdict that sets the answer beside master's."""

    folder = "study/drills"
    note: str = ""  # on what comes next
    answers: tuple[Answer, ...] = ()
    wild_rank: Rank | None = None
    is_in_points: bool = False


class Question(Exercise):
    template = "study/drills/table.html"

    def is_over(self, trail: Trail) -> bool:
        return bool(trail.actions)

    def apply(self, state: State, action: Action) -> State:
        """Show a bid as said, and no more: the bottom would give away a question that returns."""
        if action.do is Do.COUNTER:
            return state
        after = engine.apply(state, action)
        return after if state.phase is Phase.PLAYING else state._replace(history=after.history)

    def view(self, trail: Trail) -> View:
        view = super().view(trail)
        return view._replace(offers=view.offers - INTERJECTIONS)

    def move(self, trail: Trail, action: Action) -> Iterator[Step]:
        if action.do not in INTERJECTIONS:
            yield self.after(trail, action)

    def judged(self, trail: Trail) -> Judged:
        work = partial(judge, trail.states[0], trail.actions[0])
        return remembered(f"{self.key}:{question_of(trail)}", lambda: ask(self.request, work))

    def marking(self, trail: Trail, note: str, buttons: tuple[Button, ...]) -> Marking:
        decision, reason = self.judged(trail)
        if decision.grade:
            heading = pgettext("marking", "Not quite")
        else:
            heading = _("Right: master agrees") if decision.agrees else _("Right: about as good")
        return Marking(
            heading,
            telling.sentence(reason, decision) if reason else "",
            buttons,
            has_won=not decision.grade,
            note=note,
            answers=tuple(_answer(decision, option) for option in _options_shown(decision)),
            wild_rank=decision.view.wild_rank,
            is_in_points=decision.is_about_stake,
        )


def _options_shown(decision: Decision) -> list[Option]:
    if decision.is_about_stake:  # all of them, in the order of their buttons
        return sorted(decision.options, key=lambda each: daring(each.event))
    return [decision.made] if decision.agrees else [decision.made, decision.better]


def _answer(decision: Decision, option: Option) -> Answer:
    is_own, is_masters = option.gist == decision.made.gist, option.gist == decision.better.gist
    master = pgettext("whose answer", "Master") if is_masters else ""
    label = pgettext("seat", "You") if is_own else master  # the heading says if they agree
    worth = signed(option.worth, 1) if decision.is_about_stake else chance(option.share)
    name = stake_words.answer_name(option.event)
    return Answer(label, name, option.event.play, worth, is_own)
