"""What a chosen set of cards means."""

from dataclasses import replace

from game.engine.cards import TWO, Cards, Rank, is_wild
from game.engine.combinations import Combination, Kind
from game.engine.moves import Holding, Move, Play, Ranks, bomb_power
from game.engine.refusals import IllegalAction, Refusal
from game.engine.rules import Rules


def read(
    cards: Cards,
    stand_ins: Ranks,
    *,
    rules: Rules,
    wild_rank: Rank | None,
    to_beat: Combination | None,
) -> Play:
    """Finds the one legal play that these cards make, or raises IllegalAction.

    `stand_ins` has a rank for each wild card, in the order of `cards`, or is empty.
    """
    if not cards:
        raise IllegalAction(Refusal.NO_CARDS)
    plays = _readings(cards, stand_ins, wild_rank, rules)
    if not plays:
        if _readings(cards, stand_ins, wild_rank, replace(rules, four_with_two=True)):
            raise IllegalAction(Refusal.NO_FOUR_WITH_TWO, option="four_with_two")
        is_loose = _readings(cards, stand_ins, wild_rank, replace(rules, loose_wings=True))
        raise IllegalAction(Refusal.NO_COMBINATION, option="loose_wings" if is_loose else "")
    legal = [play for play in plays if not to_beat or play.combination.beats(to_beat)]
    if len(legal) > 1:
        legal.sort(key=lambda play: (play.combination.power, play.combination.rank), reverse=True)
        raise IllegalAction(Refusal.AMBIGUOUS, tuple(legal))
    if not legal:
        assert to_beat
        kinds = {play.combination.kind for play in plays}
        is_alike = to_beat.kind in kinds and to_beat.size == len(cards)
        raise IllegalAction(Refusal.TOO_LOW if is_alike or to_beat.power else Refusal.WRONG_KIND)
    return legal[0]


def stand_ins_of(play: Play, wild_rank: Rank | None) -> Ranks:
    pairs = zip(play.cards, play.ranks, strict=True)
    return tuple(rank for card, rank in pairs if is_wild(card, wild_rank))


def _readings(cards: Cards, stand_ins: Ranks, wild_rank: Rank | None, rules: Rules) -> list[Play]:
    holding = Holding(cards, wild_rank)
    if stand_ins:
        _fix_wilds(holding, cards, stand_ins)
    moves = holding.moves(rules, size=len(cards), cheapest_wings=True)
    return [holding.play(_graded(move, len(stand_ins)) if stand_ins else move) for move in moves]


def _fix_wilds(holding: Holding, cards: Cards, stand_ins: Ranks) -> None:
    """Turns each wild card into a natural one of the rank that was named for it."""
    wilds = [card for card in cards if card in holding.wild]
    own_rank_only = holding.wild_rank is not None and len(wilds) == len(cards)
    allowed = [holding.wild_rank] if own_rank_only else range(TWO + 1)
    if len(stand_ins) != len(wilds) or any(rank not in allowed for rank in stand_ins):
        raise IllegalAction(Refusal.WRONG_STAND_IN)
    holding.wild.clear()
    for card, rank in zip(wilds, stand_ins, strict=True):
        holding.natural[rank].append(card)
        holding.counts[rank] += 1


def _graded(move: Move, wilds: int) -> Move:
    if move.combination.kind is not Kind.BOMB:
        return move
    return move._replace(combination=move.combination._replace(power=bomb_power(wilds)))
