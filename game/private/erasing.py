from accounts.auth.deletion import Eraser
from game.private.models import MatchResult, MatchWaiter

ERASER = Eraser(
    to_lose=lambda pk: [MatchResult.objects.filter(owner=pk), MatchWaiter.objects.filter(player=pk)]
)
