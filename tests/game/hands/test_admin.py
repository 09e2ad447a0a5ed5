from unittest.mock import patch

from django.utils import timezone

from game.hands import venues
from game.hands.models import Hand
from tests.game.daily.support import prepare_day
from tests.support.hands import store_win
from tests.support.players import make_player


def test_the_list_asks_once_whether_a_hand_is_secret(admin_client):
    secret = prepare_day(timezone.now(), for_guests_too=False)[0].attempts.first().hand
    public = store_win(make_player())
    with patch.object(venues, "is_secret", wraps=venues.is_secret) as asked:
        page = admin_client.get("/admin/game/hand/").text
    assert asked.call_count == Hand.objects.count()
    assert [f'href="/hands/{hand.slug}/"' in page for hand in (secret, public)] == [False, True]
