"""A pack: folders of tables, rooms and art, laid over one another."""

import os
import tomllib
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from undercroft.content.kinds import Kind, read_kinds
from undercroft.model.frozen import EMPTY
from undercroft.model.level import Level
from undercroft.model.styles import STYLES
from undercroft.model.tiles import TileSet

T = TypeVar("T")

BUILTIN_FOLDER = Path(__file__).parent / "builtin"


class Pack:
    """The content that levels are made from. Get one from `load_pack`; it is read as it is needed."""

    def __init__(self, folders: tuple[Path, ...], record: Mapping[str, Any] = EMPTY) -> None:
        self.folders = folders
        #: What a level's `options` say of the pack. Nothing, for the built-in one.
        self.record = record
        self._prepared: dict[object, Any] = {}

    def tables(self, name: str) -> dict[str, Any]:
        """A TOML file such as "dungeon/loot.toml". A later folder adds to tables and replaces the rest."""
        merged: dict[str, Any] = {}
        for folder in self.folders:
            if (folder / name).is_file():
                merged = _overlay(merged, tomllib.loads((folder / name).read_text("utf-8")))
        return merged

    def texts(self, subfolder: str) -> list[tuple[str, str]]:
        """The path and text of each `.txt` file under a folder such as "caves/rooms", in a fixed order."""
        found = [sorted((folder / subfolder).rglob("*.txt"), key=Path.as_posix) for folder in self.folders]
        return [(os.fspath(path), path.read_text("utf-8")) for paths in found for path in paths]

    def prepared(self, read: "Callable[[Pack], T]") -> T:
        """What `read` makes of this pack, worked out once."""
        if read not in self._prepared:
            self._prepared[read] = read(self)
        result: T = self._prepared[read]
        return result

    def kinds(self, style: str) -> Mapping[str, Kind]:
        if style not in self._prepared:
            self._prepared[style] = read_kinds(self.tables(f"{style}/kinds.toml"))
        kinds: Mapping[str, Kind] = self._prepared[style]
        return kinds

    def tiles(self, style: str) -> TileSet:
        return STYLES[style].tiles

    def complete(self, level: Level) -> Level:
        """The level with the definitions of this pack's own tiles and kinds, so that it stands alone."""
        return level


def _overlay(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    merged = dict(under)
    for key, value in over.items():
        both_tables = isinstance(value, dict) and isinstance(merged.get(key), dict)
        merged[key] = _overlay(merged[key], value) if both_tables else value
    return merged


@cache
def builtin_pack() -> Pack:
    return Pack((BUILTIN_FOLDER,))
