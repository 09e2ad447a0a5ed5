// What players say. Muting is each listener's own choice, so the browser keeps it.

import { play } from "../sound.js";
import { fadeLater } from "./dialogs.js";
import { find, findAll, onSwap, ownSeat, store, stored, table, words } from "./page.js";
import { fling } from "./seat-card.js";
import { say } from "./voices.js";

const MOST_MUTED = 200;
const dialog = find("#talk-dialog");
const form = find("#say");
const muted = new Set(words(stored("muted-players") ?? ""));
const lines = () => findAll("#talk li");
let heardUpTo = Number(lines().pop()?.dataset.number ?? 0);
let heardAt = table.dataset.table;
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
  const signed = `${line.querySelector(".nickname").textContent}: ${text}`;
  if (line.dataset.target) {
    fling(text, line.dataset);
  } else {
    // Those who wait for a seat share one bubble.
    const bubble = find(`#bubble-${line.dataset.seat || "bench"}`);
    bubble.textContent = line.dataset.seat ? text : signed;
    fadeLater(bubble);
  }
  find("#heard").textContent = signed;
  play("chat");
  say(line.dataset.seat, line.dataset.says);
}

onSwap("talk", ({ parentElement }) => {
  if (heardAt !== table.dataset.table) [heardAt, heardUpTo] = [table.dataset.table, 0];
  applyMutes();
  for (const line of lines().filter((each) => each.dataset.number > heardUpTo)) {
    heardUpTo = Number(line.dataset.number);
    if (line.dataset.seat === ownSeat) unsent = null;
    if (!muted.has(line.dataset.player)) hear(line);
  }
  if (dialog.open) parentElement.scrollTop = parentElement.scrollHeight;
});

// A refused message goes back in its box, and the sheet makes way for the reason.
onSwap("notice", () => {
  if (unsent === null) return;
  form.elements.text.value = unsent;
  unsent = null;
  dialog.close();
});

table.addEventListener("click", ({ target }) => {
  if (target.closest('[value="phrase"]')) dialog.close();
  if (target.closest('[data-opens="talk-dialog"]')) lines().pop()?.scrollIntoView();
  if (!target.closest("[data-mutes]")) return;
  const { player } = target.closest("li").dataset;
  if (!muted.delete(player)) muted.add(player);
  store("muted-players", [...muted].slice(-MOST_MUTED).join(" "));
  applyMutes();
});

form?.addEventListener("htmx:wsConfigSend", (event) => {
  const text = event.detail.parameters.text.trim();
  if (text) unsent = text;
  else event.preventDefault();
  form.reset();
});

applyMutes();
