"""Commands, clocks and bots in a running hand."""

import pytest
from django.db import connection

from accounts.models import Player, Reason, Transfer
from accounts.refusals import Refusal
from game import engine
from game.bots import normal
from game.bots.levels import Bot
from game.engine import Do, Phase
from game.hands import careers
from game.hands.models import Hand, HandAction
from game.rooms.models import Room
from game.tables.play import commands, deadlines, moves
from game.tables.state import timing
from game.tables.state.snapshot import Closure, Stage
from tests.support.players import make_player


def refusal_of(call, *arguments, **details):
    with pytest.raises(engine.IllegalAction) as illegal:
        call(*arguments, **details)
    return illegal.value.reason


def timeout_ms(person):
    return timing.move_due_ms(person.table, person.table.hand, person.seat)


@pytest.mark.parametrize("room", ["novice", "happy", "wild", "four-wilds"])
def test_a_hand_pays_what_its_result_shows(world, room):
    people = world.deal(room, people=2)
    world.play(people)
    deltas = engine.settle(people[0].state).deltas
    for each in people:
        coins = Player.objects.get(pk=each.player.pk).coins
        assert coins == each.occupant.tally == 5000 + deltas[each.seat] != 5000


def test_a_repeated_or_late_command_does_nothing(world):
    landlord, second, third = world.lead()
    lead = landlord.answer()
    sent = [(landlord, lead), (second, second.answer("pass")), (third, third.answer("pass"))]
    version = landlord.table.version
    for sender, command in sent:
        sender.send(**command)
    assert landlord.table.version == version


def test_nobody_moves_for_another(world):
    landlord, second, _ = world.lead()
    play = {
        "question": landlord.table.hand.question,
        "cards": landlord.state.hands[landlord.seat][:1],
    }
    assert refusal_of(second.send, "play", **play) is engine.Refusal.NOT_YOUR_TURN
    for stranger in (None, make_player().pk):
        world.servers[0].send(stranger, landlord.table_id, {"do": "play", **play})
    assert landlord.state.turns == 0


@pytest.mark.parametrize(
    "text",
    [
        *(None, "", "[]", "{", '{"do": "auto", "question": "x"}', '{"do": "pass"}', "[" * 3000),
        '{"do": "bid", "question": "x", "points": "3"}',
        '{"do": "randomness", "commitment": "x", "value": "<b>"}',
        '{"do": "play", "question": "x", "stand_ins": [99]}',
    ],
    ids=lambda text: str(text)[:40],
)
def test_a_malformed_message_is_refused(text):
    with pytest.raises(commands.Malformed):
        commands.parse(text)


@pytest.mark.parametrize(("dealt", "times"), [(1, 8), (5, 8), (6, 6), (10, 6), (11, 4), (15, 4)])
def test_the_server_says_how_many_cards_a_revealer_had(world, dealt, times):
    _, bob, _ = world.deal("happy")
    world.wait_until(bob.table.since_ms + dealt * 300 - 1)
    bob.send("reveal", hand=bob.table.hand.slug, dealt=1)
    factors = engine.view_of(bob.state, None).factors
    assert [factor.times for factor in factors if factor.cause == "reveal"] == [times]
    assert bob.state.landlord == bob.seat


def test_nothing_is_answered_in_the_happy_deal_and_no_clock_runs(world):
    people = world.deal("happy")
    first, start_ms = people[people[0].state.waiting[0]], people[0].table.since_ms
    world.wait_until(start_ms + 15 * 300)
    late = refusal_of(first.send, "reveal", hand=first.table.hand.slug)
    assert (late, refusal_of(first.answer, "call")) == ("reveal_too_late", "not_now")
    assert timing.deadline_ms(first.table, first.table.hand, first.seat) == start_ms + 5100 + 15_000
    world.wait_until(start_ms + 5100)
    first.answer("call")
    assert timing.cards_dealt(first.table, start_ms + 4000) is None, "a slow clock rewinds the deal"


def test_doubling_is_one_question_with_one_clock(world):
    ann, bob, cy = people = world.deal("happy")
    world.play(people, until=lambda state: state.phase is Phase.DOUBLING)
    due_ms = timeout_ms(cy)
    world.wait(3000)
    command = ann.answer("double")
    ann.send(**command | {"do": "pass"})
    bob.send(**command)
    assert timeout_ms(cy) == due_ms
    world.wait_until(due_ms)
    answers = [(event.do, event.is_automatic) for event in ann.state.answers(Phase.DOUBLING)]
    assert answers == [(Do.DOUBLE, False), (Do.DOUBLE, False), (Do.PASS, True)]


def test_a_counter_voids_nobodys_click_and_restarts_no_clock(world):
    people = world.deal()
    first = people[0].state.waiting[0]
    landlord, second, third = people[first:] + people[:first]
    landlord.answer("bid", points=3)
    second.answer("challenge")
    third.answer("follow")
    landlord.answer()
    question, due_ms = second.table.hand.question, timeout_ms(second)
    world.wait(2000)
    for _ in range(2):
        landlord.send("counter", hand=landlord.table.hand.slug)
    assert (len(landlord.state.events(Do.COUNTER)), timeout_ms(second)) == (1, due_ms)
    second.send("pass", question=question)
    assert second.state.waiting == (third.seat,)


