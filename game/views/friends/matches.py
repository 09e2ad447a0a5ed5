"""One's past private matches. Only those who played in one can open it."""

from typing import NamedTuple

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import Player
from accounts.refusals import Withheld
from accounts.views.common import own_page
from game.engine import Rules
from game.friends import matches
from game.friends.models import MatchScore, PastMatch
from game.models import Hand, HandSeat
from game.tables.venues.private.terms import terms_in

MATCHES_PER_PAGE = 10


class Place(NamedTuple):
    place: int
    score: MatchScore


class Summary(NamedTuple):
    match: PastMatch
    terms: list[str]
    places: list[Place]  # equal scores share one


def summary_of(match: PastMatch) -> Summary:
    scores = list(match.scores.all())
    places = [Place(1 + sum(o.points > s.points for o in scores), s) for s in scores]
    return Summary(match, terms_in(Rules.of(**match.last_hand.rules), hands=0), places)


def own_match(request: HttpRequest, slug: str) -> PastMatch:
    """By any of its hands."""
    hand = get_object_or_404(Hand, slug=slug, status=Hand.Status.FINISHED)
    at_table = matches.with_scores().filter(first_hand__table_id=hand.table_id)
    match = get_object_or_404(at_table, first_hand__lte=hand.pk, last_hand__gte=hand.pk)
    if not any(s.player_id and s.player_id == request.user.pk for s in match.scores.all()):
        raise Withheld(_("Only those who played in this match can see it."))
    return match


@require_safe
@own_page
def match_list(request: HttpRequest, player: Player) -> HttpResponse:
    played = matches.played_by(player.pk)
    page = Paginator(played, MATCHES_PER_PAGE).get_page(request.GET.get("page"))
    context = {"page_obj": page, "summaries": [summary_of(match) for match in page]}
    return render(request, "friends/matches.html", context)


@require_safe
@never_cache
@login_required
def match_page(request: HttpRequest, slug: str) -> HttpResponse:
    match = own_match(request, slug)
    seats = HandSeat.objects.filter(hand__in=matches.hands_of(match))
    context = {
        "summary": summary_of(match),
        "seats": seats.select_related("hand", "player").order_by("hand", "seat"),
    }
    return render(request, "friends/match.html", context)
