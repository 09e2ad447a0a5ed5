from accounts.auth.deletion import Eraser
from game.study.models import Learner, Review


def erase(player_id: int) -> None:
    Learner.objects.filter(player=player_id).delete()
    Review.objects.filter(seat__player=player_id).delete()


ERASER = Eraser(erase)
