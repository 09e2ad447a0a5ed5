import re
from collections import Counter
from datetime import timedelta
from fractions import Fraction
from hashlib import sha256

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import Player
from accounts.models.player import FOR_GOOD
from accounts.refusals import Refusal
from game import audit, engine
from game.bots import Level, decide
from game.daily import choosing, days, scores, tally, venue
from game.daily.jobs import JOBS
from game.daily.models import Attempt, DailySettings, Day, DayDeal, DealSet
from game.friends.models import Tie
from game.hands.models import Hand
from game.tables.play import interventions, moves
from game.tables.screen.viewer import Screen
from game.tables.state.snapshot import Stage
from tests.ddz_site.test_urls import paths
from tests.game.daily import support
from tests.game.tables.world import Seated
from tests.game.thinking.support import busy_pool
from tests.support.jobs import run_jobs
from tests.support.players import client_of, make_player

DAY_MS = 24 * 3_600_000
pytestmark = pytest.mark.usefixtures("calendar")


def begin(world, deal, player=None):
    player = player or make_player()
    deal = DayDeal.objects.get(pk=deal.pk)
    seated = Seated(world, player, venue.sit(world.tables, player, deal))
    seated.connect()
    world.wait(1)
    assert seated.table.stage is Stage.PLAYING
    return seated


def play(world, deal, player=None, level=Level.NORMAL):
    """The person plays as that level would, and masters answer."""
    seated = begin(world, deal, player)

    def play_on(draft):
        while hand := draft.table.running_hand:
            (seat,) = hand.state.waiting
            view = engine.view_of(hand.state, seat)
            moves.perform(draft, decide(view, level if seat == deal.seat else Level.MASTER))

    world.tables.change(seated.table_id, play_on)
    return seated


def next_day(world):
    world.skip(DAY_MS)
    run_jobs(JOBS, world.tables)


def places(day):
    return scores.Scores(DealSet(Day.objects.get(pk=day)), timezone.now()).places().shown


def test_the_chosen_deals_have_both_roles_and_play_decides_each():
    chosen = choosing.choose(f"{number:064x}" for number in range(1000))
    roles = Counter()
    for _, seat, by_level in chosen:
        settlements = [engine.settle(played.state) for played in by_level.values()]
        (role,) = {each.landlord == seat for each in settlements}
        roles[role] += 1
        assert {each.has_won(seat) for each in settlements} == {True, False}
    assert roles == {True: 3, False: 3}


def test_matchpoints():
    field = Counter({6: 1, 2: 2, -4: 2})
    inside = [tally.matchpoints(points, field, is_in_it=True) for points in (6, 2, -4)]
    assert inside == [1, Fraction(5, 8), Fraction(1, 8)]
    outside = [tally.matchpoints(points, field, is_in_it=False) for points in (9, 2, 0)]
    assert outside == [1, Fraction(3, 5), Fraction(2, 5)]


def test_the_same_moves_get_the_same_answers_on_any_process(world, deals):
    histories = []
    for _ in range(2):
        seated = begin(world, deals[1])
        assert seated.seat == deals[1].seat
        seated.send("randomness", commitment=seated.table.commitment_for(seated.seat), value="abc")
        world.play([seated])
        histories.append((seated.state.deal, seated.state.history))
        world.servers = [world.start_server()]
    assert histories[0] == histories[1]


def test_each_deal_is_played_once_and_for_nothing_but_its_score(world, deals):
    player = play(world, deals[0]).player
    with pytest.raises(Refusal, match="only once"):
        begin(world, deals[0], player)
    player.refresh_from_db()
    assert (player.coins, player.experience, player.has_played) == (5000, 0, False)


def test_the_first_person_has_three_bots_to_beat_and_ties_with_the_one_copied(world, deals):
    player = make_player()
    for deal in deals:
        seated = play(world, deal, player, Level.MASTER)
    by_who = {place.who: place for place in places(deals[0].day_id)}
    assert set(by_who) == {player.pk, *Level}
    assert by_who[player.pk]._replace(who="master") == by_who["master"]
    assert sum(place.percent for place in by_who.values()) == pytest.approx(200, abs=0.2)
    assert "See the standings" in Screen(player.pk, seated.table, "en").update(seated.table, 0)

    page = client_of(player).get("/daily/")
    assert (page.context["streak"], page.text.count(">Bot<")) == (1, 3)
    line = page.text.split('aria-label="A line to share">')[1].split("</textarea>")[0]
    own = by_who[player.pk]
    assert line.splitlines()[1:] == [
        f"{page.context['card'].squares} {own.percent}% · {own.place}/4",
        f"http://testserver/daily/{deals[0].day_id}/",
    ]
    for streak in (1, 0):
        next_day(world)
        assert scores.streak_of(player.pk, timezone.localdate()) == streak


