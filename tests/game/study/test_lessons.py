from functools import cache

import pytest
from django.test import Client

from accounts.auth import throttle
from accounts.models import Player
from game import engine
from game.engine import Action, Do
from game.engine.stakes import Cause, multiplier
from game.engine.view import unseen_ranks
from game.hands.models import Hand
from game.study.lessons import progress
from game.study.lessons.course import LESSONS
from game.study.lessons.script import LEARNER, Turn, action_of, actions_of
from game.study.models import Learner
from tests.accounts.support import client_of
from tests.game.engine.staging import letters
from tests.game.study.support import Sitting
from tests.support.hands import store_loss
from tests.support.players import make_player

ENGLISH = {"accept-language": "en"}
PARTS = {
    f"{slug} {number}": part
    for slug, lesson in LESSONS.items()
    for number, part in enumerate(lesson.parts, 1)
}


def ways_through(state, moves):
    """(state, turn) at each of the learner's turns on every accepted line; None at its end."""
    if not moves:
        yield state, None
    elif isinstance(moves[0], Turn):
        yield state, moves[0]
        assert LEARNER in state.waiting
        assert actions_of(moves[0].right, state)
        for action in actions_of(moves[0].right, state):
            yield from ways_through(engine.apply(state, action), moves[1:])
    else:
        assert LEARNER not in state.waiting
        action = action_of(moves[0], state, state.waiting[0])
        yield from ways_through(engine.apply(state, action), moves[1:])


def turns_of(name):
    return list(ways_through(PARTS[name].opening(), PARTS[name].moves))


def legal_moves(state):
    view = engine.view_of(state, state.waiting[0])
    passes = [Action(view.seat, Do.PASS)] if view.to_beat else []
    return passes + [view.action_for(move) for move in view.moves()]


@cache
def learner_wins(state):
    """With every card open, and the best play on both sides."""
    if state.is_over:
        return engine.settle(state).has_won(LEARNER)
    is_ally = (state.waiting[0] == state.landlord) == (state.landlord == LEARNER)
    onward = (engine.apply(state, move) for move in legal_moves(state))
    return (any if is_ally else all)(
        learner_wins(each._replace(history=(), question=0, turns=1)) for each in onward
    )


@pytest.mark.parametrize("name", PARTS)
def test_each_part_can_be_played_through_the_engine(name):
    assert isinstance(PARTS[name].moves[0], Turn)
    for state, turn in turns_of(name):
        if turn is None:
            assert not state.is_over or engine.settle(state).has_won(LEARNER)
            continue
        for trap in turn.traps:
            [action] = actions_of(trap, state)
            assert action not in actions_of(turn.right, state)
            engine.apply(state, action)


@pytest.mark.parametrize("name", [name for name, part in PARTS.items() if part.only_wins])
def test_in_an_ending_the_right_moves_are_exactly_those_that_win(name):
    for state, turn in turns_of(name):
        if turn:
            winning = [m for m in legal_moves(state) if learner_wins(engine.apply(state, m))]
            right = actions_of(turn.right, state)
            assert sorted(sorted(letters(m.cards)) for m in winning) == sorted(
                sorted(letters(m.cards)) for m in right
            )


@pytest.mark.parametrize(
    ("name", "cause", "times"),
    [
        ("bombs 1", Cause.BOMBS, 2),
        ("bombs 2", Cause.BOMBS, 4),
        ("bombs 3", Cause.SPRING, 2),
        ("challenge 3", Cause.COUNTER, 2),
        ("happy 1", Cause.PAIR, 2),
        ("happy 2", Cause.BOMBS, 8),
        ("two 1", Cause.GRAB, 4),
    ],
)
def test_the_multipliers_are_as_the_lessons_say(name, cause, times):
    factors = engine.view_of(turns_of(name)[-1][0], LEARNER).factors
    assert (cause, times) in [factor[:2] for factor in factors]
    assert name != "happy 1" or multiplier(factors) == 96


