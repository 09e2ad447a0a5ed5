// Stands in for CSS's :has(), which the oldest supported browsers lack.

// An element, the class that it gets, and what it must contain for that.
const RULES = [
  ["#table", "has-interval", "#interval > *"],
  ["#table", "has-face-up", "#face-up > *"],
  ["#table", "has-gathering", "#gathering > *"],
  ["#table", "has-controls", "#controls > *"],
  ["#table", "has-own-cards", "#own-cards > *"],
  ["#table", "has-shown", ".rival .held > .cards"],
  ["#table", "has-long-play", ".rival .play .cards > :nth-child(9)"],
  ["#table", "has-chooser", "#chooser > *"],
  ["#table", "has-offers", ".offers > *"],
  ["#table", "has-running-hand", '#state[data-stage="playing"]'],
  ["#table", "has-take-over", ".take-over"],
  ["#table", "has-blast", '[data-effect="bomb"]:not([hidden]), [data-effect="rocket"]:not([hidden])'],
  ["#seat-dialog", "has-report", ".report"],
  ["#counter p", "has-none-left", "i"],
  ["#result .rows li", "has-cards", ".cards"],
  ["#result .ways", "has-event-result", ".event-result"],
  [".room", "has-obstacle", ".obstacle"],
  [".tournament [aria-live]", "has-news", ".live-part > *"],
  [".tournament [aria-live]", "has-outcome", ".outcome"],
  ["body", "has-friend-requests", "#friend-call [data-requests]"],
  ["#make", "has-details", "details[open]"],
  ["#make", "has-happy-mode", '[name="mode"][value="happy"]:checked'],
];

function mark() {
  for (const [selector, name, content] of RULES) {
    for (const element of document.querySelectorAll(selector)) {
      element.classList.toggle(name, element.querySelector(content) !== null);
    }
  }
}

new MutationObserver(mark).observe(document.body, { childList: true, subtree: true });
document.addEventListener("change", mark);
document.addEventListener("toggle", mark, true);
// The table's scripts measure and focus what a frame brought, before the observer is called.
document.addEventListener("htmx:wsAfterMessage", mark, true);
addEventListener("pageshow", mark); // Back puts a form's choices back without a change event
mark();
