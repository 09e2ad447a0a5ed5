"""Learns from the samples of self-play, and keeps its state in a checkpoint."""

from pathlib import Path
from typing import Self

import numpy as np

from game.bots.neural.network import OUTPUTS, Floats, Network
from game.bots.training.compiling import compiled
from game.bots.training.lanes import LANES
from game.bots.training.layers import Pass, backward, finish, forward, passes_of
from game.bots.training.networks import blank
from game.bots.training.optimiser import Optimiser
from game.bots.training.selfplay import Samples

STAKE_LOSS_WEIGHT = 0.05
AVERAGING = 0.02  # the share of the newest weights in those that play


class Learner:
    def __init__(self, network: Network, players: int) -> None:
        self.games, self.players = 0, players
        self._network, self.player, self._gradient = network, blank(), blank()
        self.player.parameters[:] = network.parameters
        *hidden, last = network.layers
        # Their statistics take only seconds to gather again, so no checkpoint has them.
        self._optimisers = [Optimiser(layer, layer.size) for layer in hidden]
        self._optimisers.append(Optimiser(last, len(last) * OUTPUTS))

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path, allow_pickle=False) as stored:
            learner = cls(blank(), int(stored.get("players", 3)))
            learner._network.parameters[:] = stored["weights"]
            learner.player.parameters[:] = stored["average"]
            learner.games = int(stored["games"])
        return learner

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            weights, average = self._network.parameters, self.player.parameters
            np.savez(file, weights=weights, average=average, games=self.games, players=self.players)

    def learn(self, batches: list[Samples], rate: float) -> float:
        """Takes one step on all the batches, and returns the mean squared error in the first."""
        gradient = self._gradient
        gradient.parameters[:] = 0
        (last,) = passes_of(self._network, 1)
        errors = [add_gradient(last, samples, gradient.parameters) for samples in batches]
        finish(last, gradient.parameters)
        for optimiser, slopes in zip(self._optimisers, gradient.layers, strict=True):
            optimiser.step(slopes, rate)
        self.player.parameters[:] += AVERAGING * (self._network.parameters - self.player.parameters)
        return errors[0]


@compiled
def add_gradient(last: Pass, samples: Samples, gradient: Floats) -> float:
    """Adds the gradient of the chance's cross-entropy and the extra stake's squared error."""
    errors, squares = np.zeros(len(last.units), np.float32), 0.0
    for sample in samples:
        chance, extra = forward(last, sample.words)
        miss = chance - sample.target[0]
        stake_miss = STAKE_LOSS_WEIGHT * (extra - sample.target[1] + 2 * sample.target[0] - 1)
        errors[-LANES], errors[1 - LANES] = miss, stake_miss
        backward(last, errors, gradient)
        squares += miss * miss
    return squares / len(samples)
