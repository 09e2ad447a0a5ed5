"""Whatever figures the admin accepts, hands and tournaments are played to their end."""

from contextlib import contextmanager
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.contrib import admin
from django.db import connection, models, transaction
from django.forms import model_to_dict, modelform_factory
from hypothesis import example, given, settings
from hypothesis import strategies as st

from accounts.auth import guests
from accounts.club.models import EntryCode
from accounts.models import Economy, Pet, Player, Task
from accounts.progress import daily_reward, pets, tasks
from game.engine import Phase
from game.pages import coins
from game.programs.models import ProgramSettings
from game.ranked.models import RankedSettings
from game.rooms import venue as rooms
from game.rooms.admin import EconomyForm, RoomForm
from game.rooms.models import Room
from game.tables.play import moves
from game.tournaments.admin.forms import EventForm, StageForm
from game.tournaments.models import Event, Stage
from tests.accounts.support import NOON, fresh, play
from tests.game.tournaments.simulation import Simulation, assert_clean_audit, assert_complete
from tests.support.hands import chooser
from tests.support.players import make_player

pytestmark = pytest.mark.django_db
EDITED = (Economy, Task, Pet, Room, Event, Stage, RankedSettings, EntryCode, ProgramSettings)
ON_POSTGRESQL = {"PositiveSmallIntegerField": 2**15, "PositiveIntegerField": 2**31}
FORTUNE = 10**9


def ranges(model):
    """The least and the most that each of a model's figures may be."""
    found = {}
    for field in model._meta.fields:
        if isinstance(field, models.IntegerField) and field.editable and not field.primary_key:
            limits = [(each.code, each.limit_value) for each in field.validators]
            if field.choices:
                found[field.name] = (min(dict(field.choices)), max(dict(field.choices)))
            else:
                least = max(n for code, n in limits if code == "min_value")
                found[field.name] = (least, min(n for code, n in limits if code == "max_value"))
    return found


def extremes(model):
    return st.fixed_dictionaries({key: st.sampled_from(two) for key, two in ranges(model).items()})


def all_at(end, model):
    return {name: end(two) for name, two in ranges(model).items()}


def form_for(row, figures, form=None):
    form = modelform_factory(type(row), exclude=["event"], **{"form": form} if form else {})
    return form(model_to_dict(row) | figures, instance=row)


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def test_every_editable_figure_has_a_limit_that_postgresql_can_hold():
    adding = SimpleNamespace(user=Player(is_superuser=True))
    editable = {m for m, page in admin.site._registry.items() if page.has_change_permission(adding)}
    assert {model for model in editable if ranges(model)} <= {*EDITED}
    for model in EDITED:
        for name, (least, most) in ranges(model).items():
            size = ON_POSTGRESQL.get(model._meta.get_field(name).get_internal_type(), 2**31)
            assert -size <= least <= most < size, (model, name)


def play_in(room):
    sim, player = Simulation(), make_player(coins=2 * FORTUNE, experience=10**6)
    table_id = rooms.sit(sim.tables, player, room)
    sim.connect(table_id, [player])
    table = sim.deal(table_id)
    seat = table.seat_of(player.pk)
    choose = chooser(landlord=seat, winner=seat)

    def play_on(draft, until=None):
        while (hand := draft.table.running_hand) and hand.state.phase is not until:
            moves.perform(draft, choose(hand.state))

    sim.now_ms = table.hand.asked_ms
    sim.change(table_id, play_on, until=Phase.PLAYING)
    sim.tick(table_id)  # so that a clock runs out too
    assert sim.change(table_id, play_on).outcomes
    return fresh(player)


@settings(max_examples=10)
@given(extremes(Room), st.sampled_from(["novice", "happy"]))
@example(all_at(max, Room), "novice")
@example(all_at(max, Room), "happy")
def test_a_room(figures, slug):
    with undone():
        # The form refuses these two the other way round.
        for low, high in (("rate", "least_coins"), ("farmer_cap", "landlord_cap")):
            figures = figures | {high: max(figures[low], figures[high])}
        assert play_in(form_for(Room.objects.get(slug=slug), figures, RoomForm).save()).has_played
        assert_clean_audit()


