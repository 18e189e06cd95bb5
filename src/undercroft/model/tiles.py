"""Tile kinds, and the sets that look them up."""

from collections.abc import Iterable
from typing import Final

from msgspec import Struct

from undercroft.model.errors import unknown

#: Ids below this are built in, fixed for good and only ever added to. The rest belong to packs.
FIRST_PACK_TILE: Final = 128
TILE_IDS: Final = 256


class Tile(Struct, frozen=True):
    """A kind of cell. `glyph` is its character in the JSON form and the text map."""

    id: int
    glyph: str
    name: str
    flags: tuple[str, ...] = ()


class TileSet:
    """The tiles that a level may hold, by id and by name."""

    def __init__(self, tiles: Iterable[Tile], flags: Iterable[str]) -> None:
        self.by_id = {tile.id: tile for tile in tiles}
        self.by_name = {tile.name: tile for tile in self.by_id.values()}
        used = (flag for tile in self.by_id.values() for flag in tile.flags)
        self.flags = tuple(dict.fromkeys([*flags, *used]))
        self._tables = {flag: self._flag_table(flag) for flag in self.flags}

    def _flag_table(self, flag: str) -> bytes:
        table = bytearray(TILE_IDS)
        for tile in self.by_id.values():
            table[tile.id] = flag in tile.flags
        return bytes(table)

    def id(self, name: str) -> int:
        try:
            return self.by_name[name].id
        except (KeyError, TypeError):
            raise unknown("tile", name, self.by_name) from None

    def table(self, flag: str) -> bytes:
        """For each of the 256 ids, 1 if its tile has the flag. `cells.translate(table)` is the flag's map."""
        try:
            return self._tables[flag]
        except (KeyError, TypeError):
            raise unknown("tile flag", flag, self.flags) from None

    def table_of(self, *names: str) -> bytes:
        """Like `table`, for the tiles with these names."""
        ids = {self.id(name) for name in names}
        return bytes(number in ids for number in range(TILE_IDS))

    def extended(self, tiles: tuple[Tile, ...]) -> "TileSet":
        return TileSet([*self.by_id.values(), *tiles], self.flags) if tiles else self


def tile_table(rows: str, flags: Iterable[str]) -> TileSet:
    """Read a table with a line for each tile: its id, glyph, name and flags."""
    fields = (line.split() for line in rows.strip().splitlines())
    return TileSet((Tile(int(id_), glyph, name, tuple(rest)) for id_, glyph, name, *rest in fields), flags)
