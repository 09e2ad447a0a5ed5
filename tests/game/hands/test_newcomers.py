from datetime import timedelta

import pytest

from accounts.models import Player
from game.engine import Rules
from game.hands import newcomers
from game.hands.models import Career
from game.hands.newcomers import Result, Uncounted
from game.reports.pairs.receivers import Receiver
from tests.accounts.support import NOON

STAKE = 100


def results(coins, at=NOON):
    return [Result(at, each > 0, each, 10 * (each > 0), STAKE) for each in coins]


def uncounted(hands):
    career = Career()
    coins = sum(newcomers.add_result(career, result) for result in hands)
    assert coins == career.uncounted_coins
    return Uncounted(*(getattr(career, f"uncounted_{name}") for name in Uncounted._fields))


@pytest.mark.parametrize(
    ("coins", "expected"),
    [
        ([120, 120, -90] * 30, (0, 0, 0, 0)),
        ([10_000], (0, 0, 10_000 - 450, 0)),
        ([960] * 3, (3, 3, 2880, 30)),
        ([960] * 3 + [-960], (0, 0, 920, 0)),
        ([400] * 9 + [-400] * 2, (0, 0, 2800 - 1876, 0)),
        ([10] * 19, (0, 0, 0, 0)),
        ([10] * 20, (20, 20, 200, 200)),
        ([10] * 40 + [-5000], (41, 40, 0, 400)),
        ([10, -10] * 100, (100, 50, 0, 500)),
    ],
    ids=[
        "strong",
        "one huge hand",
        "steady",
        "then a loss",
        "bold",
        "a streak",
        "sure",
        "loses",
        "endless",
    ],
)
def test_what_a_spell_leaves_out(coins, expected):
    assert uncounted(results(coins)) == expected


def test_a_spell_lasts_a_day_and_its_verdict_then_stands():
    def with_losses_after(hours):
        return uncounted(results([960] * 3) + results([-960] * 3, NOON + timedelta(hours=hours)))

    assert (with_losses_after(23).coins, with_losses_after(24).coins) == (0, 2880)


@pytest.mark.parametrize(
    ("change", "is_regular"),
    [
        ({}, True),
        ({"days": 2}, False),
        ({"uncounted_hands": 51}, False),
        ({"wins": 24}, False),
        ({"just_won": -5001}, False),
        ({"coins_won": 9000, "uncounted_coins": 9000, "coins": 9000}, True),
        ({"coins_won": 9000, "uncounted_coins": 9000, "coins": 8999}, False),
    ],
    ids=["plain", "young", "padded", "always loses", "emptied", "was fed", "passes it on"],
)
def test_who_is_a_regular(change, is_regular):
    facts = {"days": 3, "coins": 5000, "just_won": 0, "hands": 100, "wins": 40} | change
    player = Player(joined_at=NOON - timedelta(days=facts.pop("days")), coins=facts.pop("coins"))
    just_won = facts.pop("just_won")
    assert newcomers.is_regular(player, Career(**facts), just_won, NOON) == is_regular


def test_a_dearer_room_raises_the_stake_only_with_the_purse():
    dear = Rules.of("classic", rate=200)
    assert [newcomers.stake_of(dear, purse) for purse in (5000, 10**6)] == [250, 2000]


@pytest.mark.parametrize(
    ("coins", "days", "is_listed"),
    [([120, 120, -90] * 10, 30, False), ([1000], 1, False), ([5000], 1, True), ([1000], 9, True)],
    ids=["strong for a month", "lucky once", "a whole purse", "a little every day"],
)
def test_who_is_listed_as_a_receiver(coins, days, is_listed):
    receiver = Receiver(1)
    for day in range(days):
        for number, result in enumerate(results(coins, NOON + timedelta(days=day))):
            receiver.add(0, result, [100 * day + number])
    assert receiver.is_listed == is_listed
