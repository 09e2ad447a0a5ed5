"""What a private table adds to the screen."""

from typing import NamedTuple

from game import wording
from game.private import queue_panels, seating, turns
from game.private.live_match import Match, NamedPlayer, match_of
from game.private.queue_panels import Changes
from game.private.score_sheet import Score
from game.private.terms import so_many_hands
from game.tables.fragment import Fragment
from game.tables.state.scene import Scene
from game.tables.state.snapshot import Occupant, Stage, Table


class Total(NamedTuple):
    """A line of the score sheet under a result."""

    score: Score
    nickname: str

    @property
    def name(self) -> str:
        return self.nickname if self.score.player_id else wording.bot_name(self.score.bot_number)

    @property
    def hands(self) -> str:
        return so_many_hands(self.score.hands or 0)


class Details(NamedTuple):
    is_over: bool
    host_seat: int | None
    totals: tuple[Total, ...]
    hand: str  # its slug, which also finds the match
    changes: Changes
    has_turns: bool  # so that not everyone has played every hand


class Gathering(Fragment, frozen=True):
    """The table while it waits: who is here, and what the host can do about it."""

    folder = "private/table"
    seats: tuple[Occupant | None, ...] = ()
    host_id: int | None = None
    is_host: bool = False
    ready_after: int | None = None
    table_to_join: str = ""
    is_paused: bool = False
    is_paused_by_site: bool = False
    successors: tuple[NamedPlayer, ...] = ()  # to whom the host may give an absent player's seat
    house_seat: int | None = None
    viewer: int | None = None
    changes: Changes = Changes()

    bot_levels = wording.BOT_LEVELS


class Watchers(Fragment, frozen=True):
    folder = "private/table"
    people: tuple[NamedPlayer, ...]
    is_allowed: bool
    is_host: bool
    askers: tuple[NamedPlayer, ...]  # shown to the host, whom nothing else disturbs during a hand


class SeatRequest(Fragment, frozen=True):
    """Asks the host about one watcher's request, and tells the watchers how theirs stand."""

    folder = "private/table"
    question_from: NamedPlayer | None = None
    absentees: tuple[tuple[int | None, Occupant], ...] = ()  # with no seat if in the queue
    waiting: tuple[NamedPlayer, ...] = ()
    declined: tuple[NamedPlayer, ...] = ()


class Removal(Fragment, frozen=True):
    """Asks the host before a seat is freed. The page closes it if it changes."""

    folder = "private/table"
    seat: int
    who: Occupant | None = None
    is_for_good: bool = False


class HandNumber(Fragment, frozen=True):
    folder = "private/table"
    hand: int
    hands: int


def details_of(table: Table) -> Details:
    match = match_of(table)
    totals = tuple(Total(score, match.name_of(score.player_id or 0)) for score in match.scores)
    host_seat, hand = table.seat_of(match.acting_host_id), table.hand.slug if table.hand else ""
    changes, has_turns = queue_panels.changes_of(table, match), len(totals) > len(table.seats)
    return Details(match.is_over, host_seat, totals, hand, changes, has_turns)


def fragments_of(scene: Scene) -> dict[str, Fragment]:
    table, match, gathering = scene.table, match_of(scene.table), Gathering()
    is_host = scene.viewer_id == match.acting_host_id
    watchers = match.people(match.watcher_ids if table.stage is not Stage.CLOSED else ())
    if table.stage is Stage.WAITING and not scene.is_result:
        gathering = Gathering(
            table.seats,
            match.acting_host_id,
            is_host,
            ready_after=table.hands_played if scene.is_asked_to_get_ready else None,
            table_to_join=table.id if scene.me is None and turns.has_free_seat(table) else "",
            is_paused=match.is_paused,
            is_paused_by_site=match.is_paused_by_site,
            successors=tuple(each for each in watchers if each.player_id and is_host),
            house_seat=match.house_seat,
            viewer=scene.seat,
            changes=queue_panels.changes_of(table, match),
        )
    hand = match.hands_played if scene.is_result else match.hands_played % match.hands + 1
    waiting, declined = _askers(table, match)
    return {
        **queue_panels.fragments_of(scene, match),
        "gathering": gathering,
        "hand_number": HandNumber(hand, match.hands),
        "watchers": Watchers(watchers, match.allows_watching, is_host, waiting if is_host else ()),
        "seat_request": _seat_request(scene, is_host, waiting, declined),
        **{f"removal{seat}": _removal(gathering, match, seat) for seat in table.setup.rules.seats},
    }


def _askers(table: Table, match: Match) -> tuple[tuple[NamedPlayer, ...], tuple[NamedPlayer, ...]]:
    """Sort those who ask into waiting and declined. None counts unless someone is absent."""
    if not match.asker_ids or table.stage is Stage.CLOSED or not seating.absentees(table):
        return (), ()
    here = [pk for pk in match.asker_ids if pk in match.watcher_ids]
    return (
        match.people(pk for pk in here if pk not in match.declined_ids),
        match.people(pk for pk in here if pk in match.declined_ids),
    )


def _seat_request(
    scene: Scene, is_host: bool, waiting: tuple[NamedPlayer, ...], declined: tuple[NamedPlayer, ...]
) -> SeatRequest:
    table = scene.table
    if not table.has(scene.viewer_id):
        return SeatRequest(waiting=waiting, declined=declined)
    if not (is_host and waiting and table.stage is Stage.WAITING):
        return SeatRequest()
    others = [who for who in seating.absentees(table) if who.player_id != scene.viewer_id]
    places = tuple((table.seat_of(who.player_id), who.identity) for who in others)
    return SeatRequest(waiting[0], places)


def _removal(gathering: Gathering, match: Match, seat: int) -> Removal:
    who = gathering.seats[seat] if gathering.is_host else None
    if who is None or who.player_id == gathering.host_id or seat == match.house_seat:
        return Removal(seat)
    return Removal(seat, who.identity, is_for_good=who.is_human and who.player_id != match.host_id)
