"""Writing files so that a failure spoils nothing."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from undercroft.model.errors import UndercroftError


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file to write that takes the place of `path` only once it is whole."""
    draft = path.with_name(f".undercroft-{os.urandom(6).hex()}.part")
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as problem:
        raise UndercroftError(f"Cannot write {path}: {problem.strerror}. Choose another place.") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def write_atomically(path: Path, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)
