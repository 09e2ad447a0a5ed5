"""Master's network: for each move, the chance to win and the stake still to be won or lost."""

from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from game.bots.neural.features import SITUATION_WORDS, WORDS

Floats = NDArray[np.float32]
Words = NDArray[np.int64]

_BOTS = Path(__file__).parents[1]
SHIPPED_WEIGHTS = {3: _BOTS / "master.npz", 2: _BOTS / "master_two.npz"}  # by the number of players
OUTPUTS = 2


@dataclass(frozen=True)
class Network:
    """The weights. Each of `layers` is a window on `parameters`: a row an input, then biases."""

    widths: tuple[int, ...]
    parameters: Floats
    layers: tuple[Floats, ...]

    @classmethod
    def over(cls, widths: tuple[int, ...], parameters: Floats) -> Self:
        if widths[0] != 64 * WORDS or parameters.shape != (parameters_in(widths),):
            raise ValueError(f"{parameters.size} weights do not fit these inputs and layers")
        layers, start = [], 0
        for inputs, outputs in pairwise(widths):
            end = start + (inputs + 1) * outputs
            layers.append(parameters[start:end].reshape(inputs + 1, outputs))
            start = end
        return cls(widths, parameters, tuple(layers))

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path, allow_pickle=False) as stored:
            widths = tuple(stored["widths"].tolist())
            return cls.over(widths, stored["parameters"].astype(np.float32))

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            parameters = self.parameters.astype(np.float16)
            np.savez_compressed(file, widths=self.widths, parameters=parameters)

    def judge(self, situation: Words, moves: Words) -> tuple[Floats, Floats]:
        """Gives each move's chance to win, and the stakes that bombs and spring may add to it."""
        shared, each = np.split(self.layers[0][:-1], [64 * SITUATION_WORDS])
        units = _bits(moves).astype(np.float32) @ each
        units += shared[_bits(situation).astype(bool)].sum(axis=0) + self.layers[0][-1]
        for layer in self.layers[1:]:
            units = np.maximum(units, 0) @ layer[:-1] + layer[-1]
        chances: Floats = 1 / (1 + np.exp(-np.clip(units[:, 0], -30, 30)))
        return chances, units[:, 1]


def parameters_in(widths: tuple[int, ...]) -> int:
    return sum((inputs + 1) * outputs for inputs, outputs in pairwise(widths))


def _bits(words: Words) -> NDArray[np.uint8]:
    octets = np.ascontiguousarray(words, dtype="<i8").view(np.uint8)
    return np.unpackbits(octets, axis=-1, bitorder="little")
