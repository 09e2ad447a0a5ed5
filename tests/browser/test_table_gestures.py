"""Picking and playing cards, by mouse, touch and keyboard."""

from playwright.sync_api import expect

from game.engine import Do
from tests.browser.playing import Finger, cards_in, pick, press, selected
from tests.browser.staged_table import PLAIN, StagedTable, on_desktop_and_phone
from tests.support.players import make_player

PLAY, HINT, PASS = (f'#controls [value="{do}"]' for do in ("play", "hint", "pass"))


def button_boxes(page):
    return [button.bounding_box() for button in page.locator("#controls button").all()]


@on_desktop_and_phone
def test_picking_and_playing(visit, device):
    player = make_player()
    table = StagedTable([player], *PLAIN, "bid3 -")
    page = table.open(visit, player, **device)
    preview, finger = page.locator("#preview"), Finger(page)

    pick(page, "5S 5H")
    expect(preview).to_have_text("对子")
    table.do("-")
    expect(page.locator(PLAY)).to_be_visible()
    assert selected(page) == ["5S", "5H"], "a choice made before one's turn survives"
    leading = button_boxes(page)

    pick(page, "KS")
    expect(preview).to_have_text("不成牌型")
    press(page, PLAY)
    expect(page.locator("#notice")).to_contain_text("牌型")
    assert selected(page) == ["KS", "5S", "5H"]

    press(page, ".felt", position={"x": 200, "y": 330})
    assert selected(page) == []
    expect(preview).to_be_hidden()

    finger.swipe("2S", "2C")
    assert selected(page) == ["2S", "2H", "2C"]
    finger.swipe("2C", "2H")
    assert selected(page) == ["2S"]
    pick(page, "2S")
    finger.swipe("7S", "3C")
    expect(preview).to_have_text("顺子")
    assert selected(page) == ["7S", "6S", "5S", "4S", "3S"], "the spare 5s and 3 are put back"

    press(page, PLAY)
    expect(page.locator("#said-0 .kind")).to_have_text("顺子")
    assert selected(page) == []
    table.do("- 45678")
    expect(page.locator(PASS)).to_be_visible()
    assert button_boxes(page) == leading

    for top_card in ("QS", "KS", "AS", "QS"):
        press(page, HINT)
        first_picked = page.locator('#own-cards [aria-checked="true"]').first
        expect(first_picked).to_have_attribute("data-card", top_card)

    held = cards_in(page, "#own-cards")
    page.reload()
    assert cards_in(page, "#own-cards") == held


@on_desktop_and_phone
def test_a_finger_still_down_answers_nothing_and_a_hopeless_turn_can_pass_itself(visit, device):
    player = make_player()
    table = StagedTable([player], *PLAIN, "bid3 - - 3 4 6")
    page = table.open(visit, player, **device)
    state, finger = page.locator("#state"), Finger(page)

    pick(page, "RJ")
    for script in ("- 7 8", "9 T J"):  # the second also changes the cards under the buttons
        question = state.get_attribute("data-question")
        finger.down(PLAY)
        table.do(script)
        expect(state).not_to_have_attribute("data-question", question)
        finger.up()
    press(page, '[data-opens="history-dialog"]')
    expect(page.locator("#history li")).to_have_count(12)
    assert "RJ" in table.state.hands[0]
    press(page, "#history-dialog form button")

    table.do("- - 99 - - AAA 222 - - 4 - - 55 - KK")
    expect(page.locator(PASS)).to_have_text("要不起")
    expect(page.locator("#controls button:disabled")).to_have_count(2)
    press(page, '[data-opens="options-dialog"]')
    page.get_by_label("要不起时自动不出").check()
    page.reload()
    expect(page.locator("#said-0")).to_have_text("不出")
    assert not table.state.history[-1].is_automatic


def test_the_keyboard_alone_plays_and_a_screen_reader_hears_it(visit):
    player = make_player("Ada")
    table = StagedTable([player], *PLAIN)
    page = table.open(visit, player, locale="en-GB")
    keys, heard = page.keyboard, page.locator('[aria-live="polite"] > #announcement')

    expect(page).to_have_title("▶ Your turn · Novice · Dou Dizhu")
    expect(page.locator("#prompt")).to_have_text("Your turn: No bid, Bid 1, Bid 2, Bid 3")
    keys.press("3")
    expect(heard).to_have_text("Ada: Bid 3")
    expect(page).to_have_title("Novice · Dou Dizhu")
    table.do("challenge -")
    expect(page.locator(PLAY)).to_be_visible()
    for key, shout in (("r", "Reveal"), ("c", "Counter")):
        keys.press(key)
        expect(page.locator("#bubble-0")).to_have_text(shout)

    for key in ("ArrowRight", "ArrowRight", "Space"):
        keys.press(key)
    expect(page.get_by_role("checkbox", name="2 of spades")).to_be_checked()
    keys.press("Escape")
    keys.type("55")
    keys.down("Enter")
    expect(heard).to_have_text("Ada: Pair 5 5")
    expect(page.locator("#own-cards .card:focus")).to_have_count(1)
    table.do("66 -")
    expect(page.locator(PASS)).to_be_visible()
    keys.press("h")
    expect(page.locator("#preview")).to_have_text("Pair")
    keys.down("Enter")  # the same press, repeating
    keys.up("Enter")
    keys.press("p")
    expect(heard).to_have_text("Ada: Pass")
    assert len(table.state.events(Do.PLAY)) == 2

    for shown in (1, 0):
        keys.press("t")
        expect(page.locator(".take-over")).to_have_count(shown)


def test_enter_and_escape_serve_the_game_after_the_multiplier_or_a_tool_was_used(visit):
    player = make_player()
    table = StagedTable([player], *PLAIN, "bid3 - -")
    page = table.open(visit, player)
    keys, stakes = page.keyboard, page.locator(".stakes dl")

    pick(page, "3S")
    press(page, ".stakes summary")
    expect(stakes).to_be_visible()
    keys.press("Escape")
    expect(stakes).to_be_hidden()
    assert selected(page) == []

    for control, card in ((".stakes summary", "3S"), ("#sound", "4S")):
        expect(page.locator(PLAY)).to_be_visible()
        pick(page, card)
        press(page, control)
        keys.press("Enter")
        expect(page.locator(f'#said-0 [data-card="{card}"]')).to_be_visible()
        expect(stakes).to_be_hidden()
        table.do("- -")

    expect(page.locator(PLAY)).to_be_visible()
    page.locator("#leave").focus()
    keys.press("Tab")
    keys.press("Enter")
    expect(stakes).to_be_visible()
    keys.press("6")
    keys.press("Enter")
    expect(page.locator('#said-0 [data-card="6S"]')).to_be_visible()


def test_the_first_hint_may_be_to_pass_and_the_next_are_the_plays(visit):
    player = make_player()
    page = StagedTable([None, player], *PLAIN, "bid3 - - 3 - A -").open(visit, player)
    picked = page.locator('#own-cards [aria-checked="true"]')
    press(page, HINT)
    expect(page.locator("#notice")).to_have_text("队友的牌，建议不出")
    expect(page.locator(f".should-pass {PASS}")).to_be_visible()
    expect(picked).to_have_count(0)
    press(page, HINT)
    expect(picked).to_have_count(1)
    expect(page.locator("#notice")).to_be_empty()
    expect(page.locator(".should-pass")).to_have_count(0)
