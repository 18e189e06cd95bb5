"""Doors and traps, which are both a tile and a marker. A designer may change either, and the other follows.

The export notes where each stood and on what tile. Whichever of the two differs from that is the one that was
edited; where neither does, nothing is touched.
"""

from collections.abc import Iterator
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from undercroft.model.frozen import FrozenDict
from undercroft.model.level import Level
from undercroft.model.parts import Entity, Point
from undercroft.model.tiles import TileSet
from undercroft.packs.pack import builtin_pack

#: What is left where a door or a trap was.
BARE_TILES: Final = {"dungeon": "floor", "caves": "air"}
#: The tiles that can be each door. The first is the plain one.
DOOR_TILES: Final = {
    "entrance": ("entrance", "paved_entrance"),
    "exit": ("exit", "locked_exit", "unlocked_exit"),
}
#: The kind of entity that goes with each of the caves' trap tiles, and the way that it faces.
_CAVE_TRAPS: Final = {
    "spikes": ("spikes", None),
    "spring_trap": ("spring_trap", None),
    "smash_trap": ("smash_trap", None),
    "spear_trap_top": ("spear_trap", None),
    "arrow_trap_left": ("arrow_trap", "left"),
    "arrow_trap_right": ("arrow_trap", "right"),
}
FACING_TILES: Final = frozenset(tile for tile, (_, facing) in _CAVE_TRAPS.items() if facing)
_DUNGEON_TRAPS: Final = ("trap", "hidden_trap", "spent_trap")


class Door(Struct, frozen=True, array_like=True):
    x: int
    y: int
    tile: str


class Anchor(Struct, frozen=True, array_like=True):
    """A trap as it was exported: the tile that its entity called for, and the one that was there."""

    x: int
    y: int
    footing: str
    tile: str


class Ground:
    """A level's tiles by name, while they are brought into line with its markers."""

    def __init__(self, style: str, tiles: TileSet, width: int, cells: bytes) -> None:
        self.style, self.tiles, self.width = style, tiles, width
        self.cells = bytearray(cells)

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < len(self.cells) // self.width

    def at(self, x: int, y: int) -> str:
        return self.tiles.by_id[self.cells[y * self.width + x]].name if self.holds(x, y) else ""

    def put(self, x: int, y: int, name: str) -> None:
        if self.holds(x, y):
            self.cells[y * self.width + x] = self.tiles.id(name)

    def find(self, *names: str) -> Iterator[Point]:
        ids = {self.tiles.by_name[name].id for name in names if name in self.tiles.by_name}
        return (
            (index % self.width, index // self.width) for index, each in enumerate(self.cells) if each in ids
        )


def doors_of(level: Level) -> dict[str, Door]:
    points = {"entrance": level.entrance, "exit": level.exit}
    return {name: Door(*point, level.tile_at(*point).name) for name, point in points.items() if point}


def anchors_of(level: Level) -> tuple[Anchor, ...]:
    return tuple(
        Anchor(entity.x, entity.y, footing, level.tile_at(entity.x, entity.y).name)
        for entity in level.entities
        if (footing := _footing(level.style, entity))
    )


def settle_door(
    ground: Ground, name: str, marks: list[Point], was: Door | None, is_painted: bool
) -> Point | None:
    """Where the entrance or the exit now is. A marker that was moved takes its tile along."""
    tiles = DOOR_TILES[name]
    home = was and (was.x, was.y)
    is_home = home in marks
    is_intact = was is not None and ground.at(was.x, was.y) == was.tile
    is_door = was is None or was.tile in tiles
    for mark in marks:
        if mark != home and ground.at(*mark) not in tiles and (is_door or is_home):
            ground.put(*mark, was.tile if was and is_door and is_intact else tiles[0])
            if was and is_intact and not is_home:
                ground.put(was.x, was.y, BARE_TILES[ground.style])
    if marks and not is_home:
        return marks[0]
    if was and ((marks and is_intact) or ground.at(was.x, was.y) in tiles):
        return was.x, was.y
    return next(ground.find(*tiles), None) if was or is_painted else None


def settle_traps(
    ground: Ground, entities: list[Entity], was: tuple[Anchor, ...], is_painted: bool
) -> list[Entity]:
    """The entities, less the traps that were painted over and with those that were painted in."""
    footings = [_footing(ground.style, entity) for entity in entities]
    standing = {(entity.x, entity.y, footing) for entity, footing in zip(entities, footings, strict=True)}
    for anchor in was:
        is_gone = (anchor.x, anchor.y, anchor.footing) not in standing
        if is_gone and ground.at(anchor.x, anchor.y) == anchor.tile == anchor.footing:
            _lift(ground, anchor)
    old_tiles = {(anchor.x, anchor.y, anchor.footing): anchor.tile for anchor in was}
    kept = []
    for entity, footing in zip(entities, footings, strict=True):
        tile, old_tile = ground.at(entity.x, entity.y), old_tiles.get((entity.x, entity.y, footing))
        if footing and old_tile is None and tile != "spent_trap":
            _lay(ground, entity, footing)
        elif old_tile is not None and tile not in (old_tile, footing):
            if ground.style == "caves" or tile not in _DUNGEON_TRAPS:
                continue
            entity = _hidden_or_not(entity, tile == "hidden_trap")
        kept.append(entity)
    return [*kept, *(_painted_traps(ground, kept) if is_painted and ground.style == "caves" else ())]


def _footing(style: str, entity: Entity) -> str:
    """The tile that a trap stands on; nothing for any other entity."""
    if entity.category != "trap":
        return ""
    if style == "dungeon":
        is_trap = entity.kind.endswith("_trap")
        return ("hidden_trap" if entity.properties.get("hidden") else "trap") if is_trap else ""
    facing = entity.properties.get("facing", "left") if entity.kind == "arrow_trap" else None
    return next((tile for tile, trap in _CAVE_TRAPS.items() if trap == (entity.kind, facing)), "")


def _lift(ground: Ground, anchor: Anchor) -> None:
    ground.put(anchor.x, anchor.y, BARE_TILES[ground.style])
    if anchor.tile == "spear_trap_top" and ground.at(anchor.x, anchor.y + 1) == "spear_trap_bottom":
        ground.put(anchor.x, anchor.y + 1, BARE_TILES[ground.style])


def _lay(ground: Ground, entity: Entity, footing: str) -> None:
    if footing == "spear_trap_top" and ground.at(entity.x, entity.y) != footing:
        ground.put(entity.x, entity.y + 1, "spear_trap_bottom")
    ground.put(entity.x, entity.y, footing)


def _hidden_or_not(entity: Entity, hidden: bool) -> Entity:
    return replace(entity, properties=FrozenDict(entity.properties, hidden=hidden))


def _painted_traps(ground: Ground, entities: list[Entity]) -> Iterator[Entity]:
    kinds = builtin_pack().kinds("caves")
    taken = {(entity.x, entity.y) for entity in entities if entity.category == "trap"}
    for x, y in ground.find(*_CAVE_TRAPS):
        if (x, y) not in taken:
            kind, facing = _CAVE_TRAPS[ground.at(x, y)]
            yield kinds[kind].at(x, y, facing=facing) if facing else kinds[kind].at(x, y)
