"""Plays a bot on a site, as the program whose token is in DDZ_TOKEN. It reconnects by itself."""

import argparse
import os
import random
import sys
import time
from contextlib import ExitStack
from urllib.parse import urlencode, urlsplit

import msgspec
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.sync.client import ClientConnection, connect

from game.arena import connection, messages
from game.arena.match import Unplayable
from game.arena.messages import Cause, Error, Hello, Result, Turn
from game.arena.players import naming
from game.arena.players.child import ending_on_signals
from game.arena.players.naming import Player
from game.bots import master
from game.bots.arguments import at_least
from game.engine import View

TOKEN_VARIABLE = "DDZ_TOKEN"
FIRST_PAUSE_S, LONGEST_PAUSE_S = 0.5, 5  # a site holds a seat's clock for a while after a restart
TRAVEL_S = 1  # of a turn's time, kept for the answer's way back
LONGEST_MESSAGE = 2**24
_FINAL_CODES = (4400, 4401, 4403, 4409)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("url", metavar="URL", help="the site, such as https://ddz.example")
    parser.add_argument("bot", type=naming.player_name, metavar="BOT", help=naming.PLAYERS)
    parser.add_argument(
        "--rated",
        type=at_least(1),
        default=0,
        metavar="N",
        help="play N rated hands and stop; by default, wait for people",
    )
    parser.add_argument(
        "--rules",
        metavar="NAMES",
        help=f"of {', '.join(connection.RULE_SETS)}; default: all that the bot is known to play",
    )


def run(options: argparse.Namespace) -> int:
    # Taken out, so that the bot's own process does not inherit it.
    token = os.environ.pop(TOKEN_VARIABLE, "").strip()
    try:
        if not (token.isascii() and token.isprintable() and token):
            raise Unplayable(f"set {TOKEN_VARIABLE} to a token from the site's page /programs/")
        address, rule_sets = _address(options.url), _rule_sets(options)
        with ending_on_signals(), ExitStack() as programs:
            player = naming.open_player(options.bot, programs)
            if options.bot in naming.CANNOT_BID:
                player = player._replace(bot=player.bot._replace(stake=master.stake))
            if outsider := player.outsider:
                programs.callback(lambda: list(map(_say, outsider.report())))
            Client(player, address, token, rule_sets, options.rated).run()
    except Unplayable as fault:
        print(f"ddz connect: {fault}", file=sys.stderr)
        return 2
    return 0


