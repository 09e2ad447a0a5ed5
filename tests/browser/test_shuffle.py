"""A slow page's randomness is in every deal, and the replay says so."""

from playwright.sync_api import expect

from game.engine import Action, Do
from game.hands.models import Hand
from game.tables.play import deadlines, moves, shuffling
from game.tables.state.changing import Tables
from tests.browser.playing import press, sit
from tests.support.events import open_tournament
from tests.support.players import make_player
from tests.support.rooms import hurry_rooms
from tests.support.site import wait_until

SLOW_LINE = """{
  const send = WebSocket.prototype.send;
  window.answersSent = 0;
  WebSocket.prototype.send = function (text) {
    if (!text.includes('"randomness"')) return send.call(this, text);
    answersSent += 1;
    setTimeout(() => send.call(this, text), 1300);
  };
}"""


class Table:
    """The table at which a page has just been dealt in."""

    def __init__(self, page):
        self.page, self.tables = page, Tables(deadlines.outlook_of)
        page.wait_for_selector('#state[data-stage="playing"]', state="attached")
        self.id = page.locator("#table").get_attribute("data-table")

    def end_the_deal(self, *, bid):
        """With no bid all pass. With one, the landlord plays out and the farmers look on."""

        def play(draft):
            while hand := draft.table.running_hand:
                state, seat = hand.state, hand.state.waiting[0]
                if bid and state.landlord is None:
                    moves.perform(draft, Action(seat, Do.BID, points=3))
                elif state.phase == "playing" and not state.to_beat:
                    moves.perform(draft, Action(seat, Do.PLAY, state.hands[seat][:1]))
                else:
                    moves.perform(draft, Action(seat, Do.PASS))

        return self.tables.change(self.id, play).hand.slug

    def wait_for_a_deal_after(self, slug):
        dealt = f'#state[data-stage="playing"]:not([data-hand="{slug}"])'
        self.page.wait_for_selector(dealt, state="attached")

    def wait_for_an_answer(self):
        def has_answered():
            self.page.wait_for_timeout(1)
            return self.tables.read(self.id).people()[0][1].randomness

        wait_until(has_answered, "the page's randomness")


def verdict(page, slug):
    page.goto(f"/hands/{slug}/")
    return page.locator("[data-outcome]:visible").get_attribute("data-outcome")


def test_a_first_deal_a_redeal_and_the_next_hand_in_a_room(visit):
    hurry_rooms(bot_pause_ms=300, auction_s=300, play_s=300)
    page = visit("/")
    page.add_init_script(SLOW_LINE)
    sit(page)
    table = Table(page)
    assert page.evaluate("answersSent") == 0, "the first went with the opening of the socket"
    first = table.end_the_deal(bid=True)
    press(page, '[value="ready"]')
    table.wait_for_a_deal_after(first)
    table.wait_for_a_deal_after(table.end_the_deal(bid=False))
    redealt = table.end_the_deal(bid=True)

    # A site that does not like what the answer would deal tries another seed.
    table.wait_for_an_answer()
    table.tables.change(table.id, shuffling.renew_seed)
    table.wait_for_an_answer()
    press(page, '[value="ready"]')
    table.wait_for_a_deal_after(redealt)
    chosen = table.end_the_deal(bid=True)

    assert all(any(hand.randomness) for hand in Hand.objects.all())
    verdicts = [verdict(page, slug) for slug in (first, redealt, chosen)]
    assert verdicts == ["verified", "verified", "seed"]


def test_each_round_of_a_tournament(visit):
    quick = {"least_players": 1, "bots_fill": True, "bot_wait_s": 1, "break_s": 0, "play_s": 300}
    tournament = open_tournament([{"rounds": 2}], **quick)
    page = visit("about:blank", player=make_player())
    page.add_init_script(SLOW_LINE)
    page.goto(tournament.get_absolute_url())
    press(page, "#part-you .primary")
    table = Table(page)
    first = table.end_the_deal(bid=True)
    table.wait_for_a_deal_after(first)
    second = Table(page).end_the_deal(bid=True)
    expect(page.locator("#result .steps")).to_be_visible()
    assert [verdict(page, slug) for slug in (first, second)] == ["verified", "verified"]
