"""Who gives way, who comes in, and what the score sheet says of them."""

import pytest

from accounts.refusals import Refusal
from game.private import turns
from game.private.live_match import match_of
from game.tables.state import timing
from game.tables.state.snapshot import Stage
from tests.accounts.support import client_of
from tests.game.private.support import frame, join, make_table, queue_up
from tests.game.private.turns.support import (
    NAMES,
    called,
    company,
    get_ready,
    next_hand,
    play_out,
    seated,
    take_turn,
    waiting,
)
from tests.support.news import words
from tests.support.players import make_player


def test_six_take_turns_and_each_plays_half_the_hands(world, pages):
    people = company(world, 6, hands=6)
    host, changes = people[0], []
    with pytest.raises(Refusal, match="six people"):
        queue_up(host)
    first = client_of(people[5].player).get("/matches/").text
    assert (words(first).count("played 0 hands"), " left" in words(first)) == (3, False)
    for _ in range(5):
        changes += called(host.table)
        next_hand(world, people)
    assert changes == [*zip(NAMES[3:] + NAMES[:2], NAMES[:5], strict=True)]
    scores = match_of(host.table).scores
    assert [(score.hands, score.has_left) for score in scores] == [(3, False)] * 6
    assert sum(score.points for score in scores) == 0

    browser, slug = client_of(people[2].player), host.table.hand.slug
    for shown in (
        frame(host.table, people[2].player)["result"],
        *(browser.get(f"/matches/{path}").text for path in ("", f"{slug}/", f"{slug}/picture/")),
    ):
        assert all(name in shown for name in NAMES)
    assert words(browser.get("/matches/").text).count("played 3 hands") == 6
    assert browser.get(f"/matches/{slug}/picture/").text.count("b7 3 hands") == 6

    next_hand(world, people)
    assert sum(score.hands for score in match_of(host.table).scores) == 3, "a new match"
    assert seated(host.table) == set(NAMES[:3])


def test_the_loser_gives_way(world):
    people, sides = company(world, 4, way="loser", hands=50), set()
    host, came = people[0], list(NAMES[:3])
    while len(sides) < 2:
        table, state = host.table, host.state
        names = [who.name for who in table.seats]
        losers = [state.landlord] if state.hands[state.landlord] else {0, 1, 2} - {state.landlord}
        loser = max(losers, key=lambda seat: (len(state.hands[seat]), -came.index(names[seat])))
        assert called(table) == [(waiting(table)[0], names[loser])]
        sides.add(len(losers))
        came.remove(names[loser])
        came += waiting(table)
        next_hand(world, people)


def test_only_the_host_chooses_who_gives_way_and_may_do_so_from_the_queue(world):
    host, bob, _cy, dee = company(world, 4)
    take_turn(dee)
    assert waiting(host.table) == ["Ann"]
    with pytest.raises(Refusal, match="Only the host"):
        bob.send("giveway", rule="loser")
    assert match_of(host.send("giveway", rule="loser")).giving_way == "loser"
    assert called(host.table) == [], "one has given way for this hand already"


def test_a_table_for_two_takes_turns_too(world):
    people = company(world, 3, way="two", mode="two")
    assert called(people[0].table) == [("Cy", "Ann")]
    next_hand(world, people)
    assert called(people[0].table) == [("Ann", "Bob")]


def test_a_bot_gives_way_first_and_keeps_its_score(world):
    host = make_table(world, make_player("Ann"), way="bots")
    world.wait_for(lambda: host.table.running_hand)
    bob = queue_up(host, make_player("Bob"))
    play_out(world, host)
    assert called(host.table) == [("Bob", host.table.occupant(1).name)]
    next_hand(world, [host, bob])
    scores = match_of(host.table).scores
    assert sorted((score.hands, score.has_left) for score in scores) == [
        (1, False), (1, True), (2, False), (2, False),
    ]  # fmt: skip


