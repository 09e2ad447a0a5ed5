"""Turns a table into the HTML fragments that one viewer may see."""

from django.urls import reverse
from django.utils import translation
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django_stubs_ext import StrOrPromise

from game import wording
from game.engine import IllegalAction
from game.engine.rules import seat_after
from game.tables.fragment import Fragment
from game.tables.play import commands
from game.tables.screen import board, parts, replies
from game.tables.state.scene import Scene
from game.tables.state.snapshot import Table


def places(html: dict[str, SafeString], viewer: int | None) -> list[dict[str, object]]:
    """Play goes counter-clockwise, so the seat after the viewer's is on his right."""
    return [
        {
            "side": side,
            "seat": (seat := seat_after(viewer or 0, steps)),
            "occupant": html[f"seat{seat}"],
            "held": html[f"held{seat}"],
            "said": html[f"said{seat}"],
        }
        for side, steps in (("rival left", 2), ("rival right", 1), ("near", 0))
    ]


def _state_element(attributes: str, now_ms: int) -> str:
    return f'<i id="state"{attributes} data-now="{now_ms}"></i>'


class Screen:
    """Remembers what a viewer has been sent, so that he is sent only what changes."""

    def __init__(self, player_id: int | None, table: Table, language: str) -> None:
        self.seat = table.seat_of(player_id)
        self._player_id = player_id
        self._language = language
        self._shown: dict[str, Fragment] = {}
        self._state = ""
        self._table: Table | None = None  # the one that is shown

    def page_parts(self, table: Table, now_ms: int) -> dict[str, SafeString]:
        """For the page itself, so that the table is there before the socket opens."""
        scene = Scene.of(table, self.seat, now_ms)
        html = {name: part.html(self._language) for name, part in parts.whole(scene).items()}
        html["state"] = _state_element(board.state_attributes(scene), now_ms)
        return {name: SafeString(part) for name, part in html.items()}

    def update(self, table: Table, now_ms: int) -> str:
        if path := self._elsewhere(table):
            return format_html('<i id="go" data-path="{}"></i>', path)
        scene = Scene.of(table, self.seat, now_ms)
        is_turn = self._table and parts.is_one_turn_later(table, self._table)
        latest = parts.changed_by_a_turn(scene) if is_turn else parts.whole(scene)
        changed = [part for name, part in latest.items() if self._shown.get(name) != part]
        state, self._table = board.state_attributes(scene), table
        if not changed and state == self._state:
            return ""
        self._shown |= latest
        self._state = state
        html = "".join([part.html(self._language) for part in changed])
        return html + _state_element(state, now_ms)

    def answer(self, query: commands.Query, table: Table, now_ms: int) -> str:
        if isinstance(query, commands.Ping) or self._elsewhere(table):
            return f'<i id="pong" data-now="{now_ms}"></i>'
        with translation.override(self._language):
            reply = replies.reply_to(query, Scene.of(table, self.seat, now_ms))
        return reply.html(self._language)

    def notice(self, text: StrOrPromise) -> str:
        with translation.override(self._language):
            return replies.Notice(str(text)).html(self._language)

    def refusal(self, illegal: IllegalAction, table: Table) -> str:
        if not illegal.readings or not table.hand:
            return self.notice(wording.REFUSALS[illegal.reason])
        chooser = replies.Chooser(illegal.readings, table.hand.state.wild_rank, table.hand.question)
        return chooser.html(self._language)

    def _elsewhere(self, table: Table) -> str | None:
        """Where to go, for a viewer whose seat is no longer the one that his page was made for."""
        seat = table.seat_of(self._player_id)
        if seat != self.seat:
            return reverse("resume")
        if seat is None:
            return None
        me = table.occupant(seat)
        if me.is_locked:
            return reverse("locked")
        return reverse("lobby") if me.has_left else None
