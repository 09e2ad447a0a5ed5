"""Makes an event from a plan, and learns from past tournaments how long a deal takes."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from datetime import datetime
from statistics import fmean, stdev

from django.db import transaction

from accounts.models import Player
from game.tournaments.core.planning import DealLength
from game.tournaments.core.standings import StageTerms
from game.tournaments.lifecycle import timetable
from game.tournaments.models import Event, Seat

LATEST_SEATS = 600
LEAST_DEALS = 30
LONGEST_DEAL_S = 900  # a longer one was held up by an outage


def deal_length_here() -> DealLength | None:
    """From the latest deals with two or three people. None until there are enough."""
    seats = Seat.objects.filter(hand__isnull=False, entry__player__isnull=False)
    latest = seats.filter(entry__removed_in=None).order_by("-pk")[:LATEST_SEATS]
    people = Counter(latest.values_list("hand", "hand__started_at", "hand__ended_at"))
    lengths = [
        (end - start).total_seconds() for (_, start, end), n in people.items() if n > 1 and end
    ]
    lengths = [seconds for seconds in lengths if 0 < seconds <= LONGEST_DEAL_S]
    return DealLength(fmean(lengths), stdev(lengths)) if len(lengths) >= LEAST_DEALS else None


@transaction.atomic
def create(
    event: Event, stages: Sequence[StageTerms], members: Iterable[Player], now: datetime
) -> None:
    event.save()
    event.members.set(members)
    for position, stage in enumerate(stages, 1):
        event.stages.create(position=position, **asdict(stage))
    timetable.open_next(event, now)
