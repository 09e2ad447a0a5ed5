import pytest

from game.engine import Action, Phase, Rules, apply, shuffle, start, view_of
from game.engine.hints import hints, unseen_ranks
from tests.game.engine.random_play import RULE_SETS, random_hand
from tests.game.engine.staging import after, letters, playing


def hinted(state):
    return [letters(play.cards) for play in hints(view_of(state, state.waiting[0]))]


@pytest.mark.parametrize(
    ("lead", "hand", "expected"),
    [
        ("br", "22223", []),
        ("5", "366K", ["K", "6"]),
        ("5", "6666Abr", ["A", "6", "b", "r", "6666", "rb"]),
        ("55", "6KKW", ["KK", "6W"]),
        ("3334", "77788J", ["777J"]),
        ("55", "6666", ["6666", "66"]),
    ],
)
def test_the_cheapest_answer_comes_first(lead, hand, expected):
    assert hinted(playing(f"{lead}T {hand} T", lead)) == expected


def test_a_lead_starts_from_the_low_cards_without_breaking_a_set():
    assert hinted(playing("3445 T T"))[0] == "3"
    assert hinted(playing("3359 T T"))[0] == "33"
    assert hinted(playing("W359 T T"))[0] == "3"


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_every_hint_is_legal_and_there_is_one_whenever_a_play_exists(rules):
    for seed in range(3):
        for state in random_hand(rules, seed)[0]:
            if state.phase is Phase.PLAYING:
                view = view_of(state, state.waiting[0])
                assert bool(hints(view)) == bool(view.moves())
                for play in hints(view):
                    action = Action.playing(view.seat, play, view.wild_rank)
                    assert apply(state, action).to_beat == play.combination


def test_the_card_counter_knows_only_what_the_seat_has_seen():
    rules = Rules.of("classic")
    state = start(rules, shuffle(rules, "seed"))
    assert [sum(unseen_ranks(view_of(state, seat))) for seat in (0, None)] == [37, 54]
    state = after(state, "bid1 - - auto")
    viewers = (state.landlord, state.waiting[0], None)
    assert [sum(unseen_ranks(view_of(state, seat))) for seat in viewers] == [34, 36, 53]
