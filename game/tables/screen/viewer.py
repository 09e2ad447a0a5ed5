"""One viewer's screen: which fragments make it up, and which of them need sending."""

from collections.abc import Mapping, Sequence

from django.urls import reverse
from django.utils import translation
from django.utils.safestring import SafeString
from django_stubs_ext import StrOrPromise
from msgspec.structs import replace

from accounts.languages import local_name
from game import wording
from game.engine import IllegalAction
from game.tables.fragment import Fragment
from game.tables.play import commands
from game.tables.screen import (
    announcement,
    board,
    own,
    places,
    plain_turn,
    race,
    replies,
    result,
    signals,
)
from game.tables.state.scene import Scene
from game.tables.state.setup import Setup
from game.tables.state.snapshot import Stage, Table
from game.tables.venues import venue_of

# By steps from the viewer. Play goes counter-clockwise, so the next seat is on the right.
_SIDES = ("near", "rival right", "rival left")


def shared_fragments(
    scene: Scene, seats: Sequence[int], *, is_for_coins: bool = False
) -> dict[str, Fragment]:
    """Build those that the practice table has too, by the names that the page places them under."""
    parts: dict[str, Fragment] = {
        "board": board.board_fragment(scene),
        "face_up": board.face_up_fragment(scene),
        "counter": board.counter_fragment(scene),
        "announcement": announcement.announcement_fragment(scene),
        "own_cards": own.own_cards_fragment(scene),
        "controls": own.controls_fragment(scene),
        "extras": own.extras_fragment(scene),
        **race.race_fragments(scene),
    }
    seated, said = places.nameplates(scene, is_for_coins), places.said_fragments(scene)
    for seat in seats:
        parts[f"seat{seat}"] = seated[seat]
        parts[f"held{seat}"] = places.held_fragment(scene, seat)
        parts[f"said{seat}"] = said[seat]
    return parts


def fragments_of(scene: Scene) -> dict[str, Fragment]:
    venue = venue_of(scene.table)
    return {
        **shared_fragments(scene, scene.table.setup.rules.seats, is_for_coins=venue.is_for_coins),
        "interval": board.interval_fragment(scene),
        "result": result.result_fragment(scene),
        "talk": places.talk_fragment(scene),
        "seal": signals.seal_of(scene),
        **venue.fragments(scene),
    }


def layout_context(setup: Setup, viewer: int | None, parts: Mapping[str, str]) -> dict[str, object]:
    """Give tables/layout.html its context."""
    sides = {_SIDES[steps]: steps for steps in reversed(setup.rules.seats)}
    return {
        "name": local_name(setup),
        "rules": setup.rules,
        "rules_anchor": wording.rules_anchor(setup.rules),
        "has_counter": setup.card_counter,
        "seat": viewer,
        "parts": parts,
        "places": [
            (side, seat, [parts[f"{name}{seat}"] for name in ("seat", "held", "said")])
            for side, steps in sides.items()
            if f"seat{(seat := setup.rules.seat_after(viewer or 0, steps))}" in parts
        ],
    }


