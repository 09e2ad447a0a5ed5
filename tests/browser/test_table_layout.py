"""At each size, with the most that a table ever shows, everything is visible and can be hit."""

import re
from functools import partial
from itertools import combinations

import pytest
from playwright.sync_api import expect

from accounts.models import Pet
from accounts.progress.pets import adopt
from game.private.live_match import match_of, refresh_names
from game.private.live_match import update as update_match
from game.private.score_sheet import Score
from game.realtime.clock import as_datetime, now_ms
from tests.browser.axe import assert_accessible
from tests.browser.playing import pick, press
from tests.browser.staged_table import EXPLOSIVE, PrivateTable, StagedTable
from tests.support.players import make_player

SIZES = ((1280, 800), (844, 390), (390, 844), (360, 640))
NAMES = ("W" * 16, "一二三四五六七八九十一二三四五六", "M" * 16)
ONE_LONG_PLAY = ("33344455566677789 3456788899TTTJJJb 9TQQQKKKKAAAA222r", "JQ2W")
PARTS = """.tool, .bottom, .stakes summary, .tags .badge, #counter, #face-up, #preview, .clock,
  .face, .seat > :is(.pet, .nickname, .standing, .tally), .marks .badge, .count, .word,
  :is(.held, .play, #own-cards) > .cards, #controls button, .offers button, .watching,
  #match, #watchers summary"""
RESULT_PARTS = "#result :is(.verdict, .gains, .rows li > *, .factors li, button, a)"
BOXES = """(elements) => elements.filter((each) => each.checkVisibility()).map((each) => {
  const { left, top, right, bottom } = each.getBoundingClientRect();
  const name = `${each.closest("[id]").id} ${each.className}`;
  return { name, left, top, right, bottom, isTool: each.matches(".tool"), isCut: each.matches("button") && each.scrollWidth > each.clientWidth };
})"""  # noqa: E501
# How many cards, at the height of their rank, are on top for less than so many px or such a share.
TOO_NARROW = """(cards, { px = 0, share = 0 }) => cards.filter((card) => {
  const { left, top, width, height } = card.firstChild.getBoundingClientRect();
  let lacking = px + share * width;
  for (let x = 0; x < width && lacking > 0; x++) {
    lacking -= card.contains(document.elementFromPoint(left + x, top + height * 0.15));
  }
  return lacking > 0;
}).length"""
# How much of the height of each unpicked card is left in sight by the picked ones.
SHARES_IN_SIGHT = """(cards) => cards.map((card) => {
  const { left, top, height } = card.firstChild.getBoundingClientRect();
  let rows = 0;
  for (let y = 0.5; y < height; y++) rows += card.contains(document.elementFromPoint(left + 12, top + y));
  return rows / height;
})"""  # noqa: E501
IS_CUT = (
    "(name) => name.scrollWidth > name.clientWidth || name.scrollHeight > name.clientHeight + 4"
)
CUT_OR_HIDDEN = f"""(parts) => parts.filter((part) => {{
  const {{ left, top, width, height }} = part.getBoundingClientRect();
  const isOnTop = (y) => part.contains(document.elementFromPoint(left + width / 2, y));
  return (part.clientWidth && ({IS_CUT})(part)) || ![top + 2, top + height - 2].every(isOnTop);
}}).map((part) => part.textContent)"""
PAGE_SIZE = "[document.body.scrollWidth, document.body.scrollHeight]"
SETTLE = """() => {
  document.getAnimations().forEach((each) => each.cancel());
  document.querySelectorAll(".bubble").forEach((bubble) => bubble.replaceChildren());
}"""
HIT_EVERYTHING = """(on) => document.querySelectorAll(".place").forEach(
  (place) => (place.style.pointerEvents = on ? "auto" : ""))"""


def overlap(one, other):
    across = min(one["right"], other["right"]) - max(one["left"], other["left"])
    down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
    return min(across, down) > 1


