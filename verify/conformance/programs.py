"""A program in any language as the subject of a test: one line of JSON to its standard input, and one back."""

import json
import os
import shlex
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from time import monotonic

from ...models import Deal, InputError, Variant
from ...models.formats.locations import clipped
from .implementations import Refused
from .logs import Entry

PROTOCOL_VERSION = 1
_LONGEST_ANSWER, _LONGEST_QUOTE = 1_000_000, 200
# Enough for a whole stack trace, since some languages put the cause first and others last.
_ERROR_BYTES, _ERROR_LINES = 8000, 40
_POLL_SECONDS = 0.05  # not every platform lets Ctrl-C end a longer wait
_EXIT_SECONDS = 1


class ProgramError(InputError):
    """It could not start, or it crashed, hung or broke the protocol. Its notes say more."""


class Program:
    """One process plays all the games. It has `timeout` seconds for each answer."""

    def __init__(self, command: Sequence[str], timeout: float) -> None:
        self.name, self._timeout = shlex.join(command), timeout
        self._requests, self._answers = SimpleQueue[bytes | None](), SimpleQueue[bytes]()
        self._errors, self._report, self._is_sound = b"", Entry(), True
        try:
            # In a session of its own, so that whatever it starts can be ended with it.
            self._process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True
            )
        except (OSError, ValueError) as error:
            raise ProgramError(f"cannot start {command[0]}: {getattr(error, 'strerror', error)}") from None
        # Writing can block as reading can, so the thread that watches the clock does neither.
        self._threads = [Thread(target=task, daemon=True) for task in (self._exchange, self._keep_errors)]
        for thread in self._threads:
            thread.start()

    def greet(self, game: str) -> None:
        version = self._ask({"protocol": PROTOCOL_VERSION, "game": game}).get("protocol")
        if version != PROTOCOL_VERSION:
            said = "no version" if version is None else f"version {clipped(json.dumps(version))}"
            raise self._error(
                f'gives {said} of the protocol; its first answer must be {{"protocol": {PROTOCOL_VERSION}}}'
            )

    def deal(self, variant: Variant, deal: Deal) -> None:
        self._take({"deal": deal.to_json(), "readings": dict(variant.readings), "players": variant.players})

    def play(self, move: str) -> None:
        self._take({"move": move})

    def report(self) -> Entry:
        return self._report

    def close(self) -> None:
        self._requests.put(None)
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_EXIT_SECONDS if self._is_sound else 0)
        with suppress(OSError):
            if sys.platform == "win32":
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        for thread in self._threads:
            thread.join(_EXIT_SECONDS)

    def _take(self, request: Entry) -> None:
        answer = self._ask(request)
        if (why := answer.get("illegal")) is not None and why is not False:
            raise Refused(why[:_LONGEST_QUOTE] if isinstance(why, str) else "it gives no reason")
        self._report = answer

    def _ask(self, request: Entry) -> Entry:
        text, deadline, line = json.dumps(request), monotonic() + self._timeout, None
        self._requests.put(text.encode() + b"\n")
        while line is None:
            with suppress(Empty):
                line = self._answers.get(timeout=_POLL_SECONDS)
            if line is None and monotonic() > deadline:
                advice = "it must end each answer with a newline, and flush its output"
                raise self._error(f"gave no answer to {clipped(text)} in {self._timeout:g} s; {advice}")
        if not line:
            raise self._error(f"{self._fate()} before it answered {clipped(text)}")
        if len(line) > _LONGEST_ANSWER:
            raise self._error(f"answered {clipped(text)} with a line longer than 1 MB")
        with suppress(ValueError, RecursionError):
            if isinstance(answer := json.loads(line), dict):
                return answer
        quoted = clipped(line.decode(errors="replace").strip())
        raise self._error(
            f"answered {clipped(text)} with {quoted!r}, which is not a JSON object; other output goes to standard error"
        )

    def _fate(self) -> str:
        try:
            code = self._process.wait(_EXIT_SECONDS)
        except subprocess.TimeoutExpired:
            return "closed its input or output"
        self._threads[1].join(_EXIT_SECONDS)
        return f"exited with code {code}" if code >= 0 else f"was ended by signal {-code} ({signal.strsignal(-code)})"

    def _error(self, what: str) -> ProgramError:
        self._is_sound, error = False, ProgramError(f"{self.name} {what}")
        if lines := self._errors.decode(errors="replace").strip().splitlines()[-_ERROR_LINES:]:
            error.add_note("\n    ".join(["Its standard error ends:", *map(str.expandtabs, lines)]))
        return error

    def _exchange(self) -> None:
        assert self._process.stdin and self._process.stdout
        with suppress(OSError), self._process.stdout as answers, self._process.stdin as requests:
            while request := self._requests.get():
                with suppress(OSError):  # what it wrote before it left still says the most
                    requests.write(request)
                    requests.flush()
                self._answers.put(answers.readline(_LONGEST_ANSWER + 1))
            with suppress(OSError):
                requests.close()
            answers.read(_LONGEST_ANSWER)
        self._answers.put(b"")

    def _keep_errors(self) -> None:
        assert self._process.stderr
        with self._process.stderr as errors:
            while chunk := os.read(errors.fileno(), 1 << 16):
                self._errors = (self._errors + chunk)[-_ERROR_BYTES:]
