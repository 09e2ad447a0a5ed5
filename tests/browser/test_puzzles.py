"""A puzzle and the board, by touch."""

from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.legibility import SET_LARGE_TEXT, assert_legible
from tests.browser.playing import cards_in, pick, press
from tests.game.engine.staging import cards
from tests.game.study.puzzles.support import BAIT

PHONE = {"size": (390, 844), "touch": True}


def play(page, ranks):
    expect(page.locator('#controls [value="play"]')).to_be_visible()
    pick(page, " ".join(cards(ranks, cards_in(page, "#own-cards"))))
    press(page, '#controls [value="play"]')


def solve(page):
    expect(page.locator("#own-cards .card")).to_have_count(3)
    play(page, "6")
    expect(page.locator(".rival .said .card")).to_have_count(1)
    press(page, '#controls [value="pass"]')
    expect(page.locator(".rival .held [data-card]")).to_have_count(1)
    play(page, "K")
    expect(page.locator(".rival .said")).to_contain_text("不出")
    play(page, "3")


def test_a_newcomer_errs_undoes_and_solves_a_puzzle(visit):
    page = visit("/puzzles/", **PHONE)
    assert_accessible(page)
    page.goto(f"/puzzles/{BAIT.id}/")
    play(page, "K")
    expect(page.locator(".rival .said .card")).to_have_count(1)
    expect(page.locator("#guide.warning")).to_be_visible()
    assert_legible(page, main_button='#guide [value="undo"]')
    press(page, '#guide.warning [value="undo"]')
    solve(page)
    expect(page.locator("#result")).to_contain_text("过关")


def test_two_hands_are_tapped_onto_the_board_and_played_out(visit):
    page = visit("/solver/", **PHONE)
    for key in ('[value="3"]', '[value="3"]', '[value="10"]', ".erase", '[value="A"]'):
        press(page, f"#keypad {key}")
    expect(page.locator("#id_mine")).to_have_value("3 3 A")
    expect(page.locator("#read-mine .card")).to_have_count(3)
    press(page, "#read-theirs")
    page.locator("#id_theirs").fill("王")
    expect(page.locator("#read-theirs")).to_contain_text("王")
    press(page, "#keypad .clear"), press(page, "#keypad .big")
    expect(page.locator('#read-theirs [data-card="RJ"]')).to_be_visible()
    assert_accessible(page)
    press(page, "#position .primary")
    expect(page.locator(".ranked > :first-child .card")).to_have_count(2)
    assert_accessible(page)
    press(page, "#own-move summary")
    press(page, '#keypad [value="3"]'), press(page, '#keypad [value="3"]')
    expect(page.locator(".board-controls a.primary")).to_be_hidden()
    press(page, ".board-controls button")
    expect(page.locator("#verdict")).to_have_text("对手怎么出都赢不了")


def test_the_boards_form_keeps_its_cards_and_erases_what_was_written_as_one(visit):
    page = visit("/analysis/", size=(844, 390))
    page.evaluate(SET_LARGE_TEXT, True)
    keys, ask = (page.locator(part).bounding_box() for part in ("#keypad", "#position .primary"))
    assert keys["y"] + keys["height"] <= ask["y"] or keys["x"] + keys["width"] <= ask["x"]

    for last in (
        "对3",
        "三个4",
        "4张K",
        "王炸",
        "一对王",
        "带对5",
        "♥️10",
        "3S",
        "big joker",
        "A，",
    ):
        page.fill("#id_mine", f"99 {last}")
        page.locator("#keypad .erase").dispatch_event("click")
        assert page.input_value("#id_mine") == "99", last

    page.fill("#id_mine", seventeen := "33345678TJJQKA22R")
    press(page, ".questions [href*=bidding]")
    expect(page.locator("#id_first")).to_be_visible()
    expect(page.locator("#id_mine")).to_have_value(seventeen)
    expect(page.locator("[name=four_with_two]")).to_be_checked()
    page.fill("#id_mine", seventeen := seventeen.replace("R", "B"))
    press(page, "#position .primary")
    expect(page.locator("#verdict")).to_be_visible()
    page.go_back()
    expect(page.locator("#id_mine")).to_have_value(seventeen)
    expect(page.locator("#read-mine .card")).to_have_count(17)
