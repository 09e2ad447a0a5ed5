// Goes round the hints for the open question. Where passing is best, that advice comes first.

import { play } from "../sound.js";
import { fadeLater } from "./dialogs.js";
import { select } from "./hand.js";
import { find, onSwap, state, table, words } from "./page.js";

let known = { question: null, plays: [], advice: "" };

// Returns false if the server has yet to be asked.
export function showNextHint() {
  if (known.question !== state.question) return false;
  const cards = known.plays.shift();
  known.plays.push(cards);
  play("select");
  select(cards);
  table.classList.toggle("should-pass", !cards.length);
  find("#notice").textContent = cards.length ? "" : known.advice;
  fadeLater(find("#notice"));
  return true;
}

onSwap("hints", ({ dataset: { question, plays, advice } }) => {
  if (question !== state.question || !plays) return;
  if (known.question !== question) {
    known = { question, advice, plays: [...(advice ? [[]] : []), ...plays.split(",").map(words)] };
  }
  showNextHint();
});

onSwap("state", (_, before) => state.question === before.question || table.classList.remove("should-pass"));
