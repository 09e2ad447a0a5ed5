"""Every command sent twice, late, and from two tabs."""

import asyncio
from collections import deque

from game.hands.models import HandSeat
from tests.chaos import guarantees
from tests.chaos.crowd import Robot
from tests.chaos.stage import crowd_for
from tests.support.client import TableClient


class Repeater(Robot):
    """His second tab is on another process, where there is one."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.other_tab = None
        self.answers = {}  # by question
        self._earlier = deque(maxlen=6)

    async def send(self, tab, command):
        if not self.other_tab:
            self.other_tab = await TableClient(self.visitor, tab.table_id, self.urls[-1]).connect()
            await self.other_tab.receive()
            self._reading = asyncio.create_task(self.other_tab.until(lambda: False))
        if question := command.get("question"):
            self.answers[question] = command
        self._earlier.append(command)
        late = self._earlier[0]
        await asyncio.gather(tab.send(**command), self.other_tab.send(**command))
        await asyncio.gather(tab.send(**command), self.other_tab.send(**late))


def check_each_answer_counted_once(robot):
    """His stored moves are his answers, in order: none is missing, and none was taken twice."""
    stored = [
        (action.do, set(action.cards))
        for seat in HandSeat.objects.filter(player=robot.player).order_by("hand")
        for action in seat.hand.actions()
        if action.seat == seat.seat
    ]
    assert stored == [(each["do"], set(each.get("cards", ()))) for each in robot.answers.values()]


def play_with_repeats(cluster):
    with crowd_for(cluster, robot_class=Repeater) as crowd:
        hands_of_first = HandSeat.objects.filter(player=crowd.robots[0].player)
        crowd.wait_until(lambda: hands_of_first.count() > 1, "late commands to reach a new hand")
        guarantees.check_all(cluster, crowd)
        for robot in crowd.robots:
            check_each_answer_counted_once(robot)


def test_repeats_on_sqlite(on_sqlite):
    play_with_repeats(on_sqlite)


def test_repeats_across_two_processes(on_postgres):
    play_with_repeats(on_postgres)
