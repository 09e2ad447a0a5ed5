"""Eight people do anything, in any order. The audit stays clean, and the match can go on."""

from contextlib import suppress
from random import Random

import pytest

from accounts.refusals import Refusal
from game.private import turns
from game.private.live_match import match_of
from game.tables import audit
from tests.game.private.support import frame, make_table, queue_up
from tests.game.private.turns.support import get_ready, play_out, take_turn
from tests.game.tables.world import Seated
from tests.support.players import make_player

STEPS = 150


def whim(world, random, person):
    table, other = person.table, random.choice(person.table.company())
    seat = table.seat_of(other.player_id)
    acts = [
        *[lambda: queue_up(person, person.player), lambda: take_turn(person), person.connect] * 3,
        *[lambda: get_ready(Seated(world, p, table.id) for p in world.everyone)] * 2,
        *[lambda: world.finish(table.id, "easy")] * 2,
        person.leave,
        person.disconnect,
        lambda: world.wait(random.choice([1000, 6000, 31_000])),
        lambda: person.send("sitout", on=random.random() < 0.6),
        lambda: person.send("giveway", rule=random.choice(["turn", "loser"])),
        lambda: person.send("addbot", seat=random.randrange(len(table.seats)), level="easy"),
        lambda: person.send("handover", seat=seat, label=other.label, to=world.everyone[-1].pk),
    ]
    with suppress(Refusal):
        random.choice(acts)()


@pytest.mark.parametrize("choices", [{}, {"way": "house"}, {"way": "two", "mode": "two"}], ids=str)
def test_nothing_that_people_do_stops_the_match_or_spoils_its_scores(world, choices):
    random, host = Random(str(choices)), make_table(world, hands=3, bot_level="easy", **choices)
    people = [host, *(Seated(world, make_player(), host.table_id) for _ in range(7))]
    world.everyone = [person.player for person in people]
    for person in people[1:5]:
        queue_up(host, person.player)
    for _ in range(STEPS):
        whim(world, random, person := random.choice(people))
        table, match = host.table, match_of(host.table)
        ids = [who.player_id for who in table.company()]
        assert table.people()
        assert len(set(ids)) == len(ids) <= turns.MOST_PEOPLE
        assert {match.acting_host_id, *match.resting_ids, *match.missed_calls} <= set(ids)
        assert sum(score.points for score in match.scores) == 0
        assert list(audit.findings([table.id])) == []
        assert frame(table, person.player)

    world.finish(host.table_id, "easy")
    for person in people:
        with suppress(Refusal):
            queue_up(host, person.player).send("sitout", on=False)
    for person in people * 2:
        with suppress(Refusal):
            take_turn(person)
    get_ready(people)
    play_out(world, host)