@settings(max_examples=8)
@given(extremes(Event), st.lists(extremes(Stage), min_size=1, max_size=2), st.data())
def test_an_event(figures, stages, data):
    """Fields and stages are kept short; the tournaments' own tests have the large ones."""
    with undone():
        for stage in stages:
            stage |= {
                "format": data.draw(st.sampled_from(["fixed", "knockout"])),
                "carry": data.draw(st.sampled_from(["whole", "scaled", "reset"])),
                "rounds": min(stage["rounds"], 2),
            }
            assert form_for(Stage(), stage, StageForm).is_valid()
        figures |= {"bots_fill": True, "least_players": 1, "prizes": f"{FORTUNE} {FORTUNE} 0"}
        figures["most_players"] = min(figures["most_players"], 4)
        assert form_for(Event(name_zh="赛", name_en="Cup"), figures, EventForm).is_valid()
        sim = Simulation()
        tournament = sim.open(
            [{k: v for k, v in stage.items() if k != "position"} for stage in stages], **figures
        )
        sim.sign_up(tournament, make_player(coins=FORTUNE, experience=10**6))
        sim.run_quickly(tournament)
        assert_complete(tournament, figures["most_players"])
        assert_clean_audit()


@settings(max_examples=20)
@given(extremes(Economy))
@example(all_at(min, Economy) | {"starting_coins": 199})
@example(all_at(min, Economy) | {"relief_below": 150, "relief_coins": 50, "relief_per_day": 9})
@example(all_at(min, Economy) | {"relief_below": 151, "relief_coins": 50, "relief_per_day": 9})
def test_the_economy_is_accepted_just_when_a_new_player_can_enter_a_room(figures):
    with undone():
        is_accepted = form_for(Economy.current(), figures, EconomyForm).is_valid()
        Economy.objects.update(**figures)
        player = guests.create_guest(NOON)
        while player.coins < 200 and coins.relief_status(player, NOON).can_claim:
            player.coins = coins.claim_relief(player.pk, NOON).target_balance
        if figures["sign_in_coins"]:
            player.coins = daily_reward.claim(player.pk, NOON).target_balance
        can_enter = any(not room.obstacle(player, NOON) for room in Room.objects.all())
        claims_nothing = figures["relief_per_day"] and not figures["relief_below"]
        assert is_accepted == (can_enter and not claims_nothing)


@pytest.mark.parametrize("end", [min, max])
def test_a_task_and_a_pet(end):
    task = form_for(Task.objects.filter(goal="win", scope="").first(), all_at(end, Task)).save()
    pet = form_for(Pet.objects.first(), all_at(end, Pet)).save()
    player = make_player(coins=0, experience=10**6)
    play(player, win=task.needed)
    tasks.claim(player.pk, task.pk, NOON)
    pets.adopt(player.pk, pet.pk, NOON)
    assert fresh(player).coins == task.reward - pet.price


@pytest.mark.skipif(connection.vendor != "sqlite", reason="only SQLite can hold such figures")
def test_figures_that_an_older_site_holds():
    huge = 2**63 - 1
    Room.objects.update(experience=huge)
    assert 10**6 < play_in(Room.objects.first()).experience < 2 * 10**6

    event = Event.objects.get(name_en="Daily Cup")
    order = list(event.stages.all())[::-1]
    for place, stage in enumerate(order):
        event.stages.filter(pk=stage.pk).update(position=huge - 5 + place)
    Event.objects.update(experience=huge, position=huge)
    player = make_player(experience=huge)
    migration = import_module("game.migrations.0005_figures_in_range")
    migration.bring_into_range(apps, SimpleNamespace(connection=connection))
    assert list(event.stages.all()) == order
    for model in (Room, Event, Stage):
        for row in model.objects.all():
            row.clean_fields()
    play(player, experience=100)
    assert fresh(player).level == 50
