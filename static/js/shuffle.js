// The deal that follows from a seed, by the method of docs/shuffle.md.

import { hex, sha256 } from "./sha256.js";

const RANKS = [..."3456789TJQKA2"];
const DECK = [...RANKS.flatMap((rank) => [..."SHDC"].map((suit) => rank + suit)), "BJ", "RJ"];
const DEALT = 51;

export function commitmentOf({ seed, labels }) {
  return hex(sha256(["commit", seed, ...labels].join("|")));
}

// `wild` is the rule: "none", "card" or "rank".
export function dealOf({ seed, randomness }, wild) {
  const stream = bytesOf(seed, randomness);
  const deck = wild === "card" ? [...DECK, "WW"] : [...DECK];
  for (let last = deck.length - 1; last > 0; last--) {
    const other = below(last + 1, stream);
    [deck[last], deck[other]] = [deck[other], deck[last]];
  }
  const marked = below(DEALT, stream);
  return {
    hands: [0, 1, 2].map((seat) => deck.slice(0, DEALT).filter((_, place) => place % 3 === seat)),
    bottom: deck.slice(DEALT),
    first: marked % 3,
    faceUp: deck[marked],
    wildRank: wild === "rank" ? RANKS[below(RANKS.length, stream)] : null,
  };
}

function* bytesOf(seed, randomness) {
  for (let block = 0; ; block++) yield* sha256(["deal", seed, ...randomness, block].join("|"));
}

function below(bound, stream) {
  for (;;) {
    const byte = stream.next().value;
    if (byte < 256 - (256 % bound)) return byte % bound;
  }
}
