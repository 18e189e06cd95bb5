"""Handing out ranges of seeds, and taking the results back in order."""

import os
import re
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from itertools import chain
from typing import Final, Protocol, TypeVar

from undercroft.batch.workers.serialise import Job, result_of, wrap
from undercroft.model.errors import UndercroftError, quote
from undercroft.model.options import number_between

T = TypeVar("T")

MOST_JOBS: Final = 1024
#: Ranges in hand for each worker: enough that none waits, and few enough that memory stays constant.
BACKLOG: Final = 3
#: Left to choose, we work alone for this long, since a short job is over before a worker could start.
SECONDS_ALONE: Final = 0.5

_ADDRESS: Final = re.compile(r"((tcp|tls|ws|wss)://)?[\w.:\[\]%-]+:[0-9]{1,5}/?", re.ASCII)


class WorkerPool(Protocol):
    def size(self) -> int: ...

    def submit(self, seeds: range) -> Callable[[], bytes]:
        """Start on some seeds. The function that is returned waits for the outcome."""

    def close(self) -> None: ...


class Dispatcher:
    """Where work is done: on the cluster at `scheduler`, or else in `jobs` processes (None: one a core)."""

    def __init__(self, jobs: int | None = 1, scheduler: str | None = None) -> None:
        self.jobs = None if jobs is None else number_between("number of jobs", jobs, 1, MOST_JOBS)
        self.scheduler = scheduler
        if scheduler is not None and not (isinstance(scheduler, str) and _ADDRESS.fullmatch(scheduler)):
            raise UndercroftError(
                f"The scheduler {quote(scheduler)} is not an address. Write it as tcp://127.0.0.1:8786."
            )

    def map(self, job: Job[T], ranges: Iterable[range]) -> Generator[T, None, None]:
        """What `map(job, ranges)` gives. Close it to stop the workers."""
        ranges = iter(ranges)
        if self.scheduler is None and self.jobs is None:
            until = time.monotonic() + SECONDS_ALONE
            while time.monotonic() < until and (seeds := next(ranges, None)):
                yield job(seeds)
        if self.scheduler is None and (self.jobs or _cores()) == 1:
            yield from map(job, ranges)
        elif first := next(ranges, None):
            with closing(self._start_pool(wrap(job))) as pool:
                yield from map(result_of, _outcomes(pool, chain([first], ranges)))

    def _start_pool(self, parcel: bytes) -> WorkerPool:
        if self.scheduler is not None:
            from undercroft.batch.workers.cluster import ClusterPool

            return ClusterPool(parcel, self.scheduler)
        from undercroft.batch.workers.local import LocalPool

        return LocalPool(parcel, self.jobs or _cores())


def _outcomes(pool: WorkerPool, ranges: Iterable[range]) -> Iterator[bytes]:
    awaited: deque[Callable[[], bytes]] = deque()
    for seeds in ranges:
        awaited.append(pool.submit(seeds))
        while len(awaited) >= BACKLOG * pool.size():
            yield awaited.popleft()()
    while awaited:
        yield awaited.popleft()()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
