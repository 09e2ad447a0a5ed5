"""Private tables, talk and watching."""

import re

from playwright.sync_api import expect

from accounts.models import Player
from tests.browser.axe import assert_accessible
from tests.browser.playing import cards_in, press, sit
from tests.browser.shortcut import play_the_ends_of_a_hand
from tests.support.rooms import hurry_rooms

PHONE = {"size": (390, 844), "touch": True}


def make_table(page, hands):
    page.fill('[name="hands"]', str(hands))
    press(page, "#make > .primary")
    expect(page.locator("#gathering li")).to_have_count(3)


def say(page, text):
    press(page, '[data-opens="talk-dialog"]')
    page.fill("#say input", text)
    press(page, "#say button")
    expect(page.locator("#talk li").last).to_contain_text(text)
    page.keyboard.press("Escape")


def test_friends_join_by_link_and_by_code_and_play_for_a_score(visit):
    host = visit("/friends/")
    assert_accessible(host)
    make_table(host, hands=1)
    assert_accessible(host)
    expect(host.locator("#only-here")).to_be_visible()  # tests/proxies sees the QR code

    by_link = visit(host.input_value("#invitation"), **PHONE)
    assert_accessible(by_link)
    press(by_link, "main .primary")
    expect(by_link.locator("#gathering .avatar[src]")).to_have_count(2)
    assert by_link.locator("#gathering button").count() == 0

    by_code = visit("/friends/", locale="en-GB")
    full_width = str.maketrans("0123456789 ", "０１２３４５６７８９\u3000")
    by_code.fill("#join input[name=code]", host.inner_text("#code").translate(full_width))
    press(by_code, "#join button")
    by_code.wait_for_url("**/tables/*/")

    deltas = play_the_ends_of_a_hand(host, by_link, by_code)
    totals = host.locator(".totals.final b").all_inner_texts()
    assert [int(total.replace(",", "")) for total in totals] == sorted(deltas, reverse=True)
    assert set(Player.objects.values_list("coins", "experience")) == {(5000, 0)}


def test_the_host_arranges_the_seats_and_friends_talk(visit):
    host = visit("/friends/", **PHONE)
    make_table(host, hands=6)
    press(host, '[value="addbot"][hx-vals*="master"]')
    press(host, '[value="remove"]')
    expect(host.locator('[value="remove"]')).to_have_count(0)
    friend = visit(host.input_value("#invitation"))
    press(friend, "main .primary")
    friend.wait_for_url(host.url)

    markup = "<img src=x onerror=alert(1)> 你好"
    say(friend, markup)
    expect(host.locator("#bubble-1")).to_have_text(markup)
    press(host, '[data-opens="talk-dialog"]')
    assert_accessible(host)
    press(host, "#talk [data-mutes]")
    say(friend, f"still there?{'🇨🇳' * 68}")  # 80 characters, in 284 UTF-16 units
    expect(host.locator("#talk li")).to_have_count(2)
    expect(host.locator("#talk .words").last).to_be_hidden()
    assert "still there?" not in host.inner_text("#bubble-1")
    host.keyboard.press("Escape")

    press(host, "#leave")
    expect(host.locator("#room-novice")).to_be_visible()
    expect(friend.locator('[value="addbot"]')).to_have_count(6)


def test_a_visitor_watches_a_public_table_and_hears_its_phrases(visit):
    hurry_rooms(auction_s=300, play_s=300, other_s=300)
    player = visit("/", **PHONE)
    sit(player)
    expect(player.locator("#controls button").first).to_be_visible()
    visitor = visit("/watch/", locale="en-GB")
    assert_accessible(visitor)
    press(visitor, "#live-tables a")
    expect(visitor.locator(".watching")).to_be_visible()
    expect(visitor.locator("#state")).to_have_attribute("data-question", re.compile("."))
    assert cards_in(visitor, "#own-cards") == cards_in(visitor, ".held") == []

    press(player, '[data-opens="talk-dialog"]')
    assert player.locator("#say").count() == 0
    press(player, '[hx-vals*="hello"]')
    expect(visitor.locator("#talk .words")).to_have_text("Hello, everyone!")
    expect(player.locator("#talk .words")).to_have_text("大家好，请多关照！")
