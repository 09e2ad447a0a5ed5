"""From a bot on disk to a hand with a person, by the real command and through a restart."""

from playwright.sync_api import expect

from game import audit
from game.engine import Do
from game.hands.models import Hand
from game.programs.models import Program
from game.tables.models import Claim
from game.tables.play import deadlines, ending
from game.tables.state.changing import Tables
from tests.browser.axe import assert_accessible
from tests.browser.playing import press, take_turn
from tests.browser.shortcut import play_the_ends_of_a_hand
from tests.game.arena.support import botzone
from tests.game.programs.support import connected
from tests.support.players import make_player
from tests.support.site import wait_until


def test_a_person_plays_a_botzone_program_through_a_restart_and_at_a_private_table(visit, site):
    author = visit("/programs/", player=make_player("小林"))
    author.fill("#id_name", "深绿")
    author.keyboard.press("Enter")
    token = author.locator("#token").input_value()
    author.close()

    with connected(site.url, token, botzone("keep")) as command:
        assert "AI·深绿（小林）" in command.stdout.readline()
        page = visit("/programs/", size=(390, 844), touch=True)
        assert_accessible(page)
        press(page, "#online button")
        page.wait_for_url("**/tables/*/")
        expect(page.locator("#table")).to_contain_text("AI·深绿（小林）")
        hand = wait_until(Hand.objects.first, "the deal")
        seat = hand.seats.get(player=Program.objects.get().pk).seat

        def own_moves():
            take_turn(page)
            return [action for action in hand.actions() if action.seat == seat]

        before = wait_until(own_moves, "the program's first move")
        first_table = page.url
        page.goto("about:blank")  # or it would log each try to reconnect
        site.stop()
        site.start()
        page.goto(first_table)
        wait_until(lambda: len(own_moves()) > len(before), "its move after the restart")
        play_the_ends_of_a_hand(page)
        while f"Hand {hand.slug}" not in (line := command.stdout.readline()):
            assert line
            assert "automatic" not in line
        assert Do.AUTO not in {action.do for action in hand.actions() if action.seat == seat}

        press(page, '#result [form="again-form"]')
        page.wait_for_url(lambda url: "/tables/" in url and url != first_table)
        page.goto("about:blank")
        Tables(deadlines.outlook_of).change(Claim.objects.first().table_id, ending.void)

        page.goto("/friends/?people=2&way=third&preset=common")
        press(page, "#make > .primary")
        expect(page.locator("#gathering li").first).to_contain_text("已准备")
        press(page, '[data-opens="program-dialog"]')
        assert_accessible(page)
        press(page, "#program-offers button")
        expect(page.locator("dialog[open]")).to_have_count(0)
        play_the_ends_of_a_hand(page)
        expect(page.locator(".totals")).to_contain_text("AI·深绿（小林）")
        press(page, '#result [value="arrange"]')
        expect(page.locator("#gathering li", has_text="深绿")).to_contain_text("已准备")

        with connected(site.url, token, "easy", "--rules=happy"):  # its owner calls it away
            expect(page.locator("#gathering .vacant")).to_have_count(1)
            expect(page.locator("#watchers .nickname")).to_have_count(0)
            assert not Claim.objects.filter(player__owner__isnull=False)
    assert list(audit.findings()) == []
