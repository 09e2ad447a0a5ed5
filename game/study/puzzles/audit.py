"""Every attempt is at a real puzzle, and each rating follows from the one before."""

from collections.abc import Iterator
from itertools import groupby

from game.study.puzzles import catalogue
from game.study.puzzles.models import PuzzleAttempt
from game.study.puzzles.progress import FIRST_RATING, rating_after


def findings(player_ids: list[int]) -> Iterator[str]:
    attempts = PuzzleAttempt.objects.filter(player__in=player_ids).order_by("player", "pk")
    for player_id, own in groupby(attempts.iterator(), key=lambda attempt: attempt.player_id):
        rating, tried = FIRST_RATING, 0
        for attempt in own:
            about = f"Player {player_id}'s attempt at puzzle {attempt.puzzle}"
            if (puzzle := catalogue.puzzles().get(attempt.puzzle)) is None:
                yield f"{about} is at a puzzle that does not exist."
            elif attempt.rating != (
                rating_after(rating, tried, puzzle, is_clean=attempt.is_clean)
                if attempt.is_rated
                else rating
            ):
                yield f"{about} has a rating that does not follow from the one before."
            if attempt.is_clean and not attempt.solved_on:
                yield f"{about} is rated as solved, but has no day of solving."
            rating, tried = attempt.rating, tried + attempt.is_rated
