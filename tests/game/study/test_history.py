"""One's own hands: reviewing them, where the points go, filters and stars."""

import re

import pytest
from django.test import Client
from django.utils import timezone

from accounts.auth import deletion
from accounts.models import Player
from game import engine
from game.audit import accounts
from game.daily.models import Day
from game.engine import Action, Do
from game.study import audit
from game.study.coach import report as reports
from game.study.coach.reasons import Fault, Reason
from game.study.history import form, hand_list, reviewing, views
from game.study.history.findings import area_of, findings_in
from game.study.lessons import progress
from game.study.models import Learner, Mistake, Review, Star
from game.study.review import decision_on
from tests.accounts.support import client_of
from tests.game.daily.support import prepare_day
from tests.game.engine.staging import after, playing
from tests.game.study.test_coach import strong_seed, wasteful
from tests.game.thinking.support import busy_pool
from tests.support.hands import store_hand, store_loss, store_win
from tests.support.players import make_player

ENGLISH = {"accept-language": "en"}


@pytest.fixture
def player(db):
    return make_player("<i>Ann")


@pytest.fixture
def hand(player):
    return store_hand([player], choose=wasteful, seed=strong_seed())


def catch_up(player):
    return client_of(player).post("/drills/catch-up/", headers=ENGLISH)


def listed(client, player, **query):
    page = client.get(f"/players/{player.pk}/hands/", query)
    return [seat.hand for seat in page.context["seats"]]


def test_the_profile_catches_up_and_tells_only_its_owner(hand, player, monkeypatch):
    monkeypatch.setattr(views, "REVIEWED_AT_ONCE", 1)
    store_hand([player], choose=wasteful, seed=strong_seed())
    own, path = client_of(player), f"/players/{player.pk}/"
    assert 'hx-post="/drills/catch-up/"' in own.get(path).text
    with busy_pool():
        assert 'hx-trigger="load"' not in (busy := catch_up(player).text)
    assert "Master is busy" in busy
    assert "1 to go" in catch_up(player).text
    assert "reviewed" in catch_up(player)["HX-Trigger"]

    report, page = reports.report_on(hand.states(), 0), own.get(path).text
    assert f"<dd>{report.accuracy}%</dd>" in page
    assert "catch-up" not in page
    assert Mistake.objects.count() == 2 * len(report.mistakes) > 0
    for link in set(re.findall(r'href="(/(?:learn|drills/mistakes)/[^"]+)"', page)):
        assert "data-at=" in own.get(link, follow=True).text, link
    stranger, as_htmx = client_of(make_player()), ENGLISH | {"hx-target": "accuracy"}
    assert own.get(path, headers=as_htmx).text.strip().startswith('<section id="accuracy"')
    for each in (path, f"{path}hands/"):
        shown = stranger.get(each, headers=as_htmx).text
        assert not re.search('id="accuracy"|mistake|class="star"', shown)


def test_only_the_latest_are_reviewed_and_an_older_versions_review_is_made_again(
    player, monkeypatch
):
    monkeypatch.setattr(reviewing, "LATEST", 1)
    store_win(player)
    seat = store_hand([player], choose=wasteful, seed=strong_seed()).seats.get(seat=0)
    Review.objects.create(seat=seat, accuracy=100)
    catch_up(player)
    assert (Review.objects.get().mistake_count, reviewing.unreviewed(player.pk)) == (
        Mistake.objects.count(),
        [],
    )
    assert Review.objects.get().accuracy < 100


def test_the_pages_say_how_far_back_master_looks(player, monkeypatch):
    monkeypatch.setattr(reviewing, "LATEST", 7)
    for path in ("/drills/", f"/players/{player.pk}/hands/?mistake=on"):
        assert "your latest 7" in client_of(player).get(path, headers=ENGLISH).text
        assert "最近的 7 局" in client_of(player).get(path).text


