"""What each gid of a map means."""

from bisect import bisect_right
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Final, NamedTuple

from msgspec.structs import replace

from undercroft.formats.decoding import json_of, shaped, text_of
from undercroft.formats.faults import within
from undercroft.formats.files import read_beside
from undercroft.formats.legend import NamedTile
from undercroft.formats.maps.fields import from_fields
from undercroft.formats.tiled.shapes import Tileset, TilesetTile
from undercroft.formats.tiled.xml_form import from_xml
from undercroft.model.errors import UndercroftError, quote
from undercroft.model.limits import MAX_TILESET_BYTES, MAX_TILESETS

#: The bits of a gid under those that flip and turn it. Neither changes what a tile is.
GID_BITS: Final = 2**28 - 1


class Meaning(NamedTuple):
    """At most one of the first three is set."""

    terrain: NamedTile | None = None
    #: The kind of entity that it depicts, and the properties that one placed with it starts with.
    kind: str = ""
    #: For a display tile, the terrain that it shows.
    shows: str = ""
    fields: tuple[tuple[str, Any], ...] = ()


class Palette:
    def __init__(self, tilesets: list[Tileset], path: Path) -> None:
        if len(tilesets) > MAX_TILESETS:
            raise UndercroftError(f"The map has over {MAX_TILESETS} tilesets. Remove those it does not use.")
        self._tilesets = sorted(_with_external(tilesets, path), key=lambda each: each.firstgid)
        self._firsts = [tileset.firstgid for tileset in self._tilesets]
        self.meanings = {
            tileset.firstgid + tile.id: _meaning(tile) for tileset in self._tilesets for tile in tileset.tiles
        }

    def tileset(self, gid: int) -> Tileset:
        index = bisect_right(self._firsts, gid) - 1
        return self._tilesets[index] if index >= 0 else Tileset()

    def __getitem__(self, gid: int) -> Meaning:
        return self.meanings.get(gid) or Meaning()


def parse(data: bytes) -> object:
    """A map or tileset in either spelling, whatever its file is called."""
    text = text_of(data)
    return from_xml(text) if text.lstrip().startswith("<") else json_of(text)


def _with_external(tilesets: list[Tileset], path: Path) -> Iterator[Tileset]:
    allowance = MAX_TILESET_BYTES
    for tileset in tilesets:
        if tileset.source:
            with within(f"the tileset {quote(tileset.source)}"):
                data = read_beside(path, tileset.source, allowance)
                allowance -= len(data)
                tileset = replace(shaped(parse(data), Tileset), firstgid=tileset.firstgid)
        yield tileset


def _meaning(tile: TilesetTile) -> Meaning:
    fields = tile.fields()
    name = tile.type or tile.class_ or str(fields.get("name", ""))
    if not name:
        return Meaning(shows=str(fields.get("shows", "")))
    # A tile of our own export has "name" beside its flags, one of which a pack could call "entity".
    if "name" not in fields and (fields.pop("entity", False) or "category" in fields):
        return Meaning(kind=name, fields=tuple(fields.items()))
    fields.pop("name", None)
    flags = {flag: value for flag, value in from_fields(fields).items() if isinstance(value, bool)}
    return Meaning(NamedTile(name, tuple(flag for flag in flags if flags[flag]) if flags else None))
