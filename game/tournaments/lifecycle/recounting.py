"""Works a tournament out again from each round's points, for the audit and for its results."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from game.tournaments.core import standings
from game.tournaments.core.standings import Contestant, StageRound, Verdict
from game.tournaments.models import Seat, Tournament


class EndedRound(NamedTuple):
    number: int
    points: dict[int, int]  # by entry, for those who were seated
    field: list[Contestant]  # with those points added
    verdict: Verdict

    @property
    def carried(self) -> dict[int, int]:
        """Give what scaling or resetting for the next stage added to each score, if anything."""
        before = {each.number: each.score for each in self.field}
        changes = {each.number: each.score - before[each.number] for each in self.verdict.staying}
        return changes if any(changes.values()) else {}


def points_by_round(tournament: Tournament) -> dict[int, dict[int, int]]:
    points: dict[int, dict[int, int]] = defaultdict(dict)
    seats = Seat.objects.filter(entry__tournament=tournament)
    for number, entry_id, won in seats.values_list("round", "entry", "points"):
        if won is not None:
            points[number][entry_id] = won
    return dict(points)


def ended_rounds(tournament: Tournament, points: dict[int, dict[int, int]]) -> Iterator[EndedRound]:
    terms, is_finished = tournament.terms, tournament.status == Tournament.Status.FINISHED
    removals = dict(tournament.field().values_list("pk", "removed_in"))
    field = [Contestant(pk, terms.starting_score) for pk in removals]
    position: StageRound | None = standings.opening(terms.stages, len(field))
    number = 1
    while position and (is_finished or number < tournament.round):
        won = points.get(number, {})
        field = [
            Contestant(pk, score + won.get(pk, 0), is_removed=0 < (removals[pk] or 0) <= number)
            for pk, score, *_ in field
        ]
        verdict = standings.after_round(terms.stages, position, field, terms.starting_score)
        yield EndedRound(number, won, field, verdict)
        field, position, number = verdict.staying, verdict.position, number + 1
