from game.tables.state.snapshot import Stage
from tests.game.private.support import make_table
from tests.game.tables.world import Seated
from tests.support.players import make_player


def play_hand(world, *people):
    before = people[0].table.hands_played
    for each in people:
        each.ready()
    while people[0].table.hands_played == before:  # all may pass
        world.wait_for(lambda: people[0].table.stage is Stage.PLAYING, step_ms=1000)
        world.finish(people[0].table_id)
    return people[0].table


def with_bots(world, **choices):
    host = make_table(world, make_player("Ann"), **choices)
    host.send("addbot", seat=1, level="easy")
    host.send("addbot", seat=2, level="easy")
    return host


def hand_over(host, absent, player):
    """Returns the taker, seated."""
    taker = Seated(host.world, player, host.table_id)
    taker.connect()
    absent.disconnect()
    host.send("handover", seat=absent.seat, label=absent.occupant.label, to=player.pk)
    return taker
