"""Which lessons a player has finished, and who is still to be offered them."""

from django.db import transaction
from django.http import HttpRequest

from accounts.coins import ledger
from accounts.models import Player
from game.study.models import Learner

_ANSWERED = "answered_lessons_offer"  # in the session, since a visitor has no row


def finished_by(player_id: int | None) -> list[str]:
    learner = Learner.objects.filter(pk=player_id).first() if player_id else None
    return learner.lessons if learner else []


@transaction.atomic
def finish(player_id: int, slug: str) -> None:
    """Note a lesson as finished. Raises Refusal if the account has just been deleted."""
    learner, _ = Learner.objects.get_or_create(player=ledger.lock_open_account(player_id))
    if slug not in learner.lessons:
        learner.lessons.append(slug)
        learner.save()


def is_to_be_offered(request: HttpRequest) -> bool:
    """Say whether the visitor has finished no hand and no lesson, and has not yet answered."""
    if request.session.get(_ANSWERED):
        return False
    if not isinstance(player := request.user, Player):
        return True
    return not (
        player.experience
        or player.hand_seats.filter(has_won__isnull=False).exists()
        or Learner.objects.filter(player=player).exists()
    )


@transaction.atomic
def answer_offer(request: HttpRequest) -> None:
    request.session[_ANSWERED] = True
    if isinstance(request.user, Player) and ledger.lock_player(request.user.pk).is_active:
        Learner.objects.get_or_create(player=request.user)
