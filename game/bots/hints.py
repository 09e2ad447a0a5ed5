"""What the hint button offers. It uses no network, so it is fair in rated play."""

from game.bots.cards.seeing import Option, obvious_choice, seat_of, shortlist_in
from game.bots.tactics import teamwork
from game.bots.tactics.enemy import Enemy, enemy_of
from game.bots.tactics.planning import PLAY_PRICE, Plan, plans_for
from game.bots.tactics.sure_wins import sure_win
from game.engine import Action, Do, Phase, View
from game.engine.combinations import Combination
from game.engine.moves import Play

PLANNING_BUDGET = 600  # covers any answer, and a lead from about ten cards
# A price for any chance that an enemy goes out on a play, and one for a certainty.
RISK_PRICE, LOSS_PRICE = 1.5 * PLAY_PRICE, 20 * PLAY_PRICE


def hints(view: View) -> list[Play]:
    """Each legal combination once, with its best wings; the most sensible play comes first."""
    options, enemy, holding = shortlist_in(view), enemy_of(view), view.holding()
    first = obvious_choice(view, options) or sure_win(view, options, enemy)
    ranked = [first] * bool(first) + _ranked(view, options, enemy)
    by_combination: dict[Combination, Play] = {}
    for move in (option.move for option in ranked if option and option.move):
        if move.combination not in by_combination:
            by_combination[move.combination] = holding.play(move)
    # Cards that can be read in several ways are offered once.
    by_cards: dict[frozenset[str], Play] = {}
    for play in by_combination.values():
        by_cards.setdefault(frozenset(play.cards), play)
    return list(by_cards.values())


def first_hint(view: View) -> Action:
    """The first hint as an action, or a pass where there is none."""
    plays = hints(view) if view.phase is Phase.PLAYING else []
    seat = seat_of(view)
    return Action.playing(seat, plays[0], view.wild_rank) if plays else Action(seat, Do.PASS)


def _ranked(view: View, options: list[Option], enemy: Enemy) -> list[Option]:
    _, plans = plans_for(view, options, enemy, budget=PLANNING_BUDGET)
    loyal = set(teamwork.loyal_options(view, options, enemy))
    must_block, feeds = teamwork.is_before_last_card(view), teamwork.can_let_partner_out(view)
    may_take_over = not teamwork.is_partners_trick(view)

    def order(plan: Plan) -> tuple[float, ...]:
        assert plan.option.move
        takes_over = may_take_over and plan.runs_out and plan.left.plays <= plans[0].left.plays
        risk = enemy.chance_of_going_out(plan.option.move.combination)
        return (
            must_block and plan.option not in loyal,
            plan.splits_bomb and not must_block,
            plan.is_bomb and not takes_over,
            not takes_over,
            feeds * (plan.rank if plan.size == 1 else LOSS_PRICE),
            plan.price + RISK_PRICE * bool(risk) + LOSS_PRICE * risk,
        )

    return [plan.option for plan in sorted(plans, key=order)]
