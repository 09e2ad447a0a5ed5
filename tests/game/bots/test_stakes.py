import pytest

from game.bots import Level, decide
from game.engine import Action, Do, Rules, apply, view_of
from tests.game.bots.hands import dealt

CLASSIC, HAPPY = Rules.of("classic"), Rules.of("happy")
STRONG, WEAK = "Rb2222AAAKKKQJT98", "333455568899TJJQK"
careful_levels = pytest.mark.parametrize("level", [Level.NORMAL, Level.MASTER])


def answer(state, level, *before):
    for action in before:
        state = apply(state, action)
    return decide(view_of(state, state.waiting[0]), level)


def bid(seat, points):
    return Action(seat, Do.BID, points=points)


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize(("rules", "yes"), [(CLASSIC, Do.BID), (HAPPY, Do.CALL)])
def test_it_bids_by_strength(level, rules, yes):
    assert answer(dealt(rules, STRONG), level).do is yes
    assert answer(dealt(rules, WEAK), level).do is Do.PASS


@careful_levels
@pytest.mark.parametrize(("cards", "is_strong"), [(STRONG, True), (WEAK, False)])
class TestOnlyAStrongHandRaises:
    def test_outbid(self, level, cards, is_strong):
        action = answer(dealt(CLASSIC, cards, seat=1), level, bid(0, 2))
        assert action == (bid(1, 3) if is_strong else Action(1, Do.PASS))

    def test_grab(self, level, cards, is_strong):
        action = answer(dealt(HAPPY, cards, seat=1), level, Action(0, Do.CALL))
        assert action.do is (Do.GRAB if is_strong else Do.PASS)

    def test_challenge(self, level, cards, is_strong):
        action = answer(dealt(CLASSIC, cards, seat=1), level, bid(0, 3))
        assert action.do is (Do.CHALLENGE if is_strong else Do.PASS)

    def test_follow(self, level, cards, is_strong):
        action = answer(dealt(CLASSIC, cards, seat=2), level, bid(0, 3), Action(1, Do.CHALLENGE))
        assert action.do is (Do.FOLLOW if is_strong else Do.PASS)

    def test_double(self, level, cards, is_strong):
        auction = (Action(0, Do.CALL), Action(1, Do.PASS), Action(2, Do.PASS))
        action = answer(dealt(HAPPY, cards), level, *auction)
        assert action.do is (Do.DOUBLE if is_strong else Do.PASS)

    def test_counter_and_reveal(self, level, cards, is_strong):
        state = dealt(CLASSIC, cards, bottom="667")
        for action in (bid(0, 3), Action(1, Do.CHALLENGE), Action(2, Do.PASS)):
            state = apply(state, action)
        while state.turns <= 3:
            state = apply(state, answer(state, level))
        raises = {event.do for event in state.events(Do.COUNTER, Do.REVEAL)}
        assert raises == ({Do.COUNTER, Do.REVEAL} if is_strong else set())


def test_easy_bids_what_its_high_cards_are_worth():
    hands = ("22AAA345578899JQK", "R22AA345578899JQK", STRONG)
    assert [answer(dealt(CLASSIC, cards), Level.EASY).points for cards in hands] == [1, 2, 3]
    assert answer(dealt(HAPPY, STRONG, seat=1), Level.EASY, Action(0, Do.CALL)).do is Do.GRAB


def test_easy_raises_nothing_once_the_landlord_is_known():
    assert answer(dealt(CLASSIC, STRONG, seat=1), Level.EASY, bid(0, 3)).do is Do.PASS


@careful_levels
@pytest.mark.parametrize(("is_offered", "times"), [(True, 4), (False, 2)])
def test_a_sure_hand_takes_the_super_double_where_there_is_one(level, is_offered, times):
    rules = Rules.of("happy", reveal=False, super_double=is_offered)
    auction = (Action(0, Do.CALL), Action(1, Do.PASS), Action(2, Do.PASS))
    assert answer(dealt(rules, STRONG), level, *auction) == Action(0, Do.DOUBLE, times=times)
