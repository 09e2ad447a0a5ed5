"""The clock, and the invariants."""

import heapq
import itertools
from collections import Counter
from random import Random

from django.db import OperationalError, connection, connections

from game import audit, engine, slugs
from game.hands.models import Hand
from game.rooms.models import Room
from game.tables.models import Claim, TableRow
from game.tables.play import deadlines
from game.tables.state import store
from game.tables.state.changing import Tables
from tests.game.tables.simulation.faults import FAULTS
from tests.game.tables.simulation.loop import Layer
from tests.game.tables.simulation.node import Node
from tests.game.tables.simulation.people import Diligent, Fickle, Runaway
from tests.game.tables.world import START_MS
from tests.support.players import make_player

PROCESSES = 3
LONGEST_LULL_MS = 600_000  # with no hand ending; any longer, and something is stuck


class Simulation:
    def __init__(self, seed, monkeypatch):
        self.random, self.now_ms, self.tally = Random(seed), START_MS, Counter()
        self.database_down_until_ms = self.hints_lost_until_ms = self.no_starts_until_ms = 0
        self.is_ending, self.at_work = False, None
        self.layer, self.faults, self.people = Layer(self), [], []
        self._events, self._order = [], itertools.count()
        self._witnessed, self._finished, self._progress_ms = {}, set(), START_MS
        self._locks = set()
        self._observer = Tables(deadlines.outlook_of)
        self._take_over(monkeypatch)

        clocks = dict.fromkeys(("play_s", "auction_s", "other_s"), 8)
        pace = {"bot_wait_s": 2, "bot_pause_ms": 200, "deal_card_ms": 100, "idle_s": 12}
        Room.objects.update(**clocks, **pace, bot_level="easy", least_level=1)
        Room.objects.filter(slug="regular").update(bot_wait_s=None, rate=10, least_coins=200)
        self.rooms = list(Room.objects.exclude(slug__contains="expert"))
        self.nodes = [Node(self) for _ in range(PROCESSES)]
        self.people = [Diligent(self, make_player(f"D{n}", coins=10**7)) for n in range(26)]
        self._diligent = {person.player.pk for person in self.people}
        self.people += [Fickle(self, make_player(f"F{n}", coins=700)) for n in range(8)]
        self.people += [Runaway(self, make_player(f"R{n}")) for n in range(2)]

    def run(self, hands):
        with connection.execute_wrapper(self._query):
            return self._run(hands)

    def _run(self, hands):
        self._make_trouble()
        self._keep_house()
        self._run_until(lambda: len(self._finished) >= hands)
        assert list(audit.findings()) == []
        self.is_ending = True
        for person in self.people:
            if person.node:
                person.hang_up(0)  # a reload, so that those who wait in silence get up too
        self._run_until(lambda: all(person.has_gone_home for person in self.people))
        assert not Claim.objects.exists()
        assert not TableRow.objects.filter(closed_ms=None).exists()
        assert list(audit.findings()) == []
        self._check_all_that_was_shown_is_stored()
        self.tally["lock"] = len(self._locks)
        return self.tally + Counter(Hand.objects.values_list("status", flat=True))

    def later(self, ms, job, *arguments):
        heapq.heappush(self._events, (self.now_ms + max(ms, 0), next(self._order), job, arguments))

    def truth(self, table_id):
        return self._observer.read(table_id)

    def hint_arrives(self):
        return self.now_ms >= self.hints_lost_until_ms and self.random.random() > 0.02

    def healthy_nodes(self):
        if self.now_ms < self.database_down_until_ms:
            return []
        living = [node for node in self.nodes if node.hub and node.is_alive and not node.is_frozen]
        return [node for node in living if node.cut_off_until_ms <= self.now_ms]

    def witness(self, table):
        """Every table that any process has published or read comes by here."""
        first = self._witnessed.setdefault((table.id, table.version), table)
        assert first == table, "two processes disagree about one version"
        if not table.hand:
            return
        state = table.hand.state
        if state.phase is engine.Phase.FINISHED and table.hand.id not in self._finished:
            self._finished.add(table.hand.id)
            self._progress_ms = self.now_ms
        for seat, person in table.people() if table.running_hand else ():
            last = state.history[-1] if state.history else None
            has_timed_out = last and last.is_automatic and last.seat == seat
            if person.player_id in self._diligent:
                assert not has_timed_out, f"{person.name} was charged a timeout: {table}"
                assert not person.absence.escapes, f"{person.name} was charged an escape: {table}"
            elif person.absence.is_locked:
                self._locks.add((table.hand.id, seat))

    def _take_over(self, monkeypatch):
        save, ids = store.save, Random(self.random.random())

        def save_and_maybe_crash(*arguments, **options):
            save(*arguments, **options)
            self.at_work.spring("crash before commit")

        monkeypatch.setattr(connections["default"], "close", lambda: None)  # all share the one
        monkeypatch.setattr(store, "save", save_and_maybe_crash)
        monkeypatch.setattr(slugs, "new_slug", lambda: ids.randbytes(slugs.LENGTH // 2).hex())

    def _run_until(self, is_done):
        while not is_done():
            self.now_ms, _, job, arguments = heapq.heappop(self._events)
            assert self.now_ms - self._progress_ms < LONGEST_LULL_MS, "hands have stopped ending"
            job(*arguments)
            assert self.faults == []

    def _query(self, execute, *arguments):
        if self.at_work and self.at_work.is_cut_off:
            raise OperationalError
        return execute(*arguments)

    def _make_trouble(self):
        if self.is_ending:
            return
        if living := [node for node in self.nodes if node.is_alive]:
            fault = self.random.choice(FAULTS)
            self.tally[fault.__name__.replace("_", " ")] += 1
            fault(
                self, self.random.choice(living), self.random.choice([1000, 4500, 12_000, 30_000])
            )
        self.later(self.random.randint(200, 9000), self._make_trouble)

    def _keep_house(self):
        """Starts a process in the place of each dead one."""
        if self.now_ms >= max(self.no_starts_until_ms, self.database_down_until_ms):
            self.nodes = [node if node.is_alive else Node(self) for node in self.nodes]
        self.later(self.random.randint(500, 6000), self._keep_house)

    def _check_all_that_was_shown_is_stored(self):
        states = {
            hand.pk: [
                *itertools.accumulate(hand.actions(), engine.apply, initial=hand.opening_state())
            ]
            for hand in Hand.objects.all()
        }
        for table in self._witnessed.values():
            if hand := table.hand:
                assert states[hand.id][hand.action_count] == hand.state
