import re
from datetime import timedelta
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import moderation
from accounts.auth import deletion
from accounts.coins import ledger
from accounts.models import Player, Reason
from game.engine import Rules
from game.hands.models import Career
from game.ranked.models import Season, Standing
from game.tournaments.models import Medals
from leaderboard import ranking
from leaderboard.boards import BOARDS, LEAST_HANDS_FOR_WIN_RATE
from tests.support.hands import store_loss, store_win
from tests.support.players import client_of, make_player

pytestmark = pytest.mark.django_db
SLUGS = [board.slug for board in BOARDS]
BY_HANDS = [slug for slug in SLUGS if slug not in ("rating", "tournaments")]


def listed(client, slug, **query):
    places = client.get(f"/leaderboard/{slug}/", query).context["places"]
    return [(place.rank, place.player, place.figure) for place in places]


def with_wins(figures):
    players = [make_player(coins=0, has_played=True) for _ in figures]
    Career.objects.bulk_create(
        Career(player=player, hands=100, wins=wins)
        for player, wins in zip(players, figures, strict=True)
    )
    return players


def test_pages_and_own_ranks_agree_with_a_plain_sort(client, monkeypatch):
    monkeypatch.setattr(ranking, "PAGE_SIZE", 4)
    rng = Random(1)
    figures = [rng.choice([0, 3, 3, 3, 3, 8, 9, rng.randrange(50)]) for _ in range(24)]
    wins = dict(zip(with_wins(figures), figures, strict=True))
    for player in list(wins)[::9]:
        Player.objects.filter(pk=player.pk).update(banned_until=timezone.now() + timedelta(1))
        del wins[player]
    expected = [
        (1 + sum(other > figure for other in wins.values()), player, figure)
        for player, figure in sorted(wins.items(), key=lambda pair: -pair[1])
    ]
    assert [row for n in range(1, 7) for row in listed(client, "wins", page=n)] == expected
    board = ranking.Ranking(BOARDS[SLUGS.index("wins")], timezone.now())
    for position, (rank, player, _) in enumerate(expected):
        place = board.place_of(player)
        assert (place.rank, place.page) == (rank, position // 4 + 1)


def test_the_viewer_sees_their_rank_from_another_page(client):
    client.force_login(with_wins(range(30))[0])
    page = client.get("/leaderboard/wins/", headers={"accept-language": "en"}).text
    assert "You are no. <strong>30</strong> of 30" in page
    assert 'href="?page=2">Find me' in page


def test_each_board_invites_a_newcomer_to_what_counts_on_it(client):
    client.force_login(make_player())
    own_ways = {"tournaments": '"/tournaments/">Enter a t', "rating": '"/ranked/">Play ranked'}
    for slug in SLUGS:
        page = client.get(f"/leaderboard/{slug}/", headers={"accept-language": "en"}).text
        assert own_ways.get(slug, '"/">Play a hand') in page


def test_the_banned_the_deleted_and_those_with_no_counted_hand_are_left_out(client):
    now = timezone.now()
    plain, pardoned, banned, deleted, friend, _idle = (make_player() for _ in range(6))
    for player in (plain, pardoned, banned, deleted):
        store_win(player)
    Career.objects.update(hands=LEAST_HANDS_FOR_WIN_RATE)
    store_win(friend, venue="private")
    Player.objects.filter(pk=pardoned.pk).update(banned_until=now - timedelta(seconds=1))
    Player.objects.filter(pk=banned.pk).update(banned_until=now + timedelta(hours=1))
    deletion.delete_account(deleted.pk, now)
    for slug in BY_HANDS:
        assert {player for _, player, _ in listed(client, slug)} == {plain, pardoned}, slug
    client.force_login(friend)
    assert "你还没有上榜" in client.get("/leaderboard/").text


def test_the_win_rate_needs_enough_hands(client):
    enough, too_few = with_wins([15, 19])
    Career.objects.filter(player=enough).update(hands=LEAST_HANDS_FOR_WIN_RATE, win_permille=750)
    Career.objects.filter(player=too_few).update(hands=LEAST_HANDS_FOR_WIN_RATE - 1)
    assert listed(client, "win-rate") == [(1, enough, 750)]
    assert "75.0%" in client.get("/leaderboard/win-rate/").text


def test_coins_won_are_the_net_from_coin_hands_of_the_period(client):
    winner, loser, earlier, entrant = (make_player() for _ in range(4))
    store_win(winner), store_loss(winner), store_loss(loser)
    won, lost = winner.coins - 5000, loser.coins - 5000
    store_win(earlier, now=timezone.now() - timedelta(days=7))
    store_win(entrant, venue="event", rules=Rules.of("tournament"))
    give(loser, 9000)
    for slug in ("today", "week"):
        assert listed(client, slug) == [(1, winner, won), (2, loser, lost)]


def give(player, coins):
    ledger.transfer(
        source_id=None,
        target_id=player.pk,
        amount=coins,
        reason=Reason.TASK,
        key=f"gift:{player.pk}",
        now=timezone.now(),
    )


def test_coins_and_experience_gained_outside_hands_show_at_once(client):
    winner, loser = make_player(), make_player()
    store_win(winner), store_loss(loser)
    assert listed(client, "level") == [(1, winner, 20), (2, loser, 0)]
    give(loser, 9000)
    order = moderation.Order(
        operator=make_player(is_superuser=True), player_id=loser.pk, reason="x", now=timezone.now()
    )
    moderation.adjust_experience(order, 500)
    assert listed(client, "coins") == [(1, loser, loser.coins + 9000), (2, winner, winner.coins)]
    assert listed(client, "level")[0] == (1, loser, 500)


@pytest.mark.parametrize("slug", BY_HANDS)
def test_the_queries_do_not_grow_with_the_players(client, slug):
    def queries(page):
        with CaptureQueriesContext(connection) as captured:
            client.get(f"/leaderboard/{slug}/?page={page}")
        return len(captured)

    viewer = make_player()
    store_loss(viewer)
    Career.objects.update(hands=100)
    client.force_login(viewer)
    alone, own = queries(1), Career.objects.get()
    with_wins(range(60))
    Career.objects.update(day=own.day, week=own.week)
    assert alone == queries(1) == queries(3) <= 13


@pytest.mark.parametrize("slug", BY_HANDS)
def test_sqlite_reads_a_board_from_its_index_and_sorts_nothing(slug):
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL rightly ignores the index of a small table")
    board = BOARDS[SLUGS.index(slug)]
    rows = ranking.Ranking(board, timezone.now()).rows
    top = rows.order_by(f"-{board.figure}", board.player).explain()
    assert ("COVERING INDEX" in top, "TEMP B-TREE" in top) == (True, False), top
    assert "SEARCH" in rows.filter(**{f"{board.figure}__gt": 5}).explain()


@pytest.mark.parametrize("page", ["0", "-1", "x", "9" * 30, ""])
def test_any_page_number_gives_a_page(client, page):
    assert listed(client, "wins", page=page) == []
    [player] = with_wins([1])
    assert listed(client, "wins", page=page) == [(1, player, 1)]


def test_an_unknown_board_is_not_found(client):
    assert client.get("/leaderboard/luck/").status_code == 404


def test_an_operator_takes_a_player_off_every_board_and_puts_them_back(client):
    cheat, honest = make_player(), make_player()
    season = Season.objects.create(number=1, started_at=timezone.now())
    for player in (cheat, honest):
        store_win(player)
        Standing.objects.create(player=player, season=season, rating=1600, weight=50)
        Medals.objects.create(player=player, tally=1)
    Career.objects.update(hands=LEAST_HANDS_FOR_WIN_RATE)
    operator = client_of(make_player(is_staff=True, is_superuser=True))

    def order(measure):
        form = {"reason": "<b>three browsers"}
        operator.post(f"/admin/accounts/player/{cheat.pk}/do/{measure}/", form)
        return {frozenset(row[1] for row in listed(client, slug)) for slug in SLUGS}

    assert order("off-the-boards") == {frozenset([honest])}
    assert "原因：&lt;b&gt;three browsers" in client_of(cheat).get("/leaderboard/").text
    assert order("on-the-boards") == {frozenset([cheat, honest])}
    logged = cheat.moderation_entries.order_by("pk").values_list("action", flat=True)
    assert list(logged) == ["off_the_boards", "on_the_boards"]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="reads SQLite's plan")
def test_those_off_the_boards_are_found_without_reading_every_player():
    plan = Player.objects.off_the_boards(timezone.now()).explain()
    assert "players_by_ban" in plan
    assert "INDEX off_the_boards" in plan


def test_the_first_three_stand_on_a_podium_and_ties_stand_equally_high(client, monkeypatch):
    monkeypatch.setattr(ranking, "PAGE_SIZE", 4)
    players = with_wins([9, 9, 5, 3, 2])
    podium, _, rows = client.get("/leaderboard/wins/").text.partition("</ol>")
    assert re.findall(r'data-rank="(\d)"', podium) == ["1", "1", "3"]
    assert [f">{player.nickname}<" in rows for player in players[:4]] == [False] * 3 + [True]
    second_page = client.get("/leaderboard/wins/?page=2").text
    assert "data-rank" not in second_page
    assert f">{players[4].nickname}<" in second_page
