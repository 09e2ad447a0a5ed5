// Shows an answer the moment it is sent. The server's own frame replaces it, or a refusal undoes it.

import { cards } from "./hand.js";
import { find, onSwap, ownSeat, state, table } from "./page.js";
import { markToBeat } from "./plays.js";

const echo = find("#echo");
const part = (className, ...children) => {
  const element = Object.assign(document.createElement("span"), { className });
  element.append(...children);
  return element;
};

function lay(card) {
  const copy = part(card.className, card.firstChild.cloneNode(true));
  card.classList.add("sent");
  return copy;
}

table.addEventListener("htmx:wsAfterSend", ({ target, detail }) => {
  const command = JSON.parse(detail.message);
  const isAnswer = target.matches("#controls button, #chooser button") && command.do !== "hint";
  if (!isAnswer || command.question !== state.question || echo.firstChild) return;
  const laid = cards().filter((card) => command.cards?.includes(card.dataset.card));
  if (command.do === "play" && !laid.length) return;
  echo.append(
    laid.length ? part("cards", ...laid.map(lay)) : part(command.do === "pass" ? "word no" : "word", target.textContent),
  );
  table.classList.add("has-answered");
  if (!laid.length) return;
  echo.style.setProperty("--cards", laid.length);
  table.classList.add("has-laid");
  markToBeat(ownSeat);
});

function undo() {
  echo.replaceChildren();
  table.classList.remove("has-answered", "has-laid");
  markToBeat();
  cards().forEach((card) => card.classList.remove("sent"));
}

for (const id of ["controls", "notice", "chooser"]) onSwap(id, undo);
onSwap("state", (_, before) => state.question === before.question || undo());
table.addEventListener("htmx:wsClose", undo);
