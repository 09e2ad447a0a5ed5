"""Whole hands in real browsers, in every rule set."""

from playwright.sync_api import expect

from accounts.models import Player
from game.hands.models import Hand
from tests.browser.playing import BYTES_TRANSFERRED, own_seat, play_hand, press, sit
from tests.browser.shortcut import play_the_ends_of_a_hand
from tests.support.rooms import hurry_rooms

CODE_NOT_FETCHED_AHEAD = """performance.getEntriesByType("resource")
    .filter(entry => /[.](css|js)$/.test(entry.name) && entry.transferSize)
    .map(entry => entry.name)"""
FILES_OF_CODE = """performance.getEntriesByType("resource")
    .filter(entry => /[.](css|js)$/.test(entry.name)).length"""


def test_a_visitor_goes_from_the_front_page_through_a_hand_against_bots(visit):
    hurry_rooms()
    page = visit("/", reduced_motion="no-preference")
    page.wait_for_load_state("networkidle")  # the lobby fetches the table's files ahead
    lobby_bytes = page.evaluate(BYTES_TRANSFERRED)
    page.get_by_role("button", name="快速开始").click()
    page.wait_for_url("**/tables/*/")
    won = play_hand(page)[own_seat(page)]
    assert 0 < lobby_bytes + page.evaluate(BYTES_TRANSFERRED) < 300_000
    assert page.evaluate(CODE_NOT_FETCHED_AHEAD) == []
    assert 0 < page.evaluate(FILES_OF_CODE) <= 12  # each six cost a slow line a round trip
    assert Player.objects.get().coins == 5000 + won != 5000
    expect(page.locator(f'#result [data-seat="{own_seat(page)}"] .delta')).to_contain_text(
        f"{won:+,}"
    )
    expect(page.locator(".near .tally")).to_contain_text(f"{5000 + won:,}")

    hand = Hand.objects.get(status="finished")
    noted = page.evaluate("JSON.parse(localStorage.getItem('ddz-shuffles'))")
    assert [n["randomness"] for n in noted if n.get("hand") == hand.slug] == hand.randomness[:1]

    press(page, '[value="ready"]')
    expect(page.locator("#result .panel")).to_have_count(0)
    expect(page.locator("#controls button").first).to_be_visible()


def test_three_browsers_play_together_and_the_ledger_matches_the_panel(visit):
    hurry_rooms(bot_wait_s=None)
    devices = ({}, {"size": (390, 844), "touch": True}, {"locale": "en-GB"})
    pages = [visit("/", **device) for device in devices]
    for page in pages:
        sit(page)
    play_the_ends_of_a_hand(*pages)
    changes = [player.coins - 5000 for player in Player.objects.order_by("pk")]
    for page in pages:
        shown = page.locator("#result .delta").all_inner_texts()
        assert [int(text.split()[-1].replace(",", "")) for text in shown] == changes
    assert sum(changes) == 0 not in changes


def test_a_hand_in_the_happy_room_and_in_each_wild_room(visit):
    hurry_rooms()
    for room, size in (("happy", (844, 390)), ("wild", (360, 640)), ("four-wilds", (390, 844))):
        page = visit("/", size=size, touch=True)
        sit(page, room)
        won = play_hand(page)[own_seat(page)]
        assert Player.objects.latest("pk").coins == 5000 + won != 5000
        expect(page.locator("#result .stars")).to_have_count(0 if room == "wild" else 1)
        page.close()
