"""Real hands, auctions included, among the ladder's bots, who stand for people of known skill."""

from random import Random
from typing import NamedTuple

from game import engine
from game.bots.analysis import win_chances
from game.bots.ladder import LADDER
from game.bots.levels import guided_move
from game.bots.par import par_of
from game.engine import Action, Do, Phase
from game.ranked.rating import RULES

LEVELS = list(LADDER)
SUBJECTS = ("normal", "skilled", "master")
TRICKS = ("always_3", "never_bid", "leave_bad_hands")


class Played(NamedTuple):
    deal: int
    levels: tuple[str, ...]
    pars: tuple[float, ...]
    points: tuple[int, ...]
    landlord: int
    leaver: int | None = None


class Trial(NamedTuple):
    """One seat plays a deal among equals: straight, and with each trick."""

    level: str
    seat: int
    by_way: dict[str, Played]


def play_deal(number, seed, tables, with_par=True):
    """The deal at that many tables of near equals. With par, also its trial."""
    random = Random(f"{seed} {number}")
    opening = engine.start(RULES, engine.shuffle(RULES, f"{seed} {number}"))
    pars = tuple(par_of(opening)) if with_par else (0, 0, 0)

    def play(levels, seat=None, trick=None):
        end, has_left = _play(opening, levels, seat, trick)
        points = engine.settle(end._replace(autoplay=(False,) * 3)).deltas
        return Played(number, tuple(levels), pars, points, end.landlord, seat if has_left else None)

    # With par they are neighbours, as on the site. A wider mix tells the steps apart better.
    reach, hands = 1 if with_par else len(LEVELS), []
    for _ in range(tables):
        middle = random.randrange(len(LEVELS))
        near = LEVELS[max(middle - reach, 0) : middle + reach + 1]
        hands.append(play(random.choices(near, k=3)))
    if not with_par:
        return hands, None
    level, seat = SUBJECTS[number % len(SUBJECTS)], random.randrange(3)
    ways = {way: play([level] * 3, seat, way) for way in ("straight", *TRICKS)}
    return hands, Trial(level, seat, ways)


def _play(state, levels, trickster, trick):
    has_left = False
    while not state.is_over:
        (seat,) = state.waiting
        view, is_tricky = engine.view_of(state, seat), seat == trickster
        if is_tricky and state.phase is Phase.BIDDING and trick in ("always_3", "never_bid"):
            action = (
                Action(seat, Do.BID, points=3) if trick == "always_3" else Action(seat, Do.PASS)
            )
        elif is_tricky and has_left:
            action = guided_move(view)
        elif is_tricky and trick == "leave_bad_hands" and _looks_lost(view):
            action, has_left = Action(seat, Do.AUTOPLAY, on=True), True
        else:
            action = LADDER[levels[seat]].decide(view)
        state = engine.apply(state, action)
    return state, has_left


def _looks_lost(view):
    """At the seat's first turn of card play."""
    is_first_turn = view.phase is Phase.PLAYING and not any(
        event.seat == view.seat and event.phase is Phase.PLAYING for event in view.history
    )
    return is_first_turn and win_chances(view)[0][1] < 0.35
