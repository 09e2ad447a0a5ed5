// The signs of whose turn it is.

import { play } from "../sound.js";
import { deadlines, find, findAll, isAsked, onSwap, state, table } from "./page.js";

const plainTitle = document.title;
let promptedQuestion = null;

function markAsked() {
  for (const place of findAll(".place")) place.classList.toggle("asked", deadlines().has(place.dataset.place));
}

function signalTurn() {
  const question = isAsked() ? state.question : null;
  if (question === promptedQuestion) return;
  promptedQuestion = question;
  const { yourTurn } = table.dataset;
  document.title = question ? `▶ ${yourTurn} · ${plainTitle}` : plainTitle;
  const choices = findAll("#controls button:enabled").map((button) => button.textContent);
  find("#prompt").textContent = question ? `${yourTurn}: ${choices.join(", ")}` : "";
  if (question) play("turn");
}

onSwap("state", markAsked);
onSwap("state", signalTurn);
markAsked();
