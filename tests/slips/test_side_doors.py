"""Forged addresses, the log and a spent recovery code let nobody in."""

from accounts.auth import throttle
from tests.slips.browser import PASSWORD, browser_at, code_on, running
from tests.support.players import QuickHasher


def test_forged_addresses_buy_few_guesses_and_lock_no_known_browser_out(new_site):
    site, most = new_site(), throttle.STRANGERS_WRONG_PASSWORDS.tries
    site.environment["DDZ_PUBLIC_URL"] = site.url

    def browser_from(address):
        return browser_at(site, **{"X-Forwarded-For": address, "Accept-Language": "en"})

    with running(site):
        owner = browser_from("203.0.113.0")
        owner.register("Owner")
        owner.post("/logout/")
        quick = QuickHasher().encode(PASSWORD, "salt")  # only to spare the test's time
        site.sql(f"UPDATE accounts_player SET password = '{quick}'")
        answers = [
            browser_from(f"203.0.113.{number}").post("/login/", username="Owner", password="guess")
            for number in range(most + 5)
        ]
        assert [path for path, _page in answers] == ["/login/"] * most + [429] * 5
        assert "where you have logged in before" in answers[-1][1]
        right = {"username": "Owner", "password": PASSWORD}
        assert browser_from("198.51.100.1").post("/admin/login/", **right)[0] == 429
        assert owner.post("/login/", **right)[0] == "/"
        assert owner.nickname() == "Owner"


def test_no_link_that_is_still_good_is_logged(new_site):
    site = new_site()
    site.start()
    try:
        guest = (browser := browser_at(site)).become_a_guest()
        link, table_id = browser.link_for_another_device(), browser.sit()
        for path in (link, link[:-3], "/entrance/?code=ABCD2345", f"/tables/{table_id}/join/"):
            site.request(path, method="POST")
            referer = {"Referer": f"https://elsewhere.example{path}", "X-Forwarded-Proto": "https"}
            assert site.request("/login/", referer, method="POST").status == 403
        site.sql("ALTER TABLE accounts_loginlink RENAME TO aside")
        assert site.request(link).status == 500
        site.sql("ALTER TABLE aside RENAME TO accounts_loginlink")
        (laptop := browser_at(site)).post(link)
        assert laptop.nickname() == guest
    finally:
        site.stop()
    for line in ("set.): /continue/***/", "Error: /continue/***/", "example/entrance/?***"):
        assert line in site.log
    assert [each for each in (link[10:20], "ABCD2345", table_id) if each in site.log] == []


def test_nor_is_one_logged_while_debugging(new_site):
    site = new_site(DDZ_DEBUG="1")
    with running(site):
        assert site.request("/continue/0123abcd/", method="POST").status == 403
    assert "/continue/***/" in site.log
    assert "0123abcd" not in site.log


def test_a_spent_recovery_code_is_good_only_for_a_double_click(new_site):
    site = new_site()
    with running(site):
        code = browser_at(site).register("Owner")
        form = {"code": code} | dict.fromkeys(["password", "password_again"], "a new phrase")
        first, second = (code_on(browser_at(site).post("/recover/", **form)[1]) for _ in range(2))
        assert len({first, second} - {None}) == 2
        site.sql("UPDATE accounts_recoverycode SET made_at = datetime(made_at, '-1 minute')")
        before = site.sql("SELECT digest FROM accounts_recoverycode")
        assert (late := browser_at(site)).post("/recover/", **form)[0] == "/recover/"
        assert late.nickname() is None
        assert site.sql("SELECT digest FROM accounts_recoverycode") == before
