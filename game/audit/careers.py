"""Every player's statistics are what the hands add up to."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import F

from accounts.models import Player
from game import engine
from game.audit.batches import BATCH_SIZE, batches
from game.history import careers
from game.models import Career, Hand, HandSeat
from game.tables import venues


def findings() -> Iterator[str]:
    for batch in batches(Player.objects.only("has_played", "deleted_at")):
        within = {"player__gte": batch[0].pk, "player__lte": batch[-1].pk}
        stored, rebuilt = {c.pk: c for c in Career.objects.filter(**within)}, _rebuild(within)
        for player in batch:
            kept, due = stored.get(player.pk), rebuilt.get(player.pk) if player.is_active else None
            if player.has_played != bool(due):
                yield f"Player {player.pk} has has_played = {player.has_played}, not {bool(due)}."
            if kept and due:
                for name in careers.FIGURES:
                    if (said := getattr(kept, name)) != (right := getattr(due, name)):
                        yield f"Player {player.pk}'s statistics have {name} = {said}, not {right}."
            elif kept:
                yield f"Player {player.pk} has statistics, but should have none."
            elif due:
                yield f"Player {player.pk} has finished hands, but no statistics."


def _rebuild(within: dict[str, int]) -> dict[int | None, Career]:
    seats = (
        HandSeat.objects.filter(**within, hand__status=Hand.Status.FINISHED)
        .filter(hand__venue__in=venues.where(counts_in_careers=True), hand__ended_at__isnull=False)
        .annotate(rules=F("hand__rules"), venue=F("hand__venue"), ended_at=F("hand__ended_at"))
    )
    rebuilt: dict[int | None, Career] = defaultdict(Career)
    for seat in _as_they_ended(seats.order_by("player", "hand").iterator(BATCH_SIZE)):
        try:
            scope = careers.scope_of(engine.Rules.of(**seat.rules))
        except (TypeError, ValueError):
            continue  # the check of hands names this one
        for_coins = venues.VENUES[seat.venue].is_for_coins
        careers.add_result(
            rebuilt[seat.player_id], seat, scope, seat.ended_at, is_for_coins=for_coins
        )
    return rebuilt


def _as_they_ended(seats: Iterable[Any]) -> Iterator[Any]:
    """In the order of their ids, unless a tournament dealt to a player who was still in a hand."""
    earlier = None
    for seat in seats:
        may_overtake = venues.VENUES[seat.venue].seats_busy_players
        if earlier and not (
            may_overtake
            and seat.player_id == earlier.player_id
            and seat.ended_at < earlier.ended_at
        ):
            yield earlier
            earlier = None
        if may_overtake:
            yield seat
        else:
            earlier = seat
    if earlier:
        yield earlier
