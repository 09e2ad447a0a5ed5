from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import moderation
from accounts.coins import audit, ledger
from accounts.models import ModerationEntry, Player, Transfer
from accounts.moderation import Order
from accounts.refusals import Refusal
from tests.accounts.support import NOON, PASSWORD, client_of, fresh, logged_in_as
from tests.support.players import make_player

DAY = timedelta(days=1)


@pytest.fixture
def player(db):
    return make_player("Alice", coins=100, experience=40, password=PASSWORD)


@pytest.fixture
def order(player, boss):
    return Order(player.pk, boss, "<b>Rude</b>", timezone.now())


def test_a_banned_player_sees_why_and_until_when_and_can_do_nothing_else(player, order):
    client = client_of(player)
    moderation.ban(order, NOON + 36500 * DAY)
    for answer in (client.get("/"), client.post("/tasks/sign-in/"), client.get("/register/")):
        assert answer.status_code == 403
        assert "Reason: &lt;b&gt;Rude" in answer.text
        assert "2130-02-05 12:00 (UTC+0800)" in answer.text
    assert client.get("/", headers={"HX-Request": "true"})["HX-Refresh"] == "true"
    assert (fresh(player).coins, fresh(player).access_changed_at >= order.now) == (100, True)
    assert client.post("/i18n/setlang/", {"language": "en"}).status_code == 302
    client.post("/logout/")
    assert logged_in_as(client) is None


def test_a_ban_for_good_shows_at_log_in_until_it_is_lifted(client, order):
    moderation.ban(order)
    answer = client.post("/login/", {"username": "Alice", "password": PASSWORD}, follow=True)
    assert "no end date" in answer.text
    moderation.unban(order)
    assert client.get("/account/").status_code == 200


def test_a_ban_and_a_mute_end_by_themselves(player, order):
    end = order.now + DAY
    moderation.ban(order, end)
    moderation.mute(order, end)
    player = fresh(player)
    for holds in (player.is_banned, player.is_muted):
        assert (holds(end - timedelta(seconds=1)), holds(end)) == (True, False)


def test_a_muted_player_can_read_why(player, order):
    moderation.mute(order)
    assert "Reason: &lt;b&gt;Rude" in client_of(player).get("/account/").text
    moderation.unmute(order)
    assert "are muted" not in client_of(player).get("/account/").text


def test_a_reset_password_ends_sessions_and_gives_a_guest_the_account_back(boss):
    client = client_of(guest := make_player(is_guest=True))
    moderation.reset_password(Order(guest.pk, boss, "lost phone", NOON), PASSWORD)
    assert client.get("/account/").status_code == 302
    assert (fresh(guest).check_password(PASSWORD), fresh(guest).is_guest) == (True, False)


def test_deeds_are_logged_with_who_did_them(player, boss, order):
    moderation.rename(order, "Ａnna")
    moderation.adjust_coins(order, 1500)
    moderation.adjust_coins(order, -1600)
    moderation.adjust_experience(order, -40)
    entries = ModerationEntry.objects.filter(player=player, operator=boss, reason=order.reason)
    details = [entry.detail for entry in entries.order_by("id")]
    assert details == ["Alice → Anna", "+1,500", "-1,600", "-40"]
    assert Transfer.objects.filter(made_by=boss, note=order.reason).count() == 2
    anna = Player.objects.named("anna").get()
    assert (anna.coins, anna.level, list(audit.findings())) == (0, 1, [])


@pytest.mark.parametrize(
    ("deed", "argument", "why"),
    [
        (moderation.adjust_coins, -101, "Not enough coins"),
        (moderation.adjust_coins, 0, "changes nothing"),
        (moderation.adjust_experience, -41, "only 40"),
        (moderation.rename, "BOSS", "already has"),
        (moderation.ban, NOON - 36500 * DAY, "in the future"),
    ],
)
def test_a_refused_deed_leaves_no_trace(player, order, deed, argument, why):
    before = Player.objects.values().get(pk=player.pk)
    with pytest.raises(Refusal, match=why):
        deed(order, argument)
    assert Player.objects.values().get(pk=player.pk) == before
    assert not ModerationEntry.objects.exists()


def test_orders_that_are_refused(player, boss):
    for order, why in [
        (Order(player.pk, boss, " ", NOON), "Give a reason"),
        (Order(boss.pk, boss, "slip", NOON), "yourself"),
        (Order(boss.pk, make_player(is_staff=True), "coup", NOON), "Only a superuser"),
    ]:
        with pytest.raises(Refusal, match=why):
            moderation.ban(order)


def test_coins_at_stake_can_be_added_to_but_not_taken(player, order):
    ledger.hold_purses([player.pk])
    moderation.adjust_coins(order, 1)
    with pytest.raises(ledger.CoinsHeld):
        moderation.adjust_coins(order, -1)
    assert fresh(player).coins == 101
