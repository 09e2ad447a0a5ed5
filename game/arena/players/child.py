"""Another's program as a child process, which cannot hold us up, fill our memory or outlive us."""

import os
import shlex
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue
from threading import Thread

from game.arena.match import Unplayable

LONGEST_LINE = 2**20
MOST_UNREAD_LINES = 16
KEPT_OF_STDERR = 2000  # bytes, from the end
_LAST_WORDS_S = 1
_HOW_TO_TALK = "its input stays open, so it must read a line at a time, and flush its answer"
_HOW_TO_RUN = '; name a compiled program as "./mybot", and a script as "python3 mybot.py"'


class Breakdown(Exception):
    """The program hung, flooded or died, and has been ended. `stderr` is what it last wrote."""

    def __init__(self, what: str, stderr: str) -> None:
        super().__init__(what)
        self.stderr = stderr


@contextmanager
def ending_on_signals() -> Iterator[None]:
    """Takes a request to stop as Ctrl-C, since children in their own sessions would not hear it."""
    names = ("SIGTERM", "SIGHUP")
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    deadly = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
    for number in deadly:
        signal.signal(number, signal.default_int_handler)
    try:
        yield
    finally:
        for number in deadly:
            signal.signal(number, signal.SIG_DFL)


class Child:
    """Runs `command`, with no shell. Threads tend the pipes, as only they can on every system."""

    def __init__(self, command: str) -> None:
        try:
            self._process = subprocess.Popen(
                command if sys.platform == "win32" else shlex.split(command) or [""],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=True,  # so that its children can be ended with it
            )
        except (OSError, ValueError) as fault:
            hint = _HOW_TO_RUN if os.path.isfile(command) else ""  # noqa: PTH113
            raise Unplayable(f"cannot run {command!r}: {fault}{hint}") from None
        self._to_write: SimpleQueue[str | None] = SimpleQueue()
        self._lines: SimpleQueue[bytes] = SimpleQueue()
        self._stderr = b""
        self._has_flooded = self._is_ended = False
        self._stderr_reader = Thread(target=self._read_stderr, daemon=True)
        self._stderr_reader.start()
        Thread(target=self._write, daemon=True).start()
        Thread(target=self._read, daemon=True).start()

    def tell(self, line: str) -> None:
        self._to_write.put(line)

    def next_line(self, within_s: float) -> bytes | None:
        """Waits for a line that is not blank. It is b"" at the end, and None if time runs out."""
        try:
            return self._lines.get(timeout=max(within_s, 0))
        except Empty:
            return None

    def answer(self, within_s: float) -> bytes:
        """Waits for a line, or ends the program and raises Breakdown."""
        line = self.next_line(within_s)
        if self._has_flooded:
            raise self.breakdown("flooded its output")
        if line is None:
            raise self.breakdown(f"gave no answer in {within_s:.3g} s ({_HOW_TO_TALK})")
        if not line:
            raise self.breakdown(f"ended without an answer ({self._cause_of_end()})")
        return line

    def _cause_of_end(self) -> str:
        try:
            code = self._process.wait(_LAST_WORDS_S)
        except subprocess.TimeoutExpired:
            return "it closed its output"
        return f"signal {-code}, {signal.strsignal(-code)}" if code < 0 else f"exit code {code}"

    def breakdown(self, what: str) -> Breakdown:
        self.end()
        self._stderr_reader.join(_LAST_WORDS_S)
        return Breakdown(what, self._stderr.decode(errors="replace").strip())

    def end(self, patience_s: float = 0) -> None:
        """Closes its input, gives it time to close its output, and kills its process group."""
        if self._is_ended:
            return
        self._is_ended = True
        self._to_write.put(None)
        give_up_at = time.monotonic() + patience_s
        try:
            while (left_s := give_up_at - time.monotonic()) > 0 and self.next_line(left_s):
                pass
        finally:
            self._kill()

    def _kill(self) -> None:
        # Before it is waited for, or straight after: its number may then go to another process.
        if sys.platform == "win32":
            tree = ["taskkill", "/F", "/T", "/PID", str(self._process.pid)]
            subprocess.run(tree, capture_output=True, check=False)
        else:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()

    def _write(self) -> None:
        assert self._process.stdin
        with suppress(OSError), self._process.stdin as pipe:  # if it has ended, its output says so
            for line in iter(self._to_write.get, None):
                pipe.write(f"{line}\n".encode())
                pipe.flush()

    def _read(self) -> None:
        assert self._process.stdout
        blanks = 0
        with self._process.stdout as pipe:
            while line := pipe.readline(LONGEST_LINE):
                blanks = blanks + 1 if line.isspace() else 0
                if len(line) == LONGEST_LINE or self._lines.qsize() + blanks > MOST_UNREAD_LINES:
                    self._has_flooded = True
                    break
                if not blanks:
                    self._lines.put(line.strip())
        self._lines.put(b"")

    def _read_stderr(self) -> None:
        assert self._process.stderr
        with self._process.stderr as pipe:
            while chunk := os.read(pipe.fileno(), 2**16):
                self._stderr = (self._stderr + chunk)[-KEPT_OF_STDERR:]
