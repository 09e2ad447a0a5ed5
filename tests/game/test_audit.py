import re
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from itertools import cycle

import pytest
from django.core.management import CommandError, call_command
from django.db import connection, connections
from django.utils import timezone

from accounts.auth import deletion
from accounts.coins import ledger
from accounts.models import Player, Reason
from game import audit
from game.audit.checks import Rows
from game.engine import Rules
from game.hands.models import Career, Hand, HandAction
from game.rooms import venue as rooms
from game.rooms.models import Room
from game.tables import audit as tables_audit
from game.tables.play import absence
from tests.game.tournaments.simulation import Simulation
from tests.support.hands import store_hand, store_loss, store_void_hand, store_win
from tests.support.players import make_player

pytestmark = pytest.mark.django_db


class Past:
    """One hand of each kind."""

    def __init__(self):
        self.ann, self.bob, self.gone = players = [make_player(coins=n) for n in (5000, 45, 900)]
        self.finished = store_hand(players, winner=0, seed="1", randomness=("a1", "", "c3"))
        self.private = store_win(self.ann, venue="private")
        self.event = store_loss(self.ann, venue="event", rules=Rules.of("tournament"))
        self.redeal = store_hand(players, landlord=None)
        self.void = store_void_hand(players)
        store_hand([None, self.bob], rules=Rules.of("happy", wild="rank"), landlord=2)
        deletion.delete_account(self.gone.pk, timezone.now())
        self.running = store_hand([self.ann], stop_after=9)


@pytest.fixture
def past(monkeypatch):
    in_small_batches(monkeypatch)
    monkeypatch.setattr(tables_audit, "loose_ends", list)  # these hands are played at no table
    return Past()


def in_small_batches(monkeypatch):
    def checks(since, audits=tuple(audit.AUDITS)):
        for check in (check for each in audits for check in each(since)):
            yield check._replace(rows=check.rows and check.rows._replace(most_at_once=2))

    monkeypatch.setattr(audit, "AUDITS", [checks])


def change(thing, **values):
    type(thing).objects.filter(pk=thing.pk).update(**values)


def sql(statement, *values):
    with connection.cursor() as cursor:
        cursor.execute(statement, values)


def pay(player, slug):
    ledger.transfer(
        source_id=None,
        target_id=player.pk,
        amount=7,
        reason=Reason.HAND,
        key="stray",
        reference=slug,
        now=timezone.now(),
    )


def test_an_honest_site_is_clean(past, capsys):
    call_command("audit")
    assert capsys.readouterr() == ("The audit found nothing wrong.\n", "")


