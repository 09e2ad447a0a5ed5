"""Dropped connections, auto-play, leaving, and the ways on from a table."""

import pytest
from playwright.sync_api import expect

from accounts.models import Player
from game.tables.play import ending
from game.tournaments.models import Tournament
from tests.browser.axe import assert_accessible
from tests.browser.playing import pick, press, selected, sit
from tests.browser.staged_table import EXPLOSIVE, PLAIN, StagedTable, on_desktop_and_phone
from tests.support.events import open_tournament
from tests.support.players import make_player
from tests.support.rooms import hurry_rooms

LANDLORD_GOES_OUT = "bid3 - - 444555666789 - - 3333 - - br - - 2 - - T"


class Line:
    """Stands between a page and its server. While down, an open socket just falls silent."""

    def __init__(self, page):
        self.is_up, self.sockets = True, []
        page.route_web_socket("**/ws/tables/**", self._connect)
        page.reload()

    def _connect(self, socket):
        self.sockets.append(socket)
        if self.is_up:
            server = socket.connect_to_server()
            server.on_message(lambda frame: self.is_up and socket.send(frame))
            socket.on_message(lambda frame: self.is_up and server.send(frame))
        else:
            socket.close(code=1011)


@on_desktop_and_phone
def test_a_dead_or_closed_socket_is_replaced(visit, device):
    player = make_player()
    table = StagedTable([player], *PLAIN, "bid3 - - 3")
    page = table.open(visit, player, **device)
    line, banner = Line(page), page.locator("#connection")
    pick(page, "KS")
    expect(page.locator("#preview")).to_have_text("单牌")

    line.is_up = False
    table.do("4 6")
    expect(banner).to_be_visible()
    line.is_up = True
    expect(banner).to_be_hidden()
    expect(page.locator('#said-2 [data-card="6C"]')).to_be_visible()
    assert selected(page) == ["KS"]

    line.sockets[-1].close(code=1000)  # htmx alone would give up on this one
    press(page, '#controls [value="play"]')
    expect(page.locator('#said-0 [data-card="KS"]')).to_be_visible()

    line.sockets[-1].close(code=4409)
    table.do("- A")
    page.get_by_role("button", name="在这里继续").click()
    expect(page.locator('#said-2 [data-card="AH"]')).to_be_visible()

    with page.expect_navigation():
        line.sockets[-1].close(code=4403)


@pytest.mark.parametrize("sign", ["visibilitychange", "online"])
def test_a_phone_that_wakes_with_a_dead_socket_has_a_new_one_within_3_s(visit, sign):
    player = make_player()
    table = StagedTable([player], *PLAIN, "bid3 - - 3")
    page = table.open(visit, player, size=(390, 844), touch=True)
    page.clock.install(time=0)
    page.clock.pause_at(3600)  # from here on, the page's time moves only when it is told to
    line = Line(page)
    page.wait_for_selector("html[data-connected]")
    line.is_up = False
    page.evaluate("sign => document.dispatchEvent(new Event(sign, { bubbles: true }))", sign)
    page.evaluate("addEventListener('htmx:wsConnecting', () => (window.hasRetried = true))")
    page.clock.run_for(2750)
    assert page.evaluate("window.hasRetried")


@on_desktop_and_phone
def test_auto_play_and_leaving_are_marked_for_the_others(visit, device):
    players = [make_player(), make_player()]
    table = StagedTable(players, *PLAIN, "bid3 - - 3 4")
    page, other = table.open(visit, players[0], **device), table.open(visit, players[1])

    press(page, ".tool.autoplay")
    expect(other.locator("#seat-0 .autoplay")).to_have_text("托管")
    assert page.locator(".take-over").bounding_box()["width"] > 200
    assert_accessible(page)
    press(page, ".take-over")
    expect(other.locator("#seat-0 .autoplay")).to_have_count(0)

    press(page, "#leave")
    expect(page.locator("#leave-dialog")).to_contain_text("逃跑")
    page.get_by_role("button", name="继续游戏").click()
    assert table.tables.read(table.id).occupant(0).absence.escapes == 0
    press(page, "#leave")
    page.get_by_role("button", name="仍要离开").click()
    expect(other.locator("#seat-0 .offline")).to_have_text("离线")
    assert table.tables.read(table.id).occupant(0).absence.escapes == 1
    page.get_by_role("link", name="回到游戏").click()
    expect(other.locator("#seat-0 .offline")).to_have_count(0)

    table.change(ending.void)
    expect(page.locator("#interval")).to_contain_text("这把不算")
    assert_accessible(page)
    page.get_by_role("link", name="返回大厅").click()
    hurry_rooms(bot_wait_s=60)
    sit(page)
    expect(page.locator("#interval")).to_contain_text("机器人会补上空位")
    press(page, "#leave")  # with no hand running, nothing is asked
    expect(page.locator(".lobby")).to_be_visible()


def test_a_player_who_has_run_out_claims_relief_and_plays_on_or_changes_table(visit):
    hurry_rooms(bot_wait_s=60)
    players = [make_player(), make_player(coins=200)]
    table = StagedTable(players, *EXPLOSIVE, LANDLORD_GOES_OUT)
    page = table.open(visit, players[1], size=(360, 640), touch=True)

    expect(page.locator("#result .panel")).to_have_css("animation-name", "none")  # it is no news
    press(page, "#relief button")
    expect(page.locator("#notice")).to_contain_text("已领取")
    assert Player.objects.get(pk=players[1].pk).coins == 1000
    press(page, '[value="ready"]')
    expect(page.locator("#interval h2")).to_have_text("等大家准备…")

    winner = table.open(visit, players[0])
    expect(winner.locator("#seat-1 .ready")).to_be_visible()
    winner.get_by_role("button", name="换桌").click()
    winner.wait_for_url(lambda url: "/tables/" in url and table.id not in url)


def test_a_tournament_table_shows_points_and_leads_back_to_the_event(visit):
    player, tournament = make_player(), open_tournament()
    path = tournament.get_absolute_url()
    table = StagedTable([player], *EXPLOSIVE, venue="event", tournament_slug=tournament.slug)
    tournament.entries.create(player=player, score=1234)
    Tournament.objects.filter(pk=tournament.pk).update(status="running", is_in_break=False)
    page = table.open(visit, player)
    expect(page.locator(".event-panel")).to_contain_text("1,234")
    table.do(LANDLORD_GOES_OUT)
    expect(page.locator('#result [data-seat="0"] .delta')).to_have_text("+480")
    expect(page.locator("#result .event-result")).to_contain_text("1,234")
    expect(page.locator("#result .ways button")).to_have_count(0)
    expect(page.get_by_role("link", name="查看排名")).to_have_attribute("href", path)
