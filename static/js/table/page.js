// What the other modules share: the table's elements, and word of each change to them.

export const table = document.getElementById("table");
export let ownSeat = table.dataset.seat;
export const find = (selector) => table.querySelector(selector);
export const findAll = (selector) => [...table.querySelectorAll(selector)];

export let state = { ...find("#state").dataset };
let before = state;

const listeners = [];
const preparers = [];
const swapped = new Set();

// Calls back once a whole frame is in the page, if it held this fragment. The second argument is
// the state before the frame.
export function onSwap(id, listener) {
  listeners.push([id, listener]);
}

// Calls back after every frame, before any `onSwap` listener.
export const onFrame = (preparer) => preparers.push(preparer);

table.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  const { target, fragment } = detail;
  swapped.add(target.id);
  // A socket's first frame and a deal hold dozens that were empty and stay so, and each swap takes time.
  if (!target.textContent.trim() && target.isEqualNode(fragment.firstElementChild)) detail.shouldSwap = false;
});

table.addEventListener("htmx:wsAfterMessage", () => {
  const due = listeners.filter(([id]) => swapped.has(id));
  swapped.clear();
  before = state;
  state = { ...find("#state").dataset };
  if (find("#at")?.dataset.table !== table.dataset.table) sitDown(find("#at").dataset.table);
  for (const prepare of preparers) prepare();
  for (const [id, listener] of due) listener(document.getElementById(id), before);
});

// The socket has moved to another table, where the viewer may have another seat.
function sitDown(tableId) {
  const path = `/tables/${(table.dataset.table = tableId)}/`;
  history.replaceState(null, "", path);
  find("#leave-form").action = `${path}leave/`;
  findAll(".bubble").forEach((bubble) => bubble.replaceChildren());
  findAll("dialog[open]").forEach((dialog) => dialog.close());
  if (state.seat === undefined) return;
  ownSeat = table.dataset.seat = state.seat;
  const sides = ["near", "rival right", "rival left"].slice(0, findAll(".place").length);
  for (const [steps, side] of [...sides.entries()].reverse()) {
    const place = find(`.place[data-place="${(Number(ownSeat) + steps) % sides.length}"]`);
    place.className = `place ${side}`;
    find(".middle").before(place);
  }
}

// For messages that no button sends. The socket carries them, or at the practice table a request.
export const ask = (message) => table.dispatchEvent(new CustomEvent("ask", { detail: message }));

export let isLeaving = false;

export function leaveBy(navigate) {
  if (!isLeaving) navigate();
  isLeaving = true;
}

export const words = (text) => text.split(" ").filter(Boolean);

// A Map from each seat that is being asked to the end of its countdown.
export function deadlines({ deadlines = "" } = state) {
  return new Map(words(deadlines).map((entry) => entry.split(":")));
}

export const isAsked = () => find("#controls button") !== null;

export function stored(key, storage = "localStorage") {
  try {
    return window[storage].getItem(`ddz-${key}`);
  } catch {
    return null;
  }
}

export function store(key, value, storage = "localStorage") {
  try {
    window[storage].setItem(`ddz-${key}`, value);
    return true;
  } catch {
    return false;
  }
}
