"""The course of a private match: its hands, its pauses and its end."""

from collections.abc import Iterable
from random import Random

from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from accounts.models import Player
from accounts.refusals import Refusal
from game import slugs
from game.private import host_commands, invitations, live_match, panels, seating
from game.private.invitations import DIGITS
from game.private.live_match import Match, match_of, refresh_names, stored, update
from game.private.models import Invitation
from game.private.terms import preview_of, terms_of
from game.tables.fragment import Fragment
from game.tables.seating import claims, seats
from game.tables.state.changing import Draft, Tables
from game.tables.state.scene import Scene
from game.tables.state.setup import Setup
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
    commands = host_commands.COMMANDS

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

    def leave(self, draft: Draft, seat: int) -> None:
        seating.leave(draft, seat)

    def faults(self, table: Table) -> Iterable[str]:
        return live_match.faults(table)

    def why_not_watch(self, table: Table, player_id: int | None) -> StrOrPromise | None:
        return seating.why_not_watch(table, player_id)

    def after_report(self, draft: Draft) -> None:
        seating.recount(draft)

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


_TRIES = 20


def issue(table_id: str, random: Random) -> str:
    """A code stays taken until its table is cleared away, so an old one leads nowhere else."""
    for _try in range(_TRIES):
        code = f"{random.randrange(10**DIGITS):0{DIGITS}}"
        try:
            with transaction.atomic():
                return Invitation.objects.create(code=code, table_id=table_id).code
        except IntegrityError:
            continue
    raise Refusal(_("Too many private tables are open. Please try again later."))


def takes_invitations(table: Table) -> bool:
    return table.venue == PrivateVenue.slug


@transaction.atomic
def open_table(tables: Tables, host: Player, setup: Setup, *, hands: int) -> str:
    """Returns its id. May raise Refusal."""
    table_id, now_ms = slugs.new_slug(), tables.now_ms()
    claims.take_seat(host.pk, table_id)  # foreign keys are checked at the commit
    table = Table(
        id=table_id,
        venue=PrivateVenue.slug,
        setup=setup,
        since_ms=now_ms,
        seats=(seats.newcomer(host, now_ms, tally=0), None, None),
        venue_state=stored(Match(issue(table_id, tables.random), host.pk, hands)),
    )
    tables.create(table)
    return table_id
