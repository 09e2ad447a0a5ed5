"""Real hands, auctions included, among the ladder's bots, who stand for people of known skill."""

from random import Random
from typing import NamedTuple

from game import engine
from game.bots.analysis import win_chances
from game.bots.ladder import LADDER
from game.bots.levels import guided_move
from game.bots.par import par_of
from game.engine import Action, Do, Phase
from game.engine.automatic import automatic_move
from game.ranked.rating import BOT_RATINGS, RULES

LEVELS = list(BOT_RATINGS)
SUBJECTS = ("normal", "skilled", "master")
TRICKS = ("never_bid", "leave_bad_hands")
CHEATS = ("easy", "normal", "master")
THROWS = ("both_throw", "throws_as_landlord")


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
    """Play the deal at that many tables of near equals. With par, also play its trial."""
    random = Random(f"{seed} {number}")
    opening = _opening(number, seed)
    pars = tuple(par_of(opening)) if with_par else (0, 0, 0)

    def play(levels, seat=None, trick=None):
        end, has_left = _play(opening, levels, {seat: trick})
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


def bid_3_from_each_seat(number, seed, level):
    """Give the (points, is_landlord) of one who always bids 3 among equals.

    Over a deal's three seats both the pars and straight play add up to nothing, so neither has to
    be worked out.
    """
    opening = _opening(number * len(LEVELS) + LEVELS.index(level), seed)  # each level has its own
    ends = [_play(opening, [level] * 3, {seat: "always_3"})[0] for seat in range(3)]
    return [(engine.settle(e).deltas[s], e.landlord == s) for s, e in enumerate(ends)]


def throw_deal(number, seed):
    """Give (points, landlord) by the way of throwing and the level of the cheat, in seat 0."""
    helper = 1 + number % 2
    ways = {"both_throw": {1: "throw", 2: "throw"}, "throws_as_landlord": {helper: "throw_at_3"}}
    ends = {
        (level, way): _play(_opening(number, seed), [level] * 3, ways[way])[0]
        for level in CHEATS
        for way in THROWS
    }
    return {key: (engine.settle(end).deltas, end.landlord) for key, end in ends.items()}


def _opening(number, seed):
    return engine.start(RULES, engine.shuffle(RULES, f"{seed} {number}"))


def _play(state, levels, tricks):
    """`tricks` go by seat."""
    has_left = False
    while not state.is_over:
        (seat,) = state.waiting
        view, trick = engine.view_of(state, seat), tricks.get(seat)
        is_bidding = state.phase is Phase.BIDDING
        if is_bidding and trick in ("always_3", "throw_at_3"):
            action = Action(seat, Do.BID, points=3)
        elif is_bidding and trick in ("never_bid", "throw"):
            action = Action(seat, Do.PASS)
        elif trick == "throw" or (trick == "throw_at_3" and seat == state.landlord):
            action = Action(seat, Do.PASS) if state.to_beat else automatic_move(state, seat)
        elif trick and has_left:
            action = guided_move(view)
        elif trick == "leave_bad_hands" and _looks_lost(view):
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
