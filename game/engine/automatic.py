"""The move that is made for a player who is out of time or on auto-play."""

from game.engine.actions import Action, Do
from game.engine.cards import is_wild, low_to_high
from game.engine.moves import Holding
from game.engine.refusals import IllegalAction, Refusal
from game.engine.state import Phase, State


def is_guided(state: State, seat: int) -> bool:
    """Says whether a bot now chooses the cards for this seat."""
    return state.rules.guided_auto and state.autoplay[seat] and state.phase is Phase.PLAYING


def move_made_by(state: State, auto: Action) -> Action:
    """Finds the play or pass that an `auto` action stands for, or raises IllegalAction."""
    if auto.cards and is_guided(state, auto.seat):
        return auto._replace(do=Do.PLAY)
    move = automatic_move(state, auto.seat)
    # Without the option, a record may still note which cards the automatic move played.
    if auto.cards and (state.rules.guided_auto or sorted(auto.cards) != sorted(move.cards)):
        raise IllegalAction(Refusal.NOT_GUIDED)
    return move


def automatic_move(state: State, seat: int) -> Action:
    if state.phase is not Phase.PLAYING:
        return Action(seat, Do.PASS)
    cards, wild_rank = state.hands[seat], state.wild_rank
    holding = Holding(cards, wild_rank)
    ways_out = holding.moves(state.rules, to_beat=state.to_beat, size=len(cards))
    strongest = max(ways_out, key=lambda m: (m.combination.power, m.combination.rank), default=None)
    if strongest:
        return Action.playing(seat, holding.play(strongest), wild_rank)
    if state.to_beat:
        return Action(seat, Do.PASS)
    lowest = next(card for card in low_to_high(cards) if not is_wild(card, wild_rank))
    return Action(seat, Do.PLAY, (lowest,))
