"""错题本 and the bidding drill, used as the practice table's script does."""

import re
from datetime import date, timedelta
from random import Random

import pytest
from django.test import Client

from game import engine
from game.bots.neural.staking import answer_values
from game.engine import Action, Do, Phase, Rules
from game.engine.view import set_aside
from game.hands.templatetags.hands import signed
from game.study import review
from game.study.drills import bidding, judging, notebook, views
from game.study.history import reviewing
from game.study.history.findings import findings_in
from game.study.models import Mistake
from tests.accounts.support import client_of
from tests.game.engine.random_play import EVERY_RULE_SET, random_hand
from tests.game.study.support import Sitting
from tests.game.study.test_coach import strong_seed, wasteful
from tests.game.thinking.support import busy_pool
from tests.support.hands import store_hand
from tests.support.players import make_player

TODAY = date(2027, 3, 1)


@pytest.fixture
def player(db):
    return make_player()


def in_english(client):
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "en"
    return client


def reviewed(player, **options):
    seat = store_hand([player], **options).seats.get(seat=0)
    reviewing.keep(player.pk, {seat.pk: findings_in(reviewing.as_played([seat]))[0]})
    return seat.hand, list(Mistake.objects.filter(seat=seat).order_by("pk"))


def graded_in(hand):
    return [decision for decision in review.review(hand.states(), 0) if decision.grade]


def answer(table, event, wild_rank=None):
    if event.do is Do.COUNTER:
        return table.send("no-counter" if event.times == review.NO_COUNTER else "do-counter")
    if event.play:
        action = Action.playing(event.seat, event.play, wild_rank)
        return table.send("play", cards=action.cards, stand_ins=action.stand_ins)
    more = {Do.BID: {"points": event.points}, Do.DOUBLE: {"times": event.times}}
    return table.send(event.do.value, **more.get(event.do, {}))


def reckless(seed):
    """Seat 0 takes whatever it is offered, and plays at random. The others challenge it."""
    rng = Random(seed)

    def choose(state):
        seat = state.waiting[0]
        view = engine.view_of(state, seat)
        if Do.COUNTER in engine.view_of(state, 0).offers and seat:  # out of turn
            return Action(0, Do.COUNTER)
        if state.phase is Phase.PLAYING and not state.events(Do.AUTOPLAY):
            return Action(0, Do.AUTOPLAY, on=True)  # and yet it moves in person
        if state.phase is Phase.PLAYING:
            moves = view.moves(cheapest_wings=True)
            return view.action_for(rng.choice(moves)) if moves else Action(seat, Do.PASS)
        if seat and state.landlord is None:
            return Action(seat, Do.PASS)
        (do,) = view.offers - {Do.PASS, Do.REVEAL, Do.AUTOPLAY, Do.AUTO}
        return Action(seat, do, points=3 if do is Do.BID else 0)

    return choose


def test_every_kind_of_mistake_is_asked_from_what_the_seat_saw_and_marked_as_in_the_review(player):
    client, kinds = in_english(client_of(player)), set()
    for rules in (Rules.of("classic"), Rules.of("happy", wild="rank"), Rules.of("two")):
        hand, mistakes = reviewed(player, rules=rules, choose=reckless(1), seed="1")
        for mistake, decision in zip(mistakes, graded_in(hand), strict=True):
            kinds.add(decision.made.event.do)
            state, wild_rank = hand.states()[mistake.move], decision.view.wild_rank
            unseen = {*sum(state.hands[1:], state.deal.bottom), *set_aside(state)}
            unseen -= {*decision.view.bottom, state.deal.face_up}
            for option, heading in ((decision.made, "Not quite"), (decision.better, "Right: m")):
                table = Sitting(client, f"/drills/mistakes/{mistake.pk}/")
                assert sorted(table.held) == sorted(decision.view.cards)
                assert "take-over" not in table.page
                table.send("history")
                assert heading in answer(table, option.event, wild_rank)
                assert not [card for card in unseen if f'"{card}"' in table.seen]
                assert f'/coach/?seat=0&amp;move={decision.number}"' in table.seen
    assert kinds >= {Do.BID, Do.CALL, Do.DOUBLE, Do.COUNTER, Do.PLAY}


def test_a_move_about_as_good_as_masters_is_right(player):
    hand, mistakes = reviewed(player, choose=wasteful, seed=strong_seed())
    mistake, near = next(
        (mistake, decision.options[1])
        for mistake, decision in zip(mistakes, graded_in(hand), strict=True)
        if decision.better.worth - decision.options[1].worth < 0.05
    )
    table = Sitting(in_english(client_of(player)), f"/drills/mistakes/{mistake.pk}/")
    assert "Right: about as good" in answer(table, near.event)
    assert Mistake.objects.get(pk=mistake.pk).times_right == 1


