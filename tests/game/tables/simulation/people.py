"""Simulated players. They go only by the tables that they have been shown."""

import json
from contextlib import suppress
from functools import partial
from types import SimpleNamespace

from accounts.models import Player
from accounts.refusals import Refusal
from game import engine
from game.engine import Do, Phase
from game.pages import coins
from game.realtime.clock import as_datetime
from game.realtime.workers import OUTAGE
from game.rooms import venue as rooms
from game.tables.models import Claim
from game.tables.play import absence, commands
from game.tables.state import timing
from game.tables.state.snapshot import Closure, Stage
from tests.game.tables.simulation.node import Socket
from tests.game.tables.world import simple_answer

GIVE_UP_ON_SILENCE_MS = 8000
_RAISES = {Phase.CHALLENGING: "challenge", Phase.FOLLOWING: "follow"}
_RAISES |= {Phase.GRABBING: "grab", Phase.DOUBLING: "double"}


async def nothing():
    """For a page that is given up before its socket has opened."""


class Diligent:
    """Answers within a second and reconnects within three, and so must never be charged."""

    def __init__(self, sim, player):
        self.sim, self.random, self.player = sim, sim.random, player
        self.socket = self.table_id = self._answered = None
        self.has_gone_home = False
        self._look_for_table(self.random.randrange(3000))

    @property
    def node(self):
        return self.socket and self.socket.node

    def see(self, socket, table):
        if socket is not self.socket:
            return
        seat = table.seat_of(self.player.pk)
        me = None if seat is None else table.occupant(seat)
        if me is None or me.absence.is_shut_out or table.stage is Stage.CLOSED:
            self.hang_up(200)
        elif table.stage is Stage.WAITING and self.sim.is_ending:
            self.leave(absence.leave_between_hands)
        elif (asked := _asked(table, seat)) and asked != self._answered:
            self._answered = asked
            self.respond(table, seat)

    def respond(self, table, seat):
        delay_ms, hand = self.random.randint(30, 400), table.running_hand
        if table.stage is Stage.SHUFFLING:
            value = self.random.randbytes(4).hex()
            command = {"do": "randomness", "commitment": table.commitment_for(seat), "value": value}
        elif not hand:
            command = {"do": "ready", "after": table.hands_played}
        else:
            delay_ms += max(hand.asked_ms + 200 - self.sim.now_ms, 0)  # the cards are arriving
            command, phase = simple_answer(table, seat), hand.state.phase
            if phase is not Phase.PLAYING and self.random.random() < 0.5:
                command["do"] = _RAISES.get(phase, "pass")
        self.send(command, delay_ms)

    def send(self, command, delay_ms=0):
        self.node.spawn(self._send, self.socket, command, after_ms=delay_ms)
        if self.random.random() < 0.1:  # from another tab: at the same moment, or much later
            other = self.random.choice(self.sim.nodes)
            delay_ms += self.random.choice([0, self.random.randrange(30_000)])
            other.spawn(self._repeat, other, self.table_id, command, after_ms=delay_ms)

    def leave(self, edit):
        def request(tables, table_id):
            with suppress(*OUTAGE):
                tables.change(table_id, partial(edit, player_id=self.player.pk))

        self.node.later(0, request, self.node.tables, self.table_id)
        self.hang_up(self.random.randint(500, 2500))

    def hang_up(self, back_in_ms):
        self.node.spawn(self.socket.dismiss)
        self.socket = None
        self._look_for_table(back_in_ms)

    def lose_socket(self, socket):
        if self.socket is socket:
            self.socket = None
            self._look_for_table(self.random.randint(200, 2500))

    def notice_silence(self, node):
        if self.node is node and node.is_frozen:
            self.hang_up(0)

    def was_unseated(self, table):
        assert table.closure in (Closure.VOID, Closure.UNANSWERED), f"{self.player} was unseated"

    def refused(self, command):
        raise AssertionError(f"{command} was refused")

    async def _send(self, socket, command):
        try:
            await self._carry_out(socket.node, socket.table_id, command)
        except OUTAGE:
            if self.socket is socket:
                self.send(command, 500)

    async def _repeat(self, node, table_id, command):
        with suppress(*OUTAGE):
            await self._carry_out(node, table_id, command)

    async def _carry_out(self, node, table_id, command):
        def edit(draft):
            before, hand = draft.table, draft.table.running_hand
            commands.carry_out(draft, commands.parse(json.dumps(command)), self.player.pk)
            if "question" in command and command["question"] != (hand and hand.question):
                self.sim.tally["late command"] += 1
                assert draft.table is before, f"{command} counted late"

        try:
            self.sim.witness(await node.hub.change(table_id, edit))
        except (engine.IllegalAction, Refusal):
            self.refused(command)

    def _look_for_table(self, delay_ms):
        self.sim.later(delay_ms, self._knock)

    def _knock(self):
        """A load balancer passes over the processes that are not healthy."""
        if nodes := self.sim.healthy_nodes():
            node = self.random.choice(nodes)
            self.socket = knock = SimpleNamespace(node=node, dismiss=nothing)
            node.later(0, self._load_page, knock)
        else:
            self._look_for_table(500)

    def _load_page(self, knock):
        if self.socket is knock:
            try:
                self._enter(knock.node)
            except OUTAGE:
                self.lose_socket(knock)

    def _enter(self, node):
        claim = Claim.objects.filter(pk=self.player.pk).first()
        if claim is None:
            if self.sim.is_ending:
                self.socket, self.has_gone_home = None, True
                return
            if self.table_id:
                self.was_unseated(self.sim.truth(self.table_id))
            self.table_id = self._sit(node)
        else:
            self.table_id = None if claim.is_locked else claim.table_id
        if not self.table_id:
            self.socket = None
            self._look_for_table(3000)
            return
        self.socket, self._answered = Socket(node, self, self.table_id), None
        node.spawn(self.socket.open)

    def _sit(self, node):
        player = Player.objects.get(pk=self.player.pk)
        with suppress(Refusal):
            return rooms.sit(node.tables, player, self.random.choice(self.sim.rooms))
        with suppress(Refusal):
            coins.claim_relief(player.pk, as_datetime(self.sim.now_ms))
        return None


