import pytest

from game.engine import Phase, settle
from tests.game.engine.staging import after, playing, refused, staged

HANDS = "349 5KA 678"
LANDLORD_WINS = "3 - 6 9 - - 4"


def test_bombs_add_and_no_purse_limits_the_score():
    options = {"mode": "tournament", "rate": 100, "purses": (0, 0, 0)}
    state = playing("3333K 4444K br", "3333 4444 br", **options)
    assert settle(state).deltas == (-1600, 800, 800)


def test_challenges_and_reveals_are_played_only_where_the_event_says():
    state = after(staged(HANDS, "tournament"), "bid3")
    assert state.phase is Phase.PLAYING
    with refused("no_reveal"):
        after(state, "reveal")
    state = staged(HANDS, "tournament", challenge=True, reveal=True)
    state = after(state, f"bid3 challenge - reveal counter {LANDLORD_WINS}")
    assert settle(state).deltas == (30, -24, -6)


@pytest.mark.parametrize(
    ("script", "deltas"),
    [
        ("3 - 6 9 - - 2:on 4", (2, 0, -2)),
        ("3 auto 6 9 auto - 4", (2, -2, 0)),
        ("3 - 6 9 K - - 5 - - 2:on A", (-2, 2, 0)),
        ("3 - 6 9 - - 1:on 2:on 4", (2, -1, -1)),
        ("3 - 6 9 - - 2:on 2:off 4", (2, -1, -1)),
        ("3 - 6 9 - - 0:on auto", (2, -1, -1)),
        ("3 - 6 9 K - - 5 7 - - 1:on 8", (-2, 1, 1)),
    ],
)
def test_a_lone_farmer_on_auto_play_with_cards_left_answers_for_both(script, deltas):
    assert settle(playing(HANDS, script, mode="tournament")).deltas == deltas


def test_auto_play_changes_no_coin_settlement():
    assert settle(playing(HANDS, "3 - 6 9 - - 2:on 4")).deltas == (2, -1, -1)
