from dataclasses import replace

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import pgettext_lazy

from accounts.models import Task
from game.engine import Rules
from game.tables.state.changing import Draft
from game.tables.state.snapshot import Table
from game.tables.venues.single_hand import SingleHandVenue

FORCED_AFTER_REDEALS = 2
TIME_TO_RETURN_MS = 60_000


class EventVenue(SingleHandVenue):
    """One deal of a tournament, between seats that the event has chosen."""

    slug = "event"
    label = pgettext_lazy("venue", "Tournament")
    folder = "tournaments"
    scope = Task.Scope.TOURNAMENT
    seats_busy_players = outlasts_maintenance = True
    allows_advice = False

    def keep_seats(self, draft: Draft) -> None:
        for seat, person in draft.table.people():
            if not person.presence.is_connected:
                expected = person.presence.away_from(draft.now_ms + TIME_TO_RETURN_MS)
                draft.update_occupant(seat, presence=expected)

    def rules(self, table: Table) -> Rules:
        return replace(table.setup.rules, forced_landlord=table.redeals >= FORCED_AFTER_REDEALS)

    def home_path(self, table: Table) -> str:
        return reverse("tournament", args=[table.tournament_slug])

    def page_context(self, request: HttpRequest, table: Table) -> dict[str, object]:
        return {"tournament_slug": table.tournament_slug}

    def details(self, table: Table) -> str | None:
        return table.tournament_slug
