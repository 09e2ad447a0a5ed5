// What players say. Muting is each listener's own choice, so it is kept in his browser.

import { play } from "../sound.js";
import { fadeLater } from "./dialogs.js";
import { find, findAll, onSwap, ownSeat, store, stored, table, words } from "./page.js";
import { send } from "./socket.js";

const MOST_MUTED = 200;
const dialog = find("#talk-dialog");
const form = find("#say");
const muted = new Set(words(stored("muted-players") ?? ""));
const lines = () => findAll("#talk li");
let heardUpTo = Number(lines().at(-1)?.dataset.number ?? 0);
let unsent = null;

function applyMutes() {
  for (const line of lines()) {
    const isMuted = muted.has(line.dataset.player);
    line.querySelector(".words").hidden = isMuted;
    line.querySelector("[data-mutes]")?.setAttribute("aria-pressed", isMuted);
  }
}

function hear(line) {
  const text = line.querySelector(".words").textContent;
  const bubble = find(`#bubble-${line.dataset.seat}`);
  bubble.textContent = text;
  fadeLater(bubble);
  find("#heard").textContent = `${line.querySelector(".nickname").textContent}: ${text}`;
  play("chat");
}

onSwap("talk", ({ parentElement }) => {
  applyMutes();
  for (const line of lines().filter((each) => each.dataset.number > heardUpTo)) {
    heardUpTo = Number(line.dataset.number);
    if (line.dataset.seat === ownSeat) unsent = null;
    if (!muted.has(line.dataset.player)) hear(line);
  }
  parentElement.scrollTop = parentElement.scrollHeight;
});

// A refused message goes back in its box, and the sheet makes way for the reason.
onSwap("notice", () => {
  if (unsent === null) return;
  form.elements.text.value = unsent;
  unsent = null;
  dialog.close();
});

table.addEventListener("click", ({ target }) => {
  if (target.closest('[data-do="phrase"]')) dialog.close();
  if (target.closest('[data-opens="talk-dialog"]')) lines().at(-1)?.scrollIntoView();
  if (!target.closest("[data-mutes]")) return;
  const { player } = target.closest("li").dataset;
  if (!muted.delete(player)) muted.add(player);
  store("muted-players", [...muted].slice(-MOST_MUTED).join(" "));
  applyMutes();
});

form?.addEventListener("submit", (event) => {
  event.preventDefault();
  const text = form.elements.text.value.trim();
  if (text) send({ do: "say", text: (unsent = text) });
  form.reset();
});

applyMutes();
