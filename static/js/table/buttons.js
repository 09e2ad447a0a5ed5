// Buttons send their commands with `ws-send`. This adds the question that they answer.

import { play } from "../sound.js";
import { closeChooser, select, selection } from "./hand.js";
import { findAll, onSwap, state, table, words } from "./page.js";

const CLICK_FOLLOWS_MS = 500;
const DOUBLE_TAP_MS = 450;
const DOUBLE_TAP_PX = 24;

let press = null;
let lastTap = null; // the last that sent a command, while it could be the first of a double tap
let hints = { question: null, plays: [] };
let lastDo = null;

// A fragment may be replaced under the finger. The new button is then as good as the old.
const meaningOf = (button) => ["value", "hx-vals", "form"].map((name) => button?.getAttribute(name)).join();
const isResting = (button) => button?.getAttribute("aria-disabled") === "true";

function notePress({ target, clientX: x, clientY: y }) {
  const button = target.closest("button");
  press = { button, state, x, y, isSecondTap: isResting(button) };
}

// Buttons that appear under a finger that has just tapped take no tap for a moment.
function restNewButtons() {
  if (!lastTap) return;
  const { x, y, buttons } = lastTap;
  for (const button of findAll("[ws-send]").filter((each) => !buttons.includes(each))) {
    const { left, right, top, bottom } = button.getBoundingClientRect();
    const gap = Math.max(left - x, x - right, top - y, y - bottom);
    if (gap < DOUBLE_TAP_PX) button.setAttribute("aria-disabled", "true");
  }
}

function noteTap({ x, y }) {
  const tap = (lastTap = { x, y, buttons: findAll("[ws-send]") });
  setTimeout(() => {
    if (lastTap !== tap) return;
    lastTap = null;
    findAll("[ws-send][aria-disabled]").forEach((button) => button.removeAttribute("aria-disabled"));
  }, DOUBLE_TAP_MS);
}

table.addEventListener("htmx:wsAfterMessage", restNewButtons);

// A mouse makes no click if the button that it went down on is gone. A finger does.
table.addEventListener("pointerup", ({ target, pointerType }) => {
  const button = target.closest("button");
  const isReplaced = press?.button && !press.button.isConnected && button;
  const isSame = isReplaced && meaningOf(button) === meaningOf(press.button);
  if (pointerType === "mouse" && isSame && press.state.question === state.question) button.click();
});

// A click answers the question that was showing when the finger, or the key, went down.
document.addEventListener("pointerdown", notePress, true);
document.addEventListener("keydown", (event) => event.repeat || notePress(event), true);
for (const type of ["pointerup", "pointercancel", "keyup"]) {
  document.addEventListener(type, () => {
    const ended = press;
    setTimeout(() => press === ended && (press = null), CLICK_FOLLOWS_MS);
  });
}

table.addEventListener("click", ({ target }) => target.closest("[data-dismisses]") && closeChooser());

table.addEventListener("htmx:wsConfigSend", (event) => {
  const { target, detail } = event;
  const { parameters: command, triggeringEvent } = detail;
  detail.headers = null; // the server reads none of htmx's
  if (!target.matches("button")) return;
  const began = triggeringEvent.isTrusted && press ? press : { button: target, state };
  if (began.isSecondTap || meaningOf(began.button) !== meaningOf(target)) return event.preventDefault();
  const { question, hand, phase } = began.state;
  Object.assign(command, { question, hand });
  lastDo = command.do;
  if (began.x !== undefined && lastDo !== "hint") noteTap(began);
  if (lastDo === "play") command.cards ??= selection();
  if (lastDo === "pass" && phase === "playing") select([]);
  if (lastDo === "hint" && hints.question === state.question) {
    event.preventDefault();
    nextHint();
  }
});

function nextHint() {
  const next = hints.plays.shift();
  hints.plays.push(next);
  play("select");
  select(next);
}

onSwap("hints", ({ dataset: { question, plays } }) => {
  if (question !== state.question || !plays) return;
  if (hints.question !== question) hints = { question, plays: plays.split(",").map(words) };
  nextHint();
});

onSwap("chooser", (chooser) => {
  if (chooser.dataset.question === state.question) chooser.querySelector("[ws-send]").focus();
  else closeChooser();
});

onSwap("notice", () => lastDo === "ready" && htmx.trigger(document.body, "refused"));
