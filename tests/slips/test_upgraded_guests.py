"""The guests of a site that a release wrote stay logged in, however it comes to today's code."""

import urllib.parse

import pytest

from tests.promises.conftest import as_if_written_today
from tests.slips.browser import browser_at, running

KEY = "SELECT secret_key FROM accounts_siteidentity"


def browser_of(stored, site, name):
    browser = browser_at(site)
    for cookie in stored.facts["cookies"][name].items():
        browser.set_cookie(*cookie)
    return browser


def make_ready(stored, site):
    as_if_written_today(site)
    if "daily" in stored.facts["cookies"]:  # or it may spend seconds on choosing tomorrow's deals
        site.sql("DELETE FROM daily_attempt")


def who_is_still_in(stored, site):
    """The stored guest and the stored registered player, each by their old cookies."""
    make_ready(stored, site)
    with running(site):
        return [name for name in ("guest", "regular") if browser_of(stored, site, name).nickname()]


def test_two_upgraded_sites_no_longer_share_their_cookies(stored, new_site):
    files = [stored.folder / name for name in ("ddz.sqlite3", "secret_key")]
    first, second = new_site(*files), new_site(*files)
    second.sql("DELETE FROM django_session")
    for site in (first, second):
        make_ready(stored, site)
    with running(first, second):
        assert first.sql(KEY) == [(files[1].read_text(),)]
        browser = browser_of(stored, first, "guest")
        browser.set_cookie("django_language", "en")
        old = browser.cookies
        on_an_open_page = {"csrfmiddlewaretoken": old["csrftoken"], "avatar": "pig"}
        _, page = browser._fetch(
            "/account/avatar/", urllib.parse.urlencode(on_an_open_page).encode()
        )
        assert "Your avatar is changed" in page
        guest = browser.nickname()

        assert browser.at(second).nickname() is None
        browser.register("Newcomer")
        assert browser.nickname() == "Newcomer"
        assert browser.at(first).nickname() == guest
        assert browser.cookies.items() >= old.items()  # which an upgrade that is undone needs

        first.sql("UPDATE accounts_player SET last_seen_at = datetime('now', '-1 hour')")
        browser.get("/")
        browser.jar.clear("127.0.0.1", "/", "sessionid")  # as a site on an older release would
        assert browser.nickname() == guest


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_an_upgrade_without_the_key_keeps_the_guests(stored, new_site, database, request):
    url = request.getfixturevalue("postgres").new_database() if database == "postgresql" else ""
    site = new_site(stored.folder / "ddz.sqlite3", DATABASE_URL=url)
    if url:
        site.sql((stored.folder / "postgresql.sql").read_text())
    assert who_is_still_in(stored, site) == ["guest"]


def test_an_upgrade_with_a_key_that_the_release_ignored_keeps_everybody(stored, new_site):
    files = [stored.folder / name for name in ("ddz.sqlite3", "secret_key")]
    site = new_site(*files, DDZ_SECRET_KEY="$ecret")
    assert who_is_still_in(stored, site) == ["guest", "regular"]
    assert site.sql(KEY) == [("$ecret",)]


def test_an_upgrade_revives_no_session_that_a_new_password_had_ended(stored, new_site):
    site = new_site(stored.folder / "ddz.sqlite3", stored.folder / "secret_key")
    site.sql("UPDATE accounts_player SET password = 'another' WHERE NOT is_guest")
    assert who_is_still_in(stored, site) == ["guest"]


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_restoring_a_sites_own_file_takes_the_key_beside_it(stored, new_site, database, request):
    url = request.getfixturevalue("postgres").new_database() if database == "postgresql" else ""
    site = new_site(DATABASE_URL=url)
    outcome = site.ddz("restore", stored.folder / "ddz.sqlite3")
    assert (outcome.returncode, outcome.stderr) == (0, "")
    assert who_is_still_in(stored, site) == ["guest", "regular"]
    assert site.sql(KEY) == [((stored.folder / "secret_key").read_text(),)]


def test_a_backup_of_a_site_that_is_yet_to_be_upgraded_has_its_key(stored, new_site):
    backup = stored.folder / "elsewhere" / "ddz.sqlite3"
    backup.parent.mkdir()
    assert stored.site().ddz("backup", backup).returncode == 0
    assert who_is_still_in(stored, new_site(backup)) == ["guest", "regular"]
