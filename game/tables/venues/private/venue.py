"""The course of a private match: pauses, scores, leavers, watchers and the host's role."""

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from accounts.models import Player
from game.friends import matches
from game.friends.models import MatchScore
from game.tables.fragment import Fragment
from game.tables.seating import invitations
from game.tables.state import timing
from game.tables.state.changing import Draft
from game.tables.state.scene import Scene
from game.tables.state.snapshot import Occupant, Stage, Table
from game.tables.venues.casual import CasualVenue
from game.tables.venues.private import panels
from game.tables.venues.private.match import Person, match_of, update
from game.tables.venues.private.terms import preview_of, terms_of

PAUSE_MS = 30 * 60_000  # how long a paused match keeps its seats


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

    def details(self, table: Table) -> panels.Details:
        return panels.details_of(table)

    def fragments(self, scene: Scene) -> dict[str, Fragment]:
        return panels.fragments_of(scene)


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
