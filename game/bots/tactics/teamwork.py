"""What a farmer owes the partner, whatever its level."""

from game.bots.cards.from_view import PASSING, Option, seat_of, way_out
from game.bots.cards.packed import grade_of
from game.bots.tactics.enemy import Enemy, rank_alone
from game.bots.tactics.sure_wins import sure_win
from game.engine import View


def proven_choice(view: View, options: list[Option], enemy: Enemy) -> Option | None:
    """Finds the only option, or the start of the best-paid win that counting proves, if any.

    Going out at once and letting the partner out are such wins. Only more bombs pay better.
    """
    if len(options) == 1:
        return options[0]
    passing = PASSING if _passing_lets_partner_out(view, enemy) else None
    if ending := way_out(view, options) or passing:
        bombs = bool(grade_of(ending.pattern))
        return sure_win(view, options, enemy, bombs_to_beat=bombs) or ending
    return sure_win(view, options, enemy)


def loyal_options(view: View, options: list[Option], enemy: Enemy) -> list[Option]:
    """Keeps the options that neither waste the partner's trick nor let the landlord out.

    Only a sure win justifies any other, so ask `proven_choice` first.
    """
    if _passing_lets_partner_out(view, enemy):
        return [PASSING]
    if is_partners_trick(view):
        options = [option for option in options if not grade_of(option.pattern)]
    return _against_last_card(view, options, enemy) if is_before_last_card(view) else options


def is_partners_trick(view: View) -> bool:
    return bool(view.to_beat) and view.landlord not in (view.seat, view.last_player)


def is_trick_safe(view: View, enemy: Enemy) -> bool:
    """Says whether the landlord has passed on the partner's play, or must."""
    assert view.to_beat
    return _is_partner_next(view) or not enemy.can_beat(view.to_beat)


def is_before_last_card(view: View) -> bool:
    """Says whether the landlord plays next, and has one card."""
    following = view.rules.seat_after(seat_of(view))
    return following == view.landlord and view.counts[following] == 1


def can_let_partner_out(view: View) -> bool:
    """Says whether this seat leads, and the partner plays next and has one card."""
    return not view.to_beat and _is_partner_next(view) and partners_count(view) == 1


def _passing_lets_partner_out(view: View, enemy: Enemy) -> bool:
    return is_partners_trick(view) and partners_count(view) == 1 and is_trick_safe(view, enemy)


def _is_partner_next(view: View) -> bool:
    return view.landlord not in (view.seat, view.rules.seat_after(seat_of(view)))


def partners_count(view: View) -> int:
    [partner] = set(view.rules.seats) - {view.seat, view.landlord}
    return view.counts[partner]


def _against_last_card(view: View, options: list[Option], enemy: Enemy) -> list[Option]:
    def risk(option: Option) -> float:
        if option.move:
            return enemy.chance_of_going_out(option.move.combination)
        assert view.to_beat
        return enemy.chance_of_going_out(view.to_beat) if is_partners_trick(view) else 1

    plain = [option for option in options if not grade_of(option.pattern)]
    least = min(map(risk, plain), default=0)
    safest = [option for option in plain if risk(option) == least]
    if view.to_beat and len(safest) < len(plain):
        # The highest card may be one that the hand cannot spare.
        safest = _winning_most_often(view, plain, safest, enemy) or safest
    return safest + [option for option in options if grade_of(option.pattern)]


def _winning_most_often(
    view: View, options: list[Option], safest: list[Option], enemy: Enemy
) -> list[Option]:
    """Finds an option that surely wins against a higher last card than any other does."""
    assert view.to_beat
    partner_goes_out = is_partners_trick(view) and partners_count(view) == 1
    for _, card in sorted({rank_alone(c): c for c in sorted(enemy.cards)}.items(), reverse=True):
        supposed = Enemy([card], [1], view)
        if partner_goes_out and not supposed.can_beat(view.to_beat):
            return [PASSING]
        if option := sure_win(view, safest, supposed) or sure_win(view, options, supposed):
            return [option]
    return []
