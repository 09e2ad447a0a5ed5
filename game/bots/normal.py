"""The rule-of-thumb bot: it bids by strength and keeps its hand in few plays."""

from typing import NamedTuple

from game.bots.cards.packed import RANKS, count_of, grade_of, rank_in, size, wilds_in
from game.bots.cards.plans import bombs_in, chain_sets
from game.bots.cards.position import LANDLORD, NEXT, NOBODY, Position
from game.bots.cards.seeing import (
    PASSING,
    Option,
    action_for,
    obvious_choice,
    options_in,
    position_of,
    seat_of,
)
from game.bots.cards.strength import strength
from game.bots.neural.features import beaters, best_split, threat_to
from game.engine import Action, Do, View
from game.engine.cards import ACE, TWO

STRENGTH_TO_BID = {1: 7, 2: 10, 3: 12}
STRENGTH_TO = {Do.CALL: 8, Do.GRAB: 12, Do.CHALLENGE: 12, Do.FOLLOW: 9, Do.DOUBLE: 13}
LANDLORDS_STRENGTH_TO = {Do.DOUBLE: 16, Do.COUNTER: 19, Do.REVEAL: 23}
DANGER = 4  # an enemy with so few cards is stopped at any price


class Plan(NamedTuple):
    """An option and the hand that it leaves."""

    option: Option
    plays: int
    weak_plays: int  # singles, pairs and trios that the enemy may outrank
    is_top: bool  # only a bomb can beat it
    price: float  # lower is better

    @property
    def is_bomb(self) -> bool:
        return bool(grade_of(self.option.pattern))

    @property
    def rank(self) -> int:
        return int(rank_in(self.option.pattern))

    @property
    def size(self) -> int:
        return int(size(self.option.cards))

    @property
    def runs_out(self) -> bool:
        """Whether the seat can expect to keep the lead until its last play."""
        return self.is_top and (self.plays <= 1 or (self.plays <= 4 and self.weak_plays <= 1))


def stake(view: View) -> Action | None:
    seat = seat_of(view)
    if view.bids:
        points = strength(view)
        bids = [bid for bid in view.bids if points >= STRENGTH_TO_BID[bid]]
        return Action(seat, Do.BID, points=bids[-1]) if bids else None
    needs = LANDLORDS_STRENGTH_TO if seat == view.landlord else STRENGTH_TO
    for do, needed in needs.items():
        if do in view.offers and strength(view) >= needed:
            return Action(seat, do)
    return None


def play(view: View) -> Action:
    options = options_in(view, cheapest_wings=len(view.holding().wild) > 0)
    if option := obvious_choice(view, options):
        return action_for(view, option)
    position = position_of(view)
    plays_now, plans = plans_for(position, options)
    if position.holder == NOBODY:
        plan: Plan | None = _lead(position, plans)
    elif partner_holds_trick(position):
        plan = _over_partner(position, plans, plays_now)
    else:
        plan = _over_enemy(position, plans, plays_now)
    return action_for(view, plan.option if plan else PASSING)


def plans_for(position: Position, options: list[Option]) -> tuple[int, list[Plan]]:
    """How many plays the hand takes now, and a plan for each move, the cheapest first."""
    hand, threat, chains = position.hand, threat_to(position), chain_sets(position.hand)
    plans = []
    for option in options:
        if option.move:
            plays, weak = divmod(best_split(hand - option.cards, chains, threat)[0], 16)
            is_bomb = bool(grade_of(option.pattern))
            bombs_lost = bombs_in(hand) - bombs_in(hand - option.cards)
            high_cards = sum(count_of(option.cards, rank) for rank in range(TWO, RANKS))
            price = 10 * plays + 13 * wilds_in(option.cards) + 20 * max(bombs_lost, is_bomb)
            price += 3 * high_cards + rank_in(option.pattern) - size(option.cards) / 2
            price += sum(option.move.ranks) / 100  # the lowest wings
            is_top = is_bomb or not beaters(option.pattern, threat)
            plans.append(Plan(option, plays, weak, is_top, price))
    plans.sort(key=lambda plan: plan.price)
    return best_split(hand, chains, threat)[0] // 16, plans


def partner_holds_trick(position: Position) -> bool:
    return position.holder != NOBODY and LANDLORD not in (
        position.role,
        (position.role + position.holder) % 3,
    )


def _enemy_counts(position: Position) -> list[int]:
    others = (position.next.held, position.previous.held)
    return list(others) if position.role == LANDLORD else [others[2 - position.role]]


def _lead(position: Position, plans: list[Plan]) -> Plan:
    if winning := [plan for plan in plans if plan.runs_out and plan.plays <= plans[0].plays]:
        return winning[0]
    if position.role == 1 and position.next.held == 1:  # the partner plays next, and may go out
        return min(plans, key=lambda plan: (plan.size, plan.rank))
    enemies = _enemy_counts(position)
    safe = [plan for plan in plans if plan.size > 2 or plan.size not in enemies]
    safe = [plan for plan in safe if not plan.is_bomb and plan.plays <= plans[0].plays + 1]
    if safe:
        return safe[0]
    return max(plans, key=lambda plan: (-plan.plays, not plan.is_bomb, plan.rank))


def _over_partner(position: Position, plans: list[Plan], plays_now: int) -> Plan | None:
    """Only to go out soon, to shut the landlord out, or to shed a low card ahead of that seat."""
    if winning := [plan for plan in plans if plan.runs_out and plan.plays <= 1]:
        return winning[0]
    plain = [plan for plan in plans if not plan.is_bomb]
    if position.holder == NEXT or not plain:  # the landlord has passed
        return None
    cheapest = plain[0]
    if cheapest.size == position.next.held and beaters(position.trick, threat_to(position)):
        return max(plain, key=lambda plan: plan.rank)
    sheds = cheapest.plays < plays_now and cheapest.size <= 2 and cheapest.rank < ACE
    spends_wild = wilds_in(cheapest.option.cards)
    return cheapest if sheds and not spends_wild and position.previous.held > 2 else None


def _over_enemy(position: Position, plans: list[Plan], plays_now: int) -> Plan | None:
    if winning := [plan for plan in plans if plan.runs_out]:
        return winning[0]
    enemies = _enemy_counts(position)
    holder = position.next if position.holder == NEXT else position.previous
    plain = [plan for plan in plans if not plan.is_bomb]
    if plain and plain[0].size <= 2 and plain[0].size in enemies:
        return max(plain, key=lambda plan: (plan.rank, -plan.price))
    if holder.held <= DANGER:
        return plain[0] if plain else plans[0] if holder.held <= 2 or plans[0].plays <= 3 else None
    harmless = [plan for plan in plain if plan.plays <= plays_now + (plan.rank >= TWO)]
    affordable = [plan for plan in harmless if _is_affordable(position, plan)]
    return affordable[0] if affordable else None


def _is_affordable(position: Position, plan: Plan) -> bool:
    """Early in the hand, bombs stay whole, and wilds and 2s are not spent by the handful."""
    cards = plan.option.cards
    if bombs_in(position.hand - cards) < bombs_in(position.hand):
        return False
    precious = count_of(cards, TWO) + 2 * wilds_in(cards) + 2 * (plan.size <= 2) * wilds_in(cards)
    return bool(precious <= 2 or plan.plays <= 3)
