// Any `button[data-do]` sends its data attributes as a command.

import { play } from "../sound.js";
import { closeChooser, select, selection } from "./hand.js";
import { find, onSwap, state, table, words } from "./page.js";
import { ask, send } from "./socket.js";

const PASS_AT_ONCE_MS = 600; // long enough to see what was played
const CLICK_FOLLOWS_MS = 500;
const LISTS = { cards: words, stand_ins: (text) => words(text).map(Number) };

let press = null;
let hints = { question: null, plays: [] };
let lastDo = null;

function commandOf(button, { question, hand }) {
  const command = { question, hand };
  for (const [key, text] of Object.entries(button.dataset)) {
    const name = key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
    const isLiteral = /^(true|false|0|[1-9]\d{0,8})$/.test(text);
    command[name] = LISTS[name]?.(text) ?? (isLiteral ? JSON.parse(text) : text);
  }
  if (command.do === "play") command.cards ??= selection();
  return command;
}

function notePress({ target }) {
  press = { button: target.closest("button"), state };
}

// A click answers the question that was showing when the finger, or the key, went down.
document.addEventListener("pointerdown", notePress, true);
document.addEventListener("keydown", (event) => event.repeat || notePress(event), true);
for (const type of ["pointerup", "pointercancel", "keyup"]) {
  document.addEventListener(type, () => {
    const ended = press;
    setTimeout(() => press === ended && (press = null), CLICK_FOLLOWS_MS);
  });
}

table.addEventListener("click", (event) => {
  if (event.target.closest("[data-dismisses]")) closeChooser();
  const button = event.target.closest("button[data-do]");
  if (!button) return;
  const began = event.isTrusted && press ? press : { button, state };
  if (began.button !== button) return;
  lastDo = button.dataset.do;
  if (lastDo === "hint") return hint();
  send(commandOf(button, began.state));
  if (lastDo === "pass" && began.state.phase === "playing") select([]);
});

function hint() {
  if (hints.question !== state.question) return ask({ do: "hint" });
  const next = hints.plays.shift();
  hints.plays.push(next);
  play("select");
  select(next);
}

onSwap("hints", ({ dataset: { question, plays } }) => {
  if (question !== state.question || !plays) return;
  if (hints.question !== question) hints = { question, plays: plays.split(",").map(words) };
  hint();
});

onSwap("chooser", (chooser) => {
  if (chooser.dataset.question === state.question) chooser.querySelector("[data-do]").focus();
  else closeChooser();
});

onSwap("notice", () => lastDo === "ready" && htmx.trigger(document.body, "refused"));

onSwap("state", () => {
  const { question } = state;
  if (!find("#controls[data-cannot-beat]") || !find("#pass-at-once").checked) return;
  setTimeout(() => state.question === question && send({ do: "pass", question }), PASS_AT_ONCE_MS);
});
