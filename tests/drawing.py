"""Levels drawn as text, in the glyphs of their style's tile table, with rows parted by white space."""

from undercroft.model.frozen import FrozenDict
from undercroft.model.level import Level
from undercroft.model.parts import Entity
from undercroft.styles import STYLES


def drawn_level(style, picture, things=None, /, **fields):
    """The first `<` is the entrance, and the first `>` the exit. Any field may be given in place of its own.

    `things` gives letters to entities: a kind, a category, properties, and the glyph of the tile it is in.
    """
    rows = picture.split()
    tiles = STYLES[style].tiles.extended(fields.get("pack_tiles", ()))
    ids = {tile.glyph: tile.id for tile in tiles.by_id.values()}
    cells, entities, places = [], [], {}
    for y, row in enumerate(rows):
        for x, glyph in enumerate(row):
            if things and glyph in things:
                kind, category, properties, glyph = things[glyph]
                entities.append(Entity(kind, category, x, y, FrozenDict(properties)))
            places.setdefault(glyph, (x, y))
            cells.append(ids[glyph])
    usual = {
        "style": style,
        "area": "mines" if style == "caves" else "sewers",
        "entrance": places.get("<"),
        "exit": places.get(">"),
        "entities": tuple(entities),
    }
    return Level(width=len(rows[0]), height=len(rows), cells=bytes(cells), **usual | fields)


def in_bedrock(picture, open_bottom=False):
    """A cave's picture with a border round it."""
    rows = [f"@{row}@" for row in picture.split()]
    edge = "@" * len(rows[0])
    return " ".join([edge, *rows] if open_bottom else [edge, *rows, edge])
