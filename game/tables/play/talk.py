"""Table talk: quick phrases, emoji, bots' remarks, and free text where the venue allows it."""

import unicodedata
from collections.abc import Callable, Collection, Mapping
from zlib import crc32

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from msgspec.structs import replace

from accounts import nicknames
from accounts.models import Player
from accounts.refusals import Refusal
from game import engine
from game.characters import character_of
from game.tables.state.changing import Draft
from game.tables.state.snapshot import Line, LiveHand, Stage
from game.tables.venues import venue_of

PHRASES = {
    "hello": pgettext_lazy("phrase", "Hello, everyone!"),
    "hurry": pgettext_lazy("phrase", "Any day now…"),
    "think": pgettext_lazy("phrase", "Let me think."),
    "nice": pgettext_lazy("phrase", "Nicely played!"),
    "partner": pgettext_lazy("phrase", "We make a good team."),
    "oops": pgettext_lazy("phrase", "Sorry, my mistake."),
    "cards": pgettext_lazy("phrase", "What dreadful cards."),
    "again": pgettext_lazy("phrase", "Don't go. One more hand!"),
    "bye": pgettext_lazy("phrase", "Thanks for the game. Bye!"),
}
EMOJI = {
    "smile": "😄",
    "laugh": "🤣",
    "cool": "😎",
    "shock": "😱",
    "cry": "😭",
    "thumb": "👍",
    "tea": "🍵",
    "rose": "🌹",
}
THROWN = {
    "flower": ("🌹", pgettext_lazy("thrown", "A flower")),
    "egg": ("🥚", pgettext_lazy("thrown", "An egg")),
    "cup": ("🍵", pgettext_lazy("thrown", "Tea")),
}
LONGEST_TEXT = 80  # an emoji counts as one, however many parts it has
# The box's `maxlength`, which counts UTF-16 units. The longest emoji has 15.
MOST_UNITS = 15 * LONGEST_TEXT
LINES_KEPT = 20
MOST_LINES, WITHIN_MS = 4, 10_000  # by one player
_JOINER = "\u200d"  # holds some emoji together
# Each finds, for some speakers, the players who are not to hear them. game.wiring fills it.
DEAF_TO: list[Callable[[Collection[int]], Mapping[int, Collection[int]]]] = []


def say_text(draft: Draft, player_id: int, typed: str) -> None:
    if not venue_of(draft.table).allows_typing:
        raise Refusal(_("Typed messages are for private tables only."))
    text = _printable(typed)
    if nicknames.length_of(text) > LONGEST_TEXT:
        raise Refusal(_("A message has at most 80 characters."))
    if text.strip(_JOINER):
        add_line(draft, player_id, text=text)


def hide_from(draft: Draft, listener_id: int, speaker_id: int) -> None:
    """Take what a speaker has said so far from a listener, after a new block."""
    draft.update(
        talk=tuple(
            replace(line, unheard_by=tuple(sorted({*line.unheard_by, listener_id})))
            if line.player_id == speaker_id
            else line
            for line in draft.table.talk
        )
    )


def words_of(line: Line) -> str:
    """Give a line's text, with a phrase in the reader's own language."""
    if line.at_seat is not None:
        return THROWN[line.phrase][0]
    return str(PHRASES.get(line.phrase) or EMOJI.get(line.phrase) or line.text)


def _printable(typed: str) -> str:
    parts = nicknames.EMOJI.split(" ".join(typed.split()))  # every second part is an emoji
    parts[::2] = ("".join(filter(_is_visible, part)) for part in parts[::2])
    return "".join(parts).strip()


def _is_visible(character: str) -> bool:
    return character == _JOINER or unicodedata.category(character) not in ("Cc", "Cf", "Cs")


def add_line(
    draft: Draft, player_id: int, *, phrase: str = "", text: str = "", at_seat: int | None = None
) -> None:
    table, seat = draft.table, draft.table.seat_of(player_id)
    speaker = table.on_bench(player_id) if seat is None else table.occupant(seat)
    if table.stage is Stage.CLOSED or speaker is None:
        return
    own = [line.at_ms for line in table.talk if line.player_id == player_id]
    if sum(at_ms > draft.now_ms - WITHIN_MS for at_ms in own) >= MOST_LINES:
        raise Refusal(_("You are talking too fast. Wait a moment."))
    if Player.objects.get(pk=player_id).is_muted(draft.now):
        raise Refusal(_("A moderator has muted you."))
    line = Line(0, draft.now_ms, seat, player_id, speaker.name, phrase, text, at_seat)
    cut_off = {pk for find in DEAF_TO for pk in find([player_id])[player_id]}
    _append(draft, replace(line, unheard_by=tuple(sorted(cut_off))))


def _append(draft: Draft, line: Line) -> None:
    talk = draft.table.talk
    numbered = replace(line, number=talk[-1].number + 1 if talk else 1)
    draft.update(talk=(*talk, numbered)[-LINES_KEPT:])


def let_a_bot_speak(draft: Draft, hand: LiveHand) -> None:
    """Have at most one remark on a bomb or the hand's end, going only by what all have seen."""
    state, play = hand.state, hand.state.history[-1].play
    is_over = state.phase is engine.Phase.FINISHED
    if not (play and (is_over or play.combination.power) and draft.table.people()):
        return
    for seat, who in draft.table.occupants():
        draw = crc32(f"{hand.question}.{seat}".encode()) % 100
        if who.player_id or draw >= character_of(who.bot_number).talks:
            continue
        if phrase := _bot_phrase(state, seat, who.bot_number):
            _append(draft, Line(0, draft.now_ms, seat, 0, "", phrase, bot_number=who.bot_number))
            return


def _bot_phrase(state: engine.State, seat: int, bot_number: int) -> str:
    character, mover = character_of(bot_number), state.history[-1].seat
    is_with_mover = (seat == state.landlord) == (mover == state.landlord)
    if state.phase is not engine.Phase.FINISHED:
        return "" if is_with_mover else character.on_bomb
    if not is_with_mover:
        return character.on_loss
    return character.on_win if seat == mover else "partner"
