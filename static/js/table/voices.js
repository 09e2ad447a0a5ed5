// The seats' voices. A voice's file is its clips end to end, each a whole MP3, so that an old phone
// decodes only the one that it is about to play.

import { isMuted, loudspeaker } from "../sound.js";
import "./dialogs.js"; // which sets the switch
import { find, findAll, onSwap } from "./page.js";

const AFTER_LOAD_MS = 500;
const BREATH_S = 0.12;

const option = find("#hear-voices");
const voices = new Map(); // null while it loads
const speaking = new Map(); // by seat
let mayLoad = false;

async function download(address) {
  const response = await fetch(address, { priority: "low" });
  if (!response.ok) throw new Error(response.statusText);
  return response;
}

async function load(name) {
  voices.set(name, null);
  try {
    const clips = await (await download(option.dataset.clips)).json();
    const bytes = await (await download(option.dataset[name])).arrayBuffer();
    voices.set(name, { clips: clips[name], bytes });
  } catch {
    voices.delete(name); // the next move tries again
  }
}

function loadThoseSeated() {
  if (!mayLoad || !option.checked || isMuted()) return;
  for (const { dataset } of findAll("[data-voice]")) if (!voices.has(dataset.voice)) load(dataset.voice);
}

// Where a clip has several wordings, chance picks one. So 要不起 tells nothing of the hand.
function decode({ clips, bytes }, name, context) {
  const [from, to] = clips[name][Math.floor(Math.random() * clips[name].length)].bytes;
  return context.decodeAudioData(bytes.slice(from, to));
}

// Speaks clips one after another, cutting short whatever the seat was saying. An emoji has none.
export async function say(seat, names = "") {
  const voice = voices.get(find(`#seat-${seat} [data-voice]`)?.dataset.voice);
  const output = voice && option.checked && loudspeaker();
  if (!output) return;
  const { context } = output;
  const decoding = names.split(" ").filter((name) => voice.clips[name]).map((name) => decode(voice, name, context));
  const buffers = await Promise.all(decoding).catch(() => []); // a browser may be built without MP3
  if (!buffers.length) return;
  speaking.get(seat)?.disconnect();
  const mouth = new GainNode(context);
  mouth.connect(output);
  speaking.set(seat, mouth);
  let at = context.currentTime;
  for (const buffer of buffers) {
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(mouth);
    source.start(at);
    at += buffer.duration + BREATH_S;
  }
}

addEventListener("load", () =>
  setTimeout(() => {
    mayLoad = true;
    loadThoseSeated();
  }, AFTER_LOAD_MS),
);
onSwap("state", loadThoseSeated);
option.addEventListener("change", loadThoseSeated);
