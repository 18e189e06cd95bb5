"""The file that is being edited: what it held when we last saw it, and how a level would go into it."""

import os
import warnings
from pathlib import Path
from typing import Final, NamedTuple

from undercroft.formats import level_json
from undercroft.formats.faults import FormatWarning, within
from undercroft.formats.files import is_stream, read_bytes, write_atomically
from undercroft.formats.registry import Registry
from undercroft.games.caves.lvl import file as lvl_file
from undercroft.games.caves.lvl.custom import to_level
from undercroft.games.caves.lvl.fitting import from_level, losses
from undercroft.games.caves.style import CAVES
from undercroft.model.errors import UndercroftError, printable
from undercroft.model.level import Level, known_styles

READERS: Final = {".lvl": lvl_file.read, ".json": level_json.read}


class Encoded(NamedTuple):
    data: bytes
    #: What reading the data gives.
    level: Level
    #: Phrases for all that the format could not hold.
    lost: list[str]


class LevelFile:
    """A .lvl or .json file, which need not exist."""

    def __init__(self, path: Path) -> None:
        name = printable(str(path))
        if is_stream(path):
            raise UndercroftError(f"{name} is not an ordinary file. Name one such as my.lvl.")
        if path.suffix.lower() not in READERS:
            raise UndercroftError(
                f"The editor works on .lvl and .json files, and {name} is neither. Name one such as my.lvl. "
                "To edit a level of another format, first make a .json of it with `undercroft convert`."
            )
        if not os.path.isdir(path.parent):  # noqa: PTH112 - unlike Path.is_dir, it never raises
            raise UndercroftError(f"There is no folder for {name}. Make it first, or check the path.")
        self.path = path.absolute()
        self.name = printable(path.name)
        #: The level in the file when it was last read or written.
        self.level: Level | None = None
        #: What the reader could not take in, and so would not be saved.
        self.cautions: list[str] = []
        self._data: bytes | None = None

    @property
    def exists(self) -> bool:
        return os.path.lexists(self.path)

    @property
    def is_lvl(self) -> bool:
        return self.path.suffix.lower() == ".lvl"

    def read(self) -> Level | None:
        """None, if the file is yet to be made."""
        if not self.exists:
            return None
        data = read_bytes(self.path)
        if not data.strip():
            self._data = data
            return None
        with within(self.name), warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", FormatWarning)
            level = _one_cave(READERS[self.path.suffix.lower()](data, self.path, known_styles()))
        self.cautions = [str(each.message) for each in caught if each.category is FormatWarning]
        self.level, self._data = level, data
        return level

    def clash(self) -> str:
        """Why writing would destroy something that the user has not seen; or nothing."""
        if not self.exists or self._is_as_last_seen():
            return ""
        if self._data is None:
            return f"{self.name} already exists."
        return f"{self.name} has been changed by something else since the editor read it."

    def disown(self) -> None:
        """The level being edited does not come from what the file now holds."""
        self._data = None

    def holds(self, level: Level) -> bool:
        return level == self.level and self._is_as_last_seen()

    def encode(self, level: Level) -> Encoded:
        if not self.is_lvl:
            return Encoded(Registry(known_styles()).encode([level], "json"), level, [])
        data = lvl_file.encode(from_level(level))
        with warnings.catch_warnings(action="ignore", category=FormatWarning):
            kept = lvl_file.parse(data)
        return Encoded(data, to_level(kept), losses(level, kept))

    def write(self, encoded: Encoded) -> None:
        write_atomically(self.path, encoded.data)
        self.level, self._data, self.cautions = encoded.level, encoded.data, []

    def _is_as_last_seen(self) -> bool:
        try:
            return not is_stream(self.path) and read_bytes(self.path) == self._data
        except UndercroftError:
            return False


def _one_cave(levels: list[Level]) -> Level:
    if any(level.style != CAVES.name for level in levels):
        raise UndercroftError(
            "This is a dungeon, and the editor draws caves. Walk it with `undercroft play`, or edit it in "
            "Tiled or LDtk after `undercroft convert`."
        )
    if len(levels) != 1:
        raise UndercroftError(
            f"It holds {len(levels)} levels, and the editor takes one. Take one out with "
            "`undercroft convert IN OUT --depth N`."
        )
    return levels[0]
