"""Asks the network about all the moves of a situation at once. Import it only when needed."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from game.bots.cards.from_view import Option
from game.bots.cards.packed import NATURALS, holds
from game.bots.cards.play_count import chain_sets
from game.bots.cards.situation import Situation
from game.bots.neural.features import (
    Threat,
    best_split,
    effort,
    move_words,
    promising,
    situation_words,
    split_cost,
    threat_to,
    worth,
)
from game.bots.neural.network import SHIPPED_WEIGHTS, Network, Words


class Inputs(NamedTuple):
    situation: Words
    moves: Words  # a row for each
    promising: NDArray[np.bool_]


@cache
def network_for(players: int) -> Network:
    return Network.load(SHIPPED_WEIGHTS[players])


def judge(situation: Situation, options: Sequence[Option]) -> tuple[list[float], list[float]]:
    """Returns each option's chance to win, and the extra stakes that each may expect."""
    inputs = inputs_for(situation, options)
    chances, extras = network_for(situation.house.players).judge(inputs.situation, inputs.moves)
    return chances.tolist(), extras.tolist()


def best_option(situation: Situation, options: Sequence[Option], haze: float = 0) -> Option:
    inputs = inputs_for(situation, options)
    (shortlist,) = inputs.promising.nonzero()
    network = network_for(situation.house.players)
    chances, extras = network.judge(inputs.situation, inputs.moves[shortlist])
    worths = worth(chances, extras)
    if haze:
        worths = worths + _misjudgements(situation, len(worths), haze)
    return options[int(shortlist[worths.argmax()])]


def _misjudgements(seen: Situation, count: int, haze: float) -> NDArray[np.float64]:
    """Draws errors for that many values. They look random, but follow from what was seen."""
    # Every par and hazy move depends on this text, so it must stay as it was for three players.
    seed = repr((seen, haze)).replace("Situation", "Position").replace("SeatFacts", "Seat")
    seed = seed.replace(", players=3, conceded=0", "")
    return np.random.default_rng(crc32(seed.encode())).gumbel(0, haze, count)


def inputs_for(situation: Situation, options: Sequence[Option]) -> Inputs:
    cards = np.array([option.cards for option in options], np.int64)
    patterns = np.array([option.pattern for option in options], np.int64)
    threat, chains = threat_to(situation), chain_sets(situation.hand)
    cost_before, _ = best_split(situation.hand, chains, threat)
    costs, groups = _best_splits(situation.hand - cards, chains, threat)
    words = move_words(situation, threat, cost_before, cards, patterns, groups, costs)
    return Inputs(
        np.array(situation_words(situation, threat), np.int64),
        np.stack(words, axis=1),
        promising(cards, patterns, costs, effort(cards, costs).min(), len(options)),
    )


def _best_splits(
    hands: Words, chains: list[tuple[int, int]], threat: Threat
) -> tuple[Words, Words]:
    """Does `best_split` for many hands at once."""
    taken, numbers = np.array(chains, np.int64).T
    naturals = hands & NATURALS
    hand, chain = holds(naturals[:, None], taken).nonzero()
    costs = np.full((len(hands), len(chains)), 1 << 30)
    costs[hand, chain] = split_cost(naturals[hand] - taken[chain], numbers[chain], threat)
    return costs.min(axis=1), naturals - taken[costs.argmin(axis=1)]