class Screen:
    """Remembers what a viewer has been sent, and sends only what differs."""

    def __init__(self, player_id: int | None, table: Table, language: str) -> None:
        self.seat = table.seat_of(player_id)
        self.is_on_bench = table.on_bench(player_id) is not None
        self._player_id = player_id
        # A closed table's last result is for those who were there.
        self._came_too_late = not table.has(player_id) and table.stage is Stage.CLOSED
        self._language = language
        self._shown: dict[str, Fragment] = {}
        self._state: signals.State | None = None
        self._table: Table | None = None  # the last that was shown

    def page_parts(self, table: Table, now_ms: int) -> dict[str, SafeString]:
        """Render every fragment, so that the table is in the page before the socket opens."""
        scene = self._scene(table, now_ms)
        parts = fragments_of(scene) | {"state": replace(signals.state_of(scene), now_ms=now_ms)}
        return {name: part.html(self._language) for name, part in parts.items()}

    def update(self, table: Table, now_ms: int) -> str:
        if self._table and (turn := plain_turn.between(self._table, table)):
            self._table = table
            fragments = turn.fragments(self.seat, now_ms, self._player_id, self._shown)
            return self._changes(table, fragments, replace(turn.state, seat=self.seat), now_ms)
        if path := self._elsewhere(table):
            last_look = self._as_it_ended(table)
            result = self._all_changes(last_look, now_ms) if last_look else ""
            return result + signals.Go(path).html(self._language)
        self._table = table
        return self._all_changes(table, now_ms)

    def answer(self, query: commands.Query, table: Table, now_ms: int) -> str:
        if path := self._elsewhere(table):
            return signals.Go(path).html(self._language)
        with translation.override(self._language):
            reply = replies.reply_to(query, self._scene(table, now_ms))
        return reply.html(self._language)

    def notice(self, text: StrOrPromise) -> str:
        with translation.override(self._language):
            return replies.Notice(str(text)).html(self._language)

    def refusal(self, illegal: IllegalAction, table: Table, elsewhere: Setup | None = None) -> str:
        """Say why a play is refused, and that it is allowed `elsewhere`; or ask how to read it."""
        if not illegal.readings or not table.hand:
            with translation.override(self._language):
                place = local_name(elsewhere) if elsewhere else ""
                return self.notice(wording.refusal_text(illegal, place))
        chooser = replies.Chooser(illegal.readings, table.hand.state.wild_rank, table.hand.question)
        return chooser.html(self._language)

    def _as_it_ended(self, table: Table) -> Table | None:
        """Put the viewer back in a seat that was taken away as the hand ended."""
        was_playing = self._state is not None and self._state.stage == Stage.PLAYING
        if self.seat is None or not was_playing or not table.outcomes:
            return None
        me = replace(table.outcomes[self.seat].occupant, ready_since_ms=None)
        if me.player_id != self._player_id or me.absence.is_shut_out:
            return None
        return replace(table, seats=(*table.seats[: self.seat], me, *table.seats[self.seat + 1 :]))

    def _all_changes(self, table: Table, now_ms: int) -> str:
        scene = self._scene(table, now_ms)
        return self._changes(table, fragments_of(scene), signals.state_of(scene), now_ms)

    def _changes(
        self, table: Table, fragments: dict[str, Fragment], state: signals.State, now_ms: int
    ) -> str:
        shown = self._shown
        changed = {name: new for name, new in fragments.items() if shown.get(name) != new}
        if not changed and state == self._state:
            return ""
        opening = () if shown else (signals.At(table.id),)
        shown |= changed
        self._state = state
        parts = (*opening, *changed.values(), replace(state, now_ms=now_ms))
        return "".join([part.html(self._language) for part in parts])

    def _scene(self, table: Table, now_ms: int) -> Scene:
        shown = replace(table, outcomes=()) if self._came_too_late else table
        if any(self._player_id in line.unheard_by for line in table.talk):
            heard = tuple(line for line in table.talk if self._player_id not in line.unheard_by)
            shown = replace(shown, talk=heard)
        return Scene.of(shown, self.seat, now_ms, self._player_id)

    def _elsewhere(self, table: Table) -> str | None:
        """Say where to go, if the viewer's seat is no longer the one that the page was made for."""
        seat = table.seat_of(self._player_id)
        is_shut_out = seat is None and venue_of(table).why_not_watch(table, self._player_id)
        if seat != self.seat or is_shut_out:
            return reverse("table_away", args=[table.id])
        if seat is None:
            is_as_it_was = self.is_on_bench == (table.on_bench(self._player_id) is not None)
            return None if is_as_it_was else reverse("table_away", args=[table.id])
        absence = table.occupant(seat).absence
        if absence.is_locked:
            return reverse("locked")
        if absence.is_removed:
            return venue_of(table).home_path(table)
        return reverse("lobby") if absence.has_left else None