def faults_in_boxes(page, selector, width, height):
    boxes = page.locator(selector).evaluate_all(BOXES)
    for box in boxes:
        if min(box["left"], box["top"], width - box["right"], height - box["bottom"]) < -0.5:
            yield f"{box['name']} is off the screen"
        if box["isCut"]:
            yield f"{box['name']} is too small for its words"
        if box["isTool"] and min(box["right"] - box["left"], box["bottom"] - box["top"]) < 43.9:
            yield f"{box['name']} is under 44 px"
    for one, other in combinations(boxes, 2):
        if overlap(one, other):
            yield f"{one['name']} overlaps {other['name']}"


def faults_in_cards(page):
    if page.locator("#own-cards .card").evaluate_all(TOO_NARROW, {"px": 24}):  # WCAG's least
        yield "a card in the hand is under 24 px wide to a finger"
    page.evaluate(HIT_EVERYTHING, True)
    on_the_felt = page.locator(":is(.held, .play) > .cards .card")
    if on_the_felt.evaluate_all(TOO_NARROW, {"share": 0.26}):
        yield "a card on the felt has its rank covered"
    page.evaluate(HIT_EVERYTHING, False)


def assert_fits(page, selector=PARTS):
    faults = set()
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(SETTLE)
        found = [*faults_in_boxes(page, selector, width, height)]
        found += faults_in_cards(page) if selector == PARTS else ()
        if page.evaluate(PAGE_SIZE) != [width, height]:
            found.append("the page is larger than the screen")
        faults |= {f"{width}×{height}: {fault}" for fault in found}
    assert not faults, "\n".join(sorted(faults))


def grandees():
    players = [make_player(name, experience=230_000, coins=9_876_543) for name in NAMES]
    for player in players:
        adopt(player.pk, Pet.objects.first().pk, as_datetime(now_ms()))
        player.refresh_from_db()
    return players


@pytest.mark.parametrize("locale", ["zh-CN", "en-GB"])
def test_the_fullest_table_fits_every_screen(visit, locale):
    players = grandees()
    table = StagedTable(players, *ONE_LONG_PLAY, room="wild")
    landlord, right, left = (table.open(visit, who, locale=locale) for who in players)
    assert_fits(landlord)

    table.do("bid3 challenge follow")
    expect(landlord.locator("#own-cards .card")).to_have_count(21)
    expect(landlord.locator(".offers button")).to_have_count(2)
    pick(landlord, "3S 3H 3D 4S 4H 4D 8S 9S")
    expect(landlord.locator("#preview.named")).to_be_visible()
    assert_fits(landlord)

    table.do("0:reveal 0:counter 1:on 1:off")
    for page in (right, left):
        expect(page.locator("#held-0 [data-card]")).to_have_count(21)
        assert_fits(page)

    table.do("33344455566677789JQ2")
    for page in (landlord, right, left):
        expect(page.locator("#said-0 .card")).to_have_count(20)
        assert_fits(page)

    table.do("- - W=3")
    expect(landlord.locator("#result .panel")).to_be_visible()
    assert_fits(landlord, RESULT_PARTS)


def test_a_happy_table_with_every_mark_and_a_huge_multiplier_fits_too(visit):
    players = grandees()
    hands = "334456777888899TJ 33445556667QQQQKK 99TTTJJJKKAAAA222"
    script = "call grab grab grab double double double 0:reveal 8888 QQQQ AAAA 2:on"
    table = StagedTable(players, hands, "2br", script, room="four-wilds", wild="7")
    page, watcher = (table.open(visit, who, locale="en-GB") for who in (players[0], None))
    assert_fits(page)
    assert_fits(watcher)
    table.do("2:off - - 222 - - TTTJJJ99KK")
    expect(page.locator("#result .panel")).to_be_visible()
    assert_fits(page, "#result :is(.verdict, .stars, .gains, button, a)")


def test_the_fullest_private_table_has_room_for_its_own_row(visit):
    players = grandees()
    script = "bid3 challenge follow 0:reveal 0:counter 333444555"
    table = PrivateTable(players, *ONE_LONG_PLAY, script, room="wild")
    table.connect(None)
    assert_fits(table.open(visit, players[1], locale="en-GB"))


