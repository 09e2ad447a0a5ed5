"""One's past private matches. Only those who played in one can open it."""

from typing import NamedTuple

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.models import Player
from accounts.refusals import Withheld
from accounts.views.common import fresh_page, own_page
from game.engine import Rules
from game.engine.house_deal import HOUSE
from game.hands.models import HandSeat
from game.hands.pictures import Row, avatar_url, picture_page, signed
from game.private import score_sheet
from game.private.models import PastMatch
from game.private.terms import so_many_hands, terms_in

MATCHES_PER_PAGE = 10


class Summary(NamedTuple):
    match: PastMatch
    terms: list[str]
    places: list[score_sheet.SheetLine]


def summary_of(match: PastMatch) -> Summary:
    terms = terms_in(
        Rules.of(**match.last_hand.rules), hands=0, has_house=HOUSE in match.last_hand.seat_labels
    )
    return Summary(match, terms, score_sheet.places_in(match))


def own_match(request: HttpRequest, slug: str) -> PastMatch:
    """Find the viewer's match by any of its hands."""
    match = get_object_or_404(PastMatch, results__seat__hand__slug=slug, results__seat__seat=0)
    if not score_sheet.played_by(request.user.pk or 0).filter(pk=match.pk).exists():
        raise Withheld(_("Only those who played in this match can see it."))
    return match


@require_safe
@own_page
def match_list(request: HttpRequest, player: Player) -> HttpResponse:
    played = score_sheet.played_by(player.pk)
    page = Paginator(played, MATCHES_PER_PAGE).get_page(request.GET.get("page"))
    context = {"page_obj": page, "summaries": [summary_of(match) for match in page]}
    return render(request, "private/matches.html", context)


@fresh_page
@login_required
def match_page(request: HttpRequest, slug: str) -> HttpResponse:
    match = own_match(request, slug)
    seats = HandSeat.objects.filter(hand__in=score_sheet.hands_of(match))
    context = {
        "summary": summary_of(match),
        "seats": seats.select_related("hand", "player").order_by("hand", "seat"),
    }
    return render(request, "private/match.html", context)


@fresh_page
def match_picture(request: HttpRequest, slug: str) -> HttpResponse:
    match, terms, places = summary_of(own_match(request, slug))
    rows = [
        Row(
            name=name,
            avatar=avatar_url(avatar),
            note=_note(place, score),
            figure=signed(score.points),
            is_winner=place == 1,
            cards=[],
        )
        for place, score, name, avatar, _took_over_from in places
    ]
    return picture_page(
        request,
        match.last_hand,
        title=_("Final score") if match.is_complete else _("Score so far"),
        rows=rows,
        facts=[so_many_hands(match.hands_played), *terms],
    )


def _note(place: int, score: score_sheet.Score) -> str:
    rank = _("No. %(place)d, left early") if score.has_left else _("No. %(place)d")
    return f"{rank % {'place': place}} · {so_many_hands(score.hands or 0)}"
