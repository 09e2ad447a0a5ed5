"""The bit tricks, against plain counting."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.bots.cards import packed
from game.bots.cards.play_count import chain_sets, group_plays
from game.bots.neural.features import Threat, beaters
from game.bots.neural.network import SHIPPED_WEIGHTS, Network

counts = st.lists(st.integers(0, 4), min_size=15, max_size=15)


def pack(by_rank):
    return sum(int(count) << 4 * rank for rank, count in enumerate(by_rank))


def cards(names):
    return pack(names.count(name) for name in "3456789TJQKA2bR")


@given(counts, counts, st.integers(0, 4))
@settings(derandomize=True, max_examples=60, deadline=None)
def test_ints_and_arrays_count_like_lists(mine, theirs, wilds):
    pairs = list(zip(mine, theirs, strict=True))
    for hand in (pack([*mine, wilds]), np.array([pack([*mine, wilds])])):
        assert packed.size(hand) == sum(mine) + wilds
        assert packed.at_least(hand, 2) == pack(count >= 2 for count in mine)
        assert packed.tally(packed.exactly(hand, 3)) == mine.count(3)
        assert packed.holds(hand, pack(theirs)) == all(a >= b for a, b in pairs)
        assert packed.holds(hand, pack(map(min, pairs)))
        assert packed.without(hand, pack(theirs)) == pack(max(a - b, 0) for a, b in pairs)
        outranked = pack(4 in mine[rank + 1 :] for rank in range(15))
        assert packed.outranked_by(packed.at_least(hand, 4)) == outranked


@pytest.mark.parametrize(
    ("names", "plays"),
    [
        ("3456789", 1),
        ("3455667789", 2),
        ("334455KK", 2),
        ("33344459", 1),
        ("AAA222", 2),
        ("JQKA2", 5),
        ("999bR", 2),
        ("3456777799", 2),
    ],
)
def test_fewest_plays(names, plays):
    hand = cards(names)
    assert min(chains + group_plays(hand - taken) for taken, chains in chain_sets(hand)) == plays


@pytest.mark.parametrize(
    ("rank", "length", "width", "longest_hand", "expected"),
    [(8, 1, 1, 9, 5), (0, 1, 2, 9, 2), (0, 1, 2, 1, 0), (0, 5, 1, 9, 2), (6, 5, 1, 9, 1)],
)
def test_beaters(rank, length, width, longest_hand, expected):
    threat = Threat(cards("39TJQKKA22R"), longest_hand, 0, 0, 0, 0)
    assert beaters(packed.pattern_of(rank, length, width, 0, packed.PLAIN), threat) == expected


def test_the_weights_are_small_and_hold_no_pickle():
    for path in SHIPPED_WEIGHTS.values():
        assert path.stat().st_size < 3_000_000
        assert np.isfinite(Network.load(path).parameters).all()
