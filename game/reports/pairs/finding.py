"""Reads the recent hands afresh for whoever asks."""

from datetime import datetime, timedelta
from itertools import groupby

from django.db.models import Max

from accounts.auth import sightings
from game.models import Hand, HandSeat
from game.reports.pairs import signs
from game.tables import venues

DAYS = 30
MOST_HANDS = 50_000  # the site's latest, which bounds the time


def survey(now: datetime) -> signs.Survey:
    latest = Hand.objects.aggregate(pk=Max("pk"))["pk"] or 0
    seats = HandSeat.objects.filter(
        hand__gt=latest - MOST_HANDS,
        hand__started_at__gt=now - timedelta(days=DAYS),
        hand__venue__in=venues.where(seats_strangers=True),
        has_won__isnull=False,
        player__isnull=False,
        player__deleted_at=None,
    )
    rows = seats.order_by("hand").values_list(
        *("hand", "hand__venue", "hand__room", "hand__started_at"),
        *("player", "is_landlord", "delta"),
    )
    for_coins = venues.where(is_for_coins=True)
    hands = (
        signs.Played(
            hand_id,
            (venue, room_id),
            started_at.timestamp(),
            tuple(
                signs.Seat(player_id, is_landlord, delta if venue in for_coins else 0)
                for *_hand, player_id, is_landlord, delta in people
            ),
        )
        for (hand_id, venue, room_id, started_at), people in groupby(rows, lambda row: row[:4])
    )
    return signs.Survey(hands, sightings.gatherings(now))