def test_a_lost_connection_is_waited_for_and_an_abandoned_deal_is_played_out(world, deals):
    seated = begin(world, deals[0])
    seated.disconnect()
    world.wait(100_000)
    assert (seated.timeouts, seated.occupant.absence.escapes) == (0, 0)
    world.wait_for(lambda: seated.claim is None, step_ms=30_000)
    assert Attempt.objects.get(player=seated.player).points


def test_a_table_that_was_never_seen_does_not_use_up_the_try(world, deals):
    player = make_player()
    venue.sit(world.tables, player, deals[0])
    world.wait(21_000)
    play(world, deals[0], player)


def test_a_deal_that_is_running_at_midnight_counts_and_keeps_the_day_secret(world, deals, client):
    day, seated = deals[0].day_id, begin(world, deals[0])
    replay = f"/hands/{deals[0].attempts.first().hand.slug}/"
    next_day(world)
    assert client.get(replay).status_code == 403
    with pytest.raises(Refusal, match="That day is over"):
        begin(world, deals[1])
    world.finish(seated.table_id)
    run_jobs(JOBS, world.tables)
    assert seated.player.pk in [place.who for place in places(day)]
    assert client.get(replay).status_code == 200


def test_no_route_shows_a_deal_to_anyone_who_has_not_finished_it(world, deals):
    deal, operator = deals[0], make_player(is_staff=True, is_superuser=True)
    finished, running = play(world, deal), begin(world, deal)
    voided = begin(world, deal)
    interventions.void(world.tables, voided.table_id, voided.table.hand.slug)
    play(world, deals[1], operator)
    day, hands = deal.day_id.isoformat(), Hand.objects.filter(seed=deal.seed)
    asked = {
        path
        for hand in hands
        for path in paths(
            slug=hand.slug,
            table_id=hand.table_id or 1,
            object_id=hand.pk,
            pk=finished.player.pk,
            when=day,
        )
        if re.match("/(hands|tables|daily|players|watch|admin/game/hand|admin/daily/day)/", path)
    }
    for client in (Client(), client_of(operator), client_of(voided.player)):
        for path in asked:
            content = client.get(path).getvalue()
            assert deal.seed.encode() not in content, path
            assert b"data-card" not in content, path
    for path in ("/watch/", f"/players/{finished.player.pk}/"):
        page = Client().get(path).text
        assert not [hand for hand in hands if hand.slug in page or f"/{hand.table_id}/" in page]
    for seated in (finished, running):
        frame = Screen(operator.pk, seated.table, "en").update(seated.table, world.now_ms)
        assert frame.startswith('<i id="go"')

    other = f"/hands/{deal.attempts.first().hand.slug}/"
    assert "Play it first" in client_of(running.player).get(other).text
    assert deal.seed in client_of(finished.player).get(other).text


def test_after_a_deal_the_field_and_the_best_way_are_shown(world, deals):
    def spread(deal):
        points = dict(deal.attempts.values_list("bot_level", "points"))
        return max(points.values()) - points["easy"]

    deal = max(deals, key=spread)
    player = play(world, deal, level=Level.EASY).player
    page = client_of(player).get(f"/daily/{deal.day_id}/{deal.number}/")
    assert sum(result["count"] for result in page.context["results"]) == 4
    best, (move, theirs, own) = page.context["best"], page.context["parting"]
    assert best.points == page.context["results"][0]["points"]
    assert theirs.seat == own.seat == deal.seat
    assert f"/hands/{best.hand.slug}/?seat={deal.seat}&amp;move={move}" in page.text


def test_the_seal_is_shown_first_and_can_be_checked_afterwards(world, deals):
    client = client_of(make_player())
    seal = client.get("/daily/").text.split('id="commitment">')[1][:64]
    next_day(world)
    text = client.get(f"/daily/{deals[0].day_id}/").text.split('id="sealed">')[1].split("<")[0]
    assert sha256(text.encode()).hexdigest() == seal
    assert text == "|".join([f"daily|{deals[0].day_id}", *(f"{d.seed}:{d.seat}" for d in deals)])


