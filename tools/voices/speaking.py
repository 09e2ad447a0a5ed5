"""Text in, a trimmed and levelled MP3 out."""

import json
from pathlib import Path

import lameenc
import numpy as np
import onnxruntime
import pypinyin
from huggingface_hub import hf_hub_download
from listening import LOUDNESS_LUFS, RATE, Samples, loudness_of
from misaki.zh import ZHG2P

MODEL = "onnx-community/Kokoro-82M-v1.0-ONNX"
KILOBITS = 32
SILENCE = 0.02  # of the peak
MARGIN = RATE * 6 // 100
HIGHEST = 0.97
KEI = "剋"  # what players call the king

pypinyin.load_single_dict({ord(KEI): "kēi"})


class Speaker:
    def __init__(self, voice: Path) -> None:
        self.name = voice.stem
        self._styles = np.fromfile(voice, np.float32).reshape(-1, 1, 256)  # by number of tokens
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._model = onnxruntime.InferenceSession(
            hf_hub_download(MODEL, "onnx/model.onnx"), options
        )
        tokenizer = json.loads(Path(hf_hub_download(MODEL, "tokenizer.json")).read_text())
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
