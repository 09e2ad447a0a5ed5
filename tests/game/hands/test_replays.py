import json
import re
from random import Random
from unittest.mock import patch

import pytest
from django.utils import timezone

from accounts.auth import deletion
from game.engine import Rules, view_of
from game.engine.cards import is_wild
from game.engine.flow import replay
from game.hands.models import Hand, HandAction
from game.records.verdicts import judge
from tests.game.engine.random_play import EVERY_RULE_SET, TWO, random_action
from tests.support.hands import store_hand, store_void_hand, store_win
from tests.support.players import make_player

pytestmark = pytest.mark.django_db
ENGLISH = {"accept-language": "en"}


def random_hand(players, rules, seed):
    rng = Random(seed)
    venue = "event" if rules.mode == "tournament" else "room"
    return store_hand(
        players, rules=rules, venue=venue, seed=str(seed), choose=lambda s: random_action(s, rng)
    )


def held_cards(page):
    """What the page shows in each seat's hand."""
    seats = re.findall(r'replay-seat \w+" data-seat="(\d)".*? held">(.*?)</div>', page, re.S)
    shown = r'data-until="\d+"><span class="cards"><span class="[^"]+" data-card="(\w+)"'
    return [set(re.findall(shown, held)) for _, held in sorted(seats)]


@pytest.mark.parametrize("name", EVERY_RULE_SET)
def test_refereeing_the_record_gives_the_coins_that_were_paid(client, name):
    finished = 0
    for seed in range(4):
        purses = (5000, 35, 201)[: len(EVERY_RULE_SET[name].seats)]
        players = [make_player(coins=coins) for coins in purses]
        hand = random_hand(players, EVERY_RULE_SET[name], seed)
        record = json.loads(client.get(f"/hands/{hand.slug}/record.json").content)
        verdict = judge(record, None)
        assert verdict["status"] == hand.status
        assert record["names"] == [player.nickname for player in players]
        assert record["proof"]["seed"] == hand.seed
        paid = [p.coins - before for p, before in zip(players, purses, strict=True)]
        if hand.status == "finished":
            finished += 1
            points = [seat.delta for seat in hand.seats.order_by("seat")]
            assert verdict["deltas"] == (paid if hand.venue == "room" else points)
    assert finished


@pytest.mark.parametrize("name", EVERY_RULE_SET)
def test_a_linked_move_shows_the_cards_held_after_it(client, name):
    hand = random_hand([make_player()], EVERY_RULE_SET[name], 2)
    actions = hand.actions()
    for move in (0, len(actions) // 2, len(actions)):
        state = replay(hand.opening_state(), actions[:move])
        page = client.get(f"/hands/{hand.slug}/?move={move}").text
        assert held_cards(page) == [set(cards) for cards in state.hands]


def test_only_the_cards_of_the_wild_rank_are_drawn_twice(client):
    hand = store_hand([make_player()], rules=Rules.of("classic", wild="rank"), seed="1")
    states, shown = hand.states(), r'data-until="\d+"><span class="cards"><span class="card'
    for move, state in enumerate(states[:5]):
        page = client.get(f"/hands/{hand.slug}/?seat=0&move={move}").text
        holdings = re.findall(r'class="holding.*?</div>', page)
        own = re.findall(rf'{shown}( wild)?" data-card="(\w+)"', holdings[0])
        cards = view_of(state, 0).cards
        assert own == [(" wild" * is_wild(card, state.wild_rank), card) for card in cards]
    assert " wild" in dict(own)
    wild_and_dealt = [c for c in sum(states[0].hands, ()) if is_wild(c, states[-1].wild_rank)]
    assert "".join(holdings).count("data-card=") == 54 + len(wild_and_dealt)


def test_a_replay_for_two_shows_the_nine_cards_that_its_record_leaves_out(client):
    hand = store_win(make_player(), rules=TWO)
    page = client.get(f"/hands/{hand.slug}/?seat=2").text
    aside = re.findall(r'data-card="(\w+)"', page.split('id="aside"')[1].split("</div>")[0])
    record = client.get(f"/hands/{hand.slug}/record.json").json()
    written = " ".join([*record["hands"], record["bottom"]]).split()
    assert (len(aside), sorted(aside + written)) == (9, sorted(TWO.deck))
    assert "农民还差 17 张" in page
    assert judge(record)["proof"] == "verified"


@pytest.mark.parametrize("page", ["", "?move=3", "record.json", "analysis/"])
def test_nothing_of_a_running_hand_can_be_reached(client, page):
    player = make_player(is_staff=True, is_superuser=True)
    hand = store_hand([player], stop_after=9)
    client.force_login(player)
    assert client.get(f"/hands/{hand.slug}/{page}").status_code == 404


@pytest.mark.parametrize("page", ["", "record.json", "analysis/"])
def test_passed_out_and_void_hands_open(client, page):
    player = make_player()
    corrupt = store_void_hand([player])
    HandAction.objects.filter(hand=corrupt, number=6).update(entry={"seat": 0, "do": "grab"})
    undealt = store_void_hand([player], stop_after=0)
    for hand in (store_hand([player], landlord=None), store_void_hand([player]), corrupt, undealt):
        assert client.get(f"/hands/{hand.slug}/{page}").status_code == 200


@pytest.mark.parametrize(("asked", "shown"), [("x", 0), ("-4", 0), ("2", 2), ("9" * 30, 3)])
def test_any_move_number_gives_a_move(client, asked, shown):
    hand = store_hand([make_player()], landlord=None)
    assert client.get(f"/hands/{hand.slug}/?move={asked}&seat={asked}").context["move"] == shown


def test_the_viewer_sits_at_the_front(client):
    players = [make_player() for _ in range(3)]
    hand = store_hand(players)
    client.force_login(players[2])
    sides = client.get(f"/hands/{hand.slug}/").context["sides"]
    assert [side.seat.seat for side in sides] == [2, 0, 1]


def test_a_hand_is_replayed_once_for_all_its_moves_but_again_for_another_language(client):
    hand = store_win(make_player())
    first = client.get(f"/hands/{hand.slug}/").text
    with patch.object(Hand, "states", side_effect=AssertionError):
        assert held_cards(client.get(f"/hands/{hand.slug}/?move=9").text) != held_cards(first)
    assert "The landlord won" in client.get(f"/hands/{hand.slug}/", headers=ENGLISH).text


def test_the_result_is_itemised(client):
    hand = store_win(make_player("<i>x"), rules=Rules.of("happy", rate=5, farmer_cap=2))
    page = client.get(f"/hands/{hand.slug}/", headers=ENGLISH).text
    for text in ("The landlord won", "Spring ×2", "Teapot reached the farmer&#x27;s cap."):
        assert text in page
    assert "<i>x" not in page


def test_a_deleted_player_is_not_named(client):
    player = make_player("Forgettable")
    hand = store_hand([player])
    client.get(f"/hands/{hand.slug}/analysis/")
    deletion.delete_account(player.pk, timezone.now())
    for page in ("", "record.json", "analysis/"):
        assert "Forgettable" not in client.get(f"/hands/{hand.slug}/{page}").text
