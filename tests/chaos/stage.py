"""The rooms and players that the tests share."""

import time

from game.tables.timing import ABSENT_AFTER_MS
from tests.chaos.crowd import Crowd, Robot
from tests.support.rooms import hurry_rooms

CLOCK_S = 8
OUTAGE_S = ABSENT_AFTER_MS // 1000 + 1  # longer than the clock, and than an escape
ROOMS = ("novice", "novice", "novice", "happy")  # three people, and one with two bots


def crowd_for(cluster, rooms=ROOMS, robot_class=Robot):
    clocks = dict.fromkeys(("play_s", "auction_s", "other_s"), CLOCK_S)
    hurry_rooms(**clocks, bot_wait_s=0, bot_pause_ms=30, bot_level="easy", idle_s=600)
    return Crowd.of(cluster, rooms, robot_class)


def come_back_slowly(crowd):
    """Gives the site time to charge them, if it is going to, before they answer."""
    time.sleep(2)
    crowd.tell_all(stays_away=False)
    crowd.see_moves()
