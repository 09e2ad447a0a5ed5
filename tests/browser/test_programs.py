"""From a bot on disk to a hand with a person, by the real command and through a restart."""

from playwright.sync_api import expect

from game import audit
from game.engine import Do
from game.hands.models import Hand
from game.programs.models import Program
from tests.browser.axe import assert_accessible
from tests.browser.playing import press, take_turn
from tests.browser.shortcut import play_the_ends_of_a_hand
from tests.game.arena.support import botzone
from tests.game.programs.support import connected
from tests.support.players import make_player
from tests.support.site import wait_until


def test_a_person_plays_a_botzone_program_through_a_restart(visit, site):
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
    assert list(audit.findings()) == []
