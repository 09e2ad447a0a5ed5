"""Puts a report into the words and rows that the review shows."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext, pgettext_lazy
from django_stubs_ext import StrOrPromise

from game.hands.models import HandSeat
from game.study.coach import stake_words, words
from game.study.coach.reasons import Reason
from game.study.coach.report import Line, Mistake, Report
from game.study.review import Decision, Grade, Option
from game.wording import event_name, rank_name

GRADES = {
    Grade.SLIP: pgettext_lazy("grade of a move", "Slip"),
    Grade.MISTAKE: pgettext_lazy("grade of a move", "Mistake"),
    Grade.BLUNDER: pgettext_lazy("grade of a move", "Blunder"),
}
MOVES_OF_A_LINE = 6


class Row(NamedTuple):
    label: str
    option: Option
    name: str
    line: str


class Told(NamedTuple):
    decision: Decision
    rows: list[Row]
    grade: StrOrPromise = ""
    why: str = ""


def told(report: Report, seats: Sequence[HandSeat]) -> list[Told]:
    """Tell of every decision, in the order of play."""
    mistakes = iter(report.mistakes)
    return [
        _of_mistake(next(mistakes), seats) if each.grade else Told(each, _rows(each))
        for each in report.decisions
    ]


def sentence(reason: Reason, decision: Decision) -> str:
    if decision.is_about_stake:
        return stake_words.sentence(reason, decision)
    return words.sentence(reason, decision.view)


def _of_mistake(mistake: Mistake, seats: Sequence[HandSeat]) -> Told:
    decision, reason, lines = mistake
    no_rule = _("No simple rule says why. Here master plays both moves out, on the real cards.")
    why = sentence(reason, decision) if reason else no_rule
    assert decision.grade
    # The better move comes first, since the table shows the other and a phone has little room.
    made, better, *_others = _rows(decision, [_line(each, seats) for each in lines])
    return Told(decision, [better, made], GRADES[decision.grade], why)


def _rows(decision: Decision, lines: Sequence[str] = ()) -> list[Row]:
    labels = [_("As played"), _("Another way") if decision.agrees else _("Master's move")]
    return [
        Row(label, option, stake_words.answer_name(option.event), line)
        for option, label, line in zip(
            (decision.made, *decision.others),
            (*labels, _("Another way")),
            (*lines, "", "", ""),
            strict=False,
        )
    ]


def _line(line: Line, seats: Sequence[HandSeat]) -> str:
    moves = [
        f"{seats[event.seat].name} "
        + (" ".join(map(rank_name, event.play.ranks)) if event.play else event_name(event))
        for event in line.events[1:]
    ]
    shown = moves[:MOVES_OF_A_LINE] + ["…"] * (len(moves) > MOVES_OF_A_LINE)
    end = pgettext("result", "Won") if line.has_won else pgettext("result", "Lost")
    return " → ".join([*shown, end])