def test_a_terminal_is_shown_the_progress(past, capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    call_command("audit")
    said = capsys.readouterr()
    assert said.out == "The audit found nothing wrong.\n"
    assert re.search(rf"Hands: .*/{Hand.objects.count()} ", said.err)


def test_progress_counts_every_row_once(past):
    steps = []
    assert list(audit.findings(progress=lambda *step: steps.append(step))) == []
    assert [step[1:] for step in steps if step[0] == "Hands"] == [(2, 7), (4, 7), (6, 7), (7, 7)]


def test_a_batch_ends_at_its_weight_but_has_at_least_one_row():
    ids = [make_player(experience=weight).pk for weight in (4, 5, 2, 30, 0, 1)]
    rows = Rows(Player.objects.all(), 500, weight="experience", most_weight=10)
    assert [batch for batch, *_ in rows.batches()] == [ids[:2], ids[2:3], ids[3:4], ids[4:]]


def test_days_leaves_out_old_hands_and_the_statistics_of_those_who_played_no_other(capsys):
    then = timezone.now() - timedelta(days=3, hours=1)
    idle, active = make_player(), make_player()
    old, new = store_hand([idle, active], now=then), store_hand([active])
    for hand in (old, new):
        change(hand, seed="another")
    Career.objects.update(wins=9)
    change(idle, coins=1)

    def report(days):
        with pytest.raises(CommandError):
            call_command("audit", "--days", days)
        said = capsys.readouterr().out
        signs = (old.slug, new.slug, f"{idle.pk}'s stat", f"{active.pk}'s stat", "has 1 coins")
        return [sign in said for sign in signs]

    assert report("3") == [False, True, False, True, True]
    assert report("4") == [True] * 5


def test_days_says_what_it_left_out_even_if_that_is_everything(capsys):
    change(store_win(make_player(), now=timezone.now() - timedelta(days=2)), seed="another")
    call_command("audit", "--days", "1")
    assert "left out the hands and tournaments from before" in capsys.readouterr().out


@pytest.mark.parametrize("days", ["0", "-1", "1.5", "week", "9" * 30])
def test_days_is_a_whole_number_in_reason(days):
    with pytest.raises(CommandError, match="a whole number from 1"):
        call_command("audit", f"--days={days}")


def test_the_command_names_the_fault_and_fails(past, capsys):
    change(past.bob, coins=1234)
    with pytest.raises(CommandError) as failure:
        call_command("audit")
    assert failure.value.returncode == 1
    assert f"Player {past.bob.pk} has 1234 coins" in capsys.readouterr().out


TAMPERINGS = {
    "but by the rules 45 coins from player": lambda p: sql(
        "UPDATE accounts_transfer SET amount = 44 WHERE reference = %s", p.finished.slug
    ),
    "has no payment in the ledger": lambda p: sql(
        "DELETE FROM accounts_transfer WHERE reference = %s", p.finished.slug
    ),
    "does not follow from its seed": lambda p: change(p.finished, seed="2"),
    "a deal that does not follow": lambda p: change(p.running, randomness=["f", "", ""]),
    "other players than its shuffle proof": lambda p: change(p.void, seat_labels=["bot"] * 3),
    "but by the rules 1": lambda p: change(
        p.finished, rules=p.finished.rules | {"rate": 2}, purses=[1] * 3
    ),
    "cannot be read": lambda p: change(p.finished, rules={"mode": "poker"}),
    "is marked finished, but by its actions it is running": lambda p: HandAction.objects.filter(
        hand=p.finished, number__gt=8
    ).delete(),
    "is marked running, but by its actions it is redeal": lambda p: change(
        p.redeal, status="running"
    ),
    "an action that the rules refuse": lambda p: HandAction.objects.filter(
        hand=p.finished, number=7
    ).update(entry={"seat": 1, "do": "grab"}),
    "does not have its 3 seats": lambda p: p.event.seats.filter(seat=2).delete(),
    "has delta = 1 at seat 0": lambda p: p.private.seats.filter(seat=0).update(delta=1),
    "has has_won = True at seat 1": lambda p: p.void.seats.filter(seat=1).update(has_won=True),
    "has experience = 5 at seat 0": lambda p: p.event.seats.filter(seat=0).update(experience=5),
    "which does not exist": lambda p: pay(p.bob, "nosuchhand"),
    "has a held purse, but is in no running hand": lambda p: change(p.bob, coins_held=True),
    "the purse is not held": lambda p: change(p.ann, coins_held=False),
    "does not have the purse": lambda p: change(p.running, purses=[10**6] * 3),
    "is in 2 running hands": lambda p: change(p.void, status="running"),
    "statistics have wins = 9, not 1": lambda p: change(p.ann.career, wins=9),
    "statistics have day_coins = 1,": lambda p: change(p.ann.career, day_coins=1),
    "has_played = False, not True": lambda p: change(p.ann, has_played=False),
    "but no statistics": lambda p: p.bob.career.delete(),
    "but should have none": lambda p: Career.objects.create(player=p.gone),
}


@pytest.mark.parametrize("finding", TAMPERINGS)
def test_a_tampered_row_is_caught(past, finding):
    TAMPERINGS[finding](past)
    assert finding in "\n".join(audit.findings())


@pytest.mark.parametrize("kind", ["running", "redeal", "void", "private", "event"])
def test_only_a_finished_hand_in_a_room_may_move_coins(past, kind):
    slug = getattr(past, kind).slug
    pay(past.bob, slug)
    assert list(audit.findings()) == [
        f"Hand {slug} has 7 coins from the house to player {past.bob.pk} in the ledger, "
        "but by the rules no payment."
    ]


def elsewhere(work):
    """On another connection, as the site would, while the audit's is in the middle of something."""

    def run():
        try:
            return work()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(1) as pool:
        return pool.submit(run).result()


def test_play_between_any_two_statements_is_not_stopped_and_gives_no_finding(transactional_db):
    def room_play():
        while True:
            (table_id,) = {rooms.sit(sim.tables, player, novice) for player in regulars}
            sim.connect(table_id, regulars)
            sim.deal(table_id)
            yield
            sim.play_out(table_id)
            yield
            for player in regulars:
                sim.change(table_id, absence.leave, player_id=player.pk)
            yield

    def tournament_play():
        while True:
            tournament = sim.open()
            sim.enter(tournament, 3)
            (table_id,) = sim.next_round(tournament)
            yield
            sim.play_out(table_id)
            sim.run_quickly(tournament)
            yield

    def after_a_step(execute, *statement):
        elsewhere(lambda: next(next(turns)))
        return execute(*statement)

    sim, novice = Simulation(), Room.objects.get(slug="novice")
    regulars = [make_player(coins=9000) for _ in range(3)]
    turns = cycle([*[room_play()] * 4, tournament_play()])
    for _ in range(10):  # so that there is something of each kind to go through
        next(next(turns))
    with connection.execute_wrapper(after_a_step):
        assert list(audit.findings()) == []
    assert Hand.objects.filter(status="finished").count() > 10


def test_no_snapshot_outlasts_a_batch_or_waits_for_the_reader(transactional_db, monkeypatch):
    def can_empty_the_log():
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA busy_timeout = 0")
            return cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0] == 0

    def look(*_):
        elsewhere(make_player)
        looks.append(elsewhere(can_empty_the_log))

    if connection.vendor != "sqlite":
        pytest.skip("only SQLite has this log")
    in_small_batches(monkeypatch)
    player, looks = make_player(), []
    for _ in range(3):
        change(store_win(player), seed="another")
    change(make_player(), coins=1)
    for _ in audit.findings(progress=look):
        look()
    assert len(looks) > 8
    assert all(looks)
