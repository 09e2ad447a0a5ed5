// The player's socket, which brings whatever changes while a page is open.

import { Line } from "./line.js";

const SHUT_OUT = 4401;
const QUIET_MS = 20_000;
const LONGEST_RETRY_MS = 10_000;
const news = document.getElementById("news");

// Nothing here is worth a storm of reconnections, so its tries spread out.
const retryMs = (tries) => Math.random() * Math.min(2 ** tries * 1000, LONGEST_RETRY_MS);

// Replacing a part that has not changed would lose the focus, and now and then a click.
const stateOf = (part) => part.dataset.state ?? part.innerHTML;
const received = new Map([...document.querySelectorAll(".live-part")].map((part) => [part.id, stateOf(part)]));

document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  const part = detail.fragment.querySelector(".live-part");
  if (part) {
    detail.shouldSwap = received.get(part.id) !== stateOf(part);
    received.set(part.id, stateOf(part));
  }
});

// A page that can get there by itself cancels the event.
let answered = null;
function answerSummons() {
  const summons = document.getElementById("summons");
  const { path, table } = summons.dataset;
  if (summons === answered || !path || path === location.pathname) return;
  answered = summons;
  if (document.dispatchEvent(new CustomEvent("summons", { detail: table, cancelable: true }))) location.assign(path);
}

const endings = new WeakMap();
function countDown() {
  for (const figure of document.querySelectorAll("[data-countdown]")) {
    if (!endings.has(figure)) endings.set(figure, Date.now() + figure.textContent * 1000);
    const seconds = String(Math.max(Math.ceil((endings.get(figure) - Date.now()) / 1000), 1));
    if (figure.textContent !== seconds) figure.textContent = seconds;
  }
}

if (news) {
  const line = new Line(news, { quietMs: QUIET_MS, retryMs });
  news.addEventListener("htmx:wsAfterMessage", answerSummons);
  // The page that comes back is the entrance. Should it be this one again, go round slowly.
  let hasHeard = false;
  news.addEventListener("htmx:wsAfterMessage", () => (hasHeard = true));
  news.addEventListener("htmx:wsClose", ({ detail: { event } }) => {
    if (event.code === SHUT_OUT) setTimeout(() => location.reload(), hasHeard ? 0 : LONGEST_RETRY_MS);
  });
  setInterval(countDown, 250);
  // Meanwhile the line may have died, or another tab may have logged in.
  document.addEventListener("visibilitychange", () => document.hidden || line.renew());
  addEventListener("online", () => line.renew());
  document.addEventListener("reconnected", () => line.probe());
}
