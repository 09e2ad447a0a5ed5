// Checks a replay's deal. The proof and the cards are read from what the page shows, and are set
// against what this browser noted at the table.

import { commitmentOf, dealOf } from "./shuffle.js";
import { recall } from "./shuffle-memory.js";

const panel = document.getElementById("shuffle");
const all = (selector) => [...document.querySelectorAll(selector)];
const texts = (selector) => all(selector).map((element) => element.textContent);
const cardsIn = (selector) => all(`${selector} .card`).map((card) => card.dataset.card);
const areSame = (some, others) => [...some].sort().join() === [...others].sort().join();
const seats = all(".replay-seat").map((_, seat) => seat);

// What a browser in this seat was shown: the commitment with the other seats blank.
const shownTo = ({ seat, label }, seed) =>
  commitmentOf({ seed, labels: seats.map((each) => (each === seat ? label : "")) });

function isSealed(proof, commitment, notes) {
  // Browsers also hold notes of hands at which they were shown the whole commitment.
  const isKept = (note) =>
    note.commitment === shownTo(note, proof.seed) || note.commitment === commitment;
  // With the separator inside a part, one hash could be opened as several different seeds.
  const parts = [proof.seed, ...proof.labels, ...proof.randomness];
  return (
    proof.labels.length === seats.length &&
    proof.randomness.length === seats.length &&
    !parts.some((part) => part.includes("|")) &&
    commitmentOf(proof) === commitment &&
    // The site speaks for the bots, and could try values for them until it liked the deal.
    proof.labels.every((label, seat) => !["bot", "house"].includes(label) || !proof.randomness[seat]) &&
    notes.every((note) => isKept(note) && proof.labels[note.seat] === note.label)
  );
}

function isOnThePage({ hands, bottom, aside, first, faceUp, wildRank }) {
  const seatOfFirst = document.getElementById("first").closest("[data-seat]").dataset.seat;
  const held = (seat) => `.replay-seat[data-seat="${seat}"] .held`;
  // A card of the wild rank comes again, at the front, once that rank is drawn.
  const pickedUp = hands.flatMap((hand, seat) =>
    cardsIn(`${held(seat)} > :not([data-from="0"])`).filter((card) => !hand.includes(card)));
  return (
    hands.length === seats.length &&
    hands.every((hand, seat) => areSame(hand, cardsIn(`${held(seat)} > [data-from="0"]`))) &&
    areSame(bottom, cardsIn("#bottom")) &&
    areSame(aside, cardsIn("#aside")) &&
    (!pickedUp.length || areSame(bottom, pickedUp)) &&
    Number(seatOfFirst) === first &&
    cardsIn("#face-up").every((card) => card === faceUp) &&
    (texts("#wild-rank")[0]?.replace("10", "T") ?? null) === wildRank
  );
}

function outcome() {
  const [commitment] = texts("#commitment");
  const [seed] = texts("#seed");
  const proof = { seed, labels: texts(".proof .label"), randomness: texts(".proof .randomness") };
  const shown = proof.labels.map((label, seat) => shownTo({ seat, label }, seed));
  const notes = recall(panel.dataset.hand, [commitment, ...shown]);
  const used = (note) => proof.randomness[note.seat];

  if (!isSealed(proof, commitment, notes)) return "seed";
  if (!isOnThePage(dealOf(proof, panel.dataset))) return "cards";
  if (!notes.length) return "consistent";
  if (notes.some((note) => note.randomness && note.randomness === used(note))) return "verified";
  return notes.some(used) ? "randomness" : "unused";
}

panel.querySelector(`[data-outcome="${outcome()}"]`).hidden = false;
