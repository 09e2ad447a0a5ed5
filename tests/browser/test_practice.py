from playwright.sync_api import expect

from game.study.drills import bidding
from game.study.drills.judging import Auction
from game.study.lessons import progress
from tests.browser.axe import assert_accessible
from tests.browser.legibility import assert_legible
from tests.browser.playing import Finger, cards_in, pick, press, selected, take_turn
from tests.game.study.test_coach import strong_seed, wasteful
from tests.support.hands import store_hand
from tests.support.players import make_player

PLAY = '#controls [value="play"]'


def test_a_lesson_is_played_by_touch_and_keys_and_outlasts_a_reload(visit):
    player = make_player()
    page = visit("/learn/counting/", player=player, size=(390, 844), touch=True, locale="en-GB")
    ace, four = cards_in(page, "#own-cards")
    pick(page, four)
    expect(page.locator("#preview")).to_have_text("Single")
    press(page, PLAY)
    expect(page.locator("#guide.warning")).to_contain_text("no 2 and no joker")
    assert_accessible(page)
    assert_legible(page, main_button=PLAY)

    Finger(page).swipe(ace, four)
    assert selected(page) == [ace]
    page.keyboard.press("Enter")
    page.wait_for_url("**/?at=*")
    page.reload()
    assert cards_in(page, "#own-cards") == [four]
    take_turn(page)
    press(page, '#result [value="next"]')
    expect(page.locator("#own-cards .card")).to_have_count(3)

    page.context.set_offline(True)
    for key in ("K", "K", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#connection")).to_be_visible()
    page.context.set_offline(False)
    page.keyboard.press("Enter")
    expect(page.locator("#guide")).to_contain_text("Now go out")
    page.errors.clear()  # the requests that failed
    take_turn(page)
    expect(page.locator("#result")).to_contain_text("Lesson finished")
    expect(page.locator("#result .panel")).to_be_visible()
    assert_legible(page, within="#result", main_button="#result .primary")
    assert progress.finished_by(player.pk) == ["counting"]


def test_the_review_opens_on_a_mistake_with_what_the_seat_saw_and_it_can_be_tried_again(visit):
    player = make_player()
    hand = store_hand([player], choose=wasteful, seed=strong_seed())
    page = visit(f"/hands/{hand.slug}/coach/", player=player, locale="en-GB")
    others = page.locator(".replay-seat:not(.near) .held .card:visible")
    expect(page.locator("#mistakes [aria-current]")).to_have_count(1)
    expect(others).to_have_count(0)
    assert_accessible(page)
    page.get_by_label("Show all hands").check()
    hands = hand.states()[int(page.get_attribute("#replay", "data-move")) - 1].hands
    expect(others).to_have_count(len(hands[1] + hands[2]))
    held = sorted(hands[0])
    page.get_by_role("link", name="Try again from here").click()
    expect(page.locator("#own-cards .card")).to_have_count(len(held))
    assert sorted(cards_in(page, "#own-cards")) == held


def test_a_mistake_is_found_starred_and_answered_and_a_bid_is_marked(visit):
    player = make_player()
    store_hand([player], choose=wasteful, seed=strong_seed()), store_hand([player], landlord=1)
    path = f"/players/{player.pk}/hands/"
    page = visit(path, player=player, size=(390, 844), touch=True, locale="en-GB")
    expect(page.locator(".hand-list li:last-child .badge")).to_contain_text("mistakes")
    page.locator(".hand-list li:last-child .star").tap()
    expect(page.locator(".star[aria-pressed=true]")).to_have_count(1)
    page.get_by_label("Starred").check()
    page.wait_for_url("**starred=on*")
    page.reload()
    expect(page.locator(".hand-list li")).to_have_count(1)
    assert_accessible(page)

    page.goto("/drills/mistakes/?area=leading")
    pick(page, cards_in(page, "#own-cards")[-1])
    press(page, PLAY)
    expect(page.get_by_text("It comes back")).to_be_visible()
    assert_legible(page, within="#result", main_button="#result .primary")

    page.goto(bidding.address_of("seed", [Auction(0, []), Auction(1, [0])]))
    page.get_by_role("button", name="3").tap()
    expect(page.get_by_text("Master", exact=True)).to_be_visible()
    assert_accessible(page)
    assert_legible(page, within="#result", main_button="#result .primary")
    press(page, '#result [value="next"]')
    expect(page.locator("#guide")).to_contain_text("2/2")
    expect(page.locator("#own-cards .card")).to_have_count(17)
