"""A variant of the Shampoo optimiser: it whitens each gradient, so no direction drowns the rest.

The inputs come in sets that are nearly always on together, which Adam handles badly.
"""

import numpy as np

from game.bots.neural.network import Floats

MOMENTUM = 0.9
FORGETTING = 0.01  # of the statistics, each time that they are gathered
DAMPING = 0.01  # as a share of the mean eigenvalue
WEIGHT_DECAY = 0.25
WARM_UP = 20  # steps that only gather
GATHER_EVERY = 6
INVERT_EVERY = 300


class Optimiser:
    """Steps one layer, moving each of the `size` weights that count by about `rate`."""

    def __init__(self, weights: Floats, size: int) -> None:
        self._weights, self._norm, self._steps = weights, size**0.5, 0
        self._momentum = np.zeros_like(weights)
        self._spreads = [np.zeros((side, side), np.float32) for side in weights.shape]
        self._roots: list[Floats] = []

    def step(self, gradient: Floats, rate: float) -> None:
        self._steps += 1
        self._momentum *= MOMENTUM
        self._momentum += gradient
        if self._steps <= 2 * WARM_UP or self._steps % GATHER_EVERY == 0:
            for spread, side in zip(self._spreads, (gradient, gradient.T), strict=True):
                spread *= 1 - FORGETTING
                spread += side @ side.T
        if self._steps in (WARM_UP, 3 * WARM_UP) or self._steps % INVERT_EVERY == 0:
            self._roots = [_inverse_root(spread) for spread in self._spreads]
        if self._roots:
            rate *= min(1, self._steps / (5 * WARM_UP))
            direction = self._roots[0] @ self._momentum @ self._roots[1]
            direction *= rate * self._norm / (np.linalg.norm(direction) + 1e-20)
            self._weights *= 1 - rate * WEIGHT_DECAY
            self._weights -= direction


def _inverse_root(spread: Floats) -> Floats:
    values, vectors = np.linalg.eigh(spread)
    scales = (np.maximum(values, 0) / (values.mean() + 1e-20) + DAMPING) ** -0.5
    root: Floats = (vectors * scales) @ vectors.T
    root[np.abs(root) < 1e-12] = 0  # denormal numbers are slow
    return root
