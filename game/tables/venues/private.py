"""A private table: made by a player, joined by invitation, and played for a score."""

from typing import Any

import msgspec
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext, pgettext_lazy
from django_stubs_ext import StrOrPromise
from msgspec.structs import replace

from accounts.models import Player
from accounts.refusals import Refusal
from game import slugs, wording
from game.engine.rules import Mode, Wild
from game.models.room import MODES, WILDS
from game.tables.fragment import Fragment
from game.tables.seating import claims, invitations, seats
from game.tables.state.changing import Draft, Tables
from game.tables.state.scene import Scene
from game.tables.state.setup import Setup
from game.tables.state.snapshot import Occupant, Stage, Table
from game.tables.venues.casual import CasualVenue

ALL_MODES = MODES | {Mode.TOURNAMENT.value: pgettext_lazy("rule set", "Tournament scoring")}


class Match(msgspec.Struct, frozen=True):
    """The table's `venue_state`. A match is `hands` long, and the next starts from zero."""

    code: str
    host_id: int
    hands: int
    hands_played: int = 0
    scores_of_leavers: dict[int, int] = msgspec.field(default_factory=dict)
    removed_ids: tuple[int, ...] = ()

    @property
    def is_over(self) -> bool:
        return self.hands_played >= self.hands


class Gathering(Fragment, frozen=True):
    """The table while it waits: who is here, and what the host can do about it."""

    template = "private/gathering"
    seats: tuple[Occupant | None, ...] = ()
    host_id: int | None = None
    is_host: bool = False
    ready_after: int | None = None
    table_to_join: str = ""

    bot_levels = wording.BOT_LEVELS


class HandNumber(Fragment, frozen=True):
    template = "private/hand_number"
    hand: int
    hands: int


class PrivateVenue(CasualVenue):
    slug = "private"
    label = pgettext_lazy("venue", "Private table")
    counts_in_careers = is_public = False
    allows_typing = True
    absent_after_ms = 300_000  # a host leaves the page to send the invitations

    def prepare(self, draft: Draft) -> bool:
        if not super().prepare(draft):
            return False
        if match_of(draft.table).is_over:
            _update(draft, hands_played=0, scores_of_leavers={})
            for seat, _occupant in draft.table.occupants():
                draft.update_occupant(seat, tally=0)
        return True

    def after_hand(self, draft: Draft) -> None:
        _update(draft, hands_played=match_of(draft.table).hands_played + 1)
        super().after_hand(draft)

    def leave(self, draft: Draft, seat: int) -> None:
        """The score is kept for the player's return. The host's role passes to the next person."""
        leaver, match = draft.table.occupant(seat), match_of(draft.table)
        super().leave(draft, seat)
        if leaver.player_id:
            scores = match.scores_of_leavers | {leaver.player_id: leaver.tally}
            _update(draft, scores_of_leavers=scores)
        heirs = [person.player_id for _seat, person in draft.table.people()]
        if heirs and match.host_id not in heirs:
            _update(draft, host_id=heirs[0])

    def page_context(self, request: HttpRequest, table: Table) -> dict[str, object]:
        link = request.build_absolute_uri(reverse("invitation", args=[table.id]))
        return {"code": match_of(table).code, "link": link, "terms": terms_of(table)}

    def details(self, table: Table) -> bool:
        return match_of(table).is_over

    def fragments(self, scene: Scene) -> dict[str, Fragment]:
        table, match, gathering = scene.table, match_of(scene.table), Gathering()
        if table.stage is Stage.WAITING and not scene.is_result:
            gathering = Gathering(
                table.seats,
                match.host_id,
                is_host=bool(scene.me and scene.me.player_id == match.host_id),
                ready_after=table.hands_played if scene.is_asked_to_get_ready else None,
                table_to_join=table.id if scene.me is None and not all(table.seats) else "",
            )
        hand = match.hands_played if scene.is_result else match.hands_played % match.hands + 1
        return {"gathering": gathering, "hand_number": HandNumber(hand, match.hands)}


def takes_invitations(table: Table) -> bool:
    return table.venue == PrivateVenue.slug


def match_of(table: Table) -> Match:
    return msgspec.json.decode(table.venue_state, type=Match)


def terms_of(table: Table) -> list[str]:
    """Its rules in a few words, for those who are asked to join."""
    rules, hands = table.setup.rules, match_of(table).hands
    terms = [
        ALL_MODES[rules.mode],
        WILDS[rules.wild] if rules.wild is not Wild.NONE else "",
        ngettext("%(count)d hand", "%(count)d hands", hands) % {"count": hands},
        _("Four with two allowed") if rules.four_with_two else _("No four with two"),
        _("Challenge, follow and counter") if rules.challenge else "",
        _("Revealing") if rules.reveal else "",
    ]
    return [str(term) for term in terms if term]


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
    return _("This table is full, but you can watch.") if all(table.seats) else None


def join(draft: Draft, player: Player) -> None:
    table = draft.table
    if table.stage is not Stage.CLOSED and table.seat_of(player.pk) is not None:
        return
    if reason := obstacle(table, player.pk):
        raise Refusal(reason)
    score = match_of(table).scores_of_leavers.get(player.pk, 0)
    newcomer = seats.newcomer(player, draft.now_ms, tally=score)
    seats.seat_person(draft, table.seats.index(None), newcomer)


def add_bot(draft: Draft, host_seat: int, seat: int, level: str) -> None:
    _check_host(draft.table, host_seat)
    if draft.table.seats[seat] is None:
        draft.put(seat, seats.new_bot(draft, level))


def remove(draft: Draft, host_seat: int, seat: int, label: str) -> None:
    """`label` names whom the host saw there, so that a late click removes nobody else."""
    _check_host(draft.table, host_seat)
    occupant = draft.table.seats[seat]
    if seat == host_seat or occupant is None or occupant.label != label:
        return
    if occupant.player_id:
        _update(draft, removed_ids=(*match_of(draft.table).removed_ids, occupant.player_id))
    PrivateVenue().leave(draft, seat)


def _check_host(table: Table, seat: int) -> None:
    if not takes_invitations(table) or match_of(table).host_id != table.occupant(seat).player_id:
        raise Refusal(_("Only the host of a private table can do that."))
    if table.stage is not Stage.WAITING:
        raise Refusal(_("Seats can be changed only between hands."))


def _update(draft: Draft, **changes: Any) -> None:
    draft.update(venue_state=_stored(replace(match_of(draft.table), **changes)))


def _stored(match: Match) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(match))
