"""Keeps a match's scores. No total is stored: a score is the sum of its owner's hands."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

import msgspec
from django.db.models import F, Q, QuerySet

from accounts.models import Player
from game import wording
from game.hands.models import Hand, HandSeat
from game.private.models import MatchResult, MatchWaiter, PastMatch


class Score(msgspec.Struct, frozen=True):
    """A person's total in a match, or with no `player_id`, a bot's. Tables store copies."""

    player_id: int | None
    bot_number: int
    points: int
    has_left: bool = False  # before the latest hand
    took_over_from: tuple[int, ...] = ()  # those who played some of these hands
    hands: int | None = None  # a copy that an earlier release stored has no count


class SheetLine(NamedTuple):
    place: int  # equal scores share one
    score: Score
    name: str
    avatar: str
    took_over_from: list[str]


def add_hand(
    match_id: int | None, hand_id: int, *, hands_planned: int, waiter_ids: Collection[int]
) -> int:
    """Count a hand, in the transaction that finishes it. Returns the match's id.

    With no `match_id`, the hand is the first of a new match.
    """
    if match_id is None:
        match_id = PastMatch.objects.create(
            first_hand_id=hand_id, last_hand_id=hand_id, hands_played=1, hands_planned=hands_planned
        ).pk
    else:
        match = PastMatch.objects.filter(pk=match_id)
        match.update(last_hand=hand_id, hands_played=F("hands_played") + 1)
        MatchWaiter.objects.filter(match=match_id).delete()
    MatchWaiter.objects.bulk_create(
        MatchWaiter(match_id=match_id, player_id=pk) for pk in waiter_ids
    )
    MatchResult.objects.bulk_create(
        MatchResult(seat_id=seat_id, match_id=match_id, owner_id=player_id)
        for seat_id, player_id in HandSeat.objects.filter(hand=hand_id).values_list("pk", "player")
    )
    return match_id


def hand_over(match_id: int, giver_id: int, taker_id: int) -> None:
    """Move one person's hands to another, who keeps any of their own too."""
    MatchResult.objects.filter(match=match_id, owner=giver_id).update(owner=taker_id)
    if MatchWaiter.objects.filter(match=match_id, player=giver_id).delete()[0]:
        MatchWaiter.objects.get_or_create(match_id=match_id, player_id=taker_id)


def scores_of(match_id: int) -> tuple[Score, ...]:
    """Sum up the hands for each person and bot, the best first."""
    results = MatchResult.objects.filter(match=match_id).order_by("seat__hand", "seat__seat")
    rows = results.values_list(
        "owner", "seat__bot_number", "seat__delta", "seat__hand", "seat__player"
    )
    by_owner = defaultdict(list)
    for owner_id, bot_number, *hand in rows:
        by_owner[owner_id, bot_number].append(hand)
    latest_hand_id = max((hands[-1][1] for hands in by_owner.values()), default=None)
    waiters = MatchWaiter.objects.filter(match=match_id).order_by("pk")
    waiter_ids = list(waiters.values_list("player", flat=True))
    scores = [Score(pk, 0, 0, hands=0) for pk in waiter_ids if (pk, 0) not in by_owner]
    for (owner_id, bot_number), hands in by_owner.items():
        deltas, hand_ids, player_ids = zip(*hands, strict=True)
        others = tuple(pk for pk in dict.fromkeys(player_ids) if pk != owner_id)
        has_left = hand_ids[-1] != latest_hand_id and owner_id not in waiter_ids
        scores.append(Score(owner_id, bot_number, sum(deltas), has_left, others, len(hands)))
    return tuple(sorted(scores, key=lambda score: (-score.points, score.has_left, not score.hands)))


def places_in(match: PastMatch) -> list[SheetLine]:
    scores = scores_of(match.pk)
    ids = {pk for score in scores for pk in (score.player_id, *score.took_over_from) if pk}
    players = Player.objects.only("nickname", "avatar").in_bulk(ids)

    def place_of(score: Score) -> SheetLine:
        player = players[score.player_id] if score.player_id else None
        return SheetLine(
            1 + sum(other.points > score.points for other in scores),
            score,
            player.nickname if player else wording.bot_name(score.bot_number),
            player.avatar if player else wording.bot_avatar(score.bot_number),
            [players[pk].nickname for pk in score.took_over_from if pk],
        )

    return [place_of(score) for score in scores]


def played_by(player_id: int) -> QuerySet[PastMatch]:
    """Find the matches in which someone played, waited to, or has a score, the latest first."""
    played = MatchResult.objects.filter(seat__player=player_id).values("match")
    owned = MatchResult.objects.filter(owner=player_id).values("match")
    waited = MatchWaiter.objects.filter(player=player_id).values("match")
    matches = PastMatch.objects.filter(Q(pk__in=played) | Q(pk__in=owned) | Q(pk__in=waited))
    return matches.select_related("first_hand", "last_hand").order_by("-pk")


def hands_of(match: PastMatch) -> QuerySet[Hand]:
    at_table = Hand.objects.filter(table_id=match.first_hand.table_id, status=Hand.Status.FINISHED)
    return at_table.filter(pk__range=(match.first_hand_id, match.last_hand_id)).order_by("pk")
