"""Walks the players' pages, other than the table, as someone with a phone and old eyes."""

from datetime import timedelta
from functools import partial
from random import Random

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from game.private.models import PastMatch
from game.study.history import reviewing
from game.study.history.findings import Area, Findings, Found
from game.tables.play import absence
from tests.browser.legibility import SET_LARGE_TEXT, SIZES, faults_at, faults_now
from tests.browser.staged_table import EXPLOSIVE, PrivateTable, StagedTable
from tests.game.daily.support import add_results, prepare_day
from tests.game.friends.support import befriend
from tests.game.tournaments.simulation import Simulation
from tests.support.events import open_tournament
from tests.support.hands import store_hand, store_win
from tests.support.players import make_player

NARROW = (360, 740)  # most Android phones, where a main button may take a scroll
IN_WECHAT = (640, 300)  # an old phone on its side
PRIMARY = "main .primary"
SCREENS = "document.documentElement.scrollHeight / innerHeight"
# Each page, and its main button if it has one.
STRANGERS_PAGES = {
    "/login/": PRIMARY,
    "/register/": PRIMARY,
    "/recover/": PRIMARY,
    "/tables/{invitation}/join/": PRIMARY,
}
REGULARS_PAGES = {
    "/rooms/happy/": PRIMARY,
    "/ranked/": PRIMARY,
    "/daily/": PRIMARY,
    "/daily/{past_day}/": None,
    "/daily/{past_day}/1/": None,
    "/tournaments/": PRIMARY,
    "/tournaments/{tournament}/": PRIMARY,
    "/tournaments/{finished}/": PRIMARY,
    "/watch/": None,
    "/leaderboard/coins/": None,
    "/learn/": PRIMARY,
    "/drills/": PRIMARY,
    "/puzzles/": PRIMARY,
    "/analysis/": PRIMARY,
    "/analysis/?role=after&mine=3356TJJA2&beat=9&theirs=44778K&previous=5TTQ2": PRIMARY,
    "/rules/": None,
    "/friends/": PRIMARY,
    "/friends/list/": None,
    "/matches/": None,
    "/matches/{match}/": PRIMARY,
    "/players/{player}/": None,
    "/players/{player}/hands/": None,
    "/hands/{hand}/": PRIMARY,
    "/tasks/": PRIMARY,
    "/pets/": None,
    "/titles/": None,
    "/account/": None,
    "/account/statement/": None,
}


def walk(page, pages, **names):
    """Start in the lobby, where the page already is."""
    faults = [f"/ {fault}" for fault in faults_at(page, NARROW)]
    faults += [f"/ {fault}" for fault in faults_at(page, IN_WECHAT, main_button=".hero .primary")]
    is_english = page.evaluate("document.documentElement.lang") == "en"
    for size in SIZES:
        faults += [f"/ {fault}" for fault in faults_at(page, size, main_button=".hero .primary")]
        for is_large in (True, False):
            page.evaluate(SET_LARGE_TEXT, is_large)
            if (screens := page.evaluate(SCREENS)) > (1.65 if is_large and is_english else 1.5):
                where = f"{size[0]}×{size[1]}{' 大字' * is_large}"
                faults.append(f"/ {where} is {screens:.2f} screens long")
    for path, main_button in pages.items():
        assert page.goto(path.format(**names)).ok, path
        for size in SIZES:
            faults += [f"{path} {each}" for each in faults_at(page, size, main_button=main_button)]
        faults += [f"{path} {each}" for each in faults_at(page, NARROW)]
    return faults


@pytest.fixture
def regular(transactional_db):
    """A player with a past, and the names in the pages' addresses. Ask for it before the site."""
    player = make_player("茶馆里天天来打牌的那位老王头儿", coins=1_234_567, experience=16_000)
    others = [make_player("W" * 12, coins=10**8), befriend(player), make_player()]
    store_win(player), store_hand(others), prepare_day(timezone.now())
    names = {
        "player": player.pk,
        "hand": store_hand([player, *others], seed="2").slug,
        "tournament": open_tournament(most_players=9).slug,
    }
    names |= play_every_way(player, others)
    findings = Findings(80, ["too_bold"], [Found(0, area, 10) for area in Area])
    reviewing.keep(player.pk, dict.fromkeys(reviewing.unreviewed(player.pk), findings))
    return player, names


def play_every_way(player, others):
    sim, rivals = Simulation(), others[:2]
    finished = sim.open(name_zh="周末赛", name_en="Weekend Cup")
    for each in (player, *rivals):
        sim.sign_up(finished, each)
    sim.run_quickly(finished)
    deals = prepare_day(timezone.now() - timedelta(days=1), "yesterday", for_guests_too=False)
    add_results(deals, [player, *others], Random(1))
    match = PrivateTable([player, *rivals], *EXPLOSIVE, "bid3 - - 444555666789 - - 3333 - -")
    match.do("br - - 2 - - T")
    for each in (player, *rivals):
        match.change(partial(absence.leave, player_id=each.pk))
    StagedTable([others[0]], *EXPLOSIVE)  # to watch
    host = make_player("一二三四五六七八九十一二三四五六")
    return {
        "finished": finished.slug,
        "past_day": deals[0].day_id,
        "match": PastMatch.objects.get().first_hand.slug,
        "invitation": PrivateTable([host, others[1], make_player()], *EXPLOSIVE, code="654321").id,
    }


@pytest.mark.parametrize("locale", ["zh-CN", "en-GB"])
def test_every_page_can_be_read_at_every_size(regular, visit, locale):
    player, names = regular
    faults = walk(visit(locale=locale), STRANGERS_PAGES, **names)
    faults += walk(visit(player=player, locale=locale), REGULARS_PAGES, **names)
    assert not faults, "\n".join(faults)


def test_no_button_that_costs_coins_covers_the_name_of_its_tournament(visit):
    for _ in range(4):
        open_tournament()
    page = visit("/tournaments/", player=make_player())
    gaps = """cards => cards.map(card => card.querySelector("form").getBoundingClientRect().top
        - card.querySelector("h2").getBoundingClientRect().bottom)"""
    for width, height in (*SIZES, NARROW):
        page.set_viewport_size({"width": width, "height": height})
        assert min(page.locator(".event").evaluate_all(gaps)) >= 0, (width, height)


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
