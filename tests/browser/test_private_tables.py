"""Private tables, talk and watching."""

import re
from functools import partial

from playwright.sync_api import expect

from accounts.models import Player
from game.tables.models import TableRow
from game.tables.state import store
from game.tables.state.changing import Draft
from tests.browser.axe import assert_accessible
from tests.browser.playing import cards_in, press, sit
from tests.browser.shortcut import play_the_ends_of_a_hand
from tests.browser.staged_table import EXPLOSIVE, PrivateTable
from tests.support.players import make_player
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
    remove = '#gathering [data-opens^="removal"]'
    press(host, remove)
    assert_accessible(host)
    press(host, "dialog[open] .primary")
    press(host, remove)
    press(host, 'dialog[open] [value="remove"]')
    expect(host.locator(f"{remove}, dialog[open]")).to_have_count(0)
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
    expect(host.locator(".lobby")).to_be_visible()
    expect(friend.locator('[value="addbot"]')).to_have_count(6)


def test_a_preset_changes_the_rules_and_keeps_the_clocks_that_were_typed(visit):
    page = visit("/friends/", **PHONE)
    press(page, "#make summary")
    page.fill('[name="play_s"]', "90")
    page.uncheck('[name="card_counter"]')
    press(page, "#preset-happy")
    expect(page.locator('[name="mode"][value="happy"]')).to_be_checked()
    expect(page.locator('[name="play_s"]')).to_be_visible()
    make_table(page, hands=2)
    setup = store.load(TableRow.objects.get().pk).setup
    assert (setup.rules.mode, setup.pace.play_ms, setup.card_counter) == ("happy", 90_000, False)


def test_the_number_of_people_decides_what_is_offered(visit):
    page = visit("/friends/", **PHONE)
    page.check('[name="people"][value="5"]')
    expect(page.locator("#ways b")).to_have_text(["轮流休息", "输家下场"])
    expect(page.locator('[name="hands"]')).to_have_value("10")
    page.check('[name="people"][value="2"]')
    expect(page.locator("#presets")).to_be_hidden()
    page.check('[name="way"][value="house"]')
    page.check('[name="bot_level"][value="master"]')
    assert_accessible(page)
    make_table(page, hands=2)
    expect(page.locator("#gathering li").last).to_contain_text("地主")
    assert store.load(TableRow.objects.get().pk).seats[2].bot_level == "master"


def test_a_fourth_friend_waits_talks_is_called_and_plays_the_next_hand(visit):
    players = [make_player(name) for name in ("老李", "张阿姨", "王大爷")]
    table = PrivateTable(players, *EXPLOSIVE, "bid3 challenge follow 0:counter")
    table.connect(*players[1:])
    host = table.open(visit, players[0], **PHONE)
    fourth = visit(f"{table.path}join/", player=make_player("小赵"), **PHONE)
    press(fourth, '[name="queue"]')
    expect(fourth.locator("#own-turn b")).to_have_text("下一个就轮到你")
    say(fourth, "快点打")
    expect(host.locator("#heard")).to_have_text("小赵: 快点打")
    press(host, "#queue-badge button")
    assert_accessible(host)

    fourth.evaluate("navigator.vibrate = () => (window.hasRung = true); 0")
    table.do("444555666789 - - 3333 - - br - - 2 - - T")
    expect(host.locator("#result .changes")).to_have_text("下一局 小赵 换下 老李")
    fourth.wait_for_function("() => window.hasRung")
    assert_accessible(fourth)
    ready = {"ready_since_ms": table.tables.now_ms() + 600_000, "randomness": "a1"}  # in no hurry
    for seat in (1, 2):
        table.change(partial(Draft.update_occupant, seat=seat, **ready))
    press(fourth, '[value="taketurn"]')
    expect(fourth.locator("#own-cards .card")).to_have_count(17)
    expect(host.locator("#own-turn b")).to_have_text("下一个就轮到你")
    assert cards_in(host, "#own-cards") == cards_in(host, ".held") == []


def test_the_host_is_asked_about_an_absent_seat_over_the_result(visit):
    players = [make_player(name) for name in ("老李", "张阿姨", "王大爷")]
    table = PrivateTable(players, *EXPLOSIVE, "bid3 challenge follow 0:counter")
    table.connect(players[1])
    host = table.open(visit, players[0], **PHONE)
    asker = visit(f"{table.path}join/", **PHONE)
    press(asker, '[name="ask"]')
    expect(asker.locator("#seat-request")).to_contain_text("已申请接替")
    expect(host.locator("#watchers summary")).to_have_text("有人想接替")
    table.do("444555666789 - - 3333 - - br - - 2 - - T")
    expect(host.locator("#result .panel")).to_be_visible()
    assert_accessible(host)
    host.get_by_role("button", name="同意接替 王大爷").tap()
    expect(asker.locator("#table")).to_have_attribute("data-seat", "2")
    expect(host.locator("#seat-request > *")).to_have_count(0)
    expect(host.locator(".totals")).to_contain_text(Player.objects.latest("pk").nickname)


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