def test_the_deal_waits_for_the_page_of_whoever_comes_in(world):
    people = company(world, 4)
    get_ready(people)
    world.wait(turns.ANSWER_MS - 1000)
    dee = people[3]
    for _tap in range(2):
        dee.send("taketurn", after=1)
    world.wait(3000)
    assert (dee.table.stage, dee.seat, waiting(dee.table)) == (Stage.WAITING, 0, ["Ann"])
    take_turn(dee)
    world.wait(1)
    assert dee.table.stage is not Stage.WAITING


def test_nobody_jumps_the_queue(world):
    host, _bob, cy, dee, eve = company(world, 5)
    with pytest.raises(Refusal, match="not your turn"):
        take_turn(eve)
    dee.send("taketurn", after=0)  # a tap from before the last hand
    cy.leave()
    with pytest.raises(Refusal, match="all taken"):
        join(host)
    queue_up(host, make_player("Fay"))
    assert called(host.table) == [("Dee", None), ("Eve", "Ann")]


def test_one_who_sits_a_turn_out_keeps_the_place(world):
    people = company(world, 5)
    host, dee = people[0], people[3]
    dee.send("sitout", on=True)
    assert "You sit the next hand out" in frame(host.table, dee.player)["own-turn"]
    assert called(host.table) == [("Eve", "Ann")]
    next_hand(world, people)
    assert called(host.table) == [("Dee", "Bob")]


def test_a_player_may_rest_in_place_of_the_one_whose_turn_it_was(world):
    people = company(world, 4)
    host, _bob, cy, dee = people
    assert "Let me sit out" in frame(host.table, cy.player)["result"]
    assert "Dee comes in for Ann" in words(frame(host.table, cy.player)["result"])
    cy.send("sitout", on=True)
    assert called(host.table) == [("Dee", "Cy")]
    cy.ready()
    assert called(host.table) == [("Dee", "Ann")], "asking for the next hand takes it back"
    cy.send("sitout", on=True)
    take_turn(dee)
    assert (seated(host.table), called(host.table)) == ({"Ann", "Bob", "Dee"}, [])


@pytest.mark.parametrize(
    ("is_connected", "wait_ms"), [(True, turns.ANSWER_MS), (False, timing.ABSENT_AFTER_MS)]
)
def test_one_who_does_not_answer_is_passed_over(world, is_connected, wait_ms):
    people = company(world, 5)
    host, dee, eve = people[0], people[3], people[4]
    if not is_connected:
        dee.disconnect()
    world.wait(turns.ANSWER_MS + 5000)  # while the others read the result, nobody is hurried
    get_ready(people[1:3])
    world.wait(wait_ms - 1000)
    assert called(host.table) == [("Dee", "Ann")]
    world.wait(1000 + turns.ANSWER_MS - 1)
    assert called(host.table) == [("Eve", "Ann")], "who has the whole time too"
    take_turn(eve)
    play_out(world, host)
    assert called(host.table) == [("Dee", "Bob")]


def test_after_three_missed_calls_the_place_is_given_up_but_not_the_score(world):
    people = company(world, 4, hands=9)
    host, dee = people[0], people[3]
    score = host.occupant.tally
    take_turn(dee)
    host.disconnect()
    for _ in range(1 + turns.MOST_MISSED):
        assert waiting(host.table) == ["Ann"]
        get_ready(people[1:])
        play_out(world, dee)
    assert (waiting(host.table), host.claim) == ([], None)
    queue_up(dee, host.player)
    take_turn(host)
    assert host.occupant.tally == score != 0


def test_a_seated_player_who_has_gone_makes_room_for_one_who_is_here(world):
    people = company(world, 4)
    host, bob, cy, dee = people
    cy.disconnect()
    get_ready([host, bob])
    world.wait(turns.AWAY_MS - 1000)
    assert called(host.table) == [("Dee", "Ann")]
    world.wait(1000)
    assert called(host.table) == [("Dee", "Cy")]
    take_turn(dee)
    play_out(world, host)
    assert waiting(host.table) == ["Cy"]
