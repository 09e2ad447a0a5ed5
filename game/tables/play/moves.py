"""Moves, whoever makes them. A command that is late or repeated does nothing."""

from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from accounts.refusals import Refusal
from game import engine
from game.engine import Action, Do, Phase
from game.tables.play import ending, talk
from game.tables.state import timing
from game.tables.state.changing import Draft

MOST_AUTOPLAY_SWITCHES = 30  # by one seat in one hand


def perform(draft: Draft, action: Action) -> None:
    """Apply an action, and end the hand if it is over. May raise IllegalAction."""
    hand = draft.table.running_hand
    assert hand
    state = engine.apply(hand.state, action)
    # The clock restarts only if a new question opens.
    is_new_question = state.question != hand.state.question
    asked_ms = max(draft.now_ms, hand.asked_ms) if is_new_question else hand.asked_ms
    draft.actions.append((hand.id, hand.action_count, action))
    hand = replace(hand, state=state, action_count=hand.action_count + 1, asked_ms=asked_ms)
    draft.table = replace(draft.table, hand=hand)
    talk.let_a_bot_speak(draft, hand)
    if state.phase is Phase.FINISHED:
        ending.finish(draft, hand)
    elif state.phase is Phase.REDEAL:
        ending.redeal(draft, hand)


def answer(draft: Draft, question: str, action: Action) -> None:
    hand = draft.table.running_hand
    if not hand or hand.question != question:
        return
    if timing.cards_dealt(draft.table, draft.now_ms) is not None:
        raise engine.IllegalAction(engine.Refusal.NOT_NOW)
    has_doubled_already = (
        hand.state.phase is Phase.DOUBLING and action.seat not in hand.state.waiting
    )
    if not has_doubled_already:
        perform(draft, action)


def switch_autoplay(draft: Draft, switch: str, seat: int, on: bool) -> None:
    hand = draft.table.running_hand
    if not hand or hand.autoplay_switch(seat) != switch:
        return
    if on and hand.autoplay_switches(seat) >= MOST_AUTOPLAY_SWITCHES:
        raise Refusal(_("You have switched auto-play too often in this hand."))
    set_autoplay(draft, seat, on)


def set_autoplay(draft: Draft, seat: int, on: bool) -> None:
    hand = draft.table.running_hand
    if hand and hand.state.autoplay[seat] != on:
        perform(draft, Action(seat, Do.AUTOPLAY, on=on))
