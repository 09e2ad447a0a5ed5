"""Why one move is worse than another, where that can be shown from the mover's own view.

Each test finds a fact that holds for the move made and not for the better one.
"""

from collections import Counter
from collections.abc import Callable
from enum import StrEnum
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


class Choice(NamedTuple):
    """The move that was made, and a better one. None is a pass."""

    view: View
    made: Play | None
    better: Play | None


def reason_for(choice: Choice) -> Reason | None:
    return next(filter(None, (test(choice) for test in _TESTS)), None)


def reason_for_stake(view: View, made: Event, better: Event) -> Reason:
    def daring(event: Event) -> tuple[bool, int, int]:
        return event.do is not Do.PASS, event.points, event.times

    fault = Fault.TOO_BOLD if daring(made) > daring(better) else Fault.TOO_TIMID
    can_count = _natural(view) == view.cards and not view.conceded
    return Reason(fault, plays=fewest_plays(view.cards, view.rules) if can_count else None)


def _missed_way_out(choice: Choice) -> Reason | None:
    return None if _to_go(choice.view, choice.better) else Reason(Fault.MISSED_WAY_OUT)


def _last_cards(choice: Choice) -> Reason | None:
    view, made, better = choice
    if not made or not better:
        return None
    risk = enemy_of(view).chance_of_going_out
    is_riskier = risk(made.combination) > risk(better.combination)
    return Reason(Fault.LAST_CARDS, left=made.combination.size) if is_riskier else None


def _let_enemy_lead(choice: Choice) -> Reason | None:
    if not _passed(choice):
        return None
    assert choice.view.last_player is not None
    left = choice.view.to_go[choice.view.last_player]
    return Reason(Fault.LET_ENEMY_LEAD, left=left) if left <= ALERT_AT else None


def _partners_trick(choice: Choice) -> Reason | None:
    is_so = teamwork.is_partners_trick(choice.view) and not choice.better
    return Reason(Fault.PARTNERS_TRICK) if is_so else None


def _partners_last_card(choice: Choice) -> Reason | None:
    view, made, better = choice
    if not made or not better or len(better.cards) > 1 or not teamwork.can_let_partner_out(view):
        return None
    is_harder = len(made.cards) > 1 or made.combination.rank > better.combination.rank
    may_go_out = any(rank_alone(card) > better.combination.rank for card in _unseen(view))
    return Reason(Fault.PARTNERS_LAST_CARD) if is_harder and may_go_out else None


def _missed_sure_win(choice: Choice) -> Reason | None:
    return Reason(Fault.MISSED_SURE_WIN) if is_sure_win(choice.view, choice.better) else None


def _split_bomb(choice: Choice) -> Reason | None:
    jokers = tuple(card for card in choice.view.cards if RANK_OF[card] in (SMALL_JOKER, BIG_JOKER))
    fours = [cards for cards in _sets(choice.view) if len(cards) == 4]
    for bomb in [*fours, jokers] if len(jokers) == 2 else fours:
        if _splits(choice.made, bomb) and not _splits(choice.better, bomb):
            return Reason(Fault.SPLIT_BOMB, bomb)
    return None


def _early_bomb(choice: Choice) -> Reason | None:
    view, made, better = choice
    if not made or not made.combination.power or (better and better.combination.power):
        return None
    return Reason(Fault.EARLY_BOMB, left=_to_go(view, made))


def _broke_chain(choice: Choice) -> Reason | None:
    view, made, better = choice
    left = _rest(view, made)
    if not made or made.combination.kind in _CHAINS or not _wastes_a_play(choice):
        return None
    natural = Holding(_natural(view))
    moves = natural.moves(view.rules, cheapest_wings=True)
    chains = [move for move in moves if move.combination.kind in _CHAINS]
    for chain in sorted(chains, key=lambda move: -len(move.ranks)):
        needed = Counter(chain.ranks)
        is_played = better is not None and better.combination == chain.combination
        is_kept = is_played or needed <= _ranks(_rest(view, better))
        if is_kept and not needed <= _ranks(left) and not needed <= _ranks(made.cards):
            return Reason(Fault.BROKE_CHAIN, natural.play(chain).cards)
    return None


