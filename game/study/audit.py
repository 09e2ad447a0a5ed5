"""Checks that lessons and reviews belong to live accounts, and hold only what can be shown.

A review's figures are not worked out again, since master may have changed.
"""

from collections.abc import Iterator
from datetime import datetime

from game.audit.checks import Check, Rows
from game.hands.audit import hands_since
from game.study.coach.reasons import Fault
from game.study.lessons.course import LESSONS
from game.study.models import Learner, Review


def checks(since: datetime | None) -> Iterator[Check]:
    yield Check("Lessons", Rows(Learner.objects.all(), 500), learners)
    yield Check(
        "Reviews", Rows(Review.objects.filter(seat__hand__in=hands_since(since)), 500), reviews
    )


def learners(ids: list[int]) -> Iterator[str]:
    for learner in Learner.objects.filter(pk__in=ids):
        if not _are_among(learner.lessons, list(LESSONS)):
            yield f"Player {learner.pk} has finished a lesson that does not exist."


def reviews(ids: list[int]) -> Iterator[str]:
    for review in Review.objects.filter(pk__in=ids).select_related("seat__player", "seat__hand"):
        seat = review.seat
        which = f"The review of seat {seat.seat} in hand {seat.hand.slug}"
        if seat.player is None or seat.player.deleted_at or seat.has_won is None:
            yield f"{which} is not of a present player's finished hand."
        if (review.accuracy or 0) > 100 or not _are_among(review.mistakes, list(Fault)):
            yield f"{which} has an impossible accuracy or kind of mistake."


def _are_among(stored: object, known: list[str]) -> bool:
    return isinstance(stored, list) and all(each in known for each in stored)
