"""Real hands, followed through a player's career and through an operator's measures."""

from playwright.sync_api import expect

from accounts.coins import audit as ledger_audit
from accounts.models import Task
from game import audit
from game.engine.flow import replay
from game.hands.models import Hand
from tests.browser.playing import play_hand, press, sit
from tests.browser.staged_table import EXPLOSIVE, StagedTable
from tests.support.players import make_player
from tests.support.rooms import hurry_rooms
from tests.support.site import wait_until


def test_a_win_brings_a_title_a_task_a_pet_and_a_place_on_the_board(visit):
    player = make_player("王小明", experience=10)
    all_but_the_last_card = "bid3 - - 444555666789 - - 3333 - - br - - 2 - -"
    table = StagedTable([player, make_player(), make_player()], *EXPLOSIVE, all_but_the_last_card)
    page = table.open(visit, player)
    won = play_hand(page)[0]
    expect(page.locator(".experience")).to_contain_text("+20")
    expect(page.locator(".promotion")).to_contain_text("略有薄田")
    press(page, '#result [form="leave-form"]')

    page.locator("#menu-me").click()
    page.get_by_role("link", name="任务").click()
    page.locator(f"#task-{Task.objects.get(name_zh='初为地主').pk} button").click()
    expect(page.get_by_role("status")).to_have_text("已领取 300 金币。")
    page.get_by_role("link", name="宠物").click()
    page.locator(".pet-offer", has_text="旺财").get_by_role("button", name="领养").click()
    expect(page.locator(".player-chip .coins")).to_contain_text(f"{5000 + won + 300 - 2000:,}")
    page.locator("#menu-compete").click()
    page.get_by_role("link", name="排行榜").click()
    first = page.locator(".winners li").first
    expect(first).to_contain_text("王小明")
    expect(first).to_contain_text("略有薄田")
    page.goto("/")
    sit(page)
    expect(page.locator('.near .pet img[src*="/corgi."]')).to_be_visible()
    assert list(ledger_audit.findings()) == []


def test_an_operator_adjusts_and_then_bans_a_seated_player(visit):
    hurry_rooms(auction_s=300, play_s=300, other_s=300)
    player = make_player("王小明")
    page = visit("/", player=player)
    sit(page)
    expect(page.locator("#controls button").first).to_be_visible()

    boss = make_player("Boss", is_staff=True, is_superuser=True)
    admin = visit(f"/admin/accounts/player/{player.pk}/change/", player=boss, locale="en-GB")
    admin.get_by_role("link", name="Adjust coins").click()
    admin.get_by_label("By how much").fill("700")
    admin.get_by_label("Reason").fill("补偿")
    admin.get_by_role("button", name="Adjust coins").click()
    expect(admin.locator(".facts").first).to_contain_text("5,700")
    admin.get_by_role("link", name="Ban", exact=True).click()
    admin.get_by_label("Reason").fill("串通作弊")
    admin.get_by_role("button", name="Ban").click()

    expect(page.get_by_text("原因：串通作弊")).to_be_visible()
    page.errors[:] = [error for error in page.errors if "403" not in error]
    running = Hand.objects.filter(status=Hand.Status.RUNNING)
    wait_until(lambda: not running.exists(), "auto-play to finish his hand")
    (seat,) = player.hand_seats.all()
    assert replay(seat.hand.opening_state(), seat.hand.actions()).autoplay[seat.seat]
    player.refresh_from_db()
    assert (player.coins, player.coins_held) == (5700 + seat.delta, False)
    assert list(audit.findings()) == []
