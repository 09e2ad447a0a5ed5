"""What the table tells a player: the counter, the history, the stakes, effects and sounds."""

import re

from playwright.sync_api import expect

from accounts.models import Pet
from accounts.progress.pets import adopt
from game.realtime.clock import as_datetime, now_ms
from tests.browser.axe import assert_accessible
from tests.browser.playing import cards_in, press
from tests.browser.staged_table import EXPLOSIVE, PLAIN, StagedTable, on_desktop_and_phone
from tests.support.players import make_player

# Effects are over in a moment, so the page itself notes each, and counts flights and sounds.
NOTE_EFFECTS = """() => {
  window.effects = [];
  window.calls = { animate: 0, start: 0 };
  for (const [owner, name] of [[Element, "animate"], [AudioScheduledSourceNode, "start"]]) {
    const original = owner.prototype[name];
    owner.prototype[name] = function (...given) {
      calls[name] += 1;
      return original.apply(this, given);
    };
  }
  new MutationObserver((changes) => changes.forEach(({ addedNodes }) =>
    addedNodes.forEach((node) => effects.push(node.dataset.effect)),
  )).observe(document.querySelector(".effects"), { childList: true });
}"""


def counter(page):
    return dict(text.split() for text in page.locator("#counter p").all_inner_texts())


@on_desktop_and_phone
def test_the_counter_history_and_stakes_show_what_the_seat_has_seen(visit, device):
    player = make_player("小明")
    table = StagedTable([None, player], *PLAIN)
    page = table.open(visit, player, **device)

    expect(page.locator("#face-up")).to_contain_text("铁算盘")
    assert cards_in(page, "#face-up") == ["3S"]
    assert cards_in(page, "#board") == []
    assert [counter(page)[rank] for rank in "35小"] == ["2", "4", "0"], "the bottom 3 and 5 count"
    expect(page.locator(".left .clock")).to_have_text(re.compile(r"^\d+$"))

    table.do("bid3 challenge - 0:counter 555")
    expect(page.locator("#seat-0 .marks")).to_contain_text("反")
    assert cards_in(page, "#board") == ["3C", "5C", "2C"]
    assert counter(page)["5"] == "1"
    press(page, ".stakes summary")
    expect(page.locator(".stakes dl")).to_have_text(re.compile("叫分×3.*倒×2.*反×2.*倍数×12"))
    assert_accessible(page)

    press(page, '[data-opens="history-dialog"]')
    expect(page.locator("#history li").nth(1)).to_have_text("小明 倒")
    table.do("- 999")
    expect(page.locator("#history [data-card]")).to_have_count(6)
    assert_accessible(page)
    page.keyboard.press("Escape")

    press(page, "#sound")
    press(page, '[data-opens="options-dialog"]')
    expect(page.get_by_role("link", name="本桌规则")).to_have_attribute("href", "/rules/#classic")
    assert_accessible(page)
    page.get_by_label("显示记牌器").uncheck()
    page.reload()
    expect(page.locator("#sound")).to_have_attribute("aria-pressed", "false")
    expect(page.locator("#counter")).to_be_hidden()


def test_big_moments_get_effects_unless_motion_is_reduced_and_a_win_is_celebrated(visit):
    player = make_player("Ada", experience=25, coins=50_000)
    pet = Pet.objects.order_by("least_level").first()
    adopt(player.pk, pet.pk, as_datetime(now_ms()))
    player.refresh_from_db()
    table = StagedTable([player], *EXPLOSIVE, "bid3 - -")
    page = table.open(visit, player, locale="en-GB", reduced_motion="no-preference")
    watcher = table.open(visit, None, reduced_motion="reduce", size=(844, 390), touch=True)
    expect(page.locator("#seat-0 .level")).to_have_text("Lv 1 A Pinpoint of Land")
    expect(watcher.locator("#seat-0 .level")).to_have_text("1 级 立锥之地")
    expect(watcher.locator("#table [data-card], #table [ws-send]")).to_have_count(3)  # the bottom
    assert_accessible(watcher)
    press(page, ".felt", position={"x": 200, "y": 330})  # a page may make no sound before this
    for each in (page, watcher):
        each.evaluate(NOTE_EFFECTS)

    for script, last in (("444555666789", "9S"), ("- - 3333", "3S"), ("- - br", "RJ")):
        table.do(script)
        expect(page.locator(f'#said-0 [data-card="{last}"]')).to_be_visible()
    expect(watcher.locator("#bubble-0")).to_have_text("我就剩 2 张牌了！")
    expect(watcher.locator("#held-0 .alert .card")).to_have_count(2)
    table.do("- - 2 - - T")

    result = page.locator("#result .panel")
    expect(result).to_be_focused()
    expect(page.locator(".moment")).to_contain_text("New title: A Small Plot")
    assert page.evaluate("effects") == ["plane", "bomb", "rocket", "spring"]
    assert min(page.evaluate("calls").values()) > 0
    assert watcher.evaluate("[effects, calls.animate]") == [[], 0]
    expect(result.locator(".factors li")).to_have_text(
        ["Rate 10", "Bid ×3", "Bombs ×4", "Spring ×2"]
    )
    expect(result.locator(".experience")).to_have_text("+20 XP")
    expect(result.locator(".promotion")).to_have_text("Level 2 reached! New title: A Small Plot")
    expect(result.locator(".rows [data-card]")).to_have_count(34)
    expect(page.locator("#seat-0 .pet")).to_have_attribute("data-mood", "happy")
    expect(result.get_by_role("timer")).to_be_visible()
    expect(page.locator(".moment")).to_have_count(0)
    assert_accessible(page)
    expect(watcher.locator(".verdict")).to_have_text("地主获胜")
    expect(watcher.locator("#result button:not(.to-picture)")).to_have_count(0)

    with page.context.expect_page() as opened:
        result.locator(".to-coach").click()
    expect(opened.value.locator("main")).to_contain_text("Ada")
