from accounts.auth.deletion import Eraser
from game.study.models import Learner, Review


def _erase(player_id: int) -> None:
    Learner.objects.filter(player=player_id).delete()
    Review.objects.filter(seat__player=player_id).delete()


ERASER = Eraser(_erase)
