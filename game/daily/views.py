"""The pages of the day's deals. Nothing about a deal is shown to someone who has yet to play it."""

from datetime import date
from typing import NamedTuple

from django.core.paginator import Paginator
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_list_or_404, get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from accounts.errands import Errand, queued_as
from accounts.models import Player
from accounts.views.common import fresh_page, viewer
from game.daily import days, scores, second_looks, venue
from game.daily.choosing import DEALS
from game.daily.models import Attempt, DailySettings, Day, DealSet
from game.daily.scorecard import Scorecard
from game.engine.actions import INTERJECTIONS
from game.engine.gist import gist_of
from game.engine.state import Event
from game.friends import ties
from game.friends.circles import narrowed_to
from game.hands.careers import day_of
from game.tables.runtime.process import tables
from game.tables.views.table import take_to_seat
from game.thinking.worker import Unavailable

DAYS_PER_PAGE = 20


class Row(NamedTuple):
    score: scores.DayScore
    player: Player | None


@fresh_page
def day_page(request: HttpRequest, when: str = "") -> HttpResponse:
    now = timezone.now()
    today = day_of(now)
    if not DailySettings.current().is_on:
        return render(request, "daily/off.html")
    day = _day_or_404(when) if when else Day.objects.filter(pk=today).first()
    if day is None or not (deal_set := days.set_for(day, viewer(request), now)).deals.exists():
        return render(request, "daily/preparing.html")
    card = Scorecard(deal_set, request.user.pk, now)
    among = narrowed_to(request)
    ranked = scores.Scores(DealSet(day), now) if deal_set.is_for_guests else card.field
    rows = _rows(card.places if ranked is card.field and not among else ranked.places(among))
    if deal_set.is_for_guests and not among and not any(row.player for row in rows):
        rows = []  # a second list of the same three bots would only puzzle
    context = {
        "day": day,
        "deal_set": deal_set,
        "card": card,
        "is_today": day.date == today,
        "link": request.build_absolute_uri(reverse("daily_day", args=[day])),
        "among": among,
        "rows": rows,
        "guests_rows": deal_set.is_for_guests and card.own_score and _rows(card.places),
        "streak": request.user.pk and scores.streak_of(request.user.pk, today),
        **_way_on(request, deal_set, card),
    }
    return render(request, "daily/day.html", context)


@require_POST
def prepare(request: HttpRequest) -> HttpResponse:
    """Prepare the deals for a page that has none yet. Others who ask meanwhile try again."""
    if DailySettings.current().is_on:
        day = Day(day_of(now := timezone.now()))
        deal_set = days.set_for(day, viewer(request), now)
        try:
            days.prepare(day.date, now, is_for_guests=deal_set.is_for_guests)
        except Unavailable:
            return render(request, "daily/waiting.html", {"delay_ms": 1000})
    return HttpResponseClientRefresh()


@queued_as(Errand.NEW_SEAT)
@require_POST
def play(request: HttpRequest, when: str, number: int) -> HttpResponse:
    deal_set = days.set_for(_day_or_404(when), viewer(request), timezone.now())
    if not deal_set.deals.exists():  # the player has registered or logged out since the page came
        return redirect("daily")
    deal = get_object_or_404(deal_set.deals, number=number)

    def sit(player: Player) -> str:
        table_id = venue.sit(tables, player, deal)
        second_looks.note_viewing(request, deal)
        return table_id

    return take_to_seat(request, sit, "daily")


