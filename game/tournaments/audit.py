"""The audit of tournaments: their money, their hold on players, and their results."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime

from django.db.models import Case, Exists, F, OuterRef, Q, Subquery, When
from django.db.models.functions import Coalesce

from accounts.models import Player, Reason, Transfer
from game.audit.checks import Check, Rows
from game.hands.models import HandSeat
from game.tables.models import Claim
from game.tournaments.core import standings
from game.tournaments.core.standings import Contestant
from game.tournaments.lifecycle import recounting
from game.tournaments.models import Entry, Medals, Seat, Tournament

_FINISHED = Q(tournament__status=Tournament.Status.FINISHED)
_OWED = {
    Reason.FEE: F("fee"),
    Reason.REFUND: Case(
        When(~Q(withdrawal="") | Q(tournament__status__in=Tournament.CALLED_OFF), "fee"), default=0
    ),
    Reason.PRIZE: Case(When(_FINISHED, "prize"), default=0),
}


def checks(since: datetime | None) -> Iterator[Check]:
    recent = Tournament.objects.filter(Q(ended_at=None) | Q(ended_at__gte=since) if since else Q())
    yield Check("Medals", Rows(Player.objects.all(), 500), medals)
    yield Check("Fees and prizes", Rows(Transfer.objects.all(), 20_000), stray_payments)
    yield Check("Tournaments", Rows(recent, 1), findings)
    yield Check("Entrants' claims", None, claims)


def findings(tournament_ids: list[int]) -> Iterator[str]:
    for tournament in Tournament.objects.filter(pk__in=tournament_ids):
        yield from _money(tournament)
        yield from _pool(tournament)
        yield from _points(tournament)
        if tournament.status == Tournament.Status.FINISHED:
            yield from _ranking(tournament)


def _money(tournament: Tournament) -> Iterator[str]:
    entries = tournament.entries.exclude(player=None).annotate(
        **{f"{reason}_owed": owed for reason, owed in _OWED.items()}
    )
    by_key = {f"{reason}:{entry.pk}": (reason, entry) for entry in entries for reason in _OWED}
    rows = Transfer.objects.in_bulk(list(by_key), field_name="key")
    for key, (reason, entry) in by_key.items():
        row, due = rows.get(key), getattr(entry, f"{reason}_owed")
        paid = row.amount if row and row.reason == reason and _is_for(row, entry.player_id) else 0
        if paid != due:
            name = f"Entry {entry.pk} in {tournament.slug}"
            yield f"{name} has a {reason} of {paid} in the ledger, not {due}."


def _pool(tournament: Tournament) -> Iterator[str]:
    terms = tournament.terms
    prizes, fees = sum(terms.prizes), terms.fee * tournament.field_size
    if terms.prizes_follow_fees and tournament.started_at and prizes not in (0, fees):
        yield f"Tournament {tournament.slug} offers {prizes} in prizes, but its fees are {fees}."


def stray_payments(ids: list[int]) -> Iterator[str]:
    among = Transfer.objects.filter(pk__range=(ids[0], ids[-1]))
    rows = list(among.filter(reason__in=_OWED).order_by("pk"))
    numbers = (row.key.partition(":")[2] for row in rows)
    entry_ids = {int(number) for number in numbers if number.isdecimal() and len(number) < 19}
    entries = Entry.objects.only("player").in_bulk(entry_ids)
    owners = {f"{reason}:{pk}": each.player_id for pk, each in entries.items() for reason in _OWED}
    for row in rows:
        if not (row.key.startswith(f"{row.reason}:") and _is_for(row, owners.get(row.key))):
            yield f"Ledger row {row.pk} is a {row.reason} that belongs to no tournament entry."


def _is_for(row: Transfer, player_id: int | None) -> bool:
    side = row.source_id if row.reason == Reason.FEE else row.target_id
    return side is not None and side == player_id


def claims() -> Iterator[str]:
    playing = Entry.objects.filter(
        tournament__status=Tournament.Status.RUNNING,
        withdrawal="",
        place=None,
        player__isnull=False,
    )
    own = Claim.objects.filter(player=OuterRef("player"), tournament=OuterRef("tournament__slug"))
    free = playing.filter(~Exists(own), removed_in=None)
    for pk, slug in free.values_list("player", "tournament__slug"):
        yield f"Player {pk} is in tournament {slug}, but is free to sit elsewhere."
    # Someone who is removed in mid-deal is held until that deal is scored.
    is_in_a_deal = Exists(Seat.objects.filter(entry=OuterRef("pk"), points=None))
    playing = playing.filter(Q(removed_in=None) | is_in_a_deal)
    held = Claim.objects.exclude(tournament=None)
    for claim in held.filter(~Exists(playing.filter(player=OuterRef("player")))):
        yield f"Player {claim.pk} is held for {claim.tournament_id}, but is not playing in it."


def _points(tournament: Tournament) -> Iterator[str]:
    played = HandSeat.objects.filter(
        hand__table_id=OuterRef("table_id"), seat=OuterRef("seat"), has_won__isnull=False
    )
    seats = Seat.objects.filter(entry__tournament=tournament, points__isnull=False).annotate(
        won=Coalesce(Subquery(played.values("delta")[:1]), 0)
    )
    for seat in seats.exclude(points=F("won")):
        yield f"Entry {seat.entry_id} has {seat.points} for round {seat.round}, not {seat.won}."


def medals(player_ids: list[int]) -> Iterator[str]:
    places = Entry.objects.filter(_FINISHED, withdrawal="", player__deleted_at=None)
    rows = places.filter(player__in=player_ids).values_list(
        "player", "player__medals__tally", "place", "tournament__field_size", "removed_in"
    )
    kept, earned = {}, Counter[int]()
    for pk, tally, place, field_size, removed_in in rows:
        kept[pk] = tally
        earned[pk] += 0 if removed_in else Medals.worth(place or field_size, field_size)
    for pk, tally in kept.items():
        if tally != earned[pk]:
            yield f"Player {pk}'s medals do not match the places won in tournaments."


def _ranking(tournament: Tournament) -> Iterator[str]:
    """Check the places, scores and prizes against a recount of each round's points."""
    terms, entries = tournament.terms, list(tournament.field())
    name = f"Tournament {tournament.slug}"
    points = recounting.points_by_round(tournament)
    result: list[Contestant] = []
    for number, won, field, verdict in recounting.ended_rounds(tournament, points.copy()):
        points.pop(number, None)
        if len(won) != len(field) - len(field) % standings.TABLE_SIZE:
            yield f"{name} seated {len(won)} of {len(field)} in round {number}."
        result[:0] = verdict.out
    expected = [
        (each.number, place, each.score, 0 if each.is_removed else terms.prize_for(place))
        for place, each in enumerate(result, 1)
    ]
    if points or expected != [(e.pk, e.place, e.score, e.prize) for e in entries]:
        yield f"{name} has places, scores or prizes that do not follow from its hands."
