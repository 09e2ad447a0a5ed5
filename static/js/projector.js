// The projector's page: it turns its screenfuls, fills the screen and keeps it awake.

const TURN_MS = 8000;
const FIRST_TURN_MS = 16_000; // the leaders stay up longer
const IDLE_MS = 3000;
const OFFLINE_MS = 5000;

const [projector, news, button, offline] = ["projector", "news", "full-screen", "projector-offline"].map((id) =>
  document.getElementById(id),
);
const screens = () => [...document.querySelectorAll("#slides section")];

let shown = 0;
function show() {
  const all = screens();
  if (shown >= all.length) shown = 0;
  all.forEach((screen, index) => (screen.hidden = index !== shown));
  document.getElementById("invitation").hidden = !document.querySelector("#slides[data-open]");
}

let turning;
function turn(by) {
  const count = screens().length || 1;
  shown = (shown + by + count) % count;
  show();
  clearTimeout(turning);
  turning = setTimeout(turn, shown ? TURN_MS : FIRST_TURN_MS, 1);
}
turn(0);
news.addEventListener("htmx:wsAfterMessage", show);

const STEPS = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 }; // a presenter's remote sends these
document.addEventListener("keydown", ({ key }) => STEPS[key] && turn(STEPS[key]));

let idling;
function stir() {
  projector.classList.remove("is-idle");
  clearTimeout(idling);
  idling = setTimeout(() => projector.classList.add("is-idle"), IDLE_MS);
}
stir();
["pointermove", "pointerdown"].forEach((name) => document.addEventListener(name, stir));

const root = document.documentElement;
const fillScreen = root.requestFullscreen ?? root.webkitRequestFullscreen;
button.hidden = !fillScreen;
button.addEventListener("click", () => {
  fillScreen.call(root);
  button.blur();
});

// Nobody sits at this screen to notice that it has stopped.
let losing = null;
news.addEventListener("htmx:wsClose", () => (losing ??= setTimeout(() => (offline.hidden = false), OFFLINE_MS)));
news.addEventListener("htmx:wsAfterMessage", () => {
  clearTimeout(losing);
  losing = null;
  offline.hidden = true;
});

// Only over HTTPS, and lost whenever the page is hidden.
const keepAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
keepAwake();
document.addEventListener("visibilitychange", keepAwake);
