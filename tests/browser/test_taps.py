"""One tap does one thing: a second never answers the next question, and none is lost."""

import re

from django.urls import resolve
from playwright.sync_api import expect

from accounts.models import Player
from game.engine import Do
from tests.browser.playing import Finger, cards_in, press, selected
from tests.browser.staged_table import (
    EXPLOSIVE,
    PLAIN,
    PrivateTable,
    StagedTable,
    on_desktop_and_phone,
)
from tests.browser.tapping import Hand, double_tap_every_control
from tests.support.events import open_tournament
from tests.support.hands import store_hand
from tests.support.players import make_player
from tests.support.site import wait_until

WILD = (PLAIN[0], PLAIN[1] + "W")
PHONE = {"size": (390, 844), "touch": True}
HINT = "controls button hint button do"
TAP_THRICE = """button => {
    for (const ms of [0, 150, 300]) setTimeout(() => button.click(), ms);
    setTimeout(() => console.log("tapped"), 500);
}"""
PHRASE_OVER_A_BUTTON = """() => {
  const boxesOf = (s) => [...document.querySelectorAll(s)].map((e) => e.getBoundingClientRect());
  for (const phrase of boxesOf('[value="phrase"]')) {
    for (const button of boxesOf("#controls button")) {
      const [x, y] = [Math.max(phrase.x, button.x) + 12, Math.max(phrase.y, button.y) + 12];
      const isOnBoth = [phrase, button].every((box) => x + 6 < box.right && y + 6 < box.bottom);
      if (isOnBoth) return [x, y];
    }
  }
}"""


def middle_of(page, selector):
    page.locator(selector).first.scroll_into_view_if_needed()
    box = page.locator(selector).first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def corner_of(page, card):
    box = page.locator(f'#own-cards [data-card="{card}"]').bounding_box()
    return box["x"] + 12, box["y"] + 24


def phone_at(table, visit, player, **device):
    page = table.open(visit, player, **PHONE | device, quick_taps=True)
    return page, Hand(page)


def links_on(page):
    """The paths of the site's pages that this one leads to, by their routes."""
    paths = page.locator("a[href^='/']:not([download])").evaluate_all("a => a.map(a => a.pathname)")
    return {resolve(path).route: path for path in paths}


def taken_twice(tried):
    return sorted(kind for kind, acts_twice in tried.items() if acts_twice)


def test_a_double_click_on_every_control_of_every_page(visit):
    player, tried, seen = make_player(), {}, set()
    store_hand([player, make_player()])
    open_tournament()
    for who in (player, None):
        page = visit("/", player=who, quick_taps=True)
        hand, found = Hand(page), {"": "/"}
        seen.discard("")
        while routes := sorted(found.keys() - seen):
            seen.add(routes[0])
            if page.request.head(found[routes[0]]).headers["content-type"].startswith("text/html"):
                page.goto(found[routes[0]])
                found = links_on(page) | found
                double_tap_every_control(page, hand, tried)
    assert (len(seen) > 25, len(tried) > 100) == (True, True), "the search has lost its way"
    meant = sorted(kind for kind in tried if "repeats" in kind or kind == HINT)
    assert taken_twice(tried) == meant
    assert {kind.split()[0] for kind in meant} == {"controls", "keypad", "replay"}


def test_a_double_click_on_every_control_of_a_table(visit):
    tried = {}
    for script in ("", "bid3 - -", "bid1 - - 3333 - - 444555666789 - - br - - 2 - - T"):
        player = make_player()
        table = PrivateTable([player], *EXPLOSIVE, script)
        page = table.open(visit, player, quick_taps=True)
        double_tap_every_control(page, Hand(page), tried)
        page.close()
    assert len(tried) > 25, "the search has lost its way"
    assert taken_twice(tried) == [HINT]


def test_a_double_tap_on_a_phrase_does_not_press_what_lay_beneath(visit):
    player = make_player()
    table = StagedTable([player], *PLAIN)
    page, hand = phone_at(table, visit, player)
    hand.tap(middle_of(page, '[data-opens="talk-dialog"]'))
    spot = page.evaluate(PHRASE_OVER_A_BUTTON)
    hand.tap(spot)
    expect(page.locator("#talk li")).to_have_count(1)
    page.wait_for_timeout(600)  # as on a page that has stalled, the second comes late
    hand.tap(spot, after_ms=375)
    assert (page.locator("#echo *").count(), table.state.history) == (0, ())
    hand.tap(spot, after_ms=375)
    expect(page.locator("#said-0")).not_to_be_empty()


def test_the_second_of_a_double_tap_does_not_answer_the_next_question(visit):
    player = make_player()
    table = StagedTable([player], *PLAIN, "call grab -", room="happy")
    page, hand = phone_at(table, visit, player)
    spot = middle_of(page, '[value="grab"]')
    hand.tap(spot)
    expect(page.locator('[value="double"]')).to_be_visible()
    hand.tap((spot[0] + 30, spot[1]), after_ms=300)
    hand.tap(middle_of(page, '#controls [value="pass"]'))
    expect(page.locator("#controls button")).to_have_count(0)
    assert (len(table.state.events(Do.GRAB)), table.state.events(Do.DOUBLE)) == (2, [])


