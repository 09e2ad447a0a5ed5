import pytest

from game.realtime import socket_limits
from game.realtime.allowance import TIDY_EVERY_S, Allowance, Allowances
from game.realtime.models import OpenSocket, Process
from game.tables.play import deadlines
from game.tables.state.changing import Tables

MOST = socket_limits.MOST_FOR_AN_ACCOUNT


@pytest.fixture
def count(db):
    for name in "ab":
        Process.objects.create(id=name, beat_ms=1, healthy_since_ms=1)
    censuses = {name: socket_limits.Census(name) for name in "ab"}
    return lambda name, rows: censuses[name].take({r.id: r for r in rows})


def sockets(process_id, times, *, visitor="7", is_seated=True):
    return [
        OpenSocket(f"{process_id}{at_ms}", process_id, visitor, is_seated, at_ms) for at_ms in times
    ]


def test_the_oldest_goes_whichever_process_has_it(count):
    assert count("a", sockets("a", range(MOST))) == []
    assert count("b", sockets("b", [100]) + sockets("b", [101], visitor="8")) == []
    assert count("a", sockets("a", range(MOST))) == ["a0"]
    assert count("a", sockets("a", range(1, MOST))) == []


def test_watching_never_pushes_out_a_players_own_table(count):
    watching = sockets("a", range(1, MOST + 1), is_seated=False)
    assert count("a", sockets("a", [0]) + watching) == ["a1"]


def test_a_dead_process_leaves_nothing_that_counts(count):
    count("a", sockets("a", [0]))
    count("b", sockets("b", range(1, MOST)))
    Process.objects.filter(pk="b").delete()
    assert count("a", sockets("a", [0, 100])) == []
    socket_limits.forget_dead_processes(Tables(deadlines.outlook_of))
    assert sorted(OpenSocket.objects.values_list("pk", flat=True)) == ["a0", "a100"]
    Process.objects.create(id="b", beat_ms=1, healthy_since_ms=1)  # it was only frozen
    count("b", sockets("b", range(1, MOST)))
    assert count("a", sockets("a", [0, 100])) == ["a0"]


def test_an_allowance_refills_with_time_but_only_to_the_brim():
    now = 0
    allowance = Allowance(3, 2, clock=lambda: now)
    assert [allowance.spend() for _ in range(4)] == [True, True, True, False]
    now = 0.5
    assert [allowance.spend(2), allowance.spend(1), allowance.is_full()] == [False, True, False]
    now = 100
    allowance.give(50)
    assert [allowance.is_full(), allowance.spend(4), allowance.spend(3)] == [True, False, True]


def test_only_a_visitor_whose_allowance_is_full_again_is_forgotten():
    now = 0
    allowances = Allowances(100, 1, clock=lambda: now)
    light, heavy = allowances.of("light"), allowances.of("heavy")
    assert [light.spend(1), heavy.spend(100)] == [True, True]
    now = TIDY_EVERY_S
    assert (allowances.of("light") is light, allowances.of("heavy") is heavy) == (False, True)
