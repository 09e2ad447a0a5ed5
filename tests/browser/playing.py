"""Plays at the table as a person would: by what the page shows, with its own buttons."""

from playwright.sync_api import expect

from tests.support.site import wait_until

# Best first. A player who follows this takes the landlord's seat whenever he can.
EAGER = ('[value="bid"][aria-keyshortcuts="3"]', '[value="call"]', '[value="pass"]')
_HALLS = {"novice": "classic", "common": "classic", "four-wilds": "wild"}  # else the same name
# The voices come later, and nothing waits for them.
BYTES_TRANSFERRED = """performance.getEntries()
    .filter(entry => !entry.name.includes("/voices/"))
    .reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"""
_SITUATION = """() => ({
  question: document.querySelector('#controls button') && document.querySelector('#state').dataset.question,
  isOver: Boolean(document.querySelector('#result [data-delta]')),
})"""  # noqa: E501


def sit(page, room="novice"):
    """From the lobby to a seat in this room."""
    page.click(f'.tile[data-tile="{_HALLS.get(room, room)}"]')
    page.click(f"#room-{room} button")
    page.wait_for_url("**/tables/*/")


def press(page, selector, **options):
    """A tap on a touch screen, else a click."""
    target = page.locator(selector).first
    is_touch = page.evaluate("navigator.maxTouchPoints > 0")
    (target.tap if is_touch else target.click)(**options)


def pick(page, cards):
    """`cards` is like "3S 3H". Each is pressed on the strip that its neighbour leaves showing."""
    for card in cards.split():
        press(page, f'#own-cards [data-card="{card}"] svg', position={"x": 12, "y": 24})


def cards_in(page, selector):
    return page.locator(f"{selector} [data-card]").evaluate_all("c => c.map(c => c.dataset.card)")


def selected(page):
    picked = page.locator('#own-cards [aria-checked="true"]')
    return picked.evaluate_all("c => c.map(c => c.dataset.card)")


def deltas(page):
    """What the result panel says that each seat won or lost."""
    rows = page.locator("#result [data-delta]")
    return rows.evaluate_all("rows => rows.map(row => Number(row.dataset.delta))")


def own_seat(page):
    return int(page.locator("#table").get_attribute("data-seat"))


def take_turn(page, choices=EAGER):
    """Answers the open question, if the page has one: the first hint, or else one of `choices`."""
    question = page.evaluate(_SITUATION)["question"]
    if not question:
        return
    answered = f'#state:not([data-question="{question}"]), #controls:not(:has(button))'
    if page.locator('#controls [value="play"]').count():
        if not selected(page):
            press(page, '#controls [value="hint"]')
            page.wait_for_selector('#own-cards [aria-checked="true"], .should-pass')
        press(page, f'#controls [value="{"play" if selected(page) else "pass"}"]')
        page.wait_for_selector(f"{answered}, #chooser [ws-send]", state="attached")
        if page.locator("#chooser [ws-send]").count():
            press(page, "#chooser [ws-send]")
    else:
        offered = (f"#controls {choice}:enabled" for choice in choices)
        press(page, next(button for button in offered if page.locator(button).count()))
    page.wait_for_selector(answered, state="attached")


def play_hand(*pages, choices=EAGER):
    """Plays every page's turns until each shows the result; returns each seat's coins or points."""

    def is_over():
        for page in pages:
            take_turn(page, choices)
        return all(page.evaluate(_SITUATION)["isOver"] for page in pages)

    wait_until(is_over, "the hand to end", timeout_s=240)
    for page in pages:
        expect(page.locator("#result .panel")).to_be_visible()
    return deltas(pages[0])


class Finger:
    """A touch, or on a desktop the mouse, that can stay down while things happen."""

    def __init__(self, page):
        self._page = page
        is_touch = page.evaluate("navigator.maxTouchPoints > 0")
        self._touch = page.context.new_cdp_session(page) if is_touch else None

    def down(self, selector):
        self._go("touchStart", selector)
        if not self._touch:
            self._page.mouse.down()

    def move(self, selector):
        self._go("touchMove", selector)

    def up(self):
        if self._touch:
            self._touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        else:
            self._page.mouse.up()

    def swipe(self, first_card, last_card):
        self.down(f'#own-cards [data-card="{first_card}"] svg')
        self.move(f'#own-cards [data-card="{last_card}"] svg')
        self.up()

    def _go(self, kind, selector):
        box = self._page.locator(selector).bounding_box()
        point = {"x": box["x"] + 18, "y": box["y"] + 24}
        if self._touch:
            self._touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        else:
            self._page.mouse.move(**point)
