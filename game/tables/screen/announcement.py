"""The latest event: read out by screen readers, and the cue for voices, sounds and effects."""

from contextlib import nullcontext
from functools import lru_cache
from html import escape

from django.utils import translation
from django.utils.safestring import SafeString

from game.engine import Do
from game.engine.combinations import Kind
from game.engine.state import Event
from game.engine.view import ALERT_AT
from game.tables.fragment import Fragment
from game.tables.state.scene import Scene
from game.tables.state.snapshot import Occupant
from game.voices.clips import clips_of

_PLAY_CUES = {
    Kind.BOMB: "bomb",
    Kind.ROCKET: "rocket",
    Kind.TRIO_CHAIN: "plane",
    Kind.AEROPLANE_SINGLES: "plane",
    Kind.AEROPLANE_PAIRS: "plane",
}
_OTHER_CUES = {Do.PASS: "pass", Do.AUTOPLAY: ""}


class Words(Fragment, frozen=True):
    """What happened, apart from who did it: these recur, and so are rendered once."""

    template = "announcement"
    event: Event
    cards_left: int  # to go; only when a play leaves so few that the table is warned
    conceded: int = 0  # by this grab, or to the player of these cards

    @property
    def is_shouted(self) -> bool:
        """Say whether it comes out of turn, and so gets a bubble rather than the seat's place."""
        return self.event.do in (Do.COUNTER, Do.REVEAL)

    @property
    def cue(self) -> str:
        if play := self.event.play:
            return _PLAY_CUES.get(play.combination.kind, "play")
        return _OTHER_CUES.get(self.event.do, "bid")


class Announcement(Fragment, frozen=True):
    speaker: Occupant | None = None
    words: Words | None = None

    def html(self, language: str) -> SafeString:
        if not self.speaker or not self.words:
            return SafeString('<p id="announcement"></p>')
        return _announce(self.speaker, self.words, language)


@lru_cache(maxsize=16)
def _announce(speaker: Occupant, words: Words, language: str) -> SafeString:
    """Render once what everyone at the table is told, one after another."""
    # Only a bot's name is translated.
    with nullcontext() if speaker.player_id else translation.override(language):
        name = escape(speaker.name)
    says = " ".join(clips_of(words.event, words.cards_left, words.conceded))
    data = f'data-seat="{words.event.seat}" data-cue="{words.cue}" data-says="{says}"'
    return SafeString(f'<p id="announcement" {data}>{name}: {words.html(language)}</p>')


def announcement_fragment(scene: Scene) -> Announcement:
    if not scene.view or not scene.view.history:
        return Announcement()
    view, event = scene.view, scene.view.history[-1]
    to_go = view.to_go[event.seat]
    cards_left = to_go if event.play and to_go <= ALERT_AT else 0
    is_conceded = event.do is Do.GRAB or (cards_left and event.seat != view.landlord)
    if event.play:  # suits are not read out, and without them the words recur
        event = event._replace(play=event.play._replace(cards=()))
    words = Words(event, cards_left, view.conceded if is_conceded else 0)
    return Announcement(scene.identity(event.seat), words)
