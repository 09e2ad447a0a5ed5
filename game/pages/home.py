"""What the lobby adds for someone who has played here before."""

from collections.abc import Collection
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from accounts.auth.deletion import WORTH_KEEPING
from accounts.models import Player
from game.friends import ties
from game.friends.circles import Person, seen_online
from game.hands.models import HandSeat
from game.study.puzzles.progress import Progress

MOST_FACES = 12
HANDS_LOOKED_AT = 50


def context_for(player: Player) -> dict[str, Any] | None:
    latest = HandSeat.objects.filter(player=player).order_by("-hand_id")[:HANDS_LOOKED_AT]
    room_ids = list(latest.values_list("hand__room", flat=True))
    if not room_ids:
        return None
    return {
        "last_room_id": next(filter(None, room_ids), None),
        "faces": others_among(
            faces_online(), {player.pk, *ties.cut_off_from([player.pk])[player.pk]}
        ),
    }


def faces_online() -> tuple[Person, ...]:
    # More than are shown, since each viewer leaves some out.
    online = seen_online().order_by("pk").values_list(*Person._fields)
    return tuple(map(Person._make, online[: 4 * MOST_FACES]))


def others_among(faces: tuple[Person, ...], besides: Collection[int]) -> tuple[Person, ...]:
    return tuple(face for face in faces if face.pk not in besides)[:MOST_FACES]


def is_to_be_reminded(player: Player) -> bool:
    """Say whether to remind a guest, who has something to lose, to register. It is done once."""
    if not player.is_guest or player.was_told_to_register:
        return False
    finished = player.hand_seats.filter(has_won__isnull=False)
    return (
        finished[:WORTH_KEEPING].count() == WORTH_KEEPING
        or player.adoptions.exists()
        or len(Progress(player.pk).solved) >= WORTH_KEEPING
    )


@require_POST
def reminded(request: HttpRequest) -> HttpResponse:
    Player.objects.filter(pk=request.user.pk or 0).update(was_told_to_register=True)
    return HttpResponse(status=204)
