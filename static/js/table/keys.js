// The keyboard. A button names its own key in `aria-keyshortcuts`.

import { closeStakes } from "./dialogs.js";
import { cards, closeChooser, moveCursor, select, selection, toggle } from "./hand.js";
import { find, findAll } from "./page.js";

const RANK_KEYS = { 0: /^T/, W: /^(BJ|RJ|WW)/ };

// A control keeps the focus after the player has clicked it, or has gone on to other keys.
// Enter is then meant for the game, until Tab is used again.
let leftBehind = null;

document.addEventListener("click", ({ target, detail: clicks }) => {
  if (clicks && !target.closest("dialog")) leftBehind = target.closest("summary, .tool");
});

function putBack() {
  closeStakes();
  select([]);
}

// Each press picks one more card of the rank; with all of them picked, it puts them back.
function pickRank(key) {
  const rank = RANK_KEYS[key] ?? new RegExp(`^${key}`);
  const codes = cards().map((card) => card.dataset.card).filter((code) => rank.test(code));
  const next = codes.find((code) => !selection().includes(code));
  if (codes.length) toggle(next ? [next] : codes);
}

function actionFor(key, target) {
  if (key === "ARROWLEFT") return () => moveCursor(-1);
  if (key === "ARROWRIGHT") return () => moveCursor(1);
  if (key === "ESCAPE") return find("#chooser *") ? closeChooser : putBack;
  if (key === " " && target.matches("#own-cards .card")) return () => toggle([target.dataset.card]);
  const ownsEnter = target !== leftBehind && target.matches("a, summary, button:not([value=hint])");
  if (key === "ENTER" && ownsEnter) return null;
  const button = findAll("[aria-keyshortcuts]").find(
    (each) => each.offsetParent && each.getAttribute("aria-keyshortcuts").toUpperCase() === key,
  );
  if (button) return () => button.click();
  return /^[2-90JQKAW]$/.test(key) ? () => pickRank(key) : null;
}

document.addEventListener("keydown", (event) => {
  const { target, key = "" } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (key === "Tab") leftBehind = null;
  if (find("dialog[open]") || target.matches("input, textarea, select")) return;
  const action = actionFor(key.toUpperCase(), target);
  // A key that is held down must not answer the next question too.
  const isHeld = event.repeat && !key.startsWith("Arrow");
  if (action || (isHeld && key === "Enter")) event.preventDefault();
  if (!action || isHeld) return;
  if (target.matches("summary, .tool")) leftBehind = target;
  if (key === "Enter") closeStakes();
  action();
});
