"""Checks that what was studied belongs to live accounts, and holds only what can be shown.

A review's figures are not worked out again, since master may have changed.
"""

from collections.abc import Iterator
from datetime import datetime

from django.db.models import Count, Exists, F, OuterRef

from game.audit.checks import Check, Rows
from game.hands.audit import hands_since
from game.hands.models import HandAction
from game.hands.venues import is_secret
from game.study.coach.reasons import Fault
from game.study.drills.notebook import LEARNT
from game.study.history.findings import Area
from game.study.lessons.course import LESSONS
from game.study.models import Learner, Mistake, Review, Star


def checks(since: datetime | None) -> Iterator[Check]:
    yield Check("Lessons", Rows(Learner.objects.all(), 500), learners)
    yield Check(
        "Reviews", Rows(Review.objects.filter(seat__hand__in=hands_since(since)), 500), reviews
    )
    recent = Mistake.objects.filter(seat__hand__in=hands_since(since))
    yield Check("Mistakes", Rows(recent, 500), mistakes)
    yield Check("Stars", Rows(Star.objects.all(), 500), stars)


def learners(ids: list[int]) -> Iterator[str]:
    for learner in Learner.objects.filter(pk__in=ids):
        if not _are_among(learner.lessons, list(LESSONS)):
            yield f"Player {learner.pk} has finished a lesson that does not exist."


def reviews(ids: list[int]) -> Iterator[str]:
    kept = dict(Mistake.objects.filter(seat__in=ids).values_list("seat").annotate(Count("pk")))
    for review in Review.objects.filter(pk__in=ids).select_related("seat__player", "seat__hand"):
        seat = review.seat
        which = f"The review of seat {seat.seat} in hand {seat.hand.slug}"
        if seat.player is None or seat.player.deleted_at or seat.has_won is None:
            yield f"{which} is not of a present player's finished hand."
        if (review.accuracy or 0) > 100 or not _are_among(review.mistakes, list(Fault)):
            yield f"{which} has an impossible accuracy or kind of mistake."
        if (review.mistake_count or 0) != kept.get(seat.pk, 0):
            yield f"{which} counts other mistakes than are kept."


def mistakes(ids: list[int]) -> Iterator[str]:
    move = HandAction.objects.filter(hand=OuterRef("seat__hand"), number=OuterRef("move"))
    rows = Mistake.objects.filter(pk__in=ids).annotate(is_in_hand=Exists(move))
    for mistake in rows.select_related("seat__hand"):
        if mistake.seat.player_id != mistake.player_id or not mistake.is_in_hand:
            yield f"Mistake {mistake.pk} is not a move of its player's."
        if is_secret(mistake.seat.hand):
            yield f"Mistake {mistake.pk} is of a deal that is still secret."
        is_overlearnt = mistake.times_right + bool(mistake.due_on) > LEARNT
        if mistake.area not in list(Area) or is_overlearnt:
            yield f"Mistake {mistake.pk} has an impossible area or schedule."


def stars(ids: list[int]) -> Iterator[str]:
    for star in Star.objects.filter(pk__in=ids).exclude(seat__player=F("player")):
        yield f"Player {star.player_id} has starred another's seat, {star.pk}."


def _are_among(stored: object, known: list[str]) -> bool:
    return isinstance(stored, list) and all(each in known for each in stored)
