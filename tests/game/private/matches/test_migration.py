"""Finding the hand-overs in matches that were stored as totals. tests/promises runs it whole."""

from importlib import import_module

import pytest

migration = import_module("game.friends.migrations.0003_sum_matches_from_hands")
ANN, BOB, CY, DEE, BOT = 1, 2, 3, 4, None


def hands_played_by(*seatings):
    """In each, seat 0 wins 6, seat 1 loses 2 and seat 2 loses 4."""
    return [
        [
            migration.Seat(3 * number + seat, number, player_id, 0, delta)
            for seat, (player_id, delta) in enumerate(zip(seating, (6, -2, -4), strict=True))
        ]
        for number, seating in enumerate(seatings)
    ]


@pytest.mark.parametrize(
    ("later", "old_totals", "seated", "points"),
    [
        ((ANN, BOB, DEE), {CY: -4, DEE: -4}, (), {ANN: 12, BOB: -4, CY: -4, DEE: -4}),
        ((ANN, BOB, DEE), {DEE: -8}, (), {ANN: 12, BOB: -4, DEE: -8}),
        ((ANN, BOB, DEE), {CY: -4, DEE: -8}, (), {ANN: 12, BOB: -4, DEE: -8}),
        ((ANN, BOB, CY), {DEE: -8}, (ANN, BOB, DEE), {ANN: 12, BOB: -4, DEE: -8}),
        ((ANN, BOB, BOT), {CY: -4, BOT: 0}, (), {ANN: 12, BOB: -4, CY: -4, BOT: -4}),
    ],
    ids=["a newcomer", "a hand-over", "one counted twice", "one after the last hand", "a bot"],
)
def test_old_totals_tell_a_hand_over_from_a_newcomer(later, old_totals, seated, points):
    hands = hands_played_by((ANN, BOB, CY), later)
    owners = migration.owners_after(hands, migration.hand_overs_in(hands, old_totals, seated))
    assert {each["player_id"]: each["points"] for each in migration.scores_of(owners)} == points
