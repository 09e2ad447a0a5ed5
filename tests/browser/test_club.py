import re

from playwright.sync_api import expect

from accounts.club.models import EntryCode
from tests.browser.axe import assert_accessible
from tests.support.club import set_site
from tests.support.players import make_player


def test_an_open_page_follows_the_operator(visit):
    page = visit("/titles/", size=(390, 844))
    admin = visit(
        "/admin/club/maintenance/1/change/", player=make_player(is_superuser=True, is_staff=True)
    )
    set_site(notice_zh="周五晚八点见", maintenance_since="2030-01-01T00:00Z")
    expect(admin.get_by_text("现在可以安全停机了")).to_be_visible()
    page.get_by_label("收起这条公告").click()
    page.reload()
    expect(page.locator(".site-notice")).to_have_text([re.compile("停机维护中")])

    code = EntryCode.objects.create(label="家人").code
    set_site(door="code")
    page.get_by_label("邀请码").fill(code.lower())
    assert_accessible(page)
    page.get_by_role("button", name="进入").click()
    expect(page).to_have_url(re.compile("/titles/$"))
