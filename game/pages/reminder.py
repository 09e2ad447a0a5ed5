"""Reminds a guest who has something to lose to register, once."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from accounts.auth.deletion import WORTH_KEEPING
from accounts.models import Player
from game.study.puzzles.progress import Progress


def is_to_be_reminded(player: Player) -> bool:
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
