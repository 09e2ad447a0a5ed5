import re
from datetime import timedelta

import pytest
from django.db import transaction
from django.urls import reverse

from accounts.auth import deletion
from accounts.models import Player, Task, TaskProgress
from accounts.refusals import Refusal
from game import audit
from game.bots.par import par_of, rough_par_of
from game.hands.models import Hand
from game.ranked import matching, seasons, standings
from game.ranked.jobs import JOBS
from game.ranked.models import RankedHand, RankedSettings, RatingChange, Season, Standing
from game.realtime.clock import as_datetime
from game.tables.models import Claim
from game.tables.play import interventions
from game.tables.screen.viewer import Screen
from game.tables.seating import claims
from game.tables.state.snapshot import Closure, Stage
from tests.game.ranked.support import deal, play_alone, rated_player, seek
from tests.game.tables.world import Seated
from tests.support.jobs import run_jobs
from tests.support.players import client_of, make_player

DAY_MS = 24 * 3_600_000


def screen_of(world, seated):
    return Screen(seated.player.pk, seated.table, "en").update(seated.table, world.now_ms)


def people_at(seated):
    return {who.player_id for _, who in seated.table.people()}


def test_bots_of_ones_own_strength_come_after_eight_seconds(damaged_world):
    world = damaged_world
    seated = seek(world, rated_player(world, 1790))
    world.wait(7900)
    assert len(list(seated.table.occupants())) == 1
    world.wait(700)
    bots = [who for _, who in seated.table.occupants() if not who.player_id]
    assert [bot.bot_level in ("skilled", "master") for bot in bots] == [True, True]


def test_a_table_with_retired_bots_plays_on_and_keeps_their_names_and_ratings(
    world, pages, client, monkeypatch, caplog
):
    retired = iter(["seasoned", "expert"])
    monkeypatch.setattr(matching, "bot_for", lambda rating, random: next(retired))
    seated = deal(world, seek(world))
    world.play([seated], until=lambda state: state.turns >= 3)
    world.finish(seated.table_id)
    assert "a bot failed" not in caplog.text
    assert sorted(RankedHand.objects.get().ratings) == [1500, 1630, 1780]
    assert all(name in screen_of(world, seated) for name in ("Seasoned", "Expert"))
    assert "1630" in client.get(reverse("bot_card", args=["seasoned", 0])).text


def test_bots_come_at_once_if_nobody_else_could(world, newcomers_meet):
    world.empty_the_lobby()
    busy = world.sit()
    for each in (busy.player, player := make_player()):
        world.tables.attendance.arrive(each, each.pk)
    seated = seek(world, player)
    world.wait(1)
    assert seated.table.stage is Stage.SHUFFLING


def test_someone_in_the_lobby_of_another_process_is_waited_for(world, newcomers_meet):
    other = world.start_server()
    world.empty_the_lobby()
    other.tables.attendance.arrive("page", make_player().pk)
    other.tables.attendance.store(world.now_ms)
    seated = seek(world)
    world.wait(2000)
    other.tables.attendance.depart("page")
    other.tables.attendance.store(world.now_ms)
    world.wait(2500)
    assert seated.table.stage is Stage.WAITING
    other.tables.attendance.store(world.now_ms)
    world.wait(500)
    assert seated.table.stage is Stage.SHUFFLING


def test_three_near_equals_meet_at_once_and_see_nobody_before_it_is_binding(world, newcomers_meet):
    first, second = seek(world), seek(world)
    world.wait(2000)
    assert second.player.nickname not in screen_of(world, first)
    third = seek(world)
    world.wait(1)
    for each in (first, second, third):
        each.follow()
    assert people_at(first) == {each.player.pk for each in (first, second, third)}
    first.leave()
    deal(world, second, third)
    assert first.state.autoplay[first.seat]
    assert first.claim.table_id == second.table_id


def test_the_range_widens_as_they_wait_but_not_without_end(damaged_world):
    world = damaged_world
    low, middle, high, far = (seek(world, rated_player(world, r)) for r in (1500, 1700, 1800, 2900))
    world.wait(2900)
    assert len({each.claim.table_id for each in (low, middle, high)}) == 3
    world.wait(700)
    assert len({each.claim.table_id for each in (low, middle, high)}) == 1
    assert people_at(deal(world, far)) == {far.player.pk}


@pytest.mark.parametrize("go", ["leave", "disconnect"])
def test_someone_who_stops_waiting_loses_nothing_and_is_seated_with_nobody(
    world, newcomers_meet, go
):
    gone = seek(world)
    getattr(gone, go)()
    assert len(people_at(deal(world, seek(world)))) == 1
    world.wait(3000)
    assert (gone.claim, gone.table.closure) == (None, Closure.EMPTY)