def test_the_archive_can_be_played_again_and_again_but_moves_no_place(world, deals, client):
    next_day(world)
    final, player = places(deals[0].day_id), make_player()
    for _ in range(2):
        play(world, deals[0], player)
    assert places(deals[0].day_id) == final
    assert "1 / 6" in client_of(player).get("/daily/archive/").text


def test_the_first_visitor_has_the_day_prepared_and_tomorrow_stays_hidden(
    world, client, monkeypatch
):
    names = iter(["guests today", "today", "tomorrow", "guests tomorrow"])
    with busy_pool():
        assert "/daily/prepare/" in client.post("/daily/prepare/").text
    monkeypatch.setattr(days, "_choose", lambda *which: support._choices(next(names)))
    assert "/daily/prepare/" in client.get("/daily/").text
    for _ in range(2):
        assert client.post("/daily/prepare/")["HX-Refresh"]
    run_jobs(JOBS, world.tables, slow=True)
    today = Day.objects.get().date
    assert client.post(f"/daily/{today}/1/play/").url.startswith("/tables/")
    member = client_of(make_player())
    assert member.post(f"/daily/{today}/1/play/").url == "/daily/"
    assert "/daily/prepare/" in member.get("/daily/").text
    member.post("/daily/prepare/")
    play(world, DayDeal.objects.last())
    run_jobs(JOBS, world.tables, slow=True)
    tomorrow = Day.objects.get(pk=today + timedelta(days=1))
    assert client.get(f"/daily/{tomorrow}/").status_code == 404
    assert client.post(f"/daily/{tomorrow}/1/play/").status_code == 404
    assert days.secret_from(None).count() == 24


def test_a_voided_hand_can_be_played_again(world, deals):
    seated = begin(world, deals[0])
    interventions.void(world.tables, seated.table_id, seated.table.hand.slug)
    play(world, deals[0], seated.player)
    assert Attempt.objects.get(player=seated.player).points


def test_switched_off(world, deals, client):
    DailySettings.objects.create(is_on=False)
    assert "switched off" in client.get("/daily/").text
    with pytest.raises(Refusal, match="switched off"):
        begin(world, deals[0])


def test_the_score_is_the_mean_so_far_until_the_day_closes(world, deals):
    player = make_player()
    for deal in deals[:2]:
        play(world, deal, player, Level.MASTER)
    client, day = client_of(player), deals[0].day_id
    page = client.get("/daily/")
    total = sum(tile.share for tile in page.context["card"].tiles[:2])
    assert total > 0
    mean = scores.as_percent(total / 2)
    assert f"Your average so far: <strong>{mean}%" in page.text
    assert places(day)[-1] == (None, player.pk, mean, 2)
    next_day(world)
    (final,) = (place for place in places(day) if place.who == player.pk)
    assert (final.place is not None, final.percent) == (True, scores.as_percent(total / 6))
    assert f"Your score: <strong>{final.percent}%" in client.get(f"/daily/{day}/").text


@pytest.mark.parametrize("has_closed", [False, True])
def test_no_list_names_a_player_whom_the_boards_leave_out(damaged_world, deals, has_closed):
    deal, cheat = deals[0], make_player("Cheat")
    play(damaged_world, deal, cheat)
    Attempt.objects.filter(player=cheat).update(points=99)
    friend = play(damaged_world, deal).player
    for one, other in ((friend, cheat), (cheat, friend)):
        Tie.objects.create(player=one, other=other, kind="friend", made_at=timezone.now())
    if has_closed:
        next_day(damaged_world)
    day, client = f"/daily/{deal.day_id}/", client_of(friend)
    pages = (day, f"{day}?among=friends", f"{day}1/")
    assert all("Cheat" in client.get(page).text for page in pages)
    measures = {"banned_until": FOR_GOOD, "is_off_the_boards": True, "deleted_at": timezone.now()}
    for field, value in measures.items():
        Player.objects.filter(pk=cheat.pk).update(**{field: value})
        assert not any("Cheat" in client.get(page).text for page in pages), field
        cheat.save()


@pytest.mark.parametrize(
    ("damage", "finding"),
    [
        (lambda mine: mine.update(points=99), "another player or result"),
        (
            lambda mine: mine.update(deal=DayDeal.objects.get(number=4)),
            "is not on the deal",
        ),
        (lambda mine: mine.delete(), "counts for no day"),
    ],
)
def test_the_audit(damaged_world, deals, damage, finding):
    damage(Attempt.objects.filter(player=play(damaged_world, deals[0]).player))
    assert finding in " ".join(audit.findings())
