"""Most moves are a play or a pass in mid-hand. Only a few fragments are built again for those."""

from collections.abc import Mapping
from typing import cast

from msgspec.structs import replace

from game.engine import Do, Phase
from game.engine.choices import LANDLORDS_SECOND_TURN
from game.engine.view import from_seat
from game.tables.fragment import Fragment
from game.tables.screen import announcement, board, own, places, race, signals
from game.tables.state.scene import Scene
from game.tables.state.snapshot import Table
from game.tables.venues import venue_of


class PlainTurn:
    """A play or a pass that leaves the stakes and the seats as they were.

    What it changes for every viewer alike is worked out once.
    """

    def __init__(self, table: Table) -> None:
        self._public = scene = Scene.of(table, None, now_ms=0)
        assert scene.view
        assert table.hand
        self._view, self._hand = scene.view, table.hand.state
        self._last = last = scene.view.history[-1]
        self._may_end_an_offer = self._hand.turns <= LANDLORDS_SECOND_TURN + 1
        self._held = places.held_fragment(scene, last.seat) if last.play else None
        self._alike: dict[str, Fragment] = {
            "announcement": announcement.announcement_fragment(scene),
            "controls": own.Controls(),
            **{f"said{said.seat}": said for said in places.said_fragments(scene)},
        }
        self.state = signals.state_of(scene)  # a spectator's

    def fragments(
        self, seat: int | None, now_ms: int, viewer_id: int | None, shown: Mapping[str, Fragment]
    ) -> dict[str, Fragment]:
        """Build all that the turn can have changed for this viewer."""
        table, view, last = self._public.table, self._view, self._last
        has_played = bool(last.play) and seat == last.seat
        has_own_news = has_played or seat in view.waiting or self._may_end_an_offer
        if seat is not None and has_own_news:
            view = from_seat(view, self._hand, seat)
        scene = Scene(table, seat, view, now_ms, viewer_id)
        parts = self._alike | race.race_fragments(scene) | venue_of(table).fragments(scene)
        if seat in view.waiting:
            parts["controls"] = own.controls_fragment(scene)
        if self._may_end_an_offer:
            parts["extras"] = own.extras_fragment(scene)
        if has_played:
            parts["own_cards"] = own.own_cards_fragment(scene)
        elif last.play and self._held:
            parts[f"held{last.seat}"] = self._held
            parts["counter"] = cast(board.Counter, shown["counter"]).without(last.play.cards)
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
    if hand.state.phase is not Phase.PLAYING or was.state.phase is not Phase.PLAYING:
        return False
    last = hand.state.history[-1]
    return (
        (last.do is Do.PASS or bool(last.play and not last.play.combination.power))
        and hand.state.autoplay == was.state.autoplay
        and replace(before, hand=hand, version=after.version) == after
        # Whether someone who has gone is shown as offline depends on the time.
        and all(who.presence.is_connected for _, who in after.people())
    )
