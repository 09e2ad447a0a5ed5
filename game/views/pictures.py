"""What goes into the picture of a result. The browser draws it, since it has the fonts."""

from typing import TypedDict

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format, number_format
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.club import door
from game import engine, wording
from game.engine.cards import as_held
from game.history.timeline import states_of
from game.models import Hand, HandSeat
from game.tables.venues import place_of, venue_of
from game.templatetags.cards import art_name
from game.views import qr_codes
from game.views.friends import matches
from game.views.replays import ended_hand


class Row(TypedDict):
    name: str
    avatar: str
    note: str
    figure: str
    is_winner: bool
    cards: list[str]  # ids in the sprite


@require_safe
@never_cache
def of_hand(request: HttpRequest, slug: str) -> HttpResponse:
    hand, seats = ended_hand(request, slug)
    if hand.status != Hand.Status.FINISHED:
        raise Http404
    end, venue = states_of(hand.opening_state(), hand.actions())[-1], venue_of(hand)
    settlement = engine.settle(end)
    # A picture goes to people who may have yet to play this deal.
    is_secret = bool(venue.why_not_replay(hand, None))
    factors = [
        f"{wording.CAUSES[cause]}{'' if farmer is None else f' ({seats[farmer].name})'} ×{times:,}"
        for cause, times, farmer in settlement.factors
    ]
    if end.wild_rank is not None:
        factors.append(f"{_('Wild rank')} {wording.rank_name(end.wild_rank)}")
    rows = [_seat_row(seat, end) for seat in sorted(seats, key=lambda seat: not seat.is_landlord)]
    return _picture(
        request,
        hand,
        title=_("The landlord won") if settlement.landlord_won else _("The farmers won"),
        rows=[row | {"cards": []} for row in rows] if is_secret else rows,
        facts=[] if is_secret else [f"{_('Rate')} {end.rules.rate:,}", *factors],
        has_replay=venue.is_public,
    )


@require_safe
@never_cache
def of_match(request: HttpRequest, slug: str) -> HttpResponse:
    match, terms, places = matches.summary_of(matches.own_match(request, slug))
    rows = [
        Row(
            name=score.name,
            avatar=_avatar(score.avatar),
            note=(_("No. %(place)d, left early") if score.has_left else _("No. %(place)d"))
            % {"place": place},
            figure=_signed(score.points),
            is_winner=place == 1,
            cards=[],
        )
        for place, score in places
    ]
    count = match.hands_played
    return _picture(
        request,
        match.last_hand,
        title=_("Final score") if match.is_complete else _("Score so far"),
        rows=rows,
        facts=[ngettext("%(count)d hand", "%(count)d hands", count) % {"count": count}, *terms],
        has_replay=False,
    )


def _seat_row(seat: HandSeat, end: engine.State) -> Row:
    held = (*end.deal.hands[seat.seat], *(end.deal.bottom if seat.is_landlord else ()))
    return Row(
        name=seat.name,
        avatar=_avatar(seat.avatar),
        note=_("Landlord") if seat.is_landlord else _("Farmer"),
        figure=_signed(seat.delta),
        is_winner=bool(seat.has_won),
        cards=[art_name(card, get_language()) for card in as_held(held, end.wild_rank)],
    )


def _picture(
    request: HttpRequest,
    hand: Hand,
    *,
    title: str,
    rows: list[Row],
    facts: list[str],
    has_replay: bool,
) -> HttpResponse:
    """A private hand's link is its key, so its picture leads only to the lobby."""
    path = reverse("replay", args=[hand.slug]) if has_replay else reverse("lobby")
    ended = date_format(timezone.localtime(hand.ended_at), "Y-m-d H:i")
    picture = {
        "site": door.visit_of(request).site.name,
        "title": title,
        "subtitle": f"{place_of(hand)} · {ended}",
        "rows": rows,
        "facts": facts,
        "logo": static("img/logo.svg"),
        "sprite": static("img/cards.svg"),
        "code": qr_codes.for_other_devices(request, path),
        "caption": _("Scan to see the replay") if has_replay else _("Scan to come and play"),
    }
    return render(request, "friends/picture.html", {"picture": picture, "slug": hand.slug})


def _avatar(name: str) -> str:
    return static(f"img/avatars/{name}.svg")


def _signed(amount: int) -> str:
    return f"{'+' if amount > 0 else ''}{number_format(amount, force_grouping=True)}"
