"""Whatever the host does with folders, ports and keys, a guest keeps the account."""

import asyncio
import re
import sys
from subprocess import Popen

from tests.slips.browser import PASSWORD, browser_at, code_on, running
from tests.support.client import TableClient
from tests.support.site import ROOT, free_port, wait_until

KEY = "SELECT secret_key FROM accounts_siteidentity"
NEW_PASSWORD = dict.fromkeys(["password", "password_again"], "a wholly new phrase")


def test_two_sites_on_one_machine_share_no_cookie(new_site):
    first, second = new_site(), new_site()
    with running(first, second):
        browser = browser_at(first)
        browser.post("/i18n/setlang/", language="en")
        guest, of_first = browser.become_a_guest(), browser.cookies
        assert 'lang="zh' in browser.at(second).get("/")[1].partition("<head")[0]
        browser.become_a_guest()
        browser.post("/i18n/setlang/", language="zh-hans")
        browser.register("Second")
        browser.post("/logout/")
        assert browser.nickname() is None
        assert browser.cookies.items() >= of_first.items()
        assert browser.at(first).nickname() == guest

        # Every cookie that a site sets has its tag, the one with news for the next page too.
        [(tag,)] = first.sql("SELECT cookie_tag FROM accounts_siteidentity")
        seen = set()
        browser.jar.set_cookie = lambda cookie, keep=browser.jar.set_cookie: (
            seen.add(cookie.name),
            keep(cookie),
        )
        browser.register("First")
        purposes = {"sessionid", "csrftoken", "messages", "recovery_code", "known"}
        assert seen >= {f"{purpose}-{tag}" for purpose in purposes}
        assert all(name.endswith(tag) for name in seen)


def test_a_start_with_the_wrong_data_folder_costs_nothing(new_site):
    site, mistyped = new_site(), new_site()
    mistyped.port, mistyped.url = site.port, site.url
    with running(site):
        guest = (browser := browser_at(site)).become_a_guest()
    with running(mistyped):
        assert browser.nickname() is None
        browser.become_a_guest()
    with running(site):
        assert browser.nickname() == guest


def test_trying_out_a_backup_costs_no_guest_who_came_after_it(new_site, tmp_path):
    site = new_site()
    with running(site):
        earlier = (early_browser := browser_at(site)).become_a_guest()
        assert site.ddz("backup", tmp_path / "ddz.sqlite3").returncode == 0
        browser = browser_at(site)
        table_id, later = browser.sit(), browser.nickname()
        copy = new_site(tmp_path / "ddz.sqlite3")
        with running(copy):
            assert early_browser.at(copy).nickname() == earlier
            assert browser.at(copy).nickname() is None
            stand_in = browser.become_a_guest()
            assert browser.at(site).nickname() == later

            async def cards():
                client = await TableClient(browser, table_id).connect()
                await client.until(lambda: client.cards)
                await client.close()
                return client.cards

            assert asyncio.run(cards())
            assert browser.at(copy).nickname() == stand_in
            browser.post("/logout/", sure="")
            assert browser.nickname() is None
        assert browser.at(site).nickname() == later


def test_the_database_file_alone_is_the_whole_site(new_site):
    site = new_site()
    with running(site):
        guest = (browser := browser_at(site)).become_a_guest()
        link = browser.link_for_another_device()
    moved = new_site(site.database)
    with running(moved):
        assert browser.at(moved).nickname() == guest
        (laptop := browser_at(moved)).post(link)
        assert laptop.nickname() == guest


def test_under_another_server_the_site_has_the_same_key_and_cookies(new_site):
    site = new_site()
    with running(site):
        guest = (browser := browser_at(site)).become_a_guest()
        link, names = browser.link_for_another_device(), set(browser.cookies)
    daphne = [sys.executable, "-m", "daphne", "-p", str(site.port), "ddz_site.asgi:application"]
    site.launch = lambda: setattr(site, "process", Popen(daphne, env=site.environment, cwd=ROOT))
    with running(site):
        assert (browser.nickname(), set(browser.cookies)) == (guest, names)
        (laptop := browser_at(site)).post(link)
        assert laptop.nickname() == guest


