import pytest

from game.engine import Action, Do, Phase, apply
from tests.game.engine.staging import after, cards, letters, playing, ranks, refused, staged

HANDS = "3579JK 468TQ 468TQ"


@pytest.mark.parametrize(
    ("hand", "played", "kind"),
    [
        ("33345", "3", "single"),
        ("3334", "3334", "trio_single"),
        ("333W", "333W", "bomb"),
        ("W", "W", "single"),
        ("9K", "9", "single"),
    ],
)
def test_the_leader_plays_the_whole_hand_or_else_the_lowest_card(hand, played, kind):
    play = playing(f"{hand} 5 6", "auto").history[-1].play
    assert (letters(play.cards), play.combination.kind) == (played, kind)


def test_the_lowest_card_is_never_wild_and_equals_go_by_suit():
    state = playing("39K 5 6", "auto", wild_rank="3")
    assert state.history[-1].play.cards == ("9S",)
    state = playing("9K 5 6", "auto", bottom=("4C", "4H", "4D"))
    assert state.history[-1].play.cards == ("4H",)


@pytest.mark.parametrize(
    ("hand", "goes_out"), [("55", True), ("3333", True), ("556", False), ("33", False)]
)
def test_a_follower_passes_unless_able_to_go_out(hand, goes_out):
    assert playing(f"44K {hand} 6", "44 auto").is_over == goes_out


@pytest.mark.parametrize(
    ("mode", "script"),
    [
        ("classic", ""),
        ("classic", "bid3"),
        ("classic", "bid3 challenge"),
        ("tournament", ""),
        ("happy", ""),
        ("happy", "call"),
        ("happy", "call - -"),
    ],
)
def test_any_other_question_is_declined_and_not_counted(mode, script):
    state = after(staged(HANDS, mode), f"{script} auto")
    assert (state.history[-1].do, state.history[-1].is_automatic) == (Do.PASS, True)
    assert (state.timeouts, any(state.autoplay)) == ((0, 0, 0), False)


@pytest.mark.parametrize(
    ("script", "is_on"),
    [
        ("auto", False),
        ("auto - - auto", True),
        ("auto - - 5 - - auto", False),
        ("auto 0:off - - auto", False),
        ("auto 0:counter - - auto", False),
        ("auto - - auto 0:off - - auto", False),
        ("auto - - auto - - 7", False),
        ("0:on auto", True),
        ("0:on 0:reveal", False),
        ("0:on 0:counter", False),
    ],
)
def test_two_timeouts_in_a_row_start_auto_play_and_any_own_action_ends_it(script, is_on):
    state = after(staged(HANDS), f"bid3 challenge - {script}")
    assert state.autoplay == (is_on, False, False)


def test_one_timeout_starts_auto_play_in_a_tournament():
    assert playing(HANDS, "auto", mode="tournament").autoplay == (True, False, False)


def test_switching_auto_play_leaves_the_question_open_and_lasts_through_the_bidding():
    state = after(staged(HANDS), "0:on")
    assert (state.phase, state.waiting, state.question) == (Phase.BIDDING, (0,), 0)
    assert after(state, "auto bid1 -").autoplay == (True, False, False)


def guided(state, written, named=""):
    seat = state.waiting[0]
    return apply(state, Action(seat, Do.AUTO, cards(written, state.hands[seat]), ranks(named)))


def test_guided_auto_play_makes_any_legal_play_and_goes_on():
    state = guided(playing("3888W 5 6", "0:on", guided_auto=True), "888W", "8")
    event = state.history[-1]
    assert (event.do, event.is_automatic, event.play.combination.kind) == (Do.PLAY, True, "bomb")
    assert state.autoplay[0]
    with refused("no_combination"):
        guided(playing(HANDS, "0:on", guided_auto=True), "35")


@pytest.mark.parametrize("script", ["bid1 - -", "bid1 - - auto - -", "0:on"])
def test_no_cards_are_chosen_on_a_timeout_or_outside_card_play(script):
    with refused("not_guided"):
        guided(after(staged(HANDS, guided_auto=True), script), "5")


def test_without_the_option_only_the_automatic_moves_own_card_may_be_named():
    state = playing(HANDS, "0:on")
    assert guided(state, "3") == after(state, "auto")
    with refused("not_guided"):
        guided(state, "K")
