"""Leaves out the middle of a hand, for a test that is about what comes before or after it."""

from playwright.sync_api import expect

from game.engine import Action, Do
from game.tables.play import deadlines, moves
from game.tables.state.changing import Tables
from tests.browser.playing import play_hand, take_turn
from tests.support.site import wait_until

TURNS_BY_HAND = 3


def play_the_ends_of_a_hand(*pages):
    """The pages play the auction, a round and the last card. Returns as `play_hand` does."""
    tables, table_id = Tables(deadlines.outlook_of), pages[0].url.split("/")[-2]

    def is_under_way():
        for page in pages:
            take_turn(page)
        hand = tables.read(table_id).running_hand
        return hand and hand.state.turns >= TURNS_BY_HAND

    wait_until(is_under_way, "the first round", timeout_s=120)
    question = tables.change(table_id, _run_to_the_last_card).hand.question
    for page in pages:
        expect(page.locator("#state")).to_have_attribute("data-question", question)
    return play_hand(*pages)


def _run_to_the_last_card(draft):
    """Everyone passes, and whoever leads plays one card, until the leader has only one."""
    while (state := draft.table.hand.state).to_beat or len(state.hands[state.waiting[0]]) > 1:
        seat = state.waiting[0]
        lead = Action(seat, Do.PLAY, state.hands[seat][:1])
        moves.perform(draft, Action(seat, Do.PASS) if state.to_beat else lead)
