import pytest

from accounts.coins import statement
from game import wording
from game.pages import coins
from tests.accounts.support import client_of
from tests.support.hands import store_hand
from tests.support.players import make_player

pytestmark = pytest.mark.django_db


def hand_lines(player):
    return coins.statement_lines(player, list(statement.rows_of(player).reverse()))[1:]


@pytest.mark.parametrize("landlord", [0, 1, 2])
def test_each_line_of_a_hand_names_the_room_and_the_other_side(landlord):
    players = [make_player() for _ in range(3)]
    room = store_hand(players, landlord=landlord).room
    for seat, player in enumerate(players):
        lines = hand_lines(player)
        assert len(lines) == (2 if seat == landlord else 1)
        for line in lines:
            other = line.row.source if line.change > 0 else line.row.target
            assert (line.detail, line.opponent) == (room.name, other.nickname)


def test_the_page_names_bots_and_keeps_a_nickname_as_text(settings):
    settings.LANGUAGE_CODE = "en"
    player = make_player()
    store_hand([player, make_player("<i>Al"), None], landlord=0, winner=0)
    page = client_of(player).get("/account/statement/").text
    for name in ("&lt;i&gt;Al", wording.bot_name(2)):
        assert f"Won from <bdi>{name}</bdi>" in page
