"""The table service on a fake clock, with stand-ins for processes and their sockets."""

import json
from collections import defaultdict
from functools import partial
from random import Random

from django.db.models import Min

from game import engine
from game.bots.hints import advice_for
from game.bots.ladder import LADDER
from game.engine import Phase
from game.realtime.heartbeat import BEAT_EVERY_MS
from game.rooms import venue as rooms
from game.rooms.models import Room
from game.tables.models import Claim, TableRow
from game.tables.play import absence, commands, deadlines, moves
from game.tables.runtime import upkeep
from game.tables.state import store
from game.tables.state.changing import Tables
from game.tables.state.snapshot import Stage
from tests.support.players import make_player

START_MS = 1_900_000_000_000
BYSTANDER = "a visitor in the lobby, who might sit down"


class Clock:
    now_ms = START_MS

    def __call__(self):
        return self.now_ms


class Server:
    """Does what a process's hub and sweep do, when it is told to."""

    def __init__(self, clock, seed=0):
        self.tables = Tables(deadlines.outlook_of, now_ms=clock, random=Random(seed))
        self.id = self.tables.heartbeat.process_id
        self.viewers = defaultdict(set)
        self.tables.attendance.arrive(BYSTANDER, None)
        self.beat()

    def beat(self):
        self.tables.heartbeat.beat(self.tables.now_ms())

    def connect(self, player_id, table_id):
        table = self.tables.read(table_id)
        seat = table.seat_of(player_id)
        if seat is not None and table.occupant(seat).absence.has_left:
            self.tables.change(table_id, partial(absence.come_back, player_id=player_id))
        self.viewers[table_id].add(player_id)
        return self.report(table_id)

    def disconnect(self, player_id, table_id):
        self.viewers[table_id].discard(player_id)
        return self.report(table_id)

    def report(self, table_id):
        edit = partial(
            absence.report_viewers, process_id=self.id, viewer_ids=self.viewers[table_id]
        )
        return self.tables.change(table_id, edit)

    def send(self, player_id, table_id, message):
        def edit(draft):
            command = commands.parse(json.dumps(message, ensure_ascii=False), draft.table)
            commands.carry_out(draft, command, player_id)

        return self.tables.change(table_id, edit)


def simple_answer(table, seat):
    """Bid 3, call, or play the first hint; else decline."""
    hand = table.running_hand
    view, answer = engine.view_of(hand.state, seat), {"question": hand.question, "do": "pass"}
    if view.phase is Phase.BIDDING:
        return answer | {"do": "bid", "points": 3}
    if view.phase is Phase.CALLING:
        return answer | {"do": "call"}
    if view.phase is Phase.PLAYING and (plays := advice_for(view).plays):
        action = engine.Action.playing(seat, plays[0], view.wild_rank)
        return answer | {"do": "play", "cards": action.cards, "stand_ins": action.stand_ins}
    return answer


