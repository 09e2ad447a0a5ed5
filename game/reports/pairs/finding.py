"""Reads the recent hands from the database, for the signs and the receivers to judge."""

from collections.abc import Collection
from datetime import datetime, timedelta
from itertools import groupby

from django.db.models import Max, QuerySet

from accounts.auth import sightings
from game.hands import venues
from game.hands.models import Career, Hand, HandSeat
from game.hands.newcomers import Result
from game.reports.pairs import signs
from game.reports.pairs.receivers import Receiver

DAYS = 30
MOST_HANDS = 50_000  # the site's latest, which bounds the time
FEW_HANDS = 20


def survey(now: datetime) -> signs.Survey:
    seats = _recent_seats(now).filter(
        hand__venue__in=venues.where(seats_strangers=True), player__deleted_at=None
    )
    rows = seats.values_list("hand", "hand__venue", "player", "is_landlord", "delta")
    for_coins = venues.where(is_for_coins=True)
    hands = (
        signs.Played(
            hand_id,
            tuple(
                signs.Participant(player_id, is_landlord, delta if venue in for_coins else 0)
                for *_hand, player_id, is_landlord, delta in people
            ),
        )
        for (hand_id, venue), people in groupby(rows, lambda row: row[:2])
    )
    return signs.Survey(hands, sightings.gatherings(now))


def receivers(now: datetime, only_id: int | None = None) -> list[Receiver]:
    """Gather each player's hands with newcomers, deleted ones too. The richest come first."""
    seats = _recent_seats(now)
    marked = seats.filter(newcomer_stake__isnull=False, player__deleted_at=None)
    if only_id is not None:
        marked = marked.filter(player=only_id)
    rows = seats.filter(hand__in=marked.order_by().values("hand")).values_list(
        *("hand", "hand__ended_at", "player", "player__deleted_at"),
        *("has_won", "delta", "experience", "newcomer_stake"),
    )
    found: dict[int, Receiver] = {}
    for (hand_id, ended_at), group in groupby(rows, lambda row: row[:2]):
        people = [row[2:] for row in group]
        for player_id, deleted_at, has_won, delta, experience, stake in people:
            if stake is not None and deleted_at is None and only_id in (None, player_id):
                if player_id not in found:
                    found[player_id] = Receiver(player_id)
                result = Result(ended_at, has_won, delta if stake else 0, experience, stake)
                opponent_ids = (other[0] for other in people if other[2] != has_won)
                found[player_id].add(hand_id, result, opponent_ids)
    return sorted(found.values(), key=lambda each: (-each.total.coins, each.player_id))


def short_lived(player_ids: Collection[int]) -> set[int]:
    """Pick those who are deleted, or have finished only a few hands."""
    lasting = Career.objects.filter(player__in=player_ids, hands__gt=FEW_HANDS)
    return set(player_ids).difference(lasting.values_list("pk", flat=True))


def _recent_seats(now: datetime) -> QuerySet[HandSeat]:
    latest = Hand.objects.aggregate(pk=Max("pk"))["pk"] or 0
    return HandSeat.objects.filter(
        hand__gt=latest - MOST_HANDS,
        hand__started_at__gt=now - timedelta(days=DAYS),
        has_won__isnull=False,
        player__isnull=False,
    ).order_by("hand")
