"""The combinations once more, by brute force and with none of the engine's code.

Ranks are 0 (the 3) to 14 (the big joker). A reading is (kind, rank, size, power).
"""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement, product

ACE, JOKERS = 11, {13, 14}


@cache
def classify(ranks, four_with_two, loose_wings):
    """(kind, rank) of sorted natural cards, or None."""
    counts = Counter(ranks)
    if set(counts) >= JOKERS:
        return ("rocket", 14) if len(ranks) == 2 else None
    pattern = sorted(counts.values(), reverse=True)
    body = [rank for rank in counts if counts[rank] == pattern[0]]
    n = len(body)
    kinds = [
        ([1], "single"),
        ([2], "pair"),
        ([3], "trio"),
        ([4], "bomb"),
        ([3, 1], "trio_single"),
        ([3, 2], "trio_pair"),
    ]
    if four_with_two:
        kinds += [([4, 1, 1], "four_singles"), ([4, 2], "four_singles"), ([4, 2, 2], "four_pairs")]
    if body[-1] <= ACE and body[-1] - body[0] == n - 1:
        kinds += [
            ([1] * max(n, 5), "straight"),
            ([2] * max(n, 3), "pair_chain"),
            ([3] * max(n, 2), "trio_chain"),
            ([3] * max(n, 2) + [1] * n, "aeroplane_singles"),
            ([3] * max(n, 2) + [2] * n, "aeroplane_pairs"),
        ]
    found = [(kind, body[-1]) for shape, kind in kinds if shape == pattern]
    if loose_wings:
        found += [("aeroplane_singles", top) for top in loose_aeroplanes(counts)]
    assert len(set(found)) <= 1
    return found[0] if found else None


def loose_aeroplanes(counts):
    """The top of each whole run of trios that has as many other cards, and no four, beside it."""
    length, odd = divmod(counts.total(), 4)
    if odd or length < 2 or 4 in counts.values():
        return
    trios = {rank for rank in counts if counts[rank] == 3 and rank <= ACE}
    for top in trios:
        if trios & set(range(top - length, top + 2)) == set(range(top - length + 1, top + 1)):
            yield top


def reading(natural, stand_ins, rules):
    ranks = tuple(sorted((*natural, *stand_ins)))
    if not (found := classify(ranks, rules.four_with_two, rules.loose_wings)):
        return None
    power = {"rocket": 4, "bomb": [2, 1, 1, 1, 3][min(len(stand_ins), 4)]}.get(found[0], 0)
    return (*found, len(ranks), power)


def readings(natural, wilds, wild_rank, rules):
    choices = range(13) if natural or wild_rank is None else [wild_rank]
    every = combinations_with_replacement(choices, wilds)
    return {reading(natural, stand_ins, rules) for stand_ins in every} - {None}


def selections(natural):
    """Every part of some natural cards, the empty one included."""
    counts = Counter(sorted(natural))
    for taken in product(*(range(count + 1) for count in counts.values())):
        yield tuple(rank for rank, n in zip(counts, taken, strict=True) for _ in range(n))


def beats(mine, theirs):
    if theirs is None or mine[3] > theirs[3]:
        return True
    return (mine[0], *mine[2:]) == (theirs[0], *theirs[2:]) and mine[1] > theirs[1]
