"""Moves that make themselves, and answers that show before the server has them."""

from playwright.sync_api import expect

from tests.browser.playing import pick, press, selected
from tests.browser.staged_table import EXPLOSIVE, PLAIN, StagedTable
from tests.support.players import make_player

PHONE = {"size": (390, 844), "touch": True}


def test_a_forced_pass_makes_itself_unless_one_waits_and_so_can_the_last_card(visit):
    me = make_player()
    table = StagedTable([me], *EXPLOSIVE, "- - bid1")
    page = table.open(visit, me, **PHONE)
    assert page.locator("#pass-at-once").evaluate("option => option.defaultChecked")
    page.locator("#pass-at-once").evaluate("option => (option.checked = true)")
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    table.do("AAAA")
    press(page, "[data-waits]")
    page.clock.run_for(2300)
    expect(page.locator('#controls [value="pass"]')).to_have_text("要不起")
    table.do("- - br")
    expect(page.locator("[data-waits]")).to_be_visible()
    page.clock.run_for(2300)
    page.clock.resume()
    expect(page.locator("#said-0")).to_have_text("不出")

    other = make_player()
    script = "bid1 - - 3333 - - 444555666789 - - br - - 2 - -"
    page = StagedTable([other], *EXPLOSIVE, script).open(visit, other, **PHONE)
    press(page, "[data-plays-last]")
    expect(page.locator("#result .verdict")).to_contain_text("胜利")
    assert page.evaluate("localStorage['ddz-play-last']") == "true"


def test_a_play_shows_before_the_server_has_it_and_a_refusal_puts_it_back(visit):
    me = make_player()
    table = StagedTable([me], *PLAIN, "bid1 - -")
    page = table.open(visit, me, **PHONE)
    hold_back = """() => {
      const send = WebSocket.prototype.send, held = [];
      WebSocket.prototype.send = function (text) {
        text.includes('"play"') ? held.push(() => send.call(this, text)) : send.call(this, text);
      };
      window.release = () => held.splice(0).forEach((go) => go());
    }"""
    page.evaluate(hold_back)
    pick(page, "3S 4S")
    press(page, '#controls [value="play"]')
    expect(page.locator("#echo .card")).to_have_count(2)
    expect(page.locator('#own-cards [data-card="3S"]')).to_have_css("opacity", "0")
    page.evaluate("release()")
    expect(page.locator("#notice")).not_to_be_empty()
    assert (page.locator("#echo .card, .sent").count(), selected(page)) == (0, ["4S", "3S"])

    pick(page, "4S")
    press(page, '#controls [value="play"]')
    expect(page.locator("#echo .card")).to_have_count(1)
    page.evaluate("release()")
    expect(page.locator("#said-0 .card")).to_have_count(1)
    expect(page.locator("#echo .card")).to_have_count(0)
