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
from game import slugs, wording
from game.engine import Action, Do
from game.engine.house_deal import HOUSE
from game.engine.variants.classic import TOP_BID
from game.hands.models import Hand
from game.private import host_commands, live_match, panels, queueing, seating, turns
from game.private.live_match import Match, match_of, update
from game.private.models import Invitation
from game.private.terms import preview_of, terms_of
from game.private.ways import PLAIN, Way
from game.tables.play import moves
from game.tables.seating import claims, seats
from game.tables.state import timing
from game.tables.state.changing import Draft, Tables
from game.tables.state.setup import Setup
from game.tables.state.snapshot import Occupant, Stage, Table, as_venue_state
from game.tables.venues.casual import CasualVenue

PAUSE_MS = 30 * 60_000  # how long a paused match keeps its seats
PROGRAM_WAITS_MS = 5 * 60_000  # for a deal, since others may want to play it
_TRIES_FOR_A_CODE = 20


class PrivateVenue(CasualVenue):
    slug = "private"
    label = pgettext_lazy("venue", "Private table")
    folder = "private"
    counts_in_careers = is_public = False
    allows_typing = leaving_starts_autoplay = names_watchers = outlasts_maintenance = True
    seats_programs = True
    absent_after_ms = 300_000  # a host leaves the page to send the invitations
    commands = (*host_commands.COMMANDS, *queueing.COMMANDS)

    leave = staticmethod(seating.leave)
    leave_bench = staticmethod(seating.leave_queue)
    seat_program = staticmethod(host_commands.seat_program)
    why_not_watch = staticmethod(seating.why_not_watch)
    after_report = staticmethod(seating.recount)
    faults = staticmethod(live_match.faults)
    refresh_names = staticmethod(live_match.refresh_names)
    details = staticmethod(panels.details_of)
    fragments = staticmethod(panels.fragments_of)

    def due_ms(self, table: Table) -> int | None:
        times = (super().due_ms(table), seating.deputy_due_ms(table), *turns.due_times(table))
        return min((time for time in times if time is not None), default=None)

    def start_ms(self, table: Table) -> int | None:
        if not all(table.seats) or turns.calls(table, match_of(table)):
            return None
        # Someone just called in is ready once the seat's page has answered the seal, or has had
        # the time to.
        loading = (who.ready_since_ms or 0 for _, who in table.people() if who.randomness is None)
        return max([table.since_ms, *loading])

    def get_ready(self, draft: Draft, seat: int) -> None:
        super().get_ready(draft, seat)
        queueing.set_resting(draft, draft.table.occupant(seat).player_id or 0, False)

    def unseat_ms(self, table: Table, person: Occupant) -> int | None:
        if not person.is_human:
            waited_ms = max(table.since_ms, person.ready_since_ms or 0) + PROGRAM_WAITS_MS
            due_ms = timing.absence_due_ms(person, turns.AWAY_MS) or waited_ms
            return max(due_ms, person.presence.excused_until_ms)
        if match_of(table).is_paused:
            return max(table.since_ms + PAUSE_MS, person.presence.excused_until_ms)
        return super().unseat_ms(table, person)

    def prepare(self, draft: Draft) -> bool:
        seating.appoint_deputy_if_due(draft)
        queueing.pass_over_if_due(draft)
        if not super().prepare(draft):
            return False
        if match_of(draft.table).is_over:
            live_match.begin_next_match(draft)
        update(draft, is_paused=False, is_paused_by_site=False, asker_ids=(), declined_ids=())
        update(draft, giver_id=None, resting_ids=(), called_ms=0)
        return True

    def keep_seats(self, draft: Draft) -> None:
        draft.enter(Stage.WAITING)
        update(draft, is_paused=True, is_paused_by_site=True)

    def seat_labels(self, table: Table) -> list[str]:
        house_seat, labels = match_of(table).house_seat, super().seat_labels(table)
        return [HOUSE if seat == house_seat else label for seat, label in enumerate(labels)]

    def after_deal(self, draft: Draft, hand: Hand) -> None:
        if (seat := match_of(draft.table).house_seat) is not None:
            moves.perform(draft, Action(seat, Do.BID, points=TOP_BID))

    def after_hand(self, draft: Draft) -> None:
        live_match.count_hand(draft)
        update(draft, giver_id=turns.who_gives_way(draft.table, match_of(draft.table)))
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
def open_table(tables: Tables, host: Player, setup: Setup, *, hands: int, way: Way = PLAIN) -> str:
    """Open a table with its host and any bots seated, and return its id. May raise Refusal."""
    table_id, now_ms = slugs.new_slug(), tables.now_ms()
    claims.take_seat(host.pk, table_id)  # foreign keys are checked at the commit
    match = Match(
        _issue_code(table_id, tables.random),
        host.pk,
        hands,
        house_seat=setup.rules.seats[-1] if way.has_house else None,
        giving_way=way.giving_way,
        seated_order=(host.pk,),
    )
    numbers = tables.random.sample(range(len(wording.BOT_NAMES)), way.bots)
    bots = [Occupant.bot(setup.bot_level, number) for number in numbers]
    empty = [None] * (len(setup.rules.seats) - 1 - way.bots)
    table = Table(
        id=table_id,
        venue=PrivateVenue.slug,
        setup=setup,
        since_ms=now_ms,
        seats=(seats.newcomer(host, now_ms, tally=0), *empty, *bots),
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
