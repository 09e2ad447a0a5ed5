"""Seeded hands of random legal play, for the tests and the benchmark."""

from random import Random

from game.engine import Action, Do, Phase, Rules, apply, settle, shuffle, start
from game.engine.automatic import is_guided
from game.engine.choices import offers, open_bids, refusal
from game.engine.moves import Holding
from game.engine.view import set_aside

RULE_SETS = {
    "classic": Rules.of("classic", rate=10),
    "happy": Rules.of("happy", rate=5),
    "wild card": Rules.of("classic", rate=10, wild="card"),
    "wild rank": Rules.of("happy", rate=5, wild="rank", four_with_two=True, super_double=True),
    "tournament": Rules.of("tournament", rate=100, forced_landlord=True),
    "every option": Rules.of(
        "tournament",
        wild="rank",
        challenge=True,
        reveal=True,
        four_with_two=True,
        loose_wings=True,
        guided_auto=True,
    ),
}
TWO = Rules.of("two", rate=10, four_with_two=True, loose_wings=True, guided_auto=True)
EVERY_RULE_SET = RULE_SETS | {"two": TWO}


def random_answer(state, rng):
    """Any one of the legal answers to the open question, each as likely as the next."""
    seat = rng.choice(state.waiting)
    if state.phase is not Phase.PLAYING:
        do = rng.choice(sorted(offers(state, seat)))
        if do is Do.DOUBLE and state.rules.super_double:
            return Action(seat, do, times=rng.choice(state.rules.doubles))
        return Action(seat, do, points=rng.choice(open_bids(state)) if do is Do.BID else 0)
    holding = Holding(state.hands[seat], state.wild_rank)
    moves = list(holding.moves(state.rules, to_beat=state.to_beat))
    move = rng.choice([*moves, None] if state.to_beat else moves)
    if move is None:
        return Action(seat, Do.PASS)
    return Action.playing(seat, holding.play(move), state.wild_rank)


def random_action(state, rng):
    """Now and then a timeout, or something that answers no question."""
    if rng.random() < 0.2:
        seat = rng.choice(state.rules.seats)
        action = rng.choice(
            [
                Action(seat, Do.AUTO),
                Action(seat, Do.AUTOPLAY, on=rng.random() < 0.5),
                Action(seat, Do.COUNTER),
                Action(seat, Do.REVEAL),
                Action(seat, Do.REVEAL, dealt=rng.randint(1, 17)),
            ]
        )
        if not refusal(state, seat, action.do, action.dealt):
            return action
    answer = random_answer(state, rng)
    if answer.cards and is_guided(state, answer.seat):
        return answer._replace(do=Do.AUTO)
    return answer


def random_hand(rules, seed, choose=random_action):
    """The states from the deal to the end, and the actions between them."""
    rng = Random(seed)
    purses = [rng.choice([0, 7, 101, 2_000, 10**9]) for _ in rules.seats]
    states, actions = [start(rules, shuffle(rules, str(seed)), purses)], []
    while not states[-1].is_over:
        actions.append(choose(states[-1], rng))
        states.append(apply(states[-1], actions[-1]))
    return states, actions


def assert_conserved(states):
    for state in states:
        cards = [card for hand in state.hands for card in hand]
        cards += [card for event in state.history if event.play for card in event.play.cards]
        cards += state.deal.bottom if state.landlord is None else ()
        cards += set_aside(state)
        assert sorted(cards) == sorted(state.rules.deck)
    end = states[-1]
    if end.phase is Phase.REDEAL:
        return
    result = settle(end)
    grabs = sum(event.do is Do.GRAB for event in end.history) if end.rules.mode == "two" else 0
    finishes = [0 if seat == end.landlord else grabs for seat in end.rules.seats]
    for state in states:
        out = [seat for seat, hand in enumerate(state.hands) if len(hand) <= finishes[seat]]
        assert len(out) == (state is end)
    assert result.has_won(out[0])
    assert sum(result.deltas) == 0
    for seat, delta in enumerate(result.deltas):
        assert delta >= 0 if result.has_won(seat) else delta <= 0
        assert end.rules.mode == "tournament" or end.purses[seat] + delta >= 0
