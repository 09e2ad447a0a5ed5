"""Finds deals on which play matters. It takes a few seconds, so it runs in the pool."""

import secrets
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from game.bots import Level, decide
from game.engine import Action, Phase, Rules, State, apply, settle, shuffle, start, view_of

RULES = Rules.of("tournament", forced_landlord=True, guided_auto=True)
DEALS = 6
OPPONENTS = Level.MASTER


class Played(NamedTuple):
    actions: tuple[Action, ...]
    state: State


class Choice(NamedTuple):
    seed: str
    seat: int
    by_level: dict[Level, Played]


def choose_at_random() -> list[Choice]:
    return choose(iter(lambda: secrets.token_hex(32), None))


def choose(seeds: Iterable[str]) -> list[Choice]:
    """Choose half the deals for a landlord and half for a farmer, in an order that hides which."""
    chosen: list[Choice] = []
    landlords: Counter[bool] = Counter()
    for seed in seeds:
        opening = Played((), start(RULES, shuffle(RULES, seed)))
        for seat in RULES.seats:
            auctions = {level: _play(opening, seat, level, Phase.PLAYING) for level in Level}
            roles = {each.state.landlord == seat for each in auctions.values()}
            if len(roles) > 1 or landlords[role := roles.pop()] == DEALS // 2:
                continue
            ends = {level: _play(each, seat, level) for level, each in auctions.items()}
            if len({settle(each.state).has_won(seat) for each in ends.values()}) > 1:
                chosen.append(Choice(seed, seat, ends))
                landlords[role] += 1
                break
        if len(chosen) == DEALS:
            break
    return sorted(chosen, key=lambda choice: choice.seed)


def _play(played: Played, seat: int, level: Level, until: Phase = Phase.FINISHED) -> Played:
    actions, state = played
    while state.phase is not until:
        (asked,) = state.waiting
        action = decide(view_of(state, asked), level if asked == seat else OPPONENTS)
        actions, state = (*actions, action), apply(state, action)
    return Played(actions, state)
