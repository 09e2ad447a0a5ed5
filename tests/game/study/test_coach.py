import re
from functools import cache

import pytest
from django.test import Client
from django.utils import timezone, translation

from accounts.models import Transfer
from game import bots, engine
from game.bots.analysis import win_chances
from game.engine import Action, Do, Rules
from game.engine.view import set_aside
from game.hands.models import Career, Hand
from game.study import review
from game.study.coach.report import report_on
from game.study.coach.telling import told
from tests.accounts.support import client_of
from tests.game.daily.support import prepare_day
from tests.game.engine.staging import after, playing
from tests.game.study.support import Sitting
from tests.game.study.test_review import masters_hand
from tests.game.thinking.support import busy_pool
from tests.support.hands import store_hand, store_void_hand
from tests.support.players import make_player

HTMX = {"hx-request": "true"}
ENGLISH = {"accept-language": "en"}


def states_in(hand):
    return hand.states()


def wasteful(state):
    """Seat 0 is landlord, and makes the moves that master likes least."""
    seat = state.waiting[0]
    if state.phase is not engine.Phase.PLAYING:
        return (
            Action(0, Do.BID, points=3)
            if (seat, state.landlord) == (0, None)
            else Action(seat, Do.PASS)
        )
    view = engine.view_of(state, seat)
    if seat:
        return bots.decide(view, bots.Level.NORMAL)
    return min(win_chances(view), key=lambda pair: pair[1])[0]


@cache
def strong_seed():
    """The first deal that gives seat 0 both jokers and three 2s, so that it has much to lose."""
    for number in range(10_000):
        deal = engine.shuffle(Rules.of("classic"), str(number))
        held = [card[0] if card[0] == "2" else card for card in deal.hands[0] + deal.bottom]
        if {"BJ", "RJ"} <= set(held) and held.count("2") >= 3:
            return str(number)
    raise AssertionError


@pytest.fixture
def player(db):
    return make_player("<i>Ann")


@pytest.fixture
def hand(player):
    return store_hand([player], choose=wasteful, seed=strong_seed())


def test_master_plays_with_full_accuracy():
    states = masters_hand("1")
    report = report_on(states, states[-1].landlord)
    assert (report.accuracy, report.mistakes) == (100, [])


@pytest.mark.parametrize(
    ("cost", "grade"), [(0.09, None), (0.11, "slip"), (0.21, "mistake"), (0.31, "blunder")]
)
def test_a_move_is_graded_by_the_chance_that_it_cost(monkeypatch, cost, grade):
    state = playing("359K 467 8TJ")
    advised = engine.view_of(state, 0).action_for(engine.view_of(state, 0).moves()[-1])
    monkeypatch.setattr(review, "win_chances", lambda view: [(advised, 0.5), (advised, 0.5)])
    monkeypatch.setattr(review, "win_chance", lambda view, made: 0.5 - cost)
    end = after(state._replace(history=()), "3")
    assert review.review([state._replace(history=()), end], 0)[0].grade == grade


def test_the_judgement_does_not_depend_on_cards_that_were_hidden(hand):
    states = states_in(hand)
    swapped = [s._replace(hands=(s.hands[0], *swap(*s.hands[1:]))) for s in states]
    assert review.review(swapped, 0) == review.review(states, 0)


def swap(one, other):
    both = other + one
    return both[: len(one)], both[len(one) :]


def test_automatic_moves_are_not_the_players_choices(player):
    def choose(state):
        is_own = state.phase is engine.Phase.PLAYING and state.waiting == (0,)
        return Action(0, Do.AUTO) if is_own else wasteful(state)

    hand = store_hand([player], choose=choose, seed=strong_seed())
    assert report_on(states_in(hand), 0)[1:] == (None, [])
    page = Client(headers=ENGLISH).get(f"/hands/{hand.slug}/coach/").text
    assert "no choice of cards to judge" in page


def test_an_answer_that_is_never_graded_is_not_called_good(player):
    hand = store_hand([player], rules=Rules.of("two"), landlord=None, seed=strong_seed())
    seat = next(seat for seat in (0, 1) if not review.review(hand.states(), seat)[0].agrees)
    page = Client(headers=ENGLISH).get(f"/hands/{hand.slug}/coach/?seat={seat}").text
    assert ("Not graded" in page, "Good enough" in page) == (True, False)


