"""What each board ranks. Its tab, pages and ranks follow from that."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import F, QuerySet
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from accounts.models import Player
from accounts.models.player import counted
from game.hands import careers
from game.hands.models import COUNTED_WINS, Career
from game.ranked import standings
from game.tournaments.models import Medals

LEAST_HANDS_FOR_WIN_RATE = 20
_PLAY = _("Play a hand")


@dataclass(frozen=True, kw_only=True)
class Board:
    """Defines a board. `rows` has one row for each player, and must leave out the deleted.

    To be quick, it needs an index on (`figure` descending, `player`).
    """

    slug: str
    name: StrOrPromise
    heading: StrOrPromise  # of the figure's column
    note: StrOrPromise  # who is on it
    rows: Callable[[datetime], QuerySet[Any]]
    figure: str  # the field or annotation to rank by, highest first
    player: str = "pk"  # the field that holds the player's id
    style: str = "number"  # or "coins", "gain", "permille", "medals" or "rating"
    invitation: StrOrPromise = _PLAY  # to a player who is not on it
    invited_to: str = "lobby"  # the name of a URL


def _players(figure: str) -> Callable[[datetime], QuerySet[Player]]:
    return lambda now: Player.objects.filter(has_played=True).annotate(counted=counted(figure))


_EVERYONE = _("Everyone who has finished a hand. Private tables do not count.")

BOARDS = [
    Board(
        slug="level",
        name=pgettext_lazy("board", "Level"),
        heading=pgettext_lazy("board", "Experience"),
        note=_EVERYONE,
        rows=_players("experience"),
        figure="counted",
    ),
    Board(
        slug="rating",
        name=pgettext_lazy("board", "Rating"),
        heading=pgettext_lazy("board", "Rating"),
        note=_("Everyone who has earned a rank this season."),
        rows=lambda now: standings.on_the_board(),
        figure="rating",
        player="player",
        style="rating",
        invitation=_("Play ranked"),
        invited_to="ranked",
    ),
    Board(
        slug="coins",
        name=pgettext_lazy("board", "Wealth"),
        heading=_("Coins"),
        note=_EVERYONE,
        rows=_players("coins"),
        figure="counted",
        style="coins",
    ),
    Board(
        slug="wins",
        name=pgettext_lazy("board", "Wins"),
        heading=_("Hands won"),
        note=_EVERYONE,
        rows=lambda now: Career.objects.annotate(counted=COUNTED_WINS),
        figure="counted",
    ),
    Board(
        slug="win-rate",
        name=pgettext_lazy("board", "Win rate"),
        heading=_("Win rate"),
        note=format_lazy(
            _("Everyone who has finished at least {hands} hands."), hands=LEAST_HANDS_FOR_WIN_RATE
        ),
        rows=lambda now: Career.objects.filter(
            hands__gte=F("uncounted_hands") + LEAST_HANDS_FOR_WIN_RATE
        ),
        figure="win_permille",
        style="permille",
    ),
    Board(
        slug="today",
        name=pgettext_lazy("board", "Won today"),
        heading=pgettext_lazy("board", "Net win"),
        note=_("Coins won, less coins lost, in hands since midnight."),
        rows=lambda now: Career.objects.filter(day=careers.day_of(now)),
        figure="day_coins",
        style="gain",
    ),
    Board(
        slug="week",
        name=pgettext_lazy("board", "Won this week"),
        heading=pgettext_lazy("board", "Net win"),
        note=_("Coins won, less coins lost, in hands since Monday."),
        rows=lambda now: Career.objects.filter(week=careers.week_of(now)),
        figure="week_coins",
        style="gain",
    ),
    Board(
        slug="tournaments",
        name=pgettext_lazy("board", "Medals"),
        heading=_("Medals"),
        note=_(
            "Everyone who has finished a tournament, by first places, then seconds, then thirds."
        ),
        rows=lambda now: Medals.objects.all(),
        figure="tally",
        style="medals",
        invitation=_("Enter a tournament"),
        invited_to="tournaments",
    ),
]
