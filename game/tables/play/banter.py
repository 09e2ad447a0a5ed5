"""What bots say, now and then. They go only by what the whole table has seen."""

from zlib import crc32

from game import engine
from game.characters import character_of
from game.tables.play import talk
from game.tables.state.changing import Draft
from game.tables.state.snapshot import LiveHand


def after_move(draft: Draft, hand: LiveHand) -> None:
    """One bot at most speaks, and only where a person listens."""
    state, play = hand.state, hand.state.history[-1].play
    is_over = state.phase is engine.Phase.FINISHED
    if not (play and (is_over or play.combination.power) and draft.table.people()):
        return
    for seat, who in draft.table.occupants():
        draw = crc32(f"{hand.question}.{seat}".encode()) % 100
        if who.player_id or draw >= character_of(who.bot_number).talks:
            continue
        if phrase := _phrase(state, seat, who.bot_number):
            talk.say_for_bot(draft, seat, phrase)
            return


def _phrase(state: engine.State, seat: int, bot_number: int) -> str:
    character, mover = character_of(bot_number), state.history[-1].seat
    is_with_mover = (seat == state.landlord) == (mover == state.landlord)
    if state.phase is not engine.Phase.FINISHED:
        return "" if is_with_mover else character.on_bomb
    if not is_with_mover:
        return character.on_loss
    return character.on_win if seat == mover else "partner"
