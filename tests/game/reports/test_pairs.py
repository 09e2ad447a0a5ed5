from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission
from django.utils import timezone

from accounts.auth import deletion, expiry, sightings
from accounts.models import ModerationEntry, Sighting
from game.reports.pairs import finding, signs
from game.reports.pairs.signs import Participant, Played
from tests.accounts.support import NOON, client_of
from tests.bench import collusion
from tests.support.hands import store_hand
from tests.support.players import make_player

PAIRS = "/admin/reports/pair/"


def hand(*players, coins=10):
    """The first is the landlord, and wins `coins` from each farmer."""
    seats = [
        Participant(players[0], True, 2 * coins),
        *(Participant(p, False, -coins) for p in players[1:]),
    ]
    return Played(0, tuple(seats))


def first_two(hands, gatherings=()):
    return signs.Survey(hands, gatherings).pair((1, 2))


def test_a_scripted_pair_is_found_among_honest_players():
    count = collusion.Site(24, collusion.SCRIPTS[1], seed=0, stock=12).judge()
    assert (count["cheats", "passes_coins"], count["cheats", "first"]) == (1, 1)
    assert count["strangers"] > 100
    assert count["strangers", "passes_coins"] <= 2


def test_payments_are_those_between_the_two_as_opponents():
    pair = first_two([hand(1, 2, 3), hand(2, 1, coins=30), hand(3, 1, 2)])
    assert (pair.payments, pair.passed, pair.from_others) == ([-10, 30], 20, 10 + 30 - 20)


@pytest.mark.parametrize(
    ("coins", "is_one_way"),
    [
        ([10] * 11, True),
        ([-10] * 11, True),
        ([10] * 10, False),
        ([10**6, 10, -10], False),
        ([10, 10, 10, -10, -10] * 200, False),
        ([80, -10] * 20, True),
    ],
    ids=["always", "the other way", "too few", "one huge hand", "the better player", "wins small"],
)
def test_which_flows_are_one_way(coins, is_one_way):
    assert first_two([hand(2, 1, coins=each) for each in coins]).passes_coins == is_one_way


@pytest.mark.parametrize(
    ("hands", "crowd", "is_a_sign"),
    [(3, {1, 2}, True), (2, {1, 2}, False), (3, {1, 3}, False), (3, {1, 2, 3, 4, 5}, False)],
)
def test_an_address_counts_for_a_household_that_plays_together(hands, crowd, is_a_sign):
    assert first_two([hand(1, 2)] * hands, [crowd]).shares_an_address == is_a_sign


def test_sitting_down_keeps_a_hash_of_the_address_for_a_week(db):
    players, now = [make_player() for _ in range(5)], timezone.now()
    addresses = ("203.0.113.9", "203.0.113.9", "203.0.113.10", "240.0.0.3", "240.0.0.3")
    for player, address in zip(players, addresses, strict=True):
        client_of(player).post("/play/", REMOTE_ADDR=address)
    assert sightings.gatherings(now) == [{players[0].pk, players[1].pk}]
    assert "203.0" not in str(list(Sighting.objects.values()))
    expiry.clear_expired(timezone.now() + timedelta(days=7))
    assert not Sighting.objects.exists()


def test_an_address_cannot_be_followed_to_the_next_day_and_goes_with_the_account(db):
    player = make_player()
    for hours in (0, 1, 24):
        sightings.note(player.pk, "203.0.113.9", NOON + timedelta(hours=hours))
    assert len(set(Sighting.objects.values_list("mark"))) == 2
    deletion.delete_account(player.pk, NOON)
    assert not Sighting.objects.exists()


def test_only_recent_finished_hands_among_strangers_count(db):
    people, now = [make_player(), make_player()], timezone.now()
    store_hand(people, now=now - timedelta(days=31))
    store_hand(people, venue="private")
    store_hand(people, landlord=None)
    counted = [store_hand(people).pk, store_hand(people, venue="ranked").pk]
    store_hand(people, stop_after=3)
    survey = finding.survey(now)
    [pair] = map(survey.pair, survey.together)
    assert (pair.hand_ids, len(pair.payments)) == (counted, 1)


def test_the_admin_lists_a_pair_with_its_hands_and_takes_no_measure(db):
    winner, loser = make_player("<i>Winner"), make_player("Loser", coins=10**6)
    hands = [store_hand([loser, winner], landlord=0, winner=1) for _ in range(16)]
    operator, path = make_player(is_staff=True), f"{PAIRS}{loser.pk}/{winner.pk}/"
    assert [client_of(operator).get(each).status_code for each in (PAIRS, path)] == [403, 403]
    operator.user_permissions.add(Permission.objects.get(codename="view_pair"))
    admin = client_of(operator)
    assert PAIRS in admin.get("/admin/").text
    page = admin.get(PAIRS)
    [row] = page.context["rows"]
    assert (row.payer, row.payee, row.hands_lost) == (loser, winner, 16)
    assert (row.passed, row.signs) == (winner.coins - 5000, ["Coins go one way"])
    assert "<i>" not in page.text
    assert admin.get(PAIRS, {"sign": "shares_an_address"}).context["rows"] == []
    page = admin.get(path).text
    assert [hand for hand in hands if f"/hands/{hand.slug}/" not in page] == []
    assert not ModerationEntry.objects.exists()
