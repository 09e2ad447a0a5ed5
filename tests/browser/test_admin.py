from django.db import transaction
from django.utils import timezone
from playwright.sync_api import expect

from accounts.auth import login_links
from accounts.coins import ledger
from accounts.models import ModerationEntry
from tests.support.players import make_player


def test_a_double_click_makes_one_login_link_and_shows_it(visit):
    boss, player = make_player(is_superuser=True, is_staff=True), make_player()
    page = visit(f"/admin/accounts/player/{player.pk}/do/login-link/", player=boss)
    page.get_by_label("原因").fill("换了手机")
    button = page.locator(".submit-row .default").bounding_box()
    with transaction.atomic():  # holds the first request up, as a slow line would
        ledger.lock_player(player.pk)
        for _ in range(2):
            with page.expect_request(lambda request: request.method == "POST"):
                page.mouse.click(button["x"] + 5, button["y"] + 5, delay=100)
    expect(link := page.locator("#login-link")).to_be_visible()
    token = link.input_value().rstrip("/").rpartition("/")[2]
    assert login_links.find(token, timezone.now()).player == player
    assert ModerationEntry.objects.count() == 1
