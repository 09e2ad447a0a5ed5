"""A screen that is sent only changes ends up as a fresh one would."""

import re
from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from game import engine
from game.engine.actions import INTERJECTIONS
from game.rooms.models import Room
from game.tables.screen.plain_turn import between
from game.tables.screen.viewer import Screen
from tests.game.tables.world import World
from tests.support.client import split_fragments
from tests.support.players import make_player
from tests.support.rooms import hurry_rooms

ROOMS = ["novice", "happy", "wild", "four-wilds", "two"]


def play_wildly(world, people, random):
    """Any legal answer, with talk, auto-play, timeouts and lost connections in between."""
    while (hand := people[0].table.running_hand) is not None:
        world.wait_until(max(world.now_ms, hand.asked_ms))
        person, roll = random.choice(people), random.random()
        if person.seat is None:  # the hand has just ended without this one
            return
        if roll < 0.03:
            world.wait(11_000)
            person.send("phrase", key="hello")
        elif roll < 0.06:
            person.switch_autoplay(not person.state.autoplay[person.seat])
        elif roll < 0.09:
            person.disconnect()
        elif roll < 0.12:
            world.wait(21_000)
        elif person.occupant.presence.away_since_ms:
            person.connect()
        else:
            view = engine.view_of(person.state, person.seat)
            # Most offers to raise are left to lapse.
            if offers := sorted(view.offers if roll < 0.15 else view.offers - INTERJECTIONS):
                send_one_of(person, view, random.choice(offers), random)


def send_one_of(person, view, do, random):
    if do in (engine.Do.COUNTER, engine.Do.REVEAL):
        person.send(do, hand=person.table.hand.slug)
    elif do is engine.Do.BID:
        person.answer("bid", points=3)  # which leaves the farmers their challenge
    elif do is not engine.Do.PLAY:
        person.answer(do)
    elif moves := view.moves(cheapest_wings=True):
        bombs = [move for move in moves if move.combination.power]
        action = view.action_for(random.choice(bombs or moves))
        person.answer("play", cards=action.cards, stand_ins=action.stand_ins)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("room", ROOMS)
def test_the_changes_add_up_to_the_whole_table(room):
    hurry_rooms(bot_wait_s=60, play_s=20, auction_s=15, other_s=8, rate=1)
    world, random, seen = World(), Random(room), Counter()
    seats = Room.objects.get(slug=room).rules.seats
    for _ in range(4):
        people = [world.sit(make_player(coins=100_000), room) for _ in seats]
        versions = []
        world.tables.publish = lambda table, due_ms, to=versions: to.append((table, world.now_ms))
        world.wait_for(lambda table=people[0]: table.table.running_hand)
        play_wildly(world, people, random)
        versions = [each for each in versions if each[0].id == people[0].table_id]
        seen["plain"] += sum(bool(between(a[0], b[0])) for a, b in pairwise(versions))
        for viewer in (None, *(person.player.pk for person in people)):
            screen, page = Screen(viewer, versions[0][0], "en"), {}
            for table, now_ms in (each for each in versions if random.random() < 0.8):
                page |= (sent := split_fragments(screen.update(table, now_ms)))
                seen["controls" in sent] += 1
                fresh = Screen(viewer, versions[0][0], "en").update(table, now_ms)
                assert split_fragments(fresh).items() <= page.items()
    assert min(seen[True], seen[False], seen["plain"]) > 30


@pytest.mark.django_db(transaction=True)
def test_every_newcomers_result_has_a_bar_of_experience_and_one_multiplier_a_row():
    world = World()
    people = [world.sit(make_player()) for _ in range(3)]
    world.wait_for(lambda: people[0].table.running_hand)
    world.finish(people[0].table_id)
    table = people[0].table
    assert 0 in [outcome.total_experience for outcome in table.outcomes]
    for person in people:
        frame = Screen(person.player.pk, table, "en").update(table, world.now_ms)
        result = split_fragments(frame)["result"]
        assert "<progress" in result
        *farmers, landlord = sorted(map(int, re.findall(r'class="times">×(\d+)<', result)))
        assert (len(farmers), sum(farmers)) == (2, landlord)
