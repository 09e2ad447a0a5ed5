from collections.abc import Callable
from functools import partial
from hashlib import sha256
from typing import TypeVar, cast

from django.core.cache.backends.locmem import LocMemCache
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.refusals import Withheld
from game import engine, previews, wording
from game.hands.models import Hand, HandSeat
from game.hands.timeline import Timeline
from game.hands.venues import place_of, venue_of

T = TypeVar("T")
_drawings = LocMemCache("drawings", {"TIMEOUT": 600, "OPTIONS": {"MAX_ENTRIES": 100}})


@require_safe
def replay(request: HttpRequest, slug: str) -> HttpResponse:
    hand, seats = ended_hand(request, slug)
    return render(request, "hands/replay/page.html", replay_context(request, hand, seats))


def replay_context(
    request: HttpRequest, hand: Hand, seats: list[HandSeat], move: int = 0, cards: str = "all"
) -> dict[str, object]:
    """Build the page. It opens at that move and with those `cards`, unless the address differs."""
    seat = near_seat(request, seats)
    last, parts = drawn_once(hand, seats, seat, partial(_draw, hand, seats, seat))
    if (named := number_in(request, "move", last)) is not None:
        move = named
    return {
        "hand": hand,
        "parts": parts,
        "move": move,
        "last": last,
        "previous": max(move - 1, 0),
        "next": min(move + 1, last),
        "near_seat": seat,
        "is_own_view": request.GET.get("cards", cards) == "own",
        "link_preview": _preview(request, hand, seats),
        "may_report": request.user.is_authenticated
        and any(s.player and s.player.is_active and s.player != request.user for s in seats),
    }


def drawn_once(hand: Hand, seats: list[HandSeat], part: object, draw: Callable[[], T]) -> T:
    """Keep what is drawn of a hand, for as long as its row and its players are the same."""
    people = [(seat.name, seat.avatar, seat.player and seat.player.is_active) for seat in seats]
    key = sha256(repr((model_to_dict(hand), people, get_language(), part)).encode()).hexdigest()
    return cast(T, _drawings.get_or_set(key, draw))


def ended_hand(request: HttpRequest, slug: str) -> tuple[Hand, list[HandSeat]]:
    """Fetch a hand that the viewer may see, and its seats. Every page of a hand starts here."""
    ended = Hand.objects.exclude(status=Hand.Status.RUNNING).select_related("room")
    hand = get_object_or_404(ended, slug=slug)
    if why := venue_of(hand).why_not_replay(hand, request.user.pk):
        raise Withheld(why)
    venue_of(hand).note_reader(request, hand)
    return hand, list(hand.seats.select_related("player").order_by("seat"))


def number_in(request: HttpRequest, name: str, most: int) -> int | None:
    try:
        return max(0, min(int(request.GET.get(name, "")), most))
    except ValueError:
        return None


def near_seat(request: HttpRequest, seats: list[HandSeat]) -> int:
    """Pick the seat that the address names, else the viewer's, else the first person's."""
    if (named := number_in(request, "seat", len(seats) - 1)) is not None:
        return named
    people = [seat for seat in seats if seat.player_id]
    own = [seat for seat in people if seat.player_id == request.user.pk]
    return (own or people or seats)[0].seat


def _preview(request: HttpRequest, hand: Hand, seats: list[HandSeat]) -> previews.LinkPreview:
    # No card and no result; and of a hand that is not public, not even who played.
    title = f"{_('Replay')} · {place_of(hand)}"
    names = [seat.name for seat in seats] if venue_of(hand).is_public else []
    return previews.of(request, title, [*names, _("Watch the hand, move by move.")])


def _draw(hand: Hand, seats: list[HandSeat], seat: int) -> tuple[int, dict[str, str]]:
    """Count the moves, and draw the parts of the page that are alike for every move and viewer."""
    timeline = Timeline(hand.states(), seats)
    end = timeline.end
    context = {
        "hand": hand,
        "timeline": timeline,
        "near_seat": seat,
        "deal": end.deal,
        "rules": end.rules,
        "sides": timeline.sides_from(seat),
        "proof": hand.proof().as_dict(),
    }
    if end.phase is engine.Phase.FINISHED and hand.status == Hand.Status.FINISHED:
        context |= _itemised(engine.settle(end), seats)
    names = ("table", "captions", "moves", "result", "shuffle")
    return timeline.last, {n: render_to_string(f"hands/replay/{n}.html", context) for n in names}


def _itemised(settlement: engine.Settlement, seats: list[HandSeat]) -> dict[str, object]:
    return {
        "settlement": settlement,
        "factors": [
            (wording.CAUSES[cause], times, None if farmer is None else seats[farmer])
            for cause, times, farmer in settlement.factors
        ],
        "limits": [
            wording.LIMITS[limit] % {"name": seats[seat].name}
            for limit, seat in settlement.adjustments
        ],
    }
