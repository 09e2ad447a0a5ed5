// Buttons send their commands with `ws-send`. This adds the question that they answer.

import { closeChooser, select, selection } from "./hand.js";
import { showNextHint } from "./hints.js";
import { onSwap, state, table } from "./page.js";

const CLICK_FOLLOWS_MS = 500;

let press = null;
let lastDo = null;

// A fragment may be replaced under the finger. The new button is then as good as the old.
const meaningOf = (button) => ["value", "hx-vals", "form"].map((name) => button?.getAttribute(name)).join();

function notePress({ target }) {
  press = { button: target.closest("button"), state };
}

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
  if (meaningOf(began.button) !== meaningOf(target)) return event.preventDefault();
  const { question, hand, phase } = began.state;
  Object.assign(command, { question, hand });
  lastDo = command.do;
  if (lastDo === "play") command.cards ??= selection();
  if (lastDo === "pass" && phase === "playing") select([]);
  if (lastDo === "hint" && showNextHint()) event.preventDefault();
});

onSwap("chooser", (chooser) => {
  if (chooser.dataset.question === state.question) chooser.querySelector("[ws-send]").focus();
  else closeChooser();
});

onSwap("notice", () => lastDo === "ready" && htmx.trigger(document.body, "refused"));
