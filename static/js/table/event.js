// At a tournament's table: the way to the next, and the standings under the result.

import { find, findAll, onSwap } from "./page.js";
import { moveTo } from "./socket.js";

function follow(summons) {
  if (!summons.detail) return;
  summons.preventDefault();
  moveTo(summons.detail);
}

// The panel comes by the player's socket, and the places for its copy by the table's.
const copied = new WeakMap();
function copyPanel() {
  const panel = find("#event-panel");
  for (const copy of findAll(".event-result").filter((each) => copied.get(each) !== panel)) {
    copied.set(copy, panel);
    copy.innerHTML = panel.innerHTML;
    copy.querySelectorAll("button").forEach((button) => htmx.process(button));
  }
}

if (find("#event-panel")) {
  document.addEventListener("summons", follow);
  document.getElementById("news").addEventListener("htmx:wsAfterMessage", copyPanel);
  onSwap("result", copyPanel);
  onSwap("interval", copyPanel);
}
