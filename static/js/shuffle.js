// The deal that follows from a seed, by the method of docs/shuffle.md.

import { hex, sha256 } from "./sha256.js";

const RANKS = [..."3456789TJQKA2"];
const DECK = [...RANKS.flatMap((rank) => [..."SHDC"].map((suit) => rank + suit)), "BJ", "RJ"];
const HAND_SIZE = 17;
const HOUSE_POINTS = { A: 1, 2: 2, B: 3, R: 4 }; // by a card's first letter
const LEAST_HOUSE_POINTS = 10;

export function commitmentOf({ seed, labels }) {
  return hex(sha256(["commit", seed, ...labels].join("|")));
}

// The rules' `mode`, `wild` and `deal` are as in a record.
export function dealOf({ seed, randomness, labels = [] }, rules) {
  const house = labels.indexOf("house");
  if (house < 0) return shuffled(seed, randomness, rules);
  for (let number = 0; ; number++) {
    const { hands, first, ...rest } = shuffled(`${seed}-${number}`, randomness, rules);
    if (hands[first].reduce((sum, card) => sum + (HOUSE_POINTS[card[0]] ?? 0), 0) < LEAST_HOUSE_POINTS) continue;
    const turned = hands.map((_, seat) => hands[(seat + first - house + hands.length) % hands.length]);
    return { ...rest, hands: turned, first: house };
  }
}

function shuffled(seed, randomness, { mode, wild, deal }) {
  const { seats, cards, bottomSize } = shapeOf(mode, wild);
  const dealt = HAND_SIZE * seats.length;
  const stream = bytesOf(seed, randomness);
  let deck = [...cards];
  for (let last = deck.length - 1; last > 0; last--) {
    const other = below(last + 1, stream);
    [deck[last], deck[other]] = [deck[other], deck[last]];
  }
  if (deal === "clumped") deck = clumped(deck, stream);
  const marked = below(dealt, stream);
  return {
    hands: seats.map((seat) => deck.slice(0, dealt).filter((_, place) => place % seats.length === seat)),
    bottom: deck.slice(dealt, dealt + bottomSize),
    aside: deck.slice(dealt + bottomSize),
    first: marked % seats.length,
    faceUp: deck[marked],
    wildRank: wild === "rank" ? RANKS[below(RANKS.length, stream)] : null,
  };
}

function shapeOf(mode, wild) {
  if (mode === "two") return { seats: [0, 1], cards: DECK.slice(DECK.indexOf("5S")), bottomSize: 3 };
  if (wild === "card") return { seats: [0, 1, 2], cards: [...DECK, "WW"], bottomSize: 4 };
  return { seats: [0, 1, 2], cards: DECK, bottomSize: 3 };
}

function clumped(cards, stream) {
  const deck = [...cards];
  for (let place = 1; place < deck.length; place++) {
    if (below(9, stream) >= 4) continue;
    // A card's first letter is its rank, and no two jokers or wild cards share one.
    const like = deck.findIndex((card, at) => at >= place && card[0] === deck[place - 1][0]);
    if (like >= 0) [deck[place], deck[like]] = [deck[like], deck[place]];
  }
  deck.push(...deck.splice(0, below(deck.length, stream)));
  const turn = below(3, stream);
  return deck.map((card, place) =>
    place < 3 * HAND_SIZE ? deck[HAND_SIZE * ((place + turn) % 3) + Math.floor(place / 3)] : card,
  );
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
