"""What tests/proxies does not show: that advice is given sparingly, and opens no door."""

import pytest
from django.test import Client

from ddz_site.advice import faults
from game.realtime import clock
from game.realtime.heartbeat import Heartbeat


@pytest.fixture(autouse=True)
def nothing_logged_yet(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "en")
    for fault in vars(faults).values():
        if isinstance(fault, faults.ProxyFault):
            monkeypatch.setattr(fault, "_logged_at", None)


def advice_in(caplog):
    return [record.getMessage() for record in caplog.records if record.name == faults.__name__]


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("headers", "is_advised"),
    [
        ({"Sec-Fetch-Site": "cross-site"}, False),
        ({"Sec-Fetch-Site": "same-site", "Cookie": f"csrftoken={'a' * 32}"}, False),
        ({}, False),
        ({"Sec-Fetch-Site": "same-origin"}, True),
        ({"Cookie": f"csrftoken={'a' * 32}"}, True),
    ],
)
def test_another_origin_is_refused_and_only_our_own_page_is_advised(caplog, headers, is_advised):
    headers = headers | {"Origin": "https://other.example", "X-CSRFToken": "a" * 32}
    response = Client(enforce_csrf_checks=True).post("/i18n/setlang/", headers=headers)
    assert response.status_code == 403
    assert ("原样转发 Host" in response.text) == bool(advice_in(caplog)) == is_advised


@pytest.mark.django_db
def test_a_visitor_can_neither_flood_the_log_nor_write_lines_in_it(client, caplog):
    for _ in range(3):
        client.get("/socket-advice/", {"origin": "a\n\x1b[2J" + "b" * 1000})
    (line,) = advice_in(caplog)
    assert line.isprintable()
    assert len(line) < 400


@pytest.mark.django_db
@pytest.mark.parametrize(("crowded_ms_ago", "is_advised"), [(0, False), (3_600_000, True)])
def test_a_full_site_is_not_blamed_on_the_proxy(client, caplog, crowded_ms_ago, is_advised):
    heartbeat = Heartbeat("another")
    heartbeat.note_crowd(clock.now_ms() - crowded_ms_ago)
    heartbeat.beat(clock.now_ms())
    answer = client.get("/socket-advice/", {"origin": "http://testserver"})
    assert bool(answer.text) == bool(advice_in(caplog)) == is_advised


@pytest.mark.parametrize("path", ["/", "/rules/", "/missing", "/tables/abc/missing/"])
def test_a_browser_that_fetches_hidden_pictures_is_not_taken_for_a_sub_path(client, caplog, path):
    response = client.get(f"{path}?unstyled", headers={"Referer": f"http://testserver{path}"})
    assert (response.status_code, advice_in(caplog)) == (204, [])
