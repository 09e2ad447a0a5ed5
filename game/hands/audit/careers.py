"""Checks that every player's statistics are what the hands add up to."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from typing import Any

from django.db.models import F, TextField
from django.db.models.functions import Cast

from accounts.models import Player
from game import engine
from game.audit.checks import snapshot
from game.hands import careers, venues
from game.hands.models import Career, Hand, HandSeat
from game.hands.storing import RESULT_FIELDS

HandCoins = tuple[datetime, int]  # when a hand ended, and the coins that it won or lost
FIRST_MIDNIGHT, LAST_MIDNIGHT = timedelta(hours=-14), timedelta(hours=12)  # from that of UTC


def findings(ids: list[int]) -> Iterator[str]:
    with snapshot():
        fields = ("has_played", "deleted_at", *careers.ALSO_ON_THE_PLAYER)
        players = Player.objects.only(*fields).order_by("pk").in_bulk(ids)
        stored, seats = Career.objects.in_bulk(ids), _counted_seats(ids)
    rebuilt, takings = _rebuild(seats)
    for player in players.values():
        kept, due = stored.get(player.pk), rebuilt.get(player.pk) if player.is_active else None
        if player.has_played != bool(due):
            yield f"Player {player.pk} has has_played = {player.has_played}, not {bool(due)}."
        for name in careers.ALSO_ON_THE_PLAYER if player.is_active else ():
            if (said := getattr(player, name)) != (right := getattr(due, name, 0)):
                yield f"Player {player.pk} has {name} = {said}, not {right}."
        if kept and due:
            _adopt_periods(kept, due, takings[player.pk])
            for name in careers.FIGURES:
                if (said := getattr(kept, name)) != (right := getattr(due, name)):
                    yield f"Player {player.pk}'s statistics have {name} = {said}, not {right}."
        elif kept:
            yield f"Player {player.pk} has statistics, but should have none."
        elif due:
            yield f"Player {player.pk} has finished hands, but no statistics."


def _counted_seats(ids: list[int]) -> list[Any]:
    # Named tuples are far cheaper to make than models.
    seats = HandSeat.objects.filter(
        player__in=ids,
        hand__status=Hand.Status.FINISHED,
        hand__venue__in=venues.where(counts_in_careers=True),
        hand__ended_at__isnull=False,
    ).annotate(
        rules=Cast("hand__rules", TextField()), venue=F("hand__venue"), ended_at=F("hand__ended_at")
    )
    fields = ("player_id", "rules", "venue", "ended_at", "newcomer_stake", *RESULT_FIELDS)
    return list(seats.order_by("player", "hand").values_list(*fields, named=True))


def _rebuild(seats: list[Any]) -> tuple[dict[int, Career], dict[int, list[HandCoins]]]:
    rebuilt: dict[int, Career] = defaultdict(Career)
    takings: dict[int, list[HandCoins]] = defaultdict(list)
    for seat in _as_they_ended(seats):
        try:
            scope = _scope(seat.rules, seat.venue)
        except (TypeError, ValueError):
            continue  # the check of hands names this one
        for_coins = venues.VENUES[seat.venue].is_for_coins
        coins = careers.add_result(
            rebuilt[seat.player_id], seat, scope, seat.ended_at, is_for_coins=for_coins
        )
        if coins is not None:
            takings[seat.player_id].append((seat.ended_at, coins))
    return rebuilt, takings


@lru_cache(maxsize=256)
def _scope(rules: str, venue: str) -> str:
    return careers.scope_of(engine.Rules.of(**json.loads(rules)), venues.VENUES[venue].scope)


def _as_they_ended(seats: Iterable[Any]) -> Iterator[Any]:
    """Yield seats by id, unless a tournament dealt to a player who was still in a hand."""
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


def _adopt_periods(kept: Career, due: Career, takings: Sequence[HandCoins]) -> None:
    """Give the rebuilt career the stored day and week, where the hands bear them out.

    The site may have had another time zone then, so a day may have begun at any midnight on earth.
    """
    if (kept.day, kept.day_coins) != (due.day, due.day_coins) and _is_possible(
        kept.day, 1, kept.day_coins, takings
    ):
        due.day, due.day_coins = kept.day, kept.day_coins
    is_its_week = kept.day and kept.week == kept.day - timedelta(days=kept.day.weekday())
    if (kept.week, kept.week_coins) != (due.week, due.week_coins) and (
        is_its_week and _is_possible(kept.week, 7, kept.week_coins, takings)
    ):
        due.week, due.week_coins = kept.week, kept.week_coins


def _is_possible(
    first_day: date | None, days: int, coins: int, takings: Sequence[HandCoins]
) -> bool:
    if first_day is None:
        return False
    start = datetime.combine(first_day, time(), UTC)
    if any(at - start >= timedelta(days=days) + LAST_MIDNIGHT for at, _ in takings):
        return False
    # Releases up to 0.2.0 left out a hand that a slow clock had stamped before midnight.
    return coins in _totals(start, takings) + _totals(start, sorted(takings))


def _totals(start: datetime, takings: Sequence[HandCoins]) -> list[int]:
    """Return the total from each hand that can have been the period's first."""
    totals, left = [], sum(coins for _, coins in takings)
    for at, coins in takings:
        if at - start >= FIRST_MIDNIGHT:
            totals.append(left)
        if at - start >= LAST_MIDNIGHT:
            break
        left -= coins
    return totals
