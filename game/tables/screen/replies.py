"""Fragments that go to one viewer, in answer to that viewer's own message."""

import json
from itertools import groupby

from django.utils.translation import gettext_lazy as _

from game import wording
from game.bots.hints import WhyPass, advice_for
from game.bots.tactics.grouping import grouped
from game.engine import IllegalAction, Phase, Refusal, View
from game.engine.cards import RANK_OF, Cards, Rank
from game.engine.combinations import Combination, Kind
from game.engine.moves import Play
from game.engine.readings import read, stand_ins_of
from game.engine.state import Event
from game.tables.fragment import Fragment
from game.tables.play import commands
from game.tables.state.scene import Scene

_CHAINS = (Kind.STRAIGHT, Kind.PAIR_CHAIN)
_CARDS_PER_LINK = {
    Kind.STRAIGHT: 1,
    Kind.PAIR_CHAIN: 2,
    Kind.TRIO_CHAIN: 3,
    Kind.AEROPLANE_SINGLES: 4,
    Kind.AEROPLANE_PAIRS: 5,
}
_WHY_PASS = {
    WhyPass.PARTNERS_TRICK: _("Your partner played that. Better to pass."),
    WhyPass.COSTS_A_BOMB: _("Save your bomb. Better to pass."),
    WhyPass.SPLITS_THE_HAND: _("It would break up your hand. Better to pass."),
    WhyPass.COSTS_HIGH_CARDS: _("Save your best cards. Better to pass."),
}


class Notice(Fragment, frozen=True):
    text: str


class Chooser(Fragment, frozen=True):
    readings: tuple[Play, ...]
    wild_rank: Rank | None
    question: str

    @property
    def choices(self) -> list[tuple[Play, str, str]]:
        return [
            (
                play,
                reading_name(play.combination),
                json.dumps({"cards": play.cards, "stand_ins": stand_ins_of(play, self.wild_rank)}),
            )
            for play in self.readings
        ]


class Hints(Fragment, frozen=True):
    question: str = ""
    plays: tuple[Cards, ...] = ()
    why_pass: WhyPass | None = None  # if that is better than any of the plays

    @classmethod
    def of(cls, view: View, question: str = "") -> "Hints":
        plays, why_pass = advice_for(view)
        return cls(question, tuple(play.cards for play in plays), why_pass)

    @property
    def advice(self) -> str:
        return str(_WHY_PASS[self.why_pass]) if self.why_pass else ""


class Groups(Fragment, frozen=True):
    cards: Cards = ()


class Preview(Fragment, frozen=True):
    """What a selection is, whether or not it would beat the last play."""

    cards: Cards = ()
    readings: tuple[Combination, ...] = ()
    chain: Cards = ()  # what a swipe across these cards was probably meant to pick

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(map(wording.combination_name, self.readings)))


class History(Fragment, frozen=True):
    events: tuple[tuple[str, Event], ...] = ()
    wild_rank: Rank | None = None


def reading_name(combination: Combination) -> str:
    """Name a reading by its kind and the ranks that tell it from others: Straight 5–9."""
    name, top = wording.combination_name(combination), wording.rank_name(combination.rank)
    if width := _CARDS_PER_LINK.get(combination.kind):
        lowest = combination.rank - combination.size // width + 1
        return f"{name} {wording.rank_name(lowest)}–{top}"
    return f"{name} · {top}"


def reply_to(query: commands.Query, scene: Scene) -> Fragment:
    view, hand = scene.view, scene.table.running_hand
    if isinstance(query, commands.Preview):
        if not view or not set(query.cards).issubset(view.cards):
            return Preview()
        readings = _readings(view, query.cards)
        return Preview(query.cards, readings, () if readings else _chain_in(view, query.cards))
    if isinstance(query, commands.Hint):
        if not view or not hand or view.phase is not Phase.PLAYING or view.seat not in view.waiting:
            return Hints()
        return Hints.of(view, hand.question)
    if isinstance(query, commands.Groups):
        return Groups(sum(grouped(view), ()) if view else ())
    if not view:
        return History()
    events = tuple((scene.identity(event.seat).name, event) for event in view.history)
    return History(events, view.wild_rank)


def _chain_in(view: View, cards: Cards) -> Cards:
    """Find the straight or pair chain that is left when each rank's spare cards are put back."""
    ordered = sorted(cards, key=RANK_OF.__getitem__, reverse=True)
    by_rank = [list(group) for _, group in groupby(ordered, RANK_OF.__getitem__)]
    width = min(2, *map(len, by_rank)) if by_rank else 0
    chain = tuple(card for group in by_rank for card in group[:width])
    return chain if any(reading.kind in _CHAINS for reading in _readings(view, chain)) else ()


def _readings(view: View, cards: Cards) -> tuple[Combination, ...]:
    if len(set(cards)) < len(cards):
        return ()
    for to_beat in (view.to_beat, None):
        try:
            play = read(cards, (), rules=view.rules, wild_rank=view.wild_rank, to_beat=to_beat)
        except IllegalAction as illegal:
            if illegal.reason is Refusal.AMBIGUOUS:
                return tuple(play.combination for play in illegal.readings)
        else:
            return (play.combination,)
    return ()
