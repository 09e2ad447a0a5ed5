"""The network's arithmetic for training. The first layer adds a row for each input that is set."""

import math

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from game.bots.neural.features import POSITION_WORDS, WORDS
from game.bots.neural.network import WIDTHS, Floats, Network, Words
from game.bots.training.compiling import compiled, inner

UNITS = WIDTHS[1]


def aligned_zeros(*shape: int) -> Floats:
    """Starts on a cache line, which NumPy's own arrays need not."""
    count = math.prod(shape)
    spacious = np.zeros(count + 16, np.float32)
    start = -spacious.ctypes.data % 64 // 4
    return spacious[start : start + count].reshape(shape)


def upper_layers(network: Network, first: Floats) -> list[Floats]:
    """The activations of every layer, given those of the first."""
    layers = [first]
    for index in range(1, len(network.weights)):
        layer = layers[-1] @ network.weights[index]
        _add_biases(layer, network.biases[index], index < len(network.weights) - 1)
        layers.append(layer)
    return layers


def gradient_of(
    network: Network, rows: Words, layers: list[Floats], error: Floats, gradient: Network
) -> None:
    """Sets `gradient`, which must be zero, from the `error` at the outputs."""
    gradient.biases[-1][:] = error.sum(axis=0)
    for index in range(len(layers) - 1, 0, -1):
        np.matmul(layers[index - 1].T, error, out=gradient.weights[index])
        error = error @ network.weights[index].T
        _through_relu(error, layers[index - 1], gradient.biases[index - 1])
    _scatter(gradient.weights[0], rows, error)


@compiled
def first_layer(weights: Floats, biases: Floats, rows: Words, starts: Words, out: Floats) -> None:
    """The rows from one start to the next are moves of one position, whose words the first has."""
    shared = np.empty_like(biases)
    inputs = np.empty(64 * WORDS, np.uint64)
    for group in range(len(starts) - 1):
        count = _set_inputs(rows[starts[group]], 0, POSITION_WORDS, inputs)
        _add_rows(shared, biases, weights, inputs, count)
        for row in range(starts[group], starts[group + 1]):
            total = out[row]
            count = _set_inputs(rows[row], POSITION_WORDS, WORDS, inputs)
            _add_rows(total, shared, weights, inputs, count)
            for unit in range(UNITS):
                total[unit] = max(total[unit], np.float32(0))


@inner
def _set_inputs(words: Words, start: int, end: int, inputs: NDArray[np.uint64]) -> int:
    count = 0
    for word in range(start, end):
        bits = words[word]
        while bits:
            inputs[count] = 64 * word + trailing_zeros(bits)
            bits &= bits - 1
            count += 1
    return count


@inner
def _add_rows(
    total: Floats, base: Floats, weights: Floats, inputs: NDArray[np.uint64], count: int
) -> None:
    for unit in range(UNITS):
        total[unit] = base[unit]
    for at in range(0, count - 3, 4):  # four at a time saves most of the stores
        a, b, c, d = inputs[at], inputs[at + 1], inputs[at + 2], inputs[at + 3]
        for unit in range(UNITS):
            total[unit] += weights[a, unit] + weights[b, unit] + weights[c, unit] + weights[d, unit]
    for at in range(count - count % 4, count):
        a = inputs[at]
        for unit in range(UNITS):
            total[unit] += weights[a, unit]


@compiled
def _scatter(gradient: Floats, rows: Words, error: Floats) -> None:
    for word in range(WORDS):  # outermost, so that the word's 64 rows stay in the cache
        for sample in range(len(rows)):
            bits = rows[sample, word]
            while bits:
                row = 64 * word + trailing_zeros(bits)
                bits &= bits - 1
                for unit in range(UNITS):
                    gradient[row, unit] += error[sample, unit]


@compiled
def _add_biases(layer: Floats, biases: Floats, relu: bool) -> None:
    floor = np.float32(0 if relu else -1e9)
    for row in range(len(layer)):
        for unit in range(len(biases)):
            layer[row, unit] = max(layer[row, unit] + biases[unit], floor)


@compiled
def _through_relu(error: Floats, layer: Floats, bias_gradient: Floats) -> None:
    for row in range(len(error)):
        for unit in range(len(bias_gradient)):
            error[row, unit] *= np.float32(layer[row, unit] > 0)
            bias_gradient[unit] += error[row, unit]
