"""Checks that every attempt is at a real puzzle, and each rating follows from the last."""

from collections.abc import Iterator
from datetime import datetime
from itertools import groupby

from django.db.models import Exists, OuterRef

from accounts.models import Player
from game.audit.checks import Check, Rows
from game.study.puzzles import catalogue
from game.study.puzzles.models import PuzzleAttempt
from game.study.puzzles.progress import FIRST_RATING, rating_after


def checks(since: datetime | None) -> Iterator[Check]:
    puzzlers = Player.objects.filter(Exists(PuzzleAttempt.objects.filter(player=OuterRef("pk"))))
    yield Check("Puzzles", Rows(puzzlers, 50), findings)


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
