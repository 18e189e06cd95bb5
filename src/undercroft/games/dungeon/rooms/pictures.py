"""Rooms that a pack draws as text."""

from collections.abc import Iterator
from typing import ClassVar, NamedTuple

from undercroft.core.grid import Point
from undercroft.core.rng import Rng
from undercroft.games.dungeon.generate.dungeon_floor import DungeonFloor
from undercroft.games.dungeon.generate.population.mobs import mob_deck
from undercroft.games.dungeon.mechanics import MECHANICS
from undercroft.games.dungeon.pack.room_files import (
    ANY_ITEM,
    ANY_MONSTER,
    ANY_TRAP,
    FOR_SALE,
    STAIRS,
    TRAP_TILES,
    Picture,
    PictureMark,
    door_marks,
)
from undercroft.games.dungeon.pack.rows import RoomSpec
from undercroft.packs.chances import Links
from undercroft.topdown.mechanics import Barrier
from undercroft.topdown.rooms.room import Room


class Pose(NamedTuple):
    """A picture, turned or mirrored."""

    rows: tuple[str, ...]
    doors: frozenset[Point]


class PictureRoom(Room):
    picture: ClassVar[Picture]
    poses: ClassVar[list[Pose]]
    pose: Pose

    def __init__(self, spec: RoomSpec, size: int = 1, stairway: str = "") -> None:
        super().__init__(spec, size, stairway)
        self.fixed_doors = True

    def resize(self, rng: Rng, widest: int, tallest: int) -> bool:
        fitting = [pose for pose in self.poses if len(pose.rows[0]) <= widest and len(pose.rows) <= tallest]
        if not fitting:
            return False
        self.pose = rng.pick(fitting)
        self.right, self.bottom = self.left + len(self.pose.rows[0]) - 1, self.top + len(self.pose.rows) - 1
        return True

    def allows_door(self, x: int, y: int) -> bool:
        return (x - self.left, y - self.top) in self.pose.doors

    def named_entities(self) -> Iterator[tuple[str, Point]]:
        """Each kind or table that the picture names, with the cell that may have it."""
        for y, row in enumerate(self.pose.rows):
            for x, glyph in enumerate(row):
                if (mark := self.picture.legend.get(glyph)) and mark.entity:
                    yield from ((name, (self.left + x, self.top + y)) for name in mark.entity.names)

    def paint(self, floor: DungeonFloor) -> None:
        for y, row in enumerate(self.pose.rows):
            for x, glyph in enumerate(row):
                cell = self.left + x, self.top + y
                if glyph in STAIRS:
                    self.centrepiece = cell
                elif (x, y) not in self.pose.doors:
                    _paint_mark(floor, self.picture.legend[glyph], cell)


def painted_from(picture: Picture) -> type[Room]:
    poses = [picture.rows]
    for _ in range(3 if picture.turn else 0):
        poses.append(tuple("".join(column) for column in zip(*reversed(poses[-1]), strict=True)))
    if picture.mirror:
        poses += [tuple(row[::-1] for row in rows) for rows in poses]
    members = {
        "kind": picture.name,
        "picture": picture,
        "poses": [Pose(rows, frozenset(door_marks(rows))) for rows in poses],
    }
    return type(picture.name, (PictureRoom,), members)


def _paint_mark(floor: DungeonFloor, mark: PictureMark, cell: Point) -> None:
    tile, name = _roll(floor, mark.tile) or "floor", _roll(floor, mark.entity)
    kind = floor.content.kinds.get(name)
    is_trap = name == ANY_TRAP or (kind is not None and kind.category == "trap")
    if is_trap or (tile in TRAP_TILES and not mark.entity):
        name = name if kind else floor.plan.region.traps.draw(floor.rng)
        floor.trap(name, cell, hidden=tile == "hidden_trap", spent=tile == "spent_trap")
        return
    floor.set(cell, "floor" if tile in TRAP_TILES else tile)
    _provide_key(floor, tile)
    if name == ANY_MONSTER:
        for monster in mob_deck(floor, 1):
            floor.spawn(monster, cell)
    elif name == "plant" and name in floor.content.tables:
        floor.plant(cell)
    elif kind is not None and kind.category != "item":
        floor.spawn(name, cell)
    elif name:
        item = floor.loot.anything() if name == ANY_ITEM else floor.loot.item(name)
        heap = _roll(floor, mark.heap) or "loose"
        if heap == FOR_SALE:
            item.properties["price"] = floor.content.kinds[item.kind].value
        if heap == "mimic":
            floor.mimic(item, cell)
        else:
            floor.drop(item, cell, heap)
        _provide_key(floor, heap)


def _roll(floor: DungeonFloor, links: Links | None) -> str:
    return links.roll(floor.rng, floor.depth) if links else ""


def _provide_key(floor: DungeonFloor, lock: str) -> None:
    """Ask for the key to a tile or a heap, if it has one."""
    remedy = MECHANICS.locks.get(MECHANICS.tile_barriers.get(lock, Barrier.NONE))
    if key := remedy.item if remedy else MECHANICS.chest_keys.get(lock):
        floor.loot.need(key)
