// Draws the cards that a move sends by name alone, and marks the play to beat.

import { find, findAll, onFrame, state } from "./page.js";

const WORDED = ["BJ", "RJ", "WW"]; // each language has its own
const { sprite, edition } = find("#card-art").dataset;
const blank = find("#card-art").content.firstElementChild;

function draw(card) {
  const face = blank.cloneNode(true);
  const name = card.dataset.card + (WORDED.includes(card.dataset.card) ? edition : "");
  face.firstChild.setAttribute("href", `${sprite}#c${name}`);
  card.classList.add("card");
  card.setAttribute("role", "img");
  card.append(face);
  card.parentElement.style.setProperty("--cards", card.parentElement.childElementCount);
}

export function markToBeat(seat = state.toBeat) {
  for (const place of findAll(".place")) place.classList.toggle("to-beat", place.dataset.place === seat);
}

function show() {
  findAll("[data-card]:empty").forEach(draw);
  markToBeat();
}

// The styles make a play as large as its spot allows.
const spots = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    target.style.setProperty("--room-across", `${contentRect.width}px`);
    target.style.setProperty("--room-down", `${contentRect.height}px`);
  }
});

findAll(".spot").forEach((spot) => spots.observe(spot));
onFrame(show);
show();
