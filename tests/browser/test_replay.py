"""Few tests and long ones, since each starts a server."""

import hashlib
import json
from itertools import product

from playwright.sync_api import expect

from game.engine import Rules, shuffle, view_of
from game.engine.cards import RANK_NAMES
from game.engine.dealing import commitment
from game.engine.flow import replay
from game.engine.house_deal import deal_to
from game.hands.models import Hand
from game.records.verdicts import judge
from tests.browser.axe import assert_accessible
from tests.browser.legibility import SET_LARGE_TEXT
from tests.support.hands import store_hand
from tests.support.players import make_player

HELD = """() => [0, 1, 2].map((seat) =>
    [...document.querySelectorAll(`.replay-seat[data-seat="${seat}"] .held .card`)]
        .filter((card) => card.checkVisibility()).map((card) => card.dataset.card).sort())"""
WIDTH = "document.documentElement.scrollWidth"
CUT_CAPTIONS = """() => [...document.querySelectorAll(".caption b")].filter((play) => {
    const caption = play.parentElement, wasHidden = caption.hidden;
    caption.hidden = false;
    const isCut = [caption, play].some((each) => each.scrollWidth > each.clientWidth);
    caption.hidden = wasHidden;
    return isCut;
}).map((play) => play.textContent)"""
SIT = """async ([note, hand]) => {
    const memory = await import("/static/js/shuffle-memory.js");
    memory.remember(note);
    memory.link(note.commitment, hand);
}"""


def assert_at(page, hand, move):
    expect(page.locator("#replay")).to_have_attribute("data-move", str(move))
    state = replay(hand.opening_state(), hand.actions()[:move])
    assert page.evaluate(HELD) == [sorted(cards) for cards in state.hands]


def is_above(page, upper, lower):
    box = page.locator(upper).bounding_box()
    return box["y"] + box["height"] <= page.locator(lower).bounding_box()["y"]


