// One tap does one thing. Not a module, so that it runs before there is anything to tap.

// The second tap of a double tap reaches nothing, whatever has come under the finger meanwhile.
// Times are the events' own, since a busy page may get them long after they were made.
{
  const DOUBLE_TAP_MS = 500; // from one tap's end to the next one's start
  const SLIP_PX = 24;
  const SLIP_ON_CARDS_PX = 10; // they lie closer together than that
  const MOST_QUEUED = 8;
  const KEY = "ddz-last-tap";
  const CONTROLS = "a, button, summary, label, select, input, textarea, .card";
  const REPEATING = '[data-repeats], #controls [value="hint"]';

  const pageBeganAt = () => Date.now() - performance.now();
  const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

  let presses = []; // the newest first
  let lastTap = null; // that counted

  // A tap may bring a new page before its twin lands.
  try {
    const { endedAt, ...tap } = JSON.parse(sessionStorage.getItem(KEY));
    lastTap = { ...tap, endedAt: endedAt - pageBeganAt() };
  } catch {
    // There has been no tap, or storage is blocked.
  }

  const keep = (tap) => {
    lastTap = tap;
    try {
      const { x, y, box, endedAt } = tap;
      sessionStorage.setItem(KEY, JSON.stringify({ x, y, box, endedAt: endedAt + pageBeganAt() }));
    } catch {
      // Each page then knows only its own taps.
    }
  };

  const follows = (first, press) => {
    const gap = press.beganAt - first.endedAt;
    if (gap < 0 || gap > DOUBLE_TAP_MS || (first.repeats && press.repeats)) return false;
    const isOtherCard = first.card && press.card && first.card !== press.card;
    if (isOtherCard) return distance(first, press) < SLIP_ON_CARDS_PX;
    const { left, right, top, bottom } = first.box ?? {};
    const isInBox = left <= press.x && press.x <= right && top <= press.y && press.y <= bottom;
    return isInBox || distance(first, press) < SLIP_PX;
  };

  const begin = ({ target, clientX: x, clientY: y, timeStamp }) => {
    const control = target.closest(CONTROLS);
    const press = { target, x, y, beganAt: timeStamp, box: control?.getBoundingClientRect() };
    press.card = control?.dataset.card;
    press.repeats = Boolean(target.closest(REPEATING));
    press.isSecond = Boolean(lastTap) && follows(lastTap, press);
    presses = [press, ...presses.slice(0, MOST_QUEUED)];
  };

  // A double click still selects a word, in a text or a field that both clicks were on.
  const selectsText = ({ type, target }) =>
    type === "mousedown" &&
    target === lastTap.target &&
    (target.matches("input, textarea") || !target.closest(CONTROLS));

  const sift = (event) => {
    const { type, timeStamp } = event;
    const isByKey = type === "click" && !event.detail;
    if (!event.isTrusted || event.button || isByKey) return;
    if (type.startsWith("pointer") && !event.isPrimary) return;
    if (type === "pointerdown") begin(event);
    // On a busy page a touch's click can come after the next touch.
    const press = presses.find((each) => each.beganAt <= timeStamp) ?? presses[0];
    if (!press || press.isOver) return;
    if (press.isSecond) {
      event.stopImmediatePropagation();
      if (!type.startsWith("pointer") && !selectsText(event)) event.preventDefault();
      press.isOver = type === "click"; // a screen reader's next click comes with no press
    } else if (type === "pointerup") {
      const isSwipe = distance(press, { x: event.clientX, y: event.clientY }) > SLIP_PX;
      if (!isSwipe) keep({ ...press, endedAt: timeStamp });
    }
  };

  for (const type of ["pointerdown", "pointerup", "mousedown", "click"]) {
    addEventListener(type, sift, true);
  }
}

// The table is drawn before its scripts have arrived. Taps wait for them.
{
  const early = [];
  const hold = (event) => {
    const target = event.target.closest("#table button, #table .card");
    if (!target) return;
    event.preventDefault();
    event.stopPropagation();
    if (!target.matches("button") || !early.includes(target)) early.push(target);
  };
  addEventListener("click", hold, true);
  // After htmx, which listens on the document, and before the socket can replace what was tapped.
  addEventListener("DOMContentLoaded", () => {
    removeEventListener("click", hold, true);
    early.forEach((target) => target.click());
  });
}

// While a form is on its way, no other is sent, however long after it one taps or presses Enter.
// A second would make a second guest, or claim a reward twice.
{
  const GIVE_UP_MS = 10_000; // on a page that never comes, so that the player can try again

  let sentAt = -Infinity;
  const sendOnce = (event) => {
    if (event.timeStamp - sentAt < GIVE_UP_MS) event.preventDefault();
    else sentAt = event.timeStamp;
  };
  addEventListener("submit", (event) => {
    if (!event.defaultPrevented && event.target.method === "post") sendOnce(event);
  });
  addEventListener("htmx:confirm", (event) => event.detail.verb === "post" && sendOnce(event));
  addEventListener("htmx:afterRequest", ({ detail: { xhr, requestConfig } }) => {
    if (requestConfig.verb === "post" && !xhr.getResponseHeader("HX-Redirect")) sentAt = -Infinity;
  });
  addEventListener("pageshow", ({ persisted }) => persisted && (sentAt = -Infinity));
}