class World:
    """Players go through the first of `servers`. One that is taken off that list has died."""

    def __init__(self):
        self.clock = Clock()
        self.servers = []
        self.start_server()

    @property
    def now_ms(self):
        return self.clock.now_ms

    @property
    def tables(self):
        return self.servers[0].tables

    def start_server(self):
        self.servers.append(Server(self.clock, len(self.servers)))
        return self.servers[-1]

    def empty_the_lobby(self):
        for server in self.servers:
            server.tables.attendance.depart(BYSTANDER)

    def skip(self, ms):
        """A long time in which nothing is due."""
        self.clock.now_ms += ms
        for server in self.servers:
            server.beat()

    def finish(self, table_id, level="normal"):
        """A bot of that level makes every move that is left, as if each player had made it."""

        def play_on(draft):
            while hand := draft.table.running_hand:
                view = engine.view_of(hand.state, hand.state.waiting[0])
                moves.perform(draft, LADDER[level].decide(view))

        return self.tables.change(table_id, play_on)

    def wait(self, ms):
        self.wait_until(self.now_ms + ms)

    def wait_until(self, end_ms):
        """Heartbeats come each second, and every table is woken when it is due."""
        while True:
            due_ms = TableRow.objects.aggregate(at=Min("due_ms"))["at"] if self.servers else None
            beat_ms = (self.now_ms // BEAT_EVERY_MS + 1) * BEAT_EVERY_MS
            next_ms = max(min(beat_ms, due_ms or beat_ms), self.now_ms)
            if next_ms > end_ms:
                break
            self.clock.now_ms = next_ms
            if next_ms == beat_ms:
                for server in self.servers:
                    server.beat()
                    upkeep.bury_dead_processes(server.tables)
            for table_id in self.tables.overdue() if self.servers and due_ms else ():
                before = store.load(table_id)  # an earlier one may have taken in its people
                is_changed = deadlines.tick(self.tables, table_id).version > before.version
                assert is_changed or before.closure, "it would be due for ever"
        self.clock.now_ms = end_ms

    def wait_for(self, condition, step_ms=500):
        for _ in range(5000):
            if condition():
                return
            self.wait(step_ms)
        raise AssertionError("it never happened")

    def sit(self, player=None, room="novice", *, connect=True):
        player = player or make_player(experience=100)
        table_id = rooms.sit(self.tables, player, Room.objects.get(slug=room))
        seated = Seated(self, player, table_id)
        if connect:
            seated.connect()
        return seated

    def deal(self, room="novice", people=3):
        """Returns the people, by seat, as the cards start to arrive."""
        seated = [self.sit(room=room) for _ in range(people)]
        self.wait_for(lambda: seated[0].table.stage is Stage.PLAYING, step_ms=1000)
        return seated

    def play(self, people, until=None):
        """They answer until the hand ends; whoever is not among them is waited for."""
        hand_id = (table := people[0].table).hand.id
        self.wait_until(max(self.now_ms, table.hand.asked_ms))
        while (table := people[0].table).running_hand and table.hand.id == hand_id:
            if until and until(table.hand.state):
                return
            asked = [p for p in people if table.seat_of(p.player.pk) in table.hand.state.waiting]
            if asked:
                asked[0].answer()
            else:
                self.wait_until(TableRow.objects.get(pk=table.id).due_ms)

    def lead(self, room="novice"):
        """Three people at the first lead: the landlord, and those who follow him."""
        people = self.deal(room)
        self.play(people, until=lambda state: state.phase is Phase.PLAYING)
        first = people[0].state.landlord
        return people[first:] + people[:first]


class Seated:
    """A player, and the table that his page shows."""

    def __init__(self, world, player, table_id):
        self.world, self.player, self.table_id = world, player, table_id
        self._table = None

    @property
    def table(self):
        self._table = store.load(self.table_id, self._table)
        return self._table

    @property
    def state(self):
        return self.table.hand.state

    @property
    def seat(self):
        return self.table.seat_of(self.player.pk)

    @property
    def occupant(self):
        return self.table.occupant(self.seat)

    @property
    def claim(self):
        return Claim.objects.filter(pk=self.player.pk).first()

    @property
    def timeouts(self):
        return sum(e.is_automatic and e.seat == self.seat for e in self.state.history)

    def connect(self, server=None):
        (server or self.world.servers[0]).connect(self.player.pk, self.table_id)

    def disconnect(self, server=None):
        (server or self.world.servers[0]).disconnect(self.player.pk, self.table_id)

    def follow(self):
        """As his page does when he has been moved to another table."""
        self.disconnect()
        self.table_id, self._table = self.claim.table_id, None
        self.connect()

    def send(self, do, server=None, **details):
        server = server or self.world.servers[0]
        return server.send(self.player.pk, self.table_id, {"do": do, **details})

    def answer(self, do=None, **details):
        """With no `do`, the simple answer. Returns the command."""
        table = self.table
        command = {"do": do, "question": table.hand.question} if do else {}
        command = (command or simple_answer(table, self.seat)) | details
        self.send(**command)
        return command

    def switch_autoplay(self, on):
        self.send("autoplay", switch=self.table.hand.autoplay_switch(self.seat), on=on)

    def ready(self):
        self.send("ready", after=self.table.hands_played)

    def leave(self):
        self.world.tables.change(self.table_id, partial(absence.leave, player_id=self.player.pk))
        self.disconnect()
