"""A file that grows at its end, and is whole after every write."""

import os
from contextlib import suppress
from io import FileIO
from pathlib import Path

from undercroft.formats.files import is_stream, replacing, write_atomically
from undercroft.model.errors import UndercroftError, printable


class _RehearsalOver(Exception):  # noqa: N818 - it is no error
    """Leaves `replacing` before the draft takes the place of the file."""


class GrowingFile:
    """A body that is only added to, and an ending that each addition writes over.

    An older file of its name stays until the first addition is safely on disk. A pipe, which cannot be
    written over, gets only the last ending.
    """

    def __init__(self, path: Path) -> None:
        self._path = path.absolute()
        self._name = printable(str(path))
        self._is_stream = is_stream(path) and not os.path.isdir(path)  # noqa: PTH112 - it never raises
        self._file: FileIO | None = None
        self._body_size = 0
        self._ending = b""
        if not self._is_stream:
            # Better to learn now than in the middle of a game that the place cannot be written.
            with suppress(_RehearsalOver), replacing(path):
                raise _RehearsalOver

    def add(self, body: bytes, ending: bytes, *, last: bool = False) -> None:
        try:
            if self._is_stream:
                self._file = self._file or FileIO(self._path, "a")
                _write_all(self._file, body + ending if last else body)
            elif self._file is None:
                write_atomically(self._path, body + ending)
                self._file = FileIO(self._path, "r+")
            else:
                self._overwrite_ending(self._file, body + ending, last)
        except OSError as problem:
            raise UndercroftError(
                f"Cannot go on writing {self._name}: {problem.strerror}. It keeps the game up to here. "
                "Free some space, or record to another place."
            ) from None
        self._body_size += len(body)
        self._ending = ending

    def close(self) -> None:
        if self._file is not None:
            self._file.close()

    def _overwrite_ending(self, file: FileIO, data: bytes, last: bool) -> None:
        try:
            file.seek(self._body_size)
            _write_all(file, data)
            if last:
                os.fsync(file.fileno())
        except BaseException:
            # The old ending needs no new space, so it can be put back even on a full disk.
            with suppress(OSError):
                file.truncate(self._body_size + len(self._ending))
                file.seek(self._body_size)
                _write_all(file, self._ending)
            raise


def _write_all(file: FileIO, data: bytes) -> None:
    while data:
        data = data[file.write(data) :]
