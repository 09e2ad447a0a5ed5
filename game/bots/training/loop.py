"""Play, learn, repeat."""

from collections import deque
from collections.abc import Iterator

import numpy as np

from game.bots.training.learner import Learner
from game.bots.training.selfplay import Samples, self_play

PEAK_RATE = 6e-4
FINAL_RATE = 1e-5
ROUND = 8192  # new samples for each step
ROUNDS_KEPT = 200  # each is learnt from once more, this much later


def train(learner: Learner, games: int, seed: int) -> Iterator[float]:
    """Trains until the learner has seen that many games, yielding its error after each round."""
    random = np.random.default_rng([seed, learner.games])
    kept: deque[Samples] = deque()
    while learner.games < games:
        samples, played = self_play(learner.player, ROUND, int(random.integers(1 << 31)))
        learner.games += played
        kept.append(samples)
        batches = [samples, kept.popleft()] if len(kept) > ROUNDS_KEPT else [samples]
        rate = FINAL_RATE + PEAK_RATE * max(0, 1 - learner.games / games)
        yield learner.learn(batches, rate * (len(batches) / 2) ** 0.5)
