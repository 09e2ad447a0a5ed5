"""What master thinks of a decision in card play, from the deciding seat's view alone."""

from game.bots import master
from game.bots.cards.from_view import (
    PASSING,
    Option,
    options_in,
    pack,
    pattern_for,
    seat_of,
    situation_of,
)
from game.bots.cards.packed import size
from game.bots.neural.signals import stated_chances
from game.engine import Action, Do, IllegalAction, Phase, Refusal, View
from game.engine.flow import check_play


def win_chances(view: View) -> list[tuple[Action, float]]:
    """Lists each distinct legal move with the chance that this seat's side then wins.

    Master's own choice comes first and the rest by falling chance. Master also weighs the stake,
    so its choice need not have the very highest chance.
    """
    seat = _seat_to_play(view)
    options, holding = options_in(view), view.holding()
    choice = master.choose(view, options)
    ranked = sorted(
        zip(options, _chances(view, options), strict=True),
        key=lambda pair: (pair[0] is not choice, -pair[1]),
    )
    return [
        (Action.playing(seat, holding.play(option.move), view.wild_rank), chance)
        if option.move
        else (Action(seat, Do.PASS), chance)
        for option, chance in ranked
    ]


def win_chance(view: View, action: Action) -> float:
    """Estimates the chance after any legal play or pass, whatever its suits and wild cards.

    For an automatic move, give the play or pass that it made. Raises IllegalAction.
    """
    if action.seat != _seat_to_play(view):
        raise IllegalAction(Refusal.NOT_YOUR_TURN)
    return _chances(view, [_option_for(view, action)])[0]


def _seat_to_play(view: View) -> int:
    if view.phase is not Phase.PLAYING or view.seat not in view.waiting:
        raise ValueError("Only a seat that is to play or pass has moves to judge.")
    return seat_of(view)


def _option_for(view: View, action: Action) -> Option:
    if action.do is Do.PASS:
        if not view.to_beat:
            raise IllegalAction(Refusal.MUST_LEAD)
        return PASSING
    if action.do is not Do.PLAY:
        raise IllegalAction(Refusal.NOT_NOW)
    play = check_play(action, view.cards, view)
    return Option(pack(play.cards, view.wild_rank), pattern_for(play.combination), None)


def _chances(view: View, options: list[Option]) -> list[float]:
    from game.bots.neural.judging import judge

    chances, _ = judge(situation_of(view), options)
    return [
        1.0 if size(option.cards) >= view.to_go[seat_of(view)] else chance
        for option, chance in zip(options, stated_chances(view, chances), strict=True)
    ]
