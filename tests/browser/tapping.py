"""Taps that are made at chosen moments, and a search for every control to make them on."""

import time
from collections import Counter

from playwright.sync_api import Error

# A test's taps come faster than any hand's. This makes each a second later than the one before.
UNHURRIED_HAND = """{
  let delayMs = 0;
  try { sessionStorage.removeItem("ddz-last-tap") } catch {}
  for (const type of ["pointerdown", "pointerup", "mousedown", "click"]) {
    addEventListener(type, (event) => {
      if (type === "pointerdown") delayMs += 1000;
      Object.defineProperty(event, "timeStamp", { value: event.timeStamp + delayMs });
    }, true);
  }
}"""
# Before the site's own listeners, which may stop the click.
QUICK_HAND = """addEventListener("click", ({ timeStamp, isTrusted }) => {
  if (isTrusted) sessionStorage.clickedAt = performance.timeOrigin + timeStamp;
}, true)"""
_LEAD_S = 120  # a tap cannot be dated before its page began, however long that took to load
# Notes what reaches the page, and holds back whatever would leave it.
_WATCH = """() => {
  window.reached = [];
  for (const type of ["pointerdown", "pointerup", "mousedown", "click"]) {
    document.addEventListener(type, () => reached.push(type), true);
  }
  const holdBack = (event) => event.preventDefault();
  addEventListener("click", (event) => event.target.closest("a") && holdBack(event));
  addEventListener("submit", (event) => {
    if (event.target.method === "dialog") return;
    holdBack(event);
    event.stopPropagation();
  }, true);
  for (const type of ["htmx:confirm", "htmx:wsBeforeSend"]) addEventListener(type, holdBack);
  addEventListener("fullscreenchange", (event) => event.stopPropagation(), true); // it comes late
  window.fetch = () => new Promise(() => {});
}"""
_NEXT_CONTROL = """(tried) => {
  const all = "a[href], button, summary, label, input, textarea, [role=checkbox], [data-go]";
  const traits = ["class", "type", "name", "form", "data-opens", "data-step", "hx-target"];
  const kindOf = (control) => [
    control.closest("[id]")?.id.replace(/\\d+/, ""),
    control.localName,
    control.name === "do" && control.value,
    control.closest("[data-repeats]") && "repeats",
    ...traits.map((name) => control.getAttribute(name)),
  ].filter(Boolean).join(" ");
  for (const control of document.querySelectorAll(all)) {
    const kind = kindOf(control);
    if (tried.includes(kind) || control.matches(":disabled, [type=hidden]")) continue;
    document.querySelectorAll("dialog[open]").forEach((dialog) => dialog.close());
    document.querySelectorAll("details[open]").forEach((fold) => fold.removeAttribute("open"));
    control.closest("dialog")?.showModal();
    control.closest("details > :not(summary)")?.parentElement.setAttribute("open", "");
    control.scrollIntoView({ block: "center", behavior: "instant" });
    const [box] = control.getClientRects();
    const spot = box && [box.x + Math.min(box.width / 2, 12), box.y + Math.min(box.height / 2, 20)];
    if (spot && control.contains(document.elementFromPoint(...spot))) return { kind, spot };
  }
}"""
_HAS_CLICKED = """async (at) => {
  for (let tries = 0; tries < 2000; tries++) {
    if (sessionStorage.clickedAt > at) return true;
    await new Promise((resolve) => setTimeout(resolve, 5));
  }
}"""
_EFFECTS = """() => ({
  reached: reached.splice(0),
  state: [...document.querySelectorAll(
    "[open], :checked, [aria-checked=true], [aria-pressed=true], input:focus"
  )].map((each) => each.id || each.dataset.card || each.localName),
})"""


class Hand:
    """Its taps carry their own times, so a busy machine cannot stretch a double tap.

    Its page must have been opened with `quick_taps=True`.
    """

    def __init__(self, page):
        self._page, self._devtools = page, page.context.new_cdp_session(page)
        self._is_touch = page.evaluate("navigator.maxTouchPoints > 0")
        self._at = 0

    def tap(self, spot, after_ms=None):
        """With no `after_ms`, a first tap: it comes well after any other."""
        assert self.makes_a_click(spot, after_ms), f"no click at {spot}"

    def makes_a_click(self, spot, after_ms=None):
        """Tap. There is no click if the control is replaced while it is pressed."""
        is_first = after_ms is None
        self._at += 1 if is_first else after_ms / 1000
        if is_first:
            self._at = max(self._at, time.time() + _LEAD_S)
        point = {"x": spot[0], "y": spot[1]}
        if self._is_touch:
            name = "Input.dispatchTouchEvent"
            down = {"type": "touchStart", "touchPoints": [point]}
            up = {"type": "touchEnd", "touchPoints": []}
        else:
            name = "Input.dispatchMouseEvent"
            down = point | {"type": "mousePressed", "button": "left", "clickCount": 2 - is_first}
            up = down | {"type": "mouseReleased"}
        self._devtools.send(name, down | {"timestamp": self._at})
        self._devtools.send(name, up | {"timestamp": self._at + 0.04})
        try:
            return self._page.evaluate(_HAS_CLICKED, self._at * 1000)
        except Error:  # the tap has brought another page
            self._page.wait_for_load_state()
            return True


def double_tap_every_control(page, hand, tried):
    """Try each kind of control on the page that is not in `tried`.

    Adds to it, for each, whether the second tap did anything. Sheets and folds are opened.
    """
    page.evaluate(_WATCH)
    doubts = Counter()
    while control := page.evaluate(_NEXT_CONTROL, list(tried)):
        hand.makes_a_click(control["spot"])
        first = page.evaluate(_EFFECTS)
        hand.makes_a_click(control["spot"], after_ms=250)
        second = page.evaluate(_EFFECTS)
        has_missed, acts_twice = "click" not in first["reached"], second != first | {"reached": []}
        # A frame from the server can change the page under the taps. A real fault comes again.
        doubts[control["kind"]] += 1
        is_doubtful = has_missed or (acts_twice and not second["reached"])
        if not is_doubtful or doubts[control["kind"]] > 2:
            assert not has_missed, control
            tried[control["kind"]] = acts_twice
