// Draws the cards that a move sends by name alone, and marks the play to beat.

import { find, findAll, onFrame, state, table } from "./page.js";

const WORDED = ["BJ", "RJ", "WW"]; // each language has its own
const FACES_IN_A_FRAME = 5; // more would hold up an old phone
const { sprite, edition } = find("#card-art").dataset;
const blank = find("#card-art").content.firstElementChild;
let faceless = [];

const afterNextFrame = (then) => requestAnimationFrame(() => setTimeout(then));

function drawFaces() {
  for (const { dataset, firstChild: face } of faceless.splice(0, FACES_IN_A_FRAME)) {
    face.firstChild.setAttribute("href", `${sprite}#c${dataset.card}${WORDED.includes(dataset.card) ? edition : ""}`);
  }
  if (faceless.length) afterNextFrame(drawFaces);
}

function draw(card) {
  card.classList.add("card");
  card.setAttribute("role", "img");
  card.append(blank.cloneNode(true));
  card.parentElement.style.setProperty("--cards", card.parentElement.childElementCount);
}

export function markToBeat(seat = state.toBeat) {
  for (const place of findAll(".place")) place.classList.toggle("to-beat", place.dataset.place === seat);
}

function show() {
  const named = findAll("[data-card]:empty");
  named.forEach(draw);
  const isDrawing = faceless.length > 0;
  faceless = [...faceless.filter((card) => card.isConnected), ...named];
  markToBeat();
  if (isDrawing) return;
  // A frame that brings a whole hand has enough else to draw.
  if (named.length > 2 * FACES_IN_A_FRAME) afterNextFrame(drawFaces);
  else drawFaces();
}

// The styles make a play as large as its spot allows.
const spots = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    target.style.setProperty("--room-across", `${contentRect.width}px`);
    target.style.setProperty("--room-down", `${contentRect.height}px`);
  }
});

findAll(".spot").forEach((spot) => spots.observe(spot));
const nameOf = (card) => `${card.dataset.card} ${card.matches(".wild")}`;

// Drawing a whole hand afresh is slow on an old phone, so the cards that stay are left as they are.
function update(row, wanted) {
  const drawn = new Map([...row.children].map((card) => [nameOf(card), card]));
  const cards = [...wanted.children].map((card) => drawn.get(nameOf(card)) ?? card);
  for (const card of drawn.values()) {
    if (cards.includes(card)) card.classList.remove("fresh", "sent");
    else card.remove();
  }
  cards.forEach((card, index) => row.children[index] === card || row.insertBefore(card, row.children[index] ?? null));
}

table.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  const [rows, wanted] = [detail.target.querySelectorAll(".cards"), detail.fragment.querySelector(".cards")];
  if (detail.target.id === "own-cards" && rows.length && wanted) {
    detail.shouldSwap = false;
    update(rows[0], wanted);
  } else {
    for (const row of rows) row.remove(); // or htmx would raise an event at each part of each card
  }
});
onFrame(show);
show();
