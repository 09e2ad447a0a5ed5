"""The beginner: it means well, but thinks only of the play at hand, and forgets what has gone."""

from game.bots.cards.claims import claim_in
from game.bots.cards.from_view import PASSING, Option, action_for, pack, seat_of, shortlist_in
from game.bots.cards.packed import NATURALS, at_least, count_of, grade_of, rank_in, size
from game.bots.cards.play_count import bombs_in
from game.bots.cards.strength import high_card_points
from game.bots.tactics import teamwork
from game.bots.tactics.enemy import Enemy, enemy_of
from game.engine import Action, Do, View
from game.engine.cards import SMALL_JOKER, TWO
from game.engine.moves import Play

POINTS_TO_BID = {1: 7, 2: 9, 3: 12}
POINTS_TO = {Do.CALL: 8, Do.GRAB: 13}
POINTS_TO_CONCEDE = (6, 9, 12, 14, 16)  # as landlord of two, by the cards conceded
REMEMBERED_PLAYS = 3
NEARLY_OUT = 4  # cards to go


def stake(view: View) -> Action | None:
    """Bids on its high cards, however the rest fit together, and raises nothing afterwards."""
    if view.landlord is not None:
        return None
    seat, points = seat_of(view), high_card_points(view)
    if claim := claim_in(view):
        return claim.action if points >= POINTS_TO_CONCEDE[claim.conceded] else None
    if bids := [bid for bid in view.bids if points >= POINTS_TO_BID[bid]]:
        return Action(seat, Do.BID, points=bids[-1])
    wishes = (do for do, needed in POINTS_TO.items() if do in view.offers and points >= needed)
    return next((Action(seat, do) for do in wishes), None)


def play(view: View) -> Action:
    options, enemy = shortlist_in(view), enemy_of(view, _remembered(view))
    if option := teamwork.proven_choice(view, options, enemy):
        return action_for(view, option)
    options = teamwork.loyal_options(view, options, enemy_of(view))
    if PASSING in options and teamwork.is_partners_trick(view):
        return action_for(view, PASSING)
    hand = pack(view.cards, view.wild_rank)
    moves = [option for option in options if option.move]
    best = min(moves, key=lambda option: _order(view, hand, option, enemy), default=PASSING)
    is_saved = PASSING in options and _is_precious(view, hand, best) and not _is_urgent(view)
    return action_for(view, PASSING if is_saved else best)


def _remembered(view: View) -> list[Play]:
    """Recalls the last few plays, and the jokers."""
    plays = [play for _, play in view.plays()]
    return plays[-REMEMBERED_PLAYS:] + [p for p in plays if p.combination.rank >= SMALL_JOKER]


def _order(view: View, hand: int, option: Option, enemy: Enemy) -> tuple[float, ...]:
    """Leads as many cards as go with its lowest; answers low, even from a pair or a chain."""
    move = option.move
    assert move
    if teamwork.can_let_partner_out(view):
        return size(option.cards), rank_in(option.pattern)
    risk = enemy.chance_of_going_out(move.combination) if move.combination.size == 1 else 0
    natural = option.cards & NATURALS
    spare = size(hand & 15 * at_least(natural, 1)) - size(natural)  # of the ranks that it takes
    splits_bomb = bombs_in(hand - option.cards) < bombs_in(hand) and not move.combination.power
    care = (splits_bomb, move.combination.power, risk, not natural)
    if view.to_beat:
        return *care, move.wilds, spare > 1, rank_in(option.pattern), spare, sum(move.ranks)
    lowest = min((rank for rank in move.ranks if count_of(natural, rank)), default=0)
    return *care, lowest, spare + move.wilds - len(move.ranks), move.wilds, sum(move.ranks)


def _is_precious(view: View, hand: int, option: Option) -> bool:
    # With no partner to get in the way of, beating every play would be nearly `normal`'s game.
    if len(view.rules.seats) == 2 and rank_in(option.pattern) >= TWO:
        return True
    return bool(grade_of(option.pattern) or bombs_in(hand - option.cards) < bombs_in(hand))


def _is_urgent(view: View) -> bool:
    assert view.last_player is not None
    return view.to_go[view.last_player] <= NEARLY_OUT
