"""At each size, with the most that a table ever shows, everything is visible and can be hit."""

import re
from functools import partial
from itertools import combinations, product

import pytest
from playwright.sync_api import expect

from accounts.models import Pet
from accounts.progress.pets import adopt
from game.private.live_match import match_of, refresh_names
from game.private.live_match import update as update_match
from game.private.score_sheet import Score
from game.realtime.clock import as_datetime, now_ms
from tests.browser.axe import assert_accessible
from tests.browser.legibility import SET_LARGE_TEXT, faults_now
from tests.browser.playing import cards_in, pick, press
from tests.browser.staged_table import EXPLOSIVE, PrivateTable, StagedTable
from tests.game.engine.staging import cards
from tests.game.study.puzzles.support import BAIT
from tests.support.players import make_player

SIZES = ((1280, 800), (844, 390), (390, 844), (360, 740), (360, 640))
# Old phones under WeChat's bar. Everything fits, though cards and faces are smaller.
EVERY_SIZE = (*SIZES, (640, 300), (375, 603))
NAMES = ("W" * 16, "一二三四五六七八九十一二三四五六", "M" * 16)
ONE_LONG_PLAY = ("33344455566677789 3456788899TTTJJJb 9TQQQKKKKAAAA222r", "JQ2W")
PARTS = """.tool, .bottom, .stakes summary, .wild-rank, #counter, #face-up, #preview, .clock,
  .rival .plate, .near .plate, .rival .marks .badge, .count, .word, .play,
  .held > .cards, #controls button, .offers button, .watching, #match, #watchers summary,
  #race section"""
RESULT_PARTS = "#result :is(.verdict, .stars, .winnings, .gains, button, a)"
BOXES = """(elements) => elements.filter((each) => each.checkVisibility()).map((each) => {
  const { left, top, right, bottom } = each.getBoundingClientRect();
  const name = `${each.closest("[id]").id} ${each.className}`;
  return { name, left, top, right, bottom, isTool: each.matches(".tool"), isCut: each.matches("button") && each.scrollWidth > each.clientWidth };
})"""  # noqa: E501
# How many cards, at the height of their rank, are on top for less than so many px or such a share.
TOO_NARROW = """(cards, { px = 0, share = 0 }) => cards.filter((card) => {
  const { left, top, width, height } = card.firstChild.getBoundingClientRect();
  const isOnTop = (x) => card.contains(document.elementFromPoint(left + x, top + height * 0.15));
  return !isOnTop(px + share * width - 0.5);
}).length"""
# The cards of which the foot of the rank is under another card, or under the rail.
RANKS_OUT_OF_SIGHT = """(cards) => cards.filter((card) => {
  const { left, top, width } = card.firstChild.getBoundingClientRect();
  return !card.contains(document.elementFromPoint(left + width * 0.16, top + width * 0.42));
}).map((card) => card.dataset.card)"""
IS_CUT = (
    "(name) => name.scrollWidth > name.clientWidth || name.scrollHeight > name.clientHeight + 4"
)
CUT_NAMES = f"(names) => names.filter({IS_CUT}).map((name) => `${{name.textContent}} is cut short`)"
CUT_OR_HIDDEN = f"""(parts) => parts.filter((part) => {{
  const {{ left, top, width, height }} = part.getBoundingClientRect();
  const isOnTop = (y) => part.contains(document.elementFromPoint(left + width / 2, y));
  return (part.clientWidth && ({IS_CUT})(part)) || ![top + 2, top + height - 2].every(isOnTop);
}}).map((part) => part.textContent)"""
WIDTH_TO_BEAT = 'document.querySelector(".to-beat .play svg")?.getBoundingClientRect().width ?? 0'
PAGE_SIZE = "[document.body.scrollWidth, document.body.scrollHeight]"
# A play takes its size from its spot's, which the browser reports with the next frame.
SETTLE = """async () => {
  document.getAnimations().forEach((each) => each.cancel());
  document.querySelectorAll(".bubble").forEach((bubble) => bubble.replaceChildren());
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
}"""
HIT_EVERYTHING = """(on) => document.querySelectorAll(".place .cards").forEach(
  (row) => (row.style.pointerEvents = on ? "auto" : ""))"""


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
    in_hand, to_beat = page.locator("#own-cards .card"), page.locator(".to-beat .play svg")
    if in_hand.evaluate_all(TOO_NARROW, {"px": 24}):  # WCAG's least
        yield "a card in the hand is under 24 px wide to a finger"
    if in_hand.evaluate_all(RANKS_OUT_OF_SIGHT):
        yield "a card in the hand has its rank covered"
    page.evaluate(HIT_EVERYTHING, True)
    on_the_felt = page.locator(":is(.held, .play) > .cards .card")
    if on_the_felt.evaluate_all(TOO_NARROW, {"share": 0.26}):
        yield "a card on the felt has its rank covered"
    page.evaluate(HIT_EVERYTHING, False)
    if any(box["right"] - box["left"] < 28 for box in to_beat.evaluate_all(BOXES)):
        yield "the play to beat is too small to read"


