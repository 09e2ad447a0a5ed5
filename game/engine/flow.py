"""From the deal to the last card: `start`, then `apply` for each action."""

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import TypeVar

from game.engine.actions import INTERJECTIONS, Action, Do
from game.engine.automatic import move_made_by
from game.engine.cards import Cards
from game.engine.choices import open_bids, refusal
from game.engine.moves import Play
from game.engine.readings import read
from game.engine.refusals import IllegalAction, Refusal
from game.engine.rules import Rules
from game.engine.state import Deal, Event, Phase, State
from game.engine.variants import variant_of
from game.engine.view import View

T = TypeVar("T")


def start(rules: Rules, deal: Deal, purses: Sequence[int] | None = None) -> State:
    """Makes a hand's first state. Without `purses`, nobody is short."""
    state = State(rules, deal, tuple(purses) if purses else None, deal.hands, Phase.DEALING, ())
    phase, waiting, _ = variant_of(rules).next_question(state)
    seats = len(rules.seats)
    return state._replace(
        phase=phase, waiting=waiting, timeouts=(0,) * seats, autoplay=(False,) * seats
    )


def apply(state: State, action: Action) -> State:
    """Returns the state after the action, or raises IllegalAction."""
    if reason := refusal(state, action.seat, action.do, action.dealt):
        raise IllegalAction(reason)
    is_automatic = action.do is Do.AUTO
    made = move_made_by(state, action) if is_automatic else action
    state, action = _note_attention(state, action), made
    if action.do is Do.BID and action.points not in open_bids(state):
        raise IllegalAction(Refusal.BID_TOO_LOW)
    if action.do is Do.DOUBLE and action.times not in state.rules.doubles:
        raise IllegalAction(Refusal.NO_SUCH_DOUBLE)
    seat, do = action.seat, action.do
    play = check_play(action, state.hands[seat], state) if do is Do.PLAY else None
    details = (action.points, action.dealt, action.on, is_automatic, action.times)
    event = Event(seat, do, state.phase, play, *details)
    if state.phase is Phase.PLAYING and do not in INTERJECTIONS:
        return _take_turn(state, event)
    state = state._replace(history=(*state.history, event))
    return state if state.phase is Phase.PLAYING or do is Do.AUTOPLAY else _ask_next(state)


def replay(state: State, actions: Iterable[Action]) -> State:
    return reduce(apply, actions, state)


def check_play(action: Action, held: Cards, table: State | View) -> Play:
    """Reads the action's cards as a play on the table's trick, or raises IllegalAction."""
    if len(set(action.cards).intersection(held)) < len(action.cards):
        raise IllegalAction(Refusal.NOT_HELD)
    return read(
        action.cards,
        action.stand_ins,
        rules=table.rules,
        wild_rank=table.wild_rank,
        to_beat=table.to_beat,
    )


def _note_attention(state: State, action: Action) -> State:
    """Counts a timeout in card play. Any action of the player's own restarts the count."""
    seat = action.seat
    if action.do is not Do.AUTO:
        timeouts, autoplay = 0, action.do is Do.AUTOPLAY and action.on
    elif state.phase is Phase.PLAYING:
        timeouts = state.timeouts[seat] + 1
        autoplay = state.autoplay[seat] or timeouts >= variant_of(state.rules).timeouts_to_autoplay
    else:
        return state
    if (timeouts, autoplay) == (state.timeouts[seat], state.autoplay[seat]):
        return state
    return state._replace(
        timeouts=_with(state.timeouts, seat, timeouts),
        autoplay=_with(state.autoplay, seat, autoplay),
    )


def _ask_next(state: State) -> State:
    variant = variant_of(state.rules)
    phase, waiting, landlord = variant.next_question(state)
    hands = state.hands
    if landlord is not None and state.landlord is None:
        hands = _with(hands, landlord, hands[landlord] + state.deal.bottom)
    is_new = phase is not state.phase or not set(waiting).issubset(state.waiting)
    return state._replace(
        phase=phase,
        waiting=waiting,
        landlord=landlord,
        hands=hands,
        question=state.question + is_new,
        conceded=variant.conceded(state),
    )


def _take_turn(state: State, event: Event) -> State:
    hands, to_beat, last_player = state.hands, state.to_beat, state.last_player
    seat, next_seat = event.seat, state.rules.seat_after(event.seat)
    if play := event.play:
        hands = _with(hands, seat, tuple(card for card in hands[seat] if card not in play.cards))
        to_beat, last_player = play.combination, seat
    elif next_seat == last_player:
        to_beat = None
    state = state._replace(
        waiting=(next_seat,),
        question=state.question + 1,
        history=(*state.history, event),
        turns=state.turns + 1,
        hands=hands,
        to_beat=to_beat,
        last_player=last_player,
    )
    return state if state.to_go(seat) else state._replace(phase=Phase.FINISHED, waiting=())


def _with(by_seat: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (*by_seat[:seat], value, *by_seat[seat + 1 :])
