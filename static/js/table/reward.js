// The result arrives as a reward: the bar of experience fills, and a promotion takes the screen.

import { play } from "../sound.js";
import { find, findAll, onSwap, table } from "./page.js";

const FILL_AFTER_MS = 400;
const FILL_MS = 900;

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

function fill(bar) {
  const [from, to] = [Number(bar.dataset.from), bar.value];
  const start = performance.now() + FILL_AFTER_MS;
  const step = (now) => {
    const share = Math.min(Math.max((now - start) / FILL_MS, 0), 1);
    const value = from + (to - from) * share;
    bar.value = value < 0 ? bar.max + value : value; // the level before fills up first
    if (share < 1) requestAnimationFrame(step);
  };
  step(0);
}

function celebrate([promotion, ...others]) {
  if (!promotion?.isConnected) return;
  const moment = promotion.cloneNode(true);
  moment.className = "moment";
  moment.setAttribute("aria-hidden", "true");
  const end = () => {
    moment.remove();
    celebrate(others);
  };
  moment.addEventListener("animationend", ({ animationName }) => animationName === "moment" && end());
  moment.addEventListener("click", end);
  find("#result").append(moment);
  play("level");
}

export function present(result) {
  result.classList.add("is-fresh");
  if (stillness.matches) return;
  result.querySelectorAll("progress").forEach(fill);
  const promotions = findAll(".promotion");
  setTimeout(() => celebrate(promotions), FILL_AFTER_MS + FILL_MS);
}

function itemise(isOn) {
  table.classList.toggle("is-itemised", isOn);
  find("[data-itemises]")?.setAttribute("aria-expanded", isOn);
}

table.addEventListener("click", ({ target }) => target.closest("[data-itemises]") && itemise(!table.matches(".is-itemised")));
onSwap("result", ({ dataset }) => itemise(Boolean(dataset.cue) && table.matches(".is-itemised")));
