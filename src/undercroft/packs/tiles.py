"""A pack's own tiles, as it declares them in `<style>/tiles.toml`."""

from typing import Annotated, Final, TypeAlias

from msgspec import Meta, Struct

from undercroft.model.tiles import FIRST_PACK_TILE, TILE_IDS, Tile, TileSet

#: The text map has c, i and m for entities.
SPARE_GLYPHS: Final = "abdefghjklnopqrstuvwxyz" + "".join(map(chr, range(0x100, 0x250)))


class TileRow(Struct, frozen=True, forbid_unknown_fields=True):
    #: The built-in tile whose flags and look it has, unless it is given its own.
    like: str = ""
    flags: tuple[str, ...] | None = None
    glyph: Annotated[str, Meta(min_length=1, max_length=1)] | None = None
    id: Annotated[int, Meta(ge=FIRST_PACK_TILE, le=TILE_IDS - 1)] | None = None


TileRows: TypeAlias = dict[str, TileRow]


def new_tiles(builtin: TileSet, rows: TileRows) -> tuple[Tile, ...]:
    """A tile that names no id or glyph takes the first that is free, in the order of the file."""
    taken = {row.id for row in rows.values()} | {row.glyph for row in rows.values()}
    taken |= {tile.glyph for tile in builtin.by_id.values()}
    ids = (number for number in range(FIRST_PACK_TILE, TILE_IDS) if number not in taken)
    glyphs = (glyph for glyph in SPARE_GLYPHS if glyph not in taken)
    tiles = []
    for name, row in list(rows.items())[: TILE_IDS - FIRST_PACK_TILE]:
        model = builtin.by_name.get(row.like)
        flags = row.flags if row.flags is not None else model.flags if model else ()
        number = row.id or next(ids, FIRST_PACK_TILE)
        tiles.append(Tile(number, row.glyph or next(glyphs, "?"), name, tuple(dict.fromkeys(flags))))
    return tuple(tiles)
