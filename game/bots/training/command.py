"""Trains master's network by self-play on one core. Run it again to resume."""

import argparse
import sys
from pathlib import Path
from zipfile import BadZipFile

from game.bots.arguments import at_least

DEFAULT_GAMES = 2_700_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, help="for the checkpoint and the weights")
    parser.add_argument(
        "--games",
        type=at_least(1),
        default=DEFAULT_GAMES,
        help="in all, those of the checkpoint included (default: %(default)s)",
    )
    parser.add_argument(
        "--players",
        type=int,
        choices=(2, 3),
        default=3,
        help="each game has a network of its own (default: %(default)s)",
    )
    parser.add_argument("--seed", type=at_least(0), default=1)
    parser.add_argument(
        "--start",
        type=Path,
        metavar="WEIGHTS",
        help="where the folder has no checkpoint yet, begin from these instead of from nothing",
    )


def run(options: argparse.Namespace) -> int:
    try:
        from game.bots.neural.network import Network
        from game.bots.training.learner import Learner
        from game.bots.training.networks import untrained, widened
        from game.bots.training.session import CHECKPOINT, run_training, weights_in
    except ModuleNotFoundError as fault:
        return _refuse(f"{fault.name} is not installed; use `uv run --group training ddz train`")
    checkpoint = options.folder / CHECKPOINT
    resumes = checkpoint.exists()
    try:
        if resumes:
            learner = Learner.load(checkpoint)
            if learner.players != options.players:
                return _refuse(f"{checkpoint} is from a run with --players {learner.players}")
            print(f"Resuming after {learner.games:,} games.", flush=True)
        elif options.start:
            learner = Learner(widened(Network.load(options.start), options.seed), options.players)
        else:
            learner = Learner(untrained(options.seed), options.players)
    except (OSError, EOFError, ValueError, KeyError, TypeError, BadZipFile) as fault:
        path, kind = (checkpoint, "a checkpoint") if resumes else (options.start, "the weights")
        return _refuse(f"{path} is not {kind} of this network ({fault})")
    try:
        run_training(learner, options.folder, options.games, options.seed)
    except OSError as fault:
        return _refuse(f"cannot write to {options.folder}: {fault.strerror}")
    except KeyboardInterrupt:
        print(f"Paused after {learner.games:,} games. The same command resumes.")
        return 130
    weights = weights_in(options.folder, learner.players)
    print(f"Trained on {learner.games:,} games. The weights are in {weights}.")
    return 0


def _refuse(cause: str) -> int:
    print(f"ddz train: {cause}", file=sys.stderr)
    return 2
