"""While a deal is secret, nothing that can be passed on tells of it, and no link is refused."""

import html
import json
import re
from urllib.parse import urljoin, urlsplit

import pytest
from django.test import Client
from django.utils import timezone

from game.hands.models import Hand
from game.reports import evidence, filing
from game.reports.models import Report
from tests.game.daily.browser import Browser
from tests.game.daily.test_daily import next_day
from tests.support.players import client_of, make_player

pytestmark = pytest.mark.usefixtures("calendar")


def refused_links(client, start, within):
    """Follow each kind of link as its reader would, and each link to pass on as a stranger."""
    waiting, seen, refused = list(start), set(), []
    while waiting:
        if (path := waiting.pop()) in seen:
            continue
        seen.add(path)
        page = client.get(path, follow=True)
        if page.status_code != 200:
            refused.append(path)
            continue
        for link in re.findall(r'(?:href|hx-get)="(.*?)"', page.text):
            target = urlsplit(urljoin(path, html.unescape(link))).path
            if re.match(within, target):
                waiting.append(target)
        passed_on = re.findall(r'readonly value="(.*?)"', page.text)
        passed_on += [path] * ('id="copy-link"' in page.text)
        refused += [link for link in passed_on if Client().get(link).status_code != 200]
    return refused, seen


def test_every_link_after_a_deal_can_be_followed(world, deals):
    browser = Browser(world).register("Ming")
    hand = browser.play(1)
    table = f"/tables/{hand.table_id}/"
    start = [table, f"{table}away/", f"/players/{browser.player.pk}/"]
    # The analysis only adds seconds: it is the coach's page under another address.
    refused, seen = refused_links(browser, start, "/(daily|hands)/(?!.*analysis)")
    assert refused == []
    assert {f"/hands/{hand.slug}/{page}" for page in ("", "coach/", "play/", "picture/")} <= seen


def test_the_admin_shows_no_result_of_a_secret_deal_and_no_link_to_it(world, deals):
    browser = Browser(world).register("Ming")
    hand, operator = browser.play(1), client_of(make_player(is_staff=True, is_superuser=True))
    about = evidence.of_hand(reporter := make_player().pk, hand)
    filing.file(reporter, browser.player.pk, Report.Kind.values[0], "", about, timezone.now())
    pages = [
        f"/admin/reports/report/{Report.objects.get().pk}/change/",
        "/admin/game/hand/",
        f"/admin/game/hand/{hand.pk}/change/",
        f"/admin/accounts/player/{browser.player.pk}/change/",
    ]

    def telling():
        return [page for page in pages if re.search("(Landlord|Farmer) [+-]", text(page))]

    def text(page):
        return operator.get(page).text

    assert (refused_links(operator, pages, "/hands/")[0], telling()) == ([], [])
    next_day(world)
    assert telling() == pages
    assert all(f"/hands/{hand.slug}/" in text(page) for page in pages)


def picture(client, hand):
    text = client.get(f"/hands/{hand.slug}/picture/").text
    return json.loads(re.search(r'type="application/json">(.*?)</script>', text)[1])


def test_a_picture_says_only_what_the_share_line_does_until_the_day_closes(world, deals):
    browser = Browser(world).register("Ming")
    hands = [browser.play(deal.number) for deal in deals]
    line = browser.get("/daily/").text.split('aria-label="A line to share">')[1].splitlines()[1]
    drawn = picture(browser, hands[0])
    (row,) = drawn["rows"]
    place, size = re.findall(r"\d+", row["note"])
    assert line.endswith(f" {row['figure']} · {place}/{size}")
    assert row["cards"] == drawn["facts"] == []
    # Whoever won it and in whatever role, every hand of the day gives the same picture.
    bots = Hand.objects.filter(seed=deals[0].seed).exclude(pk=hands[0].pk)
    assert all(picture(browser, hand) == drawn for hand in (*hands, *bots))
    next_day(world)
    assert picture(browser, hands[0])["rows"][0]["note"] == "Landlord"


def test_no_file_of_the_deal_is_offered_until_the_day_closes(world, deals):
    browser = Browser(world).register("Ming")
    hand = browser.play(1)
    replay = f"/hands/{hand.slug}/"
    assert "record.json" not in browser.get(replay).text
    assert "once the day is over" in browser.get("/account/hands.jsonl", follow=True).text
    next_day(world)
    assert "record.json" in browser.get(replay).text
    assert hand.seed.encode() in browser.get("/account/hands.jsonl").getvalue()
    assert 'id="deal-link"' in browser.get(f"/hands/{hand.slug}/play/").text
