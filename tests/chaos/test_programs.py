"""A program's socket on one process, and the person's on another."""

import dataclasses

from game.engine import Do
from game.hands.models import Hand, HandSeat
from game.private import venue
from game.private.views.forms import TableForm
from game.private.ways import WAYS
from game.programs import owning
from game.ranked.models import RatingChange
from game.tables.models import Claim
from game.tables.play import deadlines
from game.tables.state.changing import Tables
from game.tables.state.setup import Pace
from tests.chaos.cluster import PATIENCE_S
from tests.chaos.crowd import Crowd, Robot
from tests.game.programs.support import connected, make_program, set_programs
from tests.support.site import wait_until


class Host(Robot):
    async def send(self, tab, command):
        is_changing_seats = command["do"] == "arrange"  # a host's first button under a result
        await tab.send(**tab.commands("result")[-1] if is_changing_seats else command)


def open_a_quick_table(host):
    form = TableForm(TableForm.defaults())
    form.full_clean()
    setup = dataclasses.replace(form.setup(), pace=Pace(bot_pause_ms=30))
    return venue.open_table(Tables(deadlines.outlook_of), host, setup, hands=9, way=WAYS["third"])


def automatic_moves(program):
    return [
        (seat.hand.slug, action)
        for seat in HandSeat.objects.filter(player=program.pk)
        for action in seat.hand.actions()
        if action.seat == seat.seat and action.do in (Do.AUTO, Do.AUTOPLAY)
    ]


def test_a_match_goes_on_through_the_death_of_the_programs_process(on_postgres):
    (here, there), program = on_postgres.nodes, make_program()
    host = Host([there.url])
    table_id = open_a_quick_table(host.player)
    with connected(here.url, program.token, "easy") as command:
        assert "Connected" in command.stdout.readline()
        assert host.visitor.post(f"/programs/{program.pk}/seat/{table_id}/")[1] == ""
        with Crowd([host]) as crowd:
            crowd.play_hands(1)
            crowd.see_moves()
            here.kill()
            here.start()
            crowd.play_hands(2)
            host.plays_again = False
            assert automatic_moves(program) == []
            owning.revoke_token(program.pk)
            output = command.communicate(timeout=PATIENCE_S)[0]
            crowd.wait_until(lambda: not Claim.objects.filter(pk=program.pk), "its seat to be free")
    assert output.endswith("has been revoked\n")
    for hand in Hand.objects.filter(status=Hand.Status.FINISHED).order_by("pk")[:2]:
        assert f"Hand {hand.slug}" in output
    assert "Traceback" not in here.log + there.log
    on_postgres.audit()


def test_each_gets_its_rated_hands_and_a_newer_connection_to_another_process_wins(on_postgres):
    set_programs(rated_gap_s=0)
    (here, there), first, second = on_postgres.urls, make_program(), make_program()
    with connected(here, first.token, "easy") as older:
        assert "Connected" in older.stdout.readline()
        with (
            connected(there, first.token, "easy", "--rated=2") as one,
            connected(here, second.token, "easy", "--rated=2") as other,
        ):
            assert "has connected again" in older.communicate(timeout=PATIENCE_S)[0]
            outputs = [each.communicate(timeout=PATIENCE_S)[0] for each in (one, other)]
    wait_until(lambda: not Claim.objects.exists(), "their seats to be free")
    for program, output in zip((first, second), outputs, strict=True):
        ratings = RatingChange.objects.filter(player=program.pk).order_by("hand")
        assert [line.split()[-1] for line in output.splitlines()[1:]] == [
            str(change.after) for change in ratings
        ]
        assert (len(ratings), automatic_moves(program)) == (2, [])
    assert "Traceback" not in "".join(node.log for node in on_postgres.nodes)
    on_postgres.audit()
