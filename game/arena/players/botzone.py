"""A program for Botzone's FightTheLandlord2, started for each move or kept running."""

import json
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from game.arena.messages import Result
from game.arena.players.child import Breakdown, Child
from game.arena.players.outsider import BadAnswer, Outsider
from game.engine import Action, Do, IllegalAction, Phase, View
from game.engine.cards import DECK, Card

KEEP_RUNNING = b">>>BOTZONE_REQUEST_KEEP_RUNNING<<<"
MARKER_WITHIN_S = 2  # after an answer, for a program that neither ends nor asks to stay

Request = dict[str, Any]


@dataclass
class Session:
    """What the program has been asked and has answered at one seat, in one hand."""

    requests: list[Request] = field(default_factory=list)
    responses: list[Any] = field(default_factory=list)
    data: Any = None
    child: Child | None = None  # while it keeps running

    def end(self) -> None:
        if self.child:
            self.child.end()
        self.child = None


class Botzone(Outsider):
    """Works the whole exchange out from the view, so that it can join a hand at any turn."""

    def __init__(self, command: str) -> None:
        super().__init__()
        self._command = command
        self._sessions: dict[int | None, Session] = {}
        Child(command).end()  # so that a wrong command is known before any hand

    def stake(self, view: View) -> Action | None:
        # Botzone has no other stakes than the bid.
        return super().stake(view) if view.phase is Phase.BIDDING else None

    def ask(self, view: View, check: Callable[[Action], object]) -> Action:
        session = self._caught_up(view)
        line = self._exchange(session)
        try:
            answer = json.loads(line)
            action = _action_of(answer["response"], view)
            check(action)
        except IllegalAction as fault:
            raise BadAnswer(line, fault) from None
        except (ValueError, RecursionError):  # also for a number of thousands of digits
            raise BadAnswer(line, "it is not JSON") from None
        except (KeyError, TypeError):
            wanted = "a list of cards, 0 to 53" if view.phase is Phase.PLAYING else "a bid, 0 to 3"
            raise BadAnswer(line, f'its "response" must be {wanted}') from None
        session.responses.append(action.points if view.landlord is None else _numbers(action.cards))
        session.data = answer.get("data")
        return action

    def finish(self, view: View, result: Result | None = None) -> None:
        self._sessions.pop(view.seat, Session()).end()

    def close(self) -> None:
        for session in self._sessions.values():
            session.end()

    def _caught_up(self, view: View) -> Session:
        """Gives the seat's session, with the open request as its last."""
        known = self._sessions.get(view.seat, Session())
        # A program that did not make the bid begins as one that was never asked to.
        has_bid = view.phase is Phase.BIDDING or any("bid" in each for each in known.requests[:1])
        requests, responses = _exchanges(view, with_bid=has_bid)
        is_same_hand = known.requests == requests[:-1]
        session = Session(requests, responses, known.data if is_same_hand else None)
        if is_same_hand and known.responses == responses:
            session.child = known.child
        else:  # it believes in a move that was not made
            known.end()
        self._sessions[view.seat] = session
        return session

    def _exchange(self, session: Session) -> bytes:
        began = time.monotonic()
        if session.child:
            session.child.tell(json.dumps(session.requests[-1]))
        else:
            whole = {"requests": session.requests, "responses": session.responses}
            session.child = Child(self._command)
            kept = {} if session.data is None else {"data": session.data}
            session.child.tell(json.dumps(whole | kept))
        try:
            line = session.child.answer(self.move_s)
        except Breakdown:
            session.child = None
            raise
        left_s = self.move_s - (time.monotonic() - began)
        if session.child.next_line(min(left_s, MARKER_WITHIN_S)) != KEEP_RUNNING:
            session.end()
        return line


def _exchanges(view: View, *, with_bid: bool) -> tuple[list[Request], list[Any]]:
    """Lists the seat's requests, with the open one last, and its responses."""
    assert view.seat is not None
    assert view.first is not None
    played = (card for seat, play in view.plays() if seat == view.seat for card in play.cards)
    own = _numbers({*view.cards, *played}.difference(view.bottom))
    said = [event for event in view.history if event.do in (Do.BID, Do.PLAY, Do.PASS)]
    bids = [event.points for event in said if event.phase is Phase.BIDDING]
    turns = [_numbers(e.play.cards if e.play else ()) for e in said if e.phase is Phase.PLAYING]
    seats = len(view.rules.seats)
    position = (view.seat - view.first) % seats
    requests: list[Request] = []
    responses: list[Any] = []
    if with_bid and (position < len(bids) or view.phase is Phase.BIDDING):
        requests.append({"own": own, "bid": bids[:position]})
        responses += bids[position : position + 1]
    if view.landlord is not None:
        own_turns = range((view.seat - view.landlord) % seats, len(turns) + 1, seats)
        asked: list[Request] = [{"history": [[], [], *turns[:at]][-2:]} for at in own_turns]
        asked[0] |= {
            "own": own,
            "publiccard": _numbers(view.bottom),
            "landlord": (view.landlord - view.first) % seats,
            "pos": position,
            "finalbid": max(*bids, 1),
        }
        requests += asked
        responses += [turns[at] for at in own_turns[:-1]]
    return requests, responses


def _action_of(response: Any, view: View) -> Action:
    """Reads a response, or raises TypeError."""
    assert view.seat is not None
    if view.phase is Phase.BIDDING:
        if type(response) is not int:
            raise TypeError
        return Action(view.seat, Do.BID if response else Do.PASS, points=response)
    if response is None:  # jsoncpp's list to which nothing was added
        response = []
    if type(response) is not list or any(
        type(number) is not int or not 0 <= number < len(DECK) for number in response
    ):
        raise TypeError
    return Action(view.seat, Do.PLAY if response else Do.PASS, tuple(DECK[n] for n in response))


def _numbers(cards: Iterable[Card]) -> list[int]:
    return sorted(map(DECK.index, cards))  # Botzone counts in our deck's order
