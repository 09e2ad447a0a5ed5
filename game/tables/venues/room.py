from contextlib import suppress

from msgspec.structs import replace

from accounts.coins import ledger
from accounts.models import Player
from accounts.progress.badges import badge_of
from accounts.refusals import Refusal
from game.engine.rules import SEATS
from game.models import Room
from game.tables.models import TableRow
from game.tables.seating import admission, seats
from game.tables.state.clock import as_datetime
from game.tables.state.draft import Draft
from game.tables.state.setup import Setup
from game.tables.state.snapshot import Closure, Stage, Table
from game.tables.state.store import Damaged
from game.tables.venues.casual import CasualKind


class RoomKind(CasualKind):
    """A room has no separate queue: people wait at a table that is gathering."""

    def is_gathering(self, table: Table) -> bool:
        people = [person for _, person in table.people()]
        return (
            table.stage is Stage.WAITING
            and 0 < len(people) < len(SEATS)
            and all(person.ready_since_ms is not None for person in people)
        )

    def start_ms(self, table: Table) -> int | None:
        if all(table.seats):
            return table.since_ms
        if table.setup.bot_wait_ms is None:
            return None
        first_ready_ms = min(person.ready_since_ms or 0 for _, person in table.people())
        return first_ready_ms + table.setup.bot_wait_ms

    def prepare(self, draft: Draft) -> bool:
        draft.need_lock()
        if not super().prepare(draft) or self.take_in_others(draft):
            return False
        if not self.may_deal(draft):
            return False
        _fill_with_bots(draft)
        return all(draft.table.seats)

    def may_deal(self, draft: Draft) -> bool:
        """Coins can be spent, and a room edited, until the very deal."""
        room = _follow_room(draft)
        return room is not None and self._readmit(draft, room)

    def look_again(self, draft: Draft) -> None:
        """For people who wait with nothing due: their room may change, or others wait apart."""
        draft.need_lock()
        if self.is_gathering(draft.table) and _follow_room(draft):
            self.take_in_others(draft)

    def get_ready(self, draft: Draft, seat: int) -> None:
        draft.need_lock()
        player = Player.objects.get(pk=draft.table.occupant(seat).player_id or 0)
        room = Room.objects.get(pk=draft.table.room_id or 0)
        if obstacle := admission.obstacle(room, player, as_datetime(draft.now_ms)):
            raise Refusal(obstacle)
        super().get_ready(draft, seat)
        self.take_in_others(draft)

    def leave(self, draft: Draft, seat: int) -> None:
        super().leave(draft, seat)
        self.take_in_others(draft)

    def take_in_others(self, draft: Draft) -> bool:
        """Bring over the people who wait at the room's other tables, as far as they fit."""
        if not self.is_gathering(draft.table):
            return False
        gathering = TableRow.objects.filter(room=draft.table.room_id, is_gathering=True)
        # Skipping a table that is locked keeps two tables from waiting for each other.
        others = gathering.exclude(pk=draft.table.id).select_for_update(skip_locked=True)
        before = len(draft.table.people())
        for table_id in others.values_list("pk", flat=True)[: len(SEATS)]:
            with suppress(Damaged):
                draft.site.change(table_id, lambda other: _move_people(other, draft))
        return len(draft.table.people()) > before

    def _readmit(self, draft: Draft, room: Room) -> bool:
        people = draft.table.people()
        players = ledger.lock_players(person.player_id or 0 for _, person in people)
        for seat, person in people:
            player = players[person.player_id or 0]
            if admission.obstacle(room, player, as_datetime(draft.now_ms)):
                seats.unseat(draft, seat)
            else:
                draft.update_occupant(seat, badge=badge_of(player), tally=player.coins)
        return len(draft.table.people()) == len(people)


def free_seats(table: Table) -> list[int]:
    """Empty seats, then those that a bot gives up for a person."""
    empty = [seat for seat in SEATS if table.seats[seat] is None]
    return empty + [seat for seat, occupant in table.occupants() if not occupant.player_id]


def _follow_room(draft: Draft) -> Room | None:
    """Take on the room's present settings, or close with it."""
    room = Room.objects.get(pk=draft.table.room_id or 0)
    if not room.is_offered:
        seats.close(draft, Closure.ROOM_CLOSED)
        return None
    draft.update(setup=Setup.of(room))
    return room


def _move_people(source: Draft, target: Draft) -> None:
    """One who has dropped out stays behind, and no move gives more time to one who never came."""
    called_away = seats.called_to_an_event(source.table)
    movers = [
        (seat, who)
        for seat, who in source.table.people()
        if seat not in called_away
        and (who.away_since_ms is None or who.away_since_ms > source.now_ms)
    ]
    ledger.lock_players(who.player_id or 0 for _, who in movers)  # together, so in the fixed order
    for (old_seat, person), new_seat in zip(movers, free_seats(target.table), strict=False):
        seats.unseat(source, old_seat)
        away_since_ms = person.away_since_ms or target.now_ms + seats.ARRIVAL_MS
        seats.seat_person(target, new_seat, replace(person, away_since_ms=away_since_ms))


def _fill_with_bots(draft: Draft) -> None:
    setup = draft.table.setup
    for seat in free_seats(draft.table):
        if setup.bot_wait_ms is None:
            draft.put(seat, None)
        elif draft.table.seats[seat]:
            draft.update_occupant(seat, bot_level=setup.bot_level)
        else:
            draft.put(seat, seats.new_bot(draft, setup.bot_level))
