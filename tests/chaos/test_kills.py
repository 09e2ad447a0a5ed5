"""`kill -9`, at chosen moments and at random ones."""

import time
from random import Random

from accounts.models import Transfer
from game.hands.models import Hand, HandAction
from tests.chaos import guarantees
from tests.chaos.stage import CLOCK_S, OUTAGE_S, catch_one_reloading, come_back_slowly, crowd_for
from tests.chaos.traps import MOMENTS


def stored_actions(hit):
    return HandAction.objects.filter(hand__slug=hit["hand"]).count()


def was_seen(crowd, hit):
    moment = hit["hand"], hit["actions"]
    return any(sight[:2] == moment for robot in crowd.robots for sight in list(robot.sights))


def settlement_of(hit):
    is_paid = Transfer.objects.filter(reference=hit["hand"]).exists()
    return Hand.objects.get(slug=hit["hand"]).status, is_paid


def test_one_process_on_sqlite_killed_at_each_delicate_moment(on_sqlite):
    (node,) = on_sqlite.nodes
    with crowd_for(on_sqlite) as crowd:
        crowd.see_moves()

        hit = node.kill_at("move_written")
        assert (stored_actions(hit), was_seen(crowd, hit)) == (hit["actions"] - 1, False)

        hit = node.start().kill_at("move_committed")
        assert (stored_actions(hit), was_seen(crowd, hit)) == (hit["actions"], False)

        hit = node.start().kill_at("coins_paid")
        assert settlement_of(hit) == ("running", False)

        hit = node.start().kill_at("settlement_committed")
        assert (settlement_of(hit), was_seen(crowd, hit)) == (("finished", True), False)

        hit = node.start().kill_at("deal_written")
        assert not Hand.objects.filter(slug=hit["hand"]).exists()

        node.start()
        crowd.see_moves()
        guarantees.check_all(on_sqlite, crowd)


def test_one_process_on_sqlite_down_for_longer_than_the_clock_and_killed_at_random(on_sqlite):
    (node,), random = on_sqlite.nodes, Random(1)
    with crowd_for(on_sqlite) as crowd:
        crowd.see_moves()
        catch_one_reloading(crowd)
        crowd.tell_all(stays_away=True)
        node.kill()
        time.sleep(OUTAGE_S)
        node.start()
        come_back_slowly(crowd)
        for _ in range(2):
            time.sleep(random.random() / 2)
            node.kill()
            node.start()
            crowd.see_moves()
        guarantees.check_all(on_sqlite, crowd)


def test_two_processes_on_postgresql_killed_in_turn(on_postgres):
    random = Random(2)
    with crowd_for(on_postgres) as crowd:
        for turn, moment in enumerate([*MOMENTS, None]):
            # All have fled to the other process by now, so it is the one that writes.
            node = on_postgres.nodes[turn % 2]
            crowd.see_moves()
            if moment:
                node.kill_at(moment)
            else:
                time.sleep(random.random() / 2)
                node.kill()
            crowd.see_moves()  # through the one that is left
            node.start()
        guarantees.check_all(on_postgres, crowd)


def test_the_living_process_charges_nothing_to_the_players_of_a_dead_one(on_postgres):
    with crowd_for(on_postgres) as crowd:
        crowd.see_moves()
        crowd.tell_all(stays_away=True)
        on_postgres.nodes[0].kill_at("move_committed")
        time.sleep(CLOCK_S)
        come_back_slowly(crowd)
        guarantees.check_all(on_postgres, crowd)
