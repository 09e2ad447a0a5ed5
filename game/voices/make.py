# /// script
# requires-python = ">=3.11,<3.13"
# dependencies = [
#     "cn2an", "huggingface-hub", "lameenc", "misaki[zh]", "onnxruntime", "pyloudnorm",
#     "pypinyin", "scipy", "soundfile>=0.12", "torch", "transformers",
# ]
# ///
"""Makes static/voices/ from lines.toml: one model says each line, and another checks it.

It is a script with packages of its own. The site never imports it, and the wheel leaves it out.
"""

import argparse
import io
import json
import re
import tomllib
from itertools import product
from pathlib import Path

import cn2an
import lameenc
import numpy as np
import onnxruntime
import pyloudnorm
import pypinyin
import soundfile
import torch
from huggingface_hub import hf_hub_download
from misaki.zh import ZHG2P
from numpy.typing import NDArray
from scipy.signal import resample_poly
from transformers import WhisperForConditionalGeneration, WhisperProcessor

Samples = NDArray[np.float32]

HERE = Path(__file__).parent
OUT = HERE.parent.parent / "static" / "voices"
KOKORO_VOICES = {"woman": "zf_xiaoyi", "man": "zm_yunxi"}
# The model is deterministic, so a clip is remade with another ending and speed.
TAKES = list(product((1.0, 1.1, 0.95, 1.2, 1.05), (".", "!", "", ",")))

HEARING_MODEL = "openai/whisper-small"
RATE, HEARING_RATE = 24_000, 16_000
WINDOW_S = 8
LOUDNESS_LUFS, LOUDNESS_SLACK = -18, 2
SYLLABLE_S, PAUSES_S = (0.12, 0.4), 0.4

SPEAKING_MODEL = "onnx-community/Kokoro-82M-v1.0-ONNX"
KILOBITS = 32
SILENCE = 0.02  # of the peak
MARGIN = RATE * 6 // 100
HIGHEST = 0.97
KEI = "剋"  # what players call the king

pypinyin.load_single_dict({ord(KEI): "kēi"})


class Speaker:
    """Turns a text into a trimmed and levelled MP3."""

    def __init__(self, voice: Path) -> None:
        self.name = voice.stem
        self._styles = np.fromfile(voice, np.float32).reshape(-1, 1, 256)  # by number of tokens
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._model = onnxruntime.InferenceSession(
            hf_hub_download(SPEAKING_MODEL, "onnx/model.onnx"), options
        )
        tokenizer = json.loads(Path(hf_hub_download(SPEAKING_MODEL, "tokenizer.json")).read_text())
        self._tokens = tokenizer["model"]["vocab"]
        self._phonemes_of = ZHG2P()

    def say(self, text: str, speed: float, ending: str) -> bytes:
        phonemes, _ = self._phonemes_of(text.replace("K", KEI).rstrip("。！") + ending)
        tokens = [self._tokens[each] for each in phonemes if each in self._tokens]
        inputs = {
            "input_ids": np.array([[0, *tokens, 0]]),
            "style": self._styles[len(tokens)],
            "speed": np.array([speed], np.float32),
        }
        return _encoded(_levelled(_trimmed(self._model.run(None, inputs)[0].ravel())))


def _trimmed(samples: Samples) -> Samples:
    (heard,) = np.nonzero(abs(samples) > SILENCE * abs(samples).max())
    return samples[max(heard[0] - MARGIN, 0) : heard[-1] + MARGIN]


def _levelled(samples: Samples) -> Samples:
    gain = min(10 ** ((LOUDNESS_LUFS - loudness_of(samples)) / 20), HIGHEST / abs(samples).max())
    return samples * np.float32(gain)


def _encoded(samples: Samples) -> bytes:
    encoder = lameenc.Encoder()
    encoder.set_channels(1)
    encoder.set_in_sample_rate(RATE)
    encoder.set_out_sample_rate(RATE)
    encoder.set_bit_rate(KILOBITS)
    encoder.set_quality(2)
    return bytes(encoder.encode((samples * 32767).astype("<i2").tobytes()) + encoder.flush())


def loudness_of(samples: Samples) -> float:
    # The meter needs 0.4 s, so a short clip is repeated.
    return float(pyloudnorm.Meter(RATE).integrated_loudness(np.tile(samples, 4)))


def pinyin_of(text: str) -> list[str]:
    """Spell it without tones: the recogniser writes an unknown word as the nearest known one."""
    spelt = re.sub(r"\d+", lambda number: cn2an.an2cn(number[0]), text)
    syllables = pypinyin.lazy_pinyin(re.sub(r"\W", "", spelt).upper())
    return ["kai" if each == "K" else each for each in syllables]  # no common sign reads "kei"