def test_a_mistake_comes_back_later_and_later_until_it_is_right_twice_running(player, monkeypatch):
    hand, (mistake, *others) = reviewed(player, choose=wasteful, seed=strong_seed())
    Mistake.objects.filter(pk__in=[each.pk for each in others]).delete()
    decision, client = graded_in(hand)[0], in_english(client_of(player))
    right, wrong = decision.better.event, decision.made.event
    path = f"/drills/mistakes/{mistake.pk}/"
    for day, is_due, event, note in [
        (0, True, wrong, "tomorrow"),
        (0, False, right, "tomorrow"),  # having just seen the answer
        (1, True, right, "in 3 days"),
        (1, False, right, "in 3 days"),  # a double tap
        (3, False, right, "tomorrow"),
        (4, True, wrong, "tomorrow"),
        (5, True, right, "in 3 days"),
        (9, True, right, "learnt"),
        (99, False, wrong, "learnt"),
    ]:
        monkeypatch.setattr(views, "_today", lambda day=day: TODAY + timedelta(days=day))
        assert client.get("/drills/mistakes/").url == (path if is_due else "/drills/"), day
        assert client.get("/drills/").context["tally"].due == is_due
        assert note in answer(Sitting(client, path), event), day
    assert notebook.tally_of(player.pk, TODAY) == (0, 0, 1, None)


def test_two_answers_at_once_count_as_one_and_those_that_came_back_go_first(player):
    _, mistakes = reviewed(player, choose=wasteful, seed=strong_seed())
    cheapest, *_, costliest = sorted(mistakes, key=lambda each: (each.cost, -each.pk))
    for _ in range(2):
        notebook.note_answer(cheapest, TODAY, is_right=True)
    assert notebook.tally_of(player.pk, TODAY) == (len(mistakes) - 1, 1, 0, date(2027, 3, 4))
    assert notebook.next_due(player.pk, date(2027, 3, 3)) == costliest.pk
    assert notebook.next_due(player.pk, date(2027, 3, 4)) == cheapest.pk
    assert notebook.next_due(player.pk, date(2027, 3, 4), "partner") is None


def test_what_is_no_answer_costs_nothing_and_nobody_else_is_asked(player):
    hand, (mistake, *_) = reviewed(player, choose=wasteful, seed=strong_seed())
    table = Sitting(in_english(client_of(player)), path := f"/drills/mistakes/{mistake.pk}/")
    at = table.at
    for do in ("reveal", "counter", "do-counter", "undo", "restart", "next"):
        table.send(do)
    table.send("play", cards=["XX"])
    with busy_pool():
        assert "Master is busy" in answer(table, graded_in(hand)[0].better.event)
    assert (table.at, Mistake.objects.exclude(due_on=None).count()) == (at, 0)
    for stranger in (Client(), client_of(make_player())):
        assert stranger.get(path).status_code == 404
        assert stranger.get("/drills/mistakes/?area=%00").url == "/drills/"


def test_a_guest_who_registers_keeps_the_book(db):
    guest = make_player(is_guest=True)
    _, mistakes = reviewed(guest, choose=wasteful, seed=strong_seed())
    client, password = client_of(guest), "a long pass phrase"
    form = {"nickname": "Ming", "password": password, "password_again": password}
    client.post("/register/", form)
    page = client.get("/drills/")
    assert (page.context["user"].is_guest, page.context["tally"].due) == (False, len(mistakes))


def test_a_visitor_bids_ten_hands_against_masters_figures(db):
    client, auctions = in_english(Client()), judging.choose_round("seed")
    table, masters = Sitting(client, bidding.address_of("seed", auctions)), []
    assert "data-cue" not in table.send("next") + table.send("bid", points=7)
    for number, auction in enumerate(auctions):
        state = judging.state_of("seed", auction)
        values = answer_values(engine.view_of(state, 0))
        assert (state.waiting, sorted(table.held)) == ((0,), sorted(state.hands[0]))
        masters.append(max(values, key=values.get))
        bid = min(values, key=values.get) if number < 3 else masters[-1]
        shown = table.send("bid", points=bid.points) if bid.points else table.send("pass")
        assert ("Not quite" if number < 3 else "Right: master agrees") in shown
        assert re.findall(r'"worth">(\S+)<', shown) == [signed(v, 1) for v in values.values()]
        assert len(table.held) == 17
        assert table.send("pass") == ""
        table.send("next")
    assert "7 right out of 10" in shown
    assert "7 right out of 10" in client.get(f"{table.path}?at={table.at}").text
    assert len({auction.deal for auction in auctions}) == 10
    assert {bid.do for bid in masters} == {Do.BID, Do.PASS}
    assert any(auction.bids for auction in auctions)


def test_only_the_server_chooses_a_rounds_cards(db):
    client = in_english(Client())
    path = client.get("/drills/bidding/").url
    assert len(Sitting(client, path).held) == 17
    chosen = bidding.address_of("mine", [judging.Auction(0, [])]).partition("~")[0]
    assert client.get(f"{chosen}~{path.partition('~')[2]}").status_code == 404
    with busy_pool():
        assert "Master is busy" in client.get("/drills/bidding/", follow=True).text


@pytest.mark.parametrize("name", EVERY_RULE_SET)
def test_each_mistake_of_any_rule_set_is_a_question_that_its_own_move_fails(name):
    states, actions = random_hand(EVERY_RULE_SET[name], 2)
    seat, entries = states[-1].landlord or 0, [action.as_dict() for action in actions]
    graded = [each for each in review.review(states, seat) if each.grade]
    (findings,) = findings_in([(states[0], entries, seat)])
    for found, decision in zip(findings.mistakes, graded, strict=True):
        state = states[found.move]
        assert seat in state.waiting
        again = review.decision_on(state, review.action_of(decision.made.event, state))
        assert again.grade == decision.grade