def test_acting_just_before_the_deadline_never_also_fires_the_timeout(world):
    landlord, second, _ = world.lead()
    world.wait_until(timeout_ms(landlord) - 1)
    landlord.answer()
    world.wait(1)
    deadlines.tick(world.tables, landlord.table_id)  # the timer that was set for him
    assert (landlord.state.turns, landlord.timeouts, second.timeouts) == (1, 0, 0)
    assert timeout_ms(second) == world.now_ms - 1 + 20_000 + timing.LATENCY_ALLOWANCE_MS


def test_a_click_that_comes_after_the_timeout_does_nothing(world):
    landlord, second, _ = world.lead()
    landlord.answer()
    question = second.table.hand.question
    world.wait_until(timeout_ms(second))
    second.send("pass", question=question)
    assert (second.state.turns, second.timeouts) == (2, 1)


def test_two_timeouts_start_autoplay_until_the_player_takes_over(world):
    slow, *others = world.lead()
    world.play(others, until=lambda state: slow.timeouts == 1)
    assert not slow.state.autoplay[slow.seat]
    world.play(others, until=lambda state: slow.timeouts == 2)
    assert slow.state.autoplay[slow.seat]
    started_ms = world.now_ms
    world.play(others, until=lambda state: slow.timeouts == 3)
    assert world.now_ms - started_ms == 1000
    slow.switch_autoplay(False)
    world.play(others, until=lambda state: slow.timeouts == 4)
    assert (world.now_ms - started_ms, slow.state.autoplay[slow.seat]) == (21_400, False)


def on_autoplay(world, room="novice"):
    """A hand in which all three switch auto-play on at the first lead."""
    people = world.lead(room)
    for person in people:
        person.switch_autoplay(True)
    world.wait_for(lambda: not people[0].table.running_hand, step_ms=5000)
    return Hand.objects.get()


def test_the_normal_bot_plays_for_a_seat_on_autoplay_and_thinks_without_the_lock(
    world, monkeypatch
):
    depths, outside = [], len(connection.atomic_blocks)

    def guided_move(view, think=deadlines.guided_move):
        depths.append(len(connection.atomic_blocks))
        return think(view)

    monkeypatch.setattr(deadlines, "guided_move", guided_move)
    hand = on_autoplay(world, "wild")
    state, turns = hand.opening_state(), 0
    for action in hand.actions():
        before, state = state, engine.apply(state, action)
        if action.do is Do.AUTO:
            advice = normal.play(engine.view_of(before, action.seat))
            assert (state.history[-1].do, action.cards) == (advice.do, advice.cards)
            turns += 1
    assert (turns, state.autoplay, set(depths)) == (state.turns, (True,) * 3, {outside})


@pytest.mark.parametrize("cause", ["the room's choice", "a failing bot"])
def test_autoplay_falls_back_on_the_automatic_move(world, monkeypatch, cause):
    if cause == "a failing bot":
        monkeypatch.setattr(deadlines, "guided_move", lambda view: 1 / 0)
    else:
        Room.objects.update(guided_auto=False)
    hand = on_autoplay(world)
    assert (hand.status, any(action.cards for action in hand.actions())) == ("finished", False)


def test_switching_autoplay_gains_no_time_and_has_an_end(world):
    landlord, *_ = world.lead()
    due_ms, first_switch = timeout_ms(landlord), landlord.table.hand.autoplay_switch(landlord.seat)
    world.wait(500)
    for on in [True, False] * (moves.MOST_AUTOPLAY_SWITCHES // 2):
        landlord.switch_autoplay(on)
    landlord.send("autoplay", switch=first_switch, on=True)
    assert timeout_ms(landlord) == due_ms
    with pytest.raises(Refusal, match="too often"):
        landlord.switch_autoplay(True)


def test_a_table_where_nobody_answers_closes_with_no_coins_moved(world):
    people = world.deal()
    world.wait_for(lambda: people[0].table.stage is Stage.CLOSED, step_ms=10_000)
    assert people[0].table.closure is Closure.UNANSWERED
    assert [hand.status for hand in Hand.objects.all()] == ["redeal", "redeal"]
    assert [each.claim for each in people] == [None] * 3
    assert not Transfer.objects.filter(reason=Reason.HAND).exists()


def test_people_who_pass_are_dealt_again_from_a_new_seed(world):
    people = world.deal()
    for _ in range(3):
        for _ in people:
            people[people[0].state.waiting[0]].answer("pass")
        world.wait(2000)
    assert people[0].table.stage is Stage.PLAYING
    assert len(set(Hand.objects.values_list("seed", flat=True))) == 4


@pytest.mark.parametrize(
    "decide", [lambda bot, view: {}[view.cards], lambda bot, view: engine.Action(7, Do.PLAY)]
)
def test_a_failing_bot_makes_the_automatic_move(world, monkeypatch, caplog, decide):
    monkeypatch.setattr(Bot, "decide", decide)
    people = world.deal(people=1)
    world.play(people)
    assert Hand.objects.get().status == "finished"
    assert "a bot failed" in caplog.text
    assert not any(f"'{card}'" in caplog.text for card in people[0].state.rules.deck)


def test_the_last_move_and_all_that_it_earns_commit_together(world, monkeypatch):
    people = world.deal()
    with monkeypatch.context() as patch:
        patch.setattr(careers, "record_hand", lambda *arguments, **options: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            world.play(people)
    stored = HandAction.objects.count()
    assert (people[0].table.stage, Hand.objects.get().status) == (Stage.PLAYING, "running")
    assert not Transfer.objects.filter(reason=Reason.HAND).exists()
    world.play(people)
    assert (Hand.objects.get().status, HandAction.objects.count()) == ("finished", stored + 1)