def _split_set(choice: Choice) -> Reason | None:
    if not choice.made or choice.made.combination.kind in _CHAINS:
        return None
    for cards in _sets(choice.view):
        if _splits(choice.made, cards) and not _splits(choice.better, cards):
            is_so = _wastes_a_play(choice)
            return Reason(Fault.SPLIT_SET, cards, plays=_extra_plays(choice)) if is_so else None
    return None


def _low_block(choice: Choice) -> Reason | None:
    view, made, better = choice
    following = view.rules.seat_after(seat_of(view))
    if following != view.landlord or not better or len(better.cards) > 2:
        return None
    left_standing = made.combination if made else view.to_beat
    assert left_standing
    is_low = left_standing.rank <= _TEN and left_standing.rank < better.combination.rank
    is_alike = left_standing.kind is better.combination.kind
    is_landlords = not made and view.last_player == view.landlord
    return Reason(Fault.LOW_BLOCK) if is_low and is_alike and not is_landlords else None


def _overspent(choice: Choice) -> Reason | None:
    view, made, better = choice
    if not view.to_beat or not made or not better:
        return None
    return Reason(Fault.OVERSPENT) if made.combination.beats(better.combination) else None


def _spent_high(choice: Choice) -> Reason | None:
    def high(play: Play | None) -> Cards:
        return tuple(card for card in _natural(view) if RANK_OF[card] >= TWO and _has(play, card))

    view, made, better = choice
    is_so = high(made) and not high(better)
    return Reason(Fault.SPENT_HIGH, high(made), _to_go(view, made)) if is_so else None


def _spent_wild(choice: Choice) -> Reason | None:
    view, made, better = choice
    wild = [card for card in view.cards if is_wild(card, view.wild_rank)]
    is_so = any(_has(made, card) for card in wild) and not any(_has(better, card) for card in wild)
    return Reason(Fault.SPENT_WILD) if is_so else None


def _high_wings(choice: Choice) -> Reason | None:
    view, made, better = choice
    if not made or not better or made.combination != better.combination:
        return None
    instead, dropped = _ranks(better.cards) - _ranks(made.cards), _only_in(made, better)
    is_so = instead and max(instead) < min(_ranks(dropped)) and set(dropped) <= set(_natural(view))
    return Reason(Fault.HIGH_WINGS, dropped) if is_so else None


def _gave_up_lead(choice: Choice) -> Reason | None:
    view, made, better = choice
    can_beat = enemy_of(view).can_beat
    is_so = made and better and can_beat(made.combination) and not can_beat(better.combination)
    return Reason(Fault.GAVE_UP_LEAD) if is_so else None


def _more_plays(choice: Choice) -> Reason | None:
    is_so = choice.made and choice.better and _wastes_a_play(choice)
    return Reason(Fault.MORE_PLAYS) if is_so else None


def _passed(choice: Choice) -> Reason | None:
    is_so = not choice.made and not teamwork.is_partners_trick(choice.view)
    return Reason(Fault.PASSED) if is_so else None


def _missed_ride(choice: Choice) -> Reason | None:
    view, made, better = choice
    is_so = better and not made and teamwork.is_partners_trick(view)
    return Reason(Fault.MISSED_RIDE, better.cards) if better and is_so else None


def _led_high(choice: Choice) -> Reason | None:
    _, made, better = choice
    is_so = made and better and _is_alike_and_higher(made, better)
    return Reason(Fault.LED_HIGH) if is_so else None


def _kept_boss(choice: Choice) -> Reason | None:
    view, made, better = choice
    if not made or not better or better.combination.power:
        return None
    is_so = _plain_answers(view, made) and not _plain_answers(view, better)
    return Reason(Fault.KEPT_BOSS) if is_so else None


