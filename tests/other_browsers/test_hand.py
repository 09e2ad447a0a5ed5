"""A whole hand in Firefox and in WebKit. These run only when their folder is named."""

import pytest

from accounts.models import Player
from tests.other_browsers.drivers import firefox, webkit
from tests.support.rooms import hurry_rooms
from tests.support.site import wait_until

PICKED = '#own-cards [aria-checked="true"]'
NOTE_ERRORS = """const { dataset } = document.documentElement;
addEventListener("error", ({ message }) => (dataset.error = message));
addEventListener("unhandledrejection", ({ reason }) => (dataset.error = reason));
addEventListener("securitypolicyviolation", (event) => (dataset.error = event.violatedDirective));
"""
DOUBLE_TAP_MS = 500
NOTE_PRESSES = """const { dataset } = document.documentElement, times = [];
for (const type of ["pointerdown", "pointerup"]) {
  addEventListener(type, (event) => {
    times.push(event.timeStamp);
    dataset.presses = JSON.stringify(times);
  }, true);
}"""
QUESTION = """return document.querySelector("#controls button")
  && document.querySelector("#state").dataset.question"""
BLANK_CARDS = """return [...document.querySelectorAll("#own-cards use")]
  .filter((art) => art.getBBox().width < 10).length"""
FLYING_CARDS = 'return document.querySelector("#own-cards").getAnimations({subtree: true}).length'
RESULT_IS_MOVING = """const panel = document.querySelector("#result .panel");
return !panel.offsetHeight || panel.parentNode.getAnimations({subtree: true}).some(
  (each) => each.playState === "running" && each.effect.getComputedTiming().endTime < Infinity)"""
OWN_DELTA = """const { seat } = document.querySelector("#table").dataset;
return Number(document.querySelector(`#result [data-seat="${seat}"]`).dataset.delta)"""
MARGINS = """const { width, height } = document.querySelector("#table").getBoundingClientRect();
return [Math.round(innerWidth - width), Math.round(innerHeight - height)]"""


@pytest.fixture(params=[firefox, webkit])
def browser(request, site, tmp_path):
    with request.param(tmp_path) as started:
        yield started


def double_click(browser, selector):
    """On a slow machine the driver's two clicks may be no double click. A third then evens out."""
    browser.run(NOTE_PRESSES)
    browser.click(selector, times=2)
    times = browser.run("return JSON.parse(document.documentElement.dataset.presses)")
    if len(times) > 2:  # the second has reached the page
        assert times[2] - times[1] > DOUBLE_TAP_MS
        browser.click(selector)


def take_turn(browser):
    question = browser.run(QUESTION)
    if not question:
        return
    if browser.count('#controls [value="play"]'):
        browser.click('#controls [value="hint"]')
        browser.wait_for(f"{PICKED}, .should-pass")
        browser.click(f'#controls [value="{"play" if browser.count(PICKED) else "pass"}"]')
    elif browser.count(highest_bid := '#controls [aria-keyshortcuts="3"]'):
        browser.click(highest_bid)
    else:
        browser.click('#controls [value="pass"]')
    wait_until(lambda: browser.run(QUESTION) != question, "the answer to be taken")


def test_a_visitor_plays_a_hand_against_bots(browser, site):
    hurry_rooms(play_s=300, auction_s=300, other_s=300, idle_s=300, rate=1)  # so as to stay seated
    browser.go(site.url)
    assert browser.count("#old-browser[hidden]")
    browser.click(".hero .primary")
    browser.wait_for("#controls button")
    browser.wait_for('#own-cards [role="checkbox"]')
    browser.run(NOTE_ERRORS)
    assert browser.run(MARGINS) == [0, 0]
    wait_until(lambda: not browser.run(BLANK_CARDS), "the cards to be drawn")

    double_click(browser, '[data-opens="options-dialog"]')
    browser.wait_for("#options-dialog[open]")
    browser.click("#options-dialog header button")
    browser.wait_for("#options-dialog:not([open])")

    wait_until(lambda: not browser.run(FLYING_CARDS), "the deal to land")
    for picked in (1, 0):
        double_click(browser, "#own-cards .card:last-child svg")
        wait_until(lambda picked=picked: browser.count(PICKED) == picked, "the card to move")

    def is_over():
        take_turn(browser)
        return browser.count("#result [data-delta]")

    wait_until(is_over, "the hand to end", timeout_s=240)
    assert Player.objects.get().coins == 5000 + browser.run(OWN_DELTA) != 5000
    wait_until(lambda: not browser.run(RESULT_IS_MOVING), "the result to settle")
    browser.click('#result [value="ready"]')
    browser.wait_for("#controls button")
    assert browser.run("return document.documentElement.dataset.error") is None
