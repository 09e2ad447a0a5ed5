"""What is shown of each seat: who sits there, its cards, its last play, and its talk."""

import dataclasses
from collections.abc import Iterator
from functools import cache, lru_cache

from django.urls import reverse
from django.utils import translation
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from msgspec.structs import replace

from accounts import levels
from accounts.languages import local_name
from game import wording
from game.engine import Do, Phase, View
from game.engine.actions import INTERJECTIONS
from game.engine.cards import Cards, Rank
from game.engine.combinations import Combination
from game.engine.state import Event
from game.engine.view import ALERT_AT
from game.hands.templatetags.cards import named_play
from game.tables.fragment import Fragment, VenueFragment
from game.tables.play import talk
from game.tables.state.scene import Scene
from game.tables.state.snapshot import Line, Occupant, Stage

_RAISES = frozenset({Do.REVEAL, Do.DOUBLE, Do.CHALLENGE, Do.FOLLOW, Do.COUNTER})


class Nameplate(VenueFragment, frozen=True):
    template = "seat"
    seat: int
    who: Occupant | None = None
    tally: int = 0
    is_coins: bool = False
    role: str = ""
    raises: tuple[Event, ...] = ()
    mood: str = ""
    is_ready: bool = False
    is_offline: bool = False
    is_on_autoplay: bool = False
    rated: tuple[int, int] | None = None
    caption: str | None = None  # at the practice table, in place of the level, tally and card

    def html(self, language: str) -> SafeString:
        """Render it with blanks for what is one person's alone, so that it recurs. Then fill in."""
        if not self.who:
            return super().html(language)
        anyone, name, card_path = _apart(self.who, language, self.caption is None)
        form = replace(self, who=anyone, tally=0 if self.is_coins else self.tally)
        html = Fragment.html(form, language).replace("<!--name-->", name)
        if self.is_coins:
            html = html.replace("<!--purse-->", Purse(self.tally).html(language))
        return SafeString(html.replace("<!--card-->", card_path))

    @property
    def title(self) -> str:
        """Name a person's level, or a bot's."""
        assert self.who
        if self.who.bot_level:
            return str(wording.LADDER_STEPS[self.who.bot_level])
        return local_name(levels.title_of(self.who.badge.level))


class Purse(Fragment, frozen=True):
    coins: int


@lru_cache(maxsize=4096)
def _apart(who: Occupant, language: str, has_card: bool) -> tuple[Occupant, str, str]:
    """Give an occupant's looks alone, the HTML of their name, and the address of their card."""
    if not has_card:  # at the practice table, where a visitor has no number
        card_path = ""
    elif who.player_id:
        card_path = reverse("player_card", args=[who.player_id])
    else:
        card_path = reverse("bot_card", args=[who.bot_level, who.bot_number])
    looks = Occupant(None, dataclasses.replace(who.badge, name=""), who.bot_level)
    with translation.override(language):
        return looks, escape(who.name), card_path


class Held(Fragment, frozen=True):
    """Another seat's cards: how many, and which if they are open."""

    seat: int
    count: int = 0
    cards: Cards = ()
    wild_rank: Rank | None = None
    is_alert: bool = False

    @property
    def backs(self) -> int:
        """Count the cards that an alert draws. A farmer who is conceded some holds more."""
        return min(self.count, ALERT_AT)


class Said(Fragment, frozen=True):
    seat: int
    event: Event | None = None
    wild_rank: Rank | None = None

    def html(self, language: str) -> SafeString:
        if not (play := self.event and self.event.play):
            return super().html(language)
        shown: str = named_play(play, self.wild_rank, language)
        if len(play.cards) > 3:  # too long to be plain at a glance
            shown += _kind(play.combination, language)
        return SafeString(
            f'<div id="said-{self.seat}" class="said"><div class="play">{shown}</div></div>'
        )


@cache
def _kind(combination: Combination, language: str) -> str:
    with translation.override(language):
        return format_html('<b class="kind">{}</b>', wording.combination_name(combination))


def nameplates(scene: Scene, is_coins: bool) -> list[Nameplate]:
    table, view = scene.table, scene.view
    landlord, settlement = (view.landlord, view.settlement) if view else (None, None)
    raises = [event for event in view.history if event.do in _RAISES] if view else []
    is_waiting = table.stage is Stage.WAITING
    fragments = []
    for seat in range(len(table.seats)):
        if (who := scene.occupant(seat)) is None:
            fragments.append(Nameplate(seat))
            continue
        is_gone = who.absence.has_left or not (
            who is table.seats[seat] or table.on_bench(who.player_id)
        )
        fragment = Nameplate(
            seat,
            who.identity,
            # A new match may already have reset the score that this result is about.
            table.outcomes[seat].occupant.tally if settlement and not is_coins else who.tally,
            is_coins,
            role="" if landlord is None else "landlord" if seat == landlord else "farmer",
            raises=tuple([event for event in raises if event.seat == seat]),
            mood="" if not settlement else "happy" if settlement.has_won(seat) else "sad",
            is_ready=is_waiting and bool(who.player_id) and who.ready_since_ms is not None,
            is_offline=seat != scene.seat and (is_gone or who.presence.is_away(scene.now_ms)),
            is_on_autoplay=bool(view and not settlement and view.autoplay[seat]),
            rated=who.rated,
            venue=scene.table.venue,
        )
        fragments.append(fragment)
    return fragments


def held_fragment(scene: Scene, seat: int) -> Held:
    view = scene.view
    if view is None or seat == scene.seat:
        return Held(seat)
    count, cards = view.counts[seat], view.hands[seat] or ()
    is_alert = view.phase is Phase.PLAYING and view.to_go[seat] <= ALERT_AT
    return Held(seat, count, cards, view.wild_rank if cards else None, is_alert)


def said_fragments(scene: Scene) -> list[Said]:
    view = scene.view
    said = [Said(seat) for seat in range(len(scene.table.seats))]
    if view:
        for event in _last_words(view):
            shown = event._replace(is_automatic=False) if event.is_automatic else event
            said[event.seat] = Said(event.seat, shown, view.wild_rank)
    return said


def _last_words(view: View) -> Iterator[Event]:
    """Yield what each seat last did, until it is asked again or the lead clears the bids."""
    unheard = set(view.rules.seats).difference(view.waiting)
    for event in reversed(view.history):
        if not unheard or (view.last_player is not None and event.phase is not Phase.PLAYING):
            break
        if event.seat in unheard and event.do not in INTERJECTIONS:
            unheard.remove(event.seat)
            if not (view.settlement and event.do is Do.PASS):
                yield event


class Talk(Fragment, frozen=True):
    lines: tuple[Line, ...] = ()
    viewer_id: int | None = None

    @property
    def spoken(self) -> list[tuple[Line, str]]:
        return [(line, talk.words_of(line)) for line in self.lines]


def talk_fragment(scene: Scene) -> Talk:
    table, viewer_id = scene.table, scene.viewer_id
    return Talk(table.talk, viewer_id if table.has(viewer_id) else None) if table.talk else Talk()