def test_a_review_rounds_no_guess_up_to_certain_and_says_what_accuracy_counts(hand, monkeypatch):
    monkeypatch.setattr("game.study.coach.views.ask", lambda request, work: work())
    monkeypatch.setattr(review, "win_chance", lambda view, made: 0.998)
    page = Client(headers=ENGLISH).get(f"/hands/{hand.slug}/coach/").text
    assert re.search(r"As played <b>(\d+)% to win", page)[1] == "99"
    assert "Card-play accuracy" in page


def test_each_address_is_a_view_of_the_one_review(hand, client):
    report, path = report_on(states_in(hand), 0), f"/hands/{hand.slug}"
    tries = [str(mistake.decision.number - 1) for mistake in report.mistakes]
    costliest = max(report.decisions, key=lambda decision: decision.cost).number
    for view in ("coach", "analysis"):
        page = client.get(f"{path}/{view}/").text
        assert re.findall(r'primary small" href="\S+move=(\d+)', page) == tries
        assert f'class="replay own-view" data-move="{costliest}"' in page
        assert "<i>Ann" not in page
    assert 'class="replay" data-move="0"' in client.get(f"{path}/coach/?move=0&cards=all").text
    replay = client.get(f"{path}/").text
    assert 'class="replay" data-move="0"' in replay
    panels = client.get(re.search(r'hx-get="(\S+analysis\S+)"', replay)[1], headers=HTMX).text
    assert panels.strip().replace(" hidden", "") in page.replace(" hidden", "")


def test_a_kept_review_says_you_only_to_the_player(hand, player):
    path = f"/hands/{hand.slug}/coach/?seat=0"
    pages = [each.get(path, headers=ENGLISH).text for each in (client_of(player), Client())]
    assert ["Here “you” are" in page for page in pages] == [False, True]


def test_with_no_rule_to_name_both_moves_are_played_out(hand, monkeypatch):
    monkeypatch.setattr("game.study.coach.report.reason_for", lambda view, made, better: None)
    states = states_in(hand)
    report = report_on(states[:10], 0)
    decision, reason, lines = report.mistakes[0]
    assert (reason, [line.events[0] for line in lines]) == (
        None,
        [decision.made.event, decision.better.event],
    )
    for line in lines:
        state = states[decision.number - 1]
        for event in line.events:
            state = engine.apply(state, review.action_of(event, state))
        assert engine.settle(state).has_won(0) == line.has_won
    with translation.override("en"):
        rows = next(each for each in told(report, list(hand.seats.all())) if each.grade).rows
    assert [row.line.endswith("→ Won") for row in rows] == [line.has_won for line in lines]


def test_a_two_player_hand_is_coached_analysed_and_played_again(player):
    def grabbing_twice(state):
        if state.phase is engine.Phase.PLAYING:
            return min(win_chances(engine.view_of(state, state.waiting[0])), key=lambda p: p[1])[0]
        return Action(state.waiting[0], (Do.CALL, Do.GRAB, Do.GRAB, Do.PASS)[len(state.history)])

    hand = store_hand([player], rules=Rules.of("two"), choose=grabbing_twice, seed="1")
    client, path = Client(headers=ENGLISH), f"/hands/{hand.slug}"
    pages = "".join(client.get(f"{path}/coach/?seat={seat}").text for seat in (0, 1))
    assert "2 cards conceded" in pages
    assert "partner" not in pages
    assert "Try again from here" in client.get(f"{path}/analysis/").text
    table = Sitting(client, f"{path}/play/?seat=1&move=4")
    assert not [card for card in set_aside(hand.states()[0]) if f'"{card}"' in table.seen]
    assert "In the real hand" in play_out(table)


def test_a_busy_coach_says_so_and_reloads_nothing(hand, player):
    client, htmx = client_of(player), {"hx-request": "true"}
    with busy_pool():
        assert "Master is busy" in client.get(f"/hands/{hand.slug}/coach/", headers=ENGLISH).text
        assert client.get(f"/hands/{hand.slug}/analysis/", headers=htmx).status_code == 200
    client.get(f"/hands/{hand.slug}/coach/")
    with busy_pool():
        assert 'class="chances"' in client.get(f"/hands/{hand.slug}/coach/").text


