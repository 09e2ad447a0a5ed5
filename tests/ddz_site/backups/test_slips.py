"""A host who never thinks of backups, or does the obvious thing, loses nothing."""

import hashlib
import http.client
import os
import re
import shutil
import signal
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import psutil
import pytest

from ddz_site import __version__
from tests.ddz_site.backups.test_backups import refusal, succeed
from tests.support import head_start, mishaps
from tests.support.client import Visitor
from tests.support.site import Site, wait_until

PASSWORD = "a long enough password"
ENGLISH = {"Accept-Language": "en"}


@contextmanager
def running(site):
    try:
        yield site.start()
    finally:
        site.stop()


def dailies(site):
    return list(site.log_path.parent.glob("backups/ddz-daily-*"))


def superuser(site):
    """Return the headers of a browser that is logged in to the admin."""
    site.environment["DJANGO_SUPERUSER_PASSWORD"] = PASSWORD
    succeed(site, "createsuperuser", "--noinput", "--nickname", "Keeper")
    visitor = Visitor(site.url)
    visitor.post("/admin/login/", username="Keeper", password=PASSWORD)
    return ENGLISH | {"Cookie": "; ".join(map("=".join, visitor.cookies.items()))}


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGHUP], ids=["Ctrl-C", "closed terminal"])
def test_after_a_clean_stop_one_file_is_the_whole_site(tmp_path, tmp_path_factory, how):
    hang_up = signal.signal(signal.SIGHUP, signal.SIG_DFL)  # the tests may be under nohup
    with running(Site(head_start.give(tmp_path))) as site:
        signal.signal(signal.SIGHUP, hang_up)
        guests = [Visitor(site.url) for _ in range(5)]
        for guest in guests:
            guest.sit()
        # So that the site is not the last to close the file, which would hide the fault.
        with closing(sqlite3.connect(tmp_path / "ddz.sqlite3")) as onlooker:
            names = onlooker.execute("SELECT nickname FROM accounts_player ORDER BY id").fetchall()
            site.process.send_signal(how)
            assert site.process.wait(30) == 0
            assert (tmp_path / "ddz.sqlite3-wal").stat().st_size == 0
            shutil.copy(tmp_path / "ddz.sqlite3", elsewhere := tmp_path_factory.mktemp("copy"))
    with running(Site(head_start.give(elsewhere, database=False))) as copy:
        for guest, (name,) in zip(guests, names, strict=True):
            guest.url = copy.url
            assert name in guest.get("/account/")[1]


def test_processes_that_start_together_take_one_private_backup_a_day(tmp_path, tmp_path_factory):
    tmp_path.chmod(0o777)
    sites, umask = [Site(tmp_path) for _ in range(2)], os.umask(0)
    try:
        list(ThreadPoolExecutor().map(Site.start, sites))
        (backup,) = wait_until(lambda: dailies(sites[0]), "the day's backup")
        secret = [*tmp_path.glob("ddz.sqlite3*"), backup.parent, backup]
        assert [file for file in secret if file.stat().st_mode & 0o077] == []
    finally:
        os.umask(umask)
        for site in sites:
            site.stop()
    assert dailies(sites[0]) == [backup]
    assert f"Version {__version__}." in sites[0].log

    stale = backup.rename(backup.with_name("ddz-daily-2020-01-02-030405+0800.sqlite3"))
    with running(Site(tmp_path)) as site:
        wait_until(lambda: len(dailies(site)) == 2, "another day's backup")
    succeed(Site(tmp_path_factory.mktemp("new")), "restore", stale)


def test_a_full_disk_gets_no_backup_and_the_admin_is_warned(tmp_path):
    head_start.give(tmp_path)
    with running(Site(tmp_path, program=mishaps.PROGRAM, DDZ_TEST_MISHAP="fill_the_disk")) as site:
        page = site.request("/admin/", superuser(site)).content.decode()
    assert "There is no backup yet" in page
    assert "too full for another backup" in page
    assert "The backup failed" in site.log
    assert dailies(site) == []


def test_a_download_is_logged_and_waits_for_a_slow_reader(shared_site):
    headers, server = superuser(shared_site), psutil.Process(shared_site.process.pid)
    (backup,) = wait_until(lambda: dailies(shared_site), "the day's backup")
    os.truncate(backup, size := 200 * 2**20)
    assert f"ddz {__version__}" in shared_site.request("/admin/", headers).content.decode()
    before = server.memory_info().rss

    @contextmanager
    def downloading():
        with closing(http.client.HTTPConnection("127.0.0.1", shared_site.port, timeout=30)) as link:
            link.request("GET", "/admin/backups/download/", headers=headers)
            with link.getresponse() as response:
                yield response

    for _ in range(3):  # more than may run at once, so each must give its turn back
        with downloading() as given_up:
            given_up.read(8 * 2**20)
    with downloading() as response, backup.open("rb") as file:
        time.sleep(3)
        assert server.memory_info().rss - before < size / 8
        assert backup.name in response.headers["Content-Disposition"]
        digests = [hashlib.file_digest(each, "sha256").digest() for each in (response, file)]
    assert digests[0] == digests[1]
    assert f"downloads the backup {backup.name}" in shared_site.log
    assert b"Last downloaded by <bdi>Keeper" in shared_site.request("/admin/", headers).content


def test_backup_names_the_file_in_a_folder(shared_site, tmp_path):
    own = shared_site.log_path.parent / "backups"
    for folder, given in ((tmp_path, [tmp_path]), (new := tmp_path / "新", [f"{new}/"]), (own, [])):
        said = succeed(shared_site, "backup", *given)
        (file,) = folder.glob("ddz-2*")
        assert re.fullmatch(r"ddz-\d{4}-\d\d-\d\d-\d{6}\.sqlite3", file.name)
        assert str(file) in said
    assert "No such file" in refusal(shared_site, "backup", f"{tmp_path}/unplugged/ddz/")


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_no_command_touches_a_newer_database(tmp_path, database, request):
    is_sqlite = database == "sqlite"
    url = "" if is_sqlite else request.getfixturevalue("postgres").new_database()
    site = Site(head_start.give(tmp_path), DATABASE_URL=url)
    succeed(site, "migrate")
    site.sql("INSERT INTO django_migrations VALUES (9999, 'game', 'later', '2100-01-01')")
    twice = (
        "from contextlib import suppress; from game.rooms.models import Room\n"
        "with suppress(Exception): Room.objects.count()\n"
        "Room.objects.update(name_en='x')"
    )
    commands = [("serve", "--port", "0"), ("shell", "-v0", "-c", twice)]
    if is_sqlite:
        succeed(site, "backup", tmp_path / "copy")  # which only reads, and may well be wanted
        commands += [("createsuperuser", "--noinput", "--nickname", "Keeper"), ("migrate",)]
        commands += [("flush", "--noinput"), ("clearsessions",), ("changepassword", "Keeper")]
    before = site.sql("SELECT * FROM game_room")
    for command in commands:
        assert f"newer version than {__version__}" in refusal(site, *command)
    outcome = site.ddz("audit")
    assert (outcome.returncode, "newer version" in outcome.stderr) == (2, True)
    assert site.sql("SELECT * FROM game_room") == before
