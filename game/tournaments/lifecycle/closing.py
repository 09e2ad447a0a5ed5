"""How a tournament ends: with prizes, or with refunds. The caller has locked it."""

import logging
from collections.abc import Iterable
from datetime import datetime

from accounts.coins import ledger
from accounts.models import Reason
from game.tables.models import Claim
from game.tournaments.lifecycle import entries, timetable
from game.tournaments.models import Entry, Medals, Tournament

logger = logging.getLogger(__name__)


def finish(tournament: Tournament, now: datetime) -> None:
    people = _end(tournament, Tournament.Status.FINISHED, now)
    tallies = dict(Medals.objects.filter(pk__in=people).values_list("pk", "tally"))
    medals = []
    for pk, entry in people.items():
        entries.pay(entry, Reason.PRIZE, now)
        worth = tournament.medal_worth(entry.place, entry.removed_in)
        medals.append(Medals(player_id=pk, tally=tallies.get(pk, 0) + worth))
    Medals.objects.bulk_create(
        medals, update_conflicts=True, unique_fields=["player"], update_fields=["tally"]
    )


def call_off(tournament: Tournament, status: Tournament.Status, now: datetime) -> None:
    for entry in _end(tournament, status, now).values():
        entries.pay(entry, Reason.REFUND, now)
    tournament.entries.update(prize=0)
    timetable.open_next(tournament.event, now)


def release(tournament: Tournament, player_ids: Iterable[int]) -> None:
    """Free these players to sit elsewhere. One who is still in an earlier hand stays in it."""
    claims = Claim.objects.filter(pk__in=list(player_ids), tournament=tournament)
    # Locked first, so that the hand cannot end between the two statements.
    if claims.order_by("pk").select_for_update():
        claims.filter(table=None).delete()
        claims.update(tournament=None)


def _end(tournament: Tournament, status: Tournament.Status, now: datetime) -> dict[int, Entry]:
    """Mark it as ended. Return the people's entries by player id, with those players locked."""
    people = {entry.player_id: entry for entry in tournament.field() if entry.player_id}
    ledger.lock_players(people)
    release(tournament, people)
    tournament.status, tournament.ended_at, tournament.due_at = status, now, None
    tournament.is_paused = False
    tournament.save()
    logger.info("tournament %s ended: %s", tournament.slug, status)
    return people
