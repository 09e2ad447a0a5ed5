from accounts.auth.deletion import Eraser
from game.friends.models import Tie

ERASER = Eraser(to_lose=lambda pk: [Tie.objects.filter(player=pk, kind=Tie.Kind.FRIEND)])
