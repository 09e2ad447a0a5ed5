"""The mix of rules and deals that self-play learns from."""

import numpy as np

from game.bots.cards.packed import ONE_WILD, RANKS, SUITED_RANKS, count_of, wilds_in
from game.bots.cards.plans import bombs_in
from game.bots.cards.position import DEALT, LANDLORD, NO_WILDS, NONE, WILD_CARD, WILD_RANK
from game.bots.neural.network import Words
from game.bots.training.compiling import inner
from game.bots.training.simulator import Game, begin

WILD_CARD_SHARE = 0.09
WILD_RANK_SHARE = 0.12
FOUR_WITH_TWO_SHARE = (0.15, 0.2, 0.7)  # by kind of wild
REVEALED_SHARE = 0.06


@inner
def deal(game: Game, strongest_is_landlord: bool) -> Words:
    """Begins a new game. Returns the three hands and the bottom as dealt, no rank yet wild."""
    draw = np.random.random()
    game.wild = NO_WILDS
    if draw < WILD_CARD_SHARE + WILD_RANK_SHARE:
        game.wild = WILD_CARD if draw < WILD_CARD_SHARE else WILD_RANK
    game.wild_rank = int(np.random.random() * SUITED_RANKS) if game.wild == WILD_RANK else NONE
    game.four_with_two = np.random.random() < FOUR_WITH_TWO_SHARE[game.wild]
    game.revealed = np.random.random() < REVEALED_SHARE

    piles = _shuffled_piles(54 + (game.wild == WILD_CARD))
    for seat in range(1, 3):
        if strongest_is_landlord and _strength(piles[seat]) > _strength(piles[LANDLORD]):
            piles[seat], piles[LANDLORD] = piles[LANDLORD], piles[seat]
    bottom = _with_wilds(piles[3], game.wild_rank)
    for seat in range(3):
        game.hands[seat] = _with_wilds(piles[seat], game.wild_rank) + bottom * (seat == LANDLORD)
    begin(game, bottom)
    return piles


@inner
def _shuffled_piles(cards: int) -> Words:
    piles = np.zeros(4, np.int64)
    room = [DEALT, DEALT, DEALT, cards - 3 * DEALT]
    for card in range(cards):
        place, pile = int(np.random.random() * (cards - card)), 0
        while place >= room[pile]:
            place -= room[pile]
            pile += 1
        room[pile] -= 1
        piles[pile] += 1 << 4 * (card // 4 if card < 52 else card - 52 + SUITED_RANKS)
    return piles


@inner
def _with_wilds(cards: int, wild_rank: int) -> int:
    wilds: int = 0 if wild_rank == NONE else count_of(cards, wild_rank)
    return cards - (wilds << 4 * wild_rank) + wilds * ONE_WILD


@inner
def _strength(hand: int) -> int:
    points: int = 4 * bombs_in(hand) + 3 * wilds_in(hand)
    for rank in range(RANKS - 4, RANKS):  # from the ace up
        points += (rank - 10) * count_of(hand, rank)
    return points
