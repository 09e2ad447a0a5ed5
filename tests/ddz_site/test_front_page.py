from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.coins import ledger
from accounts.models import Reason
from ddz_site.front_page import health, trends
from game.hands.models import Hand
from game.reports.models import Report
from game.tables.models import TableRow
from tests.game.tables.world import World
from tests.support.club import enrol, operator_who_may, set_site
from tests.support.hands import store_hand
from tests.support.news import words
from tests.support.players import client_of, make_player

pytestmark = pytest.mark.django_db
MIDNIGHT = timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0)
SECOND, DAY = timedelta(seconds=1), timedelta(days=1)


@pytest.fixture(autouse=True)
def _in_english(settings):
    settings.LANGUAGE_CODE = "en"


def test_days_end_at_the_sites_midnight():
    first = MIDNIGHT - 29 * DAY
    for moment in (first - 9 * DAY, first, first - SECOND, MIDNIGHT - SECOND, MIDNIGHT, MIDNIGHT):
        make_player(joined_at=moment, coins=0)
    assert trends.new_players(MIDNIGHT).figures == [1, *[0] * 27, 1, 2]


def test_only_finished_hands_count():
    store_hand([make_player()], stop_after=3), store_hand([make_player()])
    Hand.objects.update(started_at=MIDNIGHT - SECOND)
    assert trends.hands(MIDNIGHT).figures[-3:] == [0, 1, 0]


def test_coins_are_made_and_lost_only_by_the_house():
    one, other = make_player(coins=0).pk, make_player(coins=0).pk
    for ago, source, target, amount, reason in [
        (40, None, one, 1000, Reason.GRANT),
        (2, None, one, 200, Reason.SIGN_IN),
        (1, one, other, 70, Reason.HAND),
        (1, one, None, 50, Reason.HAND),
        (0, None, other, 30, Reason.HAND),
    ]:
        sides = {"source_id": source, "target_id": target}
        ledger.transfer(**sides, amount=amount, reason=reason, key=amount, now=MIDNIGHT - ago * DAY)
    coins = trends.coins(MIDNIGHT)
    assert coins.held.figures == [*[1000] * 27, 1200, 1150, 1180]
    assert coins.flows == [("Hand", 30, 50), ("Daily sign-in", 200, 0)]


def test_health_names_what_is_wrong(settings, monkeypatch, tmp_path):
    def faults(now_ms):
        return [sign.text[:14] for sign in health.signs(now_ms) if not sign.is_well]

    world = World()
    monkeypatch.setattr(health, "LEAST_FREE_BYTES", 0)
    world.sit()
    assert faults(world.now_ms) == []
    TableRow.objects.update(due_ms=world.now_ms)
    settings.DEBUG, settings.REDIS_URL = True, f"unix://{tmp_path}/no-redis"
    wrong = ["No process has", "Tables that ar", "Redis does not", "DDZ_DEBUG is o"]
    assert faults(world.now_ms + 60_000) == wrong


def test_each_panel_takes_its_permission():
    world = World()
    seated = world.sit(make_player("<b>Ming"))
    world.tables.attendance.arrive("a socket", seated.player.pk)
    world.tables.attendance.store(world.now_ms)
    set_site(door="approval"), enrol(make_player(), "waiting")
    for status in ("waiting", "waiting", "dismissed"):
        Report.objects.create(
            accused=seated.player, reporter=seated.player, status=status, created_at=MIDNIGHT
        )
    panels = {
        "view_report": "Reports waiting2",
        "view_player": "Online: 1, of whom 1 at tables <b>Ming Coin room",
        "view_hand": "Hands played, by day 0 today",
        "view_transfer": "Coins made and lost",
        "view_tablerow": "Every table is on time.",
        "view_membership": "Applications waiting1",
    }
    for permission, panel in panels.items():
        page = words(client_of(operator_who_may(permission)).get("/admin/"))
        assert [each for each in panels.values() if each in page] == [panel]
