import pytest

from game.engine import Action, Do, IllegalAction, Phase, apply
from game.engine.combinations import Power
from tests.game.engine.staging import after, letters, playing, ranks, refused


def last_play(state):
    return state.history[-1].play


@pytest.mark.parametrize(
    ("written", "kind"),
    [
        ("555666777888", "trio_chain"),
        ("22233", "trio_pair"),
        ("333r", "trio_single"),
        ("3456789TJQKA", "straight"),
        ("3334442b", "aeroplane_singles"),
        ("KKKAAA2233", "aeroplane_pairs"),
        ("br", "rocket"),
        ("rb", "rocket"),
    ],
)
def test_a_combination(written, kind):
    assert last_play(playing(f"{written} 9 9", written)).combination.kind == kind


@pytest.mark.parametrize(
    "written",
    [
        "99923",
        "33344455",
        "33344434",
        "333444br",
        "333br",
        "3456",
        "JQKA2",
        "A2345",
        "3344",
        "KKAA22",
        "AAA222",
        "333555",
        "2b",
    ],
)
def test_no_combination(written):
    with refused("no_combination"):
        playing(f"{written} T T", written)


@pytest.mark.parametrize("written", ["333345", "333344", "33334r", "33334455"])
def test_four_with_two_is_an_option_and_its_refusal_names_it(written):
    with refused("no_four_with_two"):
        playing(f"{written} T T", written)
    play = last_play(playing(f"{written} T T", written, four_with_two=True))
    assert play.combination.power is Power.PLAIN


@pytest.mark.parametrize("written", ["33344455", "333444555777", "QQQKKKAAA222", "333444555788"])
def test_loose_wings_may_share_a_rank(written):
    with refused("no_combination"):
        playing(f"{written} T T", written)
    play = last_play(playing(f"{written} T T", written, loose_wings=True))
    assert play.combination.kind == "aeroplane_singles"


@pytest.mark.parametrize(
    "written", ["33334444", "333444br", "3334445556668888", "3334445556667779", "3334445555"]
)
def test_not_even_with_loose_wings(written):
    with refused("no_combination"):
        playing(f"{written} T T", written, loose_wings=True)


@pytest.mark.parametrize("written", ["3333br", "33334444", "3333445", "33334"])
def test_not_even_four_with_two(written):
    with refused("no_combination"):
        playing(f"{written} T T", written, four_with_two=True)


@pytest.mark.parametrize(
    ("lead", "answer"),
    [
        ("A", "2"),
        ("b", "r"),
        ("3332", "4445"),
        ("34567", "45678"),
        ("r", "3333"),
        ("3333", "4444"),
        ("2222", "br"),
        ("2222", "rb"),
        ("AAAAKK", "3333"),
    ],
)
def test_a_play_that_beats(lead, answer):
    state = playing(f"{lead}T {answer}T T", f"{lead} {answer}", four_with_two=True)
    assert state.last_player == 1


@pytest.mark.parametrize(
    ("lead", "answer", "reason"),
    [
        ("22", "22", "too_low"),
        ("4443", "3332", "too_low"),
        ("4444", "3333", "too_low"),
        ("br", "2222", "too_low"),
        ("3333", "AAAAKK", "too_low"),
        ("3", "44", "wrong_kind"),
        ("34567", "456789", "wrong_kind"),
        ("3334", "55566", "wrong_kind"),
        ("333444555JQK", "666777888999", "wrong_kind"),
    ],
)
def test_a_play_that_does_not_beat(lead, answer, reason):
    with refused(reason):
        playing(f"{lead}T {answer}T T", f"{lead} {answer}", four_with_two=True)


def test_a_player_who_passed_may_play_again_and_two_passes_give_a_new_lead():
    state = playing("3459 7TT 8A", "3 - 8 9 T - -")
    assert (state.waiting, state.to_beat) == ((1,), None)
    with refused("must_lead"):
        after(state, "-")
    assert after(state, "7").waiting == (2,)


def test_only_the_seat_on_turn_plays_and_only_cards_that_it_holds():
    state = playing("334 5 6")
    with refused("not_your_turn"):
        after(state, "1:5")
    for chosen, reason in [(("5S",), "not_held"), (("3S", "3S"), "not_held"), ((), "no_cards")]:
        with refused(reason):
            apply(state, Action(0, Do.PLAY, chosen))


@pytest.mark.parametrize("step", ["1:5", "1:-", "1:auto", "1:on", "0:reveal"])
def test_nothing_follows_the_last_card(step):
    state = playing("3 5 6", "3")
    assert state.phase is Phase.FINISHED
    with refused("hand_over"):
        after(state, step)


def test_a_wild_card_alone_is_the_rank_that_its_player_names_but_never_a_joker():
    assert last_play(playing("W3 5 6", "W=2")).ranks == ranks("2")
    with refused("ambiguous"):
        playing("W3 5 6", "W")
    for script in ("W=r", "bW=r", "W=34", "3=4"):
        with refused("wrong_stand_in"):
            playing("W3b 5 6", script)


def test_wild_rank_cards_alone_are_their_own_rank():
    for count, kind in enumerate(["single", "pair", "trio", "bomb"], 1):
        play = last_play(playing("77773 5 6", "7" * count, wild_rank="7"))
        assert (play.combination.kind, play.ranks) == (kind, ranks("7" * count))
    with refused("wrong_stand_in"):
        playing("773 5 6", "77=AA", wild_rank="7")
    with refused("too_low"):
        playing("883 773 6", "88 77", wild_rank="7")


def test_the_very_cards_that_were_picked_are_played_as_a_soft_bomb():
    state = playing("333 88887 6", "33 8887", wild_rank="7")
    assert last_play(state).combination.power is Power.SOFT_BOMB
    assert letters(state.hands[1]) == "8"


@pytest.mark.parametrize(
    ("weaker", "stronger"),
    [("4447=4", "5577=55"), ("2227=2", "3333"), ("2222", "7777"), ("7777", "br")],
)
def test_bombs_rank_by_class_and_then_by_rank(weaker, stronger):
    low, high = weaker[:4], stronger[:4]
    assert playing(f"{low}T {high}T T", f"{weaker} {stronger}", wild_rank="7").last_player == 1
    with refused("too_low"):
        playing(f"{high}T {low}T T", f"{stronger} {weaker}", wild_rank="7")


def test_a_bomb_has_exactly_four_cards():
    with refused("no_combination"):
        playing("8888W3 5 6", "8888W")


def test_only_readings_that_beat_the_last_play_count():
    with refused("ambiguous") as caught:
        playing("5678W3 5 6", "5678W")
    assert [play.combination.rank for play in caught.value.readings] == [*ranks("98")]
    assert last_play(playing("456783 5678W3 6", "45678 5678W")).ranks == ranks("98765")


def test_readings_that_differ_only_in_a_wing_are_one():
    play = last_play(playing("3334449WK 5 6", "3334449W"))
    assert play.combination.kind == "aeroplane_singles"


@pytest.mark.parametrize(
    ("written", "option"),
    [("44455566", "loose_wings"), ("444456", "four_with_two"), ("4445557", "")],
)
def test_a_refusal_names_the_option_that_would_allow_the_play(written, option):
    with pytest.raises(IllegalAction) as caught:
        playing("4444555667 8 9", written)
    assert caught.value.option == option
