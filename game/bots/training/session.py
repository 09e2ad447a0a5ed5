"""A training run in a folder: its checkpoint, its weights and its progress bar."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from game.bots.neural.network import SHIPPED_WEIGHTS
from game.bots.training.learner import Learner
from game.bots.training.networks import as_served
from game.bots.training.selfplay import Samples, self_play

CHECKPOINT = "checkpoint.npz"
SAVE_EVERY_S = 60
PEAK_RATE = 6e-4
FINAL_RATE = 1e-5
ROUND = 8192  # new samples for each step
ROUNDS_KEPT = 200  # each is learnt from once more, this much later


def run_training(learner: Learner, folder: Path, games: int, seed: int) -> None:
    """Trains, and saves at the start (so a bad folder shows at once), regularly and on exit."""
    _save(learner, folder)
    saved_at = time.monotonic()
    bar = tqdm(total=games, initial=learner.games, unit="games", unit_scale=True, mininterval=1)
    try:
        with bar, threadpool_limits(1):  # the matrices are too small to gain from more
            for error in train(learner, games, seed):
                bar.set_postfix(error=f"{error:.4f}", refresh=False)
                bar.update(min(learner.games, games) - bar.n)
                if time.monotonic() - saved_at > SAVE_EVERY_S:
                    _save(learner, folder)
                    saved_at = time.monotonic()
    finally:
        _save(learner, folder)


def train(learner: Learner, games: int, seed: int) -> Iterator[float]:
    """Trains until the learner has seen that many games, yielding its error after each round."""
    random = np.random.default_rng([seed, learner.games])
    kept: deque[Samples] = deque()
    while learner.games < games:
        round_seed = int(random.integers(1 << 31))
        samples, played = self_play(learner.player, ROUND, round_seed, learner.players)
        learner.games += played
        kept.append(samples)
        batches = [samples, kept.popleft()] if len(kept) > ROUNDS_KEPT else [samples]
        rate = FINAL_RATE + PEAK_RATE * max(0, 1 - learner.games / games)
        yield learner.learn(batches, rate * (len(batches) / 2) ** 0.5)


def weights_in(folder: Path, players: int) -> Path:
    return folder / SHIPPED_WEIGHTS[players].name


def _save(learner: Learner, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    _replace(folder / CHECKPOINT, learner.save)
    _replace(weights_in(folder, learner.players), as_served(learner.player).save)


def _replace(path: Path, write: Callable[[Path], None]) -> None:
    """Writes a file by way of a draft, so that a killed run leaves the last whole one."""
    draft = path.with_suffix(".draft")
    write(draft)
    draft.replace(path)