def test_moves_that_the_clock_made_are_no_mistakes(player):
    def choose(state):
        is_own = state.waiting[0] == 0 and (state.landlord == 0 or state.landlord is None)
        if is_own and state.landlord is None:
            return Action(0, Do.BID, points=3)
        return Action(0, Do.AUTO) if is_own else wasteful(state)

    seat = store_hand([player], choose=choose, seed=strong_seed()).seats.get(seat=0)
    ((opening, entries, _),) = reviewing.as_played([seat])
    by_hand = [
        reports.action_of(event, state).as_dict()
        for state, event in zip(seat.hand.states(), seat.hand.states()[-1].history, strict=False)
    ]
    by_clock, in_person = findings_in([(opening, entries, 0), (opening, by_hand, 0)])
    assert (by_clock.mistakes, bool(in_person.mistakes)) == ([], True)


def test_a_secret_deal_waits_until_its_day_is_over(player):
    deal = prepare_day(timezone.now())[0]
    own = store_hand([player], venue="daily", seed=deal.seed, choose=wasteful)
    deal.attempts.create(hand=own, player=player, points=1, is_on_its_day=True)
    answer = catch_up(player)
    assert "once the day is over" in answer.text
    assert ("hx-post" in answer.text, answer.get("HX-Trigger")) == (False, None)
    assert (Review.objects.count(), Mistake.objects.count()) == (0, 0)
    Day.objects.update(is_closed=True)
    catch_up(player)
    assert Mistake.objects.exists()
    Day.objects.update(is_closed=False)
    assert "still secret" in findings()[0]


@pytest.mark.parametrize(
    ("hands", "moves", "fault", "area"),
    [
        ("3579JK 468TQA 3579JK", "", None, "leading"),
        ("3579JK 468TQA 3579JK", "3", None, "following"),
        ("3579JK 468TQA 3579JK", "3", Fault.LOW_BLOCK, "partner"),
        ("3579JK 468TQA 3579JK", "3 4", None, "partner"),
        ("3579JK 468T 3579JK", "", None, "ending"),
    ],
)
def test_a_mistake_is_put_under_its_part_of_the_game(hands, moves, fault, area):
    state = after(playing(hands), moves)
    view = engine.view_of(state, state.waiting[0])
    decision = decision_on(state, view.action_for(view.moves()[0]))
    assert area_of(reports.Mistake(decision, fault and Reason(fault))) == area


def test_the_profiles_figures_come_from_what_is_stored(player):
    kinds = [[Fault.PASSED], [Fault.PARTNERS_TRICK] * 2, [], []]
    for accuracy, mistakes in zip((60, 90, None, 90), kinds, strict=True):
        seat = store_win(player).seats.get(seat=0)
        Review.objects.create(seat=seat, accuracy=accuracy, mistakes=mistakes)
    for move, (area, cost) in enumerate([("leading", 10), ("leading", 15), ("ending", 75)]):
        Mistake.objects.create(player=player, seat=seat, move=move, area=area, cost=cost)
    summary = form.summary_of(player.pk)
    assert (summary.hands, summary.accuracy, summary.habit[1:]) == (4, 80, (2, "partner"))
    assert summary.chart.ticks[0] == 80
    assert [(leak.area, leak.times, leak.percent) for leak in summary.leaks[:3]] == [
        ("ending", 1, 75),
        ("leading", 2, 25),
        ("bidding", 0, 0),
    ]


