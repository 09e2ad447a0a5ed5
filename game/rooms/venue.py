from contextlib import suppress

from django.db import transaction
from django.db.models import Count
from django.utils.translation import pgettext_lazy
from msgspec.structs import replace

from accounts.coins import ledger
from accounts.models import Player, by_key
from accounts.progress.badges import badge_of
from accounts.refusals import Refusal
from game import slugs
from game.hands.models import Hand
from game.realtime.clock import as_datetime
from game.rooms.models import Room, RoomSettings
from game.tables.models import Claim, TableRow
from game.tables.seating import claims, seats
from game.tables.state.changing import Draft, Tables
from game.tables.state.setup import Pace, Setup
from game.tables.state.snapshot import Closure, Occupant, Stage, Table
from game.tables.state.store import Damaged
from game.tables.venues.casual import CasualVenue

LOOK_EVERY_MS = 1000


class RoomVenue(CasualVenue):
    """Seats strangers for coins. There is no queue: people wait at a table that is gathering."""

    slug = "room"
    label = pgettext_lazy("venue", "Coin room")
    folder = "rooms"
    is_for_coins = seats_strangers = True

    def is_gathering(self, table: Table) -> bool:
        people = [person for _, person in table.people()]
        return (
            table.stage is Stage.WAITING
            and 0 < len(people) < len(table.seats)
            and all(person.ready_since_ms is not None for person in people)
        )

    def start_ms(self, table: Table) -> int | None:
        # With empty seats, `prepare` looks again and again whether to wait for people.
        return table.since_ms if all(table.seats) or table.setup.bot_wait_ms is not None else None

    def prepare(self, draft: Draft) -> bool:
        if not super().prepare(draft) or self.take_in_others(draft):
            return False
        if not all(draft.table.seats) and _waits_for_people(draft):
            return False
        if _free_seats(draft.table):
            if not _follow_room(draft):
                return False
            _fill_with_bots(draft)
        return all(draft.table.seats)

    def may_deal(self, draft: Draft) -> bool:
        # Coins can be spent, and a room edited, until the very deal.
        room = _follow_room(draft)
        return room is not None and self._readmit(draft, room)

    def look_again(self, draft: Draft) -> None:
        # The room may have been edited, or others may be waiting at another table.
        if self.is_gathering(draft.table) and _follow_room(draft):
            self.take_in_others(draft)

    def get_ready(self, draft: Draft, seat: int) -> None:
        player_id = draft.table.occupant(seat).player_id or 0
        player = by_key.read(Player, [player_id])[player_id]
        if obstacle := _room_of(draft.table).obstacle(player, draft.now):
            raise Refusal(obstacle)
        super().get_ready(draft, seat)
        self.take_in_others(draft)

    def leave(self, draft: Draft, seat: int) -> None:
        super().leave(draft, seat)
        self.take_in_others(draft)

    def details(self, table: Table) -> int:
        """Give the coins below which the result says, unasked, how to go on."""
        return max(table.setup.least_coins, 1)

    def place_of(self, hand: Hand) -> str:
        return hand.room.name if hand.room else super().place_of(hand)

    def away_context(self, table: Table) -> dict[str, object]:
        return {"room": Room.objects.filter(pk=table.room_id or 0).first()}

    def setup_allowing(self, option: str) -> Setup | None:
        rooms = Room.objects.filter(is_offered=True).order_by("least_level", "position")
        if option not in RoomSettings.current().options:
            rooms = rooms.filter(**{option: True})
        room = rooms.first()
        return setup_of(room) if room else None

    def setup_of_damaged(self, row: TableRow) -> Setup:
        return setup_of(row.room) if row.room else super().setup_of_damaged(row)

    def take_in_others(self, draft: Draft) -> bool:
        """Bring over the people who wait at the room's other tables, as far as they fit."""
        if not self.is_gathering(draft.table):
            return False
        gathering = TableRow.objects.filter(room=draft.table.room_id, is_gathering=True)
        # Skipping a table that is locked keeps two tables from waiting for each other.
        others = gathering.exclude(pk=draft.table.id).select_for_update(skip_locked=True)
        before = len(draft.table.people())
        for table_id in others.values_list("pk", flat=True)[: len(draft.table.seats)]:
            with suppress(Damaged):
                draft.tables.change(table_id, lambda other: _move_people(other, draft))
        return len(draft.table.people()) > before

    def _readmit(self, draft: Draft, room: Room) -> bool:
        people = draft.table.people()
        players = ledger.lock_players(person.player_id or 0 for _, person in people)
        for seat, person in people:
            player = players[person.player_id or 0]
            if room.obstacle(player, draft.now):
                seats.unseat(draft, seat)
            else:
                draft.update_occupant(seat, badge=badge_of(player), tally=player.coins)
        return len(draft.table.people()) == len(people)


