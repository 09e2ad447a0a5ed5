from accounts.auth.deletion import Eraser
from game.ranked.models import RatingChange, RatingReset, Standing


def erase(player_id: int) -> None:
    for model in (RatingChange, RatingReset, Standing):
        model.objects.filter(player=player_id).delete()


ERASER = Eraser(erase, to_lose=lambda pk: [Standing.objects.filter(player=pk)])
