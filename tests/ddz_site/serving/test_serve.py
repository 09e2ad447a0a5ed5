"""`ddz serve` on a machine with no settings."""

import asyncio
import gzip
import re
import signal
import socket
import subprocess
import urllib.request
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from ddz_site.serving.proxy import STAND_IN_ADDRESSES
from tests.support.client import Visitor
from tests.support.site import ROOT, Site, free_port, wait_until
from tests.support.sockets import another_tab, close_code, seated

GZIP = {"Accept-Encoding": "gzip"}
ENGLISH = {"Accept-Language": "en"}
HARD_SEARCH = "/solver/?mine=3345567789TJQKA22&theirs=344668899TJQKA2BR"


def test_it_prints_its_address_and_how_to_make_an_admin(shared_site):
    assert f"{shared_site.url}/\n" in shared_site.log
    assert "To let phones in, add --host 0.0.0.0\n" in shared_site.log
    assert "manage.py createsuperuser\n" in shared_site.log


def test_pages_and_static_files_are_compressed_and_hashed_names_may_be_kept(shared_site):
    page = gzip.decompress(shared_site.request("/", GZIP).content).decode()
    style = shared_site.request(re.search(r"/static/css/lobby\.\w+\.css", page)[0], GZIP)
    source = (ROOT / "static/css/lobby.css").read_bytes()
    assert re.sub(rb"\.[0-9a-f]{12}\.", b".", gzip.decompress(style.content)) == source
    assert "immutable" in style.headers["Cache-Control"]
    plain = shared_site.request("/static/css/lobby.css")
    assert plain.content == source
    assert "max-age=0" in plain.headers["Cache-Control"]
    unchanged = shared_site.request(
        "/static/css/lobby.css", {"If-None-Match": plain.headers["ETag"]}
    )
    assert unchanged.status == 304
    assert shared_site.request("/static/../ddz.sqlite3").status == 404


def test_without_a_public_url_any_name_works_and_forged_addresses_gain_little(shared_site):
    visitor = Visitor(shared_site.url)
    visitor.get("/")
    token = visitor.cookie("csrftoken")
    headers = {
        "Host": "192.168.1.20:8000",
        "Origin": "http://192.168.1.20:8000",
        "Cookie": f"csrftoken={token}",
        "Content-Type": "application/x-www-form-urlencoded",
        "X-Forwarded-Proto": "https",
        "Daphne-Root-Path": "/prefix",
    }
    form = f"csrfmiddlewaretoken={token}&code=123456"
    for number in range(STAND_IN_ADDRESSES + 4):
        headers["X-Forwarded-For"] = f"192.0.2.{number}"
        answer = shared_site.request("/friends/code/", headers, "POST", form)
    assert answer.status == 200
    assert "ws://192.168.1.20:8000" in answer.headers["Content-Security-Policy"]
    assert "Secure" not in answer.headers["Set-Cookie"]
    assert b"/prefix" not in answer.content
    assert 1 < len(shared_site.sql("SELECT key FROM accounts_throttlecount")) <= STAND_IN_ADDRESSES
    assert shared_site.log.count("through a tunnel or a proxy") == 1


def test_metrics_are_for_the_operator_alone(shared_site):
    for headers in ({}, {"Authorization": "Bearer "}, {"Authorization": "Bearer wrong"}):
        assert shared_site.request("/metrics", headers).status == 404

    async def run():
        player = await seated(shared_site.url)
        assert [shared_site.metric(name) for name in ("ddz_sockets", "ddz_tables")] == [1, 1]
        await player.close()

    asyncio.run(run())
    wait_until(lambda: shared_site.metric("ddz_sockets") == 0, "the socket to be counted out")