def sit(tables: Tables, player: Player, room: Room, *, avoid: Table | None = None) -> str:
    """Seat a player with whoever waits, else at a new table; returns its id. May raise Refusal."""
    if path := claims.whereabouts(player.pk):
        raise claims.Busy(path)
    now_ms = tables.now_ms()
    if obstacle := room.obstacle(player, as_datetime(now_ms)):
        raise Refusal(obstacle)
    occupant = seats.newcomer(player, now_ms, tally=player.coins)
    if avoid:
        others = (who.player_id for _, who in avoid.people() if who.player_id != player.pk)
        occupant = replace(occupant, avoids=tuple(filter(None, others)))

    def join(draft: Draft) -> None:
        if RoomVenue().is_gathering(draft.table) and _may_meet(occupant, draft.table):
            seats.seat_person(draft, _free_seats(draft.table)[0], occupant)

    with transaction.atomic():
        # People who arrive together take turns, so that they find one another.
        Room.objects.select_for_update(no_key=True).only("pk").get(pk=room.pk)
        gathering = TableRow.objects.filter(room=room, is_gathering=True)
        for table_id in gathering.values_list("pk", flat=True):
            with suppress(Damaged):  # one damaged table must not keep people out of the room
                if tables.change(table_id, join).seat_of(player.pk) is not None:
                    return table_id
        setup = setup_of(room)
        table = Table(
            id=slugs.new_slug(),
            venue=RoomVenue.slug,
            room_id=room.pk,
            setup=setup,
            since_ms=now_ms,
            seats=(occupant, *(None for _ in setup.rules.seats_after(0))),
        )
        tables.create(table)
        claims.take_seat(player.pk, table.id)
        return table.id


def setup_of(room: Room) -> Setup:
    return Setup(
        name_zh=room.name_zh,
        name_en=room.name_en,
        rules=room.rules,
        pace=Pace.of(room, deal_card_ms=room.deal_card_ms),
        card_counter=room.card_counter,
        experience=room.experience,
        bot_level=room.bot_level,
        bot_wait_ms=None if room.bot_wait_s is None else room.bot_wait_s * 1000,
        idle_ms=room.idle_s * 1000,
        least_coins=room.least_coins,
    )


def head_counts() -> dict[int, int]:
    seated = Claim.objects.filter(table__room__isnull=False)
    return dict(seated.values_list("table__room").annotate(Count("pk")))


def _waits_for_people(draft: Draft) -> bool:
    people = [person for _, person in draft.table.people()]
    first_ready_ms = min(person.ready_since_ms or 0 for person in people)
    until_ms = first_ready_ms + (draft.table.setup.bot_wait_ms or 0)
    seated = [person.player_id for person in people]
    if draft.now_ms >= until_ms or not claims.could_anyone_come(
        draft.tables.attendance, besides=seated
    ):
        return False
    draft.not_before_ms = min(draft.now_ms + LOOK_EVERY_MS, until_ms)
    return True


def _may_meet(person: Occupant, table: Table) -> bool:
    return not any(
        other.player_id in person.avoids or person.player_id in other.avoids
        for _, other in table.people()
    )


def _free_seats(table: Table) -> list[int]:
    """List the empty seats, then those that a bot gives up for a person."""
    empty = [seat for seat, occupant in enumerate(table.seats) if occupant is None]
    return empty + [seat for seat, occupant in table.occupants() if not occupant.player_id]


def _room_of(table: Table) -> Room:
    return by_key.read(Room, [table.room_id])[table.room_id]


def _follow_room(draft: Draft) -> Room | None:
    """Take on the room's present settings, or close with it."""
    room = _room_of(draft.table)
    if not room.is_offered:
        seats.close(draft, Closure.SWITCHED_OFF)
        return None
    draft.update(setup=setup_of(room))
    return room


def _move_people(source: Draft, target: Draft) -> None:
    """Move over those who fit. A player who is away stays behind."""
    called_away = seats.called_away(source.table)
    movers = [
        (seat, who)
        for seat, who in source.table.people()
        if seat not in called_away
        and _may_meet(who, target.table)
        and not who.presence.is_away(source.now_ms)
    ]
    ledger.lock_players(who.player_id or 0 for _, who in movers)  # together, so in the fixed order
    for (old_seat, _), new_seat in zip(movers, _free_seats(target.table), strict=False):
        seats.move_person(source, old_seat, target, new_seat)


def _fill_with_bots(draft: Draft) -> None:
    setup = draft.table.setup
    for seat in _free_seats(draft.table):
        if setup.bot_wait_ms is None:
            draft.put(seat, None)
        elif draft.table.seats[seat]:
            draft.update_occupant(seat, bot_level=setup.bot_level)
        else:
            draft.put(seat, seats.new_bot(draft, setup.bot_level))
