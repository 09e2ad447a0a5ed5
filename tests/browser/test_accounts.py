"""A player's and an operator's way through the account pages, under the site's own CSP."""

from django.utils import timezone
from playwright.sync_api import expect

from accounts.coins import audit
from accounts.models import Task
from tests.accounts.support import PASSWORD, play
from tests.browser.axe import assert_accessible
from tests.support.players import make_player


def test_a_guest_claims_rewards_adopts_a_pet_and_registers(visit):
    guest = make_player(coins=0, is_guest=True)
    play(guest, timezone.now(), play=1, win=1, experience=30)
    page = visit("/account/statement/", player=guest, size=(390, 844), touch=True)
    page.get_by_role("button", name="领取救济金").tap()
    page.get_by_role("link", name="任务").tap()
    page.get_by_role("button", name="签到领金币").tap()
    page.locator(f"#task-{Task.objects.get(name_zh='旗开得胜').pk} button").tap()
    expect(page.get_by_role("status")).to_have_text("已领取 100 金币。")
    assert_accessible(page)
    page.get_by_role("link", name="宠物").tap()
    page.get_by_role("button", name="领养").tap()
    expect(page.get_by_text("随行中")).to_be_visible()
    assert_accessible(page)

    page.get_by_role("link", name="注册").tap()
    page.get_by_label("昵称").fill("王小明")
    page.get_by_label("密码", exact=True).fill(PASSWORD)
    page.get_by_label("确认密码").fill(PASSWORD)
    page.get_by_role("button", name="注册").tap()
    expect(page.get_by_text("注册成功")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="我已保存").tap()
    expect(page.get_by_role("button", name="快速开始")).to_be_visible()

    laptop = visit("/account/statement/", locale="en-GB")
    laptop.get_by_label("Nickname").fill("王小明")
    laptop.get_by_label("Password").fill(PASSWORD)
    laptop.keyboard.press("Enter")
    expect(laptop.locator("tbody td:last-child small")).to_have_text(
        ["300", "1,300", "1,200", "1,000"]
    )
    expect(laptop.locator(".line-chart polyline")).to_be_visible()
    for path in ("/account/statement/", "/account/", "/titles/"):
        laptop.goto(path)
        assert_accessible(laptop)
    assert list(audit.findings()) == []


def test_an_operator_finds_adjusts_and_bans_a_player_and_exports_the_ledger(visit):
    make_player("Boss", password=PASSWORD, is_staff=True, is_superuser=True)
    player = visit("/account/", player=make_player("王小明"))
    page = visit("/admin/accounts/player/", locale="en-GB")
    page.get_by_label("Nickname").fill("boss")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.locator("#searchbar").fill("小明")
    page.keyboard.press("Enter")
    expect(page.locator("#result_list tbody tr")).to_have_count(1)
    page.get_by_role("link", name="王小明").click()
    page.get_by_role("link", name="Adjust coins").click()
    page.get_by_label("By how much").fill("-1200")
    page.get_by_label("Reason").fill("=串通")
    page.get_by_role("button", name="Adjust coins").click()
    expect(page.locator(".facts")).to_contain_text("3,800")
    page.get_by_role("link", name="Ban", exact=True).click()
    page.get_by_label("Reason").fill("串通作弊")
    page.get_by_role("button", name="Ban").click()
    expect(page.get_by_role("link", name="Lift the ban")).to_be_visible()

    assert player.reload().status == 403
    expect(player.get_by_text("原因：串通作弊")).to_be_visible()
    player.errors[:] = [error for error in player.errors if "403" not in error]

    page.get_by_role("link", name="All of this player's rows").first.click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Export as CSV").click()
    _heading, adjustment, _grant = download.value.path().read_text("utf-8-sig").splitlines()
    assert adjustment.endswith('"\'=串通","Boss"')
    assert list(audit.findings()) == []
