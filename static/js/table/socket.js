// The table's socket, and what the page does when it is lost.

import { Line } from "../line.js";
import { find, isLeaving, leaveBy, onSwap, ownSeat, store, stored, table } from "./page.js";
import { owedAnswer } from "./shuffle.js";

const RELOAD_CODES = [4401, 4403, 4404];
const REPLACED = 4409;
const RELOAD_GAP_MS = 10_000;
const QUIET_MS = 2000;
const BANNER_AFTER_MS = 500;
const RESULT_MS = 5000; // a tournament's table waits twice as long

let wantedTable = table.dataset.table;
let bannerTimer = null;

const line = new Line(table, {
  quietMs: QUIET_MS,
  retryMs: (tries) => (tries ? 200 + Math.random() * 800 : 0),
  address(url) {
    const address = new URL(wantedTable ? `/ws/tables/${wantedTable}/` : url, url);
    address.search = new URLSearchParams(owedAnswer() ?? {});
    return address.href;
  },
});

table.addEventListener("ask", ({ detail }) => line.ask(detail));

// The same socket then shows that table; so does the next, if this one is lost.
export function moveTo(tableId) {
  wantedTable = tableId;
  line.ask({ do: "move", table: tableId });
}

// It may have been opening when the call came.
table.addEventListener("htmx:wsOpen", () => line.socket.url.includes(wantedTable) || moveTo(wantedTable));

table.addEventListener("htmx:wsAfterMessage", () => {
  if (bannerTimer === null) return;
  clearTimeout(bannerTimer);
  bannerTimer = null;
  find("#connection").hidden = true;
  document.dispatchEvent(new Event("reconnected"));
});

table.addEventListener("htmx:wsClose", ({ detail: { event } }) => {
  if (event.code === REPLACED) return find("#replaced-dialog").showModal();
  bannerTimer ??= setTimeout(() => (find("#connection").hidden = isLeaving), BANNER_AFTER_MS);
  if (RELOAD_CODES.includes(event.code)) reload();
});

find("#replaced-dialog").addEventListener("close", () => line.renew());

// Whatever calls the player away, a result that has just come is shown for a moment first.
let resultAt = -Infinity;
const goTo = (path) =>
  setTimeout(() => leaveBy(() => location.replace(path)), Math.max(resultAt + RESULT_MS - performance.now(), 0));

onSwap("result", ({ dataset }, before) => dataset.cue && before.stage === "playing" && (resultAt = performance.now()));
onSwap("go", (go) => goTo(go.dataset.path));
document.addEventListener("summons", (event) => {
  if (event.detail || performance.now() > resultAt + RESULT_MS) return;
  event.preventDefault();
  goTo(document.getElementById("summons").dataset.path);
});

// The seat was lost, or gained, while the line was down.
onSwap("state", ({ dataset: { seat = "" } }) => {
  if (seat !== ownSeat) leaveBy(() => location.replace(`${location.pathname}away/`));
});

// The page that comes back says what is wrong. Should it be the table again, go round slowly.
function reload() {
  const isRecent = Date.now() - stored("reloaded", "sessionStorage") < RELOAD_GAP_MS;
  const mayHurry = store("reloaded", Date.now(), "sessionStorage") && !isRecent;
  setTimeout(() => leaveBy(() => location.reload()), mayHurry ? 0 : RELOAD_GAP_MS);
}

// A phone that went to sleep while the others played would lose its connection.
function wake() {
  if (document.hidden) return;
  line.probe();
  navigator.wakeLock?.request().catch(() => {});
}

wake();
addEventListener("online", () => line.probe());
addEventListener("offline", () => line.probe());
document.addEventListener("visibilitychange", wake);
