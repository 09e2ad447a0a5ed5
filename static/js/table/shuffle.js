// Adds this browser's randomness to each deal, and notes it for the replay's check.

import { link, remember } from "../shuffle-memory.js";
import { ask, onSwap, ownSeat, state, table } from "./page.js";

let awaitedCommitment = null;

onSwap("interval", ({ dataset }) => {
  const { commitment, label } = dataset;
  if (commitment) awaitedCommitment = commitment;
  if (!("wantsRandomness" in dataset)) return;
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const randomness = [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  ask({ do: "randomness", commitment, value: randomness });
  remember({ commitment, seat: Number(ownSeat), label, randomness });
});

onSwap("state", () => {
  if (state.stage === "shuffling") return;
  if (state.stage === "playing" && awaitedCommitment) link(awaitedCommitment, state.hand);
  awaitedCommitment = null;
});

// After a gap, the hand on the table may come from a later shuffle.
table.addEventListener("htmx:wsClose", () => (awaitedCommitment = null));
