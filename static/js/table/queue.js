// Calls someone in the queue, who may not be looking, when the turn comes.

import { isMuted, loudspeaker, play } from "../sound.js";
import { find, onSwap, state } from "./page.js";

const RINGS = 3;
const BETWEEN_RINGS_MS = 2500;

const plainTitle = document.title;
let timers = [];
let calledAfter;

function ring() {
  play("level");
  navigator.vibrate?.([300, 150, 300]);
}

function announce() {
  const { called } = find("#own-turn").dataset;
  if (called === calledAfter) return;
  calledAfter = called;
  timers.forEach(clearTimeout);
  document.title = called ? `▶ ${find("#own-turn b").textContent} · ${plainTitle}` : plainTitle;
  if (!called) return;
  find("#queue-dialog").close();
  // The first ring waits for the sound of the hand's end.
  timers = Array.from({ length: RINGS }, (_, count) => setTimeout(ring, (count + 0.5) * BETWEEN_RINGS_MS));
}

// A page that has not been tapped may make no sound, and those who wait have no other reason to tap.
let isTapped = false;

function offerBell() {
  const bell = find("#bell");
  if (bell) bell.hidden = !isMuted() && (isTapped || loudspeaker() !== null);
}

function noteTap({ target }) {
  isTapped = true;
  if (target.closest("#bell")) {
    if (isMuted()) find("#sound").click();
    play("turn");
  }
  if (target.closest("#queue .portrait")) {
    find("#seat-card").replaceChildren();
    find("#seat-dialog").classList.add("own"); // nothing can be thrown at the queue
  }
  offerBell();
}

if (find("#own-turn")) {
  addEventListener("click", noteTap);
  onSwap("own-turn", announce);
  onSwap("own-turn", offerBell);
  // The cards have come, and nothing must lie over them.
  onSwap("state", (_, before) => state.stage === before.stage || find("#queue-dialog").close());
  announce();
  offerBell();
}
