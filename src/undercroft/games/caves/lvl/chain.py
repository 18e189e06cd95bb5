"""Chains: custom levels in one folder whose exits lead to one another by name."""

import os
from pathlib import Path

from msgspec import Struct

from undercroft.formats.files import as_path
from undercroft.formats.registry import Registry
from undercroft.model.level import Level, known_styles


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
        return Registry(known_styles()).read_named(max(inside)) if inside and name.strip() else None


def open_chain(path: str | os.PathLike[str]) -> tuple[Level, LevelFolder]:
    """A level of any format with its `name` property set, and the source of the levels that follow it.

    A `.lvl` file does not hold its name, so `load` gives none; but entrances are chosen by the name of the
    level just left.
    """
    file = as_path(path)
    return Registry(known_styles()).read_named(file), LevelFolder(file.absolute().parent)
