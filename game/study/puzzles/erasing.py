from accounts.auth.deletion import WORTH_KEEPING, Eraser
from game.study.puzzles.models import PuzzleAttempt


def erase(player_id: int) -> None:
    PuzzleAttempt.objects.filter(player=player_id).delete()


_SOLVED = PuzzleAttempt.objects.filter(solved_on__isnull=False)
ERASER = Eraser(erase, to_lose=lambda pk: [_SOLVED.filter(player=pk)[WORTH_KEEPING - 1 :]])
