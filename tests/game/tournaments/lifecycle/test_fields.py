"""Whole tournaments of every size.

With DDZ_TEST_LONG=1 they have the daily event's stages, and every move is made at its deadline.
"""

import os

import pytest

from game.tournaments.models import Event, Stage, Tournament
from tests.game.tournaments.simulation import (
    Simulation,
    assert_clean_audit,
    assert_complete,
    coins_of,
)

IS_LONG = bool(os.environ.get("DDZ_TEST_LONG"))
SHORT_STAGES = [
    {"format": "knockout", "rounds": 1, "survivors": 5},
    {"rounds": 1, "survivors": 3, "carry": "scaled"},
    {"rounds": 1, "carry": "reset"},
]


def stages():
    if not IS_LONG:
        return SHORT_STAGES
    names = [f.name for f in Stage._meta.fields if f.name not in ("id", "event", "position")]
    return list(Event.objects.get(start="daily").stages.values(*names))


@pytest.mark.parametrize("size", [*range(3, 41), 300])
def test_any_field_ends_with_a_complete_ranking_and_a_clean_audit(db, size):
    sim, people = Simulation(seed=size), size if size in (3, 4, 5, 300) else 1 + size // 20
    tournament = sim.open(stages(), most_players=size, least_players=1, bots_fill=True)
    players = sim.enter(tournament, people)
    (sim.run_by_the_clock if IS_LONG else sim.run_quickly)(tournament)

    assert_complete(tournament, size)
    assert_clean_audit()
    places = [player.entries.get().place for player in players]
    assert coins_of(players) == [4900 + {1: 200, 2: 100}.get(place, 0) for place in places]


@pytest.mark.parametrize("name", ["Quick Three", "Knockout Twelve"])
def test_one_person_is_enough_for_the_shipped_events_that_start_on_demand(sim, name):
    tournament = Tournament.objects.get(event__name_en=name)
    sim.enter(tournament, 1)
    (sim.run_by_the_clock if name == "Quick Three" else sim.run_quickly)(tournament)
    assert_complete(tournament, tournament.terms.most_players)
    assert_clean_audit()


def test_no_shipped_event_pays_out_more_than_its_fees(db):
    assert sorted(Event.objects.values_list("start", "most_players")) == [
        ("daily", 30),
        ("when_full", 3),
        ("when_full", 12),
    ]
    for event in Event.objects.all():
        event.full_clean()
        assert event.bots_fill
        assert sum(event.terms().prizes) <= event.fee * event.most_players
