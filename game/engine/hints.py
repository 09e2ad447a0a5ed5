"""Help for a player: what to play, and which cards are still out."""

from game.engine.cards import RANK_OF, SMALL_JOKER, Rank
from game.engine.moves import Holding, Move, Play
from game.engine.view import View


def hints(view: View) -> list[Play]:
    """Each legal combination, with its cheapest wings; the cheapest play comes first."""
    holding, held = view.holding(), len(view.cards)
    moves = view.moves(cheapest_wings=True)
    moves.sort(
        key=lambda move: (
            move.combination.size != held,
            bool(move.combination.power),
            move.wilds,
            _damage(holding, move),
            move.combination.power,
            _lowest_of_body(move),
            -move.combination.size,
        )
    )
    # Cards that can be read in several ways are offered once.
    plays: dict[frozenset[str], Play] = {}
    for play in map(holding.play, moves):
        plays.setdefault(frozenset(play.cards), play)
    return list(plays.values())


def unseen_ranks(view: View) -> tuple[int, ...]:
    """How many cards of each rank are neither the viewer's nor played: the card counter."""
    deck, played = view.rules.deck, [event.play.cards for event in view.history if event.play]
    counts = [0] * (RANK_OF[deck[-1]] + 1)
    for card in set(deck).difference(view.cards, *played):
        counts[RANK_OF[card]] += 1
    return tuple(counts)


def _damage(holding: Holding, move: Move) -> int:
    """The size of the largest set that the move breaks up. The rocket counts as a bomb."""
    counts = holding.counts
    broken = [counts[rank] for rank in set(move.ranks) if counts[rank] > move.ranks.count(rank)]
    jokers_played = sum(rank >= SMALL_JOKER for rank in move.ranks)
    breaks_rocket = jokers_played == 1 and all(counts[SMALL_JOKER:])
    return 4 if breaks_rocket else max(broken, default=0)


def _lowest_of_body(move: Move) -> Rank:
    top, width = move.combination.rank, move.ranks.count(move.combination.rank)
    return top if width > 2 else min(move.ranks)
