from random import Random

import pytest
from django.utils import translation

from game import bots, engine
from game.bots.analysis import win_chances
from game.engine import Deal, Do, Rules
from game.engine.cards import DECK
from game.study import review
from game.study.coach.stake_words import answer_name
from tests.game.engine.random_play import EVERY_RULE_SET, random_hand
from tests.game.engine.staging import after, cards, playing


def masters_hand(seed):
    rules = Rules.of("tournament", forced_landlord=True)
    states = [engine.start(rules, engine.shuffle(rules, seed))]
    while not (state := states[-1]).is_over:
        view = engine.view_of(state, state.waiting[0])
        states.append(engine.apply(state, bots.decide(view, bots.Level.MASTER)))
    return states


def test_master_finds_no_fault_with_its_own_play():
    states = masters_hand("1")
    assert all(d.agrees and not d.grade for seat in range(3) for d in review.review(states, seat))


@pytest.mark.parametrize("name", EVERY_RULE_SET)
def test_every_answer_of_every_rule_set_is_judged_from_its_seats_view(name):
    states, actions = random_hand(EVERY_RULE_SET[name], 2)
    seat = states[-1].landlord or 0
    decisions = review.review(states, seat)
    assert [d.number for d in decisions if d.made.event.times != review.NO_COUNTER] == [
        number
        for number, action in enumerate(actions, 1)
        if action.seat == seat and action.do not in (Do.AUTOPLAY, Do.REVEAL)
    ]
    for decision in decisions:
        if not decision.is_about_stake:
            _, best = win_chances(view := engine.view_of(states[decision.number - 1], seat))[0]
            best = 1 if review.is_sure_win(view, decision.better.event.play) else best
            assert decision.better.worth == best


JUNK, GEMS = "334455788TJJQQK69", "br2222AAAKKK9TJQ8"


def judged(hands, script, seat=0, mode="classic", first=0, **options):
    """The seat's judged stakes, in a deal that gives seat 0 those cards."""
    own = cards(hands)
    rest = [card for card in DECK if card not in own]
    Random(0).shuffle(rest)
    deal = Deal((own, tuple(rest[:17]), tuple(rest[17:34])), tuple(rest[34:]), first)
    states = [engine.start(Rules.of(mode, **options), deal)]
    for step in script.split():
        states.append(after(states[-1], step))
    return [each for each in review.review(states, seat) if each.is_about_stake]


@pytest.mark.parametrize(
    ("hand", "mode", "script", "better"),
    [
        (JUNK, "classic", "bid3", "No bid"),
        (GEMS, "classic", "-", "Bid 3"),
        (JUNK, "happy", "call", "No call"),
        (GEMS, "happy", "call grab - -", "Grab"),
        (JUNK, "happy", "- call - 0:double", "No double"),
        (GEMS, "happy", "call - - 0:-", "Double"),
        (JUNK, "classic", "bid3 challenge follow 0:counter", "No counter"),
        (GEMS, "classic", "bid3 challenge - 222 - - 8", "Counter"),
    ],
)
def test_a_plainly_wrong_stake_costs_points_and_is_graded(hand, mode, script, better):
    last = judged(hand, script, mode=mode)[-1]
    with translation.override("en"):
        assert answer_name(last.better.event) == better
    assert last.grade
    assert last.better.worth > last.made.worth


def test_challenging_and_following_double_what_the_farmer_may_expect():
    for seat, do in ((1, Do.CHALLENGE), (2, Do.FOLLOW)):
        (decision,) = judged(GEMS, "bid3 challenge follow", seat)
        worths = {option.event.do: option.worth for option in decision.options}
        assert decision.made.worth == worths[do] == pytest.approx(2 * worths[Do.PASS])


def test_not_challenging_is_no_mistake_even_where_master_would():
    (decision,) = judged(GEMS, "bid3 -", first=2)
    assert (decision.cost >= review.LEAST_COST, decision.grade) == (True, None)


def test_an_answer_that_the_clock_gave_is_no_mistake():
    assert not judged(GEMS, "auto")[0].grade


def test_spending_a_wild_card_for_a_card_that_is_held_is_another_move(monkeypatch):
    state = playing("33456 88W9TJQK2 JQA45", "33")
    natural, with_wild = (
        review.action_of(after(state, word).history[-1], state) for word in ("88", "8W=8")
    )
    monkeypatch.setattr(review, "win_chances", lambda view: [(natural, 0.75)] * 2)
    monkeypatch.setattr(review, "win_chance", lambda view, made: 0.5)
    decision = review.decision_on(state, with_wild)
    assert (decision.agrees, decision.grade) == (False, "mistake")
    assert decision.others[0] == decision.better
    assert review.decision_on(state, natural._replace(cards=natural.cards[::-1])).agrees


def test_one_answer_is_judged_as_in_the_whole_review():
    states = masters_hand("1")
    for whole in review.review(states, 0):
        state = states[whole.number - 1]
        assert review.decision_on(state, review.action_of(whole.made.event, state)) == whole
