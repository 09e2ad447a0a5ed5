"""What the table tells by eye, and how it suits itself to a phone."""

from playwright.sync_api import expect

from accounts.models import Avatar
from game.wording import BOT_NAMES
from tests.browser.playing import pick, press
from tests.browser.staged_table import EXPLOSIVE, StagedTable
from tests.browser.test_art import SHARE_PAINTED
from tests.support.players import make_player
from tests.support.site import wait_until

# What each figure wears, and the column of its picture that it shows.
LOOKS = """() => [0, 1, 2].map((seat) => {
  const style = getComputedStyle(document.querySelector(`#seat-${seat} .figure`));
  const moods = ["calm", "thinking", "shocked", "smug", "happy", "sad", "worried"];
  const column = Math.round((parseFloat(style.backgroundPositionX) * 6) / 100);
  return `${style.backgroundImage.match(/figures\\/(\\w+)/)[1]} ${moods[column]}`;
})"""
HEAD_OF = """(who) => {
  const figure = document.querySelector(".figure");
  figure.dataset.who = who;
  return getComputedStyle(figure).backgroundImage.match(/url\\("(.+?)"\\)/g)[1].slice(5, -2);
}"""
# A bomb's shock passes by itself, so it is noted as it comes.
NOTE_MOODS = f"""() => {{
  window.seen = [];
  const options = {{ subtree: true, attributeFilter: ["data-mood"] }};
  new MutationObserver(() => seen.push(({LOOKS})())).observe(document.body, options);
}}"""
AS_SAFARI_FROM_16_4 = "navigator.audioSession = {};"
AS_WECHAT_ON_AN_OLD_IPHONE = """
Object.defineProperty(navigator, "userAgent", { value: "iPhone MicroMessenger" });
const enlarge = () => document.body?.style.setProperty("-webkit-text-size-adjust", "130%");
new MutationObserver(enlarge).observe(document, { childList: true, subtree: true });
"""


def width_of(page, selector):
    return page.locator(f"{selector} svg").first.bounding_box()["width"]


def test_figures_wear_their_roles_and_react_and_the_play_to_beat_stands_out(visit):
    player = make_player()
    table = StagedTable([player], *EXPLOSIVE)
    page = table.open(visit, player, size=(844, 390), touch=True)

    def expect_looks(*looks):
        wait_until(lambda: page.evaluate(LOOKS) == list(looks), looks)

    expect_looks("guest thinking", "guest calm", "guest calm")
    table.do("bid3 - - 7 8 J")
    expect(page.locator(".to-beat .said")).to_have_id("said-2")
    expect_looks("landlord thinking", "farmer calm", "farmer calm")
    wait_until(
        lambda: width_of(page, "#said-2") > max(70, 1.8 * width_of(page, "#said-1")),
        "the play to beat to be large",
    )

    pick(page, "RJ")
    face = '(card) => getComputedStyle(card).getPropertyValue("--card-face")'
    assert page.locator('#own-cards [aria-checked="true"]').evaluate(face)
    assert not page.locator('#own-cards [aria-checked="false"]').first.evaluate(face)

    page.evaluate(NOTE_MOODS)
    table.do("3333")
    expect(page.locator(".to-beat .said")).to_have_id("said-0")
    assert ["landlord smug", "farmer shocked", "farmer shocked"] in page.evaluate("seen")
    table.do("- - 44455566689T - - 2 - -")
    expect_looks("landlord smug", "farmer worried", "farmer worried")
    expect(page.locator(".to-beat")).to_have_count(0)  # the lead is free
    table.do("br")
    expect_looks("landlord happy", "farmer sad", "farmer sad")

    expect(page.locator(".winnings")).to_contain_text("+240")
    expect(page.locator("#result progress")).to_have_js_property("value", 20)
    expect(page.locator(".rows")).to_be_hidden()
    press(page, "[data-itemises]")
    expect(page.locator(".rows")).to_be_visible()

    for who in (*Avatar.values, *(f"bot-{number}" for number in range(len(BOT_NAMES)))):
        head = page.evaluate(HEAD_OF, who)
        assert f"/figures/{who}." in head
        assert page.evaluate(SHARE_PAINTED, head) > 0.1, who


def test_the_table_follows_the_phones_text_size_its_silent_switch_and_fills_the_screen(visit):
    player = make_player()
    table, phone = StagedTable([player], *EXPLOSIVE), {"size": (390, 844), "touch": True}
    page = table.open(visit, player, prelude=AS_SAFARI_FROM_16_4, **phone)
    press(page, '[data-opens="options-dialog"]')
    assert page.evaluate("navigator.audioSession.type") == "playback"
    expect(page.locator("#silent-switch")).to_be_hidden()
    press(page, "#full-screen")
    wait_until(lambda: page.evaluate("Boolean(document.fullscreenElement)"), "full screen")
    press(page, "#sound")
    assert page.evaluate("navigator.audioSession.type") == "ambient"
    usual = width_of(page, "#own-cards")

    page = table.open(visit, player, prelude=AS_WECHAT_ON_AN_OLD_IPHONE, **phone)
    expect(page.locator("html.large-text")).to_be_attached()
    size = page.locator(".near .nickname").evaluate("name => getComputedStyle(name).fontSize")
    assert 18 <= float(size.removesuffix("px")) < 19
    assert width_of(page, "#own-cards") > 1.15 * usual
    press(page, "#sound")
    press(page, "#sound")
    expect(page.locator("#notice")).to_contain_text("静音开关")
