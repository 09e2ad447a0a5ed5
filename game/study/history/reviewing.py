"""Has master go through a player's latest hands: when the player comes to study, never in play."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from django.db import transaction

from accounts.coins import ledger
from game.hands.models import HandAction, HandSeat
from game.hands.venues import is_secret
from game.study.history.findings import Findings, Played
from game.study.models import Mistake, Review

LATEST = 100  # hands: those that are given a review, and that the profile sums up


def unreviewed(player_id: int) -> list[int]:
    """List the ids of those seats, the latest first. Some may be of deals that are still secret."""
    finished = HandSeat.objects.filter(player=player_id, has_won__isnull=False).order_by("-hand")
    latest = finished.values_list("pk", "review__mistake_count")[:LATEST]
    return [pk for pk, count in latest if count is None]


def open_to_review(seat_ids: Sequence[int]) -> Iterator[HandSeat]:
    """Yield those seats whose deal is no secret."""
    seats = HandSeat.objects.filter(pk__in=seat_ids).select_related("hand").order_by("-hand")
    return (seat for seat in seats.iterator(5) if not is_secret(seat.hand))


def as_played(seats: Sequence[HandSeat]) -> list[Played]:
    rows = HandAction.objects.filter(hand__in=[seat.hand_id for seat in seats])
    entries = defaultdict(list)
    for hand_id, entry in rows.order_by("hand_id", "number").values_list("hand", "entry"):
        entries[hand_id].append(entry)
    return [Played(seat.hand.opening_state(), entries[seat.hand_id], seat.seat) for seat in seats]


@transaction.atomic
def keep(player_id: int, reviews: dict[int, Findings]) -> None:
    """Store findings by the seat's id. Storing them twice changes nothing."""
    if not ledger.lock_player(player_id).is_active:  # deleted meanwhile
        return
    Review.objects.bulk_create(
        [
            Review(seat_id=pk, accuracy=accuracy, mistakes=faults, mistake_count=len(mistakes))
            for pk, (accuracy, faults, mistakes) in reviews.items()
        ],
        update_conflicts=True,
        unique_fields=["seat"],
        update_fields=["accuracy", "mistakes", "mistake_count"],
    )
    Mistake.objects.bulk_create(
        [
            Mistake(player_id=player_id, seat_id=pk, **found._asdict())
            for pk, findings in reviews.items()
            for found in findings.mistakes
        ],
        ignore_conflicts=True,
    )