def play_out(table):
    for _ in range(60):
        if 'data-stage="closed"' in table.seen:
            return table.frames[-1]
        if plays := re.search(r'data-plays="([^,"]+)', table.send("hint")):
            if 'id="chooser"' in (shown := table.send("play", cards=plays[1].split())):
                table.send("play", cards=plays[1].split(), stand_ins=stand_ins_in(shown))
        else:
            table.send("pass")
    raise AssertionError


def stand_ins_in(chooser):
    return [int(n) for n in re.search(r"stand_ins&quot;: \[(.*?)\]", chooser)[1].split(",")]


def test_trying_again_starts_from_the_move_hides_the_others_and_counts_for_nothing(hand, player):
    def stored():
        return Hand.objects.count(), Transfer.objects.count(), list(Career.objects.values())

    before, state = stored(), states_in(hand)[10]
    table = Sitting(client_of(player), f"/hands/{hand.slug}/play/?seat={state.waiting[0]}&move=10")
    assert sorted(table.held) == sorted(state.hands[state.waiting[0]])
    hidden = {*sum(state.hands, ())} - {*table.held, *state.deal.bottom}
    table.send("history")
    assert not [card for card in hidden if f'"{card}"' in table.seen]
    assert "data-cue" in play_out(table)
    assert stored() == before


@pytest.mark.parametrize(
    "rules",
    [Rules.of("classic", wild="card"), Rules.of("happy", wild="rank")],
    ids=["card", "happy"],
)
def test_a_visitor_plays_a_whole_deal_from_any_seat(player, rules):
    hand = store_hand([player], rules=rules, seed="1")
    table = Sitting(Client(headers=ENGLISH), f"/hands/{hand.slug}/play/?seat=2")
    assert set(hand.deal["hands"][2]) <= set(table.held)
    assert f"http://testserver/hands/{hand.slug}/play/?seat=2&amp;move=0" in table.page
    if 'data-stage="closed"' not in table.page:
        table.send("call") if rules.mode == "happy" else table.send("bid", points=3)
    assert "In the real hand, this seat made" in play_out(table)


@pytest.mark.parametrize(
    "query", ["seat=9&move=9999", "seat=x&move=-1", "at=%00", "move=" + "9" * 5000]
)
def test_a_strange_address_still_opens_the_deal(hand, client, query):
    assert len(Sitting(client, f"/hands/{hand.slug}/play/?{query}").held) >= 17


def test_the_super_double_is_offered_where_the_deal_had_it(player):
    hand = store_hand([player], rules=Rules.of("happy", super_double=True), seed="1")
    move = next(n for n, s in enumerate(states_in(hand)) if s.phase is engine.Phase.DOUBLING)
    table = Sitting(Client(), f"/hands/{hand.slug}/play/?seat=0&move={move}")
    table.send("double", times=4)
    assert "<dd>×4</dd>" in Sitting(Client(), f"{table.path}&at={table.at}").page


def test_a_hand_that_was_not_finished_is_reviewed_as_far_as_it_went(player, client):
    hand = store_void_hand([player])
    assert 'id="mistakes"' in client.get(f"/hands/{hand.slug}/coach/").text


def test_a_secret_deal_stays_shut_even_with_a_link_and_a_position_from_one_who_may_see_it(player):
    deal = prepare_day(timezone.now())[0]
    hand = deal.attempts.first().hand
    own = store_hand([player], venue="daily", seed=deal.seed)
    deal.attempts.create(hand=own, player=player, points=1, is_on_its_day=True)
    table = Sitting(client_of(player), f"/hands/{hand.slug}/play/?seat=1&move=6")
    for stranger in (Client(), client_of(make_player())):
        for page in ("coach", "analysis", "play"):
            for slug in (hand.slug, own.slug):
                assert stranger.get(f"/hands/{slug}/{page}/").status_code == 403
        message = {"do": "history", "at": table.at}
        assert stranger.post(table.path, message, "application/json").status_code == 403
