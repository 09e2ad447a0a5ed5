"""The card counter."""

from game.engine.cards import RANK_OF
from game.engine.view import View


def unseen_ranks(view: View) -> tuple[int, ...]:
    """How many cards of each rank are neither the viewer's nor played."""
    deck, played = view.rules.deck, [event.play.cards for event in view.history if event.play]
    counts = [0] * (RANK_OF[deck[-1]] + 1)
    for card in set(deck).difference(view.cards, *played):
        counts[RANK_OF[card]] += 1
    return tuple(counts)
