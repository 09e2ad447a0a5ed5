from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.auth import deletion
from game.engine import Rules
from game.hands.models import Career
from tests.support.hands import store_hand, store_loss, store_void_hand, store_win
from tests.support.players import make_player

pytestmark = pytest.mark.django_db
SUNDAY_NIGHT = datetime(2030, 1, 6, 23, 59, tzinfo=ZoneInfo("Asia/Shanghai"))


def career_of(player):
    return Career.objects.get(player=player)


def test_hands_count_by_role_and_rule_set():
    player = make_player(coins=10**6)
    store_win(player)
    store_win(player, as_landlord=False)
    store_win(player, rules=Rules.of("happy"))
    store_loss(player, rules=Rules.of("classic", wild="card"), as_landlord=True)
    store_loss(player)
    store_win(player)
    career = career_of(player)
    assert (career.hands, career.wins, career.win_permille) == (6, 4, 666)
    assert (career.streak, career.best_streak) == (1, 3)
    assert career.results == {
        "classic": {"landlord": [2, 2], "farmer": [2, 1]},
        "happy": {"landlord": [1, 1], "farmer": [0, 0]},
        "wild": {"landlord": [1, 0], "farmer": [0, 0]},
    }
    assert career.coins_won == player.coins - 10**6


def test_the_best_multiplier_is_that_of_a_win():
    player = make_player()
    store_loss(player)
    assert career_of(player).best_multiplier == 0
    hand = store_win(player)
    assert career_of(player).best_multiplier == hand.seats.get(seat=0).multiplier >= 6


def test_private_passed_out_void_and_running_hands_count_for_nothing():
    player = make_player()
    store_win(player, venue="private")
    store_hand([player], landlord=None)
    store_void_hand([player])
    store_hand([player], stop_after=9)
    assert not Career.objects.exists()
    assert (player.coins, player.experience) == (5000, 0)


def test_a_tournament_hand_is_a_win_but_no_coins():
    player = make_player()
    store_win(player, venue="event", rules=Rules.of("tournament", rate=100))
    career = career_of(player)
    assert (career.hands, career.wins, list(career.results)) == (1, 1, ["tournament"])
    assert (career.coins_won, career.day, career.week, player.coins) == (0, None, None, 5000)


def test_days_and_weeks_end_at_midnight_in_the_sites_time_zone():
    player = make_player()

    def coins(store, minutes):
        hand = store(player, now=SUNDAY_NIGHT + timedelta(minutes=minutes))
        return hand.seats.get(seat=0).delta

    saturday, sunday = coins(store_win, -24 * 60), coins(store_win, -5) + coins(store_loss, 0)
    career = career_of(player)
    assert (career.day, career.day_coins) == (date(2030, 1, 6), sunday)
    assert (career.week, career.week_coins) == (date(2029, 12, 31), saturday + sunday)

    monday = coins(store_loss, 1)
    monday += coins(store_win, 0)  # settled by a process whose clock is behind
    career = career_of(player)
    assert (career.day, career.day_coins) == (date(2030, 1, 7), monday)
    assert (career.week, career.week_coins) == (date(2030, 1, 7), monday)


def test_three_careers_are_read_in_one_query():
    players = [make_player() for _ in range(3)]
    store_hand(players)
    with CaptureQueriesContext(connection) as queries:
        store_hand(players)
    assert sum('FROM "game_career"' in query["sql"] for query in queries) == 1
    assert [career_of(player).hands for player in players] == [2, 2, 2]


def test_a_deleted_account_has_no_career():
    player = make_player()
    store_win(player)
    deletion.delete_account(player.pk, timezone.now())
    assert not Career.objects.exists()