@pytest.mark.parametrize(("name", "unseen"), [("counting 1", "4QA"), ("counting 2", "562")])
def test_the_counter_shows_just_what_the_others_hold(name, unseen):
    state = PARTS[name].opening()
    counts = unseen_ranks(engine.view_of(state, LEARNER))
    assert "".join(rank * n for rank, n in zip("3456789TJQKA2br", counts, strict=True)) == unseen
    assert sorted(letters(state.hands[1] + state.hands[2])) == sorted(unseen)


def take(client, slug):
    """Plays a lesson at its page, and returns what the last answer showed."""
    table = Sitting(client, f"/learn/{slug}/")
    for number, part in enumerate(LESSONS[slug].parts):
        if number:
            table.send("next")
        for state, turn in ways_through(part.opening(), part.moves):
            if turn is None:
                break
            action = actions_of(turn.right, state)[0]
            shown = table.send(
                action.do, cards=action.cards, stand_ins=action.stand_ins, points=action.points
            )
            assert "warning" not in shown
    return shown


def test_a_visitor_takes_every_lesson_and_keeps_the_progress_as_a_guest(db):
    client = Client(headers=ENGLISH)
    assert "0 of 11 finished" in client.get("/learn/").text
    for slug in LESSONS:
        assert "Lesson finished" in take(client, slug)
    take(client, "wild")
    guest = Player.objects.get()
    assert (guest.is_guest, guest.coins, guest.experience) == (True, 5000, 0)
    assert progress.finished_by(guest.pk) == list(LESSONS)
    assert "11 of 11 finished" in client.get("/learn/").text
    assert not Hand.objects.exists()


def test_a_wrong_move_is_explained_and_not_made(db):
    table = Sitting(Client(headers=ENGLISH), "/learn/beating/")
    start = table.at
    assert "Only a higher pair answers a pair" in table.send("pass")
    assert "same type and number" in table.play("2")
    assert "Pick the cards" in table.send("play")
    assert table.send("next") == table.send("undo") == ""
    assert table.at == start
    table.play("JJ")
    table.send("pass")
    assert "so does the 9" in table.play("2")
    assert 'data-plays="9' in table.send("hint")
    assert not Learner.objects.exists()


def test_a_wild_card_with_two_readings_is_asked_about(db):
    table = Sitting(Client(headers=ENGLISH), "/learn/wild/")
    for ranks in ("45W78", "QQQ"):
        table.play(ranks)
    table.send("next")
    assert 'id="chooser"' in table.play("5678W")
    assert "Make it the 9" in table.play("5678W", stand_ins=[1])


def test_no_card_of_the_others_is_sent(db):
    hands = PARTS["bidding 1"].opening().hands
    table = Sitting(Client(), "/learn/bidding/")
    table.send("bid", points=3)
    table.send("history")
    assert not [card for card in hands[1] + hands[2] if f'"{card}"' in table.seen]


def test_a_lesson_ends_well_even_where_no_guest_can_be_made(db, monkeypatch):
    none = throttle.Limit("guest", 0, throttle.NEW_GUESTS.window)
    monkeypatch.setattr(throttle, "NEW_GUESTS", none)
    assert "Lesson finished" in take(Client(headers=ENGLISH), "counting")
    assert not Player.objects.exists()


def is_offered(client):
    return "lessons-offer" in client.get("/").text


@pytest.mark.parametrize(
    ("answer", "onward"), [({}, "/"), ({"accept": ""}, "/learn/combinations/")]
)
def test_a_newcomer_is_offered_the_lessons_until_answering(db, answer, onward):
    player = make_player()
    for client in (Client(), client_of(player)):
        assert is_offered(client)
        assert client.post("/learn/offer/", answer).url == onward
        assert not is_offered(client)
    assert not is_offered(client_of(player))


def test_one_who_has_played_is_not_offered_them(db):
    store_loss(player := make_player())
    assert not is_offered(client_of(player))


def test_a_lesson_that_does_not_exist_is_not_found(client, db):
    assert client.get("/learn/cheating/").status_code == 404