class Fickle(Diligent):
    """Also dawdles, drops out, leaves, switches auto-play and interjects."""

    def respond(self, table, seat):
        hand, whim = table.running_hand, self.random.random()
        if whim < 0.02:
            self.hang_up(self.random.choice([500, 9000, 11_000, 25_000]))
        elif whim < (0.06 if hand else 0.2):
            self.leave(absence.leave)
        elif hand and whim < 0.08:  # right at the deadline
            due_ms = timing.move_due_ms(table, hand, seat) + self.random.randint(-200, 200)
            self.send(simple_answer(table, seat), due_ms - self.sim.now_ms)
        elif hand and whim < 0.12:
            switch = {"switch": hand.autoplay_switch(seat), "on": not hand.state.autoplay[seat]}
            self.send({"do": "autoplay", **switch})
        elif whim < 0.99:
            if hand and hand.state.turns < 4 and whim > 0.6:
                self.send({"do": self.random.choice([Do.REVEAL, Do.COUNTER]), "hand": hand.slug})
            super().respond(table, seat)

    def refused(self, command):
        self.sim.tally["refused command"] += 1

    def was_unseated(self, table):
        self.sim.tally["seat given up"] += 1


class Runaway(Fickle):
    """Leaves so often as to be locked."""

    def respond(self, table, seat):
        if table.running_hand and self.random.random() < 0.3:
            self.leave(absence.leave)
        else:
            super().respond(table, seat)


def _asked(table, seat):
    """Names what the seat is being asked, if anything."""
    if hand := table.running_hand:
        return seat in hand.state.waiting and hand.question
    if table.stage is Stage.SHUFFLING:
        return table.occupant(seat).randomness is None and table.commitment_for(seat)
    return table.occupant(seat).ready_since_ms is None and f"ready after {table.hands_played}"
