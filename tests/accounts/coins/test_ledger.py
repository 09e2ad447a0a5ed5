import random
from functools import partial

import pytest
from django.db import IntegrityError, connection, transaction
from django.db.models import ProtectedError

from accounts.coins import audit, ledger
from accounts.models import Player, Reason, Transfer
from accounts.models.transfer import AppendOnlyError
from tests.accounts.support import NOON, at_once, fresh
from tests.support.players import make_player

pytestmark = pytest.mark.django_db


def pay(source, target, amount, key="key"):
    return ledger.transfer(
        source_id=source and source.pk,
        target_id=target and target.pk,
        amount=amount,
        reason=Reason.FEE,
        key=key,
        now=NOON,
    )


def test_a_key_moves_coins_once():
    player = make_player(coins=100)
    assert pay(player, None, 30) == pay(player, None, 30)
    with pytest.raises(ledger.KeyReused):
        pay(player, None, 31)
    assert fresh(player).coins == 70


@pytest.mark.parametrize("amount", [0, -1])
def test_an_amount_is_positive(amount):
    with pytest.raises(ValueError, match="positive"):
        pay(None, make_player(), amount)


def test_no_balance_goes_below_zero():
    player = make_player(coins=100)
    with pytest.raises(ledger.TooFewCoins):
        pay(player, None, 101)
    with pytest.raises(IntegrityError), transaction.atomic():
        Player.objects.update(coins=-1)


def test_a_held_purse_receives_but_does_not_pay():
    player = make_player(coins=100)
    ledger.hold_purses([player.pk])
    pay(None, player, 5, "in")
    with pytest.raises(ledger.CoinsHeld):
        pay(player, None, 5)
    ledger.release_purses([player.pk])
    assert pay(player, None, 105).source_balance == 0


def test_a_hand_is_paid_once_and_a_repeat_leaves_the_next_hands_hold():
    landlord, farmer = make_player(coins=100), make_player(coins=100)
    ids = [landlord.pk, farmer.pk]
    payments = [(landlord.pk, farmer.pk, 30), (landlord.pk, None, 30), (None, None, 9), (*ids, 0)]
    ledger.hold_purses(ids)
    paid = ledger.pay_out("h1", payments, ids, NOON)
    assert [(paid[pk].coins, paid[pk].coins_held) for pk in ids] == [(40, False), (130, False)]
    ledger.hold_purses(ids)
    ledger.pay_out("h1", payments, ids, NOON)
    assert (fresh(landlord).coins, fresh(landlord).coins_held) == (40, True)
    assert Transfer.objects.filter(reason=Reason.HAND).count() == 2


def test_rows_cannot_be_changed_or_deleted():
    player = make_player()
    row, rows = Transfer.objects.get(), Transfer.objects.all()
    for attempt in (row.save, row.delete, rows.delete, partial(rows.update, amount=1)):
        with pytest.raises(AppendOnlyError):
            attempt()
    with pytest.raises(ProtectedError):
        player.delete()


def test_saving_a_stale_player_does_not_restore_an_old_balance():
    player = make_player(coins=100)
    pay(player, None, 60)
    player.save()
    assert fresh(player).coins == 40


def test_simultaneous_spending_cannot_overdraw(transactional_db):
    player = make_player(coins=100)
    assert len(at_once(*(partial(pay, player, None, 30, f"k{n}") for n in range(6)))) == 3
    assert fresh(player).coins == 10


def test_crossing_payments_do_not_deadlock_or_trouble_a_running_audit(transactional_db):
    players = [make_player(coins=1000) for _ in range(3)]

    def shuffle_coins(seed):
        draw = random.Random(seed)
        for turn in range(20):
            pay(*draw.sample([*players, None], 2), draw.randint(1, 9), f"{seed}:{turn}")
        return []

    def keep_auditing():
        return [finding for _ in range(40) for finding in audit.findings()]

    assert at_once(keep_auditing, *(partial(shuffle_coins, n) for n in range(4))) == [[]] * 5
    assert Transfer.objects.count() == 83
    assert list(audit.findings()) == []


@pytest.mark.parametrize(
    ("tampering", "expected"),
    [
        ("UPDATE accounts_player SET coins = coins + 1", ["has 76 coins", "house has paid"]),
        ("UPDATE accounts_transfer SET amount = 31 WHERE key = 'a'", ["up to 74", "make 69"]),
        ("UPDATE accounts_transfer SET source_balance = 7 WHERE key = 'a'", ["with 7 coins"]),
        ("DELETE FROM accounts_transfer WHERE key = 'a'", ["up to 105", "make 105"]),
        ("DELETE FROM accounts_transfer", ["up to 0", "paid out 0"]),
    ],
)
def test_the_audit_names_what_was_tampered_with(tampering, expected):
    player, other = make_player(coins=100), make_player(coins=0)
    pay(player, other, 30, "a")
    pay(None, player, 5, "b")
    assert list(audit.findings()) == []
    with connection.cursor() as cursor:
        cursor.execute(tampering)
    report = "\n".join(audit.findings())
    assert [text for text in (f"layer {player.pk} ", *expected) if text not in report] == []
