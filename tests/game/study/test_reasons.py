import pytest
from django.utils import translation

from game import engine
from game.engine import Rules
from game.study.coach import words
from game.study.coach.fewest import fewest_plays
from game.study.coach.reasons import Fault, reason_for
from game.study.lessons.course import LESSONS
from game.study.review import is_sure_win
from tests.game.bots.hands import two_handed
from tests.game.engine.staging import after, cards, playing


def reason(hands, script, made, better):
    state = playing(hands, script, challenge=False)
    plays = [after(state, word).history[-1].play for word in (made, better)]
    view = engine.view_of(state, state.waiting[0])
    if found := reason_for(view, *plays):
        with translation.override("en"):
            return words.sentence(found, view)
    return None


@pytest.mark.parametrize(
    ("hands", "script", "made", "better", "said"),
    [
        ("33 456 789", "", "3", "33", "You could have played all your cards"),
        ("3K 456 78899A", "3 - 7 - - ", "9", "88", "The landlord had one card left"),
        ("3559 K 678", "", "3", "55", "A farmer had one card left"),
        ("3559 KK 678", "", "55", "3", "A farmer had two cards left"),
        ("3KK 49A 678", "3", "-", "A", "The landlord had only 2 cards left"),
        ("3456 K78 9A2", "3 K", "A", "-", "That was your partner's trick."),
        ("3456 K4QQ 9", "3 K - -", "QQ", "4", "Your partner played next"),
        ("3br 456 789", "", "3", "br", "kept the lead until your last play"),
        ("388889 456 TJQ", "", "88", "3", "It split your bomb: 8 8 8 8."),
        ("3456 77779T JQK", "3", "7777", "9", "you still had 2 cards to play"),
        ("3456 56789K JQA", "3", "7", "K", "It broke your straight: 5 6 7 8 9."),
        ("3456 778899K JQA", "3", "7", "K", "It broke your chain: 7 7 8 8 9 9."),
        ("3456 88TK JQA", "3", "8", "T", "It split your 8 8"),
        ("3678 4JQ 59K", "3 4", "5", "K", "The landlord played next"),
        ("3678 59K2 4JQ", "3", "2", "5", "A lower play would have beaten it too."),
        ("3582 467 9TJ", "", "2", "3", "It spent your 2, while you still had 3 cards"),
        ("35Abr 467 9TJ", "", "3", "br", "might beat this, but not the better move"),
        ("55539K 467 8TJ", "", "555", "5553", "needing more plays to go out"),
        ("3678 59K2 4JQ", "3", "-", "5", "You could have beaten the other side's play"),
        ("3456 88TK JQA", "3", "8", "-", "It split your 8 8, and left you as many plays"),
        ("3456 588T JQA", "3", "8", "T", "more plays to make than the better move"),
        ("3456 56789KW JQA", "3", "W=4", "K", "It spent a wild card"),
        ("55539K 467 8TJ", "", "5559", "5553", "It took your 9 along"),
        ("3456 K78 9A2", "3 K", "-", "A", "You could have shed your A"),
        ("359K 467 8TJ", "", "5", "3", "a lower play of that kind to lead"),
        ("359K 467 8TJ", "", "3", "5", "Some of the cards that you had not seen beat this"),
        ("JJr 4567 89TQ", "", "JJ", "r", "would need a bomb to beat the better move"),
        ("3599K 467 8TJ", "", "99", "3", "nothing higher of that kind"),
        ("3456 57K JQA", "3", "K", "-", "It spent your K"),
        ("3599JJK 467 8TQ", "", "99", "3", "It left you with your 3"),
        ("3599JJK 467 8TQ", "", "5", "99", "sheds 1 more card."),
    ],
)
def test_a_reason_names_what_is_so(hands, script, made, better, said):
    assert said in reason(hands, script, made, better)


@pytest.mark.parametrize(
    ("hands", "script", "made", "better"),
    [
        ("3599JJK 467 8TQ", "", "99", "5"),
        ("3456 57K JQA", "3", "7", "-"),
    ],
)
def test_where_nothing_can_be_shown_there_is_no_reason(hands, script, made, better):
    assert reason(hands, script, made, better) is None


@pytest.mark.parametrize(
    ("hand", "options", "plays"),
    [
        ("3456777", {}, 2),
        ("33344459br", {}, 2),
        ("444459", {}, 3),
        ("444459", {"four_with_two": True}, 1),
        ("3579JK", {}, 6),
    ],
)
def test_the_fewest_plays_are_counted_by_the_tables_own_rules(hand, options, plays):
    assert fewest_plays(cards(hand), Rules.of("classic", **options)) == plays


@pytest.mark.parametrize(("spare", "plays"), [(0, 4), (1, 3), (2, 2), (3, 2), (4, 1), (9, 0)])
def test_cards_that_may_be_kept_take_no_play(spare, plays):
    assert fewest_plays(cards("56789QQA2"), Rules.of("two"), spare) == plays


@pytest.mark.parametrize(
    ("held", "conceded", "then", "made", "better", "said"),
    [
        (("5JJ22", "79KK"), 2, ["JJ"], "", "KK", "one play would have won"),
        (("599", "8TQK"), 3, [], "5", "99", "the farmer had only to beat that play"),
        (("599", "K"), 0, [], "5", "99", "The farmer had one card left"),
        (("59AA", "78TQK"), 2, ["5", "T"], "", "A", "The farmer had only 2 cards to go"),
        (("59JAA", "689T2K"), 2, ["J"], "2", "", "while you still had 3 cards to play"),
    ],
)
def test_reasons_count_what_was_conceded(held, conceded, then, made, better, said):
    view = two_handed(*held, conceded=conceded, aside="5667788TJ", then=then)
    plays = {
        "".join(card[0] for card in play.cards): play
        for play in map(view.holding().play, view.moves())
    }
    with translation.override("en"):
        found = reason_for(view, plays.get(made), plays.get(better))
        assert said in words.sentence(found, view)


def test_a_card_of_a_straight_is_not_called_a_wing():
    state = playing("34567WK 89TJQ 89TJQ")
    view = engine.view_of(state, 0)
    made, better = (after(state, word).history[-1].play for word in ("3457W=6", "3456W=7"))
    assert reason_for(view, made, better).fault is Fault.KEPT_LOW


def test_a_sure_win_goes_by_the_cards_that_are_unseen():
    state = playing("3Abr 456 789")
    view = engine.view_of(state, 0)
    assert not is_sure_win(view, after(state, "br").history[-1].play)
    state = playing("3br 456 789")
    assert is_sure_win(engine.view_of(state, 0), after(state, "br").history[-1].play)


def test_every_kind_of_mistake_has_a_name_and_any_lesson_for_it_exists():
    assert set(words.FAULTS) == set(Fault)
    assert {kind.lesson for kind in words.FAULTS.values()} <= {None, *LESSONS}
