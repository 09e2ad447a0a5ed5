"""The rule-of-thumb bot: it bids by strength and keeps its hand in few plays."""

from game.bots.cards.claims import claim_in
from game.bots.cards.from_view import PASSING, SHORT_HAND, Option, action_for, seat_of, shortlist_in
from game.bots.cards.packed import count_of, wilds_in
from game.bots.cards.strength import strength
from game.bots.tactics import teamwork
from game.bots.tactics.enemy import Enemy, enemy_of
from game.bots.tactics.planning import Plan, plans_for
from game.engine import Action, Do, View
from game.engine.cards import ACE, TWO

STRENGTH_TO_BID = {1: 7, 2: 10, 3: 12}
STRENGTH_TO = {Do.CALL: 8, Do.GRAB: 12, Do.CHALLENGE: 12, Do.FOLLOW: 9, Do.DOUBLE: 13}
LANDLORDS_STRENGTH_TO = {Do.DOUBLE: 16, Do.COUNTER: 19, Do.REVEAL: 23}
MORE_TO_SUPER_DOUBLE = 4
STRENGTH_TO_CONCEDE = (5, 8, 11, 13, 15)  # as landlord of two, by the cards conceded
PLANNING_BUDGET = 60
DANGER = 4  # an enemy with so few cards to go is stopped at any price


def stake(view: View) -> Action | None:
    seat = seat_of(view)
    if view.bids:
        points = strength(view)
        bids = [bid for bid in view.bids if points >= STRENGTH_TO_BID[bid]]
        return Action(seat, Do.BID, points=bids[-1]) if bids else None
    if claim := claim_in(view):
        return claim.action if strength(view) >= STRENGTH_TO_CONCEDE[claim.conceded] else None
    needs = LANDLORDS_STRENGTH_TO if seat == view.landlord else STRENGTH_TO
    for do, needed in needs.items():
        if do in view.offers and strength(view) >= needed:
            is_super = do is Do.DOUBLE and strength(view) >= needed + MORE_TO_SUPER_DOUBLE
            return Action(seat, do, times=view.rules.doubles[-1] if is_super else 2)
    return None


def play(view: View) -> Action:
    return action_for(view, choose(view, shortlist_in(view), enemy_of(view), PLANNING_BUDGET))


def choose(view: View, options: list[Option], enemy: Enemy, budget: int) -> Option:
    if option := teamwork.proven_choice(view, options, enemy):
        return option
    options = teamwork.loyal_options(view, options, enemy)
    if teamwork.is_partners_trick(view) and teamwork.is_trick_safe(view, enemy):
        return PASSING
    if not view.to_beat and len(view.cards) > SHORT_HAND:
        # So early, a lead that spends two wild cards is hardly ever the best, and there are many.
        options = [option for option in options if wilds_in(option.cards) <= 1] or options
    now, plans = plans_for(view, options, enemy, budget=budget)
    if not plans:
        plan = None
    elif not view.to_beat:
        plan = _lead(view, plans, enemy)
    elif teamwork.is_partners_trick(view):
        plan = _over_partner(view, plans, now.effort, enemy)
    else:
        plan = _over_enemy(view, plans, now.effort, enemy)
    if plan is None and PASSING not in options:
        plan = plans[0]
    return plan.option if plan else PASSING


def _lead(view: View, plans: list[Plan], enemy: Enemy) -> Plan:
    fewest = plans[0].left.effort
    winning = [plan for plan in plans if plan.runs_out and not plan.splits_bomb]
    if winning := [plan for plan in winning if plan.left.effort <= fewest]:
        return winning[0]
    if teamwork.can_let_partner_out(view):
        return min(plans, key=lambda plan: (plan.size, plan.rank))
    safe = [plan for plan in plans if plan.size > 2 or not enemy.wins_with(plan.size)]
    safe = [plan for plan in safe if not plan.is_bomb and plan.left.effort <= fewest + 1]
    if safe:
        return min(safe, key=lambda plan: plan.splits_bomb)
    return max(plans, key=lambda plan: (not plan.is_bomb, -plan.left.effort, plan.rank))


def _over_partner(view: View, plans: list[Plan], effort_now: int, enemy: Enemy) -> Plan | None:
    """Beats the partner only to go out soon, to block the landlord, or to shed a low card."""
    if winning := [plan for plan in plans if plan.runs_out and plan.left.plays <= 1]:
        return winning[0]
    cheapest = plans[0]
    if enemy.wins_with(cheapest.size):
        return max(plans, key=lambda plan: plan.rank)
    sheds = cheapest.left.effort < effort_now and cheapest.size <= 2 and cheapest.rank < ACE
    spends_wild = wilds_in(cheapest.option.cards)
    return cheapest if sheds and not spends_wild and teamwork.partners_count(view) > 2 else None


def _over_enemy(view: View, plans: list[Plan], effort_now: int, enemy: Enemy) -> Plan | None:
    if winning := [plan for plan in plans if plan.runs_out]:
        return winning[0]
    assert view.last_player is not None
    to_go = view.to_go[view.last_player]
    plain = [plan for plan in plans if not plan.is_bomb]
    if plain and plain[0].size <= 2 and enemy.wins_with(plain[0].size):
        return max(plain, key=lambda plan: (plan.rank, -plan.price))
    if to_go <= DANGER:
        is_worth_a_bomb = to_go <= 2 or plans[0].left.plays <= 3
        return plain[0] if plain else plans[0] if is_worth_a_bomb else None
    harmless = [plan for plan in plain if plan.left.effort <= effort_now + (plan.rank >= TWO)]
    return next(filter(_is_affordable, harmless), None)


def _is_affordable(plan: Plan) -> bool:
    """Says whether a plan keeps bombs whole and, early on, spends few wilds and 2s."""
    cards = plan.option.cards
    precious = count_of(cards, TWO) + 2 * wilds_in(cards) + 2 * (plan.size <= 2) * wilds_in(cards)
    return not plan.splits_bomb and bool(precious <= 2 or plan.left.plays <= 3)
