from datetime import date

import pytest
from django.db import IntegrityError

from accounts import rows
from accounts.models import Player, Task, TaskProgress
from game.models import Career, Hand, HandSeat, Room
from tests.support.hands import store_win
from tests.support.players import make_player

pytestmark = pytest.mark.django_db


def values(row):
    found = {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}
    return {name: (value, type(value)) for name, value in found.items()}


@pytest.mark.parametrize("model", [Player, Task, TaskProgress, Career, Hand, HandSeat, Room])
def test_a_row_reads_just_as_through_the_orm(model):
    for _ in range(2):
        store_win(make_player())
    expected = list(model.objects.order_by("pk"))
    found = rows.fetch(model, model._meta.pk.column, [row.pk for row in reversed(expected)])
    assert len(found) >= 2
    assert list(map(values, found)) == list(map(values, expected))


def test_an_update_writes_only_the_named_columns_of_the_given_rows():
    anna, boris, carl = (make_player(experience=1) for _ in range(3))
    anna.experience, boris.experience, anna.is_staff = 20, 30, True
    rows.update([anna, boris], ["experience"])
    stored = Player.objects.filter(pk__in=[anna.pk, boris.pk, carl.pk]).order_by("pk")
    assert list(stored.values_list("experience", "is_staff")) == [
        (20, False),
        (30, False),
        (1, False),
    ]


def test_an_insert_adds_rows_or_replaces_those_with_the_same_key():
    anna, boris = make_player(), make_player()
    Career.objects.create(player=anna, hands=1, wins=1)
    careers = [
        Career(player=anna, hands=2, results={"classic": "斗"}, day=date(2030, 3, 1)),
        Career(player=boris, hands=3),
    ]
    rows.insert(careers, replacing=["player_id"])
    assert list(map(values, Career.objects.order_by("pk"))) == list(map(values, careers))
    with pytest.raises(IntegrityError):
        rows.insert(careers)
