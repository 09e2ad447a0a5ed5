from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.playing import cards_in, pick, press
from tests.browser.staged_table import PLAIN, StagedTable
from tests.support.hands import store_win
from tests.support.players import make_player


def test_a_seats_card_an_egg_and_a_hand_that_stays_grouped(visit):
    me, other = make_player(), make_player("<老张>")
    store_win(other)
    table = StagedTable([me, other], *PLAIN, "bid1 - - 3 - -")
    page = table.open(visit, me, size=(390, 844), touch=True)
    press(page, "#seat-1 .face button")
    expect(page.locator("#seat-card")).to_contain_text("<老张>")
    expect(page.locator("#seat-card")).to_contain_text("100.0%")
    assert_accessible(page)
    press(page, '.throws [hx-vals*="egg"]')
    expect(page.locator('#talk [data-target="1"]')).to_contain_text("🥚")
    expect(page.locator("#seat-dialog")).to_be_hidden()
    press(page, "#seat-2 .face button")
    expect(page.locator("#seat-card")).to_contain_text("机器人")
    page.keyboard.press("Escape")

    def ranks():
        return "".join(card[0] for card in cards_in(page, "#own-cards"))

    by_rank = ranks()
    press(page, "#sort")
    page.wait_for_selector("#groups[data-cards]", state="attached")
    grouped = ranks()
    assert (grouped != by_rank, sorted(grouped)) == (True, sorted(by_rank))
    pick(page, "RJ")
    press(page, '#controls [value="play"]')
    expect(page.locator("#own-cards .card")).to_have_count(18)
    assert ranks() == grouped[1:]
    press(page, "#sort")
    assert ranks() == by_rank[1:]
