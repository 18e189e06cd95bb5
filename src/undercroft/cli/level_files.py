"""Reading the levels that a command is given, with the hero and the mapping that go with each file."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, Final

from undercroft.formats.decoding import toml_of
from undercroft.formats.faults import warn, within
from undercroft.formats.files import read_bytes
from undercroft.formats.mapped.mapping import MapMapping, mapping_from, mapping_of
from undercroft.formats.registry import Registry
from undercroft.model.errors import printable, quote
from undercroft.model.hero import hero_from_keys
from undercroft.model.level import Level
from undercroft.model.limits import MAX_TOML_BYTES
from undercroft.model.validation import with_hero
from undercroft.packs.hero_file import load_hero
from undercroft.styles import STYLES

SETTINGS: Final = "undercroft.toml"
_TABLES: Final = ("hero", "mapping")


class LevelFiles:
    """`--hero` and `--mapping` hold for every file. Either may come from the nearest undercroft.toml."""

    def __init__(self, hero: Path | None = None, mapping: Path | None = None) -> None:
        self._hero = None if hero is None else load_hero(hero)
        self._mapping = None if mapping is None else mapping_of(mapping)
        self._registry = Registry(STYLES)
        self._settings: dict[Path, dict[str, Any]] = {}
        self._announced: set[tuple[str, Path]] = set()
        self._chained: set[Path] = set()
        #: How many levels `read_to_judge` has had to leave out.
        self.unjudged = 0

    def read(self, file: Path, left_out: Callable[[str], None] = warn) -> list[Level]:
        levels = self._registry.read(file, self._mapping_for(file), left_out)
        return [self._with_hero(level, file) for level in levels]

    def read_to_judge(self, file: Path) -> list[Level]:
        """For a verdict on them all, which a level that gets none must spoil unless the mapping skips it."""

        def note(problem: str) -> None:
            self.unjudged += 1
            print(f"Error: {printable(str(file))}: {problem}", file=sys.stderr)

        return self.read_chained(file, note)

    def skips(self, file: Path) -> bool:
        mapping = self._mapping_for(file)
        return mapping is not None and mapping.for_map(file).skip

    def _mapping_for(self, file: Path) -> MapMapping | None:
        home = self._home_of("mapping", file) if self._mapping is None else None
        if home and self._registry.is_foreign(file):
            with within(home):
                return mapping_from(self._use("mapping", home))
        return self._mapping

    def read_chained(self, file: Path, left_out: Callable[[str], None] = warn) -> list[Level]:
        """As `read`, with a warning of each broken link from the file onwards, unless one was given."""
        levels = self.read(file, left_out)
        if len(levels) == 1:
            for fault in STYLES[levels[0].style].chain_faults(levels[0], file, self._chained):
                warn(fault)
        return levels

    def _with_hero(self, level: Level, file: Path) -> Level:
        if self._hero is not None:
            with within(file):
                return with_hero(level, self._hero)
        is_vacant = STYLES[level.style].takes_hero and level.rules.hero is None
        if is_vacant and (home := self._home_of("hero", file)):
            with within(home):
                return with_hero(level, hero_from_keys(self._use("hero", home)))
        return level

    def _home_of(self, table: str, file: Path) -> Path | None:
        """The nearest undercroft.toml that has the table, in the file's folder or above it."""
        for folder in Path(os.path.abspath(file)).parents:  # noqa: PTH100 - a link is where it is named
            path = folder / SETTINGS
            if os.path.isfile(path) and table in self._tables(path):  # noqa: PTH113 - it never raises
                return path
        return None

    def _tables(self, path: Path) -> dict[str, Any]:
        if path not in self._settings:
            data = read_bytes(path, MAX_TOML_BYTES)
            with within(path):
                self._settings[path] = toml_of(data)
            if strays := [name for name in self._settings[path] if name not in _TABLES]:
                warn(f"{path}: Ignored {quote(strays[0])}. Only [hero] and [mapping] are read.")
        return self._settings[path]

    def _use(self, table: str, home: Path) -> Any:
        if (table, home) not in self._announced:
            self._announced.add((table, home))
            print(f"Using [{table}] from {printable(str(home))}", file=sys.stderr)
        return self._settings[home][table]


def name_of(level: Level, number: int, among: int) -> str:
    """What tells a level from the others in its file, if there are any."""
    return str(level.properties.get("name", f"level {number}")) if among > 1 else ""


def place_of(file: Path, level: Level, among: int) -> str:
    """How to speak of one of a file's levels."""
    if level.rules.goal and "name" in level.properties:
        return f"{file}, level {level.properties['name']}"
    return f"{file}, depth {level.depth}" if among > 1 else str(file)