def test_a_hand_moves_the_rating_and_no_coins_and_the_panel_says_why(world):
    seated = play_alone(world)
    change, player = RatingChange.objects.get(), Player.objects.get()
    assert (change.before, change.points) == (
        1500,
        seated.table.outcomes[seated.seat].occupant.tally,
    )
    assert standings.rated_now(player.pk) == (change.after, 1)
    assert (player.coins, player.career.hands, seated.claim) == (5000, 1, None)
    html = screen_of(world, seated)
    assert f"make <b>{change.par:+.1f}</b>; you made <b>{change.points:+}</b>" in html
    assert f'data-change="{change.after - 1500}"' in html


def test_a_ranked_hand_is_no_tournament_hand_in_a_career_or_for_a_task(world, pages):
    own = Task.objects.create(name_zh="排位", goal="play", scope="ranked", needed=5, reward=1)
    world.empty_the_lobby()
    client = client_of(player := make_player())
    seated = Seated(world, player, client.post("/ranked/play/").url.split("/")[-2])
    seated.connect()
    world.finish(deal(world, seated).table_id)
    results = client.get(f"/players/{player.pk}/").context["results"]
    assert [(str(name), tallies[-1].hands) for name, tallies in results] == [("Ranked play", 1)]
    assert [each.task for each in TaskProgress.objects.exclude(task__scope="")] == [own]


def parts_in(html):
    found = re.search(r'class="change-parts">(.*?)\s</span>', html, re.DOTALL)
    return {name: int(part) for name, part in re.findall(r"<span>(.*?) <b>(.*?)</b>", found[1])}


def test_even_a_small_allowance_is_shown_so_that_the_parts_add_up(damaged_world, pages):
    seated = deal(damaged_world, seek(damaged_world))
    RankedHand.objects.update(ratings=[1500 + 40 * (seat != seated.seat) for seat in range(3)])
    damaged_world.finish(seated.table_id)
    for html in (screen_of(damaged_world, seated), client_of(seated.player).get("/ranked/").text):
        parts = parts_in(html)
        assert list(parts) == ["Your play", "Stronger opponents"]
        assert sum(parts.values()) == RatingChange.objects.get().change


def test_par_is_worked_out_while_the_hand_runs_and_reaches_nobody(world, pages):
    world.empty_the_lobby()
    seated = deal(world, seek(world))

    before = screen_of(world, seated)
    run_jobs(JOBS, world.start_server().tables, slow=True)  # as if the dealing process had died
    pars = RankedHand.objects.get().pars
    assert pars == par_of(Hand.objects.get().opening_state())
    assert screen_of(world, seated) == before
    assert not client_of(seated.player).get("/ranked/").context["recent"]
    world.finish(seated.table_id)
    assert RankedHand.objects.get().pars == pars


def test_a_hand_that_ends_before_its_par_is_ready_gets_a_quick_one(world):
    play_alone(world)
    assert RankedHand.objects.get().pars == rough_par_of(Hand.objects.get().opening_state())


def test_the_change_commits_with_the_hand_or_not_at_all(world):
    world.empty_the_lobby()
    seated = deal(world, seek(world))
    with transaction.atomic():
        world.finish(seated.table_id)
        transaction.set_rollback(True)
    assert not Standing.objects.exists()
    world.finish(seated.table_id)
    world.finish(seated.table_id)
    assert (RatingChange.objects.count(), Standing.objects.get().hands) == (1, 1)


@pytest.mark.parametrize("go", ["leave", "disconnect"])
def test_a_leaver_cannot_gain_and_the_partner_cannot_lose(world, newcomers_meet, go):
    people = deal(world, *(seek(world) for _ in range(3)))
    world.play(people, until=lambda state: state.landlord is not None)
    leaver, partner = (each for each in people if each.seat != each.state.landlord)
    pars = [0, 0, 0]
    pars[leaver.seat], pars[partner.seat] = -99, 99
    RankedHand.objects.update(pars=pars)
    getattr(leaver, go)()
    world.wait(10_500)
    world.play([each for each in people if each is not leaver])
    changes = {change.seat: change.change for change in RatingChange.objects.all()}
    assert (changes.pop(leaver.seat), changes.pop(partner.seat)) == (0, 0)
    assert changes.popitem()[1] != 0
    assert "Your partner left, so you lose nothing <b>+" in screen_of(world, partner)


def test_leaving_does_not_dodge_a_loss(world):
    world.empty_the_lobby()
    seated = deal(world, seek(world))
    RankedHand.objects.update(pars=[60 if seat == seated.seat else -30 for seat in range(3)])
    seated.leave()
    with pytest.raises(claims.Busy):
        seek(world, seated.player)
    world.wait_for(lambda: seated.claim is None, step_ms=20_000)
    assert Standing.objects.get().rating < 1300


@pytest.mark.parametrize(
    ("rating", "weight", "best", "news"),
    [
        (1530, 19, None, "Your first rank: "),
        (1639, 120, 1639, "Promoted to Gold!"),
        (1639, 120, 1650, None),
        (1639, 5, None, None),
    ],
)
def test_a_rank_is_celebrated_once_a_season(damaged_world, rating, weight, best, news):
    world = damaged_world
    seated = deal(world, seek(world, rated_player(world, rating, weight, best)))
    RankedHand.objects.update(pars=[-30, -30, -30])
    world.finish(seated.table_id)
    html = screen_of(world, seated)
    assert news in html if news else "new-rank" not in html


