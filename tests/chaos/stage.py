"""The rooms and players that the tests share."""

import time

from game.tables.models import Claim
from game.tables.state import store
from game.tables.state.timing import ABSENT_AFTER_MS
from tests.chaos.crowd import Crowd, Robot
from tests.support.rooms import hurry_rooms

CLOCK_S = 8
OUTAGE_S = ABSENT_AFTER_MS // 1000 + 1  # longer than the clock, and than an escape
ROOMS = ("novice", "novice", "novice", "happy")  # three people, and one with two bots


def crowd_for(cluster, rooms=ROOMS, robot_class=Robot):
    clocks = dict.fromkeys(("play_s", "auction_s", "other_s"), CLOCK_S)
    hurry_rooms(**clocks, bot_wait_s=0, bot_pause_ms=30, bot_level="easy", idle_s=600)
    return Crowd.of(cluster, rooms, robot_class)


def catch_one_reloading(crowd):
    """Leaves a player off line on his turn, so that both a timeout and an escape are coming."""
    robot = crowd.robots[0]
    robot.drops_on_turn = True

    def is_seen_to_be_away():
        table = store.load(Claim.objects.get(pk=robot.player.pk).table_id)
        return table.occupant(table.seat_of(robot.player.pk)).presence.away_since_ms

    crowd.wait_until(lambda: robot.stays_away and is_seen_to_be_away(), "him to drop out")


def come_back_slowly(crowd):
    """Gives the site time to charge them, if it is going to, before they answer."""
    time.sleep(2)
    crowd.tell_all(stays_away=False)
    crowd.see_moves()
