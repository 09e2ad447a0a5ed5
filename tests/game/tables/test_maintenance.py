"""Closed for maintenance, at every kind of table."""

import pytest
from django.contrib.admin.models import LogEntry
from django.utils import timezone

from accounts.club import maintenance
from game.daily import venue
from game.hands.models import Hand
from game.private.live_match import match_of
from game.private.venue import PAUSE_MS
from game.tables.models import Claim, TableRow
from game.tables.state.snapshot import Closure, Stage
from tests.game.daily.support import prepare_day
from tests.game.private.support import form_data, join, make_table
from tests.game.ranked.support import seek
from tests.game.tables.world import Seated
from tests.support.club import operator_who_may, set_site
from tests.support.events import open_tournament
from tests.support.news import OpenPage, words
from tests.support.players import client_of, make_player

pytestmark = pytest.mark.usefixtures("calendar")
PAGE = "/admin/club/maintenance/1/change/"


@pytest.fixture
def admin(world):
    return client_of(operator_who_may("change_maintenance"))


def test_a_running_hand_finishes_and_then_it_is_safe_to_stop(world, admin):
    people = world.lead()
    at_table = OpenPage(client_of(people[0].player).get(f"/tables/{people[0].table_id}/"))
    response = admin.post(PAGE, {"note": "Back at <ten>"}, follow=True)
    assert "Do not stop the site yet. 1 hand is running." in words(response)
    assert "no new ones start. Back at <ten>" in words(at_table.news())
    assert OpenPage(response, people[0].player).news() == ""
    page = OpenPage(response, response.wsgi_request.user)
    assert "Do not stop" in page.news()
    world.finish(people[0].table_id)
    assert "It is safe to stop the site." in page.news()
    for person in people:
        person.ready()
    assert people[0].table.closure is Closure.MAINTENANCE
    assert [hand.status for hand in Hand.objects.all()] == ["finished"]
    assert not Claim.objects.exists()
    admin.post(PAGE, {"reopen": ""})
    assert "maintenance" not in words(at_table.news())
    assert world.deal()[0].table.running_hand


def sit_for_the_day(world):
    player, deal = make_player(), prepare_day(timezone.now())[0]
    seated = Seated(world, player, venue.sit(world.tables, player, deal))
    seated.connect()
    return seated


@pytest.mark.parametrize("sit", [lambda world: world.sit(), seek, sit_for_the_day])
def test_one_who_slips_into_a_seat_gets_no_deal(world, sit):
    seated = sit(world)
    set_site(maintenance_since=timezone.now())
    world.wait(1000)
    assert (seated.table.closure, seated.claim) == (Closure.MAINTENANCE, None)
    assert not seated.player.hand_seats.exists()


@pytest.mark.parametrize("sit", [lambda world: world.sit(), seek, sit_for_the_day, make_table])
def test_no_table_is_opened_whoever_asks(world, sit):
    set_site(maintenance_since=timezone.now())
    with pytest.raises(maintenance.Closed):
        sit(world)
    assert (TableRow.objects.count(), Claim.objects.count()) == (0, 0)


def test_a_private_match_keeps_its_seats_and_scores_however_long_it_takes(world, admin):
    people = [host := make_table(world), join(host), join(host)]
    world.wait_for(lambda: host.table.running_hand)
    world.finish(host.table_id)
    for person in people:
        person.ready()
    scores = [person.occupant.tally for person in people]
    assert host.table.stage is Stage.SHUFFLING
    admin.post(PAGE, {"note": ""})
    assert host.table.stage is Stage.WAITING
    for person in people:
        person.disconnect()
    for _ in range(2):
        world.skip(PAUSE_MS - 30_000)
        world.wait(20_000)
    assert "paused for maintenance" in client_of(host.player).get(f"/tables/{host.table_id}/").text
    admin.post(PAGE, {"reopen": ""})
    world.skip(PAUSE_MS - 30_000)
    world.wait(1000)
    for person in people:
        person.connect()
    world.wait_for(lambda: host.table.running_hand)
    assert [person.occupant.tally for person in people] == scores != [0, 0, 0]
    assert match_of(host.table).hands_played == 1


def test_each_way_to_a_new_game_says_why_not(world):
    set_site(maintenance_since=timezone.now())
    day, client = prepare_day(timezone.now())[0].day_id, client_of(make_player())
    sign_up = f"/tournaments/{open_tournament().slug}/sign-up/"
    for path in ("/play/", "/ranked/play/", f"/daily/{day}/1/play/", "/friends/", sign_up):
        assert "no new game can start yet" in client.post(path, form_data(), follow=True).text, path
    assert not Claim.objects.exists()


def test_it_takes_its_permission_and_each_change_is_logged_once(world, admin):
    other = client_of(operator_who_may("change_sitesettings"))
    assert other.post(PAGE, {"note": ""}).status_code == 403
    assert not maintenance.is_on()
    for form in ({"note": "Soon"}, {"note": "Soon"}, {"reopen": ""}, {"reopen": ""}):
        admin.post(PAGE, form)
    log = [entry.change_message for entry in LogEntry.objects.order_by("pk")]
    assert log == ["Closed for maintenance. Soon", "The site is open again."]
    assert log[0] in admin.get(PAGE.replace("change", "history")).text
