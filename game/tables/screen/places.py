"""What is shown of each seat: who sits there, its cards, and what was last said or played there."""

from collections.abc import Iterator

from accounts import levels
from accounts.languages import local_name
from accounts.progress.badges import Badge
from game import wording
from game.engine import Do, Phase, View
from game.engine.actions import INTERJECTIONS
from game.engine.cards import Cards, Rank
from game.engine.rules import SEATS
from game.engine.state import Event
from game.engine.view import ALERT_AT
from game.tables.fragment import Fragment
from game.tables.state.scene import Scene
from game.tables.state.snapshot import Stage
from game.tables.venues import venue_of

_RAISES = frozenset({Do.REVEAL, Do.DOUBLE, Do.CHALLENGE, Do.FOLLOW, Do.COUNTER})


class Seat(Fragment, frozen=True):
    template = "seat"
    seat: int
    badge: Badge | None = None
    bot_level: str = ""
    bot_number: int = 0
    tally: int = 0
    is_coins: bool = False
    role: str = ""
    raises: tuple[Do, ...] = ()
    mood: str = ""
    is_ready: bool = False
    is_offline: bool = False
    is_on_autoplay: bool = False

    @property
    def name(self) -> str:
        assert self.badge
        return wording.bot_name(self.bot_number) if self.bot_level else self.badge.name

    @property
    def bot_level_name(self) -> str:
        return str(wording.BOT_LEVELS[self.bot_level])

    @property
    def title(self) -> str:
        assert self.badge
        return local_name(levels.title_of(self.badge.level))

    @property
    def raise_names(self) -> list[str]:
        return [str(wording.CALLS[do]) for do in self.raises]


class Held(Fragment, frozen=True):
    """Another seat's cards: how many, and which if they are open."""

    template = "held"
    seat: int
    count: int = 0
    cards: Cards = ()
    wild_rank: Rank | None = None
    is_alert: bool = False


class Said(Fragment, frozen=True):
    template = "said"
    seat: int
    event: Event | None = None
    wild_rank: Rank | None = None

    @property
    def words(self) -> str:
        assert self.event
        return wording.event_name(self.event)

    @property
    def kind(self) -> str:
        """A play of a few cards is plain at a glance; a longer one is named."""
        play = self.event and self.event.play
        return wording.combination_name(play.combination) if play and len(play.cards) > 3 else ""


def seat_fragment(scene: Scene, seat: int) -> Seat:
    who, view, table = scene.occupant(seat), scene.view, scene.table
    if who is None:
        return Seat(seat)
    role = mood = ""
    if view and view.landlord is not None:
        role = "landlord" if seat == view.landlord else "farmer"
    if view and view.settlement:
        mood = "happy" if view.settlement.has_won(seat) else "sad"
    is_away = who.presence.is_away(scene.now_ms) or who.absence.has_left
    history = view.history if view else ()
    is_waiting = table.stage is Stage.WAITING
    return Seat(
        seat,
        who.badge,
        who.bot_level,
        who.bot_number,
        who.tally,
        is_coins=venue_of(table).is_for_coins,
        role=role,
        raises=tuple(e.do for e in history if e.seat == seat and e.do in _RAISES),
        mood=mood,
        is_ready=is_waiting and bool(who.player_id) and who.ready_since_ms is not None,
        is_offline=seat != scene.seat and (is_away or who is not table.seats[seat]),
        is_on_autoplay=bool(view and not view.settlement and view.autoplay[seat]),
    )


def held_fragment(scene: Scene, seat: int) -> Held:
    view = scene.view
    if view is None or seat == scene.seat:
        return Held(seat)
    count, cards = view.counts[seat], view.hands[seat] or ()
    is_alert = view.phase is Phase.PLAYING and count <= ALERT_AT
    return Held(seat, count, cards, view.wild_rank if cards else None, is_alert)


def said_fragments(scene: Scene) -> list[Said]:
    view = scene.view
    words = {event.seat: said(view, event) for event in _last_words(view)} if view else {}
    return [words.get(seat) or Said(seat) for seat in SEATS]


def said(view: View, event: Event) -> Said:
    return Said(event.seat, event._replace(is_automatic=False), view.wild_rank)


def _last_words(view: View) -> Iterator[Event]:
    """A seat's place is cleared when it is asked again; the auction's words, at the lead."""
    unheard = set(SEATS).difference(view.waiting)
    for event in reversed(view.history):
        if not unheard or (view.last_player is not None and event.phase is not Phase.PLAYING):
            break
        if event.seat in unheard and event.do not in INTERJECTIONS:
            unheard.remove(event.seat)
            if not (view.settlement and event.do is Do.PASS):
                yield event
