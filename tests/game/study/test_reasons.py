from collections import Counter

import pytest
from django.utils import translation

from game import engine
from game.engine import Phase, Rules
from game.engine.cards import RANK_OF, TWO
from game.study.coach import words
from game.study.coach.fewest import fewest_plays
from game.study.coach.reasons import Choice, Fault, reason_for
from game.study.lessons.course import LESSONS
from game.study.review import is_sure_win
from tests.game.bots.hands import two_handed
from tests.game.engine.random_play import EVERY_RULE_SET, random_hand
from tests.game.engine.staging import after, cards, playing


def reason(hands, script, made, better):
    state = playing(hands, script, challenge=False)
    plays = [after(state, word).history[-1].play for word in (made, better)]
    view = engine.view_of(state, state.waiting[0])
    if found := reason_for(Choice(view, *plays)):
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
    ],
)
def test_a_reason_names_what_is_so(hands, script, made, better, said):
    assert said in reason(hands, script, made, better)


@pytest.mark.parametrize(
    ("hands", "script", "made", "better"),
    [
        ("359K 467 8TJ", "", "3", "5"),
        ("3456 56789K JQA", "3", "7", "8"),  # both break the straight
        ("3456 K78 9A2", "3 K", "-", "A"),
        ("3456 56789KW JQA", "3", "7", "K"),  # the wild card mends it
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
        found = reason_for(Choice(view, plays.get(made), plays.get(better)))
        assert said in words.sentence(found, view)


def test_a_sure_win_goes_by_the_cards_that_are_unseen():
    state = playing("3Abr 456 789")
    view = engine.view_of(state, 0)
    assert not is_sure_win(view, after(state, "br").history[-1].play)
    state = playing("3br 456 789")
    assert is_sure_win(engine.view_of(state, 0), after(state, "br").history[-1].play)


@pytest.mark.parametrize("name", EVERY_RULE_SET)
def test_reasons_are_true_of_the_whole_table_in_random_play(name):
    """Any other legal move stands in for the better one."""
    seen = set()
    for seed in range(3):
        states, _ = random_hand(EVERY_RULE_SET[name], seed)
        for state, event in zip(states, states[-1].history, strict=False):
            if state.phase is not Phase.PLAYING or event.do not in ("play", "pass"):
                continue
            view = engine.view_of(state, event.seat)
            plays = [view.holding().play(move) for move in view.moves(cheapest_wings=True)[:4]]
            for better in {*plays, *[None] * bool(view.to_beat)} - {event.play}:
                if found := reason_for(Choice(view, event.play, better)):
                    seen.add(found.fault)
                    assert holds(found, state, event, better), (found, seed)
    assert len(seen) > 5


def holds(found, state, event, better):  # noqa: C901
    def is_enemy(seat):
        return (seat == state.landlord) != (event.seat == state.landlord)

    def left_by(play):
        return Counter(RANK_OF[c] for c in hand if not play or c not in play.cards)

    hand, following = state.hands[event.seat], state.rules.seat_after(event.seat)
    enemies = [seat for seat in state.rules.seats if is_enemy(seat)]
    spare = len(hand) - state.to_go(event.seat)
    about = Counter(RANK_OF[card] for card in found.cards)
    match found.fault:
        case Fault.MISSED_WAY_OUT:
            return left_by(better).total() <= spare
        case Fault.LAST_CARDS:
            return any(state.to_go(s) <= found.left <= len(state.hands[s]) for s in enemies)
        case Fault.LET_ENEMY_LEAD:
            return is_enemy(state.last_player) and state.to_go(state.last_player) == found.left
        case Fault.PARTNERS_TRICK:
            return event.play and state.to_beat and not is_enemy(state.last_player)
        case Fault.PARTNERS_LAST_CARD:
            return not is_enemy(following) and len(state.hands[following]) == 1
        case Fault.SPENT_HIGH:
            return set(found.cards) <= set(event.play.cards) and min(about) >= TWO
        case Fault.MORE_PLAYS:
            rests = [tuple(set(hand) - set(play.cards)) for play in (event.play, better)]
            by_made, by_better = (fewest_plays(rest, state.rules, spare) for rest in rests)
            return by_made > by_better
        case Fault.MISSED_SURE_WIN | Fault.GAVE_UP_LEAD:
            return not any(
                engine.view_of(state._replace(to_beat=better.combination), seat).has_a_move()
                for seat in enemies
            )
        case Fault.SPLIT_BOMB | Fault.BROKE_CHAIN | Fault.SPLIT_SET:
            return about <= left_by(None) and not about <= left_by(event.play)
        case Fault.EARLY_BOMB:
            to_go = max(0, left_by(event.play).total() - spare)
            return event.play.combination.power and to_go == found.left
        case Fault.LOW_BLOCK:
            return following == state.landlord
        case Fault.OVERSPENT:
            return event.play.combination.beats(better.combination)
        case Fault.PASSED:
            return not event.play and is_enemy(state.last_player)


def test_every_kind_of_mistake_has_a_name_and_any_lesson_for_it_exists():
    assert set(words.FAULTS) == set(Fault)
    assert set(words.LESSONS.values()) <= set(LESSONS)
