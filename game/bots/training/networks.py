"""Networks in the form that training needs: aligned, and with the outputs padded to a lane."""

import numpy as np

from game.bots.neural.features import WORDS
from game.bots.neural.network import OUTPUTS, Network, parameters_in
from game.bots.training.lanes import LANES
from game.bots.training.layers import aligned_zeros

WIDTHS = (64 * WORDS, 384, 192, 64, LANES)
TYPICAL_INPUTS = 100  # how many are set


def blank(widths: tuple[int, ...] = WIDTHS) -> Network:
    return Network.over(widths, aligned_zeros(parameters_in(widths)))


def untrained(seed: int) -> Network:
    network, random = blank(), np.random.default_rng(seed)
    variances = (0.5 / TYPICAL_INPUTS, *(2 / width for width in WIDTHS[1:-2]), 1e-4)
    for layer, variance in zip(network.layers, variances, strict=True):
        layer[:-1] = random.normal(0, variance**0.5, layer[:-1].shape)
    return network


def widened(narrow: Network, seed: int, widths: tuple[int, ...] = WIDTHS) -> Network:
    """Copies a network into wider layers that give the same answers.

    A new unit copies an old one, and the two split its weights.
    """
    sizes = zip(narrow.widths, widths, strict=False)
    if len(narrow.widths) != len(widths) or any(old > new for old, new in sizes):
        raise ValueError(f"its layers {narrow.widths[1:-1]} do not fit in {widths[1:-1]}")
    network, random = blank(widths), np.random.default_rng(seed)
    copied: list[int] = []
    for old, new in zip(narrow.layers, network.layers, strict=True):
        (rows, units), is_last = old.shape, new is network.layers[-1]
        new[: rows - 1, :units], new[-1, :units] = old[:-1], old[-1]
        for copy, original in enumerate(copied, start=rows - 1):
            new[copy] = new[original] * random.random(new.shape[1])
            new[original] -= new[copy]
        copied = (
            [] if is_last else np.resize(random.permutation(units), new.shape[1] - units).tolist()
        )
        new[:, units : units + len(copied)] = new[:, copied]
    return network


def as_served(network: Network) -> Network:
    served = blank((*network.widths[:-1], OUTPUTS))
    for layer, padded in zip(served.layers, network.layers, strict=True):
        layer[:] = padded[:, : layer.shape[1]]
    return served
