"""The scores of private matches, kept after every hand, so that a broken-off one has them too."""

from collections.abc import Mapping, Sequence

from django.db.models import Prefetch, QuerySet

from game.friends.models import MatchScore, PastMatch
from game.models import Hand

_LARGEST_STORED = 2**62  # a long run of happy bombs outgrows a database integer


def record(
    table_id: str,
    *,
    hands_played: int,
    hands_planned: int,
    seated: Sequence[MatchScore],
    leavers: Mapping[int, int],
) -> None:
    """In the transaction that finishes a hand. `leavers` has the scores that await a return."""
    latest = _finished_at(table_id).order_by("-pk").values_list("pk", flat=True)
    hand_ids = list(latest[:hands_played])
    figures = {"hands_played": hands_played, "hands_planned": hands_planned}
    match, _is_new = PastMatch.objects.update_or_create(
        first_hand_id=hand_ids[-1], defaults={"last_hand_id": hand_ids[0], **figures}
    )
    # The table forgets someone who leaves with no score, who played all the same.
    level = match.scores.filter(points=0).values_list("player", flat=True)
    absent = {pk: 0 for pk in level if pk} | dict(leavers)
    present = {score.player_id for score in seated}
    scores = [
        *seated,
        *(
            MatchScore(player_id=pk, points=points, has_left=True)
            for pk, points in absent.items()
            if pk not in present
        ),
    ]
    for score in scores:
        score.match = match
        score.points = max(-_LARGEST_STORED, min(score.points, _LARGEST_STORED))
    match.scores.all().delete()
    MatchScore.objects.bulk_create(scores)


def with_scores() -> QuerySet[PastMatch]:
    scores = Prefetch("scores", MatchScore.objects.select_related("player"))
    return PastMatch.objects.select_related("first_hand", "last_hand").prefetch_related(scores)


def played_by(player_id: int) -> QuerySet[PastMatch]:
    return with_scores().filter(scores__player=player_id).order_by("-pk")


def hands_of(match: PastMatch) -> QuerySet[Hand]:
    hands = _finished_at(match.first_hand.table_id)
    return hands.filter(pk__range=(match.first_hand_id, match.last_hand_id)).order_by("pk")


def _finished_at(table_id: str) -> QuerySet[Hand]:
    return Hand.objects.filter(table_id=table_id, status=Hand.Status.FINISHED)
