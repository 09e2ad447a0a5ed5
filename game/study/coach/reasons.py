"""Why one move is worse than another, where that can be shown from the mover's own view.

A reason is a fact that holds for the move made and not for the better one. They are tried in the
order in which they stand here, the most telling first. A move of None is a pass.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum
from itertools import chain
from typing import NamedTuple

from game.bots.cards.from_view import seat_of, spare_in
from game.bots.tactics import teamwork
from game.bots.tactics.enemy import enemy_of, rank_alone
from game.engine import Do, View
from game.engine.cards import BIG_JOKER, RANK_OF, SMALL_JOKER, TWO, Card, Cards, Rank, is_wild
from game.engine.combinations import Combination, Kind
from game.engine.moves import Holding, Play
from game.engine.state import Event
from game.engine.view import ALERT_AT
from game.solver.position import cards_of
from game.study.coach.fewest import fewest_plays
from game.study.review import is_sure_win

_CHAINS = (Kind.STRAIGHT, Kind.PAIR_CHAIN, Kind.TRIO_CHAIN)
_TEN = RANK_OF["TS"]


class Fault(StrEnum):
    """A kind of mistake. Reviews store these values."""

    MISSED_WAY_OUT = "missed_way_out"
    LAST_CARDS = "last_cards"
    LET_ENEMY_LEAD = "let_enemy_lead"
    PARTNERS_TRICK = "partners_trick"
    PARTNERS_LAST_CARD = "partners_last_card"
    MISSED_SURE_WIN = "missed_sure_win"
    SPLIT_BOMB = "split_bomb"
    EARLY_BOMB = "early_bomb"
    BROKE_CHAIN = "broke_chain"
    SPLIT_SET = "split_set"
    LOW_BLOCK = "low_block"
    OVERSPENT = "overspent"
    SPENT_HIGH = "spent_high"
    GAVE_UP_LEAD = "gave_up_lead"
    MORE_PLAYS = "more_plays"
    PASSED = "passed"
    SPENT_WILD = "spent_wild"
    HIGH_WINGS = "high_wings"
    MISSED_RIDE = "missed_ride"
    LED_HIGH = "led_high"
    EASY_TO_BEAT = "easy_to_beat"
    NO_WAY_BACK = "no_way_back"
    KEPT_LOW = "kept_low"
    FEWER_CARDS = "fewer_cards"
    KEPT_BOSS = "kept_boss"
    TOO_BOLD = "too_bold"
    TOO_TIMID = "too_timid"


class Reason(NamedTuple):
    fault: Fault
    cards: Cards = ()  # those of the mover's that it is about
    left: int = 0  # a number of cards, mostly those that someone still had to play
    plays: int | None = None  # that the hand takes; after a split, those that it added


def reason_for(view: View, made: Play | None, better: Play | None) -> Reason | None:
    if not _to_go(view, better):
        return Reason(Fault.MISSED_WAY_OUT)
    if not made:
        return _of_a_pass(view, better) if better else None
    groups = (_of_the_moment, _of_what_it_broke, _of_what_it_spent, _of_the_trick, _of_what_is_left)
    return next(chain.from_iterable(group(view, made, better) for group in groups), None)


def reason_for_stake(view: View, made: Event, better: Event) -> Reason:
    fault = Fault.TOO_BOLD if daring(made) > daring(better) else Fault.TOO_TIMID
    can_count = _natural(view) == view.cards and not view.conceded
    return Reason(fault, plays=fewest_plays(view.cards, view.rules) if can_count else None)


def daring(answer: Event) -> tuple[bool, int, int]:
    """Order the answers to a question about the stake, from a pass up."""
    return answer.do is not Do.PASS, answer.points, answer.times


def _of_a_pass(view: View, better: Play) -> Reason:
    assert view.to_beat
    assert view.last_player is not None
    is_partners, left = teamwork.is_partners_trick(view), view.to_go[view.last_player]
    if not is_partners and left <= ALERT_AT:
        return Reason(Fault.LET_ENEMY_LEAD, left=left)
    if is_sure_win(view, better):
        return Reason(Fault.MISSED_SURE_WIN)
    if is_partners and _is_low_block(view, view.to_beat, better):
        return Reason(Fault.LOW_BLOCK)
    return Reason(Fault.MISSED_RIDE, better.cards) if is_partners else Reason(Fault.PASSED)


def _of_the_moment(view: View, made: Play, better: Play | None) -> Iterator[Reason]:
    if not better:
        if teamwork.is_partners_trick(view):
            yield Reason(Fault.PARTNERS_TRICK)
        return
    risk = enemy_of(view).chance_of_going_out
    if risk(made.combination) > risk(better.combination):
        yield Reason(Fault.LAST_CARDS, left=made.combination.size)
    if teamwork.can_let_partner_out(view) and len(better.cards) == 1:
        is_harder = len(made.cards) > 1 or made.combination.rank > better.combination.rank
        if is_harder and any(rank_alone(card) > better.combination.rank for card in _unseen(view)):
            yield Reason(Fault.PARTNERS_LAST_CARD)
    if is_sure_win(view, better):
        yield Reason(Fault.MISSED_SURE_WIN)


def _of_what_it_broke(view: View, made: Play, better: Play | None) -> Iterator[Reason]:
    jokers = tuple(card for card in view.cards if RANK_OF[card] in (SMALL_JOKER, BIG_JOKER))
    split = [each for each in _sets(view) if _splits(made, each) and not _splits(better, each)]
    yield from (Reason(Fault.SPLIT_BOMB, cards) for cards in split if len(cards) == 4)
    if _splits(made, jokers) and not _splits(better, jokers):
        yield Reason(Fault.SPLIT_BOMB, jokers)
    if made.combination.power and not (better and better.combination.power):
        yield Reason(Fault.EARLY_BOMB, left=_to_go(view, made))
    extra = None if made.combination.kind in _CHAINS else _extra_plays(view, made, better)
    # It must leave more plays than the better play does, or no fewer than a pass.
    if extra is not None and extra >= bool(better):
        yield from (Reason(Fault.BROKE_CHAIN, cards) for cards in _broken(view, made, better))
        yield from (Reason(Fault.SPLIT_SET, cards, plays=extra) for cards in split)


def _of_what_it_spent(view: View, made: Play, better: Play | None) -> Iterator[Reason]:
    natural = _natural(view)
    wild = tuple(card for card in view.cards if card not in natural)
    high = tuple(card for card in natural if RANK_OF[card] >= TWO)
    if better and _is_low_block(view, made.combination, better):
        yield Reason(Fault.LOW_BLOCK)
    if _spent(made, wild) and not _spent(better, wild):
        yield Reason(Fault.SPENT_WILD)
    if view.to_beat and better and made.combination.beats(better.combination):
        yield Reason(Fault.OVERSPENT)
    if _spent(made, high) and not _spent(better, high):
        yield Reason(Fault.SPENT_HIGH, _spent(made, high), _to_go(view, made))
    if better and (wings := _higher_wings(made, better)) and not set(wings).intersection(wild):
        yield Reason(Fault.HIGH_WINGS, wings)


def _of_the_trick(view: View, made: Play, better: Play | None) -> Iterator[Reason]:
    if not better:
        return
    can_beat = enemy_of(view).can_beat
    if can_beat(made.combination) and not can_beat(better.combination):
        yield Reason(Fault.GAVE_UP_LEAD)
    if (_extra_plays(view, made, better) or 0) > 0:
        yield Reason(Fault.MORE_PLAYS)
    if _is_alike_and_higher(made, better):
        yield Reason(Fault.LED_HIGH)
    to_made, to_better = _plain_answers(view, made), _plain_answers(view, better)
    if to_made and not to_better and not better.combination.power:
        yield Reason(Fault.KEPT_BOSS)
    if to_made - to_better and _is_alike_and_higher(better, made):
        yield Reason(Fault.EASY_TO_BEAT)


def _of_what_is_left(view: View, made: Play, better: Play | None) -> Iterator[Reason]:
    best = _all_of(max, _natural(view))
    if _spent(made, best) and not _spent(better, best):
        yield Reason(Fault.SPENT_HIGH, _spent(made, best), _to_go(view, made))
    if not better:
        return
    is_plain_lead = not view.to_beat and not made.combination.power
    if is_plain_lead and _can_take_back(view, better) and not _can_take_back(view, made):
        yield Reason(Fault.NO_WAY_BACK)
    low = _all_of(min, tuple(card for card in _natural(view) if card not in made.cards))
    if low and RANK_OF[low[0]] <= _TEN and RANK_OF[low[0]] not in _ranks(_rest(view, better)):
        yield Reason(Fault.KEPT_LOW, low)
    if (more := len(better.cards) - len(made.cards)) > 0:
        yield Reason(Fault.FEWER_CARDS, left=more)


def _is_low_block(view: View, standing: Combination, better: Play) -> bool:
    """Whether the landlord is next, and faces a low single or pair where it could be higher."""
    is_next = view.rules.seat_after(seat_of(view)) == view.landlord
    is_alike = len(better.cards) <= 2 and standing.kind is better.combination.kind
    return is_next and is_alike and standing.rank < min(_TEN + 1, better.combination.rank)


def _broken(view: View, made: Play, better: Play | None) -> Iterator[Cards]:
    """Yield the chains that it breaks and the better move plays or keeps, the longest first."""
    natural = Holding(_natural(view))
    moves = natural.moves(view.rules, cheapest_wings=True)
    chains = [move for move in moves if move.combination.kind in _CHAINS]
    for move in sorted(chains, key=lambda move: -len(move.ranks)):
        needed = Counter(move.ranks)
        is_played = better is not None and better.combination == move.combination
        is_kept = is_played or needed <= _ranks(_rest(view, better))
        if is_kept and not any(needed <= _ranks(part) for part in (made.cards, _rest(view, made))):
            yield natural.play(move).cards


def _higher_wings(made: Play, better: Play) -> Cards:
    """List the wings of a play for which the same play could take lower ones."""
    dropped = _ranks(made.cards) - _ranks(better.cards)
    # A card that a wild one stands in for, in the better move, is no wing.
    are_wings = dropped and dropped <= Counter(made.ranks) - Counter(better.ranks)
    if made.combination != better.combination or not are_wings:
        return ()
    is_lower = max(_ranks(better.cards) - _ranks(made.cards)) < min(dropped)
    return cards_of(tuple(dropped.elements()), made.cards) if is_lower else ()


def _can_take_back(view: View, play: Play) -> bool:
    rest = Holding(_rest(view, play), view.wild_rank)
    moves = rest.moves(view.rules, to_beat=play.combination, cheapest_wings=True)
    return any(not move.combination.power for move in moves)


def _all_of(extreme: Callable[[Iterable[Rank]], Rank], cards: Cards) -> Cards:
    """Pick the cards of the highest or the lowest rank."""
    return tuple(card for card in cards if RANK_OF[card] == extreme(_ranks(cards)))


def _rest(view: View, play: Play | None) -> Cards:
    return tuple(card for card in view.cards if not play or card not in play.cards)


def _to_go(view: View, play: Play | None) -> int:
    return max(0, len(_rest(view, play)) - spare_in(view, seat_of(view)))


def _spent(play: Play | None, cards: Cards) -> Cards:
    return tuple(card for card in cards if play and card in play.cards)


def _natural(view: View) -> Cards:
    return tuple(card for card in view.cards if not is_wild(card, view.wild_rank))


def _unseen(view: View) -> set[Card]:
    return set(view.rules.deck).difference(view.cards, *(play.cards for _, play in view.plays()))


def _plain_answers(view: View, play: Play) -> set[Combination]:
    """Find what the other side might beat a play with, short of a bomb."""
    enemy = enemy_of(view)
    answers = Holding(enemy.cards, view.wild_rank).moves(
        view.rules, to_beat=play.combination, cheapest_wings=True
    )
    found = {answer.combination for answer in answers}
    return {each for each in found if not each.power and each.size <= max(enemy.counts)}


def _is_alike_and_higher(play: Play, other: Play) -> bool:
    return not play.combination.power and play.combination.beats(other.combination)


def _ranks(cards: Cards) -> Counter[Rank]:
    return Counter(RANK_OF[card] for card in cards)


def _sets(view: View) -> list[Cards]:
    """List the pairs, trios and fours in the hand."""
    natural = _natural(view)
    ranks = [rank for rank, count in _ranks(natural).items() if count > 1]
    return [tuple(card for card in natural if RANK_OF[card] == rank) for rank in ranks]


def _splits(play: Play | None, cards: Cards) -> bool:
    return 0 < len(_spent(play, cards)) < len(cards)


def _extra_plays(view: View, made: Play, better: Play | None) -> int | None:
    """Count how many more plays are left by the move made. Wild cards defy counting."""
    if not all(card in _natural(view) for card in _rest(view, made) + _rest(view, better)):
        return None
    spare = spare_in(view, seat_of(view))
    by_made, by_better = (fewest_plays(_rest(view, p), view.rules, spare) for p in (made, better))
    return by_made - by_better
