"""Checks that hands, careers and purses agree with the rules and the ledger."""

from collections.abc import Iterator
from datetime import datetime

from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import Player, Transfer
from game.audit.checks import Check, Rows
from game.hands.audit import careers, hands
from game.hands.models import Hand, HandSeat


def checks(since: datetime | None) -> Iterator[Check]:
    yield Check("Ledger rows", Rows(Transfer.objects.all(), 20_000), hands.stray_payments)
    yield Check("Hands", Rows(hands_since(since), 200), hands.findings, takes_own_snapshot=True)
    players = Rows.of_players(players_since(since))
    yield Check("Statistics", players, careers.findings, takes_own_snapshot=True)
    yield Check("Purses", None, hands.held_purses)


def hands_since(since: datetime | None) -> QuerySet[Hand]:
    if not since:
        return Hand.objects.all()
    first = _first_hand_since(since)
    return Hand.objects.filter(pk__gte=first) if first else Hand.objects.none()


def players_since(since: datetime | None) -> QuerySet[Player]:
    """Return those who have been dealt a hand since then."""
    if not since:
        return Player.objects.all()
    first = _first_hand_since(since)
    seats = HandSeat.objects.filter(player=OuterRef("pk"), hand__gte=first or 0)
    return Player.objects.filter(Exists(seats)) if first else Player.objects.none()


def _first_hand_since(since: datetime) -> int | None:
    return Hand.objects.filter(started_at__gte=since).values_list("pk", flat=True).first()
