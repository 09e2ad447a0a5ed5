// Pages can load where no socket opens, as behind a proxy that drops Upgrade. Then say why.

import { find, table } from "./page.js";

const FAILURES_TO_LOOK = 3;
const panel = find("#blocked");
let failures = 0;
let hasOpened = false;
let isLooking = false;

// It needs no database and no seat, so a busy site still accepts it.
function isRefused() {
  const probe = new WebSocket(`${location.origin.replace("http", "ws")}/ws/probe/`);
  return new Promise((resolve) => {
    probe.onopen = () => resolve(false);
    probe.onclose = () => resolve(true);
  });
}

async function ask(query = "") {
  const answer = await fetch(panel.dataset.advice + query);
  if (!answer.ok) throw new Error(answer.statusText);
  return answer.text();
}

// Pages must be answered both before and after the refusal, or the site was merely down.
async function look() {
  await ask();
  if (!(await isRefused())) return;
  const cure = await ask(`?origin=${encodeURIComponent(location.origin)}`);
  find("#blocked .cure").textContent = cure;
  panel.hidden = hasOpened || !cure;
}

table.addEventListener("htmx:wsOpen", () => {
  hasOpened = panel.hidden = true;
});

table.addEventListener("htmx:wsClose", async () => {
  if (hasOpened || isLooking || !panel.hidden || ++failures % FAILURES_TO_LOOK) return;
  isLooking = true;
  await look().catch(() => {});
  isLooking = false;
});