def test_a_double_tap_on_play_picks_no_reading_of_a_wild_card(visit):
    player = make_player()
    table = StagedTable([player], *WILD, "bid3 - -", room="wild")
    page, hand = phone_at(table, visit, player, size=(844, 390))
    hand.tap(corner_of(page, "WW"))
    hand.tap(spot := middle_of(page, '#controls [value="play"]'))
    expect(page.locator("#chooser [ws-send]")).to_have_count(13)
    hand.tap(spot, after_ms=300)
    hand.tap(middle_of(page, '#chooser [ws-send]:has([data-as="3"])'))
    expect(page.locator('#said-0 [data-as="3"]')).to_be_visible()


def test_a_second_tap_does_nothing_on_the_page_that_the_first_brought(visit):
    page = visit("/rules/", quick_taps=True, **PHONE)
    hand, spot = Hand(page), middle_of(page, ".language-switch")
    hand.tap(spot)
    expect(page.locator("html")).to_have_attribute("lang", "en")
    page.wait_for_load_state()
    page.evaluate("addEventListener('submit', (e) => (window.sent = !e.preventDefault()), true)")
    spot = middle_of(page, ".language-switch")
    hand.tap(spot, after_ms=300)
    assert not page.evaluate("window.sent")
    hand.tap(spot)
    assert page.evaluate("window.sent")


def test_quick_taps_pick_neighbouring_cards_and_go_through_the_hints(visit):
    player = make_player()
    table = StagedTable([player], *PLAIN, "bid3 - -")
    page, hand = phone_at(table, visit, player)
    run = cards_in(page, "#own-cards")[1:5]
    spots = [corner_of(page, card) for card in run]
    hand.tap(spots[0])
    for spot in [*spots[1:], spots[-1]]:
        hand.tap(spot, after_ms=120)
    assert selected(page) == run

    hand.tap(spot := middle_of(page, '[value="hint"]'))
    wait_until(lambda: selected(page) != run, "the first hint")
    hints = [selected(page)]
    for _ in range(2):
        hand.tap(spot, after_ms=120)
        hints.append(selected(page))
    assert len(set(map(tuple, hints))) == 3


def test_a_double_click_still_selects_a_word(visit):
    page = visit("/solver/", quick_taps=True, locale="en-GB")
    page.locator("h1").dblclick(position={"x": 10, "y": 15})
    assert page.evaluate("getSelection().toString().trim()") == "Analysis"


def test_a_tap_before_the_scripts_and_the_socket_is_kept(visit):
    player = make_player()
    table = StagedTable([player], *PLAIN)
    page, held = visit("about:blank", player=player, **PHONE), []
    # A busy browser runs timers late, and the socket's first frame then comes before them.
    page.add_init_script("{ const at = setTimeout; setTimeout = (f, ms) => at(f, ms || 1000) }")
    page.route("**/js/table/main.*", held.append)
    page.goto(table.path, wait_until="commit")
    press(page, '[value="bid"][aria-keyshortcuts="2"]')
    held.pop().continue_()
    expect(page.locator("#said-0")).to_have_text("2 分")


@on_desktop_and_phone
def test_a_tap_survives_its_button_being_replaced(visit, device):
    player = make_player()
    table = StagedTable([player], *PLAIN, "bid3 - -")
    page = table.open(visit, player, **device)
    finger = Finger(page)
    finger.down(".tool.autoplay")
    page.evaluate("""() => {
        const extras = document.getElementById("extras"), copy = extras.cloneNode(true);
        extras.replaceWith(copy);
        htmx.process(copy);
    }""")
    finger.up()
    expect(page.locator(".take-over")).to_be_visible()


def test_a_form_is_sent_once_however_often_it_is_tapped(visit):
    tournament, posts = open_tournament(), []
    for path, button, player in [
        ("/", ".hero .primary", None),
        (tournament.get_absolute_url(), "#part-you .primary", None),
        ("/tasks/", "form .primary.wide:not(.small)", make_player()),
    ]:
        page = visit(path, player=player)
        page.route(
            "**",
            lambda route: (
                posts.append(route) if route.request.method == "POST" else route.continue_()
            ),
        )
        with page.expect_console_message(lambda message: message.text == "tapped"):
            page.locator(button).evaluate(TAP_THRICE)
        assert len(posts) == 1
        with page.expect_navigation():
            posts.pop().continue_()
    assert (Player.objects.count(), tournament.field().count()) == (3, 1)
    expect(page.get_by_role("status")).to_have_text(re.compile(r"^已领取 \d+ 金币。$"))
