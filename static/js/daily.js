// Notes a day's seal while the day is open, and checks the published seeds against it afterwards.

import { hex, sha256 } from "./sha256.js";

const KEY = "ddz-daily-seals";
const MOST_DAYS = 60;
const seal = document.getElementById("seal");
const { name } = seal.dataset;
const commitment = document.getElementById("commitment").textContent;
const sealed = document.getElementById("sealed")?.textContent;

// Returns the seal that was noted first. Where storage is blocked, there is none.
function noted() {
  try {
    const seals = new Map(JSON.parse(localStorage.getItem(KEY)));
    if (!sealed && !seals.has(name)) {
      localStorage.setItem(KEY, JSON.stringify([...seals, [name, commitment]].slice(-MOST_DAYS)));
    }
    return seals.get(name);
  } catch {
    return undefined;
  }
}

const seen = noted();
if (sealed) {
  const isWhole = hex(sha256(sealed)) === commitment && (seen ?? commitment) === commitment;
  const outcome = isWhole ? (seen ? "verified" : "consistent") : "broken";
  seal.querySelector(`[data-outcome="${outcome}"]`).hidden = false;
  if (!isWhole) seal.open = true;
}
