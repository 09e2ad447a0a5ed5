from accounts.auth.deletion import WORTH_KEEPING, Eraser
from game.hands.models import HandSeat

_FINISHED = HandSeat.objects.filter(has_won__isnull=False)
ERASER = Eraser(to_lose=lambda pk: [_FINISHED.filter(player=pk)[WORTH_KEEPING - 1 :]])
