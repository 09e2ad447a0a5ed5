"""The mix of rules and deals that self-play learns from."""

import numpy as np

from game.bots.cards.packed import ONE_WILD, RANKS, SUITED_RANKS, count_of, wilds_in
from game.bots.cards.play_count import bombs_in
from game.bots.cards.situation import (
    ADDING,
    BOTTOM,
    DEALT,
    DOUBLING,
    LANDLORD,
    LOWEST_FOR_TWO,
    NO_WILDS,
    NONE,
    RUNS,
    WILD_CARD,
    WILD_RANK,
)
from game.bots.neural.network import Words
from game.bots.training.compiling import compiled, inner
from game.bots.training.simulator import Game, begin
from game.engine.dealing import OUT_OF, STICKS

WILD_CARD_SHARE = 0.08
WILD_RANK_SHARE = 0.1
CLUMPED_SHARE = 0.08
FOUR_WITH_TWO_SHARE = 0.3
LOOSE_WINGS_SHARE = 0.2
HAPPY_SHARE = 0.25
TOURNAMENT_SHARE = 0.15
REVEALED_SHARE = 0.05
USUAL_SHARE = 0.7  # of a room's deals that get the options which that room has by default
CONCESSIONS = (0, 0, 0, 1, 1, 1, 2, 2, 3, 4)  # drawn whatever the hands, which the auction tells of


@compiled
def draw_rules(game: Game) -> None:
    """Draws the rules of a game whose number of players is set."""
    if game.players == 2:
        _draw_rules_for_two(game)
    else:
        _draw_rules_for_three(game)


@inner
def _draw_rules_for_two(game: Game) -> None:
    is_usual = np.random.random() < USUAL_SHARE
    game.four_with_two = is_usual or np.random.random() < FOUR_WITH_TWO_SHARE
    game.loose_wings = is_usual or np.random.random() < LOOSE_WINGS_SHARE
    game.wild, game.scoring = NO_WILDS, DOUBLING
    game.conceded = CONCESSIONS[int(np.random.random() * len(CONCESSIONS))]


@inner
def _draw_rules_for_three(game: Game) -> None:
    draw = np.random.random()
    game.wild = NO_WILDS
    if draw < WILD_CARD_SHARE + WILD_RANK_SHARE:
        game.wild = WILD_CARD if draw < WILD_CARD_SHARE else WILD_RANK
    game.clumped = np.random.random() < CLUMPED_SHARE
    game.four_with_two = np.random.random() < FOUR_WITH_TWO_SHARE
    game.loose_wings = np.random.random() < LOOSE_WINGS_SHARE
    game.revealed = np.random.random() < REVEALED_SHARE
    draw = np.random.random()
    is_happy = draw < HAPPY_SHARE and game.wild != WILD_CARD
    game.scoring = RUNS if is_happy else ADDING if draw > 1 - TOURNAMENT_SHARE else DOUBLING
    is_livelier = game.wild == WILD_RANK or (game.clumped and game.wild == NO_WILDS)
    if is_livelier and np.random.random() < USUAL_SHARE:
        game.scoring, game.four_with_two, game.loose_wings = RUNS, 1, game.clumped


@compiled
def deal(game: Game, strongest_is_landlord: bool) -> Words:
    """Begins a game whose rules are set. Returns the hands and the bottom, no rank yet wild."""
    game.wild_rank = int(np.random.random() * SUITED_RANKS) if game.wild == WILD_RANK else NONE
    if game.players == 2:
        piles = _piles_for_two()
        game.aside, piles[2] = piles[2], 0
    else:
        piles = _shuffled_piles(54 + (game.wild == WILD_CARD), game.clumped)
    for seat in range(1, game.players):
        if strongest_is_landlord and _strength(piles[seat]) > _strength(piles[LANDLORD]):
            piles[seat], piles[LANDLORD] = piles[LANDLORD], piles[seat]
    bottom = _with_wilds(piles[3], game.wild_rank)
    for seat in range(3):
        game.hands[seat] = _with_wilds(piles[seat], game.wild_rank) + bottom * (seat == LANDLORD)
    begin(game, bottom)
    return piles


@inner
def _shuffled_ranks(first: int, end: int) -> Words:
    """Shuffles the cards from `first` up to `end` of the full deck in order."""
    deck = np.empty(end - first, np.int64)
    for count, card in enumerate(range(first, end)):
        place = int(np.random.random() * (count + 1))
        deck[count] = deck[place]
        deck[place] = card // 4 if card < 52 else card - 52 + SUITED_RANKS
    return deck


@inner
def _piles_for_two() -> Words:
    """Deals two hands, the cards set aside and the bottom."""
    deck, piles = _shuffled_ranks(4 * LOWEST_FOR_TWO, 54), np.zeros(4, np.int64)
    for place in range(len(deck)):
        piles[place // DEALT if place < len(deck) - BOTTOM else 3] += 1 << 4 * deck[place]
    return piles


@inner
def _shuffled_piles(cards: int, is_clumped: int) -> Words:
    deck = _shuffled_ranks(0, cards)
    for place in range(1, cards * is_clumped):
        if np.random.random() < STICKS / OUT_OF:
            for like in range(place, cards):
                if deck[like] == deck[place - 1]:
                    deck[place], deck[like] = deck[like], deck[place]
                    break
    piles = np.zeros(4, np.int64)
    cut, turn = int(np.random.random() * cards), int(np.random.random() * 3)
    for place in range(cards):
        pile = (place // DEALT + turn) % 3 if place < 3 * DEALT else 3
        piles[pile] += 1 << 4 * deck[(place + cut) % cards]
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
