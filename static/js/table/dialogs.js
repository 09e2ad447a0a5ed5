// The toolbar, what it opens, and messages that go away by themselves.

import { isMuted, obeysSilentSwitch, setEffects, setMuted } from "../sound.js";
import { ask, find, findAll, leaveBy, onSwap, state, store, stored, table } from "./page.js";

const READING_MS = 4000;
const timers = new Map();

export function fadeLater(element) {
  clearTimeout(timers.get(element.id));
  timers.set(element.id, setTimeout(() => element.replaceChildren(), READING_MS));
}

for (const { id } of findAll("#notice, .bubble")) onSwap(id, fadeLater);
onSwap("state", (_, before) => state.question === before.question || find("#notice").replaceChildren());
fadeLater(find("#notice"));

table.addEventListener("click", (event) => {
  const { target } = event;
  const opener = target.closest("[data-opens]");
  if (opener) document.getElementById(opener.dataset.opens).showModal();
  if (opener) refreshHistory();
  if (target.matches("dialog") && isOutside(target, event)) target.close();
  if (!target.closest(".stakes")) closeStakes();
});

export function closeStakes() {
  find(".stakes")?.removeAttribute("open");
}

function isOutside(element, { clientX: x, clientY: y }) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return x < left || x > right || y < top || y > bottom;
}

function refreshHistory() {
  if (find("#history-dialog").open) ask({ do: "history" });
}
onSwap("announcement", refreshHistory);
onSwap("history", ({ parentElement }) => (parentElement.scrollTop = parentElement.scrollHeight));

find("#leave")?.addEventListener("click", (event) => {
  if (state.stage !== "playing" || state.seat === undefined) return;
  event.preventDefault();
  find("#leave-dialog").showModal();
});
onSwap("state", () => state.stage === "playing" || find("#leave-dialog")?.close());

// The socket will say that the seat is gone, which must not cut short the form's own way out.
for (const form of findAll("#leave-form, #change-form")) {
  form.addEventListener("submit", () => leaveBy(() => {}));
}

const sound = find("#sound");
sound.setAttribute("aria-pressed", !isMuted());
sound.addEventListener("click", () => {
  setMuted(!isMuted());
  sound.setAttribute("aria-pressed", !isMuted());
  if (isMuted() || !obeysSilentSwitch) return;
  find("#notice").textContent = find("#silent-switch").textContent;
  fadeLater(find("#notice"));
});
find("#silent-switch").hidden = !obeysSilentSwitch;

for (const option of findAll("#options-dialog [type=checkbox]")) {
  const apply = () => {
    table.classList.toggle(`no-${option.id}`, !option.checked);
    if (option.id === "hear-effects") setEffects(option.checked);
  };
  option.checked = (stored(option.id) ?? String(option.defaultChecked)) === "true";
  option.addEventListener("change", () => {
    store(option.id, option.checked);
    apply();
  });
  apply();
}
