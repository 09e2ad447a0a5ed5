// Adds this browser's randomness to each deal, and notes it for the replay's check.

import { hex } from "../sha256.js";
import { link, remember } from "../shuffle-memory.js";
import { ask, find, onSwap, ownSeat, state } from "./page.js";

let answer = null;
// Every commitment since the last deal. If the site tried several seeds, the replay will say so.
let shown = [];

// What the table is waiting to hear from this browser, if anything. The page arrives with a
// commitment, so the first answer can go out with the request that opens the socket.
export function owedAnswer() {
  const { commitment, label, wantsRandomness } = find("#seal").dataset;
  if (wantsRandomness === undefined) return null;
  if (answer?.commitment !== commitment) {
    answer = { commitment, value: hex([...crypto.getRandomValues(new Uint8Array(16))]) };
    remember({ commitment, seat: Number(ownSeat), label, randomness: answer.value });
  }
  return answer;
}

// After a gap, or at another table, the next hand may come from another seed.
onSwap("at", () => (shown = []));

onSwap("state", (_, before) => {
  if (state.stage === "playing") shown.forEach((commitment) => link(commitment, state.hand));
  if (state.stage === "playing" || (state.hand && state.hand !== before.hand)) shown = [];
});

onSwap("seal", ({ dataset: { commitment } }) => {
  if (owedAnswer()) ask({ do: "randomness", ...answer });
  if (!commitment || shown.includes(commitment)) return;
  // A page that has fallen behind can miss a whole deal that everyone passed.
  shown = state.stage === "shuffling" ? [commitment] : [...shown, commitment];
});
