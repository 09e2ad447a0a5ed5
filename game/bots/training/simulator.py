"""Card play on packed hands, fast enough for self-play. Seat 0 is always the landlord."""

from typing import Any, TypeAlias

import numpy as np

from game.bots.cards.packed import NATURALS, PASS, PLAIN, grade_of, size
from game.bots.cards.situation import (
    LANDLORD,
    NOBODY,
    PLAY,
    House,
    SeatFacts,
    Situation,
    after_turn,
    bomb_worth,
    bombs_after,
    fresh_facts,
    spare_of,
)
from game.bots.training.compiling import compiled, inner

GAME = np.dtype(
    [
        *((name, np.int64) for name in House._fields),
        ("wild_rank", np.int64),
        ("revealed", np.int64),
        ("hands", np.int64, 3),
        ("aside", np.int64),  # the cards that two players are not dealt
        ("seats", np.int64, (3, len(SeatFacts._fields))),
        ("turn", np.int64),
        ("trick", np.int64),
        ("holder", np.int64),
        ("bombs", np.int64),
        ("stake", np.float64),  # what bombs, and at the end spring, have multiplied it by
    ]
)
Game: TypeAlias = Any  # a record of GAME


@compiled
def begin(game: Game, bottom: int) -> None:
    """Starts the play of a game whose rules and hands, bottom cards included, are set."""
    for seat in range(game.players):
        hand = game.hands[seat]
        known = 0 if seat != LANDLORD else hand if game.revealed else bottom
        _store(game, seat, fresh_facts(size(hand), known & NATURALS))
    game.turn = game.holder = LANDLORD
    game.trick = PASS
    game.bombs, game.stake = 0, 1


@compiled
def play(game: Game, cards: int, pattern: int) -> None:
    seat = game.turn
    is_enemys = LANDLORD in (seat, game.holder)
    _store(game, seat, after_turn(_seat(game, seat), cards, pattern, game.trick, is_enemys))
    game.hands[seat] -= cards
    game.turn = (seat + 1) % game.players
    if pattern != PASS:
        game.holder = seat
    if grade_of(pattern) != PLAIN:
        game.stake *= bomb_worth(game.scoring, game.bombs)
    if pattern != PASS or game.turn == game.holder:
        game.trick, game.bombs = pattern, bombs_after(game.scoring, game.bombs, pattern)
    if is_out(game, seat, 0):
        farmers_silent = _seat(game, 1).plays + _seat(game, 2).plays == 0
        game.stake *= 1 + (farmers_silent if seat == LANDLORD else _seat(game, LANDLORD).plays == 1)


@inner
def is_out(game: Game, seat: int, cards: int) -> bool:
    """Says whether the seat has won once it has played these cards too."""
    is_done: bool = size(game.hands[seat] - cards) <= spare_of(house_of(game), seat)
    return is_done


@compiled
def situation_of(game: Game, seat: int) -> Situation:
    after, before = (seat + 1) % game.players, (seat - 1) % game.players
    return Situation(
        PLAY,
        house_of(game),
        game.wild_rank,
        game.revealed,
        seat,
        game.hands[seat],
        game.hands[after] + game.hands[before] * (before != after) + game.aside,
        game.trick,
        NOBODY if game.trick == PASS else (game.holder - seat) % game.players,
        game.bombs,
        _seat(game, seat),
        _seat(game, after),
        _seat(game, before),
    )


@inner
def house_of(game: Game) -> House:
    return House(
        game.wild,
        game.four_with_two,
        game.loose_wings,
        game.clumped,
        game.scoring,
        game.players,
        game.conceded,
    )


@inner
def _seat(game: Game, seat: int) -> SeatFacts:
    row = game.seats[seat]
    return SeatFacts(row[0], row[1], row[2], row[3], row[4], row[5], row[6], row[7])


@inner
def _store(game: Game, seat: int, value: SeatFacts) -> None:
    for index in range(len(value)):
        game.seats[seat, index] = value[index]
