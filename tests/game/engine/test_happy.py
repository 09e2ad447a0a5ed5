import pytest

from game.engine import Phase, settle
from game.engine.stakes import bottom_bonus
from game.engine.variants import variant_of
from tests.game.engine.staging import after, refused, staged

# With the bottom cards, seat 0 holds 3 8 K 2.
HANDS = "2 45 AA"
LANDLORD_WINS = "3 4 - 8 - - K - - 2"
FARMERS_WIN = "3 - A 2 - - 8 - A"


def happy(script, hands=HANDS, **options):
    return after(staged(hands, "happy", **options), script)


def factors(state):
    return {cause: times for cause, times, _ in variant_of(state.rules).factors(state)}


@pytest.mark.parametrize(
    ("script", "landlord", "grabs"),
    [
        ("0:call 1:- 2:-", 0, 1),
        ("0:call 1:grab 2:- 0:-", 1, 2),
        ("0:call 1:grab 2:grab 0:-", 2, 4),
        ("0:call 1:grab 2:grab 0:grab", 0, 8),
        ("0:- 1:call 2:grab 1:grab", 1, 4),
        ("0:- 1:call 2:-", 1, 1),
        ("0:- 1:- 2:call", 2, 1),
    ],
)
def test_calling_and_grabbing(script, landlord, grabs):
    state = happy(script)
    assert (state.phase, state.landlord) == (Phase.DOUBLING, landlord)
    assert factors(state) == ({"start": 3, "grab": grabs} if grabs > 1 else {"start": 3})


def test_three_passes_mean_a_new_deal():
    assert happy("- - -").phase is Phase.REDEAL


@pytest.mark.parametrize(("dealt", "times"), [(1, 8), (5, 8), (6, 6), (10, 6), (11, 4), (15, 4)])
def test_the_first_to_reveal_in_the_deal_is_landlord(dealt, times):
    state = happy(f"1:on 2:reveal{dealt}")
    assert (state.phase, state.landlord, factors(state)["reveal"]) == (Phase.DOUBLING, 2, times)


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("0:reveal16", "reveal_too_late"),
        ("- 1:reveal3", "reveal_too_late"),
        ("0:reveal3 1:reveal3", "reveal_taken"),
        ("0:reveal3 0:reveal", "reveal_taken"),
        ("call 0:reveal", "not_now"),
        ("call - - 1:reveal", "not_now"),
        ("call - - 1:double 1:double", "not_your_turn"),
        ("call - - 0:double 0:3", "not_your_turn"),
        ("call - - double double double 0:counter", "not_now"),
        ("bid3", "not_now"),
    ],
)
def test_refusals(script, reason):
    with refused(reason):
        happy(script)


def test_a_room_can_forbid_revealing_in_the_deal_too():
    with refused("no_reveal"):
        happy("0:reveal3", reveal=False)


@pytest.mark.parametrize(
    ("bottom", "bonus"),
    [
        ("3S 8H KD", None),
        ("KS AH 2D", None),
        ("AS 2H 3D", None),
        ("3S 8S BJ", ("bottom_one_joker", 2)),
        ("AS 2S BJ", ("bottom_one_joker", 2)),
        ("8S 8H KD", ("bottom_pair", 2)),
        ("8S 8H RJ", ("bottom_pair", 2)),
        ("AS QH KD", ("bottom_straight", 3)),
        ("KS AS 2S", ("bottom_flush", 3)),
        ("2S 2H 2D", ("bottom_trio", 4)),
        ("5C 3C 4C", ("bottom_straight_flush", 4)),
        ("2S BJ RJ", ("bottom_both_jokers", 4)),
    ],
)
def test_only_the_highest_bottom_bonus_counts(bottom, bonus):
    assert bottom_bonus(bottom.split()) == (bonus and (*bonus, None))


