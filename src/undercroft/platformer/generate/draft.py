"""A level while it is being built. A cell is an index into its tiles: `y * width + x`."""

from collections.abc import Mapping
from typing import Final

from undercroft.model.frozen import FrozenDict
from undercroft.model.hero import Hero
from undercroft.model.parts import Entity, Point, Properties
from undercroft.model.tiles import TileSet
from undercroft.packs.kinds import Kind
from undercroft.platformer.generate.rooms import Floorplan

# The notes that a cell can carry.
CREATURE: Final = 1  # holds something alive, or a fitting that a roll brought
LOOT: Final = 2  # holds loot, or is kept free of it
FIXTURE: Final = 4  # belongs to a door or to a room's own picture, and no roll may touch it
BURIED: Final = 8  # has something inside
START: Final = 16  # is a block that the start rule covers
NO_TRAP: Final = 32  # is kept free of standing traps
RESERVED: Final = 64  # is in a reserved room


class LevelDraft:
    def __init__(
        self, plan: Floorplan, height: int, tiles: TileSet, kinds: Mapping[str, Kind], natural: bytes
    ) -> None:
        self.plan = plan
        self.room_width, self.room_height = plan.grid[0][0].width, plan.grid[0][0].height
        self.width = len(plan.grid[0]) * self.room_width + 2
        self.height = height
        self.size = self.width * height
        self.tiles = tiles
        self.kinds = kinds
        self.bedrock = tiles.id("bedrock")
        self.solid = tiles.table("solid")
        self.liquid = tiles.table("liquid")
        self.deadly = tiles.table("deadly")
        self.natural = natural
        self.entrance = self.exit = -1
        #: Whom it must let through. None is the classic hero.
        self.hero: Hero | None = None
        #: How often each layout that has a limit is in use.
        self.uses: dict[str, int] = {}
        self.strip(bytes(self.size))

    def strip(self, terrain: bytes) -> None:
        """Go back to bare terrain, with nothing in it."""
        self.cells = bytearray(terrain)
        self.notes = bytearray(self.size)
        self.entities: list[Entity] = []
        #: Whatever a roll put in that could bar the way: the cell, its old tile, and the entity if it is one.
        self.obstacles: list[tuple[int, int, Entity | None]] = []
        #: What `scan` finds, each in the order of the scan.
        self.blocks: list[int] = []
        self.floors: list[int] = []
        self.ceilings: list[int] = []
        self.fillings: list[int] = []

    def cell(self, x: int, y: int) -> int:
        return y * self.width + x

    def point(self, cell: int) -> Point:
        return cell % self.width, cell // self.width

    def tile(self, cell: int) -> int:
        """Above the level all is bedrock, and below it air."""
        if cell < 0:
            return self.bedrock
        return self.cells[cell] if cell < self.size else 0

    def is_solid(self, cell: int) -> bool:
        return self.solid[self.tile(cell)] != 0

    def is_liquid(self, cell: int) -> bool:
        return self.liquid[self.tile(cell)] != 0

    def is_floor(self, cell: int) -> bool:
        """Whether something could stand in a cell that is above a block."""
        return not self.is_solid(cell) and not self.deadly[self.tile(cell)]

    def is_clear(self, cell: int) -> bool:
        return not self.is_solid(cell) and not self.is_liquid(cell)

    def noted(self, cell: int, notes: int) -> bool:
        return self.notes[cell] & notes != 0

    def note(self, cell: int, notes: int) -> None:
        self.notes[cell] |= notes

    def note_box(self, left: int, top: int, width: int, height: int, notes: int) -> None:
        for y in range(max(top, 0), min(top + height, self.height)):
            for x in range(max(left, 0), min(left + width, self.width)):
                self.note(self.cell(x, y), notes)

    def within(self, cell: int, other: int, tiles: int) -> bool:
        """Whether two cells are no further apart than this, in a straight line."""
        across = cell % self.width - other % self.width
        down = cell // self.width - other // self.width
        return across * across + down * down <= tiles * tiles

    def add(self, name: str, cell: int, properties: Properties) -> Entity:
        kind = self.kinds[name]
        merged = FrozenDict(kind.properties, **properties) if properties else kind.properties
        entity = Entity(name, kind.category, cell % self.width, cell // self.width, merged)
        self.entities.append(entity)
        return entity

    def bury(self, name: str, cell: int) -> None:
        self.add(name, cell, {"buried": True})
        self.note(cell, BURIED)

    def fix(self, name: str, cell: int, properties: Properties) -> None:
        """Add an entity, and keep later rolls off the cells that it covers."""
        entity = self.add(name, cell, properties)
        width, height = self.kinds[name].size
        self.note_box(entity.x, entity.y, width, height, FIXTURE)

    def obstruct(self, cell: int, tile: int) -> None:
        """Change a tile, in a way that can be undone if it bars the way."""
        self.obstacles.append((cell, self.cells[cell], None))
        self.cells[cell] = tile

    def draw_border(self, open_bottom: bool) -> None:
        for cell in self._border():
            if not open_bottom or cell < self.size - self.width + 1 or cell == self.size - 1:
                self.cells[cell] = self.bedrock

    def scan(self) -> None:
        """List the blocks, the open cells above and below them, and those with other tiles.

        The scan takes the border first, column by column, and then each unreserved room row by row.
        """
        for cell in self._border():
            self._scan_cell(cell)
        for room in self.plan.rooms:
            if not room.reserved_for:
                corner = self.cell(room.x, room.y)
                for y in range(self.room_height):
                    for x in range(self.room_width):
                        self._scan_cell(corner + self.cell(x, y))

    def _scan_cell(self, cell: int) -> None:
        if self.is_solid(cell):
            self.blocks.append(cell)
            if not self.is_solid(cell - self.width):
                self.floors.append(cell - self.width)
            if cell < self.size - self.width and not self.is_solid(cell + self.width):
                self.ceilings.append(cell + self.width)
        elif self.tile(cell):
            self.fillings.append(cell)

    def _border(self) -> list[int]:
        cells = list(range(0, self.size, self.width))
        for x in range(1, self.width - 1):
            cells.append(x)
            cells.append(self.cell(x, self.height - 1))
        cells.extend(range(self.width - 1, self.size, self.width))
        return cells
