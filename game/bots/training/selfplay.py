"""Many games in step, every seat played by one network, turned into samples to learn from."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np

from game.bots.cards.packed import PASS, grade_of
from game.bots.cards.position import AUCTION, LANDLORD, NONE, OPENING, before_play
from game.bots.neural.features import POSITION_WORDS, WORDS, worth
from game.bots.neural.network import Floats, Network, Words, sigmoid
from game.bots.training.compiling import compiled, inner
from game.bots.training.dealing import deal
from game.bots.training.encoding import encode
from game.bots.training.layers import UNITS, aligned_zeros, first_layer, upper_layers
from game.bots.training.moves import Moves, legal_moves
from game.bots.training.simulator import GAME, Game, is_over, play, position_of

GAMES_IN_STEP = 48
MOST_MOVES = 256  # weighed in one position
MEMORY = 1 << 18  # samples
LAMBDA = 0.6
EXPLORATION = 0.015  # the share of moves that are drawn blindly
JITTER = 0.01  # noise on each move's worth, so that close seconds are tried too
FORCED_SHARE = 0.1  # of passes with no alternative; replays need their chances as well
STRONG_LANDLORD_SHARE = 0.3  # as after an auction; in the other deals it is any seat
STAKE_LIMIT = 8.0

STEP = np.dtype(
    [
        ("words", np.int64, WORDS),
        ("seat", np.int64),
        ("doublings", np.int64),
        ("chance", np.float64),  # of the best move, like `points`
        ("points", np.float64),  # in stakes as they were before the move
        ("trust", np.float64),  # how far earlier steps learn from those two, not from the sequel
    ]
)
LONGEST_GAME = 3 * 55 + 2
Records: TypeAlias = Any  # a NumPy array of records


class Memory(NamedTuple):
    """A ring of the latest samples."""

    rows: Words
    targets: Floats  # the chance to win, and the extra stake
    totals: Words  # samples and games so far


class Tables(NamedTuple):
    games: Records
    steps: Records  # for each game, its decisions so far
    lengths: Words
    exploring: Words  # for each game, whether its first move is to be played whatever its worth
    starts: Words  # for each game, where its moves begin in the two below
    moves: Words
    rows: Words


class SelfPlay:
    def __init__(self, seed: int) -> None:
        room = GAMES_IN_STEP * MOST_MOVES
        self.memory = Memory(
            np.zeros((MEMORY, WORDS), np.int64),
            np.zeros((MEMORY, 2), np.float32),
            np.zeros(2, np.int64),
        )
        self._tables = Tables(
            np.zeros(GAMES_IN_STEP, GAME),
            np.zeros((GAMES_IN_STEP, LONGEST_GAME), STEP),
            np.zeros(GAMES_IN_STEP, np.int64),
            np.zeros(GAMES_IN_STEP, np.int64),
            np.zeros(GAMES_IN_STEP + 1, np.int64),
            np.zeros((room, 2), np.int64),
            np.zeros((room, WORDS), np.int64),
        )
        self._hidden = aligned_zeros(room, UNITS)
        _seed(seed)

    @property
    def samples(self) -> int:
        return int(self.memory.totals[0])

    @property
    def games(self) -> int:
        return int(self.memory.totals[1])

    def step(self, network: Network) -> None:
        """Makes one decision in every game."""
        tables = self._tables
        _reach_decisions(tables, self.memory)
        first_layer(network.weights[0], network.biases[0], tables.rows, tables.starts, self._hidden)
        outputs = upper_layers(network, self._hidden[: tables.starts[-1]])[-1]
        _decide(tables, sigmoid(outputs[:, 0]), outputs[:, 1])


@compiled
def _seed(seed: int) -> None:
    np.random.seed(seed)


@compiled
def _reach_decisions(tables: Tables, memory: Memory) -> None:
    for index in range(GAMES_IN_STEP):
        game, steps = tables.games[index], tables.steps[index]
        while True:
            if is_over(game):
                remember(game, steps[: tables.lengths[index]], memory)
                tables.lengths[index] = _open(game, steps)
            moves = legal_moves(
                game.hands[game.turn], game.trick, game.wild_rank, game.four_with_two
            )
            if not _play_if_obvious(game, moves):
                break
        tables.exploring[index] = np.random.random() < EXPLORATION
        keep = int(np.random.random() * len(moves)) if tables.exploring[index] else -1
        start = tables.starts[index]
        rows, kept = tables.rows[start : start + MOST_MOVES], tables.moves[start:]
        count = encode(position_of(game, game.turn), moves, keep, rows, kept)
        tables.starts[index + 1] = start + count


@inner
def _play_if_obvious(game: Game, moves: Moves) -> bool:
    """Goes out where that is possible, and passes where nothing else is."""
    cards, pattern = moves[0]
    hand = game.hands[game.turn]
    for move in moves:
        if move[0] == hand and (cards != hand or grade_of(move[1]) > grade_of(pattern)):
            cards, pattern = move
    if cards == hand or (len(moves) == 1 and np.random.random() >= FORCED_SHARE):
        play(game, cards, pattern)
        return True
    return False


@inner
def _open(game: Game, steps: Records) -> int:
    """Deals, and notes the landlord's hand and a farmer's, for master to bid and double by."""
    after_auction = np.random.random() < STRONG_LANDLORD_SHARE
    piles = deal(game, after_auction)
    rows, kept = np.zeros((1, WORDS), np.int64), np.zeros((1, 2), np.int64)
    for index, seat in enumerate((LANDLORD, 1 + int(np.random.random() < 0.5))):
        stage, wild_rank, revealed = OPENING, game.wild_rank, game.revealed
        hand, known = game.hands[seat], position_of(game, LANDLORD).own.known
        if not after_auction and np.random.random() < 0.7:
            stage, wild_rank, hand, known = AUCTION, NONE, piles[seat], 0
            revealed = 0
        position = before_play(
            stage, game.wild, wild_rank, game.four_with_two, revealed, seat, hand, known
        )
        encode(position, [(0, PASS)], -1, rows, kept)
        step = steps[index]
        for word in range(WORDS):
            step.words[word] = rows[0, word]
        step.seat, step.doublings, step.trust = seat, 0, 0.0
    return 2


@compiled
def _decide(tables: Tables, chances: Floats, extras: Floats) -> None:
    for index in range(GAMES_IN_STEP):
        start = best = chosen = tables.starts[index]
        best_worth = chosen_worth = -1e9
        for row in range(start, tables.starts[index + 1]):
            value = worth(chances[row], extras[row])
            if value > best_worth:
                best, best_worth = row, value
            value -= JITTER * np.log(1e-9 - np.log(np.random.random() + 1e-12))
            if value > chosen_worth:
                chosen, chosen_worth = row, value
        if tables.exploring[index]:
            chosen = start
        game, step = tables.games[index], tables.steps[index, tables.lengths[index]]
        tables.lengths[index] += 1
        for word in range(WORDS):
            step.words[word] = tables.rows[start if word < POSITION_WORDS else chosen, word]
        step.seat, step.doublings = game.turn, game.doublings
        step.chance = chances[best]
        step.points = 2 * chances[best] - 1 + extras[best]
        step.trust = 1.0 if tables.exploring[index] else 1 - LAMBDA
        play(game, tables.moves[chosen, 0], tables.moves[chosen, 1])


@compiled
def remember(game: Game, steps: Records, memory: Memory) -> None:
    """Turns a finished game into samples. Each seat's targets are λ-returns of its own steps."""
    for seat in range(3):
        chance = 1.0 if (seat == LANDLORD) == (game.holder == LANDLORD) else 0.0
        points, doublings = 2 * chance - 1, game.doublings
        for index in range(len(steps) - 1, -1, -1):
            step = steps[index]
            if step.seat != seat:
                continue
            points *= 1 << doublings - step.doublings
            points, doublings = max(-STAKE_LIMIT, min(STAKE_LIMIT, points)), step.doublings
            slot = memory.totals[0] % len(memory.rows)
            memory.totals[0] += 1
            for word in range(WORDS):
                memory.rows[slot, word] = step.words[word]
            memory.targets[slot, 0], memory.targets[slot, 1] = chance, points - (2 * chance - 1)
            chance += step.trust * (step.chance - chance)
            points += step.trust * (step.points - points)
    memory.totals[1] += len(steps) > 0
