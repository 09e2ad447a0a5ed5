"""Each person's randomness is in each deal, on a seed that was sealed first and is used once."""

import json
import re
import secrets

import pytest

from game.engine import Action, Do
from game.engine.dealing import commitment
from game.hands.models import Hand
from game.tables.models import TableRow
from game.tables.play import moves, shuffling
from game.tables.screen.viewer import Screen
from game.tables.state import timing
from game.tables.state.snapshot import Stage
from game.tables.state.timing import RANDOMNESS_WAIT_MS
from tests.game.private.support import join, make_table
from tests.game.ranked.support import seek
from tests.game.tables.world import Seated
from tests.game.tournaments.simulation import Simulation
from tests.support.players import make_player


@pytest.fixture(autouse=True)
def whole_wait(short_wait_for_randomness, monkeypatch):
    monkeypatch.setattr(timing, "RANDOMNESS_WAIT_MS", RANDOMNESS_WAIT_MS)


def shown_to(player_id, table):
    """The commitment that the viewer's page is asked to answer, if any."""
    seal = Screen(player_id, table, "en").page_parts(table, table.since_ms)["seal"]
    asked = re.search(r'data-commitment="(\w+)".* data-wants-randomness', seal)
    return asked and asked[1]


def answer(person):
    """As a page does. Returns its note: the commitment, and the value."""
    shown, value = shown_to(person.player.pk, person.table), secrets.token_hex(16)
    assert shown
    person.send("randomness", commitment=shown, value=value)
    return shown, value


def assert_dealt_with(people, notes):
    hand = Hand.objects.get(pk=people[0].table.running_hand.id)
    for person, note in zip(people, notes, strict=True):
        labels = [f"player:{person.player.pk}" * (seat == person.seat) for seat in range(3)]
        assert note == (commitment(hand.seed, labels), hand.randomness[person.seat])


def in_a_room(world):
    return [world.sit() for _ in range(3)]


def with_bots(world):
    world.empty_the_lobby()
    return [world.sit()]


def at_a_private_table(world):
    return [host := make_table(world), join(host), join(host)]


def in_ranked_play(world):
    world.empty_the_lobby()
    return [seek(world)]


def in_a_tournament(world):
    event = Simulation()
    tournament = event.open()
    players = event.enter(tournament, 3)
    (table_id,) = event.next_round(tournament)
    world.clock.now_ms = event.now_ms
    world.servers = [world.start_server()]
    people = [Seated(world, player, table_id) for player in players]
    for person in people:
        person.connect()
    return people


@pytest.mark.parametrize(
    "sit", [in_a_room, with_bots, at_a_private_table, in_ranked_play, in_a_tournament]
)
def test_a_first_deal_and_a_redeal_have_everyones_randomness(world, sit):
    people = sit(world)
    notes = [answer(person) for person in people]
    world.wait(100)
    assert_dealt_with(people, notes)

    assert not any(shown_to(person.player.pk, person.table) for person in people)
    if people[0].state.rules.forced_landlord:
        return  # such a deal is never passed out
    world.tables.change(people[0].table_id, everyone_passes)
    world.wait(RANDOMNESS_WAIT_MS - 1)
    assert_dealt_with(people, [answer(person) for person in people])
    assert len(set(Hand.objects.values_list("seed", flat=True))) == 2


def everyone_passes(draft):
    while hand := draft.table.running_hand:
        moves.perform(draft, Action(hand.state.waiting[0], Do.PASS))


def test_the_next_hand_is_dealt_the_moment_that_the_last_player_asks_for_it(world):
    people = world.deal()
    world.finish(people[0].table_id)
    notes = [answer(person) for person in people]
    for person in people:
        person.ready()
    assert_dealt_with(people, notes)


def test_a_seat_has_one_say_on_its_own_commitment_and_silence_is_not_waited_out(world):
    ann, bob, _silent = in_a_room(world)
    world.wait(0)
    shown, value = answer(ann)
    for person, named in ((ann, shown), (bob, shown), (bob, "")):
        person.send("randomness", commitment=named, value="b1")
    too_late = shown_to(bob.player.pk, bob.table)
    world.wait(RANDOMNESS_WAIT_MS - 1)
    assert ann.table.stage is Stage.SHUFFLING
    world.wait(1)
    for named in (too_late, ""):
        bob.send("randomness", commitment=named, value="b2")
    assert (Hand.objects.get().randomness, bob.occupant.randomness) == ([value, "", ""], None)


def test_people_coming_and_going_give_the_site_no_second_seed(world):
    ann, bob, cy = in_a_room(world)
    notes = [answer(ann), answer(bob)]
    world.wait(0)
    cy.leave()
    world.wait(5000)
    assert_dealt_with([ann, bob], notes)


def test_an_answer_does_not_go_with_its_player_to_another_table(world, monkeypatch):
    monkeypatch.setattr("game.ranked.matching.meets_people", lambda rated, is_guest: True)
    people = [seek(world) for _ in range(3)]
    first_tables = [person.table_id for person in people]
    for person in people:
        answer(person)
    world.wait(1000)
    for person in people:
        person.follow()
    moved = [each for each, at in zip(people, first_tables, strict=True) if each.table_id != at]
    assert len(moved) == 2
    notes = [answer(person) for person in moved]
    world.wait(0)
    assert_dealt_with(moved, notes)


def test_no_page_holds_the_next_seed_and_a_watcher_is_asked_nothing(world):
    ann = world.sit()
    for viewer in (ann.player.pk, make_player().pk, None):
        frame = Screen(viewer, ann.table, "en").update(ann.table, world.now_ms)
        assert ann.table.next_seed not in frame
        assert ("data-commitment" in frame) == (viewer == ann.player.pk)


@pytest.mark.parametrize("stage", [Stage.WAITING, Stage.SHUFFLING])
@pytest.mark.parametrize("origin", ["a backup", "an earlier release"])
def test_a_stored_seed_that_may_have_been_published_is_not_dealt_from(world, stage, origin):
    people = in_a_room(world)
    if stage is Stage.SHUFFLING:
        world.wait(0)
    answer(people[0])
    old_seed, row = people[0].table.next_seed, TableRow.objects.get()
    if origin == "a backup":
        shuffling.forget_seeds("default")
    else:
        stored = json.loads(row.state)
        stored["seed"] = stored.pop("next_seed")
        TableRow.objects.update(state=json.dumps(stored))
    world.tables.forget_all_but(())
    people = [Seated(world, person.player, row.pk) for person in people]
    world.wait_for(lambda: people[0].table.next_seed)
    assert_dealt_with(people, [answer(person) for person in people])
    assert Hand.objects.get().seed not in ("", old_seed)
