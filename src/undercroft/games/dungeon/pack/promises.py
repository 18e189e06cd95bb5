"""Whether a dungeon picture can come up, and its doors lead anywhere by the walker's own rules."""

from collections.abc import Iterator

from undercroft.core.paths import Flood
from undercroft.games.dungeon.pack.room_files import STAIRS, Picture, door_marks, picture_files
from undercroft.games.dungeon.pack.tables import DungeonTables
from undercroft.packs.diagnostics import Diagnostic
from undercroft.packs.pack import Pack
from undercroft.topdown.tile_tables import TileTables

_OPEN = bytes([0, 1]) + bytes(254)


def broken_promises(pack: Pack) -> Iterator[Diagnostic]:
    tables = pack.prepared(DungeonTables)
    terrain, world = TileTables(tables.tiles), tables.world
    floors = [
        (name, depth)
        for name, area in world.areas.items()
        for depth in range(area.depths[0], area.depths[1] + 1)
        if depth not in world.fixed_floors
    ]
    for file in picture_files(pack):
        for name, picture in file.layouts.items():
            yield from _unjoined_doors(picture, terrain)
            # The first floor has no secret rooms.
            shallowest = 2 if picture.spec.role == "secret" else 1
            if not any(depth >= shallowest and picture.spec.belongs(area, depth) for area, depth in floors):
                why = "no floor that could hold it has its `area` and `depths` together. Widen them."
                yield Diagnostic(file.path, file.titles[name], 4, f"{name} can never be drawn: {why}")


def _unjoined_doors(picture: Picture, terrain: TileTables) -> Iterator[Diagnostic]:
    rows, width = picture.rows, len(picture.rows[0])
    is_open = {glyph: _can_be_open(picture, glyph, terrain) for glyph in picture.legend}
    cells = bytes([is_open[glyph] for row in rows for glyph in row])
    #: For each door mark and flight of stairs, the cell that the player must get to.
    stops = {}
    for x, y in door_marks(rows):
        step_x, step_y = min(max(x, 1), width - 2), min(max(y, 1), len(rows) - 2)
        if is_open[rows[step_y][step_x]]:
            stops[x, y] = step_y * width + step_x
        else:
            cause = f"this door of {picture.name} opens onto {rows[step_y][step_x]!r}, which bars the way"
            text = f"{cause}. Clear that cell, or move the door."
            yield Diagnostic(picture.path, picture.lines[y], x + 1, text)
    # Any other room uses just one of its door marks.
    if picture.spec.role != "standard" or not stops:
        return
    stops |= {(x, y): y * width + x for y, row in enumerate(rows) for x in range(width) if row[x] in STAIRS}
    floods = {place: Flood(cells, width, stop) for place, stop in stops.items()}
    for flood in floods.values():
        flood.spread(_OPEN)
    (main_x, main_y), main = max(floods.items(), key=lambda entry: sum(map(entry[1].reaches, stops.values())))
    for (x, y), stop in stops.items():
        if not main.reaches(stop):
            what = "these stairs" if rows[y][x] in STAIRS else "this door"
            text = (
                f"{picture.name} has no way from {what} to the door at line {picture.lines[main_y]}, column "
                f"{main_x + 1}. Join them with ground that can be walked on, with no key or potion."
            )
            yield Diagnostic(picture.path, picture.lines[y], x + 1, text)


def _can_be_open(picture: Picture, glyph: str, terrain: TileTables) -> bool:
    """A room whose rolls bar the way is drawn again, so any good outcome will do."""
    for name, chance in picture.legend[glyph].tile or ():
        wins, out_of = chance.at(picture.spec.depths[0])
        if wins and terrain.walkable[terrain.ids[name]]:
            return True
        if wins >= out_of:
            return False
    return True
