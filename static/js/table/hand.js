// The viewer's cards, and which of them are picked. The choice outlives every update.

import { play } from "../sound.js";
import { ask, find, findAll, isAsked, onSwap, state, table, words } from "./page.js";
import "./plays.js"; // which draws the cards

const MOST_IN_ONE_ROW = 11; // on an upright phone
const CLICK_FOLLOWS_MS = 500;

let picked = new Set();
let cursor = null; // the card that the keyboard is on
let hadFocus = false;
let sweep = null;
let sweptAt = -Infinity;
let wantsChain = false;
let order = []; // if it is not by rank
let byRank = null;

export const cards = () => findAll("#own-cards .card");
const codeOf = (card) => card.dataset.card;
export const selection = () => cards().map(codeOf).filter((code) => picked.has(code));

export function select(codes, { isSwipe = false } = {}) {
  picked = new Set(codes);
  wantsChain = isSwipe;
  closeChooser();
  paint();
  preview();
}

export function toggle(codes, options) {
  const isPicked = (code) => picked.has(code) !== codes.includes(code);
  play("select");
  select(cards().map(codeOf).filter(isPicked), options);
}

export function moveCursor(steps) {
  const all = cards();
  const from = all.indexOf(document.activeElement);
  const card = from < 0 ? all.find((each) => each.tabIndex === 0) : all[(from + steps + all.length) % all.length];
  if (!card) return;
  cursor = codeOf(card);
  paint();
  card.focus();
}

// With no codes, the cards go back to the server's order, which is by rank.
export function arrange(codes) {
  order = codes;
  layOut();
  paint();
}

function layOut() {
  byRank ??= cards();
  const placeOf = (card) => order.indexOf(codeOf(card));
  const wanted = [...byRank].sort((one, other) => placeOf(one) - placeOf(other));
  if (cards().some((card, index) => card !== wanted[index])) find("#own-cards .cards").append(...wanted);
}

export function closeChooser() {
  find("#chooser").replaceChildren();
}

function preview() {
  if (picked.size) ask({ do: "preview", cards: selection() });
  else find("#preview").replaceChildren();
}

function paint() {
  const all = cards();
  if (!all.some((card) => codeOf(card) === cursor)) cursor = all[0]?.dataset.card;
  const perRow = all.length > MOST_IN_ONE_ROW ? Math.ceil(all.length / 2) : all.length;
  if (picked.size) table.classList.remove("should-pass");
  find("#own-cards").classList.toggle("folded", perRow < all.length);
  find("#own-cards").style.setProperty("--per-row", perRow);
  all.forEach((card) => {
    card.setAttribute("role", "checkbox");
    card.setAttribute("aria-checked", picked.has(codeOf(card)));
    card.tabIndex = codeOf(card) === cursor ? 0 : -1;
    card.classList.toggle("swept", swept().includes(codeOf(card)));
  });
}

function swept() {
  if (!sweep) return [];
  const codes = cards().map(codeOf);
  const ends = [codes.indexOf(sweep.from), codes.indexOf(sweep.to)];
  return ends.includes(-1) ? [] : codes.slice(Math.min(...ends), Math.max(...ends) + 1);
}

const cardAt = (event) =>
  document.elementFromPoint(event.clientX, event.clientY)?.closest("#own-cards .card");

table.addEventListener("pointerdown", (event) => {
  const card = event.isPrimary && event.button === 0 && cardAt(event);
  if (!card) return;
  // The cards may be replaced under the finger; the table stays.
  table.setPointerCapture(event.pointerId);
  sweep = { pointer: event.pointerId, from: codeOf(card), to: codeOf(card) };
  paint();
});

table.addEventListener("pointermove", (event) => {
  const card = sweep?.pointer === event.pointerId && cardAt(event);
  if (!card || codeOf(card) === sweep.to) return;
  sweep.to = codeOf(card);
  paint();
});

// Else a quick swipe counts as a fling, and the tap that follows merely stops it.
table.addEventListener("touchmove", (event) => sweep && event.preventDefault(), { passive: false });

table.addEventListener("pointerup", (event) => {
  if (sweep?.pointer !== event.pointerId) return;
  const codes = swept();
  sweep = null;
  sweptAt = event.timeStamp;
  toggle(codes, { isSwipe: picked.size === 0 });
});

table.addEventListener("pointercancel", () => {
  sweep = null;
  paint();
});

table.addEventListener("pointerdown", ({ target }) => {
  if (target.matches(".felt, .felt *") && picked.size) select([]);
});

// A screen reader may click without a pointer. On a busy page, several taps' clicks come together.
table.addEventListener("click", (event) => {
  const card = event.timeStamp - sweptAt > CLICK_FOLLOWS_MS && event.target.closest("#own-cards .card");
  if (card) toggle([codeOf(card)]);
});

table.addEventListener("htmx:wsBeforeMessage", () => {
  hadFocus = document.activeElement.matches("#own-cards .card");
});

onSwap("own-cards", (_, before) => {
  if (state.hand !== before.hand) order = [];
  byRank = null;
  layOut();
  const kept = state.hand === before.hand ? selection() : [];
  if (kept.length < picked.size) select(kept);
  else paint();
  if (hadFocus) moveCursor(0);
});

onSwap("state", (_, before) => {
  if (state.question === before.question) return;
  closeChooser();
  if (isAsked()) preview(); // wild cards may read differently against this play
});

onSwap("preview", (element) => {
  const { cards: named, chain } = element.dataset;
  if (named !== selection().join(" ")) element.replaceChildren();
  else if (chain && wantsChain) select(words(chain));
});

paint();
