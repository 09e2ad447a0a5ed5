"""The lobby's tiles: the halls of rooms, and the other ways to play."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django_stubs_ext import StrOrPromise

from accounts.models import Player
from game.daily import days
from game.daily.choosing import DEALS
from game.daily.models import DailySettings
from game.hands.careers import day_of
from game.ranked import ranks, standings
from game.ranked.models import RankedSettings
from game.rooms.halls import HALLS, hall_of
from game.rooms.models import Room
from game.study.puzzles import catalogue
from game.study.puzzles.models import PuzzleAttempt


class Tile(NamedTuple):
    slug: str  # names its picture and its colours
    path: str
    name: StrOrPromise
    note: StrOrPromise
    is_done: bool = False  # for today
    head_count: int = 0


def of_halls(rooms: Iterable[Room], head_counts: Mapping[int, int]) -> list[Tile]:
    """Make a tile for each hall that has a room on offer."""
    counts: Counter[str] = Counter()
    for room in rooms:
        if room.is_offered:
            counts[hall_of(room).slug] += head_counts.get(room.pk, 0)
    return [
        Tile(slug, reverse("hall", args=[slug]), hall.name, hall.motto, head_count=counts[slug])
        for slug, hall in HALLS.items()
        if slug in counts
    ]


def of_other_ways(player: Player | None, now: datetime) -> Iterator[Tile]:
    yield Tile("friends", reverse("make_table"), pgettext("tile", "Friends"), _("Your table"))
    if RankedSettings.current().is_on:
        yield _ranked(player)
    if DailySettings.current().is_on:
        yield _daily(player, now)
    yield Tile("tournaments", reverse("tournaments"), pgettext("tile", "Events"), _("Win a cup"))
    yield _puzzles(player, now)
    yield Tile("watch", reverse("watch"), _("Watch"), _("Look on"))


def _ranked(player: Player | None) -> Tile:
    rated = standings.rated_now(player.pk) if player else None
    note = ranks.rank_of(rated).name if rated and rated.weight else _("Climb up")
    return Tile("ranked", reverse("ranked"), pgettext("tile", "Ranked"), note)


def _daily(player: Player | None, now: datetime) -> Tile:
    played = days.finished_today(player, now) if player else 0
    note = f"{played} / {DEALS}" if played else _("Six deals")
    return Tile("daily", reverse("daily"), pgettext("tile", "Daily"), note, played == DEALS)


def _puzzles(player: Player | None, now: datetime) -> Tile:
    solved = PuzzleAttempt.objects.filter(player=player, solved_on__isnull=False)
    is_done = bool(player) and solved.filter(puzzle=catalogue.of_the_day(day_of(now)).id).exists()
    return Tile("puzzles", reverse("puzzles"), pgettext("tab", "Puzzles"), _("One a day"), is_done)
