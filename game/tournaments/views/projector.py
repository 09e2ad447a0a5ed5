"""The standings on a whole screen, to be read from across a room."""

from datetime import datetime

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from accounts import links
from accounts.views.common import fresh_page
from game.tables.runtime.process import tables
from game.tournaments.models import Tournament
from game.tournaments.views.field import Field
from game.tournaments.views.scoreboard import Sheet
from game.tournaments.views.situation import Situation

# Columns and rows, from the largest type to the smallest that can still be read.
GRIDS = ((1, 6), (2, 6), (2, 8), (2, 10), (3, 10), (3, 12))
GRIDS_BESIDE_THE_INVITATION = ((1, 6), (2, 8), (2, 10), (3, 10), (3, 12))
MOST_SHOWN = 180


class Slides:
    """The rows, in as many screenfuls as they need. The page turns them by itself."""

    def __init__(self, field: Field, now: datetime) -> None:
        self.it = Situation(field, None, now)
        sheet = Sheet(field, None, now, MOST_SHOWN)
        grids = GRIDS_BESIDE_THE_INVITATION if self.it.tournament.is_open else GRIDS
        fitting = (grid for grid in grids if grid[0] * grid[1] >= len(sheet.rows))
        self.columns, self.rows = next(fitting, grids[-1])
        size = self.columns * self.rows
        self.screens = [sheet.rows[at : at + size] for at in range(0, len(sheet.rows), size)]
        self.key = (self.it.own_key, self.it.figures_key, field.checked_in, sheet.key)


@fresh_page
def projector(request: HttpRequest, slug: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament, slug=slug)
    slides = Slides(Field.of(tournament), tables.now())
    # Anyone may open this page, so only an operator's copy of it gives the code away.
    event, may_see_code = tournament.event, request.user.has_perm("tournaments.view_tournament")
    code = event.code if may_see_code and event.needs_code else ""
    qr_code = links.qr_code(request, path_to_enter(tournament, code))
    context = {"it": slides.it, "slides": slides, "code": code, "qr_code": qr_code}
    return render(request, "tournaments/projector.html", context)


def path_to_enter(tournament: Tournament, code: str) -> str:
    return reverse("tournament", args=[tournament.slug], query={"code": code} if code else None)
