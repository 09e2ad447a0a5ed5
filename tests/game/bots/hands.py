"""Seeded hands and set positions for the bots' tests."""

import importlib.util
import os
import random

import pytest

from game.engine import Action, Deal, Do, Phase, Rules, apply, shuffle, start, view_of
from game.engine.cards import RANK_OF
from game.engine.view import set_aside

RULE_SETS = {
    "classic": Rules.of("classic"),
    "four_with_two": Rules.of("classic", four_with_two=True),
    "wild_card": Rules.of("classic", wild="card"),
    "happy": Rules.of("happy"),
    "wild_rank": Rules.of("happy", wild="rank", four_with_two=True),
    "tournament": Rules.of("tournament", forced_landlord=True),
    "clumped": Rules.of("happy", four_with_two=True, loose_wings=True, deal="clumped"),
    "two": Rules.of("two", four_with_two=True, loose_wings=True),
}
every_rule_set = pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
_JOKERS = {"b": "BJ", "R": "RJ", "W": "WW"}


def require_training_group(*more):
    """Skips the test or module, or in CI fails it, without the optional dependencies."""
    for name in ("numba", "rlcard", *more):
        if not importlib.util.find_spec(name):
            reason = f"{name} is not installed (uv run --group training pytest)"
            if os.environ.get("CI"):
                pytest.fail(reason)
            pytest.skip(reason, allow_module_level=True)


def random_hand(rules, seed):
    """Each state of a hand, and the random action that follows it. The first to speak bids."""
    chance = random.Random(seed)
    state = start(rules, shuffle(rules, str(seed)))
    while not state.is_over:
        view = view_of(state, state.waiting[0])
        action = _random_action(view, chance)
        yield state, action
        state = apply(state, action)


def _random_action(view, chance):
    do = chance.choice(sorted(view.offers - (set() if view.history else {Do.PASS})))
    if do is Do.PLAY:
        moves = view.moves()
        return view.action_for(chance.choice(moves)) if moves else Action(view.seat, Do.PASS)
    return Action(view.seat, do, points=chance.choice(view.bids) if do is Do.BID else 0)


def with_hidden_cards_reshuffled(state, seat, chance):
    """Another state that this seat cannot tell from the first."""
    view = view_of(state, seat)
    public = {*view.bottom, view.face_up}
    piles = [
        list(hand) if shown is None else []
        for hand, shown in zip(state.hands, view.hands, strict=True)
    ]
    piles.append([] if view.bottom else list(state.deal.bottom))
    piles.append(set_aside(state))
    hidden = [card for pile in piles for card in pile if card not in public]
    swap = dict(zip(hidden, chance.sample(hidden, len(hidden)), strict=True))

    def swapped(cards):
        return tuple(swap.get(card, card) for card in cards)

    deal = state.deal._replace(
        hands=tuple(map(swapped, state.deal.hands)), bottom=swapped(state.deal.bottom)
    )
    if state.landlord is None and deal.wild_rank is not None:
        deal = deal._replace(wild_rank=chance.randrange(13))
    return state._replace(deal=deal, hands=tuple(map(swapped, state.hands)))


def _take(deck, names):
    """Cards by rank: "33Tb" is two 3s, a 10 and the small joker; R is the big one."""
    cards = []
    for name in names:
        cards.append(_JOKERS.get(name) or next(card for card in deck if card[0] == name))
        deck.remove(cards[-1])
    return tuple(cards)


def dealt(rules, names, seat=0, bottom=""):
    """A new hand in which `seat` holds these 17 cards and seat 0 speaks first."""
    deck = list(rules.deck)
    own, kitty = _take(deck, names), _take(deck, bottom)
    random.Random(0).shuffle(deck)
    hands = [tuple(deck[:17]), tuple(deck[17:34])]
    hands.insert(seat, own)
    return start(rules, Deal(tuple(hands), kitty or tuple(deck[34:]), first=0))


def endgame(*held, rules=RULE_SETS["classic"], then=()):
    """The view of whoever is to play when seat 0, the landlord, has led from these hands.

    All other cards have been played. `then` are the turns so far, as ranks; "" is a pass.
    """
    deck = list(rules.deck)
    kept = [_take(deck, names) for names in held]
    random.Random(0).shuffle(deck)
    spent = [[deck.pop() for _ in range(17 - len(cards))] for cards in kept]
    hands = tuple((*cards, *more) for cards, more in zip(kept, spent, strict=True))
    state = start(rules, Deal(hands, tuple(deck), first=0))
    for action in (Action(0, Do.BID, points=1), Action(1, Do.PASS), Action(2, Do.PASS)):
        state = apply(state, action)
    assert state.phase is Phase.PLAYING
    spent[0] += deck
    return _after(state, spent, then)


def _after(state, spent, then):
    """Plays off each seat's spent cards, gives seat 0 the lead, and takes the turns in `then`."""
    farmers = state.rules.seats_after(0)
    for seat in (*farmers, 0):
        for card in sorted(spent[seat], key=RANK_OF.get):
            state = state._replace(waiting=(seat,), to_beat=None)
            state = apply(state, Action(seat, Do.PLAY, (card,)))
    for seat in farmers:
        state = apply(state, Action(seat, Do.PASS))
    for names in then:
        seat = state.waiting[0]
        cards = _take(list(state.hands[seat]), names)
        state = apply(state, Action(seat, Do.PLAY if cards else Do.PASS, cards))
    return view_of(state, state.waiting[0])


def two_handed(landlords, farmers, *, conceded, aside="", then=()):
    """The same as `endgame` for two players. Cards not named as `aside` are so from the lowest."""
    rules = RULE_SETS["two"]
    deck = list(rules.deck)
    kept, named = [_take(deck, landlords), _take(deck, farmers)], _take(deck, aside)
    del deck[: rules.aside_size - len(named)]
    spent = [[deck.pop() for _ in range(17 - len(cards))] for cards in kept]
    hands = tuple((*cards, *more) for cards, more in zip(kept, spent, strict=True))
    state = start(rules, Deal(hands, tuple(deck), first=conceded % 2))
    for do in [Do.CALL, *[Do.GRAB] * conceded, Do.PASS][:5]:
        state = apply(state, Action(state.waiting[0], do))
    spent[0] += deck
    return _after(state, spent, then)


def ranks_of(action):
    names = {card: name for name, card in _JOKERS.items()}
    return "".join(names.get(card, card[0]) for card in sorted(action.cards, key=RANK_OF.get))
