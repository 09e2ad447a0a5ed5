// What this browser was shown, and what it sent, before each deal. A replay checks the published
// seed against it. Where storage is blocked or full, nothing is remembered and play goes on.

const KEY = "ddz-shuffles";
const MOST_ENTRIES = 500;

export function remember({ commitment, seat, label, randomness }) {
  const entries = read();
  // Two tabs each answer with randomness of their own, and either may be the one that counts.
  if (entries.some((e) => e.commitment === commitment && e.randomness === randomness)) return;
  write([...entries, { commitment, seat, label, randomness }]);
}

// A commitment belongs to the first hand that it is linked to.
export function link(commitment, handSlug) {
  write(read().map((e) => (e.commitment === commitment ? { hand: handSlug, ...e } : e)));
}

// The hand's entries, whatever seed its replay claims. A browser that left the table before the
// deal never learnt the hand's id, so its entry is found by the commitments that follow from the seed.
export function recall(handSlug, commitments = []) {
  return read().filter((e) => e.hand === handSlug || commitments.includes(e.commitment));
}

function read() {
  try {
    return JSON.parse(localStorage.getItem(KEY)).filter((e) => typeof e?.commitment === "string");
  } catch {
    return [];
  }
}

function write(entries) {
  try {
    localStorage.setItem(KEY, JSON.stringify(entries.slice(-MOST_ENTRIES)));
  } catch {
    // The replay will say that this browser has no note of the hand.
  }
}
