"""A private table: made by a player, joined by invitation, and played for a score."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import msgspec
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext, ngettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from msgspec.structs import replace

from accounts.models import Player
from accounts.refusals import Refusal
from game import previews, slugs, wording
from game.engine.rules import Dealing, Mode, Rules, Wild
from game.friends import invites, matches
from game.friends.models import MatchScore
from game.models.room import MODES, WILDS
from game.tables.fragment import Fragment
from game.tables.seating import claims, invitations, presence, seats
from game.tables.state import timing
from game.tables.state.changing import Draft, Tables
from game.tables.state.scene import Scene
from game.tables.state.setup import Setup
from game.tables.state.snapshot import Occupant, Stage, Table
from game.tables.venues.casual import CasualVenue

ALL_MODES = MODES | {Mode.TOURNAMENT.value: pgettext_lazy("rule set", "Tournament scoring")}
PAUSE_MS = 30 * 60_000  # how long a paused match keeps its seats


class Person(msgspec.Struct, frozen=True):
    """Someone who has no seat: a watcher, or one who left with a score."""

    player_id: int
    name: str
    tally: int = 0


class Match(msgspec.Struct, frozen=True):
    """The table's `venue_state`. A match is `hands` long, and the next starts from zero."""

    code: str
    host_id: int
    hands: int
    hands_played: int = 0
    scores_of_leavers: dict[int, int] = msgspec.field(default_factory=dict)
    removed_ids: tuple[int, ...] = ()
    deputy_id: int | None = None  # has the host's powers while the host is away
    is_paused: bool = False
    is_paused_by_site: bool = False  # for maintenance
    allows_watching: bool = True
    watcher_ids: tuple[int, ...] = ()  # 0 stands for all who are not logged in
    named: tuple[Person, ...] = ()  # watchers and leavers

    @property
    def is_over(self) -> bool:
        return self.hands_played >= self.hands

    @property
    def acting_host_id(self) -> int:
        return self.deputy_id or self.host_id

    def people(self, ids: Iterable[int]) -> tuple[Person, ...]:
        names = {person.player_id: person.name for person in self.named}
        return tuple(Person(pk, names.get(pk, ""), self.scores_of_leavers.get(pk, 0)) for pk in ids)


class Details(NamedTuple):
    is_over: bool
    host_seat: int | None
    leavers: tuple[Person, ...]
    hand: str  # its slug, which also finds the match


class Gathering(Fragment, frozen=True):
    """The table while it waits: who is here, and what the host can do about it."""

    template = "private/gathering"
    seats: tuple[Occupant | None, ...] = ()
    host_id: int | None = None
    is_host: bool = False
    ready_after: int | None = None
    table_to_join: str = ""
    is_paused: bool = False
    is_paused_by_site: bool = False
    successors: tuple[Person, ...] = ()  # to whom the host may give an absent player's seat

    bot_levels = wording.BOT_LEVELS


class Watchers(Fragment, frozen=True):
    template = "private/watchers"
    people: tuple[Person, ...]
    is_allowed: bool
    is_host: bool


class HandNumber(Fragment, frozen=True):
    template = "private/hand_number"
    hand: int
    hands: int


