from playwright.sync_api import expect

from game.hands.models import Career
from game.tournaments.models import Entry
from tests.browser.axe import assert_accessible
from tests.support.events import open_tournament
from tests.support.hands import store_loss
from tests.support.players import make_player


def test_from_the_boards_to_a_profile_and_a_replay_on_a_phone(visit):
    Career.objects.bulk_create(
        Career(player=make_player(coins=0), hands=50, wins=wins) for wins in range(1, 31)
    )
    player = make_player("W" * 16, coins=10**9)
    hands = [store_loss(player) for _ in range(16)]
    page = visit("/leaderboard/", player=player, size=(360, 640), touch=True, locale="en-GB")
    page.evaluate("window.isSamePage = true")

    page.get_by_role("link", name="Wins", exact=True).tap()
    expect(page.locator(".own-place")).to_contain_text("You are no. 31 of 31")
    page.get_by_role("link", name="Find me").tap()
    page.wait_for_url("**/leaderboard/wins/?page=2")
    assert page.evaluate("window.isSamePage")
    expect(page.locator("tr.mine")).to_be_in_viewport()
    page.go_back()
    expect(page.locator(".pager")).to_contain_text("Page 1 of 2")
    page.get_by_role("link", name="Wealth").tap()
    expect(page.locator(".winners .mine .rank")).to_have_text("1")
    assert page.locator(".mine bdi").evaluate("name => name.scrollWidth <= name.clientWidth")
    assert_fits_and_is_accessible(page)

    page.locator(".mine a").tap()
    page.get_by_role("link", name="All hands").tap()
    expect(page.locator(".hand-list li")).to_have_count(10)
    assert_fits_and_is_accessible(page)
    page.get_by_role("link", name="Earlier hands").tap()
    expect(page.locator(".hand-list li")).to_have_count(6)
    page.locator(".hand-list a").last.tap()
    page.wait_for_url(f"**/hands/{hands[0].slug}/")


def test_find_me_brings_a_row_of_the_same_page_into_sight(visit):
    players = [make_player(coins=0) for _ in range(25)]
    Career.objects.bulk_create(Career(player=player, hands=1) for player in players)
    page = visit("/leaderboard/wins/", player=players[20], size=(390, 844), touch=True)
    expect(page.locator("tr.mine")).not_to_be_in_viewport()
    page.get_by_role("link", name="找到我").tap()
    expect(page.locator("tr.mine")).to_be_in_viewport()


def test_find_me_in_the_standings_turns_the_page_and_brings_the_row_into_sight(visit):
    tournament, player = open_tournament(most_players=120, fee=0), make_player()
    players = [*(make_player(coins=0) for _ in range(85)), player]
    Entry.objects.bulk_create(Entry(tournament=tournament, player=each) for each in players)
    page = visit(tournament.get_absolute_url(), player=player, size=(390, 844), touch=True)
    own_row, find_me = page.locator("#own-row"), page.get_by_role("link", name="找到我")
    expect(own_row).to_have_count(0)
    for _ in ("from another page", "from the top of the same"):
        find_me.tap()
        expect(own_row).to_be_in_viewport(ratio=0.99)
        own_row.tap(trial=True)  # so the header does not lie over it
        find_me.scroll_into_view_if_needed()
        expect(own_row).not_to_be_in_viewport()


def assert_fits_and_is_accessible(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    assert_accessible(page)