def test_the_bottom_bonus_reads_wild_cards_at_face_value():
    assert factors(happy("call - -", wild_rank="8")) == {"start": 3}
    assert "bottom_pair" in factors(happy("call - -", wild_rank="8", bottom=("8S", "8H", "9S")))


def test_doubling_is_one_question_that_all_answer_in_any_order():
    opened = happy("call - -")
    state = after(opened, "2:double 0:reveal 0:-")
    assert (state.waiting, state.question) == ((1,), opened.question)
    assert after(state, "1:auto").phase is Phase.PLAYING


@pytest.mark.parametrize(
    ("doubling", "deltas"),
    [
        ("- - -", (6, -3, -3)),
        ("- double -", (9, -6, -3)),
        ("double - double", (18, -6, -12)),
        ("- - - 0:reveal", (12, -6, -6)),
    ],
)
def test_a_farmer_doubles_their_own_stake_and_the_landlord_both(doubling, deltas):
    assert settle(happy(f"call - - {doubling} {LANDLORD_WINS}")).deltas == deltas


@pytest.mark.parametrize(
    ("script", "times"),
    [
        ("4444", 2),
        ("3 5555", 2),
        ("4444 5555 br", 64),
        ("4444 - 6666", 8),
        ("4444 - - 7777", 4),
        ("4444 5555 - - 9 6666", 16),
        ("4444 5555 6666 7777 - br", 2 * 4 * 8 * 16 * 32),
    ],
)
def test_a_bomb_on_a_bomb_is_worth_twice_that_bomb(script, times):
    state = happy(f"call - - - - - {script}", "44447777 555599 6666br9")
    assert factors(state)["bombs"] == times


@pytest.mark.parametrize(
    ("play", "limits", "deltas"),
    [
        (LANDLORD_WINS, {}, (360, -240, -120)),
        (LANDLORD_WINS, {"farmer_cap": 20}, (320, -200, -120)),
        (LANDLORD_WINS, {"landlord_cap": 10}, (100, -67, -33)),
        (LANDLORD_WINS, {"farmer_cap": 12, "landlord_cap": 10}, (100, -50, -50)),
        (LANDLORD_WINS, {"landlord_cap": 10, "purses": (0, 40, 999)}, (73, -40, -33)),
        (FARMERS_WIN, {"landlord_cap": 10, "purses": (999, 0, 0)}, (-100, 67, 33)),
        # Split twice, by the cap and then by the purse, it would be 67 and 32.
        (FARMERS_WIN, {"landlord_cap": 10, "purses": (99, 0, 0)}, (-99, 66, 33)),
    ],
)
def test_caps_and_purses(play, limits, deltas):
    state = happy(f"call - - 0:reveal double double - {play}", rate=10, **limits)
    assert settle(state).deltas == deltas


@pytest.mark.parametrize(
    ("script", "stars"),
    [
        (f"call - - double double - {FARMERS_WIN}", (0, 1, 1)),
        (f"call - - 0:reveal double double - {FARMERS_WIN}", (0, 2, 1)),
        (f"0:reveal1 double double - {FARMERS_WIN}", (0, 2, 2)),
        (f"call grab grab grab 0:reveal double - double {LANDLORD_WINS}", (3, 0, 0)),
    ],
)
def test_stars_go_by_a_winners_own_multiplier_before_caps(script, stars):
    assert settle(happy(script, farmer_cap=1)).stars == stars


def test_a_super_double_is_times_four_on_the_same_stakes_as_a_double():
    end = happy(f"call - - 0:double4 1:double4 2:double {LANDLORD_WINS}", super_double=True)
    assert settle(end).multipliers == (3 * 4 * 4, 3 * 4 * 4, 3 * 4 * 2)


@pytest.mark.parametrize(("times", "is_offered"), [(4, False), (3, True), (8, True)])
def test_no_other_double_is_allowed(times, is_offered):
    with refused("no_such_double"):
        happy(f"call - - 0:double{times}", super_double=is_offered)
