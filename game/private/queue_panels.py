"""What a private table shows of its queue."""

from typing import NamedTuple

from game.private import turns
from game.private.live_match import GivingWay, Match
from game.tables.fragment import Fragment
from game.tables.state.scene import Scene
from game.tables.state.snapshot import Occupant, Stage, Table


class Change(NamedTuple):
    """Who is called to a seat for the next hand, and whose it was."""

    comer: Occupant
    giver: Occupant | None


class Changes(NamedTuple):
    """How the seats stand between hands. It is the same for every viewer."""

    called: tuple[Change, ...] = ()
    giving_seats: tuple[int, ...] = ()
    resting_seats: tuple[int, ...] = ()
    has_stand_in: bool = False  # for one who would like a rest


class Waiter(NamedTuple):
    who: Occupant
    points: int
    is_connected: bool
    is_resting: bool


class Queue(Fragment, frozen=True):
    folder = "private/table"
    waiters: tuple[Waiter, ...]
    giving_way: GivingWay
    host_id: int
    is_host: bool
    is_resting: bool | None  # None for a viewer who cannot sit a hand out


class QueueBadge(Fragment, frozen=True):
    folder = "private/table"
    count: int


class OwnTurn(Fragment, frozen=True):
    """Tells someone in the queue how long the wait is, or a watcher that there is room in it."""

    folder = "private/table"
    called_after: int | None = None  # this many hands
    ahead: int | None = None
    is_resting: bool = False
    table_to_join: str = ""


def changes_of(table: Table, match: Match) -> Changes:
    if not table.bench or table.stage is not Stage.WAITING:
        return Changes()
    calls = turns.calls(table, match)
    return Changes(
        tuple(
            Change(comer, (giver := table.seats[seat]) and giver.identity)
            for seat, player_id in calls
            if (comer := table.on_bench(player_id))
        ),
        tuple(call.seat for call in calls),
        tuple(seat for seat, who in table.people() if who.player_id in match.resting_ids),
        has_stand_in=bool(turns.willing_ids(table, match)),
    )


def fragments_of(scene: Scene, match: Match) -> dict[str, Fragment]:
    table, viewer_id = scene.table, scene.viewer_id
    waiters = tuple(
        Waiter(
            who,
            match.points_of(who),
            is_connected=bool(table.processes_of(who.player_id)),
            is_resting=who.player_id in match.resting_ids,
        )
        for who in (() if table.stage is Stage.CLOSED else table.bench)
    )
    is_resting = viewer_id in match.resting_ids if waiters and table.has(viewer_id) else None
    host_id = match.acting_host_id
    return {
        "queue": Queue(waiters, match.giving_way, host_id, viewer_id == host_id, is_resting),
        "queue_badge": QueueBadge(len(waiters)),
        "own_turn": _own_turn(scene, match),
    }


def _own_turn(scene: Scene, match: Match) -> OwnTurn:
    table, viewer_id = scene.table, scene.viewer_id
    if scene.seat is not None or table.stage is Stage.CLOSED:
        return OwnTurn()
    if not viewer_id or not table.on_bench(viewer_id):
        has_room = not (turns.is_full(table) or turns.has_free_seat(table))
        return OwnTurn(table_to_join=table.id if has_room else "")
    if viewer_id in match.resting_ids:
        return OwnTurn(is_resting=True)
    called_ids = [call.player_id for call in turns.calls(table, match)]
    if viewer_id in called_ids:
        return OwnTurn(called_after=table.hands_played)
    return OwnTurn(ahead=turns.willing_ids(table, match).index(viewer_id))
