"""Rebuilds every match's scores from its hands, and the copies in the stored private tables.

Scores used to be carried about with seats, and a hand-over left no record. So the hand-overs are
taken to be those changes of person in a seat that best explain the old totals.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations, pairwise
from typing import Any, NamedTuple

from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps

MOST_CHANGES_TRIED = 12  # every set of them is tried
DAMAGE = (ValueError, LookupError, TypeError, AttributeError)


class Seat(NamedTuple):
    pk: int
    hand_id: int
    player_id: int | None
    bot_number: int
    delta: int


class HandOver(NamedTuple):
    after_hands: int
    giver_id: int
    taker_id: int


Hands = Sequence[Sequence[Seat]]
Owners = dict[Seat, int | None]
Rows = Callable[[str], Any]  # a model's label in, its rows out


def rebuild(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    def rows(model: str) -> Any:
        return apps.get_model(model).objects.using(schema_editor.connection.alias)

    tables = rows("tables.TableRow").filter(venue="private")
    for table_id, state in list(tables.values_list("pk", "state")):
        with suppress(*DAMAGE):  # a damaged table stays as it is, for an operator to void
            table = json.loads(state)
            show_scores(rows, table, store_matches_at(rows, table_id, table))
            tables.filter(pk=table_id).update(state=json.dumps(table))
    for match in list(rows("friends.PastMatch").filter(results=None).select_related("first_hand")):
        hands = [
            hand
            for hand in hands_at(rows, match.first_hand.table_id)
            if match.first_hand_id <= hand[0].hand_id <= match.last_hand_id
        ]
        if hands:
            store(rows, hands, match.hands_planned, hand_overs_in(hands, old_totals(rows, hands)))


def store_matches_at(rows: Rows, table_id: str, table: dict[str, Any]) -> Owners:
    """Store a table's matches, even those from before any was kept. Returns the latest."""
    match, at_table = table["venue_state"], hands_at(rows, table_id)
    seated = [who and who["player_id"] for who in table["seats"]]
    shown = {int(pk): points for pk, points in match.pop("scores_of_leavers", {}).items()}
    shown |= {who["player_id"]: who["tally"] for who in table["seats"] if who}
    owners, length = {}, match["hands"]
    for start in range(0, len(at_table), length):
        hands = at_table[start : start + length]
        if len(hands) < length:  # it goes on, so a seat may have been handed over since
            hand_overs = hand_overs_in(hands, old_totals(rows, hands) | shown, seated)
        else:
            hand_overs = hand_overs_in(hands, old_totals(rows, hands))
        owners = store(rows, hands, length, hand_overs)
    return owners if match["hands_played"] else {}


def show_scores(rows: Rows, table: dict[str, Any], owners: Owners) -> None:
    match = table["venue_state"]
    match["scores"] = scores_of(owners)
    match["stored_id"] = min((seat.hand_id for seat in owners), default=None)
    points = {key_of(score): score["points"] for score in match["scores"]}
    for who in filter(None, table["seats"]):
        who["tally"] = points.get(key_of(who), 0) if match["hands_played"] < match["hands"] else 0
    for who in (outcome["occupant"] for outcome in table["outcomes"]):
        who["tally"] = points.get(key_of(who), who["tally"])
    named = [*match.get("watcher_ids", ()), *(pk for pk, _number in points if pk)]
    names = rows("accounts.Player").filter(pk__in=named).values_list("pk", "nickname")
    match["named"] = [{"player_id": pk, "name": name} for pk, name in names]


def hands_at(rows: Rows, table_id: str) -> Hands:
    seats = rows("game.HandSeat").filter(hand__table_id=table_id, hand__status="finished")
    by_hand = defaultdict(list)
    for seat in map(Seat._make, seats.order_by("hand", "seat").values_list(*Seat._fields)):
        by_hand[seat.hand_id].append(seat)
    return list(by_hand.values())


def old_totals(rows: Rows, hands: Hands) -> dict[int, int]:
    scores = rows("friends.MatchScore").filter(match=hands[0][0].hand_id)
    return dict(scores.values_list("player", "points"))


