"""The pages of the day's deals. Nothing about a deal is shown to someone who has yet to play it."""

from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from threading import Lock
from typing import NamedTuple

from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.models import Player
from game import wording
from game.daily import days, scores
from game.daily.choosing import DEALS
from game.daily.models import Attempt, DailySettings, Day, DayDeal
from game.engine.actions import INTERJECTIONS
from game.engine.state import Event
from game.friends import ties
from game.history.careers import day_of
from game.history.review import gist_of
from game.history.timeline import states_of
from game.tables.runtime.process import tables
from game.tables.venues import daily
from game.tables.views.table import take_to_seat
from game.views.friends.circles import narrowed_to

PLACES_SHOWN, DAYS_PER_PAGE = 30, 20
_preparing = Lock()


@dataclass(frozen=True)
class Tile:
    """One deal, as the viewer has played it."""

    number: int
    attempt: Attempt | None
    share: Fraction | None

    @property
    def percent(self) -> float:
        return scores.as_percent(self.share or Fraction())

    @property
    def grade(self) -> int:
        """0 to 2, from the bottom third of the field to the top."""
        return min(int(3 * (self.share or 0)), 2)


class Row(NamedTuple):
    place: scores.Place
    player: Player | None

    @property
    def bot_level(self) -> str:
        return str(wording.BOT_LEVELS[str(self.place.who)])


@require_safe
@never_cache
def day_page(request: HttpRequest, when: str = "") -> HttpResponse:
    now = timezone.now()
    today = day_of(now)
    if not DailySettings.current().is_on:
        return render(request, "daily/off.html")
    day = _day_or_404(when) if when else Day.objects.filter(pk=today).first()
    if day is None:
        return render(request, "daily/preparing.html")
    field = scores.Scores(day)
    tiles = _tiles(day, field, request.user.pk)
    places = field.places(now)
    own_place = next((place for place in places if place.who == request.user.pk), None)
    listed = field.places(now, among) if (among := narrowed_to(request)) else places
    shown = [p for n, p in enumerate(listed) if n < PLACES_SHOWN or p.who == request.user.pk]
    players = Player.objects.in_bulk([each.who for each in shown if isinstance(each.who, int)])
    shares = [tile.share for tile in tiles if tile.share is not None]
    context = {
        "day": day,
        "is_today": day.date == today,
        "is_playable": day.date == today or day.is_closed,
        "tiles": tiles,
        "next": next((tile for tile in tiles if tile.share is None), None),
        "played": len(shares),
        "percent": scores.as_percent(sum(shares) / Fraction(DEALS)),
        "squares": "".join("⬜" if t.share is None else "🟥🟨🟩"[t.grade] for t in tiles),
        "link": request.build_absolute_uri(reverse("daily_day", args=[day])),
        "own_place": own_place,
        "among": among,
        "field_size": len(places),
        "rows": [Row(place, players.get(place.who)) for place in shown],
        "streak": request.user.pk and scores.streak_of(request.user.pk, today),
    }
    return render(request, "daily/day.html", context)


@require_POST
def prepare(request: HttpRequest) -> HttpResponse:
    """The page asks for this if the day has no deals yet. Others who ask meanwhile try again."""
    if not _preparing.acquire(blocking=False):
        return render(request, "daily/waiting.html", {"delay_ms": 1000})
    try:
        if DailySettings.current().is_on:
            days.prepare(day_of(now := timezone.now()), now)
    finally:
        _preparing.release()
    return HttpResponseClientRefresh()


@require_POST
def play(request: HttpRequest, when: str, number: int) -> HttpResponse:
    deal = get_object_or_404(DayDeal, day=_day_or_404(when), number=number)
    return take_to_seat(request, lambda player: daily.sit(tables, player, deal), "daily")


