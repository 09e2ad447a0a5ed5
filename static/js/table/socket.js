// Keeps htmx's socket alive. A socket can die without closing, so silence is met with a ping.

import { find, onSwap, ownSeat, store, stored, table } from "./page.js";

const RELOAD_CODES = [4403, 4404];
const REPLACED = 4409; // by the player's newer tabs, which must not be pushed out in turn
const RETRIED_BY_HTMX = [1006, 1011, 1012, 1013];
const RELOAD_GAP_MS = 10_000;

// Waits are counted in ticks, so that a page that was frozen does not blame the network.
const TICK_MS = 250;
const QUIET_TICKS = 8;
const ANSWER_TICKS = 8;
const BANNER_TICKS = 2;
// Most tries are cut short, to catch the network's return; some are long, for a slow network.
const SHORT_TRY_TICKS = 6;
const LONG_TRY_TICKS = 40;
const LONG_TRY_EVERY = 10;

let socket, wrapper;
let tries = 0;
let silentTicks = 0;
let lastOpeningTicks = 0;
let hasHeard = false;
let downTicks = null;
let isLeaving = false;

const isOpen = () => socket?.readyState === WebSocket.OPEN;
const retryDelay = () => (tries ? 200 + Math.random() * 500 : 0);

// For messages that no button sends. Unlike a button's, they do not wait for a line that is down.
export function ask(message) {
  if (isOpen()) wrapper.send(JSON.stringify(message));
}

export function leaveBy(navigate) {
  if (!isLeaving) navigate();
  isLeaving = true;
}

htmx.config.attributesToSettle = []; // copying a style attribute would break the content policy
htmx.config.wsReconnectDelay = retryDelay;
htmx.createWebSocket = (url) => {
  silentTicks = 0;
  hasHeard = false;
  return (socket = new WebSocket(url));
};

table.addEventListener("htmx:wsOpen", ({ detail }) => {
  wrapper = detail.socketWrapper;
  lastOpeningTicks = silentTicks;
});

table.addEventListener("htmx:wsBeforeMessage", () => {
  silentTicks = tries = 0;
  hasHeard = true;
  downTicks = null;
  find("#connection").hidden = true;
});

table.addEventListener("htmx:wsClose", ({ detail }) => {
  const { code } = detail.event;
  wrapper = detail.socketWrapper;
  if (code === REPLACED) return find("#replaced-dialog").showModal();
  downTicks ??= 0;
  tries += 1;
  if (RELOAD_CODES.includes(code)) reload();
  else if (!RETRIED_BY_HTMX.includes(code)) setTimeout(wrapper.reconnect, retryDelay());
});

find("#replaced-dialog").addEventListener("close", () => wrapper.reconnect());

onSwap("go", (go) => leaveBy(() => location.replace(go.dataset.path)));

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

// A dead socket can take a minute to report its closing, so htmx is told at once.
function abandon() {
  const { onclose } = socket;
  socket.onopen = socket.onclose = socket.onerror = null;
  socket.close();
  onclose?.({ code: 1006 });
}

function probe() {
  if (socket?.readyState === WebSocket.CONNECTING && tries) abandon();
  else if (isOpen() && hasHeard) silentTicks = Math.max(silentTicks, QUIET_TICKS - 1);
}

function patience() {
  if (hasHeard) return QUIET_TICKS + ANSWER_TICKS + lastOpeningTicks;
  // Once a socket is open the network works, and a busy server is worth waiting for.
  if (isOpen() || tries % LONG_TRY_EVERY === 0) return LONG_TRY_TICKS;
  return Math.max(SHORT_TRY_TICKS, 2 * lastOpeningTicks);
}

setInterval(() => {
  if (downTicks !== null && ++downTicks > BANNER_TICKS) find("#connection").hidden = isLeaving;
  if (!socket || socket.readyState === WebSocket.CLOSED) return;
  silentTicks += 1;
  if (silentTicks === QUIET_TICKS) ask({ do: "ping" });
  if (silentTicks > patience()) abandon();
}, TICK_MS);

// A phone that went to sleep while the others played would lose its connection.
function wake() {
  if (document.hidden) return;
  probe();
  navigator.wakeLock?.request().catch(() => {});
}

wake();
addEventListener("online", probe);
addEventListener("offline", probe);
document.addEventListener("visibilitychange", wake);
