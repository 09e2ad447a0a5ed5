"""The front page: a tile for each way to play, and the rooms behind a tile."""

from dataclasses import dataclass
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST
from django_stubs_ext import StrOrPromise

from accounts.errands import Errand, queued_as
from accounts.models import Player
from accounts.progress import rewards
from accounts.views.common import fresh_page, viewer
from game import wording
from game.pages import coins, home, tiles
from game.rooms import venue as rooms
from game.rooms.halls import HALLS, hall_of
from game.rooms.models import Room
from game.rooms.views import sit_down
from game.study.lessons import progress
from game.tables.seating import admission, claims
from game.tables.views.table import JUST_LOGGED_IN, read_or_404


@dataclass(frozen=True)
class Offer:
    room: Room
    head_count: int
    obstacle: StrOrPromise | None


@fresh_page
def lobby(request: HttpRequest) -> HttpResponse:
    player = viewer(request)
    own = own_state(player, request.path)
    if player and request.session.pop(JUST_LOGGED_IN, False) and own["busy_at"]:
        return redirect(own["busy_at"])
    offers = _offers(player)
    context: dict[str, Any] = {
        "halls": tiles.of_halls(
            (offer.room for offer in offers), {offer.room.pk: offer.head_count for offer in offers}
        ),
        "other_ways": list(tiles.of_other_ways(player, timezone.now())),
        "bot_levels": wording.BOT_LEVELS,
        "offers_lessons": progress.is_to_be_offered(request),
        **own,
    }
    if player:
        context["waiting_coins"] = rewards.waiting_coins(player, timezone.now())
        context["reminds_to_register"] = home.is_to_be_reminded(player)
        if back := home.context_for(player):
            open_rooms = {offer.room.pk: offer.room for offer in offers if not offer.obstacle}
            context["home"] = back | {"room": open_rooms.get(back["last_room_id"])}
    return render(request, "pages/lobby/lobby.html", context)


@fresh_page
def hall(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in HALLS:
        raise Http404
    player = viewer(request)
    context = {
        "hall": HALLS[slug],
        "offers": [offer for offer in _offers(player) if hall_of(offer.room).slug == slug],
        **own_state(player, request.path),
    }
    return render(request, "pages/lobby/hall.html", context)


@queued_as(Errand.NEW_SEAT)
@require_POST
def quick_start(request: HttpRequest) -> HttpResponse:
    """Sit down in the first room that admits the player; if none will, the first says why."""
    offers = _offers(viewer(request))
    offer = min(offers, key=lambda offer: offer.obstacle is not None, default=None)
    return sit_down(request, offer.room) if offer else redirect("lobby")


@fresh_page
def obstacle(request: HttpRequest, table_id: str) -> HttpResponse:
    """Show what keeps a player from the next hand, and the relief that may overcome it."""
    room = get_object_or_404(Room, pk=read_or_404(table_id).room_id)
    player, now = get_object_or_404(Player, pk=request.user.pk), timezone.now()
    context = {
        "obstacle": room.obstacle(player, now),
        "relief": coins.relief_status(player, now),
        "relief_next": reverse("table", args=[table_id]),
    }
    return render(request, "rooms/table/obstacle.html", context)


def own_state(player: Player | None, path: str) -> dict[str, Any]:
    return {
        "busy_at": player and claims.whereabouts(player.pk),
        "relief": player and coins.relief_status(player, timezone.now()),
        "relief_next": path,
    }


def _offers(player: Player | None) -> list[Offer]:
    counts, now = rooms.head_counts(), timezone.now()
    judged = player or admission.would_be_guest()
    return [
        Offer(room, counts.get(room.pk, 0), room.obstacle(judged, now))
        for room in Room.objects.filter(is_offered=True)
    ]
