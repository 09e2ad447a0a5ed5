"""A puzzle and the solver, by touch."""

from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.legibility import assert_legible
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


def test_two_hands_are_tapped_into_the_solver(visit):
    page = visit("/solver/", **PHONE)
    for key in ("3", "3", "10", None, "A"):
        press(page, '[data-for="id_mine"] ' + (f'[value="{key}"]' if key else ".erase"))
    press(page, '[data-for="id_theirs"] .big')
    press(page, "#solve")
    expect(page.locator(".winning .card")).to_have_count(2)
    expect(page.locator("#id_mine")).to_have_value("3 3 A")
    assert_accessible(page)