class Client:
    def __init__(
        self, player: Player, address: str, token: str, rule_sets: list[str], rated: int
    ) -> None:
        self._player, self._address, self._token = player, address, token
        self._rule_sets, self._rated_left, self._stops = rule_sets, rated, bool(rated)
        self._pause_s = FIRST_PAUSE_S
        self._refusal = ""
        self._last_hand: str | None = None  # the site sends, and counts, the results after it
        self._in_hand: tuple[str, View] | None = None
        self._last: tuple[tuple[str, View], str] | None = None  # a turn, and its answer

    def run(self) -> None:
        while not self._is_done:
            try:
                with self._connect() as socket:
                    self._serve(socket)
            except (OSError, WebSocketException) as fault:
                self._wait_after(fault)

    @property
    def _is_done(self) -> bool:
        return self._stops and self._rated_left <= 0

    def _connect(self) -> ClientConnection:
        place = {} if self._last_hand is None else {"last_hand": self._last_hand}
        query = urlencode({"rules": ",".join(self._rule_sets), "rated": self._rated_left, **place})
        headers = {"Authorization": f"Bearer {self._token}"}
        return connect(
            f"{self._address}?{query}", additional_headers=headers, max_size=LONGEST_MESSAGE
        )

    def _wait_after(self, fault: Exception) -> None:
        """Pauses before the next try, or raises Unplayable if none would do better."""
        if isinstance(fault, ConnectionClosed):
            if fault.rcvd and fault.rcvd.code in _FINAL_CODES:
                raise Unplayable(self._refusal or f"the site closed with {fault.rcvd.code}")
        elif self._last_hand is None:  # it has never been let in
            hint = "; is that the site's own address?" if isinstance(fault, InvalidStatus) else ""
            raise Unplayable(f"cannot connect to {self._address}: {fault}{hint}")
        if self._pause_s == FIRST_PAUSE_S:
            _say("The connection is lost. Trying again.")
        time.sleep(self._pause_s * random.uniform(0.5, 1))
        self._pause_s = min(2 * self._pause_s, LONGEST_PAUSE_S)

    def _serve(self, socket: ClientConnection) -> None:
        while not self._is_done:
            try:
                message = msgspec.json.decode(socket.recv(), type=messages.Told)
            except msgspec.DecodeError as fault:
                _say(f"The site sent a message that this version does not know: {fault}")
                continue
            match message:
                case Hello():
                    self._pause_s, self._refusal = FIRST_PAUSE_S, ""
                    self._last_hand = message.last_hand
                    if self._player.outsider:
                        self._player.outsider.greet(message.name)
                    _say(f"Connected as {message.name}. It plays: {', '.join(self._rule_sets)}.")
                case Turn():
                    socket.send(self._answer(message))
                case Result():
                    self._note_result(message)
                case Error(cause=Cause.REFUSED):
                    self._refusal = message.reason
                case Error():
                    _say(f"The site says: {message.reason}.")

    def _answer(self, turn: Turn) -> str:
        view, outsider = messages.view_from(turn.view), self._player.outsider
        if self._last and self._last[0] == (turn.question, view):  # the answer was lost
            return self._last[1]
        if outsider and self._in_hand and self._in_hand[0] != turn.hand:
            outsider.finish(self._in_hand[1])
        self._in_hand = turn.hand, view
        known = set(outsider.first_faults) if outsider else set()
        if outsider:
            outsider.site_hand = turn.hand
            outsider.move_s = max(turn.ms / 1000 - TRAVEL_S, turn.ms / 2000)
        action = self._player.bot.decide(view)
        for kind, example in outsider.first_faults.items() if outsider else ():
            if kind not in known:
                _say(f"The automatic move was made, since the bot {example}")
        answer = messages.encode(messages.Answer(turn.question, messages.move_of(action)))
        self._last = (turn.question, view), answer
        return answer

    def _note_result(self, result: Result) -> None:
        if self._player.outsider:
            self._player.outsider.finish(messages.view_from(result.view), result)
        self._in_hand, self._last_hand = None, result.hand
        self._rated_left -= self._stops and result.rating is not None
        rating = "" if result.rating is None else f", rating {result.rating}"
        _say(f"Hand {result.hand}: {result.deltas[result.view.seat]:+}{rating}")


def _address(url: str) -> str:
    """Makes the socket's address from that of any of the site's pages."""
    schemes = {"http": "ws", "https": "wss"}
    try:
        parts = urlsplit(url.strip())
        if parts.scheme in schemes and parts.hostname and parts.port != 0 and not parts.username:
            parts.hostname.encode("idna")  # as the look-up will, which fails on an empty label
            return f"{schemes[parts.scheme]}://{parts.netloc}/{connection.PATH}"
    except ValueError:
        pass
    raise Unplayable(f"{url!r} is no site's address; it begins with https:// or http://")


def _rule_sets(options: argparse.Namespace) -> list[str]:
    why_not = {name: naming.why_not(options.bot, of) for name, of in connection.RULE_SETS.items()}
    try:
        if options.rules is not None:
            names = connection.read_rule_sets(options.rules)
        elif naming.kind_of(options.bot) in (naming.STDIO, naming.PIPE):
            names = [connection.RATED[0]]
        else:
            names = [name for name, why in why_not.items() if not why]
        connection.check_rated(options.rated, names)
    except ValueError as fault:
        raise Unplayable(fault) from None
    for name in names:
        if why_not[name]:
            raise Unplayable(f"{why_not[name]}, so not by the rule set {name}")
    return names


def _say(line: str) -> None:
    encoding = sys.stdout.encoding or "utf-8"  # a name has an emoji, which some consoles lack
    print(line.encode(encoding, "replace").decode(encoding), flush=True)
