from accounts.auth.deletion import Eraser
from game.ranked.models import Standing

ERASER = Eraser(to_lose=lambda pk: [Standing.objects.filter(player=pk)])
