"""Walks the players' pages, other than the table, as someone with a phone and old eyes."""

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from tests.browser.legibility import SIZES, faults_at, faults_now
from tests.game.daily.support import prepare_day
from tests.game.friends.support import befriend
from tests.support.events import open_tournament
from tests.support.hands import store_hand, store_win
from tests.support.players import make_player

PRIMARY = "main .primary"
SCREENS = "document.documentElement.scrollHeight / innerHeight"
# Each page, and its main button if it has one.
STRANGERS_PAGES = {
    "/login/": PRIMARY,
    "/register/": PRIMARY,
    "/recover/": PRIMARY,
}
REGULARS_PAGES = {
    "/rooms/happy/": PRIMARY,
    "/ranked/": PRIMARY,
    "/daily/": PRIMARY,
    "/tournaments/": PRIMARY,
    "/tournaments/{tournament}/": PRIMARY,
    "/leaderboard/coins/": None,
    "/learn/": PRIMARY,
    "/puzzles/": PRIMARY,
    "/solver/": PRIMARY,
    "/rules/": None,
    "/friends/": PRIMARY,
    "/friends/list/": None,
    "/players/{player}/": None,
    "/hands/{hand}/": PRIMARY,
    "/tasks/": PRIMARY,
    "/pets/": None,
    "/titles/": None,
    "/account/": None,
    "/account/statement/": None,
}


def walk(page, pages, **names):
    """Start in the lobby, where the page already is."""
    faults, sizes = [], list(SIZES)
    for size in sizes:
        faults += [f"/ {fault}" for fault in faults_at(page, size, main_button=".hero .primary")]
        if (screens := page.evaluate(SCREENS)) > 1.5:
            faults.append(f"/ {size[0]}×{size[1]} is {screens:.2f} screens long")
    for path, main_button in pages.items():
        assert page.goto(path.format(**names)).ok, path
        sizes.reverse()  # which spares a resize
        for size in sizes:
            faults += [f"{path} {each}" for each in faults_at(page, size, main_button=main_button)]
    return faults


@pytest.mark.parametrize("locale", ["zh-CN", "en-GB"])
def test_every_page_can_be_read_at_every_size(visit, locale):
    player = make_player("茶馆里的老王头儿", coins=1_234_567, experience=16_000)
    others = [make_player("W" * 12, coins=10**8), befriend(player), make_player()]
    store_win(player), store_hand(others), prepare_day(timezone.now())
    names = {
        "player": player.pk,
        "hand": store_hand([player, *others]).slug,
        "tournament": open_tournament(most_players=9).slug,
    }
    faults = walk(visit(locale=locale), STRANGERS_PAGES)
    faults += walk(visit(player=player, locale=locale), REGULARS_PAGES, **names)
    assert not faults, "\n".join(faults)


def test_large_text_is_remembered_and_each_check_can_fail(visit):
    page = visit(size=(390, 844), touch=True)
    page.get_by_role("button", name="大字").tap()
    page.goto("/login/")
    switch = page.get_by_role("button", name="大字")
    expect(switch).to_have_attribute("aria-pressed", "true")
    expect(page.locator("body")).to_have_css("font-size", "20px")
    switch.tap()
    expect(page.locator("body")).to_have_css("font-size", "16px")

    for selector, style, fault in [
        ("h1", "font-size: 13px", "13.0 px"),
        ("h1", "color: #ccc", "contrast"),
        ("h1", "width: 500px", "scrolls sideways"),
        ("h1", "width: 9px; overflow: hidden", "cut off"),
        ("h1", "transform: translateY(50px)", "overlaps"),
        ("main", "margin-top: 900px", "out of sight"),
    ]:
        page.locator(selector).evaluate("(part, style) => part.style.cssText = style", style)
        assert fault in "\n".join(faults_now(page, main_button=PRIMARY))
        page.locator(selector).evaluate("part => part.style.cssText = ''")