def test_stepping_playing_sharing_and_analysing(visit):
    players = [make_player(name) for name in ("W" * 16, "长" * 16, "Ann")]
    hand = store_hand(players, rules=Rules.of("classic", rate=10, wild="card"), seed="1")
    last = len(hand.actions())
    page = visit(f"/hands/{hand.slug}/?move=5", locale="en-GB")
    assert_at(page, hand, 5)
    for key, move in (("ArrowRight", 6), ("End", last), ("ArrowRight", last), ("Home", 0)):
        page.keyboard.press(key)
        assert_at(page, hand, move)

    page.click(f'.move-list [data-go="{last - 3}"]')
    page.select_option("#speed", "4")
    page.click("#run")
    assert_at(page, hand, last)
    expect(page.locator("#run")).to_have_attribute("aria-pressed", "false")
    page.wait_for_url(f"**/?move={last}")
    page.click("#copy-link")
    expect(page.locator("#share input")).to_have_value(page.url)

    page.locator("#mistakes a").last.click()
    expect(page.locator(".advice")).to_contain_text("Master's move", use_inner_text=True)
    expect(page.locator(".move-list [aria-current] .badge")).to_be_visible()
    assert_accessible(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Record").click()
    verdict = judge(json.loads(download.value.path().read_bytes()), None)
    assert verdict["deltas"] == [player.coins - 5000 for player in players]

    phone = visit(f"/hands/{hand.slug}/?move=3", size=(360, 640), touch=True)
    phone.get_by_role("link", name="下一步").tap()
    assert_at(phone, hand, 4)
    assert phone.evaluate(WIDTH) <= 360
    table, controls, menu = (
        phone.locator(part).bounding_box()
        for part in (".replay-table", ".replay-controls", ".site-nav")
    )
    assert controls["y"] + controls["height"] - table["y"] <= menu["y"]
    phone.set_viewport_size({"width": 844, "height": 390})
    beside_a_long_name = phone.locator(".near .held > span:visible").first.bounding_box()
    assert beside_a_long_name["width"] >= 13  # enough to read a rank
    for size, is_large in product([(844, 390), (780, 360), (667, 375)], [False, True]):
        phone.set_viewport_size({"width": size[0], "height": size[1]})
        phone.evaluate(SET_LARGE_TEXT, is_large)
        phone.evaluate("scrollTo(0, 0)")
        own, controls = (
            phone.locator(part).bounding_box() for part in (".near .held", ".replay-controls")
        )
        assert own["y"] + own["height"] <= controls["y"], (size, is_large)
        assert phone.evaluate(CUT_CAPTIONS) == [], (size, is_large)

    page.set_viewport_size({"width": 1280, "height": 800})
    page.evaluate("document.documentElement.classList.add('large-text'), scrollTo(0, 0)")
    assert is_above(page, ".near .held", ".replay-controls")

    page.set_viewport_size({"width": 390, "height": 844})
    page.uncheck("#all-cards")
    assert is_above(page, ".decision:visible .primary", ".site-nav")
    page.evaluate(SET_LARGE_TEXT, False)
    assert is_above(page, '.decision:visible tr:has-text("Master\'s move")', ".site-nav")
    page.click("#to-board")
    expect(page.locator(".holds")).to_have_count(1)
    expect(page.locator("#verdict")).to_have_text("Me to play")


def test_the_wild_rank_shows_in_no_hand_before_it_is_drawn(visit):
    hand = store_hand([make_player()], rules=Rules.of("classic", wild="rank"), seed="1")
    page = visit(f"/hands/{hand.slug}/?seat=0&cards=own")
    for state in hand.states()[:4]:
        own = page.locator(".holding .card:visible")
        shown = own.evaluate_all("cards => cards.map((card) => card.dataset.card)")
        assert tuple(shown) == view_of(state, 0).cards
        assert bool(page.locator(".wild:visible").count()) == (state.wild_rank is not None)
        page.keyboard.press("ArrowRight")
    assert state.wild_rank is not None


def test_the_shuffle_check(visit):
    player = make_player()
    page = visit("/leaderboard/")
    page.add_init_script("delete Crypto.prototype.subtle")
    # A hand's review is kept, and would not fit the hand once that is forged.
    page.route(lambda url: "/analysis/" in url, lambda route: route.fulfill(status=204))

    def dealt(*, sent="a1", used="a1", for_a_bot="", others=("", ""), **options):
        hand = store_hand(
            [player], randomness=(used, for_a_bot, *[""] * len(others[1:])), **options
        )
        if sent:
            sealed = commitment(hand.seed, [hand.seat_labels[0], *others])
            note = {"commitment": sealed, "seat": 0, "label": hand.seat_labels[0]}
            page.evaluate(SIT, [note | {"randomness": sent}, hand.slug])
        return hand

    def outcome(hand, **forged):
        Hand.objects.filter(pk=hand.pk).update(**forged)
        page.goto(f"/hands/{hand.slug}/?move=9")
        return page.locator("[data-outcome]:visible").get_attribute("data-outcome")

    for rules in (Rules.of("classic", wild="card", deal="clumped"), Rules.of("happy", wild="rank")):
        assert outcome(dealt(rules=rules)) == "verified"
    for_two = dealt(landlord=None, rules=Rules.of("two"), others=("",))
    assert outcome(for_two) == "verified"
    assert outcome(for_two, deal=for_two.deal | {"hands": for_two.deal["hands"][::-1]}) == "cards"
    assert outcome(dealt(others=("bot", "bot"))) == "verified"
    assert outcome(dealt(for_a_bot="b2")) == "seed"
    assert outcome(dealt(sent=None)) == "consistent"
    assert outcome(dealt(used="")) == "unused"
    assert outcome(dealt(used="b2")) == "randomness"

    rules = Rules.of("classic", wild="rank")
    hand = dealt(landlord=None, rules=rules)
    deal, (first, second, third) = hand.deal, hand.deal["hands"]
    assert outcome(hand) == "verified"
    for forgery in (
        {"hands": [[second[0], *first[1:]], [first[0], *second[1:]], third]},
        {"first": (deal["first"] + 1) % 3},
        {"wild_rank": (deal["wild_rank"] + 1) % 13},
    ):
        assert outcome(hand, deal=deal | forgery) == "cards"
    # A swapped seed, with a deal to suit, fools everyone but a browser that was there.
    assert (
        outcome(hand, seed="bad", deal=shuffle(rules, "bad", hand.randomness)._asdict()) == "seed"
    )
    page.evaluate("localStorage.setItem('ddz-shuffles', '{broken')")
    assert outcome(hand) == "consistent"

    assert_scripts_agree_with_python(page)
    assert_memory_is_bounded_and_never_throws(page)


def assert_scripts_agree_with_python(page):
    texts = [*("x" * length for length in range(130)), "斗地主🃏" * 99]
    hashes = page.evaluate(
        """async (texts) => {
            const { hex, sha256 } = await import("/static/js/sha256.js");
            return texts.map((text) => hex(sha256(text)));
        }""",
        texts,
    )
    assert hashes == [hashlib.sha256(text.encode()).hexdigest() for text in texts]
    kinds = [{"wild": w, "deal": d} for w in ("rank", "card") for d in ("even", "clumped")]
    every = [*({"mode": "classic"} | kind for kind in kinds), {"mode": "two"}] * 40
    seats = [["bot"] * (n % 3) + ["house"] * (n < 24 and n % 5 < 4) for n in range(len(every))]
    deals = page.evaluate(
        """async ([every, seats]) => {
            const { dealOf } = await import("/static/js/shuffle.js");
            return every.map((rules, n) =>
                dealOf({ seed: `${n}`, randomness: ["", "f", ""], labels: seats[n] }, rules));
        }""",
        [every, seats],
    )
    for seed, theirs in enumerate(deals):
        ours = deal_to(seats[seed], rules := Rules.of(**every[seed]), str(seed), ("", "f", ""))
        assert set(theirs.pop("aside")) == set(rules.deck).difference(ours.bottom, *ours.hands)
        assert theirs == {
            "hands": [list(hand) for hand in ours.hands],
            "bottom": list(ours.bottom),
            "first": ours.first,
            "faceUp": ours.face_up,
            "wildRank": None if ours.wild_rank is None else RANK_NAMES[ours.wild_rank],
        }


def assert_memory_is_bounded_and_never_throws(page):
    found = page.evaluate(
        """async () => {
            const { remember, link, recall } = await import("/static/js/shuffle-memory.js");
            for (let n = 0; n <= 500; n++) remember({ commitment: `${n}`, randomness: "a" });
            link("500", "first");
            link("500", "second");
            const found = [recall("", ["0"]), recall("", ["1"]), recall("first"), recall("second")];
            Object.defineProperty(window, "localStorage", { get() { throw new Error("no"); } });
            remember({ commitment: "x" });
            link("x", "y");
            return [...found, recall("y", ["x"])].map((notes) => notes.length);
        }"""
    )
    assert found == [0, 1, 1, 0, 0]
