from playwright.sync_api import expect

from tests.browser.playing import pick, press
from tests.browser.staged_table import EXPLOSIVE, StagedTable
from tests.support.players import make_player

PHONE = {"size": (390, 844), "touch": True}


def test_a_refusal_names_the_room_that_allows_it_and_there_one_can_super_double(visit):
    strict, loose = make_player(), make_player(experience=100)
    page = StagedTable([strict], *EXPLOSIVE, "bid1 - -").open(visit, strict, **PHONE)
    pick(page, "4S 4H 4D 5S 5H 5D 6S 6H")
    press(page, '#controls [value="play"]')
    expect(page.locator("#notice")).to_contain_text("通用规则场")

    table = StagedTable([loose], *EXPLOSIVE, "call - - 1:- 2:-", room="clumped")
    page = table.open(visit, loose, **PHONE)
    press(page, '#controls [aria-keyshortcuts="S"]')
    expect(page.locator(".near .marks")).to_contain_text("超级加倍")
    pick(page, "4S 4H 4D 5S 5H 5D 6S 6H")
    press(page, '#controls [value="play"]')
    expect(page.locator(".near .kind")).to_contain_text("飞机")


def test_a_preset_fills_the_form_and_keeps_the_length_that_was_typed(visit):
    page = visit("/friends/", **PHONE)
    page.fill("#id_hands", "3")
    press(page, "#preset-clumped")
    expect(page.locator("#terms")).to_contain_text("不洗牌")
    press(page, "#make button.primary")
    expect(page.locator("#match")).to_contain_text("3")
    expect(page.locator("#table")).to_contain_text("超级加倍")
