"""The course of a private match: its hands, its pauses and its end."""

from collections.abc import Iterable

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from game.private import company, hosting, invitations, panels, scoring
from game.private.match import match_of, refresh_names, update
from game.private.terms import preview_of, terms_of
from game.tables.fragment import Fragment
from game.tables.state.changing import Draft
from game.tables.state.scene import Scene
from game.tables.state.snapshot import Occupant, Stage, Table
from game.tables.venues.casual import CasualVenue

PAUSE_MS = 30 * 60_000  # how long a paused match keeps its seats


class PrivateVenue(CasualVenue):
    slug = "private"
    label = pgettext_lazy("venue", "Private table")
    folder = "private"
    counts_in_careers = is_public = False
    allows_typing = leaving_starts_autoplay = names_watchers = outlasts_maintenance = True
    absent_after_ms = 300_000  # a host leaves the page to send the invitations
    commands = hosting.COMMANDS

    def due_ms(self, table: Table) -> int | None:
        times = (super().due_ms(table), company.deputy_due_ms(table))
        return min((time for time in times if time is not None), default=None)

    def unseat_ms(self, table: Table, person: Occupant) -> int | None:
        if match_of(table).is_paused:
            return max(table.since_ms + PAUSE_MS, person.presence.excused_until_ms)
        return super().unseat_ms(table, person)

    def prepare(self, draft: Draft) -> bool:
        company.appoint_deputy_if_due(draft)
        if not super().prepare(draft):
            return False
        if match_of(draft.table).is_over:
            scoring.begin_next_match(draft)
        update(draft, is_paused=False, is_paused_by_site=False, asker_ids=(), declined_ids=())
        return True

    def keep_seats(self, draft: Draft) -> None:
        draft.enter(Stage.WAITING)
        update(draft, is_paused=True, is_paused_by_site=True)

    def after_hand(self, draft: Draft) -> None:
        scoring.count_hand(draft)
        super().after_hand(draft)

    def after_unanswered_redeals(self, draft: Draft) -> None:
        draft.enter(Stage.WAITING, redeals=0, unanswered_redeals=0)
        update(draft, is_paused=True)
        super().after_hand(draft)

    def leave(self, draft: Draft, seat: int) -> None:
        company.leave(draft, seat)

    def faults(self, table: Table) -> Iterable[str]:
        return scoring.faults(table)

    def why_not_watch(self, table: Table, player_id: int | None) -> StrOrPromise | None:
        return company.why_not_watch(table, player_id)

    def after_report(self, draft: Draft) -> None:
        company.recount(draft)

    def named_ids(self, table: Table) -> list[int]:
        return [person.player_id for person in match_of(table).named]

    def refresh_names(self, draft: Draft) -> None:
        refresh_names(draft)

    def page_context(self, request: HttpRequest, table: Table) -> dict[str, object]:
        link = invitations.link_for_friends(request, table.id)
        return {
            "code": match_of(table).code,
            "link": link or request.build_absolute_uri(reverse("invitation", args=[table.id])),
            "is_reachable": bool(link),
            "terms": terms_of(table),
            "link_preview": preview_of(request, table),
        }

    def details(self, table: Table) -> panels.Details:
        return panels.details_of(table)

    def fragments(self, scene: Scene) -> dict[str, Fragment]:
        return panels.fragments_of(scene)