def _easy_to_beat(choice: Choice) -> Reason | None:
    view, made, better = choice
    if not made or not better or not _is_alike_and_higher(better, made):
        return None
    is_so = _plain_answers(view, made) - _plain_answers(view, better)
    return Reason(Fault.EASY_TO_BEAT) if is_so else None


def _no_way_back(choice: Choice) -> Reason | None:
    def can_follow(play: Play) -> bool:
        rest = Holding(_rest(view, play), view.wild_rank)
        moves = rest.moves(view.rules, to_beat=play.combination, cheapest_wings=True)
        return any(not move.combination.power for move in moves)

    view, made, better = choice
    if view.to_beat or not made or not better or made.combination.power:
        return None
    return Reason(Fault.NO_WAY_BACK) if can_follow(better) and not can_follow(made) else None


def _spent_best(choice: Choice) -> Reason | None:
    view, made, better = choice
    best = max(_ranks(_natural(view)), default=None)
    spent = tuple(card for card in _natural(view) if RANK_OF[card] == best and _has(made, card))
    is_so = spent and best not in _ranks(better.cards if better else ())
    return Reason(Fault.SPENT_HIGH, spent, _to_go(view, made)) if is_so else None


def _kept_low(choice: Choice) -> Reason | None:
    view, made, better = choice
    kept = [card for card in _natural(view) if not _has(made, card)]
    lowest = min(_ranks(tuple(kept)), default=None)
    low = tuple(card for card in kept if RANK_OF[card] == lowest and RANK_OF[card] <= _TEN)
    is_so = low and lowest not in _ranks(_rest(view, better))
    return Reason(Fault.KEPT_LOW, low) if is_so else None


def _fewer_cards(choice: Choice) -> Reason | None:
    _, made, better = choice
    if not made or not better or len(made.cards) >= len(better.cards):
        return None
    return Reason(Fault.FEWER_CARDS, left=len(better.cards) - len(made.cards))


_TESTS: tuple[Callable[[Choice], Reason | None], ...] = (  # the most telling first
    _missed_way_out,
    _last_cards,
    _let_enemy_lead,
    _partners_trick,
    _partners_last_card,
    _missed_sure_win,
    _split_bomb,
    _early_bomb,
    _broke_chain,
    _split_set,
    _low_block,
    _spent_wild,
    _overspent,
    _spent_high,
    _high_wings,
    _gave_up_lead,
    _more_plays,
    _passed,
    _missed_ride,
    _led_high,
    _kept_boss,
    _easy_to_beat,
    _spent_best,
    _no_way_back,
    _kept_low,
    _fewer_cards,
)


def _rest(view: View, play: Play | None) -> Cards:
    return tuple(card for card in view.cards if not _has(play, card))


def _to_go(view: View, play: Play | None) -> int:
    return max(0, len(_rest(view, play)) - spare_in(view, seat_of(view)))


def _has(play: Play | None, card: Card) -> bool:
    return play is not None and card in play.cards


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


def _only_in(play: Play, other: Play) -> Cards:
    """List the cards of one play that the other has no match for in rank."""
    return cards_of(tuple((_ranks(play.cards) - _ranks(other.cards)).elements()), play.cards)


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
    return play is not None and 0 < len(set(cards).intersection(play.cards)) < len(cards)


def _wastes_a_play(choice: Choice) -> bool:
    """Whether it leaves more plays than the better play does, or no fewer than a pass."""
    extra = _extra_plays(choice)
    return extra is not None and extra >= bool(choice.better)


def _extra_plays(choice: Choice) -> int | None:
    """Count how many more plays are left by the move made. Wild cards defy counting."""
    view, made, better = choice
    if not all(card in _natural(view) for card in _rest(view, made) + _rest(view, better)):
        return None
    spare = spare_in(view, seat_of(view))
    by_made, by_better = (fewest_plays(_rest(view, p), view.rules, spare) for p in (made, better))
    return by_made - by_better
