"""From the engine's view to packed cards, and from a packed choice back to an action."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from game.bots.cards.packed import NATURALS, ONE_WILD, PASS, RANKS, pattern_of, without
from game.bots.cards.situation import (
    ADDING,
    AUCTION,
    DEALT,
    DOUBLING,
    NO_WILDS,
    NOBODY,
    NONE,
    OPENING,
    PLAY,
    RUNS,
    WILD_CARD,
    WILD_RANK,
    House,
    Situation,
    after_turn,
    after_unrecorded,
    before_play,
    bombs_after,
    fresh_facts,
)
from game.engine import Action, Do, Phase, Rules, View
from game.engine.cards import RANK_OF, Card, Rank, is_wild
from game.engine.combinations import SHAPES, Combination, Kind
from game.engine.moves import Holding, Move
from game.engine.rules import Dealing, Mode, Wild

SHORT_HAND = 10  # beyond this, wild cards can make thousands of aeroplanes
_WILDS = {Wild.NONE: NO_WILDS, Wild.CARD: WILD_CARD, Wild.RANK: WILD_RANK}
_SCORINGS = {Mode.CLASSIC: DOUBLING, Mode.HAPPY: RUNS, Mode.TOURNAMENT: ADDING, Mode.TWO: DOUBLING}
_SHAPES = {(shape.kind, shape.size): shape for shape in SHAPES}
_ONE_OF_RANK = [1 << 4 * rank for rank in range(RANKS)]


class Option(NamedTuple):
    """A legal move, or with no `move` a pass."""

    cards: int
    pattern: int
    move: Move | None


PASSING = Option(0, PASS, None)


def seat_of(view: View) -> int:
    if view.seat is None:
        raise ValueError("A spectator has no cards to judge.")
    return view.seat


def spare_in(view: View, seat: int) -> int:
    """Counts the cards that a seat may still hold when it wins."""
    return view.counts[seat] - view.to_go[seat]


def pack(cards: Iterable[Card], wild_rank: Rank | None) -> int:
    return sum(
        ONE_WILD if is_wild(card, wild_rank) else _ONE_OF_RANK[RANK_OF[card]] for card in cards
    )


@cache
def pattern_for(combination: Combination) -> int:
    if combination.kind is Kind.ROCKET:
        return pattern_of(combination.rank, 1, 2, 0, combination.power)
    shape = _SHAPES[combination.kind, combination.size]
    lowest = combination.rank - shape.length + 1
    return pattern_of(lowest, shape.length, shape.width, shape.wing_width, int(combination.power))


def options_in(view: View, *, cheapest_wings: bool = False) -> list[Option]:
    return _options(view, view.moves(cheapest_wings=cheapest_wings))


def shortlist_in(view: View) -> list[Option]:
    """Lists the options, but in a long hand gives one that needs a wild card one set of wings."""
    holding, rules, to_beat = view.holding(), view.rules, view.to_beat
    if wings_are_few(holding):
        return _options(view, holding.moves(rules, to_beat=to_beat))
    natural = Holding(set(view.cards).difference(holding.wild))
    cheapest = holding.moves(rules, to_beat=to_beat, cheapest_wings=True)
    return _options(
        view, [*natural.moves(rules, to_beat=to_beat), *(m for m in cheapest if m.wilds)]
    )


def wings_are_few(holding: Holding) -> bool:
    return not holding.wild or sum(holding.counts) + len(holding.wild) <= SHORT_HAND


def _options(view: View, moves: Iterable[Move]) -> list[Option]:
    hand = pack(view.cards, view.wild_rank)
    options = [PASSING] if view.to_beat else []
    for move in moves:
        cards = sum(map(_ONE_OF_RANK.__getitem__, move.ranks))
        if move.wilds:
            cards += move.wilds * ONE_WILD - without(cards, hand)
        options.append(Option(cards, pattern_for(move.combination), move))
    return options


def way_out(view: View, options: list[Option]) -> Option | None:
    """Finds a play that wins at once, if there is one: as a bomb if it can be one."""
    to_go = view.to_go[seat_of(view)]
    ways_out = (each for each in options if each.move and each.move.combination.size >= to_go)
    return max(ways_out, key=lambda option: option.pattern, default=None)


def action_for(view: View, option: Option) -> Action:
    return view.action_for(option.move) if option.move else Action(seat_of(view), Do.PASS)


def situation_of(view: View) -> Situation:
    """Packs what the seat knows during card play."""
    seat, landlord, wild_rank = seat_of(view), view.landlord, view.wild_rank
    assert landlord is not None
    opening, players = opening_of(view), len(view.counts)
    seats = [fresh_facts(DEALT, 0)] * players
    seats[landlord] = fresh_facts(DEALT + len(view.bottom), pack(view.bottom, wild_rank) & NATURALS)
    trick, holder, bombs, scoring = PASS, landlord, 0, opening.house.scoring
    for event in view.history:
        if event.phase is Phase.PLAYING and event.do in (Do.PLAY, Do.PASS):
            cards = pack(event.play.cards, wild_rank) if event.play else 0
            pattern = pattern_for(event.play.combination) if event.play else PASS
            is_enemys = landlord in (event.seat, holder)
            seats[event.seat] = after_turn(seats[event.seat], cards, pattern, trick, is_enemys)
            holder = event.seat if event.play else holder
            if event.play or (event.seat + 1) % players == holder:
                trick, bombs = pattern, bombs_after(scoring, bombs, pattern)
        elif event.play:  # all that the seat played before a position that was entered by hand
            seats[event.seat] = after_unrecorded(
                seats[event.seat], pack(event.play.cards, wild_rank)
            )
    if opening.revealed:
        seats[landlord] = seats[landlord]._replace(known=_landlords_cards(view) & NATURALS)
    return opening._replace(
        stage=PLAY,
        unseen=opening.unseen - sum(each.played for each in seats),
        trick=trick,
        holder=(holder - seat) % players if view.to_beat else NOBODY,
        bombs=bombs,
        own=seats[seat],
        next=seats[(seat + 1) % players],
        previous=seats[seat - 1],
    )


def opening_of(view: View) -> Situation:
    """Packs what the seat knows once there is a landlord, as if no card had been played."""
    assert view.landlord is not None
    return before_play(
        OPENING,
        house_of(view.rules, view.conceded),
        NONE if view.wild_rank is None else view.wild_rank,
        int(_is_revealed(view)),
        (seat_of(view) - view.landlord) % len(view.counts),
        pack(view.cards, view.wild_rank),
        _landlords_cards(view),
    )


def auction_of(view: View, role: int, conceded: int = 0) -> Situation:
    """Packs the 17 cards as dealt, were the seat to get that role."""
    house = house_of(view.rules, conceded)
    return before_play(AUCTION, house, NONE, 0, role, pack(view.cards, None), 0)


def house_of(rules: Rules, conceded: int = 0) -> House:
    return House(
        _WILDS[rules.wild],
        int(rules.four_with_two),
        int(rules.loose_wings),
        int(rules.deal is Dealing.CLUMPED),
        _SCORINGS[rules.mode],
        len(rules.seats),
        conceded,
    )


def _is_revealed(view: View) -> bool:
    return any(event.do is Do.REVEAL for event in view.history)


def _landlords_cards(view: View) -> int:
    """Packs those of the landlord's cards that everyone has seen."""
    assert view.landlord is not None
    shown = view.hands[view.landlord] if _is_revealed(view) else view.bottom
    return pack(shown or (), view.wild_rank)
