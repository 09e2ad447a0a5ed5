"""The audit of tournaments: their money, their hold on players, and their results."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from django.db.models import Case, CharField, Exists, F, OuterRef, Q, Subquery, Value, When
from django.db.models.functions import Cast, Coalesce, Concat

from accounts.models import Reason, Transfer
from game.models import HandSeat
from game.tables.models import Claim
from game.tournaments.core import standings
from game.tournaments.core.standings import Contestant, Position
from game.tournaments.models import Entry, Medals, Seat, Tournament

_FINISHED = Q(tournament__status=Tournament.Status.FINISHED)
_OWED = {
    Reason.FEE: F("fee"),
    Reason.REFUND: Case(
        When(~Q(withdrawal="") | Q(tournament__status__in=Tournament.CALLED_OFF), "fee"), default=0
    ),
    Reason.PRIZE: Case(When(_FINISHED, "prize"), default=0),
}


def findings() -> Iterator[str]:
    yield from _money()
    yield from _claims()
    yield from _points()
    yield from _medals()
    for tournament in Tournament.objects.filter(status=Tournament.Status.FINISHED).iterator():
        yield from _ranking(tournament)


def _money() -> Iterator[str]:
    for reason, owed in _OWED.items():
        side = "source" if reason is Reason.FEE else "target"
        key = Concat(Value(f"{reason}:"), Cast(OuterRef("pk"), CharField()))
        row = Transfer.objects.filter(key=key, reason=reason, **{side: OuterRef("player")})
        figures = Entry.objects.exclude(player=None).annotate(
            owed=owed, paid=Coalesce(Subquery(row.values("amount")), 0)
        )
        for pk, slug, due, paid in figures.exclude(owed=F("paid")).values_list(
            "pk", "tournament__slug", "owed", "paid"
        ):
            yield f"Entry {pk} in {slug} has a {reason} of {paid} in the ledger, not {due}."
        entries = Entry.objects.annotate(key=Concat(Value(f"{reason}:"), Cast("pk", CharField())))
        entry = entries.filter(player=OuterRef(side), key=OuterRef("key"))
        for pk in Transfer.objects.filter(~Exists(entry), reason=reason).values_list(
            "pk", flat=True
        ):
            yield f"Ledger row {pk} is a {reason} that belongs to no tournament entry."


def _claims() -> Iterator[str]:
    playing = Entry.objects.filter(
        tournament__status=Tournament.Status.RUNNING,
        withdrawal="",
        place=None,
        player__isnull=False,
    )
    own = Claim.objects.filter(player=OuterRef("player"), tournament=OuterRef("tournament__slug"))
    for pk, slug in playing.filter(~Exists(own)).values_list("player", "tournament__slug"):
        yield f"Player {pk} is in tournament {slug}, but is free to sit elsewhere."
    held = Claim.objects.exclude(tournament=None)
    for claim in held.filter(~Exists(playing.filter(player=OuterRef("player")))):
        yield f"Player {claim.pk} is held for {claim.tournament_id}, but is not playing in it."


def _points() -> Iterator[str]:
    played = HandSeat.objects.filter(
        hand__table_id=OuterRef("table_id"), seat=OuterRef("seat"), has_won__isnull=False
    )
    seats = Seat.objects.exclude(points=None).annotate(
        won=Coalesce(Subquery(played.values("delta")[:1]), 0)
    )
    for seat in seats.exclude(points=F("won")):
        yield f"Entry {seat.entry_id} has {seat.points} for round {seat.round}, not {seat.won}."


def _medals() -> Iterator[str]:
    places = Entry.objects.filter(_FINISHED, withdrawal="", player__deleted_at=None)
    rows = places.exclude(player=None).values_list(
        "player", "player__medals__tally", "place", "tournament__field_size"
    )
    kept, earned = {}, Counter[int]()
    for pk, tally, place, field_size in rows.iterator():
        kept[pk] = tally
        earned[pk] += Medals.worth(place or field_size, field_size)
    for pk, tally in kept.items():
        if tally != earned[pk]:
            yield f"Player {pk}'s medals do not match the places won in tournaments."


def _ranking(tournament: Tournament) -> Iterator[str]:
    """Works the result out again from each round's points."""
    terms, entries = tournament.terms, list(tournament.field())
    name = f"Tournament {tournament.slug}"
    points: dict[int, dict[int, int]] = defaultdict(dict)
    for seat in Seat.objects.filter(entry__tournament=tournament):
        points[seat.round][seat.entry_id] = seat.points or 0
    field = [Contestant(entry.pk, terms.starting_score) for entry in entries]
    position: Position | None = standings.opening(terms.stages, len(field))
    result: list[Contestant] = []
    number = 0
    while position:
        number += 1
        won = points.pop(number, {})
        if len(won) != len(field) - len(field) % standings.TABLE_SIZE:
            yield f"{name} seated {len(won)} of {len(field)} in round {number}."
        field = [each._replace(score=each.score + won.get(each.number, 0)) for each in field]
        field, out, position = standings.after_round(
            terms.stages, position, field, terms.starting_score
        )
        result[:0] = out
    expected = [
        (each.number, place, each.score, terms.prize_for(place))
        for place, each in enumerate(result, 1)
    ]
    if points or expected != [(e.pk, e.place, e.score, e.prize) for e in entries]:
        yield f"{name} has places, scores or prizes that do not follow from its hands."
