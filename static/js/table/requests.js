// At the practice table, requests stand in for the socket. They raise the events of htmx's socket
// extension, so that the other modules cannot tell the difference.

import { find, table } from "./page.js";

// Before each move of the others. With one other, and open cards, there is less to take in.
const PAUSE_MS = table.matches(".two-handed") ? 150 : 800;
const GIVE_UP_MS = 20_000;

const headers = JSON.parse(document.body.getAttribute("hx-headers"));
let position = table.getAttribute("data-at");
let isBusy = false;

const pause = () => new Promise((resolve) => setTimeout(resolve, PAUSE_MS));

async function post(message) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), GIVE_UP_MS);
  const body = JSON.stringify({ ...message, at: position });
  const response = await fetch(location.href, { method: "POST", headers, body, signal: patience.signal });
  // The page that comes back says what is wrong.
  if (response.headers.has("HX-Refresh") || [403, 404, 429].includes(response.status)) {
    location.reload();
    return new Promise(() => {});
  }
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}

function show(html) {
  const frame = Object.assign(document.createElement("template"), { innerHTML: html });
  for (const fragment of frame.content.children) fragment.setAttribute("hx-swap-oob", "true");
  htmx.trigger(table, "htmx:wsBeforeMessage");
  htmx.swap(table, frame.innerHTML, { swapStyle: "none" });
  htmx.trigger(table, "htmx:wsAfterMessage");
}

// The address holds the position, so that a reload loses nothing.
function moveOn(next) {
  if (next === position) return;
  const address = new URL(location.href);
  address.searchParams.set("at", (position = next));
  history.replaceState(null, "", address);
}

async function command(message) {
  isBusy = true;
  try {
    const answer = await post(message).catch(() => null);
    find("#connection").hidden = Boolean(answer);
    if (!answer) return;
    headers["X-CSRFToken"] = answer.csrf;
    moveOn(answer.position);
    for (const { html, waits } of answer.frames) {
      if (waits) await pause();
      show(html);
    }
  } finally {
    isBusy = false;
  }
}

table.addEventListener("click", (triggeringEvent) => {
  const button = triggeringEvent.target.closest("[ws-send]");
  if (!button || isBusy) return;
  const parameters = { do: button.value, ...JSON.parse(button.getAttribute("hx-vals") ?? "{}") };
  if (htmx.trigger(button, "htmx:wsConfigSend", { parameters, triggeringEvent })) command(parameters);
});

// Answers can overtake each other, so only the latest of each kind is shown.
const latest = new Map();
table.addEventListener("ask", async ({ detail: message }) => {
  latest.set(message.do, message);
  const answer = await post(message).catch(() => null);
  if (latest.get(message.do) === message) answer?.frames.forEach(({ html }) => show(html));
});
