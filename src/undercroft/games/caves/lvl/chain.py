"""Chains: custom levels in one folder whose exits lead to one another by name."""

import os
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from undercroft.formats.files import as_path
from undercroft.formats.registry import read
from undercroft.model.errors import UndercroftError, printable
from undercroft.model.frozen import FrozenDict
from undercroft.model.level import Level


class LevelFolder(Struct, frozen=True):
    """Call it with a level's name to load that level. It gives None where there is none: the chain's end."""

    folder: Path

    def __call__(self, name: str) -> Level | None:
        # The name is only ever compared with what the folder holds, so it cannot lead out of the folder.
        wanted = f"{name.strip()}.lvl".lower()
        try:
            found = [path for path in self.folder.iterdir() if path.name.lower() == wanted]
        except OSError:
            return None
        inside = [path for path in found if path.is_file() and path.resolve().parent == self.folder.resolve()]
        # Of names that differ only in case, the game would open the lower-case one, which sorts last.
        return _named(max(inside)) if inside and name.strip() else None


def open_chain(path: str | os.PathLike[str]) -> tuple[Level, LevelFolder]:
    """A level of any format with its `name` property set, and the source of the levels that follow it.

    A `.lvl` file does not hold its name, so `load` gives none; but entrances are chosen by the name of the
    level just left.
    """
    file = as_path(path)
    return _named(file), LevelFolder(file.absolute().parent)


def _named(path: Path) -> Level:
    level, *others = read(path)
    if others:
        raise UndercroftError(
            f"{printable(str(path))} holds {len(others) + 1} levels. Split it with `undercroft convert`."
        )
    if level.seed is not None or "name" in level.properties:
        return level
    return replace(level, properties=FrozenDict(level.properties, name=printable(path.stem.upper())))
