import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.auth import deletion
from accounts.models import Pet
from accounts.progress import pets
from game.engine import Rules
from tests.game.tournaments.simulation import Simulation
from tests.support.hands import store_hand, store_loss, store_win
from tests.support.players import make_player

pytestmark = pytest.mark.django_db


def visit(client, player, **query):
    return client.get(f"/players/{player.pk}/", query, headers={"accept-language": "en"})


def main_of(response):
    return response.text.partition("<main")[2].partition("</main>")[0]


def hands_on(response):
    return [seat.hand for seat in response.context["hands"].seats]


def test_results_go_by_rule_set_and_role(client):
    player = make_player()
    store_win(player), store_loss(player), store_win(player, rules=Rules.of("happy"))
    assert visit(client, player).context["results"] == [
        ("Classic", [(1, 1), (1, 0), (2, 1)]),
        ("Happy", [(1, 1), (0, 0), (1, 1)]),
        ("In all", [(2, 2), (1, 0), (3, 2)]),
    ]


def test_only_the_owner_gets_the_links_and_the_private_hands(client):
    player = make_player()
    public, private = store_win(player), store_win(player, venue="private")
    store_hand([player], stop_after=9)
    own_links = ('"/account/"', '"/account/statement/"')

    client.force_login(make_player())
    page = visit(client, player)
    assert hands_on(page) == [public]
    assert "tab-pages" not in page.text

    client.force_login(player)
    page = visit(client, player)
    assert hands_on(page) == [private, public]
    assert all(link in page.text for link in own_links)


def test_the_latest_hands_are_shown_in_a_fixed_number_of_queries(client):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            visit(client, player)
        return len(captured)

    player = make_player()
    hands = [store_win(player)]
    with_one = queries()
    hands += [store_win(player) for _ in range(4)]
    pets.adopt(player.pk, Pet.objects.first().pk, timezone.now())
    assert queries() == with_one
    assert hands_on(visit(client, player)) == hands[:1:-1]


def test_a_newcomer_has_a_profile_and_the_name_stays_text(client):
    page = visit(client, make_player("<i>x")).text
    assert "No finished hands yet." in page
    assert "&lt;i&gt;x" in page
    assert "<i>x" not in page


def test_tournaments_are_shown_only_once_one_is_finished(client):
    sim, section = Simulation(), '<section id="places"'
    player, *_ = sim.enter(tournament := sim.open(), 3)
    assert section not in visit(client, player).text
    sim.run_quickly(tournament)
    assert section in visit(client, player).text


def test_a_deleted_or_unknown_player_is_not_found(client):
    player = make_player()
    deletion.delete_account(player.pk, timezone.now())
    assert visit(client, player).status_code == 404
    assert client.get(f"/players/{10**30}/").status_code == 404
