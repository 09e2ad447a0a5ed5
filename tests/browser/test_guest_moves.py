"""Reporting from a seat in the middle of a hand, and moving a guest to another browser."""

from functools import partial

from playwright.sync_api import expect

from accounts.models import Pet
from accounts.progress import pets
from game.reports.models import Report
from game.tables.play import talk
from tests.accounts.support import NOON
from tests.browser.staged_table import PLAIN, PrivateTable
from tests.support.players import make_player


def test_a_guest_is_reminded_once_moves_to_a_phone_and_reports_from_a_seat(visit):
    guest, rude = make_player("小明", is_guest=True), make_player("老王")
    pets.adopt(guest.pk, Pet.objects.first().pk, NOON)
    laptop = visit("about:blank", player=guest)
    with laptop.expect_response("**/account/reminded/"):
        laptop.goto("/")
    expect(laptop.locator("#register-reminder")).to_be_visible()
    laptop.goto("/account/")
    laptop.get_by_role("button", name="显示二维码").click()

    phone = visit(laptop.get_by_label("登录链接").input_value(), size=(390, 844), touch=True)
    phone.get_by_role("button", name="在这里登录").tap()
    expect(phone.get_by_text("已登录：小明")).to_be_visible()
    expect(phone.locator("#register-reminder")).to_have_count(0)

    table = PrivateTable([guest, rude], *PLAIN)
    table.change(partial(talk.say_text, player_id=rude.pk, typed="笨蛋"))
    phone.goto(table.path)
    phone.get_by_role("button", name="老王").tap()
    phone.get_by_role("button", name="举报").tap()
    phone.get_by_label("辱骂骚扰").tap()
    phone.get_by_role("button", name="提交举报").tap()
    expect(phone.locator("#seat-card")).to_contain_text("已收到")
    report = Report.objects.get(accused=rude, kind="abuse", table_id=table.id)
    assert (report.hand.status, report.lines.get().text) == ("running", "笨蛋")
