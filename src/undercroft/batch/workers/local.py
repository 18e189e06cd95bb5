"""Worker processes on this machine.

The standard library's process pool would break for good when one worker is killed, leave its workers behind
when the parent is, and run the caller's script again in each. These read a pipe, and end when it closes.
"""

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from threading import Lock
from typing import Final

from undercroft.batch.workers.parcels import perform
from undercroft.model.errors import UndercroftError

#: How many workers may die on one range of seeds before it is taken to be the cause.
ATTEMPTS: Final = 3

_START: Final = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"


class LocalCrew:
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
            worker.dismiss()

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
        self._process: subprocess.Popen[bytes] | None = None
        self._dismissed = False
        self._changing = Lock()

    def perform(self, seeds: range) -> bytes:
        for _ in range(ATTEMPTS):
            with self._changing:
                if self._dismissed:
                    break
                messages = [seeds] if self._process else [self._parcel, seeds]
                process = self._process = self._process or _start()
            assert process.stdin and process.stdout
            try:
                process.stdin.write(b"".join(map(pickle.dumps, messages)))
                process.stdin.flush()
                outcome: bytes = pickle.load(process.stdout)
                return outcome
            except (OSError, EOFError, ValueError, pickle.UnpicklingError):
                self._stop()
        raise UndercroftError(
            f"{ATTEMPTS} worker processes died on seeds {seeds[0]}-{seeds[-1]}. If memory is short, use "
            "fewer jobs. With one job, the cause will show."
        )

    def dismiss(self) -> None:
        self._dismissed = True
        self._stop()

    def _stop(self) -> None:
        with self._changing:
            if self._process:
                # Leaving the block closes its pipes and waits for it.
                with suppress(OSError), self._process:
                    self._process.kill()
                self._process = None


def _start() -> "subprocess.Popen[bytes]":
    command = [sys.executable, "-c", _START, *map(str, sys.path)]
    try:
        # In a session of its own it does not hear Ctrl-C, which is for the parent to act on.
        return subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
        )
    except OSError as problem:
        raise UndercroftError(f"Cannot start a worker: {problem.strerror}. Use fewer jobs.") from None


def serve() -> None:
    """A worker's whole life: read the job, then answer each range of seeds."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    requests, answers = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a user's code prints must not get among the answers.
    sys.stdout = sys.stderr
    with suppress(EOFError, OSError, pickle.UnpicklingError), answers:
        parcel = pickle.load(requests)
        while True:
            pickle.dump(perform(parcel, pickle.load(requests)), answers)
            answers.flush()