@require_safe
@never_cache
def deal_page(request: HttpRequest, when: str, number: int) -> HttpResponse:
    """How the field did, and how the best result was reached."""
    deal = get_object_or_404(DayDeal, day=(day := _day_or_404(when)), number=number)
    if days.secret_from(request.user.pk).filter(pk=deal.pk).exists():
        return redirect("daily_day", day)
    field = scores.Scores(day)
    tiles, points = _tiles(day, field, request.user.pk), field.points[number]
    own = tiles[number - 1] if tiles[number - 1].share is not None else None
    attempts = scores.field_of(day).filter(deal=deal).select_related("hand", "player")
    best = attempts.order_by("-points", "bot_level", "hand")[0]
    if own and own.attempt and (own.attempt.points or 0) >= (best.points or 0):
        best = own.attempt
    bots = list(attempts.filter(player=None))
    others = ties.circle_of(request.user.pk) - {request.user.pk} if request.user.pk else ()
    friends = list(attempts.filter(player__in=others))
    results = [
        {
            "points": each,
            "count": points[each],
            "bots": [wording.BOT_LEVELS[bot.bot_level] for bot in bots if bot.points == each],
            "friends": [attempt for attempt in friends if attempt.points == each],
        }
        for each in sorted({*points, *([own.attempt.points or 0] if own and own.attempt else [])})
    ]
    history = _history(best)
    context = {
        "day": day,
        "deal": deal,
        "own": own,
        "next": next((tile for tile in tiles if tile.share is None), None),
        "is_playable": day.is_closed or day.date == day_of(timezone.now()),
        "results": results[::-1],
        "most": max(points.values()),
        "best": best,
        "best_level": wording.BOT_LEVELS.get(best.bot_level),
        "best_moves": [
            (move, event)
            for move, event in history
            if event.seat == deal.seat and (event.play or event.points)
        ],
        "parting": own and own.attempt and _parting(history, _history(own.attempt)),
    }
    return render(request, "daily/deal.html", context)


@require_safe
@never_cache
def archive(request: HttpRequest) -> HttpResponse:
    past = Day.objects.filter(is_closed=True).order_by("-date")
    page = Paginator(past, DAYS_PER_PAGE).get_page(request.GET.get("page"))
    finished = Attempt.objects.filter(deal__day__in=list(page), points__isnull=False)
    counts = finished.values("deal__day").annotate(
        people=Count("player", distinct=True, filter=Q(is_on_its_day=True)),
        own=Count("deal", distinct=True, filter=Q(player=request.user.pk or 0)),
    )
    context = {"page_obj": page, "days": counts.order_by("-deal__day"), "deals": DEALS}
    return render(request, "daily/archive.html", context)


def _day_or_404(when: str) -> Day:
    """Tomorrow's is ready, but is nobody's business yet."""
    try:
        asked = date.fromisoformat(when)
    except ValueError:
        raise Http404 from None
    return get_object_or_404(Day, pk=asked, date__lte=day_of(timezone.now()))


def _tiles(day: Day, field: scores.Scores, player_id: int | None) -> list[Tile]:
    """Of several tries at a deal in the archive, the first is shown."""
    own = days.attempts_of(player_id).filter(deal__day=day).select_related("deal", "hand")
    first = {attempt.deal.number: attempt for attempt in own.order_by("-hand_id")}
    return [
        Tile(
            number,
            attempt,
            field.share_of(attempt) if attempt and attempt.points is not None else None,
        )
        for number in range(1, DEALS + 1)
        for attempt in [first.get(number)]
    ]


def _history(attempt: Attempt) -> list[tuple[int, Event]]:
    """Each move with its number in the replay."""
    end = states_of(attempt.hand.opening_state(), attempt.hand.actions())[-1]
    return [(n, event) for n, event in enumerate(end.history, 1) if event.do not in INTERJECTIONS]


def _parting(
    best: list[tuple[int, Event]], own: list[tuple[int, Event]]
) -> tuple[int, Event, Event] | None:
    """The first move at which the two went different ways."""
    pairs = zip(best, own, strict=False)
    return next(((n, a, b) for (n, a), (_, b) in pairs if gist_of(a) != gist_of(b)), None)
