"""One tap does one thing: a second never answers the next question, and none is lost."""

import re

from playwright.sync_api import expect

from accounts.models import Player
from game.engine import Do
from tests.browser.playing import Finger, pick, press
from tests.browser.staged_table import PLAIN, StagedTable, on_desktop_and_phone
from tests.support.events import open_tournament
from tests.support.players import make_player

WILD = (PLAIN[0], PLAIN[1] + "W")
PHONE = {"size": (390, 844), "touch": True}
TAP_THRICE = """button => {
    for (const ms of [0, 150, 300]) setTimeout(() => button.click(), ms);
    setTimeout(() => console.log("tapped"), 500);
}"""


def middle_of(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_the_second_of_a_double_tap_does_not_answer_the_next_question(visit):
    player = make_player()
    table = StagedTable([player], *PLAIN, "call grab -", room="happy")
    page = table.open(visit, player, **PHONE)
    spot = middle_of(page, '[value="grab"]')
    page.clock.install(time=0)
    page.clock.pause_at(1)  # however busy the machine, the two taps come together
    page.touchscreen.tap(*spot)
    expect(page.locator('[value="double"]')).to_be_visible()
    page.touchscreen.tap(*spot)
    page.clock.resume()
    press(page, '#controls [value="pass"]')
    expect(page.locator("#controls button")).to_have_count(0)
    assert (len(table.state.events(Do.GRAB)), table.state.events(Do.DOUBLE)) == (2, [])


def test_a_double_tap_on_play_picks_no_reading_of_a_wild_card(visit):
    player = make_player()
    table = StagedTable([player], *WILD, "bid3 - -", room="wild")
    page = table.open(visit, player, size=(844, 390), touch=True)
    pick(page, "WW")
    spot = middle_of(page, '#controls [value="play"]')
    page.clock.install(time=0)
    page.clock.pause_at(1)
    page.touchscreen.tap(*spot)
    expect(page.locator("#chooser [ws-send]")).to_have_count(13)
    page.touchscreen.tap(*spot)
    page.clock.resume()
    press(page, '#chooser [ws-send]:has([data-as="3"])')
    expect(page.locator('#said-0 [data-as="3"]')).to_be_visible()


def test_a_tap_before_the_scripts_and_the_socket_is_kept(visit):
    player = make_player()
    table = StagedTable([player], *PLAIN)
    page, held = visit("about:blank", player=player, **PHONE), []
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
