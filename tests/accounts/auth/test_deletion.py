from datetime import timedelta
from functools import partial
from types import SimpleNamespace

import pytest
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.sessions.models import Session
from django.core import serializers

from accounts import moderation
from accounts.auth import deletion, login_links, recovery, sightings
from accounts.coins import audit, ledger
from accounts.models import Adoption, ModerationEntry, Pet, Player, TaskProgress, Transfer
from accounts.progress import daily_reward, pets
from game.audit import accounts
from game.hands.models import Career
from game.tables.jobs import HOURLY
from game.tournaments.lifecycle import entries
from game.tournaments.models import Medals
from game.wiring import JOBS
from tests.accounts.support import NOON, PASSWORD, at_once, client_of, fresh, play
from tests.game.tables.world import World
from tests.support.club import enrol
from tests.support.events import open_tournament
from tests.support.jobs import run_jobs
from tests.support.players import make_player

pytestmark = pytest.mark.django_db
LONG_AGO = NOON - timedelta(days=90)
FORM = {"current_password": PASSWORD, "understood": "on"}


def test_deleting_anonymises_and_keeps_the_ledger_whole(boss):
    player = make_player("Secret One", password=PASSWORD)
    pets.adopt(player.pk, Pet.objects.first().pk, NOON)
    play(player, win=1)
    Career.objects.create(player=player)
    Medals.objects.create(player=player)
    moderation.rename(moderation.Order(player.pk, boss, "asked", NOON), "Secret Two")
    LogEntry.objects.log_actions(boss.pk, [player], CHANGE)
    here, there = client_of(player), client_of(player)

    assert here.post("/account/delete/", FORM).url == "/"

    gone = fresh(player)
    assert (gone.coins, gone.is_active, gone.has_usable_password()) == (0, False, False)
    assert (gone.nickname, gone.has_played) == (f"#{player.pk}", False)
    assert (Career.objects.count(), Medals.objects.count()) == (0, 0)
    rows = [row for model in (Player, ModerationEntry, LogEntry) for row in model.objects.all()]
    assert "secret" not in serializers.serialize("json", rows).lower()
    assert (Adoption.objects.count(), TaskProgress.objects.count()) == (0, 0)
    assert there.get("/account/").status_code == 302
    assert Transfer.objects.latest("id").amount == 4000
    assert list(audit.findings()) == []
    assert make_player("Secret Two")


def test_the_audit_finds_whatever_a_deleted_account_has_left():
    player = enrol(make_player())
    recovery.issue(player.pk, NOON), login_links.issue(player.pk, NOON)
    sightings.note(player.pk, "203.0.113.9", NOON)
    open_tournament().event.members.add(player)
    left = {finding.split(".")[-2] for finding in accounts.findings([player.pk])}
    assert left == {"Membership", "RecoveryCode", "LoginLink", "Sighting", "Event_members"}
    deletion.delete_account(player.pk, NOON)
    assert list(accounts.findings([player.pk])) == []


@pytest.mark.parametrize("mistake", [{"current_password": "wrong"}, {"understood": ""}])
def test_deleting_takes_the_password_and_a_tick(mistake):
    player = make_player(password=PASSWORD)
    assert client_of(player).post("/account/delete/", FORM | mistake).context["form"].errors
    assert fresh(player).is_active


def test_a_guest_needs_only_the_tick():
    client_of(guest := make_player(is_guest=True)).post("/account/delete/", {"understood": "on"})
    assert not fresh(guest).is_active
    assert fresh(guest).access_changed_at


def test_who_cannot_delete_the_account_is_told_why(boss):
    playing, seated = make_player(password=PASSWORD), make_player(password=PASSWORD)
    ledger.hold_purses([playing.pk])
    World().sit(seated)
    for player, why in [
        (playing, "Finish your hand"),
        (seated, "Leave your table"),
        (boss, "the role"),
    ]:
        assert why in client_of(player).post("/account/delete/", FORM).text
        assert fresh(player).is_active


def test_only_idle_unengaged_guests_expire():
    idle, broke, busy = (
        make_player(is_guest=True, last_seen_at=LONG_AGO, coins=coins) for coins in (70, 0, 5)
    )
    make_player(is_guest=True, last_seen_at=LONG_AGO + timedelta(seconds=1))
    make_player(last_seen_at=LONG_AGO)
    entries.sign_up(open_tournament(fee=0).pk, busy.pk, NOON)
    assert deletion.delete_idle_guests(NOON) == 2
    assert set(Player.objects.exclude(deleted_at=None)) == {idle, broke}
    returned = Transfer.objects.get(reason="expiry")
    assert (returned.source, returned.target, returned.amount) == (idle, None, 70)


def test_guests_expire_in_bounded_batches():
    for _ in range(3):
        make_player(is_guest=True, last_seen_at=LONG_AGO)
    assert [deletion.delete_idle_guests(NOON, most=2) for _ in range(3)] == [2, 1, 0]


def test_processes_may_expire_guests_together(transactional_db):
    for _ in range(6):
        make_player(is_guest=True, last_seen_at=LONG_AGO)
    assert sum(at_once(*[partial(deletion.delete_idle_guests, NOON)] * 3)) == 6
    assert list(audit.findings()) == []


def test_a_claim_that_races_a_deletion_leaves_no_coins_behind(transactional_db):
    for player in [make_player() for _ in range(4)]:
        at_once(
            *(
                partial(act, player.pk, NOON)
                for act in (deletion.delete_account, daily_reward.claim)
            )
        )
        assert (fresh(player).is_active, fresh(player).coins) == (False, 0)


def test_the_hourly_job_clears_guests_and_expired_sessions():
    guest = make_player(is_guest=True, last_seen_at=LONG_AGO)
    for key, days in [("old", -1), ("live", 1)]:
        Session.objects.create(pk=key, expire_date=NOON + timedelta(days=days))
    run_jobs(
        [job for job in JOBS if job.every_ms == HOURLY],
        SimpleNamespace(now_ms=lambda: NOON.timestamp() * 1000),
    )
    assert (Session.objects.get().pk, fresh(guest).is_active) == ("live", False)
