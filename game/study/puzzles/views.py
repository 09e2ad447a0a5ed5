"""The puzzles' front page, the ladder, and the ways to one puzzle."""

from collections.abc import Sequence
from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from accounts.views.common import fresh_page
from game import previews
from game.hands.careers import day_of
from game.solver.notation import read
from game.study.puzzles import catalogue, spoilers, wording
from game.study.puzzles.catalogue import Grade, Puzzle, Theme
from game.study.puzzles.playing.ending import suited
from game.study.puzzles.playing.puzzle import PuzzleTable
from game.study.puzzles.progress import Progress
from game.study.table.serving import serve
from game.wording import rank_name

_LABELS: tuple[Grade | Theme, ...] = (*Grade, *Theme)


class Shelf(NamedTuple):
    """The puzzles of a grade or a theme."""

    slug: str
    name: StrOrPromise
    puzzles: Sequence[Puzzle]
    solved: int


@fresh_page
def front(request: HttpRequest) -> HttpResponse:
    own, today = Progress(request.user.pk), day_of(timezone.now())
    daily = catalogue.of_the_day(today)
    context = {
        "own": own,
        "today": today,
        "days_running": own.days_running(today),
        "daily": daily,
        "daily_grade": wording.GRADES[daily.grade],
        "daily_cards": suited(daily.position),
        "next": own.first_unsolved(catalogue.puzzles().values()),
        "grades": [_shelf(grade, own) for grade in Grade],
        "themes": [shelf for theme in Theme if (shelf := _shelf(theme, own)).puzzles],
    }
    return render(request, "study/puzzles/front.html", context)


@fresh_page
def shelf(request: HttpRequest, slug: str) -> HttpResponse:
    label = next((each for each in _LABELS if each == slug), None)
    if label is None:
        raise Http404
    found = _shelf(label, own := Progress(request.user.pk))
    context = {
        "shelf": found,
        "query": f"?by={label}" if isinstance(label, Theme) else "",
        "next": own.first_unsolved(found.puzzles),
        "tiles": [(each.id, own.attempts.get(each.id)) for each in found.puzzles],
    }
    return render(request, "study/puzzles/shelf.html", context)


def table(request: HttpRequest, number: int) -> HttpResponse:
    if (puzzle := catalogue.puzzles().get(number)) is None:
        raise Http404
    preview, exercise = _preview(request, puzzle), PuzzleTable(request, puzzle)
    response = serve(exercise, {"link": preview.url, "link_preview": preview})
    if exercise.has_given_away:
        spoilers.remember(request, response, puzzle.id)
    return response


@fresh_page
def best_suited(request: HttpRequest) -> HttpResponse:
    puzzle = Progress(request.user.pk).best_suited()
    return redirect(reverse("puzzle", args=[puzzle.id], query={"by": "rating"}))


def _preview(request: HttpRequest, puzzle: Puzzle) -> previews.LinkPreview:
    # Both hands are open anyway. A theme would give the answer away.
    mine, theirs = (
        " ".join(map(rank_name, sorted(read(hand), reverse=True)))
        for hand in (puzzle.mine, puzzle.theirs)
    )
    title = _("Puzzle %(number)d: can you go out first?") % {"number": puzzle.id}
    hands = _("You lead with %(mine)s, against %(theirs)s.") % {"mine": mine, "theirs": theirs}
    return previews.of(request, title, [wording.GRADES[puzzle.grade], hands])


def _shelf(label: Grade | Theme, own: Progress) -> Shelf:
    puzzles = catalogue.labelled(label)
    name = wording.GRADES[label] if isinstance(label, Grade) else wording.THEMES[label]
    return Shelf(label, name, puzzles, sum(each.id in own.solved for each in puzzles))
