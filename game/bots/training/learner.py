"""Adam on samples from self-play, and the checkpoint that holds its state."""

from pathlib import Path

import numpy as np

from game.bots.neural.network import PARAMETERS, WIDTHS, Floats, Network, Words, sigmoid
from game.bots.training.compiling import compiled
from game.bots.training.layers import UNITS, aligned_zeros, first_layer, gradient_of, upper_layers

BATCH = 512
STAKE_LOSS_WEIGHT = 0.1
AVERAGING = 0.01  # the share of the newest weights in those that play
WEIGHT_DECAY = 0.01
TYPICAL_INPUTS = 100  # how many are set


class Learner:
    def __init__(self, seed: int) -> None:
        self.games = self.updates = 0
        self._network, self.player, self._gradient = (
            Network.over(aligned_zeros(PARAMETERS)) for _ in range(3)
        )
        self._moments = aligned_zeros(2, PARAMETERS)
        self._hidden = aligned_zeros(BATCH, UNITS)
        random = np.random.default_rng(seed)
        variances = (0.5 / TYPICAL_INPUTS, *(2 / width for width in WIDTHS[1:-2]), 1e-4)
        for weights, variance in zip(self._network.weights, variances, strict=True):
            weights[:] = random.normal(0, variance**0.5, weights.shape)
        self.player.parameters[:] = self._network.parameters

    def restore(self, path: Path) -> None:
        with np.load(path, allow_pickle=False) as stored:
            self._network.parameters[:] = stored["weights"]
            self.player.parameters[:] = stored["average"]
            self._moments[:] = stored["moments"]
            self.games, self.updates = int(stored["games"]), int(stored["updates"])

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            np.savez(
                file,
                weights=self._network.parameters,
                average=self.player.parameters,
                moments=self._moments,
                games=self.games,
                updates=self.updates,
            )

    def learn(self, rows: Words, targets: Floats, rate: float) -> float:
        """One step on a batch. Returns the mean squared error of its chances."""
        network = self._network
        starts = np.arange(BATCH + 1)
        first_layer(network.weights[0], network.biases[0], rows, starts, self._hidden)
        layers = upper_layers(network, self._hidden)
        error = layers[-1] - targets
        error[:, 0] = sigmoid(layers[-1][:, 0]) - targets[:, 0]
        error[:, 1] *= STAKE_LOSS_WEIGHT
        gradient_of(network, rows, layers, error, self._gradient)
        self.updates += 1
        unbiased = rate * (1 - 0.999**self.updates) ** 0.5 / (1 - 0.9**self.updates)
        average, gradient = self.player.parameters, self._gradient.parameters
        _adam(network.parameters, average, self._moments, gradient, unbiased)
        return float(np.square(error[:, 0]).mean())


@compiled
def _adam(weights: Floats, average: Floats, moments: Floats, gradient: Floats, rate: float) -> None:
    """Also moves the average, and clears the gradient."""
    f32 = np.float32  # a Python float would make all of this double precision
    mean, square = moments[0], moments[1]
    for index in range(len(gradient)):
        slope = gradient[index] + f32(1e-12)  # keeps idle moments out of the slow denormal range
        gradient[index] = 0
        mean[index] += f32(0.1) * (slope - mean[index])
        square[index] += f32(0.001) * (slope * slope - square[index])
        change = mean[index] / (np.sqrt(square[index]) + f32(1e-4))
        weights[index] -= f32(rate) * (change + f32(WEIGHT_DECAY) * weights[index])
        average[index] += f32(AVERAGING) * (weights[index] - average[index])
