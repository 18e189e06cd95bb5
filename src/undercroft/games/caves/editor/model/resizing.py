"""A level at another size, and what that would cut off."""

from collections import Counter
from typing import Final, NamedTuple

from msgspec.structs import replace

from undercroft.games.caves.editor.model.cells import EMPTY_CELL
from undercroft.games.caves.editor.model.drafts import BEDROCK, ENTRANCE, EXIT, Draft
from undercroft.games.caves.editor.model.shapes import CellBox
from undercroft.games.caves.editor.model.shops import box_of, room_in, shops_by_keeper, with_rooms, with_shops
from undercroft.games.caves.lvl.names import kind_title, tile_title
from undercroft.model.level import Level
from undercroft.model.parts import TILE, Point

LEAST_SIDE: Final = 4


class Resized(NamedTuple):
    level: Level
    #: Phrases for all that is cut off.
    lost: list[str]


class _Axis:
    """A border of bedrock at either end stays there, and what lies between the borders is shifted."""

    def __init__(self, old: int, new: int, halves: int, start: int, end: int) -> None:
        lead, trail = (start, old - end) if start < end else (0, 0)
        self.shift = int((new - old) * halves / 2)
        self.inside = range(lead, new - trail)
        #: By old place, the new one.
        self.places = {
            at: at + self.shift for at in range(lead, old - trail) if at + self.shift in self.inside
        }
        self.places |= dict([(0, 0)] * lead + [(old - 1, new - 1)] * trail)
        self.border = {*range(lead), *range(old - trail, old)}


def resized(draft: Draft, size: Point, anchor: Point) -> Resized:
    """`anchor` is the part that stays put, across and down: 0 the start, 1 the middle and 2 the end."""
    level, (width, height) = draft.level, size
    across = _Axis(level.width, width, anchor[0], draft.inside.left, draft.inside.right)
    down = _Axis(level.height, height, anchor[1], draft.inside.top, draft.inside.bottom)
    inside = CellBox(across.inside.start, down.inside.start, across.inside.stop, down.inside.stop)

    def moved(x: int, y: int) -> Point | None:
        return (across.places[x], down.places[y]) if x in across.places and y in down.places else None

    cells = bytearray([BEDROCK.id]) * (width * height)
    for y in down.inside:
        cells[y * width + inside.left : y * width + inside.right] = [EMPTY_CELL.tile.id] * inside.size[0]
    cut: Counter[int] = Counter()
    for index, tile in enumerate(level.cells):
        y, x = divmod(index, level.width)
        if place := moved(x, y):
            cells[place[1] * width + place[0]] = tile
        elif tile != EMPTY_CELL.tile.id and x not in across.border and y not in down.border:
            cut[tile] += 1

    def door(tile: int, point: Point | None) -> Point | None:
        y, x = divmod(cells.find(tile), width)
        return (point and moved(*point)) or ((x, y) if y >= 0 else None)

    places = [moved(it.x, it.y) for it in level.entities]
    goal = [moved(*cell) for cell in level.rules.goal]
    parts = tuple((at, rows) for cell, rows in level.rules.goal_parts if (at := moved(*cell)))
    if feet := level.rules.feet:
        at = moved(feet[0] // TILE, feet[1] // TILE)
        feet = at and (at[0] * TILE + feet[0] % TILE, at[1] * TILE + feet[1] % TILE)
    new = replace(
        level,
        width=width,
        height=height,
        cells=bytes(cells),
        pack_tiles=tuple(tile for tile in level.pack_tiles if tile.id in cells),
        entrance=door(ENTRANCE, level.entrance) or (inside.left, inside.top),
        exit=door(EXIT, level.exit),
        entities=tuple(
            replace(it, x=at[0], y=at[1]) for it, at in zip(level.entities, places, strict=True) if at
        ),
        rules=replace(level.rules, goal=tuple(filter(None, goal)), goal_parts=parts, feet=feet),
    )
    whole = CellBox(0, 0, width, height)
    rooms = [
        room_in(room, box_of(room).moved(across.shift, down.shift).within(whole)) for room in level.rooms
    ]
    gone = Counter(it.kind for it, at in zip(level.entities, places, strict=True) if not at)
    tiles = level.tileset.by_id
    lost = [f"{cut.pop(tile)} {tile_title(tiles[tile].name)}" for tile in (ENTRANCE, EXIT) if tile in cut]
    lost += ["part of the goal"] * (None in goal)
    lost += [f"{count} {kind_title(kind)}" for kind, count in gone.most_common()]
    lost += [f"{count} {tile_title(tiles[tile].name)}" for tile, count in cut.most_common()]
    unkept = [room for keeper, room in shops_by_keeper(level).items() if not moved(*keeper)]
    closed = [now for was, now in zip(level.rooms, rooms, strict=True) if now and was in unkept]
    return Resized(with_shops(with_rooms(new, rooms), closed, {}, ()), lost)