def assert_fits(page, selector=PARTS, *, within="#table", main_button=None, sizes=EVERY_SIZE):
    faults, to_beat = set(), {}
    for (width, height), is_large in product(sizes, (True, False)):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(SET_LARGE_TEXT, is_large)
        page.evaluate(SETTLE)
        found = [*faults_in_boxes(page, selector, width, height)]
        found += faults_now(page, within=within, main_button=main_button)
        if selector == PARTS:
            found += faults_in_cards(page)
            found += page.locator(".plate .nickname").evaluate_all(CUT_NAMES)
            to_beat[is_large] = page.evaluate(WIDTH_TO_BEAT)
            if not is_large and to_beat[True] < to_beat[False] - 0.5:
                found.append("大字 makes the play to beat smaller")
        if page.evaluate(PAGE_SIZE) != [width, height]:
            found.append("the page is larger than the screen")
        faults |= {f"{width}×{height}{' 大字' * is_large}: {fault}" for fault in found}
    assert not faults, "\n".join(sorted(faults))


def assert_result_fits(page):
    expect(page.locator("#result .panel")).to_be_visible()
    assert_fits(page, RESULT_PARTS, within="#result", main_button="#result .primary")


def grandees():
    players = [make_player(name, experience=230_000, coins=9_876_543) for name in NAMES]
    for player in players:
        adopt(player.pk, Pet.objects.first().pk, as_datetime(now_ms()))
        player.refresh_from_db()
    return players


# The landlord is on the left of one farmer, and on the right of the other.
@pytest.mark.parametrize(("locale", "seat"), [("zh-CN", 1), ("en-GB", 2)])
def test_the_fullest_table_fits_every_screen(visit, locale, seat):
    players = grandees()
    table = StagedTable(players, *ONE_LONG_PLAY, room="wild")
    landlord, farmer = (table.open(visit, players[each], locale=locale) for each in (0, seat))
    assert_fits(landlord)

    table.do("bid3 challenge follow")
    expect(landlord.locator("#own-cards .card")).to_have_count(21)
    expect(landlord.locator(".offers button")).to_have_count(2)
    pick(landlord, "3S 3H 3D 4S 4H 4D 8S 9S")
    expect(landlord.locator("#preview.named")).to_be_visible()
    assert_fits(landlord)

    table.do("0:reveal 0:counter 1:on 1:off")
    expect(farmer.locator("#held-0 [data-card]")).to_have_count(21)
    assert_fits(farmer)

    table.do("33344455566677789JQ2")
    onlooker = landlord if seat == 1 else farmer
    expect(onlooker.locator("#said-0 .card")).to_have_count(20)
    assert_fits(onlooker)

    table.do("- - W=3")
    assert_result_fits(landlord)
    press(landlord, "[data-itemises]")
    assert_fits(landlord, RESULT_PARTS, within="#result", sizes=[SIZES[1], SIZES[-1], (640, 300)])
    for dialog in ("options", "talk", "history"):
        landlord.locator(f'[data-opens="{dialog}-dialog"]').dispatch_event("click")
        assert_fits(landlord, "dialog", within="dialog", sizes=[SIZES[-1]])
        landlord.keyboard.press("Escape")


def test_the_table_for_two_fits_and_shows_what_is_conceded(visit):
    players = grandees()[:2]
    hands = "555666777888999TJ 56789TTTJJJQQQKKK"
    table = PrivateTable(players, hands, "Q2A", "call grab grab", room="two")
    farmer = table.open(visit, players[1], locale="en-GB")
    assert_fits(farmer)

    press(farmer, '#controls [value="grab"]')
    expect(farmer.locator("#conceded")).to_have_text("3 cards conceded")
    table.do("grab 555666777888999")
    expect(farmer.locator(".runner")).to_have_text(["Rival 5 to go", "You 13 to go"])
    assert_fits(farmer)

    table.do("- T J - 56789T - QQQKKK")
    expect(farmer.locator(".verdict")).to_contain_text("The farmer wins · 4 cards conceded")
    expect(farmer.locator(".set-aside .card")).to_have_count(9)
    assert_result_fits(farmer)


