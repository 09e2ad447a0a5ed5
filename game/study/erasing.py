from accounts.auth.deletion import Eraser
from game.study.models import Review

ERASER = Eraser(erase=lambda pk: Review.objects.filter(seat__player=pk).delete())
