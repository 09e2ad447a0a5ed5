"""The features, move by move: the compiled twin of `game.bots.neural.judging`."""

from game.bots.cards.play_count import chain_sets
from game.bots.cards.situation import Situation
from game.bots.neural.features import (
    SITUATION_WORDS,
    best_split,
    effort,
    move_words,
    promising,
    situation_words,
    threat_to,
)
from game.bots.neural.network import Words
from game.bots.training.compiling import compiled
from game.bots.training.moves import Moves


@compiled
def encode(situation: Situation, moves: Moves, keep: int, rows: Words, kept: Words) -> int:
    """Writes the promising moves to `kept`, their inputs to `rows`, and says how many.

    The move at index `keep`, unless that is negative, comes first, promising or not.
    """
    threat = threat_to(situation)
    chains = chain_sets(situation.hand)
    cost_before, _ = best_split(situation.hand, chains, threat)
    splits = [best_split(situation.hand - cards, chains, threat) for cards, _ in moves]
    least_effort = 1 << 30
    for index in range(len(moves)):
        least_effort = min(least_effort, effort(moves[index][0], splits[index][0]))
    count = 0
    for step in range(len(moves)):
        index = (step + max(keep, 0)) % len(moves)
        cards, pattern = moves[index]
        cost, groups = splits[index]
        wanted = index == keep or promising(cards, pattern, cost, least_effort, len(moves))
        if wanted and count < len(rows):
            words = move_words(situation, threat, cost_before, cards, pattern, groups, cost)
            for word in range(len(words)):
                rows[count, SITUATION_WORDS + word] = words[word]
            kept[count, 0], kept[count, 1] = cards, pattern
            count += 1
    shared = situation_words(situation, threat)
    for row in range(count):
        for word in range(SITUATION_WORDS):
            rows[row, word] = shared[word]
    return count
