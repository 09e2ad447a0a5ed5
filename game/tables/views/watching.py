"""The list of tables that anyone may watch."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.languages import local_name
from accounts.views.common import fresh_page
from game.hands import venues
from game.tables.models import TableRow
from game.tables.state import store
from game.tables.state.setup import Setup
from game.tables.state.snapshot import Occupant

MOST_LISTED = 30


class Listed(NamedTuple):
    id: str
    setup: Setup
    occupants: tuple[Occupant | None, ...]

    @property
    def name(self) -> str:
        return local_name(self.setup)


@fresh_page
def watch_list(request: HttpRequest) -> HttpResponse:
    return render(request, "tables/watch.html", {"tables": listed_tables()})


def listed_tables() -> tuple[Listed, ...]:
    live = TableRow.objects.filter(closed_ms=None, hand__isnull=False)
    live = live.filter(venue__in=venues.where(is_public=True))
    return tuple(
        Listed(table.id, table.setup, tuple(who and who.identity for who in table.seats))
        for table in store.readable(live.order_by("-hand_id")[:MOST_LISTED])
    )
