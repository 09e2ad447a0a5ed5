"""Makes a position of what was entered, or says which card or count cannot be."""

from collections import Counter
from enum import StrEnum
from typing import NamedTuple

from game import engine
from game.engine import Deal, Do, Phase, Rules, State
from game.engine.cards import DECK, RANK_OF, Cards, Rank
from game.engine.moves import Ranks
from game.engine.readings import read
from game.engine.rules import HAND_SIZE
from game.engine.state import Event
from game.solver.notation import LARGEST_HAND, BadCards, Fault, write
from game.solver.position import ranks_of, without
from game.study.board.position import BLANK, ME, Flaw, Impossible, Position

HANDS = ("mine", "theirs", "previous")  # by seat, the fields of the cards
COUNTS = ("mine", "theirs_count", "previous_count")


class Role(StrEnum):
    """Where the one who asks sits. The last two have no landlord."""

    LANDLORD = "landlord"
    AFTER = "after"
    BEFORE = "before"
    BIDDING = "bidding"
    ENDING = "ending"


class Entry(NamedTuple):
    role: Role
    rules: Rules
    hands: tuple[Ranks, ...]  # by seat; empty where unknown
    counts: tuple[int | None, ...] = (None, None, None)
    wild_rank: Rank | None = None
    bottom: Ranks = ()  # during play, those that the landlord still holds
    played: Ranks = ()
    beat: Ranks = ()
    beat_stand_ins: Ranks = ()
    beat_by: int = -1  # the seat
    first: int = ME  # to bid
    conceded: int = 0

    @property
    def is_just_dealt(self) -> bool:
        """Say whether it has 17 cards and no sign of play, with the role that the form opens on."""
        signs = (*self.hands[1:], *self.counts, self.bottom, self.played, self.beat, self.conceded)
        return self.role is Role.LANDLORD and len(self.hands[ME]) == HAND_SIZE and not any(signs)


class _Deck:
    def __init__(self, cards: Cards) -> None:
        self.cards = list(cards)

    def take(self, ranks: Ranks) -> Cards:
        """Take cards of those ranks, and of changing suits, so that they make no flush."""
        taken = []
        for place, rank in enumerate(ranks):
            fitting = [card for card in self.cards if RANK_OF[card] == rank]
            taken.append(fitting[place % len(fitting)])
            self.cards.remove(taken[-1])
        return tuple(taken)


def position_of(entry: Entry) -> Position:
    """Raises BadCards, Impossible, or for the play to beat, IllegalAction."""
    deck = DECK if entry.role is Role.ENDING else entry.rules.deck
    _check_cards(entry, ranks_of(deck))
    return (_at_the_deal if entry.role is Role.BIDDING else _in_play)(entry, _Deck(deck))


def _check_cards(entry: Entry, deck: Ranks) -> None:
    fields = dict(zip(HANDS, entry.hands, strict=False))
    for field in HANDS[: 1 + (entry.role is Role.ENDING)]:
        if not fields[field]:
            raise BadCards(Fault.EMPTY, field)
    fields |= {"beat": entry.beat, "played": entry.played, "bottom": entry.bottom}
    for field, ranks in fields.items():
        if foreign := set(ranks).difference(deck):
            raise Impossible(Flaw.NOT_IN_THE_GAME, field, tuple(sorted(foreign)))
    if entry.role is not Role.BIDDING and entry.hands[_landlord_in(entry)]:
        del fields["bottom"]  # those are in the hand too
    counts = Counter(sum(fields.values(), ()))
    if surplus := counts - Counter(deck):
        groups = (write([rank] * counts[rank]) for rank in sorted(surplus))
        raise BadCards(Fault.NOT_IN_A_DECK, cards=" ".join(groups))


def _at_the_deal(entry: Entry, deck: _Deck) -> Position:
    sizes = [entry.rules.bottom_size, *[HAND_SIZE] * len(entry.hands)]
    piles: list[Cards] = []
    for field, ranks, size in zip(
        ("bottom", *HANDS), (entry.bottom, *entry.hands), sizes, strict=False
    ):
        if len(ranks) not in (0, size):
            flaw = Flaw.NOT_AS_DEALT if piles else Flaw.WRONG_BOTTOM
            raise Impossible(flaw, field, count=len(ranks), limit=size)
        piles.append(deck.take(ranks) or (BLANK,) * size)
    bottom, *hands = _with_the_last_pile(piles, deck)
    deal = Deal(tuple(hands), bottom, entry.first, entry.wild_rank)
    return Position(engine.start(entry.rules, deal), tuple(deck.cards))


