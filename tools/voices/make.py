# /// script
# requires-python = ">=3.11,<3.13"
# dependencies = [
#     "cn2an", "huggingface-hub", "lameenc", "misaki[zh]", "onnxruntime", "pyloudnorm",
#     "pypinyin", "scipy", "soundfile>=0.12", "torch", "transformers",
# ]
# ///
"""Makes static/voices/ from lines.toml. See docs/sound.md."""

import argparse
import json
import tomllib
from itertools import product
from pathlib import Path

from listening import Listener
from speaking import Speaker

HERE = Path(__file__).parent
OUT = HERE.parent.parent / "static" / "voices"
KOKORO_VOICES = {"woman": "zf_xiaoyi", "man": "zm_yunxi"}
# The model is deterministic, so a clip is remade with another ending and speed.
TAKES = list(product((1.0, 1.1, 0.95, 1.2, 1.05), (".", "!", "", ",")))


def make_clip(text: str, speaker: Speaker, listener: Listener) -> bytes | None:
    for number, (speed, ending) in enumerate(TAKES, 1):
        clip = speaker.say(text, speed, ending)
        fault = listener.fault_in(clip, text)
        print(f"{speaker.name} {text} take {number}: {fault or 'good'}", flush=True)
        if not fault:
            return clip
    return None


def kept_clips(voice: str) -> dict[str, bytes]:
    """Those that passed before, by their text."""
    if not (OUT / f"{voice}.mp3").exists():
        return {}
    pack = (OUT / f"{voice}.mp3").read_bytes()
    index = json.loads((OUT / "clips.json").read_text())[voice]
    return {each["text"]: pack[slice(*each["bytes"])] for line in index.values() for each in line}


def save(clips: dict[str, dict[str, bytes]], lines: dict[str, list[str]]) -> None:
    """One file for each voice, its clips end to end, and an index of where each lies."""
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
