from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.management import CommandError, call_command
from django.db import connection, connections
from django.utils import timezone

from accounts.coins import ledger
from accounts.models import Reason
from game import audit
from game.engine import Rules
from game.models import Career, Hand, HandAction
from game.players import deletion
from game.tables import audit as tables_audit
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
    monkeypatch.setattr(audit.batches, "BATCH_SIZE", 2)
    # These hands are played at no table.
    monkeypatch.setattr(
        audit, "CHECKS", [c for c in audit.CHECKS if c is not tables_audit.findings]
    )
    return Past()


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
    assert capsys.readouterr().out == "The audit found nothing wrong.\n"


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
    "does not have three seats": lambda p: p.event.seats.filter(seat=2).delete(),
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


def test_checks_share_one_snapshot_and_do_not_stop_play(transactional_db, monkeypatch):
    def play():
        store_win(player)
        connections.close_all()

    def play_meanwhile():
        with ThreadPoolExecutor() as pool:
            pool.submit(play).result()
        yield f"{Hand.objects.count()} hand"

    player = make_player()
    store_win(player)
    monkeypatch.setattr(audit, "CHECKS", [*audit.CHECKS, play_meanwhile, *audit.CHECKS])
    assert list(audit.findings()) == ["1 hand"]
    assert Hand.objects.count() == 2
