import re

import pytest

from game.engine import Do, Phase, Rules, apply, shuffle, start, view_of
from game.engine.cards import RANK_OF
from game.engine.view import set_aside
from tests.game.engine.random_play import EVERY_RULE_SET, TWO, random_hand
from tests.game.engine.staging import after, letters, playing

VIEWERS = (0, 1, 2, None)


def cards_in(view):
    """Every card anywhere in a view, whatever field holds it."""
    return set(re.findall(r"'(\w\w)'", repr(view))) & set(RANK_OF)


def happy_deal():
    rules = Rules.of("happy", wild="rank")
    return start(rules, shuffle(rules, "seed"))


def open_cards(state):
    if state.phase is Phase.FINISHED:
        return set(state.rules.deck)
    cards = {state.deal.face_up} - {None}
    cards.update(state.deal.bottom if state.landlord is not None else ())
    for event in state.history:
        cards.update(event.play.cards if event.play else ())
        cards.update(state.hands[event.seat] if event.do is Do.REVEAL else ())
    return cards


def test_in_every_phase_a_viewer_sees_what_is_allowed_and_no_more():
    states = [after(happy_deal(), "- - -")]
    for rules in EVERY_RULE_SET.values():
        for seed in range(12):
            hand, _ = random_hand(rules, seed)
            states += hand[:10] + hand[-2:]
    assert {state.phase for state in states} == set(Phase) - {Phase.DEALING}
    for state in states:
        for seat in (*state.rules.seats, None):
            own = () if seat is None else state.hands[seat]
            assert cards_in(view_of(state, seat)) == open_cards(state).union(own)


@pytest.mark.parametrize("seat", VIEWERS)
def test_nothing_follows_from_the_bottom_or_the_wild_rank_until_the_landlord_is_known(seat):
    state = after(happy_deal(), "call grab")
    other = state.deal._replace(bottom=("BJ", "RJ", "2S"), wild_rank=12 - state.deal.wild_rank)
    assert view_of(state._replace(deal=other), seat) == view_of(state, seat)
    assert view_of(after(state, "- -"), seat).wild_rank == state.deal.wild_rank


def test_nothing_follows_from_which_cards_were_set_aside_until_the_hand_ends():
    """The cards that seat 1 never plays or shows change places with those set aside."""
    for seed in range(20):
        states, actions = random_hand(TWO, seed)
        deal = states[0].deal
        kept = [card for card in states[-1].hands[1] if card not in (*deal.bottom, deal.face_up)]
        swaps = dict(zip(kept, set_aside(states[0]), strict=False))
        hands = (deal.hands[0], tuple(swaps.get(card, card) for card in deal.hands[1]))
        twin = start(TWO, deal._replace(hands=hands), states[0].purses)
        for state, action in zip(states, actions, strict=False):
            for seat in (0, None):
                assert view_of(twin, seat) == view_of(state, seat)
            if action.seat == 1 and action.do is Do.AUTO and not action.cards:
                break  # the automatic move goes by all that a seat holds
            twin = apply(twin, action)


@pytest.mark.parametrize("dealt", [0, 1, 15, 16, 17])
def test_the_happy_deal_shows_only_the_cards_dealt_so_far(dealt):
    state = happy_deal()
    view = view_of(state, 1, dealt=dealt)
    assert cards_in(view) == set(state.deal.hands[1][:dealt])
    assert (view.phase, view.waiting, view.counts) == (Phase.DEALING, (), (dealt,) * 3)
    assert view.offers == ({Do.REVEAL} if 1 <= dealt <= 15 else set())
    assert cards_in(view_of(state, None, dealt=dealt)) == set()


def test_a_hand_revealed_in_the_deal_is_shown_as_it_arrives_and_the_bottom_waits():
    state = after(happy_deal(), "2:reveal3")
    for seat in (2, None):
        view = view_of(state, seat, dealt=7)
        assert cards_in(view) == set(state.deal.hands[2][:7])
        assert (view.wild_rank, view.offers) == (None, set())
        assert [factor.times for factor in view.factors] == [3, 8]


@pytest.mark.parametrize("seat", [0, 2, None])
def test_nobody_learns_a_double_before_all_have_chosen(seat):
    state = after(happy_deal(), "call - -")
    assert view_of(after(state, "1:double"), seat) == view_of(after(state, "1:-"), seat)
    history = view_of(after(state, "1:double - -"), seat).history
    assert (1, Do.DOUBLE) in [event[:2] for event in history]


def test_a_hand_is_held_with_its_wild_cards_first_and_then_from_high_to_low():
    assert letters(view_of(playing("37r2A7 4 5", wild_rank="7"), 0).cards) == "77r2A3"
