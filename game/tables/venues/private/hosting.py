"""What the host of a private table can do."""

from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.refusals import Refusal
from game.tables.seating import claims, presence, seats
from game.tables.state.changing import Draft
from game.tables.state.snapshot import Stage, Table
from game.tables.venues.private.joining import takes_invitations
from game.tables.venues.private.match import match_of, update
from game.tables.venues.private.venue import PrivateVenue

_VENUE = PrivateVenue()


def add_bot(draft: Draft, host_seat: int, seat: int, level: str) -> None:
    _check_may_arrange(draft.table, host_seat)
    if draft.table.seats[seat] is None:
        draft.put(seat, seats.new_bot(draft, level))


def remove(draft: Draft, host_seat: int, seat: int, label: str) -> None:
    """`label` names whom the host saw there, so that a late click removes nobody else."""
    _check_may_arrange(draft.table, host_seat)
    occupant, match = draft.table.seats[seat], match_of(draft.table)
    if seat == host_seat or occupant is None or occupant.label != label:
        return
    # A deputy can free the absent host's seat, but cannot shut the host out.
    if occupant.player_id and occupant.player_id != match.host_id:
        update(draft, removed_ids=(*match.removed_ids, occupant.player_id))
    _VENUE.leave(draft, seat)


def hand_over(draft: Draft, host_seat: int, seat: int, label: str, watcher_id: int) -> None:
    """Give an absent player's seat and score to a watcher: often the same one, in a new browser."""
    _check_may_arrange(draft.table, host_seat)
    absent, match = draft.table.seats[seat], match_of(draft.table)
    if absent is None or absent.label != label:
        return
    if absent.presence.is_connected:
        raise Refusal(_("That player is back at the table."))
    watcher = Player.objects.filter(pk=watcher_id).first()
    if watcher is None or watcher_id not in match.watcher_ids:
        raise Refusal(_("That person is no longer watching."))
    if claims.whereabouts(watcher_id):
        raise Refusal(_("That person has a seat at another table."))
    seats.unseat(draft, seat)
    seats.seat_person(draft, seat, seats.newcomer(watcher, draft.now_ms, tally=absent.tally))
    if absent.player_id == match.host_id:
        update(draft, host_id=watcher_id)
    presence.recount(draft)
    _VENUE.after_report(draft)


def arrange(draft: Draft, host_seat: int) -> None:
    """Put the result away to see the seats. The next hand waits until the host is ready."""
    _check_may_arrange(draft.table, host_seat)
    draft.update_occupant(host_seat, has_put_result_away=True)


def allow_watching(draft: Draft, host_seat: int, is_allowed: bool) -> None:
    _check_host(draft.table, host_seat)
    update(draft, allows_watching=is_allowed)
    _VENUE.after_report(draft)


def _check_may_arrange(table: Table, seat: int) -> None:
    _check_host(table, seat)
    if table.stage is not Stage.WAITING:
        raise Refusal(_("Seats can be changed only between hands."))


def _check_host(table: Table, seat: int) -> None:
    player_id = table.occupant(seat).player_id
    if not takes_invitations(table) or match_of(table).acting_host_id != player_id:
        raise Refusal(_("Only the host of a private table can do that."))