def _in_play(entry: Entry, deck: _Deck) -> Position:
    rules, landlord, is_ending = entry.rules, _landlord_in(entry), entry.role is Role.ENDING
    counts, played_counts = _counts_of_ending(entry) if is_ending else _counts_in_play(entry)
    if len(entry.bottom) > rules.bottom_size:
        size = rules.bottom_size
        raise Impossible(Flaw.WRONG_BOTTOM, "bottom", count=len(entry.bottom), limit=size)
    if lacking := without(entry.bottom, entry.hands[landlord] or entry.bottom[: counts[landlord]]):
        raise Impossible(Flaw.NOT_HELD, "bottom", lacking)
    bottom = deck.take(entry.bottom)
    hands = [
        bottom + deck.take(without(ranks, entry.bottom)) if seat == landlord else deck.take(ranks)
        for seat, ranks in enumerate(entry.hands)
    ]
    played, beat = deck.take(entry.played), deck.take(entry.beat)
    padded = [hand + (BLANK,) * (n - len(hand)) for hand, n in zip(hands, counts, strict=True)]
    held = tuple(_with_the_last_pile(padded, deck))
    if len(played) + len(deck.cards) == sum(played_counts):  # every hand is known
        played, deck.cards = (*played, *deck.cards), []
    has_begun = is_ending or beat or any(played_counts)
    state = engine.start(rules, Deal(held, bottom, landlord, entry.wild_rank))._replace(
        phase=Phase.PLAYING,
        waiting=(ME if has_begun else landlord,),
        landlord=landlord,
        conceded=entry.conceded,
    )
    state = _facing(state, beat, entry) if beat else state
    return Position(state, tuple(deck.cards), played, played_counts, is_ending)


def _landlord_in(entry: Entry) -> int:
    return {Role.AFTER: entry.rules.seats[-1], Role.BEFORE: 1}.get(entry.role, ME)


def _counts_of_ending(entry: Entry) -> tuple[list[int], tuple[int, ...]]:
    for field, ranks in zip(HANDS, entry.hands, strict=False):
        if len(ranks) > LARGEST_HAND:
            raise Impossible(Flaw.TOO_MANY, field, count=len(ranks), limit=LARGEST_HAND)
    return list(map(len, entry.hands)), ()


def _counts_in_play(entry: Entry) -> tuple[list[int], tuple[int, ...]]:
    """Count by seat the cards that are held, and those played before the one to beat."""
    rules, landlord = entry.rules, _landlord_in(entry)
    most = [HAND_SIZE + rules.bottom_size * (seat == landlord) for seat in rules.seats]
    most[entry.beat_by] -= len(entry.beat)
    told = list(zip(entry.hands, entry.counts, most, strict=False))
    is_first_trick = all((len(ranks) or given or full) >= full for ranks, given, full in told)
    is_first_trick &= not entry.played and (
        not entry.beat or rules.seats[entry.beat_by] == landlord
    )
    counts = []
    for seat, (ranks, given, _) in enumerate(told):
        field = HANDS[seat] if ranks else COUNTS[seat]
        if ranks and given not in (None, len(ranks)):
            raise Impossible(Flaw.OTHER_COUNT, COUNTS[seat], count=len(ranks), limit=given or 0)
        if not (ranks or given or is_first_trick):
            raise Impossible(Flaw.NO_COUNT, field)
        counts.append(count := len(ranks) or given or most[seat])
        if count > most[seat]:
            raise Impossible(Flaw.TOO_MANY, field, count=count, limit=max(most[seat], 0))
        if count <= entry.conceded * (seat != landlord):
            raise Impossible(Flaw.OUT_ALREADY, field, count=count)
    earlier = tuple(limit - count for limit, count in zip(most, counts, strict=True))
    if len(entry.played) > sum(earlier):
        raise Impossible(Flaw.TOO_MANY_PLAYED, "played", (), len(entry.played), sum(earlier))
    if (entry.beat or any(earlier)) and counts[landlord] == HAND_SIZE + rules.bottom_size:
        raise Impossible(Flaw.LANDLORD_LEADS, count=counts[landlord])
    if any(earlier) and not (entry.beat or earlier[ME]):
        raise Impossible(Flaw.NOT_MY_LEAD, "beat", count=counts[ME])
    return counts, earlier


def _with_the_last_pile(piles: list[Cards], deck: _Deck) -> list[Cards]:
    """Fill in a pile's blanks, if the cards that are left can be nowhere else."""
    for place, pile in enumerate(piles):
        if deck.cards and pile.count(BLANK) == len(deck.cards):
            piles[place] = (*pile[: pile.index(BLANK)], *deck.cards)
            deck.cards.clear()
    return piles


def _facing(state: State, beat: Cards, entry: Entry) -> State:
    rules, seat = state.rules, state.rules.seats[entry.beat_by]
    play = read(beat, entry.beat_stand_ins, rules=rules, wild_rank=entry.wild_rank, to_beat=None)
    passes = (Event(each, Do.PASS, Phase.PLAYING) for each in rules.seats[seat + 1 :])
    history = (Event(seat, Do.PLAY, Phase.PLAYING, play), *passes)
    return state._replace(history=history, to_beat=play.combination, last_player=seat, turns=1)
