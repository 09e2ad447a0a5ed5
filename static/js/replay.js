// Steps through a replay. The page holds every moment; this shows the elements of the present one.

const MOVE_MS = 1100;
const URL_DELAY_MS = 350; // Safari refuses more than 100 changes of the address in 30 seconds

const replay = document.getElementById("replay");
const scrubber = document.getElementById("scrubber");
const runButton = document.getElementById("run");
const speed = document.getElementById("speed");
const waysOn = replay.querySelectorAll("#play-from, #to-board");
const moveList = replay.querySelector(".move-list");
const last = Number(replay.dataset.last);

let move = Number(replay.dataset.move);
let runTimer = null;
let urlTimer = null;

function draw() {
  for (const element of replay.querySelectorAll("[data-from]")) {
    const isShown = move >= Number(element.dataset.from) && move < Number(element.dataset.until);
    element.toggleAttribute("hidden", !isShown);
  }
  for (const element of replay.querySelectorAll(".move-list a, #review [data-go]")) {
    if (Number(element.dataset.go) === move) element.setAttribute("aria-current", "step");
    else element.removeAttribute("aria-current");
  }
  const cards = replay.matches(".own-view") ? "own" : "all";
  for (const way of waysOn) way.search = way.search.replace(/move=\d+/, `move=${move}`).replace(/cards=\w+/, `cards=${cards}`);
  replay.dataset.move = scrubber.value = move;
  // scrollIntoView would move the page too, and take the table out of a phone's screen.
  const line = moveList.querySelector("[aria-current]");
  moveList.scrollTop = line.offsetTop - (moveList.clientHeight - line.offsetHeight) / 2;
}

function linkToMove() {
  const url = new URL(location);
  url.searchParams.set("move", move);
  return url.href;
}

function show(number) {
  move = Math.max(0, Math.min(number, last));
  draw();
  document.getElementById("share").hidden = true;
  clearTimeout(urlTimer);
  urlTimer = setTimeout(() => history.replaceState(null, "", linkToMove()), URL_DELAY_MS);
}

function setRunning(isRunning) {
  clearTimeout(runTimer);
  runTimer = isRunning ? setTimeout(runOn, MOVE_MS / speed.value) : null;
  runButton.setAttribute("aria-pressed", isRunning);
}

function runOn() {
  show(move + 1);
  setRunning(move < last);
}

function toggleRunning() {
  if (runTimer) return setRunning(false);
  show(move < last ? move + 1 : 0);
  setRunning(move < last);
}

function goTo(number) {
  setRunning(false);
  show(number);
}

// The clipboard API is absent over plain HTTP. If copying fails too, the link stands selected.
function share() {
  setRunning(false);
  const field = document.querySelector("#share input");
  const status = document.getElementById("copied");
  document.getElementById("share").hidden = false;
  field.value = linkToMove();
  field.select();
  status.textContent = document.execCommand("copy") ? status.dataset.text : "";
}

const KEYS = {
  ArrowLeft: () => goTo(move - 1),
  ArrowRight: () => goTo(move + 1),
  Home: () => goTo(0),
  End: () => goTo(last),
  " ": toggleRunning,
};

document.addEventListener("keydown", (event) => {
  const ownsKey = event.key === " " ? "button, summary, select, #all-cards" : "input:not(#all-cards), select";
  if (!(event.key in KEYS) || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.target.closest(ownsKey)) return;
  event.preventDefault();
  KEYS[event.key]();
});

replay.addEventListener("click", (event) => {
  const target = event.target.closest("[data-go], [data-step]");
  if (!target || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const { go, step } = target.dataset;
  goTo(step ? move + Number(step) : Number(go));
});

function markMistakes() {
  for (const { dataset, lastElementChild: name } of replay.querySelectorAll("#mistakes a")) {
    const line = moveList.querySelector(`[data-go="${dataset.go}"]`);
    const mark = Object.assign(name.cloneNode(true), { className: "badge" });
    mark.dataset.grade = dataset.grade;
    line.lastElementChild.append(" ", mark);
  }
  draw();
}

function chooseCards({ target }) {
  replay.classList.toggle("own-view", !target.checked);
  draw();
  const url = new URL(linkToMove());
  url.searchParams.set("cards", target.checked ? "all" : "own");
  history.replaceState(null, "", url);
}

replay.addEventListener("htmx:afterSwap", ({ target }) => target.id === "review" && markMistakes());
document.getElementById("all-cards").addEventListener("change", chooseCards);
scrubber.addEventListener("input", () => goTo(scrubber.valueAsNumber));
runButton.addEventListener("click", toggleRunning);
document.getElementById("copy-link")?.addEventListener("click", share);
markMistakes();
