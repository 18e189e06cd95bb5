"""Worker processes on this machine. Unlike the standard library's pool, they carry on when one is killed."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue
from threading import Lock
from typing import Final

from undercroft.batch.workers.serialise import perform
from undercroft.core.processes import Channel, ChannelClosedError, ChildProcess
from undercroft.model.errors import UndercroftError

#: How many workers may die on one range of seeds before it is taken to be the cause.
ATTEMPTS: Final = 3


class LocalPool:
    """Each worker has a thread here that waits on it."""

    def __init__(self, parcel: bytes, size: int) -> None:
        self._workers = [_Worker(parcel) for _ in range(size)]
        self._idle: SimpleQueue[_Worker] = SimpleQueue()
        for worker in self._workers:
            self._idle.put(worker)
        self._threads = ThreadPoolExecutor(size, "undercroft")

    def size(self) -> int:
        return len(self._workers)

    def submit(self, seeds: range) -> Callable[[], bytes]:
        return self._threads.submit(self._perform, seeds).result

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._workers:
            worker.close()

    def _perform(self, seeds: range) -> bytes:
        worker = self._idle.get()
        try:
            return worker.perform(seeds)
        finally:
            self._idle.put(worker)


class _Worker:
    """A process that is started when it is first needed, and again if it dies."""

    def __init__(self, parcel: bytes) -> None:
        self._parcel = parcel
        self._process: ChildProcess | None = None
        self._closed = False
        self._changing = Lock()

    def perform(self, seeds: range) -> bytes:
        for _ in range(ATTEMPTS):
            with self._changing:
                if self._closed:
                    break
                messages = [seeds] if self._process else [self._parcel, seeds]
                process = self._process = self._process or _start()
            try:
                for message in messages:
                    process.send(message)
                outcome: bytes = process.receive()
                return outcome
            except ChannelClosedError:
                self._stop()
        raise UndercroftError(
            f"{ATTEMPTS} worker processes died on seeds {seeds[0]}-{seeds[-1]}. If memory is short, use "
            "fewer jobs. With one job, the cause will show."
        )

    def close(self) -> None:
        self._closed = True
        self._stop()

    def _stop(self) -> None:
        with self._changing:
            if self._process:
                self._process.kill()
                self._process = None


def _start() -> ChildProcess:
    try:
        return ChildProcess(_work)
    except OSError as problem:
        raise UndercroftError(f"Cannot start a worker: {problem.strerror}. Use fewer jobs.") from None


def _work(parent: Channel) -> None:
    """Read the job, then answer each range of seeds."""
    parcel = parent.receive()
    for seeds in parent:
        parent.send(perform(parcel, seeds))
