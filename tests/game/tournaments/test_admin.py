from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission
from django.forms import model_to_dict
from django.test import Client
from django.utils import timezone

from game.tournaments.models import Event, Stage, Tournament
from tests.game.tournaments.simulation import coins_of
from tests.support.players import make_player

EVENTS, TOURNAMENTS = "/admin/tournaments/event/", "/admin/tournaments/tournament/"


def operator(*permissions):
    player = make_player(is_staff=True)
    player.user_permissions.set(Permission.objects.filter(codename__in=permissions))
    client = Client(headers={"Accept-Language": "en"})
    client.force_login(player)
    return client


def save(event=None, stages=None, **changes):
    values = model_to_dict(event or Event(name_zh="新赛", name_en="New")) | changes
    values["once_at_0"], _, values["once_at_1"] = values.pop("when", "").partition(" ")
    rows = list(event.stages.all()) if event else [Stage(**each) for each in stages or []]
    for index, stage in enumerate(rows):
        values |= {f"stages-{index}-{key}": value for key, value in model_to_dict(stage).items()}
    values |= {"stages-TOTAL_FORMS": len(rows), "stages-INITIAL_FORMS": len(rows) if event else 0}
    path = f"{EVENTS}{event.pk}/change/" if event else f"{EVENTS}add/"
    given = {key: value for key, value in values.items() if value is not None}
    return operator("add_event", "change_event").post(path, given, follow=True).text


def test_a_new_event_opens_at_once_even_with_its_stage_left_as_offered(db):
    assert "The house pays the difference" in save(stages=[{}], fee=10, prizes="５００ 0")
    terms = Tournament.objects.get(event__name_en="New", status="open").terms
    assert (terms.prizes, len(terms.stages)) == ((500,), 1)


@pytest.mark.parametrize(
    ("mistake", "error"),
    [
        ({"stages": []}, "at least one stage"),
        ({"stages": [{"survivors": 2}, {}]}, "at least three players"),
        ({"stages": [{}, {"survivors": 6}, {}]}, "Fewer than this"),
        ({"stages": [{"rounds": 0}]}, "greater than or equal to 1"),
        ({"prizes": "1,000"}, "spaces between them"),
        ({"prizes": "5 000"}, "spaces between them"),
        ({"fee": "5.000"}, "A dot could be"),
        ({"stages": [{"base": "1.000"}]}, "A dot could be"),
        ({"prizes": "1 2"}, "larger than the one before"),
        ({"prizes": "9999999999"}, "less than or equal"),
        ({"prizes": "4 3 2 1", "most_players": 3}, "more prizes than players"),
        ({"least_players": 2}, "three players to fill a table"),
        ({"least_players": 13}, "more than the most"),
        ({"most_players": ""}, "required"),
        ({"start": "daily"}, "Say when"),
        ({"start": "weekly", "daily_at": "20:00"}, "Say when"),
        ({"admission": "members"}, "at least one member"),
        ({"prizes_follow_fees": True}, "With no entry fee"),
        ({"prizes_follow_fees": True, "fee": 10**9}, "too large a prize"),
        ({"start": "once", "when": "2020-01-01 10:00"}, "has passed"),
        ({"start": "once", "when": "9999-12-31 23:59"}, "Check the year"),
        ({"when": "0001-01-01 00:00"}, "Check the year"),
    ],
)
def test_a_mistake_is_named(db, mistake, error):
    assert error in save(**{"stages": [{}]} | mistake)
    assert not Event.objects.filter(name_en="New").exists()


def test_an_edit_changes_the_terms_only_until_someone_signs_up_but_always_the_time(sim):
    tournament = sim.open()
    save(tournament.event, fee=150)
    sim.enter(tournament, 1)
    later = timezone.localtime(sim.now + timedelta(days=2))
    assert "keeps the terms" in save(
        tournament.event, fee=200, start="once", when=f"{later:%Y-%m-%d %H:%M:%S}"
    )
    tournament.refresh_from_db()
    assert (tournament.terms.fee, tournament.due_at) == (150, later)


def test_taking_an_event_off_offer_refunds_its_sign_ups(sim):
    tournament = sim.open()
    players = sim.enter(tournament, 2)
    save(tournament.event, is_offered=None)
    assert coins_of(players) == [5000, 5000]
    assert tournament.event.tournaments.get().status == "cancelled"


def test_only_an_event_that_nobody_has_entered_can_be_deleted(sim):
    used, unused, client = sim.open(), sim.open(), operator("delete_event", "view_event")
    sim.enter(used, 1)
    for tournament, status in ((used, 403), (unused, 302)):
        response = client.post(f"{EVENTS}{tournament.event_id}/delete/", {"post": "yes"})
        assert response.status_code == status
    assert not Event.objects.filter(pk=unused.event_id).exists()


def test_a_tournament_that_has_not_started_counts_its_sign_ups(sim):
    tournament = sim.open()
    sim.enter(tournament, 1)
    page = operator("view_tournament").get(TOURNAMENTS, {"q": tournament.slug}).text
    assert '<td class="field-players">1</td>' in page
