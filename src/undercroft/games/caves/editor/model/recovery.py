"""Copies of unsaved work, which are ordinary level files in the user's data folder."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from undercroft.app.saved import data_folder
from undercroft.formats.files import write_atomically
from undercroft.formats.registry import Registry
from undercroft.games.caves.editor.model.level_file import LevelFile
from undercroft.model.errors import UndercroftError, printable
from undercroft.model.level import Level, known_styles


class Leftover(NamedTuple):
    """Work that an earlier editor did not save."""

    path: Path
    level: Level
    #: When it was written, in seconds since the epoch.
    time: float

    def predates(self, file: Path) -> bool:
        with suppress(OSError):
            return self.time < file.stat().st_mtime
        return False

    def discard(self) -> None:
        _remove(self.path)


class Recovery:
    """One editor's copy of its work on one file. Two editors on the same file keep a copy each."""

    def __init__(self, file: Path) -> None:
        self._folder = data_folder() / "recovery"
        self._key = hashlib.sha256(os.fsencode(os.path.realpath(file))).hexdigest()[:16]
        self.path = self._folder / f"{self._key}-{os.urandom(4).hex()}.json"
        self._kept: Level | None = None

    def keep(self, level: Level) -> None:
        # Another editor may have been told to discard this copy.
        if level is self._kept and os.path.lexists(self.path):
            return
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
        except OSError as problem:
            raise UndercroftError(
                f"Cannot make {printable(str(self._folder))}: {problem.strerror}."
            ) from None
        write_atomically(self.path, Registry(known_styles()).encode([level], "json"))
        self._kept = level

    def discard(self) -> None:
        if self._kept is not None:
            _remove(self.path)
            self._kept = None

    def leftovers(self) -> list[Leftover]:
        """Newest first. A copy that cannot be read is left where it is."""
        found = []
        with suppress(OSError):
            for path in self._folder.glob(f"{self._key}-*.json"):
                with suppress(OSError, UndercroftError):
                    if path != self.path and (level := LevelFile(path).read()):
                        found.append(Leftover(path, level, path.stat().st_mtime))
        return sorted(found, key=lambda leftover: -leftover.time)


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
