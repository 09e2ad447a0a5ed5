"""Tournaments on the real tables and database, with no server and a clock that tests move."""

from functools import partial
from random import Random

from django.db.models import Min

from game import audit, engine
from game.engine import Action, Do, Phase
from game.realtime import clock
from game.realtime.heartbeat import BEAT_EVERY_MS
from game.realtime.models import Process
from game.tables.models import Claim, TableRow
from game.tables.play import deadlines, dealing, moves, shuffling
from game.tables.seating import presence
from game.tables.state.changing import Tables
from game.tables.state.snapshot import Stage
from game.tournaments.lifecycle import advancing, entries, scoring
from game.tournaments.models import Tournament
from tests.support.events import open_tournament
from tests.support.players import make_player

HOUR_MS = 3_600_000


class Simulation:
    def __init__(self, seed=0):
        self.now_ms = clock.now_ms() // 1000 * 1000
        self.random = Random(seed)
        self.restart()
        self.tables.heartbeat._own.healthy_since_ms -= HOUR_MS
        self.wait(0)

    @property
    def now(self):
        return clock.as_datetime(self.now_ms)

    def restart(self, down_ms=0):
        """A new process, which remembers nothing."""
        self.now_ms += down_ms
        Process.objects.all().delete()
        self.tables = Tables(deadlines.outlook_of, lambda: self.now_ms, self.random)
        self.tables.heartbeat.beat(self.now_ms)

    def wait(self, ms):
        """Time passes with the site up, but nothing is done."""
        self.now_ms += ms
        self.tables.heartbeat._own.beat_ms = self.now_ms - BEAT_EVERY_MS
        self.tables.heartbeat.beat(self.now_ms)

    def open(self, *arguments, **settings):
        return open_tournament(*arguments, now=self.now, **settings)

    def enter(self, tournament, count):
        players = [make_player() for _ in range(count)]
        for player in players:
            self.sign_up(tournament, player)
        return players

    def sign_up(self, tournament, player):
        return entries.sign_up(tournament.pk, player.pk, self.now)

    def advance(self, tournament):
        """Wait until the tournament is due, and take one step."""
        tournament.refresh_from_db()
        if tournament.due_at:
            self.wait(max(round(tournament.due_at.timestamp() * 1000) - self.now_ms, 0))
        advancing.advance(self.tables, tournament)
        tournament.refresh_from_db()

    def next_round(self, tournament):
        """Step on until a round is seated, or it is over. Returns that round's tables' ids."""
        for _ in range(4):
            self.advance(tournament)
            if table_ids := self.table_ids(tournament):
                return table_ids
        assert tournament.status not in Tournament.LIVE
        return []

    def table_ids(self, tournament):
        firsts = scoring.unscored(tournament).filter(seat=0).order_by("pk")
        return list(firsts.values_list("table_id", flat=True))

    def table_of(self, player):
        return self.tables.read(Claim.objects.get(player=player).table_id)

    def occupant(self, player):
        table = self.table_of(player)
        return table.occupant(table.seat_of(player.pk))

    def is_on_autoplay(self, player):
        table = self.table_of(player)
        return table.hand.state.autoplay[table.seat_of(player.pk)]

    def change(self, table_id, edit, **arguments):
        return self.tables.change(table_id, partial(edit, **arguments))

    def connect(self, table_id, players):
        """These, and no others, are connected."""
        process_id, ids = self.tables.heartbeat.process_id, [player.pk for player in players]
        return self.change(table_id, presence.report, process_id=process_id, viewer_ids=ids)

    def tick(self, table_id):
        """Wait for the table's next deadline."""
        self.wait(max(TableRow.objects.get(pk=table_id).due_ms - self.now_ms, 0))
        return deadlines.tick(self.tables, table_id)

    def tick_until(self, table_id, condition):
        table = self.tables.read(table_id)
        while not condition(table):
            table = self.tick(table_id)
        return table

    def deal(self, table_id):
        return self.tick_until(table_id, lambda table: table.running_hand)

    def play_out(self, table_id, landlord=None, winner=None):
        """The rest of the hand, in one change to the table. Nobody's auto-play is switched."""
        landlord = self.random.randrange(3) if landlord is None else landlord
        winner = self.random.randrange(3) if winner is None else winner
        self.now_ms += 1
        return self.change(table_id, _play_out, landlord=landlord, winner=winner)

    def run_quickly(self, tournament):
        while table_ids := self.next_round(tournament):
            for table_id in table_ids:
                self.play_out(table_id)

    def run_by_the_clock(self, tournament):
        """Every move at its deadline, as on a server to which nobody connects."""
        while tournament.status in Tournament.LIVE:
            if due_ms := TableRow.objects.aggregate(due=Min("due_ms"))["due"]:
                self.wait(max(due_ms - self.now_ms, 500))
                for table_id in self.tables.overdue():
                    deadlines.tick(self.tables, table_id)
            self.advance(tournament)


def _play_out(draft, landlord, winner):
    """The others pass whenever they may, so the hand is short and `winner` goes out first."""
    while draft.table.stage is Stage.PLAYING or not draft.table.outcomes:
        if draft.table.stage is Stage.WAITING:
            shuffling.begin(draft)
        elif draft.table.stage is Stage.SHUFFLING:
            dealing.deal(draft)
        else:
            moves.perform(draft, _move(draft.table.hand.state, landlord, winner))


def _move(state, landlord, winner):
    seat = state.waiting[0]
    if state.autoplay[seat]:
        return Action(seat, Do.AUTO)
    if state.phase is Phase.BIDDING and seat == landlord:
        return Action(seat, Do.BID, points=3)
    if state.phase is not Phase.PLAYING or (state.to_beat and seat != winner):
        return Action(seat, Do.PASS)
    view = engine.view_of(state, seat)
    legal = view.moves(cheapest_wings=True)
    if not legal:
        return Action(seat, Do.PASS)
    plays = map(view.action_for, legal)
    return max(plays, key=lambda play: len(play.cards)) if seat == winner else next(plays)


def coins_of(players):
    for player in players:
        player.refresh_from_db()
    return [player.coins for player in players]


def assert_clean_audit():
    assert list(audit.findings()) == []


def assert_complete(tournament, field_size):
    assert tournament.status == Tournament.Status.FINISHED
    assert [entry.place for entry in tournament.field()] == list(range(1, field_size + 1))
    assert not tournament.claims.exists()