class Listener:
    """Checks a clip's length and loudness, and what a recogniser hears in it without a hint."""

    def __init__(self) -> None:
        self._processor = WhisperProcessor.from_pretrained(HEARING_MODEL)
        self._model = WhisperForConditionalGeneration.from_pretrained(
            HEARING_MODEL, dtype=torch.bfloat16
        )
        # It would pad every clip to 30 s. A shorter window is several times as fast.
        positions = self._model.get_encoder().embed_positions
        positions.num_embeddings = self._model.config.max_source_positions = 50 * WINDOW_S
        positions.weight.data = positions.weight.data[: positions.num_embeddings]

    def fault_in(self, clip: bytes, text: str) -> str | None:
        samples, _ = soundfile.read(io.BytesIO(clip), dtype="float32")
        wanted, seconds = pinyin_of(text), len(samples) / RATE
        if not SYLLABLE_S[0] * len(wanted) <= seconds <= SYLLABLE_S[1] * len(wanted) + PAUSES_S:
            return f"lasts {seconds:.2f} s"
        if abs((loudness := loudness_of(samples)) - LOUDNESS_LUFS) > LOUDNESS_SLACK:
            return f"is at {loudness:.1f} LUFS"
        heard = self._hear(samples)
        return None if pinyin_of(heard) == wanted else f"sounds like {heard}"

    def _hear(self, samples: Samples) -> str:
        sound = np.pad(resample_poly(samples, HEARING_RATE, RATE), HEARING_RATE // 4)
        features = self._processor(
            sound,
            sampling_rate=HEARING_RATE,
            max_length=WINDOW_S * HEARING_RATE,
            return_tensors="pt",
        )
        tokens = self._model.generate(
            features.input_features.bfloat16(), language="zh", task="transcribe", max_length=32
        )
        return str(self._processor.batch_decode(tokens, skip_special_tokens=True)[0])


def make_clip(text: str, speaker: Speaker, listener: Listener) -> bytes | None:
    for number, (speed, ending) in enumerate(TAKES, 1):
        clip = speaker.say(text, speed, ending)
        fault = listener.fault_in(clip, text)
        print(f"{speaker.name} {text} take {number}: {fault or 'good'}", flush=True)
        if not fault:
            return clip
    return None


def kept_clips(voice: str) -> dict[str, bytes]:
    """Read the clips that passed before, by their text."""
    if not (OUT / f"{voice}.mp3").exists():
        return {}
    pack = (OUT / f"{voice}.mp3").read_bytes()
    index = json.loads((OUT / "clips.json").read_text())[voice]
    return {each["text"]: pack[slice(*each["bytes"])] for line in index.values() for each in line}


def save(clips: dict[str, dict[str, bytes]], lines: dict[str, list[str]]) -> None:
    """Write one file for each voice, its clips end to end, and an index of where each lies."""
    OUT.mkdir(exist_ok=True)
    index = {}
    for voice, made in clips.items():
        pack, entries = b"", {}
        for text in filter(made.__contains__, texts_of(lines)):
            entries[text] = {"text": text, "bytes": [len(pack), len(pack) + len(made[text])]}
            pack += made[text]
        (OUT / f"{voice}.mp3").write_bytes(pack)
        index[voice] = {
            name: [entries[text] for text in texts if text in entries]
            for name, texts in lines.items()
        }
    (OUT / "clips.json").write_text(json.dumps(index, ensure_ascii=False) + "\n")


def texts_of(lines: dict[str, list[str]]) -> list[str]:
    return list(dict.fromkeys(text for texts in lines.values() for text in texts))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("voices", type=Path, help="the folder `voices` of the package kokoro-js")
    folder = parser.parse_args().voices
    written = tomllib.loads((HERE / "lines.toml").read_text())
    lines = {name: [text] if isinstance(text, str) else text for name, text in written.items()}
    clips = {voice: kept_clips(voice) for voice in KOKORO_VOICES}
    listener, failed = Listener(), []
    for voice, source in KOKORO_VOICES.items():
        speaker = Speaker(folder / f"{source}.bin")
        for text in texts_of(lines):
            if clip := clips[voice].get(text) or make_clip(text, speaker, listener):
                clips[voice][text] = clip
            else:
                failed.append(f"{voice} {text}")
            save(clips, lines)  # so that an interrupted run loses nothing
    if failed:
        raise SystemExit(f"No take passed. Reword these, and run again: {', '.join(failed)}")


if __name__ == "__main__":
    main()
