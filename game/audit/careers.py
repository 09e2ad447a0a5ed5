"""Every player's statistics are what his hands add up to."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import F

from accounts.models import Player
from game import engine
from game.audit.batches import BATCH_SIZE, batches
from game.history import careers
from game.models import Career, Hand, HandSeat, Venue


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
        .exclude(hand__venue=Venue.PRIVATE)
        .filter(hand__ended_at__isnull=False)
        .annotate(rules=F("hand__rules"), venue=F("hand__venue"), ended_at=F("hand__ended_at"))
    )
    rebuilt: dict[int | None, Career] = defaultdict(Career)
    for seat in _as_they_ended(seats.order_by("player", "hand").iterator(BATCH_SIZE)):
        try:
            scope = careers.scope_of(engine.Rules.of(**seat.rules))
        except (TypeError, ValueError):
            continue  # the check of hands names this one
        careers.add_result(rebuilt[seat.player_id], seat, scope, seat.venue, seat.ended_at)
    return rebuilt


def _as_they_ended(seats: Iterable[Any]) -> Iterator[Any]:
    """That is the order of the ids, unless his tournament began while he was in a coin hand."""
    coin_hand = None
    for seat in seats:
        if coin_hand and not (
            (seat.player_id, seat.venue) == (coin_hand.player_id, Venue.EVENT)
            and seat.ended_at < coin_hand.ended_at
        ):
            yield coin_hand
            coin_hand = None
        if seat.venue == Venue.ROOM:
            coin_hand = seat
        else:
            yield seat
    if coin_hand:
        yield coin_hand
