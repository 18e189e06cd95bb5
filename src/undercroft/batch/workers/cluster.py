"""The workers of a Dask cluster. Its scheduler does again whatever a lost worker was doing."""

import logging
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, Final

from undercroft.batch.workers.serialise import perform, require_python
from undercroft.model.errors import UndercroftError, printable, quote
from undercroft.model.extras import require_extra

CONNECT_SECONDS = 10.0
#: How often to ask how many workers there are, since they come and go.
RECOUNT_SECONDS: Final = 5


class ClusterPool:
    def __init__(self, parcel: bytes, address: str) -> None:
        require_extra("cluster", "Working on a cluster")
        import distributed

        dask: Any = distributed
        self._address = address
        try:
            self._client = dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError) as problem:
            raise UndercroftError(
                f"Cannot reach a Dask scheduler at {quote(address)}: {_gist(problem)}. Check that "
                "`dask scheduler` is running there, and give the address that it prints."
            ) from None
        # A message sent as the scheduler is lost logs a traceback, and the loss is reported anyway.
        logging.getLogger("distributed.batched").addFilter(self._has_no_traceback)
        # It goes with every task. Sent once, it would draw the tasks to the workers that hold it.
        self._parcel = parcel
        try:
            # A worker that joins later makes the same check for itself, before it opens the parcel.
            for python in self._pythons():
                require_python(parcel, python)
            self._threads = self._count_threads()
        except BaseException:
            self.close()
            raise
        if not self._threads:
            warnings.warn(f"The scheduler at {address} has no workers. Waiting for one.", stacklevel=1)

    def size(self) -> int:
        if time.monotonic() > self._counted + RECOUNT_SECONDS:
            self._threads = self._count_threads()
        return max(self._threads, 1)

    def submit(self, seeds: range) -> Callable[[], bytes]:
        with self._faults():
            return partial(self._wait_for, self._client.submit(perform, self._parcel, seeds, pure=False))

    def close(self) -> None:
        # A client that has lost its scheduler logs a traceback as it closes, and the loss is reported anyway.
        log = logging.getLogger("distributed.client")
        was_disabled, log.disabled = log.disabled, True
        try:
            self._client.close()
        finally:
            log.disabled = was_disabled
            logging.getLogger("distributed.batched").removeFilter(self._has_no_traceback)

    def _has_no_traceback(self, record: logging.LogRecord) -> bool:
        return not record.exc_info

    def _wait_for(self, future: Any) -> bytes:
        with self._faults():
            outcome: bytes = future.result()
        return outcome

    def _pythons(self) -> list[str]:
        """The workers' versions of Python, such as "3.12"."""
        with self._faults():
            workers = self._client.get_versions()["workers"].values()
            return sorted({".".join(worker["host"]["python"].split(".")[:2]) for worker in workers})

    def _count_threads(self) -> int:
        self._counted = time.monotonic()
        with self._faults():
            return sum(self._client.nthreads().values())

    @contextmanager
    def _faults(self) -> Iterator[None]:
        """A job's own errors come back as outcomes, so any that is raised here is the cluster's."""
        try:
            yield
        except Exception as problem:
            raise UndercroftError(
                f"The cluster at {quote(self._address)} failed: {_gist(problem)}. Check that it is still "
                "running, and that the scheduler and every worker have the same Undercroft, Dask and Python."
            ) from None


def _gist(problem: Exception) -> str:
    return printable(str(problem).strip().partition("\n")[0][:200]).rstrip(".") or type(problem).__name__
