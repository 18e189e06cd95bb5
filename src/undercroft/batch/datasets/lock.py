"""One writer to a folder at a time."""

import errno
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from undercroft.model.errors import UndercroftError, printable


@contextmanager
def sole_writer(folder: Path) -> Iterator[None]:
    """The system holds the lock, so it ends with the process however that ends, and is never stale."""
    with (folder / ".lock").open("ab") as file:
        try:
            _lock(file)
        except OSError as problem:
            # Any other error is a network disk that has no locks. Two writers there would only waste work.
            # Wine refuses a lock without giving any error number.
            if problem.errno in (errno.EAGAIN, errno.EACCES, 0):
                raise UndercroftError(
                    f"Another process is writing to {printable(str(folder))}. Let it finish, or stop it."
                ) from None
        yield


def _lock(file: BinaryIO) -> None:
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