def test_a_private_table_fits_with_watchers_a_leaver_a_pause_and_a_seat_to_hand_over(visit):
    names = ("一二三四五六七八九十", "Wellington Booth", "老张")
    host, friend, absent = (make_player(name, coins=123_456) for name in names)
    watchers = [make_player(f"Watcher number {number}") for number in range(6)]
    script = "bid3 challenge follow 0:counter"
    table = PrivateTable([host, friend, absent], *EXPLOSIVE, script, hands_played=1)
    table.connect(friend, None, *watchers)
    page = table.open(visit, host, locale="en-GB")
    table.do("444555666789 - - 3333 - - br - - 2 - - T")
    table.change(partial(add_leaver, player=make_player("先走一步的老王")))
    expect(page.locator(".totals.final li").nth(3)).to_be_visible()
    assert_whole_and_in_sight(page, ".totals.final :is(.nickname, b)")

    page.set_viewport_size({"width": 390, "height": 844})  # where the result leaves it in reach
    press(page, "#watchers summary")
    assert_whole_and_in_sight(page, "#watchers .nickname, #watchers summary span")
    press(page, "#watchers summary")
    press(page, '[value="arrange"]')
    table.change(lambda draft: update_match(draft, is_paused=True))
    expect(page.locator(".paused")).to_be_visible()
    assert_fits(page, ".panel.private, .tool, #match, #watchers summary, .near .seat")
    assert_whole_and_in_sight(page, "#code, .who .nickname, .paused, #gathering .primary, .terms")
    assert_accessible(page)
    page.get_by_role("button", name=watchers[-1].nickname).click()
    expect(page.locator(".who").last).to_contain_text(f"{watchers[-1].nickname} 0 pts")

    press(page, "#watchers summary")
    page.get_by_role("button", name="Forbid watching").click()
    expect(page.locator("#watchers summary")).to_have_text("No watching")


def add_leaver(draft, player):
    left = Score(player.pk, 0, -1240, has_left=True)
    update_match(draft, scores=(*match_of(draft.table).scores, left))
    refresh_names(draft)


def assert_whole_and_in_sight(page, selector):
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        assert page.locator(selector).evaluate_all(CUT_OR_HIDDEN) == [], (width, height)


def box_of(page, selector):
    return page.locator(selector).evaluate_all(BOXES)[0]


def test_counts_names_picked_cards_and_the_chooser_keep_their_places(visit):
    names = ("长" * 16, NAMES[1], "Wellington Booth")
    players = [make_player(name, experience=30) for name in names]
    hands = "334456777888899TJ 33445556667QQQQKK 99TTTJJJKKAAAA222"
    table = StagedTable(players, hands, "2br", "call - - - - -", room="four-wilds", wild="7")
    page = table.open(visit, players[0], locale="en-GB")
    expect(page.locator('#own-cards [data-card="RJ"] use')).to_have_attribute(
        "href", re.compile("#cRJ-en$")
    )
    pick(page, "3S 3H 4S 4H 7H")
    press(page, '#controls [value="play"]')
    expect(page.locator("#chooser [ws-send]")).to_have_count(2)

    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(SETTLE)
        assert not overlap(box_of(page, "#chooser"), box_of(page, ".near .clock")), width
        for reading in page.locator("#chooser [ws-send]").all():
            expect(reading).to_be_in_viewport(ratio=0.99)
        shares = page.locator('#own-cards [aria-checked="false"]').evaluate_all(SHARES_IN_SIGHT)
        assert min(shares) > (0.95 if (width, height) == (390, 844) else 0.6), width
        for side in (".near", ".left", ".right"):
            assert not page.locator(f"{side} .nickname").evaluate(IS_CUT), (width, side)
        for side in (".left", ".right"):
            face, count = (box_of(page, f"{side} .{part}") for part in ("face", "count"))
            gap = max(count["left"] - face["right"], face["left"] - count["right"])
            assert gap < face["right"] - face["left"], (width, side)
