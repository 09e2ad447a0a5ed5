from datetime import timedelta
from functools import partial

import pytest
from django.template.loader import render_to_string

from accounts.coins import ledger, relief
from accounts.models import Economy
from accounts.refusals import Refusal
from tests.accounts.support import NOON, at_once, client_of, fresh
from tests.support.players import make_player

pytestmark = pytest.mark.django_db
claim = partial(relief.claim, refundable=lambda player: 0)
status_of = partial(relief.status, refundable=lambda player: 0)


def test_relief_is_for_those_below_500():
    poor, other = make_player(coins=499), make_player(coins=500)
    assert claim(poor.pk, NOON).target_balance == 1499
    with pytest.raises(Refusal, match="fewer than 500"):
        claim(other.pk, NOON)


def test_three_claims_a_day_which_ends_at_the_sites_midnight():
    Economy.objects.update(relief_coins=1)
    player, midnight = make_player(coins=0), NOON + timedelta(hours=12)
    for left in (3, 2, 1):
        assert status_of(player, NOON).claims_left == left
        claim(player.pk, NOON)
    with pytest.raises(Refusal, match="today's relief"):
        claim(player.pk, midnight - timedelta(seconds=1))
    assert claim(player.pk, midnight).target_balance == 4


def test_no_relief_during_a_hand():
    player = make_player(coins=0)
    ledger.hold_purses([player.pk])
    with pytest.raises(Refusal, match="hand ends"):
        claim(player.pk, NOON)


def test_refundable_coins_count():
    with pytest.raises(Refusal, match="entry fee"):
        claim(make_player(coins=100).pk, NOON, refundable=lambda player: 400)
    assert claim(make_player(coins=99).pk, NOON, refundable=lambda player: 400)


def test_relief_can_be_switched_off():
    Economy.objects.update(relief_per_day=0)
    status = status_of(make_player(coins=0), NOON)
    assert (status.is_needed, status.can_claim) == (False, False)


@pytest.mark.parametrize(("amount", "total"), [(1000, 1000), (10, 30)])
def test_simultaneous_requests_get_no_more(transactional_db, amount, total):
    Economy.objects.update(relief_coins=amount)
    player = make_player(coins=0)
    clients = [client_of(player) for _ in range(8)]
    answers = at_once(*(lambda c=client: c.post("/relief/").status_code for client in clients))
    assert answers == [302] * 8
    assert fresh(player).coins == total


def test_only_a_players_post_claims(client):
    assert client.post("/relief/").url == "/login/?next=/"
    assert client_of(make_player(coins=0)).get("/relief/").status_code == 405


def test_the_part_shows_only_to_those_in_need(rf):
    def part(coins):
        context = {"relief": status_of(make_player(coins=coins), NOON)}
        return render_to_string("accounts/parts/relief.html", context, rf.get("/")).strip()

    assert "3 more times" in part(0)
    assert part(500) == ""
