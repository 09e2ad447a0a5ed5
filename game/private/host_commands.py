from typing import Annotated

import msgspec
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.refusals import Refusal
from game.bots import Level
from game.private import live_match, seating
from game.private.live_match import match_of, update
from game.tables.seating import claims, seats
from game.tables.state.changing import Draft
from game.tables.state.command import Command, SeatNumber, Token
from game.tables.state.snapshot import Stage, Table

PlayerId = Annotated[int, msgspec.Meta(ge=1, le=2**62)]


class AddBot(Command, frozen=True):
    seat: SeatNumber
    level: Level

    def __call__(self, draft: Draft, seat: int) -> None:
        _check_may_arrange(draft.table, seat)
        if draft.table.seats[self.seat] is None:
            # A score goes by a bot's name, so a new bot takes none that has played in this match.
            scores = match_of(draft.table).scores
            used = [score.bot_number for score in scores if not score.player_id]
            draft.put(self.seat, seats.new_bot(draft, self.level.value, unlike=used))


class Remove(Command, frozen=True):
    seat: SeatNumber
    label: Token  # whom the host saw there, so that a late click removes nobody else

    def __call__(self, draft: Draft, seat: int) -> None:
        _check_may_arrange(draft.table, seat)
        occupant, match = draft.table.seats[self.seat], match_of(draft.table)
        if self.seat == seat or occupant is None or occupant.label != self.label:
            return
        # A deputy can free the absent host's seat, but cannot shut the host out.
        if occupant.player_id and occupant.player_id != match.host_id:
            update(draft, removed_ids=(*match.removed_ids, occupant.player_id))
        seating.leave(draft, self.seat)


class HandOver(Command, frozen=True):
    """Gives an absent player's seat and score to a watcher, often the same one in a new browser."""

    seat: SeatNumber
    label: Token
    to: PlayerId

    def __call__(self, draft: Draft, seat: int) -> None:
        _check_may_arrange(draft.table, seat)
        absent, match = draft.table.seats[self.seat], match_of(draft.table)
        if absent is None or not absent.player_id or absent.label != self.label:
            return
        if absent.presence.is_connected:
            raise Refusal(_("That player is back at the table."))
        watcher = Player.objects.filter(pk=self.to).first()
        # The socket of someone who has just been banned takes a moment to close.
        is_banned = watcher and watcher.is_banned(draft.now)
        if watcher is None or is_banned or self.to not in match.watcher_ids:
            raise Refusal(_("That person is no longer watching."))
        if claims.whereabouts(self.to):
            raise Refusal(_("That person has a seat at another table."))
        seats.unseat(draft, self.seat)
        live_match.hand_over(draft, absent.player_id, self.to)
        if absent.player_id == match.host_id:
            update(draft, host_id=self.to)
        seating.seat_person(draft, self.seat, watcher)


class Decline(Command, frozen=True):
    """Says no to a watcher who has asked for an absent player's seat."""

    asker: PlayerId

    def __call__(self, draft: Draft, seat: int) -> None:
        _check_host(draft.table, seat)
        match = match_of(draft.table)
        if self.asker in match.asker_ids and self.asker not in match.declined_ids:
            update(draft, declined_ids=(*match.declined_ids, self.asker))


class Arrange(Command, frozen=True):
    """Puts the result away to show the seats. The next hand waits until the host is ready."""

    def __call__(self, draft: Draft, seat: int) -> None:
        _check_may_arrange(draft.table, seat)
        draft.update_occupant(seat, has_put_result_away=True)


class AllowWatching(Command, frozen=True):
    on: bool

    def __call__(self, draft: Draft, seat: int) -> None:
        _check_host(draft.table, seat)
        update(draft, allows_watching=self.on)
        seating.recount(draft)


COMMANDS = (AddBot, Remove, HandOver, Decline, Arrange, AllowWatching)


def _check_may_arrange(table: Table, seat: int) -> None:
    _check_host(table, seat)
    if table.stage is not Stage.WAITING:
        raise Refusal(_("Seats can be changed only between hands."))


def _check_host(table: Table, seat: int) -> None:
    if match_of(table).acting_host_id != table.occupant(seat).player_id:
        raise Refusal(_("Only the host of a private table can do that."))
