"""The network's arithmetic for training, one row of inputs at a time.

It does far less than matrices would: most units are at zero, and the first layer only adds or
takes away the weights of those inputs that differ from the last row's.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from game.bots.neural.features import WORDS
from game.bots.neural.network import Floats, Network, Words
from game.bots.training.compiling import compiled, innermost
from game.bots.training.lanes import (
    LANES,
    load,
    plus_product,
    plus_times,
    positives,
    store,
    sum_of,
    zeros,
)


class Pass(NamedTuple):
    """A network, and what it last worked out."""

    widths: Words
    weights: NDArray[np.uint16]  # half precision, as they ship
    inputs: Words
    units: Floats  # of all the layers in a row, before ReLU; the outputs are the last LANES
    # For each layer, from where its inputs would start: which of them count, and how much.
    rows: Words
    scales: Floats
    counts: Words


def aligned_zeros(count: int, kind: type[Any] = np.float32) -> NDArray[Any]:
    """Makes an array that starts on a cache line, which NumPy's own need not."""
    spacious = np.zeros(count + 64, kind)
    start = -spacious.ctypes.data % 64 // spacious.itemsize
    return spacious[start : start + count]


def passes_of(network: Network, number: int) -> tuple[Pass, ...]:
    """Makes passes that share one copy of the network's weights as they are now."""
    if any(width % LANES for width in network.widths):  # compiled code would read past its arrays
        raise ValueError(f"the widths {network.widths} are not all multiples of {LANES}")
    weights, total = aligned_zeros(network.parameters.size, np.uint16), sum(network.widths)
    _copy(network.parameters, weights)
    passes = tuple(
        Pass(
            np.array(network.widths),
            weights,
            np.zeros(WORDS, np.int64),
            aligned_zeros(total - network.widths[0]),
            np.zeros(total, np.int64),
            np.zeros(total, np.float32),
            np.zeros(len(network.layers), np.int64),
        )
        for _ in range(number)
    )
    for each in passes:
        each.units[: network.widths[1]] = network.layers[0][-1].astype(np.float16)
    return passes


@innermost
def forward(last: Pass, inputs: Words) -> tuple[float, float]:
    """Works out the chance to win, and the extra stake."""
    widths, units = last.widths, last.units
    _note_changes(last, inputs)
    start = listed = at = 0  # of the layer: its weights, its inputs in `rows`, and its units
    for layer in range(len(widths) - 1):
        width = widths[layer + 1]
        biases = start + widths[layer] * width
        if layer:
            last.counts[layer] = _note_active(last, at - widths[layer], at, listed)
            for block in range(0, width, LANES):
                store(units, at + block, load(last.weights, biases + block))
        _add_rows(last, start, width, listed, listed + last.counts[layer], at)
        start, listed, at = biases + width, listed + widths[layer], at + width
    return 1 / (1 + math.exp(-units[-LANES])), units[1 - LANES]


@innermost
def _add_rows(last: Pass, start: int, width: int, listed: int, end: int, at: int) -> None:
    weights, units, rows, scales = last.weights, last.units, last.rows, last.scales
    to = at
    while to + 3 * LANES <= at + width:  # three sums at once keep the processor busy
        a, b, c = load(units, to), load(units, to + LANES), load(units, to + 2 * LANES)
        for index in range(np.uint64(listed), np.uint64(end)):
            row, scale = start + rows[index] * width + to - at, scales[index]
            a = plus_times(a, scale, load(weights, row))
            b = plus_times(b, scale, load(weights, row + LANES))
            c = plus_times(c, scale, load(weights, row + 2 * LANES))
        store(units, to, a)
        store(units, to + LANES, b)
        store(units, to + 2 * LANES, c)
        to += 3 * LANES
    while to < at + width:
        a = load(units, to)
        for index in range(np.uint64(listed), np.uint64(end)):
            a = plus_times(a, scales[index], load(weights, start + rows[index] * width + to - at))
        store(units, to, a)
        to += LANES


@innermost
def _note_active(last: Pass, start: int, end: int, listed: int) -> int:
    index = listed
    for block in range(start, end, LANES):
        bits = positives(load(last.units, block))
        while bits:
            unit = block + trailing_zeros(bits)
            last.rows[np.uint64(index)] = unit - start
            last.scales[np.uint64(index)] = last.units[np.uint64(unit)]
            index += 1
            bits &= bits - 1
    return index - listed


@innermost
def _note_changes(last: Pass, inputs: Words) -> None:
    count = 0
    for word in range(WORDS):
        now = inputs[word]
        bits, last.inputs[word] = now ^ last.inputs[word], now
        while bits:
            bit = trailing_zeros(bits)
            last.rows[np.uint64(count)] = 64 * word + bit
            last.scales[np.uint64(count)] = 2 * (now >> bit & 1) - 1
            count += 1
            bits &= bits - 1
    last.counts[0] = count


@innermost
def backward(last: Pass, errors: Floats, gradient: Floats) -> None:
    """Adds the last row's share to the gradient. `errors` is like `units`, its outputs set.

    The first layer's biases gather its errors. An input gets those that gather while it is set, so
    this must follow every `forward`, and `finish` must follow the last.
    """
    widths, weights = last.widths, last.weights
    _settle_changes(last, gradient)
    end, listed, at = len(weights), len(last.rows) - LANES, len(errors)
    for layer in range(len(widths) - 2, -1, -1):
        width, biases = widths[layer + 1], end - widths[layer + 1]
        end, listed, at = biases - widths[layer] * width, listed - widths[layer], at - width
        for block in range(0, width, LANES):
            gathered = plus_times(load(gradient, biases + block), 1, load(errors, at + block))
            store(gradient, biases + block, gathered)
        if layer == 0:
            break
        below = at - widths[layer]
        for unit in range(np.uint64(below), np.uint64(at)):
            errors[unit] = 0
        for index in range(listed, listed + last.counts[layer]):
            row, scale, slope = end + last.rows[index] * width, last.scales[index], zeros()
            for block in range(0, width, LANES):
                error = load(errors, at + block)
                slope = plus_product(slope, error, load(weights, row + block))
                store(gradient, row + block, plus_times(load(gradient, row + block), scale, error))
            errors[below + last.rows[index]] = sum_of(slope)


@compiled
def finish(last: Pass, gradient: Floats) -> None:
    forward(last, np.zeros(WORDS, np.int64))
    _settle_changes(last, gradient)


@innermost
def _settle_changes(last: Pass, gradient: Floats) -> None:
    width = last.widths[1]
    for index in range(last.counts[0]):
        row, scale = last.rows[index] * width, -last.scales[index]
        for block in range(0, width, LANES):
            so_far = load(gradient, 64 * WORDS * width + block)
            store(gradient, row + block, plus_times(load(gradient, row + block), scale, so_far))


@compiled
def _copy(source: Floats, target: NDArray[np.uint16]) -> None:
    for at in range(0, len(source), LANES):
        store(target, at, load(source, at))
