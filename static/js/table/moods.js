// How each figure takes what is happening. Winning and losing come with the seat, from the server.

import { cards } from "./hand.js";
import { deadlines, findAll, onSwap, ownSeat, state } from "./page.js";

const BLAST_MS = 2500;
const LAST_CARDS = 2;

let bomber = null;
let calming = null;

const isLandlord = (place) => place.querySelector(".landlord") !== null;
const areAllies = (one, other) => one === other || (!isLandlord(one) && !isLandlord(other) && findAll(".landlord").length > 0);
const isNearlyOut = (place) =>
  place.dataset.place === ownSeat ? cards().length <= LAST_CARDS : place.querySelector(".count.alert") !== null;

function moodOf(place, nearlyOut) {
  if (state.phase === "playing" && bomber) return areAllies(place, bomber) ? "smug" : "shocked";
  if (nearlyOut.includes(place)) return "smug";
  if (nearlyOut.some((other) => !areAllies(place, other))) return "worried";
  return deadlines().has(place.dataset.place) ? "thinking" : "calm";
}

function show() {
  const places = findAll(".place");
  const nearlyOut = state.phase === "playing" ? places.filter(isNearlyOut) : [];
  for (const place of places) place.dataset.mood = moodOf(place, nearlyOut);
}

export function reactToBomb(place) {
  bomber = place;
  show();
  clearTimeout(calming);
  calming = setTimeout(() => {
    bomber = null;
    show();
  }, BLAST_MS);
}

onSwap("state", show);
show();
