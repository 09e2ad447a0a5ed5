"""Which guests have stayed away for long, and have nothing to lose."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from accounts.club.models import Membership
from accounts.models import Adoption, Player
from game.friends.models import Tie
from game.hands.models import HandSeat
from game.pages.reminder import WORTH_KEEPING
from game.private.models import MatchResult
from game.ranked.models import Standing
from game.study.puzzles.models import PuzzleAttempt
from game.tournaments.models import Medals

LIFETIME = timedelta(days=90)


def to_clear_away(now: datetime) -> QuerySet[Player]:
    idle = Player.objects.filter(is_guest=True, deleted_at=None, last_seen_at__lte=now - LIFETIME)
    return idle.filter(*(~Exists(rows) for rows in _things_to_lose()))


def _things_to_lose() -> list[QuerySet[Any]]:
    own = {"player": OuterRef("pk")}
    return [
        Membership.objects.filter(**own, status=Membership.Status.ADMITTED),
        Tie.objects.filter(**own, kind=Tie.Kind.FRIEND),
        MatchResult.objects.filter(owner=OuterRef("pk")),
        Adoption.objects.filter(**own),
        Standing.objects.filter(**own),
        Medals.objects.filter(**own),
        HandSeat.objects.filter(**own, has_won__isnull=False)[WORTH_KEEPING - 1 :],
        PuzzleAttempt.objects.filter(**own, solved_on__isnull=False)[WORTH_KEEPING - 1 :],
    ]
