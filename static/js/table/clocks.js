// Countdowns, by the server's clock.

import { play } from "../sound.js";
import { deadlines, find, findAll, isAsked, onSwap, ownSeat, state } from "./page.js";

const URGENT_S = 5;

let serverAheadMs = state.now - Date.now();

const secondsTo = (ms) => Math.max(0, Math.ceil((ms - Date.now() - serverAheadMs) / 1000));

function write(element, seconds) {
  const isNew = element.textContent !== String(seconds);
  if (isNew) element.textContent = seconds;
  return isNew;
}

function tick() {
  const ends = deadlines();
  for (const place of findAll(".place")) {
    const seat = place.dataset.place;
    const clock = place.querySelector(".clock");
    clock.toggleAttribute("hidden", !ends.has(seat) || (seat === ownSeat && !isAsked()));
    if (clock.hidden) continue;
    const seconds = secondsTo(ends.get(seat));
    clock.classList.toggle("urgent", seconds <= URGENT_S);
    if (write(clock, seconds) && seat === ownSeat && seconds <= URGENT_S) play("tick");
  }
  const seatKept = find(".seat-kept");
  if (!seatKept) return;
  seatKept.toggleAttribute("hidden", !state.unseat);
  if (state.unseat) write(seatKept.querySelector("b"), secondsTo(state.unseat));
}

onSwap("state", ({ dataset }) => (serverAheadMs = dataset.now - Date.now()));
onSwap("state", tick);
setInterval(tick, 200);
tick();
