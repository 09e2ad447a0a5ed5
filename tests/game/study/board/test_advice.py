"""The board against the engine and the review, on real hands."""

from functools import cache
from random import Random

import pytest

from game import bots, engine
from game.bots.cards.from_view import situation_of
from game.engine import Action, Do, Phase, Rules
from game.engine.gist import gist_of
from game.solver.position import ranks_of
from game.solver.sides import SidesSolver
from game.study.board.advice import advice_on
from game.study.board.line import query_of
from game.study.review import review
from tests.game.study.board.support import as_remembered, walk_of

RULES = {
    "classic": Rules.of("classic", forced_landlord=True),
    "card": Rules.of("tournament", wild="card", four_with_two=True, forced_landlord=True),
    "happy": Rules.of("happy", wild="rank", super_double=True, deal="clumped"),
    "two": Rules.of("two", loose_wings=True),
}


@cache
def hand(name, seed=0):
    """Play a hand in which the auction is keen, and the doubles come in reverse order."""
    states = [engine.start(RULES[name], engine.shuffle(RULES[name], str(seed)))]
    while not (state := states[-1]).is_over:
        view = engine.view_of(state, seat := state.waiting[-1])
        eager = view.offers & {Do.CALL, Do.GRAB, Do.CHALLENGE, Do.DOUBLE}
        if eager and len(state.history) != 2:
            action = Action(seat, *eager, times=4 if Do.DOUBLE in eager else 2)
        elif Do.REVEAL in view.offers and name == "happy":
            action = Action(seat, Do.REVEAL)
        else:
            action = bots.decide(view, bots.Level.NORMAL)
        states.append(engine.apply(state, action))
    return states


@pytest.mark.parametrize("name", RULES)
def test_a_moment_of_a_review_gets_the_reviews_figures_from_that_seats_cards_alone(name):
    states, compared = hand(name), 0
    for seat in RULES[name].seats:
        for decision in review(states, seat)[:7]:
            query = query_of(states[-1], decision.number - 1, seat, is_open=False)
            position = walk_of(query).position
            if decision.made.event.do is Do.COUNTER or position.turn:
                continue
            moves = advice_on(position).moves[: len(decision.options)]
            assert [(gist_of(each.event), each.worth) for each in moves] == [
                (gist_of(each.event), pytest.approx(each.worth, abs=1e-5))
                for each in decision.options
            ]
            compared += 1
    assert compared > 8


@pytest.mark.parametrize("name", RULES)
def test_a_moment_entered_from_memory_is_the_same_position(name):
    playing = [state for state in hand(name, 1) if state.phase is Phase.PLAYING]
    for number, state in enumerate(playing):
        real = engine.view_of(state, state.waiting[0])
        position = walk_of(as_remembered(state)).position
        whole = position.imagined(Random(number))
        played = [card for event in whole.history if event.play for card in event.play.cards]
        cards = [*played, *sum(whole.hands, ())]
        assert len(set(cards)) == len(cards) == len(state.rules.deck) - state.rules.aside_size
        view = engine.view_of(whole, 0)
        seen, really = situation_of(view), situation_of(real)
        for part in ("house", "wild_rank", "role", "hand", "unseen", "trick", "holder"):
            assert getattr(seen, part) == getattr(really, part), part
        assert (seen.next.held, seen.previous.held) == (really.next.held, really.previous.held)
        if number % 9 == 0:
            rough = advice_on(walk_of(as_remembered(state, with_played=False)).position)
            assert all(0 <= move.worth <= 1 and move.wins is None for move in rough.moves)


def test_the_last_hand_follows_from_the_other_cards():
    state = hand("classic")[-8]
    query = as_remembered(state, is_open=True)
    position = walk_of(query | {"previous": ""}).position
    assert ranks_of(position.state.hands[2]) == ranks_of(state.hands[state.waiting[0] - 1])
    assert not walk_of(query | {"previous": "", "played": ""}).position.is_open
    assert walk_of(query | {"played": ""}).position.forgotten == 0


def outcomes_by_the_engine(state):
    @cache
    def landlord_wins(state):
        if state.is_over:
            return not state.hands[state.landlord]
        best = any if state.waiting[0] == state.landlord else all
        return best(landlord_wins(after) for _, after in followers(state))

    def followers(state):
        view = engine.view_of(state, seat := state.waiting[0])
        for action in [
            *map(view.action_for, view.moves()),
            *[Action(seat, Do.PASS)] * bool(state.to_beat),
        ]:
            after = engine.apply(state, action)
            yield (
                ranks_of(action.cards),
                after if after.is_over else after._replace(history=(), question=0, turns=9),
            )

    is_landlord = state.waiting[0] == state.landlord
    return {move: landlord_wins(after) == is_landlord for move, after in followers(state)}


@pytest.mark.parametrize("name", ["classic", "two"])
def test_the_search_for_sides_agrees_with_trying_every_move_in_the_engine(name):
    chance, rules, seen = Random(0), RULES[name], set()
    base = next(state for state in hand(name) if state.phase is Phase.PLAYING)
    for _ in range(40):
        cards = chance.sample(rules.deck[-22:], 11 if name == "classic" else 10)
        hands = tuple(tuple(cards[seat :: len(rules.seats)]) for seat in rules.seats)
        state = base._replace(hands=hands, conceded=min(base.conceded, 1))
        for _ in range(chance.randrange(3)):
            view = engine.view_of(state, state.waiting[0])
            moves = [move for move in view.moves() if len(move.ranks) == 1]
            action = view.action_for(moves[0]) if moves else Action(view.seat, Do.PASS)
            state = engine.apply(state, action)
        outcomes = SidesSolver(state, 10**6).outcomes()
        assert outcomes == outcomes_by_the_engine(state)
        seen.add(frozenset(outcomes.values()))
    assert len(seen) == 3


def test_open_hands_are_solved_for_the_farmers_as_a_side_but_not_with_wild_cards():
    query = {"role": "after", "mine": "3K", "theirs": "4", "previous": "A"}
    found = advice_on(walk_of(query).position)
    assert [(move.event.play.ranks, move.wins) for move in found.moves] == [
        ((0,), True),
        ((10,), False),
    ]
    assert not advice_on(walk_of(query | {"wild": "K"}).position).is_exact


@pytest.mark.parametrize(
    ("query", "is_sure"),
    [
        ({"mine": "R3", "theirs_count": "4"}, False),  # they may be a bomb
        ({"mine": "3344556", "theirs_count": "6"}, False),
        ({"mine": "R3", "theirs_count": "3"}, True),
        ({"mine": "R3", "theirs_count": "4", "played": "456789TJQKA2"}, True),
        ({"mine": "23", "role": "after", "theirs_count": "9"}, False),  # the last may be a joker
        ({"mine": "23", "role": "after", "theirs_count": "9", "bottom": "4"}, True),
    ],
)
def test_a_win_is_certain_only_whatever_the_cards_that_were_not_entered(query, is_sure):
    position = walk_of({"role": "landlord", "previous_count": "1"} | query).position
    assert (advice_on(position).moves[0].worth == 1) == is_sure
