"""Every check, and the rows that it goes through."""

from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.club import audit as club_audit
from accounts.coins import audit as ledger_audit
from accounts.models import Player, Transfer
from game.audit import traces
from game.audit.batches import Rows
from game.audit.snapshots import at_one_moment
from game.daily import audit
from game.daily.models import Day
from game.friends import audit as friends_audit
from game.friends.models import Tie
from game.hands.audit import careers, hands, purses
from game.hands.careers import day_of
from game.hands.models import Hand, HandSeat
from game.private import audit as matches_audit
from game.private.models import PastMatch
from game.ranked import audit as ratings
from game.ranked.models import Standing
from game.study import audit as practice
from game.study.models import Learner, Review
from game.study.puzzles import audit as puzzles_audit
from game.study.puzzles.models import PuzzleAttempt
from game.tables import audit as tables_audit
from game.tables.models import TableRow
from game.tournaments import audit as tournaments_audit
from game.tournaments.models import Tournament


class Check(NamedTuple):
    name: str
    rows: Rows
    # Gets a batch's ids in order. It reads all that it compares in one snapshot, and only reads.
    examine: Callable[[list[Any]], Iterable[str]]


WHOLE_SITE = (
    at_one_moment(ledger_audit.totals),
    at_one_moment(club_audit.findings),
    at_one_moment(purses.findings),
    at_one_moment(tables_audit.loose_ends),
    at_one_moment(tournaments_audit.claims),
)


def checks(since: datetime | None) -> list[Check]:
    """`since` leaves out older hands and tournaments, and the statistics that rest only on them."""
    dealt, played, tournaments = Hand.objects.all(), Player.objects.all(), Tournament.objects.all()
    dates = Day.objects.all()
    if since:
        dates = dates.filter(date__gte=day_of(since))
        first = dealt.filter(started_at__gte=since).values_list("pk", flat=True).first()
        dealt = dealt.filter(pk__gte=first) if first else dealt.none()
        seats = HandSeat.objects.filter(player=OuterRef("pk"), hand__gte=first or 0)
        played = played.filter(Exists(seats)) if first else played.none()
        tournaments = tournaments.filter(Q(ended_at=None) | Q(ended_at__gte=since))
    has_ranked = Exists(HandSeat.objects.filter(player=OuterRef("pk"), hand__ranked__isnull=False))
    rated = played.filter(has_ranked | Exists(Standing.objects.filter(player=OuterRef("pk"))))
    puzzlers = Player.objects.filter(Exists(PuzzleAttempt.objects.filter(player=OuterRef("pk"))))
    deleted = Player.objects.exclude(deleted_at=None)
    return [
        Check("Balances", _by_hands(Player.objects.all()), _balances),
        Check("Ledger rows", Rows(Transfer.objects.all(), 20_000), _stray_rows),
        Check("Hands", Rows(dealt, 200), _hands),
        Check("Statistics", _by_hands(played), careers.findings),
        Check("Ratings", _by_hands(rated), ratings.findings),
        Check("The day's deals", Rows(dates, 5), at_one_moment(audit.findings)),
        Check("Lessons", Rows(Learner.objects.all(), 500), practice.learners),
        Check("Reviews", Rows(Review.objects.filter(seat__hand__in=dealt), 500), practice.reviews),
        Check("Puzzles", Rows(puzzlers, 50), at_one_moment(puzzles_audit.findings)),
        Check("Friends", Rows(Tie.objects.all(), 2000), at_one_moment(friends_audit.ties)),
        Check(
            "Private matches", Rows(PastMatch.objects.filter(last_hand__in=dealt), 200), _matches
        ),
        Check("Deleted accounts", Rows(deleted, 500), traces.findings),
        Check("Tables", Rows(TableRow.objects.filter(closed_ms=None), 20), _tables),
        Check("Tournaments", Rows(tournaments, 1), _tournaments),
    ]


def _by_hands(players: QuerySet[Player]) -> Rows:
    return Rows(players, 500, weight="career__hands", most_weight=5000)


def _hands(ids: list[int]) -> Iterable[str]:
    yield from hands.findings(ids)
    yield from audit.stray_hands(ids)


@at_one_moment
def _balances(ids: list[int]) -> Iterable[str]:
    yield from ledger_audit.balances(ids[0], ids[-1])
    yield from tournaments_audit.medals(ids)


@at_one_moment
def _stray_rows(ids: list[int]) -> Iterable[str]:
    rows = Transfer.objects.filter(pk__range=(ids[0], ids[-1]))
    yield from hands.stray_payments(rows)
    yield from tournaments_audit.stray_payments(rows)


_matches = at_one_moment(matches_audit.findings)
_tables = at_one_moment(tables_audit.findings)
_tournaments = at_one_moment(tournaments_audit.findings)