def test_a_season_ends_with_a_badge_and_a_reset(damaged_world, calendar):
    world = damaged_world
    player = rated_player(world, 2000, 120)
    play_alone(world, player)
    last = Standing.objects.get().rating
    RankedSettings.objects.create(season_days=7)
    world.skip(5 * DAY_MS)
    run_jobs(JOBS, world.tables)
    assert client_of(player).get("/leaderboard/rating/").context["own_place"].figure == last
    world.skip(2 * DAY_MS)
    run_jobs(JOBS, world.tables)
    first, second = Season.objects.order_by("number")
    assert first.ended_at == second.started_at == first.started_at + timedelta(days=7)
    assert standings.rated_now(player.pk) == (1500 + round(0.8 * (last - 1500)), 60)
    page = client_of(player).get(f"/players/{player.pk}/").text
    assert "Season 1 · " in page
    assert "<polyline" in page
    assert client_of(player).get("/leaderboard/rating/").context["places"] == []


def test_a_hand_across_the_end_of_a_season_counts_for_the_new_one(world):
    player = play_alone(world).player
    seated = deal(world, seek(world, player))
    seasons.season_at(as_datetime(world.now_ms + 100 * DAY_MS))
    world.finish(seated.table_id)
    assert list(Standing.objects.order_by("season").values_list("season", "hands")) == [
        (1, 1),
        (2, 1),
    ]


def test_the_board_leaves_out_provisional_ratings(damaged_world, calendar, client):
    players = [
        rated_player(damaged_world, *rated) for rated in ((1600, 20), (2200, 19), (1700, 99))
    ]
    places = client.get("/leaderboard/rating/").context["places"]
    assert [(place.player, place.figure) for place in places] == [
        (players[2], 1700),
        (players[0], 1600),
    ]


def test_a_visitor_becomes_a_guest_and_is_seated(world, pages, client):
    assert "Play ranked" in client.get("/ranked/").text
    response = client.post("/ranked/play/", follow=True)
    assert response.redirect_chain == [(f"/tables/{Claim.objects.get().table_id}/", 302)]
    assert client.post("/ranked/play/").url == response.redirect_chain[0][0]


def test_switched_off_it_seats_nobody_and_running_hands_finish(world, pages, client):
    playing, waiting = deal(world, seek(world)), seek(world)
    RankedSettings.objects.create(is_on=False)
    with pytest.raises(Refusal, match="switched off"):
        seek(world)
    world.wait(1)
    world.finish(playing.table_id)
    assert (waiting.claim, RatingChange.objects.count()) == (None, 1)
    assert client.get("/compete/").url == "/daily/"
    assert "/ranked/" not in client.get("/tournaments/").text


def test_a_voided_hand_moves_no_rating(world):
    seated = deal(world, seek(world))
    interventions.void(world.tables, seated.table_id, seated.table.hand.slug)
    assert "cancelled" in screen_of(world, seated)
    assert (seated.claim, Standing.objects.count()) == (None, 0)


def test_deleting_an_account_removes_its_ratings(world, pages):
    deletion.delete_account(play_alone(world).player.pk, as_datetime(world.now_ms))
    assert (Standing.objects.count(), RatingChange.objects.count()) == (0, 0)


def _update(model, **values):
    return lambda: model.objects.update(**values)


@pytest.mark.parametrize(
    ("damage", "finding"),
    [
        (_update(Standing, rating=3000), "has rating = 3000"),
        (_update(RatingChange, after=3000), "has points and ratings"),
        (_update(Standing, takings=[[7, 1, -9000]]), "has taken = "),
        (_update(RatingChange, parts=[999, 0, 0, 0, 0]), "has the parts"),
        (_update(RankedHand, pars=[50, 0, 0]), "do not add up"),
        (_update(RankedHand, ratings=[9, 9, 9]), "sat down to hand"),
        (_update(RankedHand, pars=None), "cannot be worked out"),
        (lambda: RatingChange.objects.all().delete(), "has no change of rating"),
    ],
)
def test_the_audit_works_every_rating_out_again(damaged_world, damage, finding):
    play_alone(damaged_world)
    damage()
    assert finding in " ".join(audit.findings())


def test_the_admin_lists_ratings_and_saves_the_settings(world):
    player = play_alone(world).player
    client = client_of(make_player(is_staff=True, is_superuser=True))
    assert player.nickname in client.get("/admin/ranked/standing/").text
    form = client.get("/admin/ranked/rankedsettings/").url
    assert client.post(form, {"season_days": 6}).status_code == 200
    for days in (30, 31):
        assert client.post(form, {"season_days": days, "is_on": "on"}).status_code == 302
    assert RankedSettings.current().season_days == 31
