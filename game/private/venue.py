"""The course of a private match: its hands, its pauses and its end."""

from random import Random

from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts import links
from accounts.models import Player
from accounts.refusals import Refusal
from game import slugs
from game.private import host_commands, live_match, panels, seating
from game.private.live_match import Match, match_of, update
from game.private.models import Invitation
from game.private.terms import preview_of, terms_of
from game.tables.seating import claims, seats
from game.tables.state.changing import Draft, Tables
from game.tables.state.setup import Setup
from game.tables.state.snapshot import Occupant, Stage, Table, as_venue_state
from game.tables.venues.casual import CasualVenue

PAUSE_MS = 30 * 60_000  # how long a paused match keeps its seats
_TRIES_FOR_A_CODE = 20


class PrivateVenue(CasualVenue):
    slug = "private"
    label = pgettext_lazy("venue", "Private table")
    folder = "private"
    counts_in_careers = is_public = False
    allows_typing = leaving_starts_autoplay = names_watchers = outlasts_maintenance = True
    absent_after_ms = 300_000  # a host leaves the page to send the invitations
    commands = host_commands.COMMANDS

    leave = staticmethod(seating.leave)
    why_not_watch = staticmethod(seating.why_not_watch)
    after_report = staticmethod(seating.recount)
    faults = staticmethod(live_match.faults)
    refresh_names = staticmethod(live_match.refresh_names)
    details = staticmethod(panels.details_of)
    fragments = staticmethod(panels.fragments_of)

    def due_ms(self, table: Table) -> int | None:
        times = (super().due_ms(table), seating.deputy_due_ms(table))
        return min((time for time in times if time is not None), default=None)

    def unseat_ms(self, table: Table, person: Occupant) -> int | None:
        if match_of(table).is_paused:
            return max(table.since_ms + PAUSE_MS, person.presence.excused_until_ms)
        return super().unseat_ms(table, person)

    def prepare(self, draft: Draft) -> bool:
        seating.appoint_deputy_if_due(draft)
        if not super().prepare(draft):
            return False
        if match_of(draft.table).is_over:
            live_match.begin_next_match(draft)
        update(draft, is_paused=False, is_paused_by_site=False, asker_ids=(), declined_ids=())
        return True

    def keep_seats(self, draft: Draft) -> None:
        draft.enter(Stage.WAITING)
        update(draft, is_paused=True, is_paused_by_site=True)

    def after_hand(self, draft: Draft) -> None:
        live_match.count_hand(draft)
        super().after_hand(draft)

    def after_unanswered_redeals(self, draft: Draft) -> None:
        draft.enter(Stage.WAITING, redeals=0, unanswered_redeals=0)
        update(draft, is_paused=True)
        super().after_hand(draft)

    def named_ids(self, table: Table) -> list[int]:
        return [person.player_id for person in match_of(table).named]

    def page_context(self, request: HttpRequest, table: Table) -> dict[str, object]:
        path = reverse("invitation", args=[table.id])
        return {
            "code": match_of(table).code,
            "link": links.to_pass_on(request, path),
            "qr_code": links.qr_code(request, path),
            "terms": terms_of(table),
            "link_preview": preview_of(request, table),
        }


def takes_invitations(table: Table) -> bool:
    return table.venue == PrivateVenue.slug


@transaction.atomic
def open_table(tables: Tables, host: Player, setup: Setup, *, hands: int) -> str:
    """Open a table with its host seated, and return its id. May raise Refusal."""
    table_id, now_ms = slugs.new_slug(), tables.now_ms()
    claims.take_seat(host.pk, table_id)  # foreign keys are checked at the commit
    match = Match(_issue_code(table_id, tables.random), host.pk, hands)
    table = Table(
        id=table_id,
        venue=PrivateVenue.slug,
        setup=setup,
        since_ms=now_ms,
        seats=(seats.newcomer(host, now_ms, tally=0), *(None for _ in setup.rules.seats_after(0))),
        venue_state=as_venue_state(match),
    )
    tables.create(table)
    return table_id


def _issue_code(table_id: str, random: Random) -> str:
    """Draw a free code. It stays taken until its table is cleared away."""
    for _try in range(_TRIES_FOR_A_CODE):
        code = f"{random.randrange(10**Invitation.DIGITS):0{Invitation.DIGITS}}"
        _row, is_new = Invitation.objects.get_or_create(code=code, defaults={"table_id": table_id})
        if is_new:
            return code
    raise Refusal(_("Too many private tables are open. Please try again later."))
