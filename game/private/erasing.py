from accounts.auth.deletion import Eraser
from game.private.models import MatchResult

ERASER = Eraser(to_lose=lambda pk: [MatchResult.objects.filter(owner=pk)])
