"""Games in which one network plays every seat, turned into samples to learn from."""

from typing import Any, TypeAlias

import numpy as np

from game.bots.cards.packed import PASS, grade_of
from game.bots.cards.situation import AUCTION, LANDLORD, NONE, OPENING, before_play
from game.bots.neural.features import WORDS, worth
from game.bots.neural.network import Network, Words
from game.bots.training.compiling import compiled, inner
from game.bots.training.dealing import deal, draw_rules
from game.bots.training.encoding import encode
from game.bots.training.layers import Pass, forward, passes_of
from game.bots.training.moves import Moves, legal_moves
from game.bots.training.simulator import GAME, Game, house_of, is_out, play, situation_of

MOST_MOVES = 256  # weighed in one situation
LAMBDA = 0.5
EXPLORATION = 0.01  # the share of moves that are drawn blindly
TEMPERATURE = 0.02  # a move that is worth this much less is played e times less often
FORCED_SHARE = 0.1  # of passes with no alternative; replays need their chances as well
STRONG_LANDLORD_SHARE = 0.3  # as after an auction; in the other deals it is any seat
STAKE_LIMIT = 8.0
LONGEST_GAME = 3 * 55 + 2

SAMPLE = np.dtype(
    [
        ("words", np.int64, WORDS),
        ("seat", np.int64),
        ("stake", np.float64),
        ("trace", np.float64),  # how far earlier samples learn from this one's surprise
        # Each is the chance to win, and the points in stakes as they were before the move.
        ("best", np.float64, 2),
        ("expected", np.float64, 2),
        ("target", np.float64, 2),
    ]
)
Samples: TypeAlias = Any  # a NumPy array of SAMPLE


def self_play(network: Network, count: int, seed: int, players: int) -> tuple[Samples, int]:
    """Plays for at least `count` samples. Returns them, each seat's in order, and the games."""
    samples, steps = np.zeros(count + LONGEST_GAME, SAMPLE), np.zeros(LONGEST_GAME, SAMPLE)
    table = np.zeros(1, GAME)
    table["players"] = players
    filled, games = _play(passes_of(network, 3), table, steps, samples, seed)
    return samples[:filled], games


@compiled
def _play(
    seats: tuple[Pass, ...], table: Game, steps: Samples, samples: Samples, seed: int
) -> tuple[int, int]:
    np.random.seed(seed)
    rows, kept = np.zeros((MOST_MOVES, WORDS), np.int64), np.zeros((MOST_MOVES, 2), np.int64)
    game, filled, games = table[0], 0, 0
    while filled < len(samples) - LONGEST_GAME:
        length = _open(game, steps, rows, kept)
        while not is_out(game, game.holder, 0):
            moves = legal_moves(game.hands[game.turn], game.trick, game.wild_rank, house_of(game))
            if not _play_if_obvious(game, moves, np.random.random() >= FORCED_SHARE):
                _decide(game, moves, seats[game.turn], steps[length], rows, kept)
                length += 1
        set_targets(game, steps[:length])
        for seat in range(3):
            for index in range(length):
                if steps[index].seat == seat:
                    samples[filled] = steps[index]
                    filled += 1
        games += 1
    return filled, games


@inner
def _play_if_obvious(game: Game, moves: Moves, may_pass: bool) -> bool:
    """Goes out where that is possible, and may pass where nothing else is."""
    cards, pattern = moves[0]
    goes_out = False
    for move in moves:
        is_better = not goes_out or grade_of(move[1]) > grade_of(pattern)
        if is_better and is_out(game, game.turn, move[0]):
            (cards, pattern), goes_out = move, True
    if goes_out or (len(moves) == 1 and may_pass):
        play(game, cards, pattern)
        return True
    return False


@inner
def _open(game: Game, steps: Samples, rows: Words, kept: Words) -> int:
    """Deals, and notes the landlord's hand and a farmer's, for master to bid and double by."""
    after_auction = game.players == 3 and np.random.random() < STRONG_LANDLORD_SHARE
    draw_rules(game)
    piles = deal(game, after_auction)
    for index, seat in enumerate((LANDLORD, 1 + int(np.random.random() * (game.players - 1)))):
        stage, wild_rank, revealed = OPENING, game.wild_rank, game.revealed
        hand, known = game.hands[seat], situation_of(game, LANDLORD).own.known
        if not after_auction and np.random.random() < 0.7:
            stage, wild_rank, hand, known = AUCTION, NONE, piles[seat], 0
            revealed = 0
        situation = before_play(stage, house_of(game), wild_rank, revealed, seat, hand, known)
        encode(situation, [(0, PASS)], -1, rows, kept)
        step = steps[index]
        for word in range(WORDS):
            step.words[word] = rows[0, word]
        step.seat, step.stake = seat, 1.0
    return 2


@inner
def _decide(game: Game, moves: Moves, seat: Pass, step: Samples, rows: Words, kept: Words) -> None:
    is_exploring = np.random.random() < EXPLORATION
    keep = int(np.random.random() * len(moves)) if is_exploring else -1
    count = encode(situation_of(game, game.turn), moves, keep, rows, kept)
    values, odds, best = np.empty((count, 2)), np.empty(count), 0
    for row in range(count):
        chance, extra = forward(seat, rows[row])
        values[row, 0], values[row, 1] = chance, 2 * chance - 1 + extra
        odds[row] = worth(chance, extra)
        best = row if odds[row] > odds[best] else best
    top = odds[best]
    for row in range(count):
        odds[row] = np.exp((odds[row] - top) / TEMPERATURE)
    chosen = 0 if is_exploring else np.argmax(odds.cumsum() > np.random.random() * odds.sum())
    step.trace = LAMBDA * min(1.0, 10 * odds[chosen])  # a blunder says nothing of the moves before
    for word in range(WORDS):
        step.words[word] = rows[chosen, word]
    for part in range(2):
        step.best[part], step.expected[part] = values[best, part], values[chosen, part]
    step.seat, step.stake = game.turn, game.stake
    play(game, kept[chosen, 0], kept[chosen, 1])


@compiled
def set_targets(game: Game, steps: Samples) -> None:
    """Sets a finished game's targets: the seat's next best estimate, plus part of the surprise."""
    for seat in range(3):
        chance = 1.0 if (seat == LANDLORD) == (game.holder == LANDLORD) else 0.0
        points, stake = 2 * chance - 1, game.stake
        for index in range(len(steps) - 1, -1, -1):
            step = steps[index]
            if step.seat == seat:
                points = max(-STAKE_LIMIT, min(STAKE_LIMIT, points * stake / step.stake))
                step.target[0], step.target[1], stake = chance, points, step.stake
                chance = step.best[0] + step.trace * (chance - step.expected[0])
                points = step.best[1] + step.trace * (points - step.expected[1])