@pytest.mark.parametrize(
    ("arguments", "environment", "line"),
    [
        ("--port {busy}", {}, "port {busy} is in use"),
        ("--port {busy}", {"LC_ALL": "zh_CN.UTF-8"}, "端口 {busy} 已被占用"),
        ("", {"DDZ_DATA_DIR": "{folder}/ddz.sqlite3/data"}, "cannot use the data folder"),
        ("", {"DATABASE_URL": "sqlite:///{log}"}, "file is not a database"),
        ("", {"DATABASE_URL": "postgres://a:hunter2@127.0.0.1:{free}/b"}, "Connection refused"),
        ("", {"DATABASE_URL": "postgres://a@127.0.0.1:{free}/b", "PSYCOPG_IMPL": "c"}, "libpq"),
        ("", {"DDZ_DATA_DIR": "$HOME/ddz"}, "write the folder's path in full"),
        ("", {"DDZ_TIME_ZONE": "Mars/Olympus"}, "no time zone"),
        ("", {"REDIS_URL": "redis://:hunter2@127.0.0.1:{free}"}, "cannot use Redis at REDIS_URL"),
    ],
)
def test_a_fault_gets_one_clear_line(shared_site, arguments, environment, line):
    folder = shared_site.log_path.parent
    blanks = {"busy": shared_site.port, "free": free_port(), "folder": folder}
    blanks["log"] = shared_site.log_path
    site = Site(folder, **{name: value.format(**blanks) for name, value in environment.items()})
    outcome = site.ddz("serve", "--port", "0", *arguments.format(**blanks).split())
    assert (outcome.returncode, outcome.stdout, outcome.stderr.count("\n")) == (1, "", 1)
    assert line.format(**blanks) in outcome.stderr
    assert "hunter2" not in outcome.stderr


@pytest.mark.parametrize(("command", "status"), [("audit", 2), ("createsuperuser --noinput", 1)])
def test_other_commands_also_say_in_one_line_why_the_database_fails(tmp_path, command, status):
    site = Site(tmp_path, DATABASE_URL=f"postgres://a:hunter2@127.0.0.1:{free_port()}/b")
    outcome = site.ddz(*command.split())
    assert (outcome.returncode, outcome.stderr.count("\n")) == (status, 1)
    assert "Connection refused" in outcome.stderr
    assert "hunter2" not in outcome.stderr


def test_processes_start_together_and_stop_cleanly_with_a_hand_and_a_search_running(tmp_path):
    sites = [Site(tmp_path) for _ in range(2)]

    async def run():
        player = await seated(sites[0].url)
        tabs = [player, await another_tab(player, sites[1].url)]
        search = ThreadPoolExecutor().submit(sites[0].request, HARD_SEARCH, ENGLISH)
        wait_until(psutil.Process(sites[0].process.pid).children, "a worker to start")
        for site, tab, how in zip(sites, tabs, (signal.SIGINT, signal.SIGTERM), strict=True):
            site.process.send_signal(how)
            assert await close_code(tab) == 1012
            assert site.process.wait(30) == 0
            assert site.log.splitlines()[4:] == [
                "Stopped. Unfinished hands go on at the next start."
            ]
        assert b"Master is busy" in search.result().content

    try:
        list(ThreadPoolExecutor().map(Site.start, sites))
        assert sites[0].sql("SELECT count(*) FROM game_room WHERE slug = 'novice'") == [(1,)]
        sites[0].hurry()
        asyncio.run(run())
    finally:
        for site in sites:
            site.kill()


def test_it_serves_on_ipv6_at_any_free_port_and_prepares_nothing_twice(shared_site):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("this machine has no IPv6 loopback")
    (style,) = shared_site.log_path.parent.glob("static-files/css/base.css.gz")
    prepared = style.stat().st_ctime_ns
    command = [*shared_site.program, "serve", "--host", "[::1]", "--port", "0"]
    with subprocess.Popen(
        command, cwd=ROOT, env=shared_site.environment, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            url = server.stdout.readline().split()[-1]
            assert url.startswith("http://[::1]:")
            assert urllib.request.urlopen(url).status == 200
        finally:
            server.terminate()
            server.communicate()
    assert style.stat().st_ctime_ns == prepared


def test_a_file_that_is_kept_in_memory_is_answered_as_it_was_the_first_time(shared_site):
    def answer(**headers):
        response = shared_site.request(path, headers)
        sent = {name.lower(): value for name, value in response.getheaders()}
        return (
            response.status,
            sent.get("content-encoding"),
            sent["cache-control"],
            response.content,
        )

    path = re.search(r'/static/css/site[^"]+', shared_site.request("/").content.decode())[0]
    kinds = [{"Range": "bytes=0-9"}, {"Accept-Encoding": "gzip"}, {"Accept-Encoding": "identity"}]
    part, zipped, plain = first = [answer(**headers) for headers in kinds]
    assert [answer(**headers) for headers in kinds] == first
    assert (part[0], part[3], zipped[1]) == (206, plain[3][:10], "gzip")
    assert gzip.decompress(zipped[3]) == plain[3]
