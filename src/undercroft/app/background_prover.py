"""Proofs that never hold up the window.

A hard search is seconds of compiled code that no thread can interrupt, so each runs in a process of its own,
which is killed when its answer is no longer wanted. A searching process cannot notice that the window has
died. So between the two stands a keeper, this module run as a program, which only waits for levels on its
standard input. That ends however the window does, and the keeper then kills the search.
"""

import multiprocessing
import os
import pickle
import subprocess
import sys
from contextlib import suppress
from multiprocessing.connection import Connection
from queue import SimpleQueue
from threading import Thread
from typing import IO, Final

from undercroft.model.level import Level
from undercroft.prove.caves.prover import prove_cave
from undercroft.prove.proof import Proof

#: Drawing comes first.
NICENESS: Final = 5
STOPPED: Final = Proof(status="unknown", reason="the search stopped before it had an answer")

_CUT_OFF: Final = (EOFError, OSError, pickle.UnpicklingError)


class BackgroundProver:
    """`ask` about a cave, and look at `proof` now and then. Neither ever waits."""

    def __init__(self) -> None:
        self._keeper: _Keeper | None = None
        self._level: Level | None = None
        self._ticket = 0

    @property
    def proof(self) -> Proof | None:
        """For the level last asked about; or None while the search goes on."""
        if self._level is None:
            return None
        if self._keeper is None:
            return STOPPED
        ticket, proof = self._keeper.answer
        return proof if ticket == self._ticket else None if self._keeper.is_alive else STOPPED

    def ask(self, level: Level) -> None:
        """Give up any search of another level, and start on this one."""
        if level == self._level:
            return
        if self._keeper is None or not self._keeper.is_alive:
            self.close()
            with suppress(OSError):
                self._keeper = _Keeper()
        self._level = level
        self._ticket += 1
        if self._keeper:
            self._keeper.requests.put((self._ticket, level))

    def close(self) -> None:
        if self._keeper:
            self._keeper.close()
        self._keeper = self._level = None


class _Keeper:
    """The window's end of the keeper's pipes. Threads work them, since either could block."""

    def __init__(self) -> None:
        self.requests: SimpleQueue[tuple[int, Level] | None] = SimpleQueue()
        self.answer = (0, STOPPED)
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        )
        Thread(target=self._send, args=[self._process.stdin], daemon=True).start()
        Thread(target=self._receive, args=[self._process.stdout], daemon=True).start()

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def close(self) -> None:
        self.requests.put(None)
        self._process.wait()

    def _send(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while request := self.requests.get():
                if self.requests.empty():
                    _write(request, pipe)

    def _receive(self, pipe: IO[bytes]) -> None:
        with suppress(*_CUT_OFF), pipe:
            while True:
                self.answer = pickle.load(pipe)


def _keep() -> None:
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    # A fork starts with everything imported, and so answers an easy level within a frame or two.
    context = multiprocessing.get_context("spawn") if os.name == "nt" else multiprocessing.get_context("fork")
    request = _next_request()
    while request:
        ticket, level = request
        outlet, inlet = context.Pipe(duplex=False)
        search = context.Process(target=_search, args=(level, inlet))
        search.start()
        inlet.close()
        relay = Thread(target=_relay, args=(ticket, outlet))
        relay.start()
        try:
            request = _next_request()
        finally:
            search.kill()
            search.join()
            relay.join()


def _next_request() -> tuple[int, Level] | None:
    try:
        request: tuple[int, Level] = pickle.load(sys.stdin.buffer)
    except _CUT_OFF:
        return None
    return request


def _search(level: Level, inlet: Connection) -> None:
    inlet.send(prove_cave(level))


def _relay(ticket: int, outlet: Connection) -> None:
    proof = STOPPED
    with suppress(*_CUT_OFF), outlet:
        proof = outlet.recv()
    with suppress(OSError):
        _write((ticket, proof), sys.stdout.buffer)


def _write(message: object, pipe: IO[bytes]) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


if __name__ == "__main__":
    _keep()
