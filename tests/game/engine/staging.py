"""Sets up hands in few words. Cards are written by rank: b and r are the jokers, W the wild."""

from contextlib import contextmanager

import pytest

from game.engine import Action, Deal, Do, IllegalAction, Rules, apply, start
from game.engine.cards import DECK, RANK_OF, WILD_CARD

LETTERS = "3456789TJQKA2brW"
PLAIN_BOTTOM = ("3C", "8D", "KC")  # earns no happy bonus


def ranks(letters):
    return tuple(LETTERS.index(letter) for letter in letters)


def letters(cards):
    return "".join(LETTERS[RANK_OF[card]] for card in cards)


def cards(written, among=(*DECK, WILD_CARD)):
    left, chosen = list(among), []
    for rank in ranks(written):
        chosen.append(next(card for card in left if RANK_OF[card] == rank))
        left.remove(chosen[-1])
    return tuple(chosen)


def staged(hands, mode="classic", *, first=0, purses=None, bottom=(), wild_rank=None, **options):
    """A hand with only the cards that matter: "334 5 66". The happy bottom must be played too."""
    bottom = bottom or (PLAIN_BOTTOM if mode == "happy" else ())
    left, dealt = [card for card in (*DECK, WILD_CARD) if card not in bottom], []
    for written in hands.split():
        dealt.append(cards(written, left))
        left = [card for card in left if card not in dealt[-1]]
    if wild_rank or "W" in hands:
        options["wild"] = "rank" if wild_rank else "card"
    deal = Deal(tuple(dealt), bottom, first, wild_rank and LETTERS.index(wild_rank))
    return start(Rules.of(mode, **options), deal, purses)


def after(state, script):
    """Steps are like "bid3 - 0:counter 33 KKKW=K 1:reveal5 2:on". "-" is a pass.

    Without a seat, a step is by the first seat that is being asked.
    """
    for step in script.split():
        seat, _, word = step.rpartition(":")
        state = apply(state, _action(state, int(seat) if seat else state.waiting[0], word))
    return state


def playing(hands, script="", **options):
    """Seat 0 is landlord at a bid of 1, and leads."""
    return after(staged(hands, **options), f"bid1 - - {script}")


@contextmanager
def refused(reason):
    with pytest.raises(IllegalAction) as caught:
        yield caught
    assert caught.value.reason == reason


def _action(state, seat, word):
    name = word.rstrip("0123456789")
    number = int(word[len(name) :] or 0)
    if word in ("on", "off"):
        return Action(seat, Do.AUTOPLAY, on=word == "on")
    if word == "-":
        return Action(seat, Do.PASS)
    if name == "bid":
        return Action(seat, Do.BID, points=number)
    if name == "double":
        return Action(seat, Do.DOUBLE, times=number or 2)
    if name in set(Do):
        return Action(seat, Do(name), dealt=number)
    written, _, named = word.partition("=")
    return Action(seat, Do.PLAY, cards(written, state.hands[seat]), ranks(named))
