"""Checks a finished MP3: its length, its loudness, and what a recogniser hears in it."""

import io
import re

import cn2an
import numpy as np
import pyloudnorm
import soundfile
import torch
from numpy.typing import NDArray
from pypinyin import lazy_pinyin
from scipy.signal import resample_poly
from transformers import WhisperForConditionalGeneration, WhisperProcessor

Samples = NDArray[np.float32]

MODEL = "openai/whisper-small"
RATE, HEARING_RATE = 24_000, 16_000
WINDOW_S = 8
LOUDNESS_LUFS, LOUDNESS_SLACK = -18, 2
SYLLABLE_S, PAUSES_S = (0.12, 0.4), 0.4


def loudness_of(samples: Samples) -> float:
    """The meter needs 0.4 s, so a short clip is repeated."""
    return float(pyloudnorm.Meter(RATE).integrated_loudness(np.tile(samples, 4)))


def pinyin_of(text: str) -> list[str]:
    """Without tones, for the recogniser spells an unknown word as the nearest that it knows."""
    spelt = re.sub(r"\d+", lambda number: cn2an.an2cn(number[0]), text)
    syllables = lazy_pinyin(re.sub(r"\W", "", spelt).upper())
    return ["kai" if each == "K" else each for each in syllables]  # no common sign reads "kei"


class Listener:
    """It is told the language, and nothing of what to expect."""

    def __init__(self) -> None:
        self._processor = WhisperProcessor.from_pretrained(MODEL)
        self._model = WhisperForConditionalGeneration.from_pretrained(MODEL, dtype=torch.bfloat16)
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