def test_a_new_key_keeps_guests_log_ins_and_recovery_codes(new_site):
    site = new_site()
    with running(site):
        guest = (browser := browser_at(site)).become_a_guest()
        code = (regular := browser_at(site)).register("Regular")
    site.environment |= {"DDZ_SECRET_KEY": "$ecret of ours", "DDZ_METRICS_TOKEN": "$token"}
    with running(site):
        assert (browser.nickname(), regular.nickname()) == (guest, "Regular")
        assert site.request("/metrics", {"Authorization": "Bearer $token"}).status == 200
        assert code_on(browser_at(site).post("/recover/", code=code, **NEW_PASSWORD)[1])
        assert regular.nickname() is None
        link = browser.link_for_another_device()
    del site.environment["DDZ_SECRET_KEY"]
    with running(site):
        assert site.sql(KEY) == [("$ecret of ours",)]
        (laptop := browser_at(site)).post(link)
        assert (browser.nickname(), laptop.nickname()) == (guest, guest)


def test_processes_that_start_together_in_different_folders_are_one_site(new_site, postgres, redis):
    shared = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
    first, second = new_site(**shared), new_site(**shared)
    with running(first, second):
        guest = (browser := browser_at(first)).become_a_guest()
        link, names = browser.link_for_another_device(), set(browser.cookies)
        assert browser.at(second).nickname() == guest
        assert set(browser.cookies) == names
        (laptop := browser_at(second)).post(link)
        assert laptop.nickname() == guest


def test_a_start_while_the_database_is_down_serves_nobody_and_keeps_no_key(new_site):
    site = new_site(DATABASE_URL=f"postgresql://ddz@127.0.0.1:{free_port()}/ddz")
    outcome = site.ddz("serve", "--port", str(site.port))
    assert (outcome.returncode, outcome.stdout, outcome.stderr.count("\n")) == (1, "", 1)
    assert not site.database.with_name("secret_key").exists()


def test_a_new_host_is_warned_before_the_admin_takes_the_guests_place(new_site):
    site = new_site(DJANGO_SUPERUSER_PASSWORD=PASSWORD)
    assert site.ddz("createsuperuser", "--noinput", "--nickname", "Keeper").returncode == 0
    with running(site):
        browser = browser_at(site, **{"Accept-Language": "en"})
        assert "You are the guest" not in browser.get("/admin/")[1]
        guest = browser.become_a_guest()
        path, page = browser.get("/admin/")
        assert path == "/admin/login/"
        assert f"You are the guest <bdi>{guest}</bdi>" in page
        assert 'href="/register/"' in page
        browser.register("Player")
        assert (
            browser.post(path, username="Keeper", password=PASSWORD, next="/admin/")[0] == "/admin/"
        )


def test_a_member_who_stays_away_is_kept_and_a_link_brings_them_back(new_site):
    site = new_site(DJANGO_SUPERUSER_PASSWORD=PASSWORD)
    assert site.ddz("createsuperuser", "--noinput", "--nickname", "Keeper").returncode == 0
    assert site.ddz("shell", "-c", TWO_IDLE_GUESTS).returncode == 0
    with running(site):
        deleted = "SELECT id FROM accounts_player WHERE deleted_at IS NOT NULL"
        assert wait_until(lambda: site.sql(deleted), "the idle guests to be cleared away") == [(3,)]
        operator = browser_at(site)
        operator.post("/admin/login/", username="Keeper", password=PASSWORD)
        page = operator.post("/admin/accounts/player/2/do/login-link/", reason="a new phone")[1]
        (phone := browser_at(site)).post(re.search(r"/continue/\w+/", page)[0])
        assert phone.nickname() == "Member"
        assert site.sql(deleted) == [(3,)]


TWO_IDLE_GUESTS = """
from tests.support.club import enrol
from tests.support.players import make_player
enrol(make_player("Member", is_guest=True, last_seen_at="2001-01-01T00:00Z"))
make_player("Passer-by", is_guest=True, last_seen_at="2002-01-01T00:00Z")
"""
