"""A tournament whose server is killed between rounds, during them, and in each of its own steps."""

from collections import Counter

from django.utils import timezone

from accounts.models import Reason, Transfer
from game.hands.models import Hand
from game.tables.models import TableRow
from game.tournaments.lifecycle import entries
from game.tournaments.models import Seat, Tournament
from tests.chaos import guarantees
from tests.chaos.crowd import Crowd
from tests.support.events import open_tournament

STAGES = [{"format": "knockout", "rounds": 1}, {"rounds": 1, "carry": "scaled"}]
PRIZES = [300, 150, 100, 50]


def field_of_six(cluster):
    """Five people and a bot, so there are people at every table and among the winners."""
    tournament = open_tournament(
        STAGES,
        least_players=5,
        most_players=6,
        bots_fill=True,
        bot_wait_s=0,
        bot_pause_ms=30,
        break_s=2,
        prizes=" ".join(map(str, PRIZES)),
    )
    return tournament, Crowd.of(cluster, [None] * 5)


def sign_up(crowd, tournament):
    for robot in crowd.robots:
        entries.sign_up(tournament.pk, robot.player.pk, timezone.now())


def restart_until(node, moment):
    """The trap is set while the process loads, since it may get there as soon as it is up."""
    node.launch()
    node.kill_at(moment)


def state_of(tournament):
    tournament.refresh_from_db()
    return tournament.round, tournament.is_in_break


def check_the_end(cluster, crowd, tournament):
    finished = Tournament.objects.filter(pk=tournament.pk, status=Tournament.Status.FINISHED)
    crowd.wait_until(finished.exists, "the tournament to end")
    assert Counter(Seat.objects.values_list("round", flat=True)) == {1: 6, 2: 3}
    assert TableRow.objects.count() == Hand.objects.filter(status="finished").count() == 3
    field = list(tournament.field())
    assert [entry.place for entry in field] == [1, 2, 3, 4, 5, 6]
    paid = Transfer.objects.filter(reason=Reason.PRIZE).order_by("-amount")
    won = [(e.player_id, prize) for e, prize in zip(field, PRIZES, strict=False) if e.player_id]
    assert list(paid.values_list("target", "amount")) == won
    guarantees.check_sights(crowd)
    guarantees.check_nobody_charged(cluster)
    for node in cluster.nodes:
        assert "Traceback" not in node.log, node.log
    cluster.audit()


def test_one_process_on_sqlite_killed_at_every_step_of_a_tournament(on_sqlite):
    (node,) = on_sqlite.nodes
    tournament, crowd = field_of_six(on_sqlite)
    with crowd:
        sign_up(crowd, tournament)
        node.kill_at("round_seated")
        assert (state_of(tournament), TableRow.objects.count()) == ((1, True), 0)

        node.start()
        crowd.see_moves()
        node.kill_at("move_committed")
        assert state_of(tournament) == (1, False)

        restart_until(node, "round_ended")
        assert (state_of(tournament), tournament.remaining().count()) == ((1, False), 6)

        restart_until(node, "break_begun")
        assert (state_of(tournament), tournament.remaining().count()) == ((2, True), 3)

        restart_until(node, "prize_paid")
        assert not Transfer.objects.filter(reason=Reason.PRIZE).exists()

        node.start()
        check_the_end(on_sqlite, crowd, tournament)


def test_two_processes_on_postgres_take_a_tournament_over_from_each_other(on_postgres):
    first, second = on_postgres.nodes
    tournament, crowd = field_of_six(on_postgres)
    with crowd:
        sign_up(crowd, tournament)
        crowd.see_moves()
        first.kill()
        first.start()
        crowd.wait_until(lambda: state_of(tournament)[0] == 2, "the first round to end")
        second.kill()
        check_the_end(on_postgres, crowd, tournament)
