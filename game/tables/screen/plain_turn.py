"""Most moves are a play or a pass in mid-hand. Only a few fragments are built again for those."""

from msgspec.structs import replace

from game.engine import Do, Phase
from game.engine.choices import LANDLORDS_SECOND_TURN
from game.engine.view import from_seat
from game.tables.fragment import Fragment
from game.tables.screen import announcement, board, own, places, race
from game.tables.state.scene import Scene
from game.tables.state.snapshot import Table


class PlainTurn:
    """A play or a pass that leaves the stakes, the seats and the offers out of turn as they were.

    What it changes for every viewer alike is worked out once.
    """

    def __init__(self, table: Table) -> None:
        self._public = scene = Scene.of(table, None, now_ms=0)
        assert scene.view
        last = scene.view.history[-1]
        self._mover, self._is_play = last.seat, bool(last.play)
        self._held = places.held_fragment(scene, last.seat)
        self._alike: dict[str, Fragment] = {
            "announcement": announcement.announcement_fragment(scene),
            **{f"said{said.seat}": said for said in places.said_fragments(scene)},
        }

    def scene_for(self, seat: int | None, now_ms: int, viewer_id: int | None) -> Scene:
        table, view = self._public.table, self._public.view
        assert table.hand
        assert view
        view = view if seat is None else from_seat(view, table.hand.state, seat)
        return Scene(table, seat, view, now_ms, viewer_id)

    def fragments(self, scene: Scene) -> dict[str, Fragment]:
        """Build all that the turn can have changed for this viewer, but the venue's own."""
        parts = {
            **self._alike,
            "controls": own.controls_fragment(scene),
            **race.race_fragments(scene),
        }
        if self._is_play and scene.seat == self._mover:
            parts["own_cards"] = own.own_cards_fragment(scene)
        elif self._is_play:
            parts[f"held{self._mover}"] = self._held
            parts["counter"] = board.counter_fragment(scene)
        return parts


_latest: tuple[Table | None, Table | None, PlainTurn | None] = (None, None, None)


def between(before: Table, after: Table) -> PlainTurn | None:
    """Give the plain turn, if any, that led from one to the other. Its viewers ask in a row."""
    global _latest
    known = _latest
    if known[0] is not before or known[1] is not after:
        known = _latest = (before, after, PlainTurn(after) if _is_plain(before, after) else None)
    return known[2]


def _is_plain(before: Table, after: Table) -> bool:
    was, hand = before.running_hand, after.running_hand
    if not was or not hand or (hand.id, hand.action_count) != (was.id, was.action_count + 1):
        return False
    if hand.state.phase is not Phase.PLAYING or was.state.turns <= LANDLORDS_SECOND_TURN:
        return False
    last = hand.state.history[-1]
    return (
        (last.do is Do.PASS or bool(last.play and not last.play.combination.power))
        and hand.state.autoplay == was.state.autoplay
        and replace(before, hand=hand, version=after.version) == after
        # Whether someone who has gone is shown as offline depends on the time.
        and all(who.presence.is_connected for _, who in after.people())
    )
