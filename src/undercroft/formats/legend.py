"""Matching the tiles that a file names with ours."""

from collections.abc import Hashable, Iterable, Mapping
from itertools import chain
from typing import Literal, TypeVar

from msgspec import Struct

from undercroft.formats.faults import listed, warn
from undercroft.model.errors import LONGEST_QUOTE, UndercroftError, quote
from undercroft.model.tiles import FIRST_PACK_TILE, TILE_IDS, Tile, TileSet

Key = TypeVar("Key", bound=Hashable)
#: How much of a tile its collision shapes cover, if it has any.
Shape = Literal["", "whole", "part"]

_SPARE_GLYPHS = "".join(map(chr, chain(range(ord("a"), ord("z") + 1), range(0x100, 0x250))))


class NamedTile(Struct, frozen=True):
    """What a file says of a tile. A built-in name settles everything else."""

    name: str
    flags: tuple[str, ...] | None = None
    id: int | None = None
    glyph: str = ""
    #: Words that are said not to hold, and flags' words whose values say neither.
    denied: tuple[str, ...] = ()
    unread: tuple[str, ...] = ()
    shape: Shape = ""
    #: Whether leaving a flag out denies it.
    lists_all_flags: bool = False


def match_tiles(builtin: TileSet, named: Mapping[Key, NamedTile]) -> dict[Key, Tile]:
    """Our tile for each of a file's. One that is not built in keeps its id and glyph if they are free."""
    tiles = {
        entry.name: _builtin(builtin, entry) for entry in named.values() if entry.name in builtin.by_name
    }
    strangers = [entry for entry in named.values() if entry.name not in builtin.by_name]
    free_ids = list(range(FIRST_PACK_TILE, TILE_IDS))
    for entry in sorted(strangers, key=lambda entry: entry.id not in range(FIRST_PACK_TILE, TILE_IDS)):
        if entry.flags is None:
            raise _needs_flags(builtin, entry.name)
        if entry.name in tiles:
            if set(entry.flags) != set(tiles[entry.name].flags):
                raise UndercroftError(f"Two tiles named {quote(entry.name)} differ in flags. Rename one.")
            continue
        if entry.id is not None and entry.id in builtin.by_id:
            warn(
                f"The tile {quote(entry.name)} has the id of {builtin.by_id[entry.id].name!r} but not its "
                "name, so it is a new tile that behaves as its flags say."
            )
        if not free_ids:
            raise UndercroftError(
                f"There are over {TILE_IDS - FIRST_PACK_TILE} tiles that are not built in. Use fewer."
            )
        number = entry.id if entry.id is not None and entry.id in free_ids else free_ids[0]
        free_ids.remove(number)
        glyph = _free_glyph(entry.glyph, tiles.values(), builtin)
        tiles[entry.name] = Tile(number, glyph, entry.name, entry.flags)
    return {key: tiles[entry.name] for key, entry in named.items()}


def pack_tiles_among(tiles: Iterable[Tile]) -> tuple[Tile, ...]:
    return tuple(sorted({tile for tile in tiles if tile.id >= FIRST_PACK_TILE}, key=lambda tile: tile.id))


def _needs_flags(builtin: TileSet, name: str) -> UndercroftError:
    from difflib import get_close_matches

    near = get_close_matches(name.lower()[:LONGEST_QUOTE], builtin.by_name, n=1)
    return UndercroftError(
        f"The tile {quote(name)} is not built in, so it needs a list of flags. "
        + (f"Did you mean {near[0]!r}? If not, give" if near else "Give")
        + f" it any of: {', '.join(builtin.flags)}. In Tiled each is a boolean property, and in LDtk "
        "the list is in the custom data of the value's tile."
    )


def _builtin(builtin: TileSet, entry: NamedTile) -> Tile:
    tile = builtin.by_name[entry.name]
    if added := [flag for flag in builtin.flags if flag in (entry.flags or ()) and flag not in tile.flags]:
        warn(
            f"The built-in tile {tile.name!r} keeps its own flags, so it is not {listed(added)}. "
            "Give the tile a new name to change them."
        )
    return tile


def _free_glyph(wanted: str, others: Iterable[Tile], builtin: TileSet) -> str:
    taken = {tile.glyph for tile in others}
    if len(wanted) == 1 and wanted.isprintable() and wanted not in taken:
        return wanted
    taken.update(tile.glyph for tile in builtin.by_id.values())
    return next(glyph for glyph in _SPARE_GLYPHS if glyph not in taken)
