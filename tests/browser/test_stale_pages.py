"""A page shows the truth, however one comes to it."""

from functools import partial

from django.utils import timezone
from playwright.sync_api import expect

from accounts.progress import daily_reward
from game.tables.play import absence
from tests.browser.axe import assert_accessible
from tests.browser.playing import press
from tests.browser.staged_table import EXPLOSIVE, StagedTable
from tests.browser.test_table_absence import LANDLORD_GOES_OUT, Line
from tests.support.hands import store_hand
from tests.support.players import make_player


def test_a_player_who_was_offline_until_the_seat_lapsed_sees_the_result(visit):
    players = [make_player(), make_player()]
    table = StagedTable(players, *EXPLOSIVE)
    page = table.open(visit, players[0], size=(390, 844), touch=True)
    line = Line(page)
    page.wait_for_selector("html[data-connected]")
    line.is_up = False
    line.sockets[-1].close(code=1011)
    table.do(LANDLORD_GOES_OUT)
    table.change(partial(absence.leave, player_id=players[0].pk))
    line.is_up = True
    expect(page.locator("#away .mine")).to_contain_text("+480")
    assert_accessible(page)
    page.get_by_role("button", name="再来一局").tap()
    page.wait_for_url("**/tables/*/")


def test_the_lobby_and_the_seat_follow_the_balance_and_the_seat(visit):
    player = make_player()
    table = StagedTable([player], *EXPLOSIVE, LANDLORD_GOES_OUT)
    lobby, page = visit(player=player), table.open(visit, player)
    lobby.goto("/")  # the first visit after a log-in leads to the table
    expect(lobby.locator("#own-state")).to_be_visible()
    daily_reward.claim(player.pk, timezone.now())
    expect(page.locator("#seat-0 .tally")).to_contain_text("680")
    table.change(partial(absence.leave, player_id=player.pk))
    expect(lobby.locator("#own-state")).to_be_hidden()
    expect(lobby.locator("#own-coins")).to_contain_text("680")


def test_a_replay_keeps_its_move_in_the_other_language_and_says_when_it_is_offline(visit):
    page = visit(f"/hands/{store_hand([make_player()]).slug}/")
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    page.wait_for_url("**move=3*")
    press(page, ".language-switch")
    expect(page.locator("html")).to_have_attribute("lang", "en")
    assert "move=3" in page.url

    page.wait_for_load_state()
    page.context.set_offline(True)
    page.click("#make-picture")
    expect(page.get_by_role("alert")).to_contain_text("could not be reached")
    page.errors.clear()  # the failed request's
