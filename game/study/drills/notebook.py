"""When each of a player's mistakes is asked again."""

from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Count

from game.study.models import Mistake

# By the right answers in a row so far. A new mistake is asked at once, and one more right answer
# than this lists makes it learnt.
WAITS = (timedelta(days=1), timedelta(days=3))
LEARNT = len(WAITS)


class Tally(NamedTuple):
    due: int
    later: int
    learnt: int
    next_on: date | None  # of those for later


def tally_of(player_id: int, today: date) -> Tally:
    own = Mistake.objects.filter(player=player_id)
    groups = list(own.values_list("times_right", "due_on").annotate(Count("pk")))
    learnt = sum(count for times_right, _, count in groups if times_right == LEARNT)
    later = [(day, count) for _, day, count in groups if day and day > today]
    waiting = sum(count for _, count in later)
    due = sum(count for _, _, count in groups) - waiting - learnt
    return Tally(due, waiting, learnt, min(later)[0] if later else None)


def next_due(player_id: int, today: date, area: str = "") -> int | None:
    """Find the id of one that has come back, or else of the costliest new one."""
    own = Mistake.objects.filter(player=player_id).values_list("pk", flat=True)
    own = own.filter(area=area) if area else own
    come_back = own.filter(times_right__in=range(LEARNT), due_on__lte=today).order_by("due_on")
    return come_back.first() or own.filter(times_right=0, due_on=None).order_by("-cost").first()


def note_answer(mistake: Mistake, today: date, *, is_right: bool) -> None:
    """Put a mistake off, if it was due. So only a day's first answer counts, however many come."""
    if mistake.times_right == LEARNT or (mistake.due_on and mistake.due_on > today):
        return
    times_right = mistake.times_right + 1 if is_right else 0
    due_on = today + WAITS[times_right] if times_right < LEARNT else None
    as_read = Mistake.objects.filter(
        pk=mistake.pk, times_right=mistake.times_right, due_on=mistake.due_on
    )
    as_read.update(times_right=times_right, due_on=due_on)