def test_hands_are_filtered_for_their_owner_alone(player):
    won, lost = store_win(player), store_loss(player)
    private = store_win(player, as_landlord=False, venue="private")
    for hand, count in ((won, 0), (lost, 2)):
        Review.objects.create(seat=hand.seats.get(seat=0), mistake_count=count)
    own = client_of(player)
    own.post(f"/hands/{won.slug}/star/?on")
    for query, hands in [
        ({"role": "landlord"}, [won]),
        ({"role": "farmer", "result": "won"}, [private]),
        ({"result": "lost"}, [lost]),
        ({"table": "room"}, [lost, won]),
        ({"mistake": "on"}, [lost]),
        ({"starred": "on"}, [won]),
        ({"starred": "on", "result": "lost"}, []),
        ({"role": "\0", "table": "x", "before": "9" * 30, "result": "won"}, [private, won]),
    ]:
        assert listed(own, player, **query) == hands, query
        assert listed(Client(), player, **query) == [lost, won], query
    alone = own.get(f"/players/{player.pk}/hands/?role=farmer", headers={"hx-target": "hand-page"})
    assert alone.text.strip().startswith('<div id="hand-page"')
    assert "no-store" in alone["Cache-Control"]  # or Back would show it as the page


@pytest.mark.parametrize(
    ("size", "searched", "numbers"), [(9, 2, [[], [2], [0]]), (1, 9, [[2], [0]]), (2, 6, [[2, 0]])]
)
def test_a_page_ends_when_full_or_at_its_limit(player, monkeypatch, size, searched, numbers):
    monkeypatch.setattr(hand_list, "MOST_SEARCHED", searched)
    hands = [(store_loss if lost else store_win)(player) for lost in (1, 0, 1, 0, 0, 0)]
    found, before = [], 2**40
    while before:
        chosen = {"result": "lost", "before": before}
        seats, before = hand_list.page_of(player.pk, chosen, is_own=True, size=size)
        found.append([hands.index(seat.hand) for seat in seats])
    assert found == numbers


def test_only_ones_own_finished_hand_is_starred_and_twice_is_once(player):
    own, path = client_of(player), f"/hands/{store_win(player).slug}/star/"
    assert all('aria-pressed="true"' in own.post(f"{path}?on").text for _ in range(2))
    review, other = path.removesuffix("star/"), client_of(make_player())
    assert 'class="star" aria-pressed="true"' in own.get(review).text
    assert 'class="star"' not in other.get(review).text + Client().get(review).text
    assert other.post(path).status_code == 404
    assert "HX-Refresh" in Client().post(path)
    running = store_hand([player], stop_after=5)
    assert own.post(f"/hands/{running.slug}/star/?on").status_code == 404
    assert Star.objects.count() == 1
    assert all('aria-pressed="false"' in own.post(path).text for _ in range(2))
    assert Star.objects.count() == 0


def findings():
    found = []
    for model, check in [
        (Mistake, audit.mistakes),
        (Learner, audit.learners),
        (Review, audit.reviews),
        (Star, audit.stars),
    ]:
        found += check(list(model.objects.values_list("pk", flat=True)))
    deleted = list(Player.objects.exclude(deleted_at=None).values_list("pk", flat=True))
    return [*found, *accounts.findings(deleted)]


def test_the_admin_lists_it_all_and_deleting_the_account_removes_it(hand, player, admin_client):
    models, seat = (Learner, Review, Mistake, Star), hand.seats.get(seat=0)
    again = {seat.pk: findings_in(reviewing.as_played([seat]))[0]}
    catch_up(player), reviewing.keep(player.pk, again)  # as from two tabs at once
    progress.finish(player.pk, "bombs")
    hand_list.set_star(seat, is_on=True)
    for model in models:
        page = admin_client.get(f"/admin/practice/{model._meta.model_name}/").text
        assert "&lt;i&gt;Ann" in page
        assert hand.slug not in page
    assert findings() == []
    deletion.delete_account(player.pk, timezone.now())
    reviewing.keep(player.pk, again)  # as by a request that was under way
    assert [model.objects.count() for model in models] == [0] * 4
    assert Client().get(f"/players/{player.pk}/hands/").status_code == 404

    other = make_player()
    Learner.objects.create(player=player, lessons=["no such"])
    Review.objects.create(seat=seat, accuracy=101)
    Mistake.objects.create(player=other, seat=seat, move=0, area="no such", cost=10)
    Star.objects.create(player=other, seat=seat)
    assert len(findings()) == 8
