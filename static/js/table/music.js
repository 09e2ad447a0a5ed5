// A slow tune for plucked strings, synthesised a bar at a time.

import { loudspeaker, tone } from "../sound.js";
import "./dialogs.js"; // which sets the switch
import { find } from "./page.js";

const STEP_S = 0.42;
const AHEAD_S = 0.4;
const C5 = 523.3;

// Numbered notation (简谱), a character for each half beat: 1 to 6 from C, with l and s for the 6
// and 5 below, and d for the C above. The last character of a bar is its bass.
const SEMITONES = { s: -5, l: -3, 1: 0, 2: 2, 3: 4, 5: 7, 6: 9, d: 12 };
const TUNE = `
  3.5.6.531 2.1.l...l 1.2.3.561 3.......1 5.6.d.65l 3.5.2...2 3.2.l.s.s 1.......1
  l.1.2.3.l 5.3.2.1.1 2.3.5.63s 2.......2 3.5.d.6.l 5.3.2.3.1 2.1.l.12s 1.......1
  6...5.6.l d.6.5...1 3.2.3.5.1 6.......l 5.3.2...2 1.2.3...1 l.2.1.l.s 1.......1
  ........l ........s
`.trim().split(/\s+/);

const option = find("#hear-music");
const pitchOf = (note) => C5 * 2 ** (SEMITONES[note] / 12);
let barNumber = 0;
let nextBarAt = 0;

function string(pitch, at, gain) {
  tone({ from: pitch, at, length: 2.2, gain, type: "triangle" });
  tone({ from: pitch * 2, at, length: 0.5, gain: gain / 4 });
}

function playBar(bar, at) {
  const steps = [...bar];
  const bass = pitchOf(steps.pop()) / 4;
  steps.forEach((note, step) => note === "." || string(pitchOf(note), at + step * STEP_S, 0.05));
  [1, 1.5, 2, 1.5].forEach((times, beat) => string(bass * times, at + 2 * beat * STEP_S, 0.035));
  return steps.length * STEP_S;
}

setInterval(() => {
  const output = option.checked && !document.hidden && loudspeaker();
  if (!output) return;
  const now = output.context.currentTime;
  if (nextBarAt > now + AHEAD_S) return;
  nextBarAt = Math.max(nextBarAt, now);
  nextBarAt += playBar(TUNE[barNumber++ % TUNE.length], nextBarAt - now);
}, (AHEAD_S * 1000) / 2);
