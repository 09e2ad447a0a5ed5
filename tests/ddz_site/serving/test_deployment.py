"""Two processes on PostgreSQL and Redis, behind the very nginx.conf that the docs give."""

import asyncio
import re
import shutil
import subprocess
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from game.realtime import close_codes, socket_limits
from tests.support import head_start, nginx
from tests.support.client import TableClient, Visitor
from tests.support.servers import Redis
from tests.support.site import Site, free_port, wait_until
from tests.support.sockets import another_tab, close_code, is_open, seated


@pytest.fixture(scope="module")
def cluster(tmp_path_factory, postgres):
    folder, ports = tmp_path_factory.mktemp("cluster"), (free_port(), free_port())
    url = f"https://127.0.0.1:{ports[1]}"
    head_start.give(folder, database=False)
    with ExitStack() as stack:
        settings = {
            "DDZ_PUBLIC_URL": url,
            "DDZ_METRICS_TOKEN": "the-operators",
            "DATABASE_URL": postgres.new_database(),
            "REDIS_URL": stack.enter_context(Redis()).url,
        }
        sites = [Site(folder, **settings) for _ in range(2)]
        sample = nginx.sample(folder, [site.port for site in sites], *ports)
        stack.enter_context(nginx.running(folder, sample))
        for site in sites:  # together, on an empty database
            site.launch()
            stack.callback(site.stop)
        for site in sites:
            site.wait_until_up()
        patch = stack.enter_context(pytest.MonkeyPatch.context())
        patch.setenv("SSL_CERT_FILE", str(folder / "fullchain.pem"))
        yield SimpleNamespace(url=url, plain_url=f"http://127.0.0.1:{ports[0]}", sites=sites)
    for site in sites:
        assert "Traceback" not in site.log, site.log


def test_three_people_play_a_hand_through_nginx_on_both_processes(cluster):
    cluster.sites[0].hurry(bot_wait_s=60)
    visitors = [Visitor(cluster.url) for _ in range(3)]
    seats = [(visitor, visitor.sit("four-wilds")) for visitor in visitors]

    async def run():
        clients = [await TableClient(*seat).connect() for seat in seats]
        deltas, *others = await asyncio.gather(*(client.play_hand() for client in clients))
        assert others == [deltas] * 2
        assert sorted(site.metric("ddz_sockets") for site in cluster.sites) == [1, 2]
        return deltas

    deltas = asyncio.run(run())
    coins = cluster.sites[0].sql(
        "SELECT coins - 5000 FROM accounts_player ORDER BY id DESC LIMIT 3"
    )
    assert sorted(change for (change,) in coins) == sorted(deltas)
    assert all(cookie.secure for cookie in visitors[0].jar)


def test_nginx_logs_no_link_that_lets_someone_in(cluster):
    Visitor(cluster.url).get("/entrance/?code=ABCD2345")
    with pytest.raises(urllib.error.HTTPError, match="404"):
        Visitor(cluster.url).get("/continue/0123abcd/")
    log = cluster.sites[0].log_path.with_name("access.log")
    wait_until(lambda: "GET /continue 404" in log.read_text(), "nginx to log it")
    assert not re.search("ABCD2345|0123abcd", log.read_text())


def test_an_accounts_sockets_are_counted_across_processes(cluster):
    cluster.sites[0].hurry()

    async def run():
        oldest = await seated(cluster.url)
        tabs = [await another_tab(oldest) for _ in range(socket_limits.MOST_FOR_AN_ACCOUNT)]
        assert await close_code(oldest) == close_codes.REPLACED
        assert all(site.metric("ddz_sockets") for site in cluster.sites)
        assert all(await asyncio.gather(*map(is_open, tabs)))

    asyncio.run(run())


def test_the_site_answers_only_at_its_public_address(cluster):
    site = cluster.sites[0]
    with urllib.request.urlopen(f"{cluster.plain_url}/rules/") as page:
        assert page.url == f"{cluster.url}/rules/"
        assert "max-age" in page.headers["Strict-Transport-Security"]
    assert site.request("/", {"X-Forwarded-Proto": "http"}).headers["Location"] == f"{cluster.url}/"
    assert site.request("/", {"Host": "other.example"}).status == 400
    assert site.request("/healthz", {"Host": "10.0.0.5"}).status == 200
    token = {"Authorization": "Bearer the-operators"}
    with pytest.raises(OSError, match="404"):
        urllib.request.urlopen(urllib.request.Request(f"{cluster.url}/metrics", headers=token))


def test_the_proxy_names_the_visitor_and_the_visitor_cannot(cluster):
    site, visitor = cluster.sites[0], Visitor(cluster.url)
    visitor.sit("happy")
    token = visitor.cookie("csrftoken")

    def addresses_after_a_guest_at(url, claimed):
        headers = {"Cookie": f"csrftoken={token}", "Origin": cluster.url, "X-CSRFToken": token}
        headers["X-Forwarded-For"] = claimed
        urllib.request.urlopen(urllib.request.Request(f"{url}/rooms/happy/enter/", b"", headers))
        return site.sql("SELECT count(*) FROM accounts_throttlecount")[0][0]

    assert addresses_after_a_guest_at(cluster.url, "192.0.2.1") == 1
    assert addresses_after_a_guest_at(site.url, "192.0.2.1") == 2


def test_a_burst_of_pages_waits_its_turn_for_the_database(cluster):
    site = cluster.sites[0]
    asking = "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'relation'"
    asking += " AND datname = current_database()"
    players = [Visitor(cluster.url) for _ in range(5)]  # a stranger would soon be turned away
    for player in players:
        player.sit()
    cookies = [{"Cookie": f"sessionid={player.cookie('sessionid')}"} for player in players]
    with ThreadPoolExecutor(61) as threads:
        # Holds up every lobby for longer than a request may wait for the pool.
        threads.submit(site.sql, "LOCK TABLE game_room; SELECT pg_sleep(6)")
        answers = [threads.submit(site.request, "/", cookie) for cookie in cookies * 12]
        wait_until(lambda: site.sql(asking)[0][0], "the pages to be held up")
    assert {answer.result().status for answer in answers} == {200}


def test_the_deployment_check_is_clean(cluster):
    outcome = cluster.sites[0].ddz("check", "--deploy", "--fail-level", "WARNING")
    assert outcome.returncode == 0, outcome.stderr


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="this machine has no systemd")
def test_systemd_accepts_the_unit(tmp_path):
    unit = tmp_path / "ddz@8001.service"
    unit.write_text(
        (nginx.DEPLOY / "ddz@.service").read_text().replace("/opt/ddz/bin/ddz", "/bin/true")
    )
    command = ["systemd-analyze", "verify", unit]
    outcome = subprocess.run(command, capture_output=True, text=True)
    assert outcome.returncode == 0
    assert unit.name not in outcome.stderr
