"""Two networks play each deal from both sides in the simulator: the arena's test, far sooner."""

import numpy as np
from numpy.typing import NDArray

from game.bots.cards.situation import LANDLORD, House
from game.bots.neural.features import WORDS, worth
from game.bots.neural.network import Network, Words
from game.bots.training.compiling import compiled, inner
from game.bots.training.dealing import deal
from game.bots.training.encoding import encode
from game.bots.training.layers import Pass, forward, passes_of
from game.bots.training.networks import padded
from game.bots.training.selfplay import MOST_MOVES, moves_in, play_if_obvious
from game.bots.training.simulator import GAME, Game, is_over, play, situation_of

Results = NDArray[np.float64]
DEALS_AT_ONCE = 500  # rounding errors gather in a pass


def duel(first: Network, second: Network, house: House, deals: int, seed: int) -> Results:
    """For each deal, the share of its two games that the first won, and its mean points."""
    games, results = np.zeros(2, GAME), np.zeros((deals, 2))
    for name, value in house._asdict().items():
        games[name] = value
    random, first, second = np.random.default_rng(seed), padded(first), padded(second)
    for start in range(0, deals, DEALS_AT_ONCE):
        some, seats = (
            results[start : start + DEALS_AT_ONCE],
            passes_of(first, 3) + passes_of(second, 3),
        )
        _play_deals(seats, games, some, int(random.integers(1 << 31)))
    return results


@compiled
def _play_deals(seats: tuple[Pass, ...], games: Game, results: Results, seed: int) -> None:
    np.random.seed(seed)
    rows, kept = np.zeros((MOST_MOVES, WORDS), np.int64), np.zeros((MOST_MOVES, 2), np.int64)
    for result in results:
        deal(games[0], False)
        games[1] = games[0]
        for first_is_landlord in (True, False):
            game = games[int(first_is_landlord)]
            while not is_over(game):
                is_first = (game.turn == LANDLORD) == first_is_landlord
                _play_best(game, seats[game.turn + 3 * (not is_first)], rows, kept)
            won = (game.holder == LANDLORD) == first_is_landlord
            result[0] += won / 2
            result[1] += (2 * won - 1) * game.stake


@inner
def _play_best(game: Game, seat: Pass, rows: Words, kept: Words) -> None:
    moves = moves_in(game)
    if not play_if_obvious(game, moves, True):
        count = encode(situation_of(game, game.turn), moves, -1, rows, kept)
        worths = np.empty(count)
        for row in range(count):
            chance, extra = forward(seat, rows[row])
            worths[row] = worth(chance, extra)
        best = worths.argmax()
        play(game, kept[best, 0], kept[best, 1])
