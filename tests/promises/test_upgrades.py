"""Upgrading a site that a release wrote, with the slips that a host can make on the way."""

import os
import signal
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from ddz_site import __version__
from tests.promises.conftest import in_turn
from tests.promises.test_stored_data import audit, serving, url_of
from tests.support import mishaps
from tests.support.site import Site

MIGRATIONS = "SELECT app, name FROM django_migrations ORDER BY id"


def dump(file):
    with closing(sqlite3.connect(file)) as link:
        return list(link.iterdump())


def refusal(outcome):
    assert (outcome.returncode, outcome.stdout, outcome.stderr.count("\n")) == (1, "", 1), outcome
    return outcome.stderr


def test_an_upgrade_first_takes_a_private_backup_that_the_release_can_restore(stored):
    for path in (stored.folder, *stored.folder.iterdir()):
        path.chmod(0o777)
    site = stored.site()
    with serving(site):
        (copy,) = stored.folder.glob("backups/*before-upgrade*")
        secret = [*stored.folder.glob("ddz.sqlite3*"), stored.folder / "secret_key", copy]
        assert len(secret) == 6  # with -wal, -shm and the lock
        assert [file for file in secret if file.stat().st_mode & 0o077] == []
    line = f"Upgrading the site to {__version__}. A backup from before is in {copy}"
    assert site.log.splitlines()[0] == line
    # The release's own backup of that site has these tables, and this key.
    own = stored.folder / "backup.sqlite3"
    schemas = [[row for row in dump(each) if row.startswith("CREATE")] for each in (copy, own)]
    assert schemas[0] == schemas[1]
    for kept in ("ddz_backup", "django_migrations", "accounts_transfer"):
        rows = [[row for row in dump(each) if f'INTO "{kept}"' in row] for each in (copy, own)]
        assert rows[0] == rows[1] != []
    assert "Upgrading" not in site.ddz("migrate").stdout
    assert list(stored.folder.glob("backups/*before-upgrade*")) == [copy]


@in_turn("database", ["sqlite", "postgresql"])
def test_a_killed_upgrade_changes_nothing_and_the_next_start_completes_it(
    stored, database, request
):
    url = url_of(database, request)
    site, kills = stored.site(DATABASE_URL=url), ["die_before_a_migration_is_recorded"]
    if database == "postgresql":
        site.sql((stored.folder / "postgresql.sql").read_text())
    else:
        kills = ["die_in_a_copy", *kills, "die_after_the_last_migration"]
    before = site.sql(MIGRATIONS), dump(stored.folder / "ddz.sqlite3")
    for kill in kills:
        doomed = stored.site(program=mishaps.PROGRAM, DDZ_TEST_MISHAP=kill, DATABASE_URL=url)
        assert doomed.ddz("serve", "--port", "0").returncode == -signal.SIGKILL
        assert (site.sql(MIGRATIONS), dump(stored.folder / "ddz.sqlite3")) == before
    with serving(site):
        assert "老王" in stored.visitor(site, "regular").get("/account/")[1]
    assert site.log.startswith(f"Upgrading the site to {__version__}.")
    if database == "sqlite":
        left = sorted(name[:9] for name in os.listdir(stored.folder / "backups"))  # noqa: PTH208
        assert left == [".lock", "ddz-befor", "ddz-daily"]


def test_a_new_site_that_is_killed_while_it_makes_its_tables_starts_next_time(tmp_path):
    kill = "die_before_a_migration_is_recorded"
    doomed = Site(tmp_path, program=mishaps.PROGRAM, DDZ_TEST_MISHAP=kill)
    assert doomed.ddz("serve", "--port", "0").returncode == -signal.SIGKILL
    done = Site(tmp_path).ddz("migrate", "-v0")
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_without_room_for_a_backup_there_is_no_upgrade(stored):
    site = stored.site(program=mishaps.PROGRAM, DDZ_TEST_MISHAP="fill_the_disk")
    before = dump(stored.folder / "ddz.sqlite3")
    assert "MB more on its disk" in refusal(site.ddz("serve", "--port", "0"))
    assert dump(stored.folder / "ddz.sqlite3") == before


def test_there_is_no_upgrade_under_a_running_release(stored):
    site = stored.site()
    before = site.sql(MIGRATIONS)
    site.sql("DELETE FROM tables_process")
    columns = [name for (name,) in site.sql("SELECT name FROM pragma_table_info('tables_process')")]
    site.sql(f"INSERT INTO tables_process VALUES ({', '.join('0' * len(columns))})")
    with ThreadPoolExecutor() as pool:
        upgrading = pool.submit(site.ddz, "createsuperuser", "--noinput", "--nickname", "Keeper")
        while not upgrading.done():  # the release's heartbeat
            site.sql(f"UPDATE tables_process SET beat_ms = {time.time() * 1000:.0f}")
            time.sleep(0.3)
    assert "still running" in refusal(upgrading.result())
    assert site.sql(MIGRATIONS) == before


@in_turn("zone", ["Pacific/Kiritimati", "Etc/GMT+12"])
def test_the_audit_is_clean_after_a_restore_in_another_time_zone(stored, zone, tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("elsewhere"), DDZ_TIME_ZONE=zone)
    assert site.ddz("restore", stored.folder / "backup.sqlite3").returncode == 0
    audit(site)


def test_the_audit_asks_for_the_upgrade_and_makes_none(stored):
    outcome = stored.site().ddz("audit")
    assert (outcome.returncode, outcome.stderr.count("\n")) == (2, 1)
    assert "An older version wrote this site" in outcome.stderr
    assert not (stored.folder / "backups").exists()