def store(rows: Rows, hands: Hands, planned: int, hand_overs: Sequence[HandOver]) -> Owners:
    match_id, owners = hands[0][0].hand_id, owners_after(hands, hand_overs)
    figures = {"hands_played": len(hands), "hands_planned": planned}
    rows("friends.PastMatch").update_or_create(
        first_hand_id=match_id, defaults={"last_hand_id": hands[-1][0].hand_id, **figures}
    )
    results = rows("friends.MatchResult")
    results.bulk_create(
        results.model(seat_id=seat.pk, match_id=match_id, owner_id=owner_id)
        for seat, owner_id in owners.items()
    )
    return owners


def key_of(who: dict[str, Any]) -> tuple[int | None, int]:
    return who["player_id"], who["bot_number"]


def hand_overs_in(
    hands: Hands, totals: dict[int, int], seated: Sequence[int | None] = ()
) -> Sequence[HandOver]:
    """Find the fewest hand-overs that give the most of these totals. `seated` is who sits now."""
    seatings = [*([seat.player_id for seat in hand] for hand in hands), seated]
    changes = [
        HandOver(count, giver_id, taker_id)
        for count, (before, after) in enumerate(pairwise(seatings), 1)
        for giver_id, taker_id in zip(before, after, strict=False)
        if giver_id and taker_id and taker_id not in before
    ][-MOST_CHANGES_TRIED:]

    def errors(hand_overs: Sequence[HandOver]) -> int:
        carried = carried_totals(hands, hand_overs)
        # One who left, came back and then gave up the seat still had the total from that leaving.
        gone = {each.giver_id for each in hand_overs} - carried.keys()
        return sum(carried[pk] != points for pk, points in totals.items() if pk and pk not in gone)

    return min(subsets_of(changes), key=errors) if errors(()) else ()


def subsets_of(changes: Sequence[HandOver]) -> Iterator[Sequence[HandOver]]:
    for size in range(len(changes) + 1):
        yield from combinations(changes, size)


def carried_totals(hands: Hands, hand_overs: Sequence[HandOver]) -> dict[int | None, int]:
    """Add up as the old tables did, where a seat's figure replaced its taker's own."""
    totals: dict[int | None, int] = defaultdict(int)
    for count, hand in enumerate(hands, 1):
        for seat in hand:
            totals[seat.player_id] += seat.delta
        for after_hands, giver_id, taker_id in hand_overs:
            if after_hands == count:
                totals[taker_id] = totals.pop(giver_id, 0)
    return totals


def owners_after(hands: Hands, hand_overs: Sequence[HandOver]) -> Owners:
    owners: Owners = {}
    for count, hand in enumerate(hands, 1):
        owners |= {seat: seat.player_id for seat in hand}
        for after_hands, giver_id, taker_id in hand_overs:
            if after_hands == count:
                owners |= {seat: taker_id for seat, pk in owners.items() if pk == giver_id}
    return owners


def scores_of(owners: Owners) -> list[dict[str, Any]]:
    by_owner = defaultdict(list)
    for seat, owner_id in owners.items():
        by_owner[owner_id, seat.bot_number].append(seat)
    latest_hand_id = max((seat.hand_id for seat in owners), default=None)
    scores: list[dict[str, Any]] = [
        {
            "player_id": owner_id,
            "bot_number": bot_number,
            "points": sum(seat.delta for seat in seats),
            "has_left": seats[-1].hand_id != latest_hand_id,
            "took_over_from": [
                pk for pk in dict.fromkeys(seat.player_id for seat in seats) if pk != owner_id
            ],
        }
        for (owner_id, bot_number), seats in by_owner.items()
    ]
    return sorted(scores, key=lambda score: (-score["points"], score["has_left"]))


class Migration(migrations.Migration):
    dependencies = [("friends", "0002_match_results"), ("tables", "0006_attendees")]

    operations = [migrations.RunPython(rebuild)]
