"""A host changes DDZ_TIME_ZONE, or restores the site where it is set otherwise."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import permutations

import pytest
from django.db.models import F

from accounts.coins import relief
from accounts.models import Economy, Reason, Task, Transfer
from accounts.progress import daily_reward, tasks
from accounts.refusals import Refusal
from game import audit
from game.daily import days
from game.hands.models import Career
from tests.accounts.support import play
from tests.game.daily.support import prepare_day
from tests.support.hands import store_loss, store_win
from tests.support.players import make_player

pytestmark = pytest.mark.django_db
# At this moment it is Monday in the first, Sunday in the second and Saturday in the third.
ZONES = ("Pacific/Kiritimati", "Asia/Shanghai", "Etc/GMT+12")
NOW = datetime(2030, 1, 6, 11, tzinfo=UTC)


def claim_everything(player, task, now, reliefs=4):
    """Return how many of each kind of payment were made."""
    last = Transfer.objects.order_by("pk").last()
    play(player, now, win=1)
    for claim in (
        lambda: daily_reward.claim(player.pk, now),
        lambda: tasks.claim(player.pk, task.pk, now),
        *[lambda: relief.claim(player.pk, now, lambda player: 0)] * reliefs,
    ):
        with suppress(Refusal):
            claim()
    paid = list(Transfer.objects.filter(pk__gt=last.pk).values_list("reason", flat=True))
    return [paid.count(reason) for reason in (Reason.SIGN_IN, Reason.TASK, Reason.RELIEF)]


@pytest.mark.parametrize(("old", "new"), list(permutations(ZONES, 2)))
def test_a_change_of_zone_pays_nobody_twice_and_breaks_no_run(settings, old, new):
    Economy.objects.update(relief_coins=1, relief_below=10**6)
    player = make_player()
    task = Task.objects.create(name_zh="试", name_en="Trial", goal="win", needed=1, reward=70)
    settings.TIME_ZONE = old
    assert claim_everything(player, task, NOW, reliefs=1) == [1, 1, 1]
    for zone, due in ((new, [0, 0, 2]), (old, [0, 0, 0]), (new, [0, 0, 0])):
        settings.TIME_ZONE = zone
        assert claim_everything(player, task, NOW + timedelta(minutes=1)) == due
    for day in (1, 2, 3):
        paid = claim_everything(player, task, NOW + timedelta(days=day))
    assert paid == [1, 1, 3]
    assert Transfer.objects.filter(reason=Reason.SIGN_IN, reference="1").count() == 1


@pytest.mark.parametrize(("old", "new"), [ZONES[::2], ZONES[:0:-1], ZONES[1:]])
def test_the_audit_is_clean_in_any_zone_also_when_play_went_on_in_another(settings, old, new):
    player = make_player(coins=10**6)
    for zone, hours in ((old, (-30, -9, 0)), (new, (0.5, 6))):
        settings.TIME_ZONE = zone
        for hour in hours:
            (store_win if hour else store_loss)(player, now=NOW + timedelta(hours=hour))
        for elsewhere in ZONES:
            settings.TIME_ZONE = elsewhere
            assert list(audit.findings()) == []


def test_the_days_deals_pass_the_audit_when_the_date_goes_back(settings):
    settings.TIME_ZONE = ZONES[0]
    prepare_day(NOW)
    settings.TIME_ZONE = ZONES[1]
    prepare_day(NOW, "another")
    days.close_past_days(NOW)
    assert list(audit.findings()) == []


@pytest.mark.parametrize(
    "damage",
    [
        {"day_coins": F("day_coins") + 1},
        {"day_coins": F("coins_won")},  # with a hand that no zone puts on that day
        {"day_coins": 0},
        {"day": NOW.date() + timedelta(days=2)},
        {"day": NOW.date() - timedelta(days=2)},
        {"day": None},
        {"week_coins": F("day_coins")},
        {"week": NOW.date()},
    ],
)
def test_figures_that_no_zone_explains_are_still_found(damage):
    player = make_player()
    for hours in (-48, -1, 0):
        store_win(player, now=NOW + timedelta(hours=hours))
    Career.objects.update(**damage)
    assert f"statistics have {next(iter(damage))} =" in "\n".join(audit.findings())
