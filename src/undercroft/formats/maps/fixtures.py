"""Doors and traps, which are both a tile and a marker. A designer may change either, and the other follows.

The export notes where each stood and on what tile. Whichever of the two differs from that is the one that was
edited; where neither does, nothing is touched.
"""

from collections.abc import Iterator
from fnmatch import fnmatchcase

from msgspec import Struct
from msgspec.structs import replace

from undercroft.model.conventions import DOORS
from undercroft.model.frozen import FrozenDict
from undercroft.model.level import Level
from undercroft.model.parts import Entity, Point
from undercroft.model.style import Style
from undercroft.model.tiles import Tile


class DoorNote(Struct, frozen=True, array_like=True):
    x: int
    y: int
    tile: str


class TrapNote(Struct, frozen=True, array_like=True):
    """A trap as it was exported: the tile that its entity called for, and the one that was there."""

    x: int
    y: int
    footing: str
    tile: str


def bare_tile(style: Style) -> str:
    return style.conventions.bare or min(style.tiles.by_id.values(), key=lambda it: "solid" in it.flags).name


def doors_of(level: Level) -> dict[str, DoorNote]:
    points = zip(DOORS, (level.entrance, level.exit), strict=True)
    return {name: DoorNote(*point, level.tile_at(*point).name) for name, point in points if point}


def traps_of(level: Level, style: Style) -> tuple[TrapNote, ...]:
    return tuple(
        TrapNote(entity.x, entity.y, footing, level.tile_at(entity.x, entity.y).name)
        for entity in level.entities
        if (footing := _footing(style, entity))
    )


class Ground:
    """A level's tiles by name, while they are brought into line with its markers."""

    def __init__(
        self, style: Style, own: tuple[Tile, ...], width: int, cells: bytes, is_painted: bool
    ) -> None:
        self.style, self.tiles, self.width = style, style.tiles.extended(own), width
        self.cells = bytearray(cells)
        #: Whether the tiles differ from those that were exported.
        self.is_painted = is_painted
        self._bare = bare_tile(style)
        self._traps = {trap.tile: trap for trap in style.conventions.traps}

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < len(self.cells) // self.width

    def at(self, x: int, y: int) -> str:
        return self.tiles.by_id[self.cells[y * self.width + x]].name if self.holds(x, y) else ""

    def put(self, x: int, y: int, name: str) -> None:
        """A style need have no tile for its doors."""
        if self.holds(x, y) and name in self.tiles.by_name:
            self.cells[y * self.width + x] = self.tiles.id(name)

    def find(self, *names: str) -> Iterator[Point]:
        ids = {self.tiles.by_name[name].id for name in names if name in self.tiles.by_name}
        return (divmod(index, self.width)[::-1] for index, each in enumerate(self.cells) if each in ids)

    def settle_door(self, name: str, marks: list[Point], was: DoorNote | None) -> Point | None:
        """Where the entrance or the exit now is. A marker that was moved takes its tile along."""
        tiles = self.style.conventions.doors[name]
        home = was and (was.x, was.y)
        is_home = home in marks
        is_intact = was is not None and self.at(was.x, was.y) == was.tile
        is_door = was is None or was.tile in tiles
        for mark in marks:
            if mark != home and self.at(*mark) not in tiles and (is_door or is_home):
                self.put(*mark, was.tile if was and is_door and is_intact else tiles[0])
                if was and is_intact and not is_home:
                    self.put(was.x, was.y, self._bare)
        if marks and not is_home:
            return marks[0]
        if was and ((marks and is_intact) or self.at(was.x, was.y) in tiles):
            return was.x, was.y
        return next(self.find(*tiles), None) if was or self.is_painted else None

    def settle_traps(self, entities: list[Entity], was: tuple[TrapNote, ...]) -> list[Entity]:
        """The entities, less the traps that were painted over and with those that were painted in."""
        footings = [_footing(self.style, entity) for entity in entities]
        standing = {(entity.x, entity.y, footing) for entity, footing in zip(entities, footings, strict=True)}
        for note in was:
            is_gone = (note.x, note.y, note.footing) not in standing
            if is_gone and self.at(note.x, note.y) == note.tile == note.footing:
                self._lift(note)
        old_tiles = {(note.x, note.y, note.footing): note.tile for note in was}
        kept = []
        for entity, footing in zip(entities, footings, strict=True):
            tile, old_tile = self.at(entity.x, entity.y), old_tiles.get((entity.x, entity.y, footing))
            trap = self._traps.get(tile)
            if footing and old_tile is None and not (trap and trap.is_spent):
                self._lay(entity, footing)
            elif old_tile is not None and tile not in (old_tile, footing):
                # A tile that is of one kind brings an entity of its own.
                if trap is None or trap.kind in self.style.kinds:
                    continue
                entity = replace(entity, properties=FrozenDict(entity.properties, **trap.properties))
            kept.append(entity)
        return [*kept, *(self._painted_traps(kept) if self.is_painted else ())]

    def _lift(self, note: TrapNote) -> None:
        self.put(note.x, note.y, self._bare)
        if (trap := self._traps.get(note.tile)) and self.at(note.x, note.y + 1) == trap.below:
            self.put(note.x, note.y + 1, self._bare)

    def _lay(self, entity: Entity, footing: str) -> None:
        if (below := self._traps[footing].below) and self.at(entity.x, entity.y) != footing:
            self.put(entity.x, entity.y + 1, below)
        self.put(entity.x, entity.y, footing)

    def _painted_traps(self, entities: list[Entity]) -> Iterator[Entity]:
        taken = {(entity.x, entity.y) for entity in entities if entity.category == "trap"}
        for x, y in self.find(*self._traps):
            trap = self._traps[self.at(x, y)]
            if (x, y) not in taken and trap.kind in self.style.kinds:
                yield self.style.kinds[trap.kind].at(x, y, **trap.properties)


def _footing(style: Style, entity: Entity) -> str:
    """The tile that a trap stands on; nothing for any other entity."""
    traps = style.conventions.traps if entity.category == "trap" else ()
    rows = [trap for trap in traps if fnmatchcase(entity.kind, trap.kind)]
    for row in rows:
        said = {**rows[0].properties, **entity.properties}
        if all(type(value)(said[name]) == value for name, value in row.properties.items()):
            return row.tile
    return ""
