import re

import pytest

from tests.support.hands import store_win
from tests.support.players import make_player

PAGES = [
    *("/", "/account/", "/account/statement/", "/titles/", "/tasks/", "/pets/", "/players/{pk}/"),
    *("/leaderboard/level/", "/leaderboard/coins/", "/tournaments/", "/admin/game/room/"),
    *("/admin/accounts/player/", "/admin/accounts/transfer/", "/admin/accounts/task/"),
    *("/admin/accounts/pet/", "/admin/accounts/player/{pk}/change/"),
]


@pytest.mark.parametrize("language", ["zh-hans", "en"])
def test_no_large_sum_lacks_separators(db, client, language):
    player = make_player(
        "Al", coins=12_345_678, experience=123_456, is_staff=True, is_superuser=True
    )
    store_win(player)
    client.force_login(player)
    for path in PAGES:
        page = client.get(path.format(pk=player.pk), headers={"Accept-Language": language}).text
        assert re.findall(r"(?a)\b\d{5,}\b", re.sub("<[^>]*>", " ", page)) == [], path
