"""The site's five tabs, and the pages under each."""

from collections.abc import Callable
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django.views.decorators.cache import never_cache
from django_stubs_ext import StrOrPromise

from game.daily.models import DailySettings
from game.programs.models import ProgramSettings
from game.ranked.models import RankedSettings

_OF_A_PLAYER = ("profile", "hand_list")  # pages whose address has the player's number


class Page(NamedTuple):
    name: str  # of its URL
    label: StrOrPromise
    beneath: tuple[str, ...] = ()  # the pages that it leads to
    is_offered: Callable[[HttpRequest], bool] = lambda request: True

    def path(self, request: HttpRequest) -> str:
        return reverse(self.name, args=[request.user.pk] if self.name in _OF_A_PLAYER else [])

    def is_open(self, request: HttpRequest) -> bool:
        name = request.resolver_match and request.resolver_match.url_name
        if name == self.name and name in _OF_A_PLAYER:  # someone else's is under no tab
            return request.user.is_authenticated and request.path == self.path(request)
        return name == self.name or name in self.beneath


class Tab(NamedTuple):
    slug: str
    label: StrOrPromise
    icon: str
    pages: tuple[Page, ...]

    def offered(self, request: HttpRequest) -> list[Page]:
        return [page for page in self.pages if page.is_offered(request)]


def _is_player(request: HttpRequest) -> bool:
    return request.user.is_authenticated


COMPETE = Tab(
    "compete",
    pgettext_lazy("tab", "Compete"),
    "trophy",
    (
        Page(
            "ranked", pgettext_lazy("tab", "Ranked"), (), lambda _: RankedSettings.current().is_on
        ),
        Page(
            "daily",
            pgettext_lazy("tab", "Daily"),
            ("daily_day", "daily_deal", "daily_archive"),
            lambda _: DailySettings.current().is_on,
        ),
        Page("tournaments", pgettext_lazy("tab", "Events"), ("tournament",)),
        Page("leaderboard", pgettext_lazy("tab", "Boards")),
    ),
)
TABS = (
    Tab("lobby", _("Lobby"), "cards", (Page("lobby", _("Lobby"), ("hall", "watch")),)),
    COMPETE,
    Tab(
        "practice",
        pgettext_lazy("tab", "Practice"),
        "book",
        (
            Page("learn", _("Lessons")),
            Page("drills", pgettext_lazy("tab", "Drills")),
            Page("puzzles", pgettext_lazy("tab", "Puzzles"), ("puzzle_shelf",)),
            Page("board", pgettext_lazy("tab", "Analysis"), ("solver", "board_of_record")),
            Page(
                "programs",
                pgettext_lazy("tab", "Programs"),
                ("make_program", "renew_token"),
                lambda _: ProgramSettings.current().is_on,
            ),
            Page("rules", _("Rules")),
        ),
    ),
    Tab(
        "friends",
        pgettext_lazy("tab", "Friends"),
        "friends",
        (
            Page("friend_list", _("My friends"), ("add_friend",), _is_player),
            Page("make_table", _("Play with friends"), ("enter_code", "invitation")),
            Page("matches", _("Past matches"), ("match",), _is_player),
        ),
    ),
    Tab(
        "me",
        pgettext_lazy("tab", "Me"),
        "person",
        (
            Page("profile", pgettext_lazy("tab", "Profile"), (), _is_player),
            Page("hand_list", pgettext_lazy("tab", "Hands"), (), _is_player),
            Page("tasks", _("Tasks")),
            Page("pets", _("Pets")),
            Page("titles", _("Titles")),
            Page("statement", pgettext_lazy("tab", "Coins"), (), _is_player),
            Page(
                "account",
                pgettext_lazy("tab", "Account"),
                ("password_change", "recovery_code", "other_device", "own_reports"),
                _is_player,
            ),
        ),
    ),
)


def way_to(tab: Tab, request: HttpRequest) -> str:
    """Give a tab's address without a query to the database, since error pages have the menu too."""
    if tab is COMPETE:
        return reverse("compete")
    return next(page for page in tab.pages if page.is_offered(request)).path(request)


@never_cache
def compete(request: HttpRequest) -> HttpResponse:
    return redirect(COMPETE.offered(request)[0].name)
