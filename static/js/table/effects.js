// Sound and motion. They follow what has just happened, never what a reconnection merely resends.

import { loudspeaker, play } from "../sound.js";
import { fadeLater } from "./dialogs.js";
import { cards } from "./hand.js";
import { reactToBomb } from "./moods.js";
import { find, onSwap, ownSeat, state, table } from "./page.js";
import { present } from "./reward.js";
import { say } from "./voices.js";

const FLIGHT = { duration: 260, easing: "cubic-bezier(0.2, 0.7, 0.3, 1)", fill: "backwards" };
const HAND_SIZE = 17;
const DEAL_GAP_MS = 45;
const EFFECT_MS = 1500;
const LAST_PLAY_MS = 1300; // the result waits, so that the play that ended the hand is seen

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
let held = new Set(cards().map((card) => card.dataset.card));
let multiplier = find(".multiplier")?.textContent;
let hasBottom = Boolean(find(".bottom [data-card]"));

function animate(element, frames, timing) {
  if (!stillness.matches) element?.animate(frames, timing);
}

// Measuring lays the page out, so it waits for the frame that would do that anyway.
function fly(elements, source, gapMs) {
  if (elements.length && !stillness.matches) requestAnimationFrame(() => launch(elements, source, gapMs));
}

function launch(elements, source, gapMs) {
  const from = source.getBoundingClientRect();
  const boxes = elements.map((element) => element.getBoundingClientRect());
  elements.forEach((element, index) => {
    const x = from.x + from.width / 2 - boxes[index].x;
    const y = from.y + from.height / 2 - boxes[index].y - boxes[index].height / 2;
    const start = { transform: `translate(${x}px, ${y}px) scale(0.5)`, opacity: 0, offset: 0 };
    animate(element, [start, { opacity: 1, offset: 0.3 }], { ...FLIGHT, delay: index * gapMs });
  });
}

function pop(element) {
  animate(element, [{ transform: "scale(1.6)", offset: 0 }], FLIGHT);
}

function show(name) {
  const effect = find(`[data-effect="${name}"]`);
  if (!effect || stillness.matches) return;
  const showing = effect.cloneNode(true);
  showing.hidden = false;
  effect.after(showing);
  setTimeout(() => showing.remove(), EFFECT_MS);
}

// Starting the sound takes a moment, which is better spent waiting for the socket than in the deal.
table.addEventListener("htmx:wsConnecting", () => setTimeout(loudspeaker), { once: true });

onSwap("own-cards", (_, before) => {
  const isNewHand = state.hand !== before.hand;
  const arrivals = cards().filter((card) => isNewHand || !held.has(card.dataset.card));
  held = new Set(cards().map((card) => card.dataset.card));
  const isBottom = held.size > HAND_SIZE && arrivals.length === held.size - HAND_SIZE;
  fly(arrivals.map((card) => card.firstChild), find(isBottom ? "#board" : ".felt"), DEAL_GAP_MS);
  arrivals.forEach((card, index) => {
    if (isBottom) card.classList.add("fresh");
    setTimeout(() => play("deal"), index * DEAL_GAP_MS);
  });
});

onSwap("announcement", (announcement, before) => {
  const { seat, cue, says } = announcement.dataset;
  if (!cue || state.hand !== before.hand || state.actions === before.actions) return;
  const place = find(`[data-place="${seat}"]`);
  const shout = announcement.querySelector("b");
  play(cue);
  say(seat, says);
  show(cue);
  if (cue === "bomb" || cue === "rocket") reactToBomb(place);
  if (shout) {
    const bubble = place.querySelector(".bubble");
    bubble.textContent = shout.textContent;
    fadeLater(bubble);
    play("alert");
  }
  if ((cue === "bid" && shout) || (seat === ownSeat && find("#echo > *"))) return;
  const source = seat === ownSeat ? find("#own-cards") : place.querySelector(".face");
  fly([...place.querySelectorAll(".said .card")], source, 12);
  pop(place.querySelector(".word, .kind"));
});

onSwap("board", (board) => {
  const figure = board.querySelector(".multiplier");
  const bottom = board.querySelectorAll(".bottom [data-card]");
  if (figure?.textContent !== multiplier) pop(figure);
  if (!hasBottom) bottom.forEach((card) => animate(card, [{ transform: "scaleX(0)", offset: 0 }], FLIGHT));
  multiplier = figure?.textContent;
  hasBottom = bottom.length > 0;
});

onSwap("result", (result, before) => {
  if (!result.dataset.cue || before.stage !== "playing") return;
  const isSpring = "spring" in result.dataset;
  result.hidden = true;
  if (isSpring) {
    play("spring");
    show("spring");
  }
  setTimeout(() => {
    result.hidden = false;
    play(result.dataset.cue);
    present(result);
    if (!find("dialog[open]")) result.firstElementChild.focus();
  }, isSpring ? EFFECT_MS : LAST_PLAY_MS);
});
