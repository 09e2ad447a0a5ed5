"""What one seat, or a spectator, may know. Templates and bots get nothing else."""

from typing import NamedTuple

from game.engine.actions import Action, Do
from game.engine.cards import RANK_OF, Card, Cards, Rank, as_held
from game.engine.choices import offers, open_bids, refusal
from game.engine.combinations import Combination
from game.engine.moves import Holding, Move, Play
from game.engine.rules import Rules
from game.engine.settlement import Settlement, settle
from game.engine.stakes import Factor
from game.engine.state import Event, Phase, State
from game.engine.variants import variant_of

ALERT_AT = 2  # cards to go


class View(NamedTuple):
    """A hand as one viewer sees it. Cards that are not shown are None in `hands`."""

    rules: Rules
    seat: int | None
    phase: Phase
    question: int
    waiting: tuple[int, ...]
    offers: frozenset[Do]
    bids: tuple[int, ...]
    hands: tuple[Cards | None, ...]
    counts: tuple[int, ...]
    first: int | None
    face_up: Card | None
    landlord: int | None
    bottom: Cards
    wild_rank: Rank | None
    history: tuple[Event, ...]
    to_beat: Combination | None
    last_player: int | None
    autoplay: tuple[bool, ...]
    factors: tuple[Factor, ...]
    settlement: Settlement | None
    conceded: int  # the cards that a farmer need not play (让牌)
    to_go: tuple[int, ...]  # by seat, the cards that it must still play to win
    aside: Cards  # those that nobody was dealt, once the hand is over

    @property
    def cards(self) -> Cards:
        return () if self.seat is None else self.hands[self.seat] or ()

    def holding(self) -> Holding:
        return Holding(self.cards, self.wild_rank)

    def moves(self, *, cheapest_wings: bool = False) -> list[Move]:
        """Lists what the viewer's cards can play on the trick as it stands."""
        holding = self.holding()
        return list(holding.moves(self.rules, to_beat=self.to_beat, cheapest_wings=cheapest_wings))

    def has_a_move(self) -> bool:
        return any(self.holding().moves(self.rules, to_beat=self.to_beat, cheapest_wings=True))

    def action_for(self, move: Move) -> Action:
        assert self.seat is not None
        return Action.playing(self.seat, self.holding().play(move), self.wild_rank)

    def plays(self) -> list[tuple[int, Play]]:
        return [(event.seat, event.play) for event in self.history if event.play]


def view_of(state: State, seat: int | None, *, dealt: int | None = None) -> View:
    """Builds a seat's view, or with None a spectator's.

    While a happy deal runs, `dealt` says how many cards each seat has so far.
    """
    is_dealing = dealt is not None
    if is_dealing:
        state = _as_dealt(state, dealt)
    elif state.phase is Phase.DOUBLING:
        state = _without_others_doubling(state, seat)
    is_finished = state.phase is Phase.FINISHED
    shown = {seat, *(event.seat for event in state.events(Do.REVEAL))}
    return View(
        rules=state.rules,
        seat=seat,
        phase=Phase.DEALING if is_dealing else state.phase,
        question=state.question,
        waiting=() if is_dealing else state.waiting,
        offers=_offers(state, seat, dealt),
        bids=open_bids(state) if state.phase is Phase.BIDDING else (),
        hands=tuple(
            as_held(state.hands[each], state.wild_rank) if is_finished or each in shown else None
            for each in state.rules.seats
        ),
        counts=tuple(len(hand) for hand in state.hands),
        first=None if is_dealing else state.deal.first,
        face_up=state.deal.face_up,
        landlord=state.landlord,
        bottom=() if state.landlord is None else state.deal.bottom,
        wild_rank=state.wild_rank,
        history=state.history,
        to_beat=state.to_beat,
        last_player=state.last_player,
        autoplay=state.autoplay,
        factors=tuple(variant_of(state.rules).factors(state)),
        settlement=settle(state) if is_finished else None,
        conceded=state.conceded,
        to_go=tuple(map(state.to_go, state.rules.seats)),
        aside=set_aside(state) if is_finished else (),
    )


def from_seat(spectators: View, state: State, seat: int) -> View:
    """Builds a seat's view from a spectator's of the same state, once the card play has begun."""
    hands = list(spectators.hands)
    hands[seat] = as_held(state.hands[seat], state.wild_rank)
    return spectators._replace(seat=seat, hands=tuple(hands), offers=offers(state, seat))


def set_aside(state: State) -> Cards:
    """Lists the cards that are out of the game, which nobody may see until the hand ends."""
    if not state.rules.aside_size:
        return ()
    return as_held(set(state.rules.deck).difference(state.deal.bottom, *state.deal.hands))


def unseen_ranks(view: View) -> tuple[int, ...]:
    """Counts, for the card counter, the cards of each rank that are neither held nor played."""
    deck, played = view.rules.deck, [event.play.cards for event in view.history if event.play]
    counts = [0] * (RANK_OF[deck[-1]] + 1)
    for card in set(deck).difference(view.cards, *played):
        counts[RANK_OF[card]] += 1
    return tuple(counts)


def _as_dealt(state: State, dealt: int | None) -> State:
    """Winds back to the deal, before even a revealer has the bottom or the wild rank is drawn."""
    return state._replace(hands=tuple(hand[:dealt] for hand in state.deal.hands), landlord=None)


def _without_others_doubling(state: State, seat: int | None) -> State:
    """Hides the others' doubles, since all three choose at the same time."""
    secret = [event for event in state.answers(Phase.DOUBLING) if event.seat != seat]
    return state._replace(history=tuple(event for event in state.history if event not in secret))


def _offers(state: State, seat: int | None, dealt: int | None) -> frozenset[Do]:
    if seat is None:
        return frozenset()
    if dealt is None:
        return offers(state, seat)
    return frozenset() if refusal(state, seat, Do.REVEAL, dealt) else frozenset({Do.REVEAL})
