"""What goes into the picture of a result. The browser draws it, since it has the fonts."""

from typing import TypedDict

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format, number_format
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts import links
from accounts.club import door
from accounts.views.common import fresh_page, viewer
from game import engine, wording
from game.engine.cards import as_held
from game.hands.models import Hand, HandSeat
from game.hands.replays import ended_hand
from game.hands.templatetags.cards import art_name
from game.hands.venues import is_secret, place_of, venue_of


class Row(TypedDict):
    name: str
    avatar: str
    note: str
    figure: str
    is_winner: bool
    cards: list[str]  # ids in the sprite


@fresh_page
def of_hand(request: HttpRequest, slug: str) -> HttpResponse:
    hand, seats = ended_hand(request, slug)
    if hand.status != Hand.Status.FINISHED:
        raise Http404
    if is_secret(hand):
        return _teaser(request, hand)
    end = hand.states()[-1]
    settlement = engine.settle(end)
    factors = [
        f"{wording.CAUSES[cause]}{'' if farmer is None else f' ({seats[farmer].name})'} ×{times:,}"
        for cause, times, farmer in settlement.factors
    ]
    if end.wild_rank is not None:
        factors.append(f"{_('Wild rank')} {wording.rank_name(end.wild_rank)}")
    if end.conceded:
        factors.append(wording.concession(end.conceded))
    rows = [_seat_row(seat, end) for seat in sorted(seats, key=lambda seat: not seat.is_landlord)]
    return picture_page(
        request,
        hand,
        title=wording.winners(settlement),
        rows=rows,
        facts=[f"{_('Rate')} {end.rules.rate:,}", *factors],
        # A private hand's link is its key, so its picture leads only to the lobby.
        replay=reverse("replay", args=[hand.slug]) if venue_of(hand).is_public else "",
    )


def _seat_row(seat: HandSeat, end: engine.State) -> Row:
    held = (*end.deal.hands[seat.seat], *(end.deal.bottom if seat.is_landlord else ()))
    return Row(
        name=seat.name,
        avatar=avatar_url(seat.avatar),
        note=_("Landlord") if seat.is_landlord else _("Farmer"),
        figure=signed(seat.delta),
        is_winner=bool(seat.has_won),
        cards=[art_name(card, get_language()) for card in as_held(held, end.wild_rank)],
    )


def _teaser(request: HttpRequest, hand: Hand) -> HttpResponse:
    """Draw nothing of the hand, since a picture goes to people who have yet to play its deal."""
    player = viewer(request)
    if not player or not (teaser := venue_of(hand).teaser(hand, player)):
        raise Http404
    row = Row(
        name=player.nickname,
        avatar=avatar_url(player.avatar),
        note=teaser.note,
        figure=teaser.figure,
        is_winner=True,
        cards=[],
    )
    return picture_page(
        request,
        hand,
        title=teaser.title,
        subtitle=teaser.subtitle,
        rows=[row],
        facts=[],
        entrance=teaser.path,
    )


def picture_page(
    request: HttpRequest,
    hand: Hand,
    *,
    title: str,
    rows: list[Row],
    facts: list[str],
    subtitle: str = "",
    replay: str = "",
    entrance: str = "",
) -> HttpResponse:
    """Render a picture whose code leads to the `replay`, else the `entrance`, else the lobby."""
    ended = date_format(timezone.localtime(hand.ended_at), "Y-m-d H:i")
    picture = {
        "site": door.visit_of(request).site.name,
        "title": title,
        "subtitle": subtitle or f"{place_of(hand)} · {ended}",
        "rows": rows,
        "facts": facts,
        "logo": static("img/logo.svg"),
        "sprite": static("img/cards.svg"),
        "code": links.qr_code(request, replay or entrance or reverse("lobby")),
        "caption": _("Scan to see the replay") if replay else _("Scan to come and play"),
    }
    return render(request, "hands/picture.html", {"picture": picture, "slug": hand.slug})


def avatar_url(name: str) -> str:
    return static(f"img/avatars/{name}.svg")


def signed(amount: int) -> str:
    return f"{'+' if amount > 0 else ''}{number_format(amount, force_grouping=True)}"
