"""What happy and wild-card rooms add to the table."""

from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.playing import cards_in, pick, press, selected
from tests.browser.staged_table import EXPLOSIVE, StagedTable, on_desktop_and_phone
from tests.support.players import make_player

CARD_MS = 60_000  # so that the deal moves only when the test moves it


def deal_up_to(table, count):
    def wind(draft):
        draft.update(since_ms=draft.now_ms - (count - 1) * CARD_MS)

    table.change(wind)


def test_the_happy_deal_with_its_falling_reveal_then_bonus_doubling_and_stars(visit):
    players = [make_player(), make_player()]
    table = StagedTable(players, *EXPLOSIVE, room="happy", pace={"deal_card_ms": CARD_MS})
    page = table.open(visit, players[0], size=(844, 390), touch=True)
    other = table.open(visit, players[1])

    for count, times in ((5, 8), (6, 6), (11, 4)):
        deal_up_to(table, count)
        expect(page.locator("#own-cards .card")).to_have_count(count)
        expect(page.locator('[value="reveal"]')).to_have_text(f"明牌 ×{times}")
    assert [card[0] for card in cards_in(page, "#own-cards")] == list("65554443333")
    press(page, '[value="reveal"]')
    expect(other.locator("#held-0 [data-card]")).to_have_count(11)
    expect(other.locator('[value="reveal"]')).to_have_count(0)

    deal_up_to(table, 18)
    expect(page.locator(".bonus")).to_have_text("底牌双王 ×4")
    press(other, '[value="double"]')
    expect(other.locator("#said-1")).to_have_text("加倍")
    press(page, '[value="pass"]')
    expect(page.locator("#said-0")).to_have_text("不加倍")
    expect(page.locator("#said-1")).to_be_empty()  # nobody's choice shows before the last
    table.do("-")
    expect(page.locator("#seat-1 .marks")).to_contain_text("加倍")
    expect(page.locator(".multiplier")).to_contain_text("×96")

    table.do("444555666789 - - 3333 - - br - - 2 - - T")
    expect(page.locator(".stars .lit")).to_have_count(3)
    expect(other.locator(".stars span:not(.lit)")).to_have_count(3)
    expect(page.locator(".limit").first).to_contain_text("封顶")


@on_desktop_and_phone
def test_wild_cards_play_as_picked_and_ask_only_when_they_must(visit, device):
    player = make_player(experience=30)
    hands = "334456777888899TJ 33445556667QQQQKK 99TTTJJJKKAAAA222"
    table = StagedTable([player], hands, "2br", "call - - - - -", room="four-wilds", wild="7")
    page = table.open(visit, player, **device)
    expect(page.locator(".wild-rank")).to_have_text("赖子 7")
    assert cards_in(page, "#own-cards")[:3] == ["7S", "7H", "7D"]
    expect(page.locator("#own-cards .wild")).to_have_count(3)

    pick(page, "3S 3H 4S 4H 7H")
    expect(page.locator("#preview")).to_have_text("三带二")
    press(page, '#controls [value="play"]')
    expect(page.locator("#chooser [ws-send]")).to_have_count(2)
    assert_accessible(page)
    press(page, "#chooser [data-dismisses]")
    assert len(selected(page)) == 5
    press(page, '#controls [value="play"]')
    press(page, '#chooser [ws-send]:has([data-as="3"])')
    expect(page.locator("#said-0 .wild")).to_have_attribute("data-as", "3")
    expect(page.locator("#chooser")).to_be_hidden()

    table.do("555KK -")
    expect(page.locator('#controls [value="play"]')).to_be_visible()
    pick(page, "8S 8H 8C 7D")
    expect(page.locator("#preview")).to_have_text("软炸")
    press(page, '#controls [value="play"]')
    expect(page.locator("#said-0 .kind")).to_have_text("软炸")
    assert sorted(cards_in(page, "#said-0")) == ["7D", "8C", "8H", "8S"]
    assert "8D" in cards_in(page, "#own-cards")
