"""The game for two, in its room and at a private table."""

import re

import pytest
from django.core.management.sql import emit_post_migrate_signal
from django.urls import reverse
from django.utils.html import strip_tags

from accounts.models import Player, ShippedDefault, Task, TaskProgress
from game import engine
from game.engine import Phase
from game.hands.models import Career, Hand
from game.rooms.models import Room
from game.tables.models import TableRow
from game.tables.play import commands, interventions
from game.tables.screen.viewer import Screen
from game.tables.state.snapshot import Stage
from tests.game.private.support import join, make_table
from tests.support.players import client_of


def after_grabs(world, grabs):
    """Two people at the first lead: the landlord, and the farmer."""
    people = world.deal("two", people=2)
    world.wait_until(people[0].table.hand.asked_ms)
    for do in ["call", *["grab"] * grabs, "pass"][:5]:
        people[people[0].state.waiting[0]].answer(do)
    return sorted(people, key=lambda each: each.seat != each.state.landlord)


def screen_of(world, person):
    return Screen(person.player.pk, person.table, "en").page_parts(person.table, world.now_ms)


def test_a_site_gets_the_room_once(db):
    assert Room.objects.get(slug="two").rules == engine.Rules.of(
        "two", rate=10, four_with_two=True, loose_wings=True, guided_auto=True
    )
    Room.objects.filter(slug="two").delete()
    for is_owed in (False, True):
        if is_owed:
            ShippedDefault.objects.filter(name="game.two-player room").delete()
        emit_post_migrate_signal(0, False, "default")
        assert Room.objects.filter(slug="two").exists() == is_owed


def test_two_fill_a_table_and_a_third_plays_a_bot(world):
    ann, bob, cy = (world.sit(room="two") for _ in range(3))
    assert ann.table_id == bob.table_id != cy.table_id
    world.wait_for(lambda: cy.table.stage is Stage.PLAYING)
    assert [who.bot_level for _, who in cy.table.occupants()] == ["", "normal"]
    world.wait_for(lambda: world.play([cy]) or cy.table.hands_played)


def test_a_hand_pays_and_counts_in_careers_tasks_and_the_statement(world):
    task = Task.objects.create(
        name_zh="二", name_en="Two", goal="win", scope="two", needed=5, reward=1
    )
    landlord, farmer = people = after_grabs(world, 3)
    world.finish(landlord.table_id)
    result = engine.settle(landlord.state)
    for person, other in (people, people[::-1]):
        player = Player.objects.get(pk=person.player.pk)
        assert player.coins == 5000 + result.deltas[person.seat] != 5000
        role = "landlord" if person is landlord else "farmer"
        tally = Career.objects.get(pk=player.pk).results["two"][role]
        assert tally == [1, result.has_won(person.seat)]
        assert "Two players" in client_of(player).get(f"/players/{player.pk}/").text
        assert other.player.nickname in client_of(player).get(reverse("statement")).text
    [progress] = TaskProgress.objects.filter(task=task)
    assert progress.player == (landlord if result.landlord_won else farmer).player


def test_the_counter_has_no_threes_or_fours_and_the_face_up_card_is_shown(world):
    ann, _ = world.deal("two", people=2)
    parts = screen_of(world, ann)
    assert len(re.findall("<p", parts["counter"])) == 13
    assert f'data-card="{ann.state.deal.face_up}"' in parts["face_up"]


def test_the_farmer_is_warned_of_two_cards_before_the_finish(world):
    landlord, farmer = after_grabs(world, 4)
    assert 'data-says="grab concede-4"' in screen_of(world, landlord)["announcement"]
    landlord.answer("play", cards=engine.view_of(landlord.state, landlord.seat).cards[-1:])
    while len(held := engine.view_of(farmer.state, farmer.seat).cards) > 6:
        assert " alert" not in screen_of(world, landlord)[f"held{farmer.seat}"]
        farmer.answer("play", cards=held[:1])
        said = screen_of(world, landlord)["announcement"]
        landlord.answer("pass")
    assert "to-go-2" in said
    assert "2 cards to go!" in said
    assert "alert" in screen_of(world, landlord)[f"held{farmer.seat}"]


def test_the_board_shows_what_is_conceded_and_what_each_has_to_go(world):
    people = world.deal("two", people=2)
    world.wait_until(people[0].table.hand.asked_ms)
    farmer, landlord = sorted(people, key=lambda each: each.seat != each.state.deal.first)

    def board(player_id):
        html = Screen(player_id, farmer.table, "en").page_parts(farmer.table, world.now_ms)["race"]
        return " ".join(strip_tags(html).split())

    assert board(None).startswith("0 cards conceded")
    for person, do in ((farmer, "call"), (landlord, "grab"), (farmer, "grab")):
        person.answer(do)
    assert board(None) == "2 cards conceded Next grab: ×5, and 3 conceded"
    assert "Grab (concede 3)<" in screen_of(world, landlord)["controls"]
    landlord.answer("grab")
    farmer.answer("pass")
    assert board(farmer.player.pk) == "3 cards conceded Rival 20 to go You 14 to go"
    assert "Farmer 14 to go" in board(None)


def test_auto_play_finishes_a_hand_for_both(world):
    people = after_grabs(world, 2)
    for person in people:
        person.switch_autoplay(True)
    world.wait_for(lambda: people[0].state.phase is Phase.FINISHED, step_ms=5000)


def test_no_command_can_name_a_third_seat(world):
    host = make_table(world, mode="two")
    for do, details in (("throw", {"key": "egg"}), ("addbot", {"level": "easy"})):
        host.send(do, seat=1, **details)
        with pytest.raises(commands.Malformed):
            host.send(do, seat=2, **details)


def test_a_damaged_table_can_be_voided(world):
    ann, _ = after_grabs(world, 1)
    slug = ann.table.hand.slug
    TableRow.objects.update(state="{")
    assert interventions.void(world.tables, ann.table_id, slug).slug == slug
    assert (len(ann.table.seats), Hand.objects.get().status) == (2, "void")


def test_two_friends_play_a_match_without_what_the_game_lacks(world, pages):
    host = make_table(world, mode="two", hands=1, wild="rank", is_clumped=True)
    guest = join(host)
    for person in (host, guest):
        person.ready()
    world.wait_for(lambda: host.table.stage is Stage.PLAYING)
    assert host.state.rules == engine.Rules.of("two", guided_auto=True)
    assert client_of(guest.player).get(f"/tables/{host.table_id}/").status_code == 200
    world.wait_for(lambda: world.finish(host.table_id).hands_played)
    scores = [outcome.occupant.tally for outcome in host.table.outcomes]
    assert scores == list(engine.settle(host.state).deltas)
