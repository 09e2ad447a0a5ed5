from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from game.tournaments.lifecycle import entries
from tests.browser.axe import assert_accessible
from tests.support.events import open_tournament
from tests.support.players import make_player

ARE_ALL_ON_SCREEN = """[...document.querySelectorAll("#slides section:not([hidden]) li")]
    .every((row) => row.getBoundingClientRect().bottom <= innerHeight
        && row.scrollWidth <= row.clientWidth)"""
# In one go, since the pages also turn by themselves.
TURN_THRICE = """[1, 2, 3].map(() => {
    document.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
    return document.querySelector("#slides section:not([hidden]) .folio").textContent;
}).sort()"""


def test_a_link_with_the_code_signs_up_and_the_projector_follows(visit, site):
    tournament = open_tournament(
        start="once",
        once_at=timezone.now() + timedelta(minutes=20),
        check_in_minutes=30,
        admission="code",
        code="246810",
        most_players=100,
        bots_fill=True,
    )
    path, host = tournament.get_absolute_url(), make_player(is_staff=True, is_superuser=True)
    wall = visit(f"{path}projector/", player=host, locale="en-GB")
    expect(wall.locator("#invitation")).to_contain_text("246810")
    phone = visit(f"{path}?code=246810", size=(390, 844))
    phone.get_by_role("button", name="报名").click()
    expect(wall.locator(".marquee")).to_contain_text("Checked in 1")

    phone.close()
    desk = visit(f"/admin/tournaments/tournament/{tournament.pk}/do/start/", player=host)
    desk.get_by_role("button", name="立即开赛").click()
    desk.get_by_role("button", name="暂停").click()
    expect(wall.locator("#slides li:visible")).to_have_count(36)
    expect(wall.locator("#invitation")).to_be_hidden()
    assert wall.evaluate(ARE_ALL_ON_SCREEN)
    assert wall.evaluate(TURN_THRICE) == ["Page 1 of 3", "Page 2 of 3", "Page 3 of 3"]
    assert_accessible(wall)


def test_the_operators_page_is_live_and_a_double_click_does_not_undo_itself(visit):
    now = timezone.now()
    tournament = open_tournament(start="once", once_at=now + timedelta(minutes=20))
    host = make_player(is_staff=True, is_superuser=True)
    desk = visit(f"/admin/tournaments/tournament/{tournament.pk}/change/", player=host)
    desk.get_by_label("现场加人").fill(make_player("老李").nickname)
    entries.sign_up(tournament.pk, make_player("张三").pk, now)
    expect(desk.locator("#entrants")).to_contain_text("张三")
    assert_accessible(desk)

    desk.get_by_role("button", name="加入比赛").click()
    expect(desk.locator("#entrants")).to_contain_text("老李")
    desk.get_by_role("button", name="暂停").click()
    desk.get_by_role("button", name="继续比赛").hover()
    desk.evaluate("addEventListener('submit', () => (window.hasSent = true))")
    desk.mouse.down(click_count=2)  # the second half of a double click, on the page that came back
    desk.mouse.up(click_count=2)
    assert desk.evaluate("window.hasSent") is None
    desk.get_by_role("button", name="继续比赛").click()
    expect(desk.locator(".messagelist")).to_contain_text("已完成：继续比赛")
