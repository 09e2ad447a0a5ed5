import pytest

from game.engine import Phase, settle
from tests.game.engine.staging import after, letters, playing, refused, staged

HANDS = "3459 67K 8TA"
LANDLORD_WINS = "3 6 - 9 - - 4 - - 5"


def asked(state):
    return state.phase, *state.waiting


@pytest.mark.parametrize(
    ("script", "landlord"), [("bid1 - -", 2), ("bid1 bid2 -", 0), ("- - bid1", 1), ("- bid3", 0)]
)
def test_the_highest_bidder_takes_the_bottom_and_leads(script, landlord):
    state = after(staged("3 4 5", first=2, bottom=("RJ",), challenge=False), script)
    assert (state.landlord, asked(state)) == (landlord, (Phase.PLAYING, landlord))
    assert letters(state.hands[landlord]).endswith("r")


@pytest.mark.parametrize("script", ["bid0", "bid4", "bid2 bid2", "bid2 - bid1"])
def test_a_bid_is_one_to_three_and_higher_than_the_last(script):
    with refused("bid_too_low"):
        after(staged(HANDS), script)


@pytest.mark.parametrize("step", ["call", "double", "challenge", "3", "counter", "reveal"])
def test_bidding_takes_nothing_but_bids(step):
    with refused("not_now"):
        after(staged(HANDS), step)


def test_three_passes_mean_a_new_deal_unless_the_landlord_is_forced():
    assert after(staged(HANDS), "- - -").phase is Phase.REDEAL
    state = after(staged("3 4 5", first=1, forced_landlord=True), "- - - 4")
    assert settle(state).deltas == (-2, 4, -2)


@pytest.mark.parametrize(
    ("script", "question"),
    [
        ("bid3", (Phase.CHALLENGING, 1)),
        ("bid3 -", (Phase.CHALLENGING, 2)),
        ("bid3 - -", (Phase.PLAYING, 0)),
        ("bid3 challenge", (Phase.FOLLOWING, 2)),
        ("bid3 - challenge", (Phase.FOLLOWING, 1)),
        ("bid3 challenge -", (Phase.PLAYING, 0)),
        ("bid1 bid3", (Phase.CHALLENGING, 2)),
        ("bid1 bid3 -", (Phase.PLAYING, 1)),
        ("bid1 bid3 challenge", (Phase.FOLLOWING, 0)),
        ("- - bid3", (Phase.PLAYING, 2)),
        ("bid2 - -", (Phase.PLAYING, 0)),
    ],
)
def test_who_is_asked_to_challenge_and_to_follow(script, question):
    assert asked(after(staged(HANDS), script)) == question


@pytest.mark.parametrize(
    ("script", "deltas"),
    [
        ("bid2 - -", (40, -20, -20)),
        ("bid3 challenge -", (90, -60, -30)),
        ("bid3 - challenge follow", (120, -60, -60)),
        ("bid3 challenge - 0:counter", (150, -120, -30)),
        ("bid3 0:reveal challenge follow 0:counter", (480, -240, -240)),
    ],
)
def test_each_farmer_settles_their_own_stake(script, deltas):
    assert settle(after(staged(HANDS, rate=10), f"{script} {LANDLORD_WINS}")).deltas == deltas


@pytest.mark.parametrize("script", ["", "3", "3 6", "3 6 8"])
def test_the_landlord_may_counter_on_any_turn_until_the_second_own_one(script):
    state = after(staged(HANDS), f"bid3 challenge - {script}")
    countered = after(state, "0:counter")
    assert (countered.waiting, countered.question) == (state.waiting, state.question)


@pytest.mark.parametrize(
    "script",
    [
        "- - 0:counter",
        "challenge 0:counter",
        "challenge - 1:counter",
        "challenge - 0:counter 0:counter",
        "challenge - 3 6 8 9 0:counter",
        "challenge - 3 6 8 - 0:counter",
    ],
)
def test_no_counter(script):
    with refused("not_now"):
        after(staged(HANDS), f"bid3 {script}")


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("1:reveal", "not_now"),
        ("0:reveal5", "not_now"),
        ("0:reveal 0:reveal", "reveal_taken"),
        ("3 0:reveal", "reveal_too_late"),
    ],
)
def test_no_reveal(script, reason):
    with refused(reason):
        playing(HANDS, script)


@pytest.mark.parametrize(
    ("hands", "script", "factors"),
    [
        ("34 5 6", "3 - - 4", {"spring": 2}),
        ("34 55 6", "3 - 6", {"anti_spring": 2}),
        ("348 59 6", "3 5 - 8 9", {}),
        ("3333K 4444K br", "3333 4444 br", {"bombs": 8, "anti_spring": 2}),
        ("333WK 5 6", "333W=3 - - K", {"bombs": 2, "spring": 2}),
        ("333345 6 7", "333345", {"spring": 2}),
    ],
)
def test_bombs_and_springs(hands, script, factors):
    result = settle(playing(hands, script, four_with_two=True))
    assert {cause: times for cause, times, _ in result.factors} == {"bid": 1, **factors}


@pytest.mark.parametrize(
    ("script", "purses", "deltas"),
    [
        (f"challenge - {LANDLORD_WINS}", (0, 25, 999), (55, -25, -30)),
        ("challenge - 3 - - 4 K - - 6 - - 7", (50, 0, 0), (-50, 34, 16)),
        ("- challenge - 3 - - 4 K - - 6 - - 7", (50, 0, 0), (-50, 17, 33)),
        ("- - 3 - - 4 K - - 6 - - 7", (1, 0, 0), (-1, 1, 0)),
    ],
)
def test_nobody_pays_more_than_the_purse(script, purses, deltas):
    result = settle(after(staged(HANDS, rate=10, purses=purses), f"bid3 {script}"))
    assert result.deltas == deltas
    paid = [0, 0, 0]
    for payer, payee, amount in result.payments:
        paid[payer] -= amount
        paid[payee] += amount
    assert tuple(paid) == deltas
