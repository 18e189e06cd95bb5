"""Dungeon floors drawn as text, in the tiles' own glyphs."""

from undercroft.content.pack import builtin_pack
from undercroft.model.dungeon_tiles import DUNGEON_TILES
from undercroft.model.level import Level

KINDS = builtin_pack().kinds("dungeon")
ROOM = "##### #...# #...# #...# #####"


def scene(text, *entities, **fields):
    rows = text.split()
    ids = {tile.glyph: tile.id for tile in [*DUNGEON_TILES.by_id.values(), *fields.get("pack_tiles", ())]}
    return Level(
        style="dungeon",
        width=len(rows[0]),
        height=len(rows),
        cells=bytes(ids[glyph] for row in rows for glyph in row),
        entrance=(1, 1),
        exit=None,
        entities=entities,
        **{"area": "sewers", **fields},
    )
