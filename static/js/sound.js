// The table's sounds, synthesised with WebAudio. Times are in seconds and pitches in hertz.

const MUTED_KEY = "ddz-muted";
const VOLUME = 0.6;
const SILENCE = 0.0001; // an exponential ramp cannot reach zero

// A pentatonic scale, so that sounds which overlap still agree.
const [G4, A4, C5, D5, E5, G5, A5, C6, D6, E6, G6] = [
  392, 440, 523.3, 587.3, 659.3, 784, 880, 1046.5, 1174.7, 1318.5, 1568,
];

let context = null;
let output = null;
let whiteNoise = null;
let muted = readMuted();
let hasEffects = true;

const SOUNDS = {
  deal: () => noise({ from: 2600, to: 5200, length: 0.07, gain: 0.4 }),
  select: () => tone({ from: A5, to: D6, length: 0.05, gain: 0.16 }),
  play() {
    noise({ from: 2400, to: 900, length: 0.1, gain: 0.7 });
    tone({ from: 210, to: 90, length: 0.1, gain: 0.35 });
  },
  pass: () => melody(knock, [330, 262], 0.11),
  turn: () => melody(chime, [G5, C6], 0.11),
  tick: () => knock(C6),
  bid: () => melody(pluck, [D5, A5], 0.08),
  bomb: () => explosion(),
  rocket() {
    noise({ from: 400, to: 4500, attack: 0.35, length: 0.6, gain: 0.45 });
    tone({ from: 300, to: 1800, attack: 0.25, length: 0.6, gain: 0.1 });
    explosion(0.5);
  },
  plane() {
    noise({ from: 2400, to: 450, attack: 0.35, length: 1.1, gain: 0.6 });
    tone({ from: 260, to: 150, attack: 0.35, length: 1.1, gain: 0.14, type: "triangle" });
  },
  spring: () => melody(pluck, [C5, D5, E5, G5, A5, C6, D6, E6, G6], 0.06),
  alert: () => melody(chime, [E6, A5, E6, A5], 0.12),
  win() {
    melody(pluck, [G4, C5, E5, G5, E5, G5], 0.11);
    for (const pitch of [E5, G5, C6]) chime(pitch, 0.68);
  },
  lose: () => melody(pluck, [E5, D5, C5, A4], 0.2),
  level: () => melody(chime, [C5, G5, C6, E6, G6], 0.1),
  chat: () => tone({ from: C5, to: C6, length: 0.12, gain: 0.22 }),
};

export function play(name) {
  if (!Object.keys(SOUNDS).includes(name)) throw new Error(`There is no sound called "${name}"`);
  if (hasEffects && loudspeaker()) SOUNDS[name]();
}

// The node to play into, or null while nothing may sound.
export function loudspeaker() {
  if (muted) return null;
  if (navigator.userActivation?.hasBeenActive) wake();
  // Sounds given to a sleeping context would all come out together when it woke.
  if (context?.state === "running" || navigator.userActivation?.isActive) return output;
  return null;
}

export function setEffects(value) {
  hasEffects = value;
}

export function isMuted() {
  return muted;
}

export function setMuted(value) {
  muted = Boolean(value);
  if (output) output.gain.value = muted ? 0 : VOLUME;
  claimLoudspeaker();
  try {
    localStorage.setItem(MUTED_KEY, String(muted));
  } catch {
    // Storage is blocked or full, so the choice lasts for this page only.
  }
}

function readMuted() {
  try {
    return localStorage.getItem(MUTED_KEY) === "true";
  } catch {
    return false;
  }
}

// An iPhone's silent switch mutes Web Audio, unless the page says that it plays media.
function claimLoudspeaker() {
  if (navigator.audioSession) navigator.audioSession.type = muted ? "ambient" : "playback";
}

// Safari before 16.4 has no way to say so.
export const obeysSilentSwitch = /iPhone|iPad/.test(navigator.userAgent) && !navigator.audioSession;

function wake() {
  if (!window.AudioContext) return;
  if (!context) {
    claimLoudspeaker();
    context = new AudioContext();
    output = new GainNode(context, { gain: muted ? 0 : VOLUME });
    output.connect(context.destination);
    whiteNoise = context.createBuffer(1, context.sampleRate, context.sampleRate);
    const samples = whiteNoise.getChannelData(0);
    for (let i = 0; i < samples.length; i++) samples[i] = Math.random() * 2 - 1;
  }
  if (context.state !== "running") context.resume().catch(() => {});
}

// Browsers let audio start only after a gesture, and Safari only during one.
function wakeOnGesture(event) {
  if (navigator.userActivation?.isActive ?? event.isTrusted) wake();
}

for (const type of ["click", "touchend", "keydown"]) {
  addEventListener(type, wakeOnGesture, { capture: true, passive: true });
}

// Sounds `source` through `shaper`, whose frequency glides as the sound swells and dies away.
function voice(source, shaper, { from, to = from, at = 0, attack = 0.005, length, gain }) {
  const start = context.currentTime + at;
  shaper.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + length);
  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain
    .setValueAtTime(0, start)
    .linearRampToValueAtTime(gain, start + attack)
    .exponentialRampToValueAtTime(gain / 50, start + length)
    .exponentialRampToValueAtTime(SILENCE, start + length + 0.03);
  shaper.connect(envelope).connect(output);
  source.start(start);
  source.stop(start + length + 0.03);
}

export function tone({ type = "sine", ...shape }) {
  const oscillator = new OscillatorNode(context, { type });
  voice(oscillator, oscillator, shape);
}

function noise({ type = "bandpass", ...shape }) {
  const source = new AudioBufferSourceNode(context, { buffer: whiteNoise, loop: true });
  voice(source, source.connect(new BiquadFilterNode(context, { type })), shape);
}

function melody(instrument, pitches, step) {
  pitches.forEach((pitch, index) => instrument(pitch, index * step));
}

function pluck(pitch, at = 0) {
  tone({ from: pitch, at, length: 0.5, gain: 0.26, type: "triangle" });
  tone({ from: pitch * 2, at, length: 0.2, gain: 0.08 });
}

function chime(pitch, at = 0) {
  tone({ from: pitch, at, length: 0.65, gain: 0.2 });
  tone({ from: pitch * 3, at, length: 0.18, gain: 0.035 });
}

function knock(pitch, at = 0) {
  tone({ from: pitch, to: pitch * 0.85, at, attack: 0.002, length: 0.08, gain: 0.3 });
  noise({ from: pitch * 3, at, attack: 0.001, length: 0.025, gain: 0.2 });
}

function explosion(at = 0) {
  noise({ type: "lowpass", from: 2200, to: 120, at, length: 0.9, gain: 0.75 });
  tone({ from: 140, to: 38, at, length: 0.7, gain: 0.55 });
}
