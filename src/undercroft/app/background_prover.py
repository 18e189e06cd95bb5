"""Proofs that never hold up the window.

A hard search is seconds of compiled code that no thread can interrupt, so it runs in a process of its own,
which is killed when its answer is no longer wanted. A searching process cannot notice that the window has
died. So between the two stands a keeper, which only waits for levels. Those end however the window does, and
the keeper then kills the search.
"""

import time
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import Final, TypeAlias

from undercroft.core.processes import Channel, ChannelClosedError, ChildProcess
from undercroft.model.level import Level
from undercroft.model.proof import Proof
from undercroft.model.report import Report
from undercroft.model.style import Style

STOPPED: Final = Proof(status="unknown", reason="the search stopped before it had an answer")
#: A search that is no longer wanted may run until it is this old, since its process takes as long to replace.
GRACE_SECONDS: Final = 0.4

#: A ticket, which the answers will bear, a level with its style, whether to check it too, and whether its
#: monsters are alive; or None when there will be no more.
Request: TypeAlias = tuple[int, Style, Level, bool, bool] | None


class BackgroundProver:
    """`ask` about a level, and look at `proof` now and then. Neither ever waits.

    If it `checks`, a `report` follows each proof. With `monsters`, its proofs are live ones.
    """

    def __init__(self, style: Style, checks: bool = False, monsters: bool = False) -> None:
        self._style, self._checks, self._monsters = style, checks, monsters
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
        return proof if ticket == self._ticket else None if self._keeper.process.is_alive else STOPPED

    @property
    def report(self) -> Report | None:
        """For the level last asked about, once there is one."""
        ticket, report = self._keeper.report if self._keeper else (0, None)
        return report if ticket == self._ticket else None

    def ask(self, level: Level) -> None:
        """Give up any search of another level, and start on this one."""
        if level == self._level:
            return
        if self._keeper is None or not self._keeper.process.is_alive:
            self.close()
            with suppress(OSError):
                self._keeper = _Keeper()
        self._level = level
        self._ticket += 1
        if self._keeper:
            self._keeper.requests.put((self._ticket, self._style, level, self._checks, self._monsters))

    def close(self, *, wait: bool = True) -> None:
        """Stop any search. To `wait` until its processes have gone can take a second."""
        if self._keeper:
            self._keeper.close(wait)
        self._keeper = self._level = None


class _Keeper:
    """The window's end of the keeper's pipes. Threads work them, since either could block."""

    def __init__(self) -> None:
        self.requests: SimpleQueue[Request] = SimpleQueue()
        self.answer = (0, STOPPED)
        self.report: tuple[int, Report | None] = 0, None
        self.process = ChildProcess(_keep, background=True)
        self._sender = _started(Thread(target=self._send, daemon=True))
        _started(Thread(target=self._receive, daemon=True))

    def close(self, wait: bool) -> None:
        self.requests.put(None)
        if wait:
            self._sender.join()

    def _send(self) -> None:
        with suppress(ChannelClosedError):
            while request := _latest(self.requests.get(), self.requests):
                self.process.send(request)
        self.process.close()

    def _receive(self) -> None:
        for ticket, answer in self.process:
            if isinstance(answer, Report):
                self.report = ticket, answer
            else:
                self.answer = ticket, answer


def _keep(window: Channel) -> None:
    requests: SimpleQueue[Request] = SimpleQueue()
    _started(Thread(target=_listen, args=(window, requests), daemon=True))
    search: ChildProcess | None = None
    try:
        request = requests.get()
        while request := _latest(request, requests):
            if search is None or not search.is_alive:
                try:
                    search = ChildProcess(_search, background=True)
                except OSError:
                    window.send((request[0], STOPPED))
                    request = requests.get()
                    continue
            relay = _started(Thread(target=_relay, args=(*request, search, window)))
            spared_until = time.monotonic() + GRACE_SECONDS
            if request := requests.get():
                relay.join(max(0, spared_until - time.monotonic()))
            if relay.is_alive():
                search.kill()
                relay.join()
    finally:
        if search:
            search.kill()


def _listen(window: Channel, requests: SimpleQueue[Request]) -> None:
    try:
        for request in window:
            requests.put(request)
    finally:
        requests.put(None)


def _relay(
    ticket: int,
    style: Style,
    level: Level,
    checks: bool,
    monsters: bool,
    search: ChildProcess,
    window: Channel,
) -> None:
    try:
        search.send((style, level, checks, monsters))
        proof = search.receive()
    except ChannelClosedError:
        search.kill()
        proof, checks = STOPPED, False
    with suppress(ChannelClosedError):
        window.send((ticket, proof))
        if checks:
            window.send((ticket, search.receive()))


def _search(keeper: Channel) -> None:
    for style, level, checks, monsters in keeper:
        keeper.send(proof := style.prove_live(level, None, None) if monsters else style.prove(level))
        if checks:
            keeper.send(style.check(level, proof))


def _latest(request: Request, later: SimpleQueue[Request]) -> Request:
    while request and not later.empty():
        request = later.get()
    return request


def _started(thread: Thread) -> Thread:
    thread.start()
    return thread
