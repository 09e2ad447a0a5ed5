import re

from playwright.sync_api import expect

from accounts.models import Player
from tests.browser.axe import assert_accessible
from tests.browser.legibility import assert_legible
from tests.browser.playing import own_seat, play_hand
from tests.support.events import open_tournament

QUICK = {"least_players": 1, "bots_fill": True, "bot_pause_ms": 0, "break_s": 120, "play_s": 300}


def test_a_visitor_plays_from_sign_up_to_prize(visit, site):
    prizes = [250, 150, 100]
    tournament = open_tournament(
        [{"rounds": 2}], prizes=" ".join(map(str, prizes)), bot_wait_s=8, **QUICK
    )
    page = visit("/rules/", locale="en-GB")
    page.goto(f"{site.url}/tournaments/")
    assert_accessible(page)
    page.locator("article", has_text="Test Cup").get_by_role("button").click()
    expect(page.get_by_text("You are signed up")).to_be_visible()
    page.evaluate("history.go(-2)")  # to a page that was loaded before the sign-up, by a stranger
    page.wait_for_url("**/rules/")
    onlooker = visit(tournament.get_absolute_url(), size=(390, 844))

    page.wait_for_url("**/table/")
    page.evaluate("window.isTheSamePage = true")
    score, table_url = 1000, ""
    for number in (1, 2):
        page.wait_for_url(lambda url, last=table_url: "/tables/" in url and url != last)
        table_url = page.url
        figures = f"Round {number}/2 Score {score:,} Rank ./3"
        expect(page.locator(".event-panel")).to_contain_text(
            re.compile(figures.replace(" ", r"\s+"))
        )
        score += play_hand(page)[own_seat(page)]
        if number == 1:
            page.locator("#result").get_by_role("button", name="I am ready").click()

    expect(page.locator("#result")).to_contain_text("You came no.")
    assert page.evaluate("window.isTheSamePage")
    expect(page.locator("#result .steps li")).to_have_count(3)
    expect(page.locator("#result").get_by_role("link", name="Play another")).to_be_visible()
    assert_legible(page, within="#result")
    entry = Player.objects.get().entries.get()
    expect(page.locator("#result")).to_contain_text(f"You came no. {entry.place} of 3")
    assert (entry.score, entry.player.coins) == (score, 4900 + prizes[entry.place - 1])
    expect(onlooker.locator("#standings tbody tr").nth(entry.place - 1)).to_contain_text(
        re.compile(rf"{entry.name}\s+{',?'.join(str(score))}\s+金币 {entry.prize}")
    )
    page.get_by_role("link", name="See the standings").click()
    expect(page.locator(".outcome")).to_contain_text(f"+{entry.prize}")
    assert_accessible(page)
    audit = site.ddz("audit")
    assert audit.returncode == 0, audit.stdout
