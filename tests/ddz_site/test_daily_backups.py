"""The site's own backups, on a clock that the tests pass in."""

import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import datetime, timedelta
from threading import Event
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import pytest
from django.contrib.admin.models import LogEntry
from django.db import connection
from django.utils import timezone

from ddz_site.backups import daily, kept, taking
from ddz_site.front_page import backups
from tests.support.club import operator_who_may
from tests.support.players import client_of, make_player

on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="only SQLite is backed up")
NOON = datetime(2030, 1, 1, 12, tzinfo=ZoneInfo("Asia/Shanghai"))
HOUR, DAY = timedelta(hours=1), timedelta(days=1)


@pytest.fixture(autouse=True)
def database(settings, tmp_path, monkeypatch):
    """A small file of its own stands for the site's."""
    settings.DATA_DIR, settings.LANGUAGE_CODE = tmp_path, "en"
    file = tmp_path / "ddz.sqlite3"
    run(file, "CREATE TABLE django_migrations (name); PRAGMA journal_mode=WAL")
    monkeypatch.setattr(taking, "database_file", lambda: file)
    monkeypatch.setattr(daily.keeper, "_failure", None)
    return file


def run(file, script):
    with closing(sqlite3.connect(file)) as link:
        link.executescript(script)


def days_kept(now):
    return [f"{backup.taken_at:%m-%d}" for backup in kept.dailies(now)]


def warnings(now):
    return [sign.text for sign in backups.panel(now)["signs"] if not sign.is_well]


def leave_free(monkeypatch, free):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=free))


def test_a_week_of_days_and_six_months_are_kept_and_no_other_file_is_touched():
    kept.folder().mkdir()
    (own := kept.folder() / "ddz-2020-01-01-000000.sqlite3").touch()
    for day in (*range(0, 210, 10), *range(210, 222)):
        for hour in (0, 1):
            daily.keeper.back_up_if_due(now := NOON + day * DAY + hour * HOUR)
    months = ["03-02", "04-01", "05-01", "06-10", "07-10", "08-01"]
    assert days_kept(now) == [*months, *(f"08-{day:02}" for day in range(4, 11))]
    assert own.exists()


def test_a_site_that_was_off_for_a_year_keeps_its_old_backups():
    for day in (0, 1, 400):
        daily.keeper.back_up_if_due(now := NOON + day * DAY)
    assert days_kept(now) == ["01-01", "01-02", "02-05"]


def test_backing_up_again_and_again_keeps_the_days_first_and_the_latest():
    for hour in (0, 1, 2, 2):
        assert daily.keeper.back_up(now := NOON + hour * HOUR, even_if_taken=True)
    assert [backup.taken_at for backup in kept.dailies(now)] == [NOON, now]


def test_a_clock_that_was_once_far_ahead_stops_no_backup():
    for day in (*range(900, 908), 0, 1):
        daily.keeper.back_up_if_due(now := NOON + day * DAY)
    assert days_kept(now) == ["01-01", "01-02"]


def test_of_those_who_find_it_due_together_one_takes_it():
    moments = [NOON + timedelta(seconds=second) for second in range(4)]
    assert all(ThreadPoolExecutor().map(lambda now: daily.Keeper().back_up(now), moments))
    assert days_kept(NOON + HOUR) == ["01-01"]


def test_a_filling_disk_costs_the_oldest_backups_but_none_in_vain(database, monkeypatch):
    for day in range(3):
        daily.keeper.back_up(NOON + day * DAY)
    size, now = database.stat().st_size, NOON + 3 * DAY
    leave_free(monkeypatch, kept.LEAST_SPARE_BYTES - size - 1)
    assert not daily.keeper.back_up(now)
    assert days_kept(now) == ["01-01", "01-02", "01-03"]
    leave_free(monkeypatch, kept.LEAST_SPARE_BYTES)
    assert daily.keeper.back_up(now)
    assert days_kept(now) == ["01-02", "01-03", "01-04"]


@on_sqlite
def test_a_damaged_copy_is_not_kept_and_the_panel_warns_until_one_is_good(db, database):
    run(database, "INSERT INTO django_migrations VALUES ('a')")
    assert warnings(NOON) == ["There is no backup yet."]
    daily.keeper.back_up_if_due(NOON)
    assert warnings(NOON + DAY) == []
    sound = database.read_bytes()
    database.write_bytes(sound[:4096] + b"\xff" * 4096)
    daily.keeper.back_up_if_due(now := NOON + 2 * DAY)
    stale, failed = warnings(now)
    assert "over 2 days old" in stale
    assert "The backup failed" in failed
    database.write_bytes(sound)
    daily.keeper.back_up_if_due(now + HOUR / 2)
    assert days_kept(now + HOUR) == ["01-01"]
    assert len(list(kept.folder().iterdir())) == 2  # with the lock
    daily.keeper.back_up_if_due(now + HOUR)
    assert warnings(now + HOUR) == []


def test_a_copy_is_of_one_moment_though_the_site_writes_at_every_step(database, monkeypatch):
    run(database, "INSERT INTO django_migrations VALUES (zeroblob(40000))")
    monkeypatch.setattr(taking, "PAGES_IN_A_STEP", 1)
    steps = iter(range(100))

    class Writer(Event):
        def is_set(self):
            run(database, f"INSERT INTO django_migrations VALUES ({next(steps)})")

    taking.take(copy := database.with_name("copy"), Writer())
    with closing(sqlite3.connect(copy)) as link:
        assert link.execute("SELECT count(*) FROM django_migrations").fetchone() == (1,)
    assert next(steps) > 10


def test_stopping_gives_up_a_backup_quietly_and_leaves_nothing(caplog):
    keeper = daily.Keeper()
    keeper._stopping.set()
    assert not keeper.back_up(NOON)
    assert ([path.name for path in kept.folder().iterdir()], caplog.text) == ([".lock"], "")


def test_the_latest_backup_from_before_each_of_three_upgrades_is_kept(database):
    taken = []
    for day in range(4):
        run(database, "INSERT INTO django_migrations VALUES ('another')")
        for hour in range(2):
            copy = kept.add_before_upgrade(NOON + day * DAY + hour * HOUR)
        taken.append(copy)
    assert sorted(kept.folder().glob("*.sqlite3")) == taken[1:]


@on_sqlite
def test_only_a_superuser_backs_up_and_downloads(db):
    operator = client_of(operator_who_may("view_tablerow"))
    boss = client_of(make_player(is_staff=True, is_superuser=True))
    assert "no backup yet" in boss.get("/admin/backups/download/", follow=True).text
    assert operator.post("/admin/backups/now/").status_code == 403
    assert "taken just now" in boss.post("/admin/backups/now/", follow=True).text

    assert operator.get("/admin/backups/download/").status_code == 403
    assert client_of(make_player()).get("/admin/backups/download/").status_code == 302
    page = operator.get("/admin/").text
    assert ("taken just now" in page, "/admin/backups/" in page) == (True, False)
    assert not LogEntry.objects.exists()

    (backup,) = kept.dailies(timezone.now())
    assert b"".join(boss.get("/admin/backups/download/")) == backup.path.read_bytes()
    assert backup.path.name in LogEntry.objects.get().change_message


@pytest.mark.skipif(connection.vendor != "postgresql", reason="it is about PostgreSQL")
def test_on_postgresql_backups_are_the_hosts_job(db):
    boss = client_of(make_player(is_staff=True, is_superuser=True))
    assert "run pg_dump every day" in boss.get("/admin/").text
    assert boss.get("/admin/backups/download/").status_code == 404
