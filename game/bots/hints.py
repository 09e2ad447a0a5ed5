"""What the hint button offers. It uses no network, so it is fair in rated play."""

from enum import Enum, auto
from typing import NamedTuple

from game.bots import normal
from game.bots.cards.from_view import PASSING, seat_of, shortlist_in
from game.bots.tactics import teamwork
from game.bots.tactics.enemy import Enemy, enemy_of
from game.bots.tactics.planning import PLAY_PRICE, Plan, plans_for
from game.bots.tactics.splits import Split
from game.engine import Action, Do, Phase, View
from game.engine.combinations import Combination
from game.engine.moves import Play

PLANNING_BUDGET = 600  # covers any answer, and a lead from about ten cards
# A price for any chance that an enemy goes out on a play, and one for a certainty.
RISK_PRICE, LOSS_PRICE = 1.5 * PLAY_PRICE, 20 * PLAY_PRICE


class WhyPass(Enum):
    PARTNERS_TRICK = auto()
    COSTS_A_BOMB = auto()
    SPLITS_THE_HAND = auto()
    COSTS_HIGH_CARDS = auto()


class Advice(NamedTuple):
    plays: list[Play]  # each legal combination once, with its best wings; the most sensible first
    why_pass: WhyPass | None  # if passing is better than any of them


def advice_for(view: View) -> Advice:
    """Recommends the `normal` bot's move, and ranks the other plays by what they leave."""
    options, enemy, holding = shortlist_in(view), enemy_of(view), view.holding()
    best = normal.choose(view, options, enemy, PLANNING_BUDGET)
    now, plans = plans_for(view, options, enemy, budget=PLANNING_BUDGET)
    plans.sort(key=lambda plan: _order(view, plan, enemy))
    by_combination: dict[Combination, Play] = {}
    for move in (option.move for option in [best, *(plan.option for plan in plans)]):
        if move and move.combination not in by_combination:
            by_combination[move.combination] = holding.play(move)
    # Cards that can be read in several ways are offered once.
    by_cards: dict[frozenset[str], Play] = {}
    for play in by_combination.values():
        by_cards.setdefault(frozenset(play.cards), play)
    why_pass = _why_pass(view, plans[0], now) if plans and best == PASSING else None
    return Advice(list(by_cards.values()), why_pass)


def first_hint(view: View) -> Action:
    """Returns what the first press advises. Outside card play, that is to decline."""
    seat = seat_of(view)
    if view.phase is Phase.PLAYING:
        plays, why_pass = advice_for(view)
        if plays and not why_pass:
            return Action.playing(seat, plays[0], view.wild_rank)
    return Action(seat, Do.PASS)


def _order(view: View, plan: Plan, enemy: Enemy) -> tuple[float, ...]:
    assert plan.option.move
    risk = enemy.chance_of_going_out(plan.option.move.combination)
    must_block = teamwork.is_before_last_card(view)
    return (
        plan.splits_bomb and not must_block,
        plan.is_bomb,
        plan.price + RISK_PRICE * bool(risk) + LOSS_PRICE * risk,
    )


def _why_pass(view: View, cheapest: Plan, now: Split) -> WhyPass:
    if teamwork.is_partners_trick(view):
        return WhyPass.PARTNERS_TRICK
    if cheapest.is_bomb or cheapest.splits_bomb:
        return WhyPass.COSTS_A_BOMB
    is_split = cheapest.left.effort > now.effort
    return WhyPass.SPLITS_THE_HAND if is_split else WhyPass.COSTS_HIGH_CARDS
