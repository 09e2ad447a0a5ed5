"""Two open hands, as ranks: suits never matter to who goes out first."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Self

from game.engine import Action, Do, State
from game.engine.cards import DECK, RANK_OF, Cards
from game.engine.combinations import Combination
from game.engine.moves import Holding, Ranks
from game.engine.rules import Rules

PASS: Ranks = ()
RULE_SHEET = Rules.of("classic", challenge=False, reveal=False)  # an ending has no stakes


@dataclass(frozen=True, slots=True)
class Position:
    """An ending as the player to move sees it. Hands and moves run from low to high."""

    mine: Ranks
    theirs: Ranks
    to_beat: Ranks = PASS
    rules: Rules = RULE_SHEET

    @property
    def is_over(self) -> bool:
        """Says whether the other player has just gone out."""
        return not self.theirs

    def moves(self) -> list[Ranks]:
        """Lists the engine's moves, and then the pass if there is a play to beat."""
        to_beat = combination_of(self.to_beat, self.rules)
        found = Holding(cards_of(self.mine)).moves(self.rules, to_beat=to_beat)
        return [tuple(sorted(move.ranks)) for move in found] + [PASS] * bool(self.to_beat)

    def after(self, move: Ranks) -> Self:
        """Makes a legal move, and returns the position as the other player then sees it."""
        return replace(self, mine=self.theirs, theirs=without(self.mine, move), to_beat=move)


def ending_of(state: State) -> Position:
    """Gives the position of seats 0 and 1, as the one that is being asked sees it."""
    seat, plays = state.waiting[0], [event.play for event in state.history if event.play]
    to_beat = ranks_of(plays[-1].cards) if state.to_beat else PASS
    mine, theirs = ranks_of(state.hands[seat]), ranks_of(state.hands[1 - seat])
    return Position(mine, theirs, to_beat, state.rules)


def action_for(state: State, move: Ranks) -> Action:
    seat = state.waiting[0]
    return Action(seat, Do.PLAY if move else Do.PASS, cards_of(move, state.hands[seat]))


def rules_with(*, four_with_two: bool, loose_wings: bool) -> Rules:
    return replace(RULE_SHEET, four_with_two=four_with_two, loose_wings=loose_wings)


def without(hand: Ranks, move: Ranks) -> Ranks:
    return tuple((Counter(hand) - Counter(move)).elements())


def cards_of(ranks: Ranks, deck: Cards = DECK) -> Cards:
    """Picks the first cards in the deck that have those ranks."""
    wanted, cards = Counter(ranks), []
    for card in deck:
        if wanted[RANK_OF[card]]:
            wanted[RANK_OF[card]] -= 1
            cards.append(card)
    return tuple(cards)


def ranks_of(cards: Cards) -> Ranks:
    return tuple(sorted(RANK_OF[card] for card in cards))


def combination_of(ranks: Ranks, rules: Rules) -> Combination | None:
    """Finds the combination that these natural cards make; there is at most one."""
    if not ranks:
        return None
    moves = Holding(cards_of(ranks)).moves(rules, size=len(ranks))
    return next((move.combination for move in moves), None)