def test_a_happy_table_with_every_mark_and_a_huge_multiplier_fits_too(visit):
    players = grandees()
    hands = "334456777888899TJ 33445556667QQQQKK 99TTTJJJKKAAAA222"
    script = "call grab grab grab double double double 0:reveal 8888 QQQQ AAAA 2:on"
    table = StagedTable(players, hands, "2br", script, room="four-wilds", wild="7")
    page, watcher = (table.open(visit, who, locale="en-GB") for who in (players[0], None))
    assert_fits(page)
    assert_fits(watcher)
    table.do("2:off - - 222 - - TTTJJJ99KK")
    assert_result_fits(page)


def test_the_fullest_private_table_has_room_for_its_own_row(visit):
    players = grandees()
    script = "bid3 challenge follow 0:reveal 0:counter 333444555"
    table = PrivateTable(players, *ONE_LONG_PLAY, script, room="wild")
    table.connect(None)
    assert_fits(table.open(visit, players[1], locale="en-GB"))


def test_a_long_play_can_be_read_at_a_private_table(visit):
    player = make_player()
    hands = "JJQQQQKKKKAAAA222 3333444555666789T 456777888999TTTJJ"
    table = PrivateTable([player], hands, "2br", "- bid3 - 444555666789 -")
    page = table.open(visit, player)
    for (width, height), is_large in product(EVERY_SIZE, (True, False)):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(SET_LARGE_TEXT, is_large)
        page.evaluate(SETTLE)
        card = box_of(page, ".to-beat .play svg")
        assert card["bottom"] - card["top"] >= 55, (width, height, is_large)
    assert_fits(page)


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
    assert_result_fits(page)

    page.set_viewport_size({"width": 390, "height": 844})  # where the result leaves it in reach
    press(page, "#watchers summary")
    assert_whole_and_in_sight(page, "#watchers .nickname, #watchers summary span")
    press(page, "#watchers summary")
    press(page, '[value="arrange"]')
    table.change(lambda draft: update_match(draft, is_paused=True))
    expect(page.locator(".paused")).to_be_visible()
    parts = ".panel.private, .corner .tool, .toolbar .tool, #match, #watchers summary"
    assert_fits(page, parts, within=".private, .match-facts", main_button="#gathering .primary")
    assert_whole_and_in_sight(page, "#code, .who .nickname, .paused, #gathering .primary, .terms")
    assert_accessible(page)
    page.get_by_role("button", name=watchers[-1].nickname).click()
    expect(page.locator(".who").last).to_contain_text(f"{watchers[-1].nickname} 0 pts")

    press(page, "#watchers summary")
    page.get_by_role("button", name="Forbid watching").click()
    expect(page.locator("#watchers summary")).to_have_text("No watching")


def test_a_puzzles_guide_leaves_room_for_the_play_on_the_smallest_screen(visit):
    page = visit(f"/puzzles/{BAIT.id}/", size=(640, 300), locale="en-GB")
    expect(page.locator("#own-cards .card")).to_have_count(3)
    pick(page, " ".join(cards("K", cards_in(page, "#own-cards"))))
    press(page, '#controls [value="play"]')
    expect(page.locator(".rival.to-beat .play .card")).to_have_count(1)
    expect(page.locator("#guide.warning")).to_be_visible()
    for is_large in (True, False):
        page.evaluate(SET_LARGE_TEXT, is_large)
        page.evaluate(SETTLE)
        assert [*faults_in_boxes(page, f"{PARTS}, #guide", 640, 300), *faults_in_cards(page)] == []


def add_leaver(draft, player):
    left = Score(player.pk, 0, -1240, has_left=True)
    update_match(draft, scores=(*match_of(draft.table).scores, left))
    refresh_names(draft)


def assert_whole_and_in_sight(page, selector):
    for width, height in EVERY_SIZE:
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
    readings = ["Trio with a pair · 4", "Trio with a pair · 3"]
    expect(page.locator("#chooser [ws-send]")).to_have_text(readings)

    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(SETTLE)
        assert not overlap(box_of(page, "#chooser"), box_of(page, ".near .clock")), width
        for reading in page.locator("#chooser [ws-send]").all():
            expect(reading).to_be_in_viewport(ratio=0.99)
        assert page.locator("#own-cards .card").evaluate_all(RANKS_OUT_OF_SIGHT) == [], width
        assert page.locator(".plate .nickname").evaluate_all(CUT_NAMES) == [], width
        for side in (".left", ".right"):
            face, count = (box_of(page, f"{side} .{part}") for part in ("face", "count"))
            gap = max(count["left"] - face["right"], face["left"] - count["right"])
            assert gap < face["right"] - face["left"], (width, side)
            assert face["right"] - face["left"] > 90, (width, side)
    assert_fits(page, "#chooser, .near .clock", within="#chooser")
