from typing import Annotated

import msgspec
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.refusals import Refusal
from game.bots import Level
from game.private import live_match, seating, turns
from game.private.live_match import GivingWay, match_of, update
from game.tables.seating import claims, seats
from game.tables.state.changing import Draft
from game.tables.state.command import Seatless, SeatNumber, Token
from game.tables.state.snapshot import Occupant, Stage, Table

PlayerId = Annotated[int, msgspec.Meta(ge=1, le=2**62)]


class AddBot(Seatless, frozen=True):
    seat: SeatNumber
    level: Level

    def by(self, draft: Draft, player_id: int) -> None:
        _check_may_arrange(draft.table, player_id)
        if draft.table.seats[self.seat] is None:
            # A score goes by a bot's name, so a new bot takes none that has played in this match.
            scores = match_of(draft.table).scores
            used = [score.bot_number for score in scores if not score.player_id]
            draft.put(self.seat, seats.new_bot(draft, self.level.value, unlike=used))


class Remove(Seatless, frozen=True):
    """Frees a seat, or with no `seat`, a place in the queue."""

    label: Token  # whom the host saw there, so that a late click removes nobody else
    seat: SeatNumber | None = None

    def by(self, draft: Draft, player_id: int) -> None:
        (_check_host if self.seat is None else _check_may_arrange)(draft.table, player_id)
        who, match = _found(draft.table, self.seat, self.label), match_of(draft.table)
        if who is None or who.player_id == player_id:
            return
        if self.seat is not None and self.seat == match.house_seat:
            raise Refusal(_("This bot is the landlord of every hand, and stays."))
        # A deputy can free the absent host's seat, but cannot shut the host out.
        if who.is_human and who.player_id != match.host_id:
            update(draft, removed_ids=(*match.removed_ids, who.player_id))
        if self.seat is not None:
            seating.leave(draft, self.seat)
        elif who.player_id:
            seating.leave_queue(draft, who.player_id)


class HandOver(Seatless, frozen=True):
    """Gives an absent player's place and score to a watcher, often the same in a new browser."""

    label: Token
    to: PlayerId
    seat: SeatNumber | None = None  # or else the place is in the queue

    def by(self, draft: Draft, player_id: int) -> None:
        _check_may_arrange(draft.table, player_id)
        absent, match = _found(draft.table, self.seat, self.label), match_of(draft.table)
        if absent is None or absent.player_id is None or absent.player_id == player_id:
            return
        if absent not in seating.absentees(draft.table):
            raise Refusal(_("That player is back at the table."))
        watcher = Player.objects.filter(pk=self.to).first()
        # The socket of someone who has just been banned takes a moment to close.
        is_banned = watcher and watcher.is_banned(draft.now)
        if watcher is None or is_banned or self.to not in match.watcher_ids:
            raise Refusal(_("That person is no longer watching."))
        if claims.whereabouts(self.to):
            raise Refusal(_("That person has a seat at another table."))
        live_match.hand_over(draft, absent.player_id, self.to)
        if absent.player_id == match.host_id:
            update(draft, host_id=self.to)
        if self.seat is None:
            seating.take_place_in_queue(draft, absent.player_id, watcher)
        else:
            seats.unseat(draft, self.seat)
            seating.seat_person(draft, self.seat, watcher)


class Decline(Seatless, frozen=True):
    """Says no to a watcher who has asked for an absent player's seat."""

    asker: PlayerId

    def by(self, draft: Draft, player_id: int) -> None:
        _check_host(draft.table, player_id)
        match = match_of(draft.table)
        if self.asker in match.asker_ids and self.asker not in match.declined_ids:
            update(draft, declined_ids=(*match.declined_ids, self.asker))


class Arrange(Seatless, frozen=True):
    """Puts the result away to show the seats. The next hand waits until the host is ready."""

    def by(self, draft: Draft, player_id: int) -> None:
        _check_may_arrange(draft.table, player_id)
        if (seat := draft.table.seat_of(player_id)) is not None:
            draft.update_occupant(seat, has_put_result_away=True)


class AllowWatching(Seatless, frozen=True):
    on: bool

    def by(self, draft: Draft, player_id: int) -> None:
        _check_host(draft.table, player_id)
        update(draft, allows_watching=self.on)
        seating.recount(draft)


class GiveWay(Seatless, frozen=True):
    """Chooses who gives way after a hand, from the one whose result is up."""

    rule: GivingWay

    def by(self, draft: Draft, player_id: int) -> None:
        _check_host(draft.table, player_id)
        update(draft, giving_way=self.rule)
        if (match := match_of(draft.table)).giver_id and draft.table.stage is Stage.WAITING:
            update(draft, giver_id=turns.who_gives_way(draft.table, match))


COMMANDS = (AddBot, Remove, HandOver, Decline, Arrange, AllowWatching, GiveWay)


def seat_program(draft: Draft, player_id: int, program: Player) -> None:
    _check_may_arrange(draft.table, player_id)
    if not turns.has_free_seat(draft.table):
        raise Refusal(_("The seats are all taken."))
    newcomer = seats.newcomer(program, draft.now_ms, tally=0)
    seats.seat_person(draft, draft.table.seats.index(None), newcomer, may_be_program=True)
    live_match.show_on_seats(draft)


def _found(table: Table, seat: int | None, label: str) -> Occupant | None:
    there = table.bench if seat is None else [table.seats[seat]]
    return next((who for who in there if who and who.label == label), None)


def _check_may_arrange(table: Table, player_id: int) -> None:
    _check_host(table, player_id)
    if table.stage is not Stage.WAITING:
        raise Refusal(_("Seats can be changed only between hands."))


def _check_host(table: Table, player_id: int) -> None:
    if match_of(table).acting_host_id != player_id:
        raise Refusal(_("Only the host of a private table can do that."))
