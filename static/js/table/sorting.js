// Lays the hand out by rank, or grouped into plays (理牌). The browser remembers which.

import { arrange, cards } from "./hand.js";
import { ask, find, onSwap, state, store, stored, words } from "./page.js";

const button = find("#sort");
let isGrouped = stored("grouped") === "true";
let askedFor = null;

// Only when cards have arrived: those that are left after a play keep their places.
function group() {
  const holding = `${state.hand} ${find(".near .landlord") !== null} ${find(".wild-rank")?.textContent}`;
  if (!isGrouped || holding === askedFor || state.phase === "dealing" || !cards().length) return;
  askedFor = holding;
  ask({ do: "groups" });
}

button.setAttribute("aria-pressed", isGrouped);
button.addEventListener("click", () => {
  isGrouped = !isGrouped;
  askedFor = null;
  store("grouped", isGrouped);
  button.setAttribute("aria-pressed", isGrouped);
  if (isGrouped) group();
  else arrange([]);
});

onSwap("state", group);
onSwap("groups", ({ dataset }) => isGrouped && arrange(words(dataset.cards)));
