"""Puts players at a table whose deal and first moves a test has chosen."""

from dataclasses import replace
from functools import partial

import pytest
from django.db import transaction
from msgspec import Raw, json, structs

from game import slugs
from game.engine.cards import RANK_OF
from game.hands.models import Hand
from game.private.live_match import Match
from game.rooms.models import Room
from game.rooms.venue import setup_of
from game.tables.play import absence, deadlines, dealing, moves, shuffling
from game.tables.seating import claims, seats
from game.tables.state.changing import Tables
from game.tables.state.snapshot import Occupant, Table
from tests.game.engine.staging import LETTERS, _action, cards

UNHURRIED = {"play_ms": 300_000, "auction_ms": 300_000, "other_ms": 300_000}

# Three hands, then the bottom cards.
PLAIN = ("34556789TJQKKA22r 3344667788TTJJQQb 45678999TJQKKAAA2", "352")
EXPLOSIVE = ("3333444555666789T 456777888999TTTJJ JJQQQQKKKKAAAA222", "2br")
_NOTE_FRAMES = """addEventListener("htmx:wsAfterMessage", ({ target }) => {
  if (target.id === "table") document.documentElement.dataset.connected = "";
})"""

on_desktop_and_phone = pytest.mark.parametrize(
    "device", [{}, {"size": (390, 844), "touch": True}], ids=["desktop", "phone"]
)


class StagedTable:
    """Hands and scripts are written as in tests/game/engine/staging.py. Seat 0 speaks first.

    A seat with no player is a bot's. Nobody moves unasked, unless `pace` says so.
    """

    def __init__(self, players, hands, bottom, script="", *, room="novice", wild=None, **options):
        self.tables, self.id = Tables(deadlines.outlook_of), slugs.new_slug()
        self.path = f"/tables/{self.id}/"
        pace = UNHURRIED | {"bot_pause_ms": 300_000, "deal_card_ms": 1} | options.pop("pace", {})
        room, now_ms = Room.objects.get(slug=room), self.tables.now_ms()
        setup = setup_of(room)
        setup = replace(setup, pace=replace(setup.pace, **pace), idle_ms=300_000)
        occupants = tuple(
            seats.newcomer(player, now_ms + 600_000, tally=player.coins)
            if player
            else Occupant.bot("normal", seat)
            for seat, player in enumerate([*players, None, None][: len(setup.rules.seats)])
        )
        table = Table(
            id=self.id,
            room_id=room.pk,
            setup=setup,
            since_ms=now_ms,
            seats=occupants,
            **{"venue": "room"} | options,
        )
        with transaction.atomic():
            self.tables.create(table)
            for player in filter(None, players):
                claims.take_seat(player.pk, self.id)
            self.change(lambda draft: _deal(draft, hands, bottom, wild))
            self.do(script)

    def open(self, visit, player, *, prelude="", **device):
        """The table's page, once its socket has brought the table. `prelude` runs before it."""
        page = visit("about:blank", player=player, **device)
        page.add_init_script(f"{_NOTE_FRAMES};\n{prelude}")
        page.goto(self.path)
        page.wait_for_selector("html[data-connected]")
        return page

    def change(self, edit):
        return self.tables.change(self.id, edit)

    def do(self, script):
        """Moves for any seat. The server hears of them at its next sweep."""

        def perform(draft):
            for step in script.split():
                seat, _, word = step.rpartition(":")
                state = draft.table.hand.state
                moves.perform(draft, _action(state, int(seat or state.waiting[0]), word))

        self.change(perform)

    @property
    def state(self):
        return self.tables.read(self.id).hand.state


class PrivateTable(StagedTable):
    """The first player is the host."""

    def __init__(self, players, hands, bottom, script="", *, room="novice", wild=None, **match):
        match = Match(**{"code": "123456", "host_id": players[0].pk, "hands": 2} | match)
        venue = {"venue": "private", "venue_state": Raw(json.encode(match))}
        super().__init__(players, hands, bottom, script, room=room, wild=wild, **venue)

    def connect(self, *players):
        """These, and no others, are there with no browser. None is a visitor."""
        ids = [player and player.pk for player in players]
        self.change(partial(absence.report_viewers, process_id="elsewhere", viewer_ids=ids))


def _deal(draft, hands, bottom, wild):
    setup = draft.table.setup  # dealing reads the room's settings afresh
    shuffling.begin(draft)
    dealing.deal(draft)
    live = draft.table.hand
    left, piles = list(live.state.rules.deck), []
    for written in (*hands.split(), bottom):
        piles.append(cards(written, left))
        left = [card for card in left if card not in piles[-1]]
    hand = Hand.objects.get(pk=live.id)
    hand.deal |= {
        "hands": piles[:-1],
        "bottom": piles[-1],
        "first": 0,
        "wild_rank": wild and LETTERS.index(wild),
        "face_up": hand.deal["face_up"] and min(piles[0], key=RANK_OF.get),
    }
    hand.save()
    live = structs.replace(live, state=hand.opening_state(), asked_ms=draft.now_ms)
    draft.update(setup=setup, hand=live)
