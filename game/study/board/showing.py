"""Lays out a position, its advice and its line for the page."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext

from game import wording
from game.engine import Action, Do, Phase, State
from game.engine.cards import Cards, as_held
from game.engine.choices import open_bids
from game.engine.moves import Play
from game.engine.state import Event
from game.hands.templatetags.hands import chance, signed
from game.study.board import line, words
from game.study.board.advice import Advice, Advised
from game.study.board.position import BLANK, ME, Position
from game.study.board.walk import Walk
from game.study.puzzles.wording import move_name
from game.study.review import Option, event_of

_ANSWERS = {
    Phase.CALLING: Do.CALL,
    Phase.GRABBING: Do.GRAB,
    Phase.CHALLENGING: Do.CHALLENGE,
    Phase.FOLLOWING: Do.FOLLOW,
}


class Side(NamedTuple):
    name: str
    is_landlord: bool | None
    size: int
    cards: Cards  # those that are known
    said: Event | None
    is_asked: bool

    @property
    def unknown(self) -> int:
        return self.size - len(self.cards)


class Choice(NamedTuple):
    event: Event
    path: str
    figure: str = ""
    wins: bool | None = None


class Step(NamedTuple):
    name: str
    said: str
    path: str
    is_now: bool


def sides_of(position: Position) -> list[Side]:
    """List the seats in the order of play, with the one who asks last."""
    state, names, said = position.state, words.seat_names(position), _said(position.state)
    has_roles = state.landlord is not None and not position.is_ending
    return [
        Side(
            names[seat],
            seat == state.landlord if has_roles else None,
            len(state.hands[seat]),
            as_held((card for card in state.hands[seat] if card != BLANK), state.wild_rank),
            said.get(seat),
            state.waiting[:1] == (seat,),
        )
        for seat in (*state.rules.seats_after(ME), ME)
    ]


def advised(walk: Walk, advice: Advice) -> list[Choice]:
    return [
        _choice(walk, move.event)._replace(figure=_figure(move), wins=move.wins)
        for move in advice.moves
    ]


def answers(walk: Walk) -> list[Choice]:
    """List what a seat whose cards are not known may say, besides playing some."""
    state, seat = walk.position.state, walk.position.turn
    actions = [Action(seat, Do.PASS)] * (state.phase is not Phase.PLAYING or bool(state.to_beat))
    if state.phase is Phase.BIDDING:
        actions += [Action(seat, Do.BID, points=points) for points in open_bids(state)]
    elif state.phase is Phase.DOUBLING:
        actions += [Action(seat, Do.DOUBLE, times=times) for times in state.rules.doubles]
    elif state.phase in _ANSWERS:
        actions.append(Action(seat, _ANSWERS[state.phase]))
    return [_choice(walk, event_of(state, action)) for action in actions]


def facts_of(position: Position) -> list[str]:
    """Name what the table must show besides the cards."""
    state, facts = position.state, []
    if state.wild_rank is not None:
        facts.append(gettext("{}s are wild").format(wording.rank_name(state.wild_rank)))
    if state.conceded:
        facts.append(wording.concession(state.conceded))
    return facts


def steps_of(walk: Walk) -> list[Step]:
    names, events = words.seat_names(walk.position), walk.positions[-1].state.history
    told = [
        (names[each.seat], move_name(each.play.ranks) if each.play else wording.event_name(each))
        for each in events[len(events) - len(walk.words) :]
    ]
    return [
        Step(name, said, walk.path_to(at), at == walk.at)
        for at, (name, said) in enumerate([("", gettext("The start")), *told])
    ]


def readings(walk: Walk, plays: Iterable[Play]) -> list[Choice]:
    return [
        _choice(walk, Event(walk.position.turn, Do.PLAY, Phase.PLAYING, play)) for play in plays
    ]


def _choice(walk: Walk, event: Event) -> Choice:
    return Choice(event, walk.path_after(line.spelt(event, walk.position.state.wild_rank)))


def _figure(move: Advised) -> str:
    if move.worth is None:
        return ""
    if move.event.phase is not Phase.PLAYING:
        return gettext("expect %(points)s") % {"points": signed(move.worth, 1)}
    text = gettext("%(chance)s to win") if move.wins is None else gettext("%(chance)s unseen")
    return text % {"chance": chance(Option(move.event, move.worth).share)}


def _said(state: State) -> dict[int, Event]:
    """Find each seat's last word or play, of the trick that is on the table or of the auction."""
    said: dict[int, Event] = {}
    if state.phase is Phase.PLAYING and not state.to_beat:
        return said
    for event in reversed(state.history):
        if (event.phase is Phase.PLAYING) == bool(state.to_beat):
            said.setdefault(event.seat, event)
        if event.play:
            break
    return said
