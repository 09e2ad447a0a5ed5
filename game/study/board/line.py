"""The moves from the position that was entered, as the address spells them.

`1bid3` is seat 1's answer before play, `P` a pass, `33` a play, and `3457W=6` one with a wild card.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from game.engine import Action, Do, IllegalAction, Phase, State
from game.engine.cards import RANK_OF, Rank, is_wild
from game.engine.moves import Play, Ranks
from game.engine.readings import stand_ins_of
from game.engine.rules import Dealing, Wild
from game.engine.state import Event
from game.solver.notation import BadCards, read, write
from game.solver.position import ranks_of
from game.study.board.entry import HANDS, Role
from game.study.board.position import Flaw, Impossible, Position

BETWEEN = "_"
PASS = "P"
LONGEST_LINE = 600  # characters; a hand of 54 singles, each passed twice, takes under 450
SWITCHES = ("four_with_two", "loose_wings", "challenge", "super_double", "forced_landlord")

Misfit = BadCards | Impossible | IllegalAction

_ANSWER = re.compile(r"([012])(bid|call|grab|double|challenge|follow|reveal|pass|auto)([0-9]{,2})")
_STANDS_FOR = re.compile("[=＝当]")


@lru_cache(maxsize=64)  # a visitor steps along one line for many pages
def followed(start: Position, words: tuple[str, ...]) -> tuple[list[Position], Misfit | None]:
    """Make the moves for as long as they fit. Give each position, and why the next did not."""
    positions = [start]
    for word in words:
        if positions[-1].lacks_bottom:
            break
        try:
            positions.append(after(positions[-1], word))
        except (BadCards, Impossible, IllegalAction) as fault:
            return positions, fault.with_traceback(None)
    return positions, None


def last_word(position: Position) -> str:
    return spelt(position.state.history[-1], position.state.wild_rank)


def is_pass(text: str) -> bool:
    return text.strip().upper() in (PASS, "PASS", "不出", "不要", "要不起", "过", "过牌")


def after(position: Position, word: str) -> Position:
    """Make a move, as the address spells it or as a player types it."""
    state = position.state
    if not (answer := _ANSWER.fullmatch(word)):
        if is_pass(word) and state.phase is Phase.PLAYING:
            return position.after(Action(position.turn, Do.PASS))
        return position.after_playing(*read_play(word))
    seat, do, number = int(answer[1]), Do(answer[2]), int(answer[3] or 0)
    if seat not in state.rules.seats or (state.phase is Phase.PLAYING and do is not Do.REVEAL):
        raise Impossible(Flaw.NO_MOVE)
    detail = {Do.BID: "points", Do.DOUBLE: "times", Do.REVEAL: "dealt"}.get(do)
    entry = {"seat": seat, "do": do} | ({detail: number} if detail else {})
    return position.after(Action.from_dict(entry))


def read_play(text: str, field: str = "") -> tuple[Ranks, Ranks]:
    """Read a play's cards and, after `=`, what its wild cards stand for."""
    cards, stand_ins, *_ = *_STANDS_FOR.split(text, maxsplit=1), ""
    return read(cards, field, with_wild_card=True), read(stand_ins, field)


def spelt(event: Event, wild_rank: Rank | None, me: int = 0, seats: int = 3) -> str:
    """Spell a move, with the seats counted from `me`."""
    if event.play:
        return spelt_play(event.play, wild_rank)
    if event.phase is Phase.PLAYING and event.do is Do.PASS:
        return PASS
    number = event.times if event.do is Do.DOUBLE else event.points or event.dealt
    return f"{(event.seat - me) % seats}{Do.AUTO if event.is_automatic else event.do}{number or ''}"


def spelt_play(play: Play, wild_rank: Rank | None) -> str:
    own_ranks = tuple(RANK_OF[card] for card in play.cards if is_wild(card, wild_rank))
    stand_ins = stand_ins_of(play, wild_rank)
    is_plain = stand_ins == own_ranks and len(stand_ins) in (0, len(play.cards))
    return write(ranks_of(play.cards)) + ("" if is_plain else f"={write(sorted(stand_ins))}")


def query_of(end: State, move: int, me: int, *, is_open: bool) -> dict[str, str]:
    """Describe a real hand to the board, after that move. Unless it `is_open`, as `me` saw it."""
    rules, deal, seats = end.rules, end.deal, len(end.rules.seats)
    words = [
        "" if event.do in (Do.AUTOPLAY, Do.COUNTER) else spelt(event, deal.wild_rank, me, seats)
        for event in end.history
    ]
    shown = {me, *(event.seat for event in end.history[:move] if event.do is Do.REVEAL)}
    query = {
        "role": Role.BIDDING.value,
        **{
            field: write(ranks_of(deal.hands[seat]))
            for field, seat in zip(HANDS, (me, *rules.seats_after(me)), strict=False)
            if is_open or seat in shown
        },
        "bottom": write(ranks_of(deal.bottom)),
        "first": str((deal.first - me) % seats),
        "mode": rules.mode.value,
        "wild": "W" * (rules.wild is Wild.CARD),
        **({} if deal.wild_rank is None else {"wild": write([deal.wild_rank])}),
        **{name: "on" * getattr(rules, name) for name in SWITCHES},
        "is_clumped": "on" * (rules.deal is Dealing.CLUMPED),
        "moves": joined(words),
        "at": str(sum(map(bool, words[:move]))),
    }
    return {name: value for name, value in query.items() if value}


def joined(words: Sequence[str]) -> str:
    return BETWEEN.join(filter(None, words))


def words_in(text: str) -> list[str]:
    return list(filter(None, text.split(BETWEEN)))
