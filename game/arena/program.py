"""A player that is another program: a record goes in on a line, and a verdict comes out."""

import json
import shlex
import subprocess
from contextlib import suppress
from dataclasses import replace
from queue import Empty, SimpleQueue
from threading import Thread

from game.arena.masking import masked_record
from game.arena.match import Unplayable
from game.bots.cards.from_view import seat_of
from game.engine import Action, Do, IllegalAction, Refusal, View, apply, start
from game.engine.flow import replay
from game.records.fields import Field, InvalidRecord
from game.records.parsing import parse_action
from game.records.record import Record

ANSWER_WITHIN_S = 60
EXIT_WITHIN_S = 2
_LONGEST_ANSWER = 2**20


class Program:
    """Runs `command`, with no shell, until it is closed. Any fault of its own is Unplayable."""

    def __init__(self, command: str) -> None:
        self._command = command
        self._lines: SimpleQueue[bytes] = SimpleQueue()
        self._last: tuple[Record, Action] | None = None
        try:
            program, *arguments = shlex.split(command) or [""]
            self._process = subprocess.Popen(
                [program, *arguments], stdin=subprocess.PIPE, stdout=subprocess.PIPE
            )
        except (OSError, ValueError) as fault:
            raise Unplayable(f"cannot run {command!r}: {fault}") from None
        # A thread reads, since nothing else can put a time limit on a pipe on every system.
        Thread(target=self._read, daemon=True).start()

    def stake(self, view: View) -> Action | None:
        if view.offers <= {Do.PLAY, Do.PASS}:
            return None
        action = self._ask(masked_record(view))
        return None if action.do in (Do.PLAY, Do.PASS) else action

    def play(self, view: View) -> Action:
        """Asks for a play or a pass only, since the stakes may be another player's business."""
        if not view.has_a_move():  # half of all turns, and a record is dear to replay
            return Action(seat_of(view), Do.PASS)
        record = masked_record(view)
        if Do.REVEAL in view.offers:
            record = record._replace(rules=replace(record.rules, reveal=False))
        action = self._ask(record)
        if action.do is Do.COUNTER:
            return self._ask(record._replace(actions=(*record.actions, action)))
        return action

    def close(self) -> None:
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(EXIT_WITHIN_S)
        self._process.kill()
        self._process.wait()

    def _ask(self, record: Record) -> Action:
        if not self._last or self._last[0] != record:
            self._last = record, self._checked(record, self._exchange(record))
        return self._last[1]

    def _exchange(self, record: Record) -> bytes:
        assert self._process.stdin
        with suppress(OSError):  # if it has ended, the end of its output says so
            self._process.stdin.write(f"{json.dumps(record.as_dict())}\n".encode())
            self._process.stdin.flush()
        try:
            line = self._lines.get(timeout=ANSWER_WITHIN_S)
        except Empty:
            raise self._fault(f"gave no answer in {ANSWER_WITHIN_S} s") from None
        if not line:
            raise self._fault("ended without an answer")
        return line

    def _checked(self, record: Record, line: bytes) -> Action:
        answer = line.decode(errors="replace").strip()
        state = replay(start(record.rules, record.deal), record.actions)
        try:
            action = parse_action(Field(json.loads(answer)).required("suggest"), record.rules)
            if action.seat != state.waiting[0] or action.do is Do.AUTOPLAY:
                raise IllegalAction(Refusal.NOT_NOW)
            apply(state, action)
        except (InvalidRecord, IllegalAction) as fault:
            raise self._fault(f"answered {answer[:300]}; {fault}") from None
        except (ValueError, RecursionError):  # also for a number of thousands of digits
            raise self._fault(f"answered {answer[:200]!r}, which is not JSON") from None
        return action

    def _read(self) -> None:
        assert self._process.stdout
        with self._process.stdout as output:
            while line := output.readline(_LONGEST_ANSWER):
                self._lines.put(line)
        self._lines.put(b"")

    def _fault(self, what: str) -> Unplayable:
        return Unplayable(f"{self._command!r} {what}")
