"""Chains: custom levels in one folder whose exits lead to one another by name."""

import os
from collections import deque
from difflib import get_close_matches
from pathlib import Path, PureWindowsPath

from msgspec import Struct

from undercroft.formats.faults import held_warnings, listed
from undercroft.formats.files import as_path
from undercroft.formats.registry import Registry
from undercroft.games.caves.lvl.level_names import ENDINGS, THE_END, folded
from undercroft.model.errors import UndercroftError, printable, quote
from undercroft.model.level import Level, known_styles
from undercroft.model.limits import MAX_NAME
from undercroft.model.parts import Point
from undercroft.platformer.ground import cells_marked


class LevelFolder(Struct, frozen=True):
    """Call it with a level's name to load that level. It gives None where there is none: the chain's end."""

    folder: Path

    def __call__(self, name: str) -> Level | None:
        path = self.find(name)
        return None if path is None else self.read(path)

    def find(self, name: str) -> Path | None:
        """The level's file. The name may be in any letter case, with its ending or without."""
        # The name is only ever compared with what the folder holds, so it cannot lead out of the folder.
        files, name = self._files(), folded(name)
        for wanted in (name + ENDINGS[0], name, *(name + ending for ending in ENDINGS[1:])) if name else ():
            if found := [path for path in files if folded(path.name) == wanted and self._is_level(path)]:
                # Of names that differ only in case, the game would open the lower-case one, which sorts last.
                return max(found)
        return None

    def read(self, path: Path) -> Level:
        level = Registry(known_styles()).read_named(path)
        if level.style != "caves":
            raise UndercroftError(f"{printable(path.name)} is not a cave. Lead the exit to one that is.")
        return level

    def names(self) -> list[str]:
        """Of all the files that a level could lead to."""
        return sorted((path.name for path in self._files() if self._is_level(path)), key=folded)

    def fault_in(self, name: str) -> str:
        """Why a name leads nowhere; or nothing, if it has a file or is meant to end the chain."""
        if folded(name) in ("", folded(THE_END)) or self.find(name):
            return ""
        stem = folded(PureWindowsPath(name.strip()).stem)
        # Windows hides endings, so a level is often saved as two.lvl.txt.
        likely = (path for path in self._files() if set(ENDINGS) & set(map(folded, path.suffixes)))
        files = {folded(path.name).partition(".")[0]: path.name for path in likely}
        near = get_close_matches(stem[:MAX_NAME], files, n=1, cutoff=0.7)
        return f"There is no level {quote(name)} in this folder." + "".join(
            f" The nearest file is {printable(files[each])}." for each in near
        )

    def _files(self) -> list[Path]:
        try:
            return sorted(self.folder.iterdir())
        except OSError:
            return []

    def _is_level(self, path: Path) -> bool:
        is_file = path.suffix.lower() in ENDINGS and os.path.isfile(path)  # noqa: PTH113 - it never raises
        return is_file and path.resolve().parent == self.folder.resolve()


def ways_out(level: Level) -> dict[Point | None, str]:
    """By exit, the name of the level that it leads to. A level with no exit has its `next` under None."""
    labels = {(it.x, it.y): it.properties.get("label") for it in level.entities if it.kind == "door_label"}
    exits: list[Point | None] = [*cells_marked(level.cells, level.width, level.tileset.id("exit"))]
    following = level.properties.get("next", "")
    return {door: str((door and labels.get(door)) or following) for door in exits or [level.exit]}


def chain_faults(level: Level, file: Path, visited: set[Path]) -> list[str]:
    """What is wrong with the chain from this level on, save in the files `visited`, to which it adds."""
    folder, start = LevelFolder(file.absolute().parent), file.absolute()
    if start in visited:
        return []
    faults, may_end = [], False
    waiting, met = deque([(start, level)]), {start}
    while waiting:
        path, level = waiting.popleft()
        place = printable(str(file.with_name(path.name)))
        for name in dict.fromkeys(ways_out(level).values()):
            following = folder.find(name)
            if following is None or following in visited:
                may_end = True
                if fault := folder.fault_in(name):
                    faults.append(f"{place}: {fault} The game ends there; if it should, write {THE_END}.")
            elif following not in met:
                met.add(following)
                try:
                    with held_warnings():
                        waiting.append((following, folder.read(following)))
                except UndercroftError as error:
                    may_end = True
                    faults.append(f"{place}: The next level cannot be loaded: {error}")
    visited |= met
    if not may_end:
        loop = listed(sorted(printable(path.name) for path in met))
        faults.append(f"{printable(str(file))}: The game cannot be won: every exit leads back ({loop}).")
    return faults


def open_chain(path: str | os.PathLike[str]) -> tuple[Level, LevelFolder]:
    """A level of any format with its `name` property set, and the source of the levels that follow it.

    A `.lvl` file does not hold its name, so `load` gives none; but entrances are chosen by the name of the
    level just left.
    """
    file = as_path(path)
    return Registry(known_styles()).read_named(file), LevelFolder(file.absolute().parent)
