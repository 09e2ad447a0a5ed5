"""Who is connected, and to which process."""

from collections.abc import Collection

from game.tables.state.draft import Draft
from game.tables.state.heartbeat import BEAT_EVERY_MS, GRACE_MS, Blame
from game.tables.state.snapshot import Stage, Table


def link_for(table: Table, viewer_ids: Collection[int | None]) -> tuple[int, ...] | None:
    """What `table.links` should say of a process with these viewers."""
    if not viewer_ids:
        return None
    return tuple(
        pk for _, person in table.people() if (pk := person.player_id) and pk in viewer_ids
    )


def report(draft: Draft, process_id: str, viewer_ids: Collection[int | None]) -> None:
    """A report gives all of a process's viewers, so a lost or repeated one does no harm."""
    if draft.table.stage is Stage.CLOSED:
        return
    if draft.site.health.is_recovering(draft.now_ms):  # they may have given up on this process
        _excuse_all(draft, set(draft.table.links.get(process_id, ())).difference(viewer_ids))
    links = {key: value for key, value in draft.table.links.items() if key != process_id}
    if (link := link_for(draft.table, viewer_ids)) is not None:
        links[process_id] = link
    draft.update(links=links)
    for seat, person in draft.table.people():
        is_connected = bool(_processes_of(draft.table, seat))
        if is_connected and person.away_since_ms is not None:
            _welcome_back(draft, seat)
        elif not is_connected and person.away_since_ms is None:
            draft.update_occupant(seat, away_since_ms=draft.now_ms)


def forget_process(draft: Draft, process_id: str) -> None:
    """It has died or stopped, which is no fault of its players."""
    if draft.table.stage is not Stage.CLOSED:
        _excuse_all(draft, draft.table.links.get(process_id, ()))
        report(draft, process_id, ())


def is_at_fault(draft: Draft, seat: int, *, from_ms: int, to_ms: int) -> bool:
    """May a person be charged for his silence in this time? If not, he gets more time."""
    person, health = draft.table.occupant(seat), draft.site.health
    if person.excused_until_ms > from_ms:
        from_ms = max(from_ms, person.excused_until_ms - GRACE_MS)
    processes = _processes_of(draft.table, seat)
    blame = health.blame(processes, from_ms=from_ms, to_ms=to_ms, now_ms=draft.now_ms)
    if blame is Blame.SITE:
        _excuse(draft, seat)
        for process_id in health.vanished(processes):
            report(draft, process_id, ())
    elif blame is Blame.UNKNOWN:
        draft.not_before_ms = draft.now_ms + BEAT_EVERY_MS // 2
    return blame is Blame.PLAYER


def _excuse_all(draft: Draft, player_ids: Collection[int | None]) -> None:
    for seat, person in draft.table.people():
        if person.player_id in player_ids:
            _excuse(draft, seat)


def _excuse(draft: Draft, seat: int) -> None:
    until_ms = max(draft.now_ms + GRACE_MS, draft.table.occupant(seat).excused_until_ms)
    draft.update_occupant(seat, excused_until_ms=until_ms, is_cut_off=True)


def _welcome_back(draft: Draft, seat: int) -> None:
    person = draft.table.occupant(seat)
    # Time to think, now that he can see the table: once, or reloading would stop his clock.
    if person.is_cut_off and person.excused_until_ms > draft.now_ms:
        _excuse(draft, seat)
    # One who left on purpose is back only when he opens the table again: see `absence`.
    draft.update_occupant(seat, away_since_ms=None, is_cut_off=False, has_escaped=person.has_left)


def _processes_of(table: Table, seat: int) -> list[str]:
    player_id = table.occupant(seat).player_id
    return [process_id for process_id, players in table.links.items() if player_id in players]
