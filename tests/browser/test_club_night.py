from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from game.tournaments.models import Tournament
from tests.browser.axe import assert_accessible
from tests.support.events import open_tournament
from tests.support.players import make_player

ARE_ALL_ON_SCREEN = """[...document.querySelectorAll("#slides section:not([hidden]) li")]
    .every((row) => row.getBoundingClientRect().bottom <= innerHeight
        && row.scrollWidth <= row.clientWidth)"""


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
    desk = visit(f"/admin/tournaments/tournament/{tournament.pk}/change/", player=host)
    desk.get_by_label("现场加人").fill("老")
    phone = visit(f"{path}?code=246810", size=(390, 844))
    phone.get_by_role("button", name="报名").click()
    expect(wall.locator(".marquee")).to_contain_text("Checked in 1")

    expect(desk.locator("#entrants")).to_contain_text("已报到")
    expect(desk.get_by_label("现场加人")).to_have_value("老")
    assert_accessible(desk)

    phone.close()
    desk.get_by_role("link", name="立即开赛").click()
    desk.get_by_role("button", name="立即开赛").click()
    desk.get_by_role("button", name="暂停").click()
    # As the second half of a double click on 暂停 would, on a page that came back at once.
    desk.get_by_role("button", name="继续").hover()
    desk.mouse.down(click_count=2), desk.mouse.up(click_count=2)
    expect(wall.locator("#slides li:visible")).to_have_count(36)
    expect(wall.locator("#invitation")).to_be_hidden()
    assert wall.evaluate(ARE_ALL_ON_SCREEN)
    wall.keyboard.press("ArrowRight")
    expect(wall.locator(".folio:visible")).to_have_text("Page 2 of 3")
    assert_accessible(wall)
    assert Tournament.objects.get(pk=tournament.pk).is_paused