class PrivateVenue(CasualVenue):
    slug = "private"
    label = pgettext_lazy("venue", "Private table")
    counts_in_careers = is_public = False
    allows_typing = leaving_starts_autoplay = names_watchers = outlasts_maintenance = True
    absent_after_ms = 300_000  # a host leaves the page to send the invitations

    def due_ms(self, table: Table) -> int | None:
        times = (super().due_ms(table), _deputy_due_ms(table))
        return min((time for time in times if time is not None), default=None)

    def unseat_ms(self, table: Table, person: Occupant) -> int | None:
        if match_of(table).is_paused:
            return max(table.since_ms + PAUSE_MS, person.presence.excused_until_ms)
        return super().unseat_ms(table, person)

    def prepare(self, draft: Draft) -> bool:
        due_ms = _deputy_due_ms(draft.table)
        if due_ms is not None and due_ms <= draft.now_ms:
            update(draft, deputy_id=_connected_ids(draft.table)[0])
        if not super().prepare(draft):
            return False
        if match_of(draft.table).is_over:
            update(draft, hands_played=0, scores_of_leavers={})
            _reset_scores(draft)
        update(draft, is_paused=False, is_paused_by_site=False)
        return True

    def keep_seats(self, draft: Draft) -> None:
        draft.enter(Stage.WAITING)
        update(draft, is_paused=True, is_paused_by_site=True)

    def get_ready(self, draft: Draft, seat: int) -> None:
        super().get_ready(draft, seat)
        if match_of(draft.table).is_over:
            _reset_scores(draft)

    def after_hand(self, draft: Draft) -> None:
        update(draft, hands_played=match_of(draft.table).hands_played + 1)
        _record(draft.table)
        super().after_hand(draft)

    def after_unanswered_redeals(self, draft: Draft) -> None:
        draft.enter(Stage.WAITING, seed="", redeals=0, unanswered_redeals=0)
        update(draft, is_paused=True)
        super().after_hand(draft)

    def leave(self, draft: Draft, seat: int) -> None:
        """The score is kept for the player's return. The host's role passes to another person."""
        leaver, match = draft.table.occupant(seat), match_of(draft.table)
        super().leave(draft, seat)
        if leaver.player_id and leaver.tally and not match.is_over:
            update(
                draft,
                scores_of_leavers=match.scores_of_leavers | {leaver.player_id: leaver.tally},
                named=(*match.named, Person(leaver.player_id, leaver.name)),
            )
        seated = [person.player_id for _seat, person in draft.table.people()]
        if seated and match.host_id not in seated:
            update(draft, host_id=(_connected_ids(draft.table) or seated)[0])
        self.after_report(draft)

    def why_not_watch(self, table: Table, player_id: int | None) -> StrOrPromise | None:
        match = match_of(table)
        if player_id in match.removed_ids:
            return _("The host has removed you from this table.")
        return None if match.allows_watching else _("The host of this table allows no watching.")

    def after_report(self, draft: Draft) -> None:
        table, match = draft.table, match_of(draft.table)
        connected = _connected_ids(table)
        if match.host_id in connected or match.deputy_id not in connected:
            update(draft, deputy_id=None)
        viewers = {pk for link in table.links.values() for pk in link}
        watchers = sorted(
            pk for pk in viewers if table.seat_of(pk) is None and not self.why_not_watch(table, pk)
        )
        if tuple(watchers) != match.watcher_ids:
            update(draft, watcher_ids=tuple(watchers))
            self.refresh_names(draft)

    def named_ids(self, table: Table) -> list[int]:
        return [person.player_id for person in match_of(table).named]

    def refresh_names(self, draft: Draft) -> None:
        match = match_of(draft.table)
        players = Player.objects.filter(pk__in=[*match.watcher_ids, *match.scores_of_leavers])
        update(draft, named=tuple(Person(*each) for each in players.values_list("pk", "nickname")))

    def page_context(self, request: HttpRequest, table: Table) -> dict[str, object]:
        link = invitations.link_for_friends(request, table.id)
        return {
            "code": match_of(table).code,
            "link": link or request.build_absolute_uri(reverse("invitation", args=[table.id])),
            "is_reachable": bool(link),
            "terms": terms_of(table),
            "link_preview": preview_of(request, table),
        }

    def details(self, table: Table) -> Details:
        match = match_of(table)
        played = {outcome.occupant.player_id for outcome in table.outcomes}
        leavers = match.people(pk for pk in match.scores_of_leavers if pk not in played)
        host_seat, hand = table.seat_of(match.acting_host_id), table.hand.slug if table.hand else ""
        return Details(match.is_over, host_seat, leavers, hand)

    def fragments(self, scene: Scene) -> dict[str, Fragment]:
        table, match, gathering = scene.table, match_of(scene.table), Gathering()
        is_host = bool(scene.me and scene.me.player_id == match.acting_host_id)
        watchers = match.people(match.watcher_ids if table.stage is not Stage.CLOSED else ())
        if table.stage is Stage.WAITING and not scene.is_result:
            gathering = Gathering(
                table.seats,
                match.acting_host_id,
                is_host,
                ready_after=table.hands_played if scene.is_asked_to_get_ready else None,
                table_to_join=table.id if scene.me is None and not all(table.seats) else "",
                is_paused=match.is_paused,
                is_paused_by_site=match.is_paused_by_site,
                successors=tuple(each for each in watchers if each.player_id and is_host),
            )
        hand = match.hands_played if scene.is_result else match.hands_played % match.hands + 1
        return {
            "gathering": gathering,
            "hand_number": HandNumber(hand, match.hands),
            "watchers": Watchers(watchers, match.allows_watching, is_host),
        }


