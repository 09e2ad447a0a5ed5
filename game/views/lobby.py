"""The front page: the rooms, how full they are, and the way into one."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_stubs_ext import StrOrPromise

from accounts.coins import relief
from accounts.models import Player
from accounts.views.common import viewer
from game import wording
from game.engine.rules import Mode, Wild
from game.models import Room
from game.tables.seating import admission, claims
from game.tables.venues import finding
from game.tables.views.table import JUST_LOGGED_IN, sit_down


@dataclass(frozen=True)
class Door:
    room: Room
    head_count: int
    obstacle: StrOrPromise | None

    @property
    def rules_anchor(self) -> str:
        return wording.rules_anchor(self.room.rules)


def note_login(request: HttpRequest, user: Player, **signal: Any) -> None:
    if claims.whereabouts(user.pk):
        request.session[JUST_LOGGED_IN] = True


@require_safe
@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    player = viewer(request)
    busy_at = claims.whereabouts(request.user.pk)
    if player and request.session.pop(JUST_LOGGED_IN, False) and busy_at:
        return redirect(busy_at)
    doors = _doors(player)
    natural = [door for door in doors if door.room.wild == Wild.NONE]
    context = {
        "classic": [door for door in natural if door.room.mode == Mode.CLASSIC],
        "happy": [door for door in natural if door.room.mode == Mode.HAPPY],
        "wild": [door for door in doors if door not in natural],
        "busy_at": busy_at,
        "relief": player and relief.status(player, timezone.now()),
    }
    return render(request, "lobby/lobby.html", context)


@require_safe
@never_cache
def head_counts(request: HttpRequest) -> HttpResponse:
    counts = finding.head_counts()
    rooms = Room.objects.filter(is_offered=True).values_list("pk", flat=True)
    context = {"counts": [(pk, counts.get(pk, 0)) for pk in rooms]}
    return render(request, "lobby/head_counts.html", context)


@require_POST
def quick_start(request: HttpRequest) -> HttpResponse:
    """The first room that will have him; if none will, the first says why."""
    doors = _doors(viewer(request))
    door = min(doors, key=lambda door: door.obstacle is not None, default=None)
    return sit_down(request, door.room) if door else redirect("lobby")


def _doors(player: Player | None) -> list[Door]:
    counts, now = finding.head_counts(), timezone.now()
    judged = player or admission.would_be_guest()
    return [
        Door(room, counts.get(room.pk, 0), admission.obstacle(room, judged, now))
        for room in Room.objects.filter(is_offered=True)
    ]