@fresh_page
def deal_page(request: HttpRequest, when: str, number: int) -> HttpResponse:
    """Show how the field did, and how the best result was reached."""
    now, player_id = timezone.now(), request.user.pk
    own_set = days.set_for(day := _day_or_404(when), viewer(request), now)
    numbered = get_list_or_404(day.deals, number=number)
    secret = set(days.secret_from(player_id).filter(day=day))
    if not (shown := [deal for deal in numbered if deal not in secret]):
        return redirect("daily_day", day)
    # One who has just registered can still look back at a deal played as a guest.
    deal = min(shown, key=lambda deal: deal.deal_set != own_set)
    second_looks.note_viewing(request, deal)
    card = Scorecard(deal.deal_set, player_id, now)
    tile, points = card.tiles[number - 1], card.field.points_on(number)
    own = tile.attempt if tile.share is not None else None
    attempts = card.field.listed().filter(deal=deal).select_related("hand", "player")
    best = attempts.order_by("-points", "bot_level", "hand")[0]
    if own and not own.is_second_look and (own.points or 0) >= (best.points or 0):
        best = own
    bots = list(attempts.filter(player=None))
    others = ties.circle_of(player_id) - {player_id} if player_id else ()
    friends = list(attempts.filter(player__in=others))
    results = [
        {
            "points": each,
            "count": points[each],
            "bots": [bot.bot_level for bot in bots if bot.points == each],
            "friends": [attempt for attempt in friends if attempt.points == each],
        }
        for each in sorted({*points, *([own.points or 0] if own else [])})
    ]
    history = _history(best)
    context = {
        "day": day,
        "deal": deal,
        "own": own and tile,
        "results": results[::-1],
        "most": max(points.values()),
        "best": best,
        "best_moves": [
            (move, event)
            for move, event in history
            if event.seat == deal.seat and (event.play or event.points)
        ],
        "parting": own and _parting(history, _history(own)),
        **(_way_on(request, own_set, card) if deal.deal_set == own_set else {}),
    }
    return render(request, "daily/deal.html", context)


@fresh_page
def archive(request: HttpRequest) -> HttpResponse:
    past = Day.objects.filter(is_closed=True).order_by("-date")
    page = Paginator(past, DAYS_PER_PAGE).get_page(request.GET.get("page"))
    own = Attempt.objects.filter(player=request.user.pk or 0, points__isnull=False)
    sets = own.filter(deal__day__in=list(page)).values_list("deal__day", "deal__is_for_guests")
    counts = sets.annotate(Count("deal", distinct=True)).order_by("-deal__is_for_guests")
    played = {when: count for when, _, count in counts}  # of the ranked deals, if any
    rows = [(day, played.get(day.date)) for day in page]
    context = {"page_obj": page, "days": rows, "deals": DEALS}
    return render(request, "daily/archive.html", context)


def _day_or_404(when: str) -> Day:
    """Find a day up to today. Tomorrow's is ready, but is nobody's business yet."""
    try:
        asked = date.fromisoformat(when)
    except ValueError:
        raise Http404 from None
    return get_object_or_404(Day, pk=asked, date__lte=day_of(timezone.now()))


def _rows(places: scores.Places) -> list[Row]:
    players = Player.objects.in_bulk([who for _, who, *_ in places.shown if isinstance(who, int)])
    return [Row(score, players.get(score.who)) for score in places.shown]


def _way_on(request: HttpRequest, deal_set: DealSet, card: Scorecard) -> dict[str, object]:
    """Build the context of daily/next.html: the deal to offer, and what to say before it."""
    if not (
        card.next and deal_set.day.is_playable(timezone.now()) and DailySettings.current().is_on
    ):
        return {}
    deal = deal_set.deals.get(number=card.next.number)
    return {"next": card.next, "next_is_seen": second_looks.would_be_one(request, deal)}


def _history(attempt: Attempt) -> list[tuple[int, Event]]:
    """List the moves, each with its number in the replay."""
    history = attempt.hand.states()[-1].history
    return [(n, event) for n, event in enumerate(history, 1) if event.do not in INTERJECTIONS]


def _parting(
    best: list[tuple[int, Event]], own: list[tuple[int, Event]]
) -> tuple[int, Event, Event] | None:
    """Find the first move at which the two went different ways."""
    pairs = zip(best, own, strict=False)
    return next(((n, a, b) for (n, a), (_, b) in pairs if gist_of(a) != gist_of(b)), None)