def takes_invitations(table: Table) -> bool:
    return table.venue == PrivateVenue.slug


def match_of(table: Table) -> Match:
    return msgspec.json.decode(table.venue_state, type=Match)


def update(draft: Draft, **changes: Any) -> None:
    draft.update(venue_state=_stored(replace(match_of(draft.table), **changes)))


def terms_of(table: Table) -> list[str]:
    """Its rules in a few words, for those who are asked to join."""
    return terms_in(table.setup.rules, match_of(table).hands)


def terms_in(rules: Rules, hands: int) -> list[str]:
    terms = [
        ALL_MODES[rules.mode],
        WILDS[rules.wild] if rules.wild is not Wild.NONE else "",
        ngettext("%(count)d hand", "%(count)d hands", hands) % {"count": hands} if hands else "",
        _("Four with two allowed") if rules.four_with_two else _("No four with two"),
        _("Loose wings") if rules.loose_wings else "",
        _("Clumped deal") if rules.deal is Dealing.CLUMPED else "",
        pgettext_lazy("call", "Super double") if rules.super_double else "",
        _("Challenge, follow and counter") if rules.challenge else "",
        _("Revealing") if rules.reveal else "",
    ]
    return [str(term) for term in terms if term]


def preview_of(request: HttpRequest, table: Table) -> previews.LinkPreview:
    """A chat app keeps it for long, so it has nothing that soon changes, such as free seats."""
    host = table.seat_of(match_of(table).host_id)
    if host is None or table.stage is Stage.CLOSED:
        return previews.of(request, gettext("This table has closed."), terms_of(table))
    title = gettext("%(name)s invites you to a game") % {"name": table.occupant(host).name}
    return previews.of(request, title, terms_of(table))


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
        venue_state=_stored(Match(invitations.issue(table_id, tables.random), host.pk, hands)),
    )
    tables.create(table)
    return table_id


def obstacle(table: Table, player_id: int | None) -> StrOrPromise | None:
    """Why this player cannot sit down here now."""
    if table.stage is Stage.CLOSED:
        return _("This table has closed.")
    if player_id in match_of(table).removed_ids:
        return _("The host has removed you from this table.")
    return _("This table is full.") if all(table.seats) else None


def join(draft: Draft, player: Player) -> None:
    table = draft.table
    if table.stage is not Stage.CLOSED and table.seat_of(player.pk) is not None:
        return
    if reason := obstacle(table, player.pk):
        raise Refusal(reason)
    match = match_of(table)
    score = 0 if match.is_over else match.scores_of_leavers.get(player.pk, 0)
    newcomer = seats.newcomer(player, draft.now_ms, tally=score)
    seats.seat_person(draft, table.seats.index(None), newcomer)
    invites.close(player.pk, table.id)
    # A watcher's connection is already reported, and now counts for the seat.
    presence.recount(draft)
    PrivateVenue().after_report(draft)


def _connected_ids(table: Table) -> list[int | None]:
    return [who.player_id for _seat, who in table.people() if who.presence.is_connected]


def _deputy_due_ms(table: Table) -> int | None:
    match = match_of(table)
    seat = table.seat_of(match.host_id)
    if seat is None or match.deputy_id or not _connected_ids(table):
        return None
    return timing.absence_due_ms(table.occupant(seat))


def _record(table: Table) -> None:
    match = match_of(table)
    matches.record(
        table.id,
        hands_played=match.hands_played,
        hands_planned=match.hands,
        seated=[
            MatchScore(player_id=who.player_id, bot_number=who.bot_number, points=who.tally)
            for _seat, who in table.occupants()
        ],
        leavers=match.scores_of_leavers,
    )


def _reset_scores(draft: Draft) -> None:
    for seat, _occupant in draft.table.occupants():
        draft.update_occupant(seat, tally=0)


def _stored(match: Match) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(match))
