"""Master's network: for each move, the chance to win and the stake still to be won or lost."""

from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from game.bots.neural.features import POSITION_WORDS, WORDS

Floats = NDArray[np.float32]
Words = NDArray[np.int64]

SHIPPED_WEIGHTS = Path(__file__).parents[1] / "master.npz"
WIDTHS = (64 * WORDS, 256, 128, 64, 2)
PARAMETERS = sum((inputs + 1) * outputs for inputs, outputs in pairwise(WIDTHS))


@dataclass(frozen=True)
class Network:
    """`weights` and `biases`, one for each layer, are windows on `parameters`."""

    parameters: Floats
    weights: tuple[Floats, ...]
    biases: tuple[Floats, ...]

    @classmethod
    def over(cls, parameters: Floats) -> Self:
        if parameters.shape != (PARAMETERS,):
            raise ValueError(f"expected {PARAMETERS} weights, found {parameters.size}")
        weights, biases, start = [], [], 0
        for inputs, outputs in pairwise(WIDTHS):
            end = start + inputs * outputs
            weights.append(parameters[start:end].reshape(inputs, outputs))
            biases.append(parameters[end : end + outputs])
            start = end + outputs
        return cls(parameters, tuple(weights), tuple(biases))

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path, allow_pickle=False) as stored:
            return cls.over(stored["parameters"].astype(np.float32))

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            np.savez_compressed(file, parameters=self.parameters.astype(np.float16))

    def judge(self, position: Words, moves: Words) -> tuple[Floats, Floats]:
        """Each move's chance to win, and what bombs and spring add to its points, in stakes."""
        shared, each = np.split(self.weights[0], [64 * POSITION_WORDS])
        hidden = _bits(moves).astype(np.float32) @ each
        hidden += shared[_bits(position).astype(bool)].sum(axis=0) + self.biases[0]
        np.maximum(hidden, 0, out=hidden)
        for weights, biases in zip(self.weights[1:-1], self.biases[1:-1], strict=True):
            hidden = np.maximum(hidden @ weights + biases, 0)
        outputs = hidden @ self.weights[-1] + self.biases[-1]
        return sigmoid(outputs[:, 0]), outputs[:, 1]


def sigmoid(logits: Floats) -> Floats:
    chances: Floats = 1 / (1 + np.exp(-np.clip(logits, -30, 30)))
    return chances


def _bits(words: Words) -> NDArray[np.uint8]:
    octets = np.ascontiguousarray(words, dtype="<i8").view(np.uint8)
    return np.unpackbits(octets, axis=-1, bitorder="little")
