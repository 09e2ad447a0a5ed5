"""Asks the network about all the moves of a position at once. Import it only when needed."""

from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from game.bots.cards.from_view import Option
from game.bots.cards.packed import NATURALS, holds
from game.bots.cards.plans import chain_sets
from game.bots.cards.position import Position
from game.bots.neural.features import (
    Threat,
    best_split,
    effort,
    move_words,
    position_words,
    promising,
    split_cost,
    threat_to,
    worth,
)
from game.bots.neural.network import SHIPPED_WEIGHTS, Network, Words

NETWORK = Network.load(SHIPPED_WEIGHTS)  # Python's import lock makes this happen once


class Inputs(NamedTuple):
    position: Words
    moves: Words  # a row for each
    promising: NDArray[np.bool_]


class Judgement(NamedTuple):
    """By option."""

    chances: list[float]
    extra_stakes: list[float]


def judge(position: Position, options: Sequence[Option]) -> Judgement:
    inputs = inputs_for(position, options)
    chances, extras = NETWORK.judge(inputs.position, inputs.moves)
    return Judgement(chances.tolist(), extras.tolist())


def best_option(position: Position, options: Sequence[Option], haze: float = 0) -> Option:
    inputs = inputs_for(position, options)
    (shortlist,) = inputs.promising.nonzero()
    chances, extras = NETWORK.judge(inputs.position, inputs.moves[shortlist])
    worths = worth(chances, extras)
    if haze:
        worths = worths + misjudgements(position, len(worths), haze)
    return options[int(shortlist[worths.argmax()])]


def misjudgements(seen: object, count: int, haze: float) -> NDArray[np.float64]:
    """Errors to add to that many values. They look random, but follow from what was seen."""
    return np.random.default_rng(crc32(repr((seen, haze)).encode())).gumbel(0, haze, count)


def inputs_for(position: Position, options: Sequence[Option]) -> Inputs:
    cards = np.array([option.cards for option in options], np.int64)
    patterns = np.array([option.pattern for option in options], np.int64)
    threat, chains = threat_to(position), chain_sets(position.hand)
    cost_before, _ = best_split(position.hand, chains, threat)
    costs, groups = _best_splits(position.hand - cards, chains, threat)
    words = move_words(position, threat, cost_before, cards, patterns, groups, costs)
    return Inputs(
        np.array(position_words(position, threat), np.int64),
        np.stack(words, axis=1),
        promising(cards, patterns, costs, effort(cards, costs).min(), len(options)),
    )


def _best_splits(
    hands: Words, chains: list[tuple[int, int]], threat: Threat
) -> tuple[Words, Words]:
    """`best_split` for many hands."""
    taken, numbers = np.array(chains, np.int64).T
    naturals = hands & NATURALS
    hand, chain = holds(naturals[:, None], taken).nonzero()
    costs = np.full((len(hands), len(chains)), 1 << 30)
    costs[hand, chain] = split_cost(naturals[hand] - taken[chain], numbers[chain], threat)
    return costs.min(axis=1), naturals - taken[costs.argmin(axis=1)]
