from game.private import turns
from game.private.live_match import match_of
from game.tables.state.snapshot import Stage
from tests.game.private.support import make_table, queue_up
from tests.support.players import make_player

NAMES = ("Ann", "Bob", "Cy", "Dee", "Eve", "Fay")


def company(world, count, **choices):
    """Returns the people in the order in which they came. The first hand has been played."""
    host = make_table(world, make_player(NAMES[0]), **choices)
    people = [host, *(queue_up(host, make_player(name)) for name in NAMES[1:count])]
    play_out(world, host)
    return people


def play_out(world, anyone):
    before = anyone.table.hands_played
    while anyone.table.hands_played == before:  # all may pass
        world.wait_for(lambda: anyone.table.stage is Stage.PLAYING, step_ms=2500)
        world.finish(anyone.table_id, "easy")


def called(table):
    """Names each person who is called, and whoever has that seat."""
    return [
        (table.on_bench(player_id).name, table.seats[seat] and table.seats[seat].name)
        for seat, player_id in turns.calls(table, match_of(table))
    ]


def take_turn(person):
    """Answers the call, and then the seal, as the seat's page does once it has loaded."""
    person.send("taketurn", after=person.table.hands_played)
    if person.seat is not None:
        person.send("randomness", commitment=person.table.commitment_for(person.seat), value="a1")


def get_ready(people):
    for person in people:
        person.ready()


def next_hand(world, people):
    names = [name for name, _giver in called(people[0].table)]
    for person in people:
        if person.player.nickname in names:
            take_turn(person)
    get_ready(people)
    play_out(world, people[0])


def seated(table):
    return {who.name for _seat, who in table.people()}


def waiting(table):
    return [who.name for who in table.bench]
