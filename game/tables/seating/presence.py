"""Who is connected, and to which process."""

from collections.abc import Collection

from game.realtime.heartbeat import BEAT_EVERY_MS, GRACE_MS, Blame
from game.tables.state.changing import Draft
from game.tables.state.snapshot import Stage, Table


def link_for(
    table: Table, viewer_ids: Collection[int | None], *, with_watchers: bool
) -> tuple[int, ...] | None:
    """Give what `table.links` should say of a process with these viewers."""
    if not viewer_ids:
        return None
    if with_watchers:
        return tuple(sorted(pk or 0 for pk in viewer_ids))
    return tuple(
        pk for _, person in table.people() if (pk := person.player_id) and pk in viewer_ids
    )


def report(
    draft: Draft,
    process_id: str,
    viewer_ids: Collection[int | None],
    *,
    with_watchers: bool = False,
) -> None:
    """Record all of a process's viewers, so that a lost or repeated report does no harm."""
    if draft.table.stage is Stage.CLOSED:
        return
    if draft.tables.heartbeat.is_recovering(draft.now_ms):  # pages may have given up on it
        _excuse_all(draft, set(draft.table.links.get(process_id, ())).difference(viewer_ids))
    links = {key: value for key, value in draft.table.links.items() if key != process_id}
    if (link := link_for(draft.table, viewer_ids, with_watchers=with_watchers)) is not None:
        links[process_id] = link
    draft.update(links=links)
    recount(draft)


def recount(draft: Draft) -> None:
    """Bring each seated person's presence into line with the table's links."""
    for seat, person in draft.table.people():
        is_connected = bool(_processes_of(draft.table, seat))
        if is_connected and not person.presence.is_connected:
            presence = person.presence.reconnected(draft.now_ms)
            draft.update_occupant(seat, presence=presence, absence=person.absence.reconnected())
        elif person.presence.is_connected and not is_connected:
            draft.update_occupant(seat, presence=person.presence.away_from(draft.now_ms))


def forget_process(draft: Draft, process_id: str) -> None:
    """Drop the links of a process that has died or stopped, and excuse its players."""
    if draft.table.stage is not Stage.CLOSED:
        _excuse_all(draft, draft.table.links.get(process_id, ()))
        report(draft, process_id, ())


def is_at_fault(draft: Draft, seat: int, *, from_ms: int, to_ms: int) -> bool:
    """Say whether a person may be charged for this silence. If not, extend the clock."""
    presence, heartbeat = draft.table.occupant(seat).presence, draft.tables.heartbeat
    if presence.excused_until_ms > from_ms:
        from_ms = max(from_ms, presence.excused_until_ms - GRACE_MS)
    processes = _processes_of(draft.table, seat)
    blame = heartbeat.blame(processes, from_ms=from_ms, to_ms=to_ms, now_ms=draft.now_ms)
    if blame is Blame.SITE:
        _excuse(draft, seat)
        for process_id in heartbeat.vanished(processes):
            report(draft, process_id, ())
    elif blame is Blame.UNKNOWN:
        draft.not_before_ms = draft.now_ms + BEAT_EVERY_MS // 2
    return blame is Blame.PLAYER


def _excuse_all(draft: Draft, player_ids: Collection[int | None]) -> None:
    for seat, person in draft.table.people():
        if person.player_id in player_ids:
            _excuse(draft, seat)


def _excuse(draft: Draft, seat: int) -> None:
    draft.update_occupant(seat, presence=draft.table.occupant(seat).presence.excused(draft.now_ms))


def _processes_of(table: Table, seat: int) -> list[str]:
    return table.processes_of(table.occupant(seat).player_id)
