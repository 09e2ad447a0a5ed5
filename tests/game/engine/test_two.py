import pytest

from game.engine import InvalidRules, Phase, Refusal, Rules, settle, shuffle, start, view_of
from game.engine.view import unseen_ranks
from tests.game.engine.staging import after, refused, staged

RULES = Rules.of("two", rate=10)
PLAIN_BOTTOM = ("5C", "9D", "KC")


def two(hands, script="", bottom=PLAIN_BOTTOM, **options):
    return after(staged(hands, "two", bottom=bottom, **options), script)


def test_the_deal_leaves_out_threes_and_fours_and_sets_nine_aside():
    deal = shuffle(RULES, "seed")
    dealt = {*deal.bottom, *deal.hands[0], *deal.hands[1]}
    assert ([*map(len, deal.hands)], len(deal.bottom), len(dealt)) == ([17, 17], 3, 37)
    assert len(RULES.deck) == 46
    assert {card[0] for card in RULES.deck}.isdisjoint("34")
    assert dealt < set(RULES.deck)


def test_the_counter_counts_the_cards_set_aside_as_unseen():
    unseen = unseen_ranks(view_of(start(RULES, shuffle(RULES, "seed")), 0))
    assert (unseen[:2], sum(unseen)) == ((0, 0), 17 + 3 + 9)


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize(
    ("auction", "is_first_landlord", "conceded", "times"),
    [
        ("- call", False, 0, 1),
        ("call -", True, 0, 1),
        ("call grab -", False, 1, 2),
        ("call grab grab -", True, 2, 4),
        ("call grab grab grab -", False, 3, 5),
        ("call grab grab grab grab", True, 4, 6),
    ],
)
def test_the_last_to_call_or_grab_leads_and_concedes_a_card_a_grab(
    first, auction, is_first_landlord, conceded, times
):
    state = two("66677 88899", auction, first=first)
    landlord = first if is_first_landlord else 1 - first
    assert (state.phase, state.landlord, state.waiting) == (Phase.PLAYING, landlord, (landlord,))
    view = view_of(state, None)
    assert (view.conceded, view.bottom) == (conceded, PLAIN_BOTTOM)
    assert (view.to_go[landlord], view.to_go[1 - landlord]) == (8, 5 - conceded)
    assert [factor.times for factor in view.factors] == [times][:conceded]


def test_when_both_pass_the_cards_are_dealt_again_unless_a_landlord_is_forced():
    assert two("6 7", "- -").phase is Phase.REDEAL
    assert two("6 7", "- -", first=1, forced_landlord=True).waiting == (1,)


def test_after_a_pass_the_other_leads():
    state = two("66 77", "call - 6 -")
    with refused(Refusal.MUST_LEAD):
        after(state, "-")


def test_the_farmer_wins_on_coming_down_to_the_cards_conceded():
    state = two("66 789A", "call grab grab - 5 7 K A")
    assert (state.phase, len(state.hands[1])) == (Phase.FINISHED, 2)
    assert settle(state).deltas == (-4, 4)


def test_the_farmer_may_also_play_past_them():
    state = two("66 777A", "call grab grab - 5 - 9 A - 777")
    assert settle(state).deltas == (-4, 4)


def test_the_landlord_must_play_every_card():
    state = two("6 78888", "call grab grab - 5 - 6 - 9 -")
    assert (state.phase, state.to_go(0)) == (Phase.PLAYING, 1)


@pytest.mark.parametrize(
    ("hands", "script", "bottom", "deltas"),
    [
        ("6 78", "call - 5 - 6 7 9 - K", PLAIN_BOTTOM, (10, -10)),
        ("6 78", "call - 5 - 6 - 9 - K", PLAIN_BOTTOM, (20, -20)),  # spring
        ("6 78", "call - 5 7 - 8", PLAIN_BOTTOM, (-20, 20)),  # the landlord played once
        ("6666 78888", "call - 6666 8888 - 7", PLAIN_BOTTOM, (-80, 80)),  # no run of bombs
        ("89 AA", "call - 56789", ("5S", "6S", "7S"), (80, -80)),  # a straight flush
    ],
)
def test_the_loser_pays_rate_by_grabs_by_bottom_by_bombs_by_spring(hands, script, bottom, deltas):
    assert settle(two(hands, script, bottom, rate=10)).deltas == deltas


@pytest.mark.parametrize(("script", "deltas"), [("5 7 - 8", (-7, 7)), ("5 - 6 - 9 - K", (3, -3))])
def test_the_loser_pays_no_more_than_the_purse(script, deltas):
    result = settle(two("6 78", f"call - {script}", rate=10, purses=(7, 3)))
    loser = deltas.index(min(deltas))
    assert (result.deltas, result.payments) == (deltas, [(loser, 1 - loser, max(deltas))])


@pytest.mark.parametrize(
    "option",
    [
        {"reveal": True},
        {"challenge": True},
        {"super_double": True},
        {"wild": "card"},
        {"wild": "rank"},
        {"deal": "clumped"},
        {"farmer_cap": 5},
    ],
)
def test_what_the_game_does_not_have_is_refused_by_name(option):
    with pytest.raises(InvalidRules) as caught:
        Rules.of("two", **option)
    assert [caught.value.key] == list(option)
