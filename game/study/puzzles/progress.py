"""What a player has solved, and the rating and streaks that follow from it."""

from collections.abc import Iterable
from datetime import date, datetime
from itertools import groupby, takewhile

from django.db import transaction

from accounts.coins import ledger
from accounts.models import Task
from accounts.progress import streaks, tasks
from game.hands.careers import day_of
from game.study.puzzles import catalogue
from game.study.puzzles.catalogue import Puzzle
from game.study.puzzles.models import PuzzleAttempt

FIRST_RATING = 1000
SETTLING_PUZZLES, SETTLING_STEP, STEP = 10, 80, 32


class Progress:
    def __init__(self, player_id: int | None) -> None:
        own = PuzzleAttempt.objects.filter(player=player_id or 0).order_by("pk")
        rows = own.values_list("puzzle", "is_clean", "is_rated", "rating", "solved_on", named=True)
        self.attempts = {row.puzzle: row for row in rows}  # in the order of the first tries
        self.solved = {number for number, row in self.attempts.items() if row.solved_on}
        self._ratings = [FIRST_RATING, *(row.rating for row in self.attempts.values())]
        self._cleans = [row.is_clean for row in self.attempts.values() if row.is_rated]

    @property
    def rating(self) -> int:
        return int(self._ratings[-1])

    @property
    def streak(self) -> int:
        return len(list(takewhile(bool, reversed(self._cleans))))

    @property
    def best_streak(self) -> int:
        return max((sum(run) for _, run in groupby(self._cleans)), default=0)

    def days_running(self, today: date) -> int:
        return streaks.days_running({row.solved_on for row in self.attempts.values()}, today)

    def latest_change(self, puzzle: Puzzle) -> int | None:
        """Say what the puzzle did to the rating, if it was the last to do anything."""
        is_latest = next(reversed(self.attempts), None) == puzzle.id
        return self._ratings[-1] - self._ratings[-2] if is_latest else None

    def price_of_a_miss(self, puzzle: Puzzle) -> int:
        if puzzle.id in self.attempts:
            return 0
        return self.rating - rating_after(self.rating, len(self._cleans), puzzle, is_clean=False)

    def first_unsolved(self, puzzles: Iterable[Puzzle]) -> Puzzle | None:
        return next((each for each in puzzles if each.id not in self.solved), None)

    def best_suited(self) -> Puzzle:
        """Pick the nearest in rating: of the untried, or else of the unsolved."""
        rating = self.rating
        return min(
            catalogue.puzzles().values(),
            key=lambda p: (p.id in self.attempts, p.id in self.solved, abs(p.rating - rating)),
        )


def rating_after(rating: int, tried: int, puzzle: Puzzle, *, is_clean: bool) -> int:
    """Apply Elo's rule, against a puzzle whose own rating is fixed."""
    expected = 1 / (1 + 10 ** ((puzzle.rating - rating) / 400))
    step = SETTLING_STEP if tried < SETTLING_PUZZLES else STEP
    return rating + round(step * (is_clean - expected))


@transaction.atomic
def note(
    player_id: int,
    puzzle: Puzzle,
    now: datetime,
    *,
    missed: bool,
    solved: bool,
    is_rated: bool = True,
) -> None:
    """Record a miss or a solving. Only the first is rated, and one solving counts for tasks."""
    player = ledger.lock_player(player_id)
    if not player.is_active:  # deleted since the request began
        return
    own = PuzzleAttempt.objects.filter(player=player)
    if not own.filter(puzzle=puzzle.id).exists():
        rating = own.order_by("pk").values_list("rating", flat=True).last()
        before = FIRST_RATING if rating is None else rating
        tried, is_clean = own.filter(is_rated=True).count(), is_rated and not missed
        after = rating_after(before, tried, puzzle, is_clean=is_clean) if is_rated else before
        own.create(
            player=player, puzzle=puzzle.id, is_clean=is_clean, is_rated=is_rated, rating=after
        )
    if solved and own.filter(puzzle=puzzle.id, solved_on=None).update(solved_on=day_of(now)):
        tasks.advance({player: {Task.Goal.PUZZLE: 1}}, None, now)
