// Makes the moves that leave no choice: a pass when nothing beats the play, and the last play.

import { cards, select } from "./hand.js";
import { find, onSwap, state, table } from "./page.js";

// As long as a quick pass by choice, and as uneven, so that the others cannot tell which it was.
const pauseMs = () => 900 + Math.random() * 1300;

let timer = null;
let question = null;

function stop() {
  clearTimeout(timer);
  table.classList.remove("is-passing");
}

function playLast() {
  select(cards().map((card) => card.dataset.card));
  find('#controls [value="play"]')?.click();
}

onSwap("state", () => {
  if (state.question === question) return;
  question = state.question;
  stop();
  if (find("#controls[data-cannot-beat]") && find("#pass-at-once").checked) {
    table.classList.add("is-passing");
    timer = setTimeout(() => find('#controls [value="pass"]')?.click(), pauseMs());
  } else if (find("[data-plays-last]") && find("#play-last").checked) {
    timer = setTimeout(playLast, pauseMs() / 2);
  }
});

table.addEventListener("click", ({ target }) => {
  if (target.closest("#controls button")) stop();
  if (!target.closest("[data-plays-last]")) return;
  find("#play-last").checked = true;
  find("#play-last").dispatchEvent(new Event("change"));
  playLast();
});
