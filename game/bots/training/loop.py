"""Play, learn, repeat."""

from collections.abc import Iterator

import numpy as np

from game.bots.training.learner import BATCH, Learner
from game.bots.training.selfplay import MEMORY, SelfPlay

PEAK_RATE = 1e-3
FINAL_RATE = 1e-5
REUSE = 1.3  # how often a sample is learnt from, on average
ROUND = 8 * BATCH  # new samples between spells of learning


def train(learner: Learner, games: int, seed: int) -> Iterator[float]:
    """Trains until the learner has seen that many games, yielding its error after each round."""
    random = np.random.default_rng([seed, learner.games])
    play = SelfPlay(int(random.integers(1 << 31)))
    earlier_games = learner.games
    while learner.games < games:
        goal = play.samples + ROUND
        while play.samples < goal:
            play.step(learner.player)
        learner.games = earlier_games + play.games
        rate = FINAL_RATE + PEAK_RATE * max(0, 1 - learner.games / games)
        errors = []
        for _ in range(round(REUSE * ROUND / BATCH)):
            batch = random.integers(min(play.samples, MEMORY), size=BATCH)
            errors.append(learner.learn(play.memory.rows[batch], play.memory.targets[batch], rate))
        yield sum(errors) / len(errors)
