// The card of a seat, and the things that can be thrown from it.

import { find, ownSeat, table } from "./page.js";

const FLIGHT_MS = 600;
const RESTING_MS = 1400;
const dialog = find("#seat-dialog");
let target = null;

table.addEventListener("click", ({ target: tapped }) => {
  if (tapped.closest('[value="throw"]')) dialog.close();
  if (!tapped.closest(".face > button")) return;
  target = tapped.closest(".place").dataset.place;
  find("#seat-card").replaceChildren();
  dialog.classList.toggle("own", target === ownSeat);
});

dialog.addEventListener("htmx:wsConfigSend", ({ detail }) => (detail.parameters.seat = Number(target)));

// A report is about this table, which the card does not know.
dialog.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.elt.id === "report-seat") detail.parameters.table = table.dataset.table;
});

// From one seat's face to another's, where an egg breaks.
export function fling(symbol, { seat, target, thing }) {
  const [from, to] = [seat, target].map((each) => find(`[data-place="${each}"] .face`).getBoundingClientRect());
  const flying = Object.assign(document.createElement("span"), { className: "thrown", textContent: symbol });
  flying.style.left = `${to.x + to.width / 2}px`;
  flying.style.top = `${to.y + to.height / 2}px`;
  table.append(flying);
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) {
    const start = { transform: `translate(${from.x - to.x}px, ${from.y - to.y}px) rotate(-360deg)`, offset: 0 };
    flying.animate([start], { duration: FLIGHT_MS, easing: "ease-out" });
  }
  if (thing === "egg") setTimeout(() => (flying.textContent = "🍳"), FLIGHT_MS);
  setTimeout(() => flying.remove(), FLIGHT_MS + RESTING_MS);
}
