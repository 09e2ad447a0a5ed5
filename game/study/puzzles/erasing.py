from accounts.auth.deletion import WORTH_KEEPING, Eraser
from game.study.puzzles.models import PuzzleAttempt

_SOLVED = PuzzleAttempt.objects.filter(solved_on__isnull=False)
ERASER = Eraser(to_lose=lambda pk: [_SOLVED.filter(player=pk)[WORTH_KEEPING - 1 :]])
