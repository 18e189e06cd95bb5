"""What it costs to change each cell of a level for a trail, and the changes themselves."""

from itertools import pairwise, takewhile
from typing import Final

from undercroft.core.rng import Rng
from undercroft.model.tiles import TILE_IDS, Tile
from undercroft.platformer.generate.content import LevelContent
from undercroft.platformer.generate.draft import LevelDraft

# What a trail can need of a cell. From FLOOR on he stands on it, and a later need serves for an earlier.
OPEN: Final = 1
SHAFT: Final = 2  # open, with no platform to stop a fall
RUNG: Final = 3
FLOOR: Final = 4
PLATFORM: Final = 5  # a floor that he also passes through, as at the turn of a stair
LADDER_TOP: Final = 6
NEEDS: Final = range(LADDER_TOP + 1)

BARRED: Final = 255
#: The prices of taking away a loose thing, digging out a block and spoiling a monument; of filling a cell,
#: and of a ladder's rung.
CLEARING, DIGGING, SPOILING, FILLING, RUNG_PRICE = 12, 20, 100, 36, 6
PLATFORM_PRICE: Final = 70
#: The price of digging through a floor between two rooms that the path does not join.
SHORT_CUT: Final = 250
#: New ground is built down to any that is no further than this beneath it.
TALLEST_FOOTING: Final = 3

_HAZARDS: Final = frozenset(("deadly", "spiked", "springy"))
_UNSTEADY: Final = frozenset(("pushable", "falling", "fragile", "deadly"))
_DOUBLED: Final = bytes([price if price == BARRED else min(2 * price, BARRED - 1) for price in range(256)])


def price_tables(content: LevelContent) -> list[bytes]:
    """For each need, the price by tile id."""
    tables = [bytearray(TILE_IDS) for _ in NEEDS]
    for tile in content.shared.tiles.by_id.values():
        for need in NEEDS[1:]:
            tables[need][tile.id] = _price(tile, need, tile.name in content.monuments)
    if not content.platform:
        tables[PLATFORM] = bytearray([BARRED]) * TILE_IDS
    return [bytes(table) for table in tables]


def _price(tile: Tile, need: int, is_monument: bool) -> int:
    flags = set(tile.flags)
    if tile.name in ("entrance", "exit"):
        return 0 if need in (OPEN, SHAFT) else BARRED
    if need == FLOOR and flags & {"solid", "platform"} and not flags & _UNSTEADY:
        return 0
    if need == PLATFORM and "platform" in flags:
        return 0
    if need in (RUNG, LADDER_TOP) and "climbable" in flags and (need == RUNG or "platform" in flags):
        return 0
    if "indestructible" in flags or ("liquid" in flags and need != FLOOR):
        return BARRED
    removal = SPOILING if is_monument else DIGGING if "solid" in flags else 0
    if not removal and (flags & _HAZARDS or (need != OPEN and "platform" in flags)):
        removal = CLEARING
    building = {FLOOR: FILLING, PLATFORM: PLATFORM_PRICE, RUNG: RUNG_PRICE, LADDER_TOP: RUNG_PRICE}
    return removal + building.get(need, 0)


class Earthworks:
    def __init__(self, draft: LevelDraft, content: LevelContent, rng: Rng) -> None:
        self.draft = draft
        self.content = content
        self.rng = rng
        self.tables = content.worked_out(price_tables)
        self.fixed = self._fixed_cells()

    def prices(self) -> bytes:
        """For each need in turn, the price of each cell. Work off the path costs double."""
        draft = self.draft
        layers = [bytearray(draft.cells.translate(table)) for table in self.tables]
        for room in [room for room in draft.plan.rooms if room not in draft.plan.path]:
            for y in range(room.y, room.y + room.height):
                row = slice(draft.cell(room.x, y), draft.cell(room.x + room.width, y))
                for layer in layers:
                    layer[row] = layer[row].translate(_DOUBLED)
        for cell in self._partitions():
            for need in (OPEN, SHAFT, RUNG, PLATFORM, LADDER_TOP):
                layers[need][cell] = max(layers[need][cell], SHORT_CUT)
        for cell in self.fixed:
            for layer in layers:
                layer[cell] = BARRED if layer[cell] else 0
        for cell in self._banks():
            for need in (OPEN, SHAFT, RUNG, PLATFORM, LADDER_TOP):
                layers[need][cell] = BARRED
        return b"".join(layers)

    def carry_out(self, claims: bytes, kept: bytes) -> None:
        """Give each cell what is claimed of it, and tidy round about, but not in `kept` cells."""
        draft = self.draft
        changed = [cell for cell, need in enumerate(claims) if need and self.tables[need][draft.cells[cell]]]
        for cell in changed:
            need = claims[cell]
            if need in (OPEN, SHAFT):
                draft.cells[cell] = 0
            elif need == FLOOR:
                self._fill(cell)
            elif need == PLATFORM:
                draft.cells[cell] = draft.tiles.id(self.content.platform) if self.content.platform else 0
            else:
                draft.cells[cell] = draft.tiles.id(self.content.ladder[need == LADDER_TOP])
        for cell in changed:
            if claims[cell] == FLOOR:
                self._underpin(cell, kept)
            else:
                self._settle(cell - draft.width)
            if claims[cell] == LADDER_TOP:
                self._prop_ladder(cell, kept)

    def wall_up(self, cells: list[int], kept: bytes) -> None:
        """Fill those of these cells that nothing needs."""
        for cell in cells:
            if self._is_spare(cell, kept):
                self._fill(cell)

    def clear_doorway(self, door: int, width: int, height: int) -> None:
        """Make room for a hero of this many cells to stand in the middle of a door."""
        draft = self.draft
        claims = bytearray(draft.size)
        for column in range(door - width // 2, door + width // 2 + 1):
            claims[column + draft.width] = FLOOR
            for row in range(height):
                claims[column - row * draft.width] = OPEN
        self.carry_out(bytes(claims), bytes(claims))

    def _fixed_cells(self) -> set[int]:
        """Those of reserved rooms, and those that a room's own things stand in and on."""
        draft, cells = self.draft, set()
        for room in draft.plan.rooms:
            boxes = [(draft.cell(room.x, room.y), room.width, room.height)] if room.reserved_for else []
            for cell, _, name in room.marks:
                if name is not None and name not in self.content.sticky_kinds:
                    boxes.append((cell, draft.kinds[name].size[0], draft.kinds[name].size[1] + 1))
            for corner, width, height in boxes:
                cells |= {corner + draft.cell(x, y) for y in range(height) for x in range(width)}
        return {cell for cell in cells if cell < draft.size}

    def _partitions(self) -> list[int]:
        """The blocks in the last row of each room that the path does not leave or enter by its bottom."""
        draft = self.draft
        joined = {
            (one.x, min(one.y, other.y)) for one, other in pairwise(draft.plan.path) if one.x == other.x
        }
        rooms = [room for row in draft.plan.grid[:-1] for room in row if (room.x, room.y) not in joined]
        corners = [draft.cell(room.x, room.y + room.height - 1) for room in rooms]
        return [cell for at in corners for cell in range(at, at + draft.room_width) if draft.is_solid(cell)]

    def _banks(self) -> list[int]:
        """The blocks that hold a liquid in."""
        draft, banks = self.draft, []
        wet, cell = draft.cells.translate(draft.liquid), -1
        while (cell := wet.find(1, cell + 1)) >= 0:
            banks += [near for near in (cell - 1, cell + 1, cell + draft.width) if draft.is_solid(near)]
        return banks

    def _fill(self, cell: int) -> None:
        self.draft.cells[cell] = self.content.plain.roll(self.rng) or self.draft.bedrock

    def _is_spare(self, cell: int, kept: bytes) -> bool:
        """Whether it is empty, and nothing needs it to stay so."""
        draft = self.draft
        if cell >= draft.size - draft.width or kept[cell] or cell in self.fixed:
            return False
        return not draft.tile(cell) or draft.is_liquid(cell) or "spiked" in self._flags(cell)

    def _underpin(self, cell: int, kept: bytes) -> None:
        """Build a new floor down to the ground, or else make a ledge of it, so that no block hangs alone."""
        draft = self.draft
        footing = [cell]
        while len(footing) <= TALLEST_FOOTING and self._is_spare(footing[-1] + draft.width, kept):
            footing.append(footing[-1] + draft.width)
        if draft.is_solid(footing[-1] + draft.width):
            added = footing[1:]
        elif draft.is_solid(cell - 1) or draft.is_solid(cell + 1):
            added = footing[1:2] if draft.is_solid(cell - 1) and draft.is_solid(cell + 1) else []
        else:
            added = [side for side in (cell - 1, cell + 1) if self._is_spare(side, kept)]
            added += footing[1 : len(added)]
        for each in added:
            self._fill(each)

    def _prop_ladder(self, top: int, kept: bytes) -> None:
        """Give a ladder that ends in mid-air a ledge to lean on."""
        draft = self.draft
        if draft.is_solid(top - 1) or draft.is_solid(top + 1):
            return
        for way in (1, -1) if self.rng.one_in(2) else (-1, 1):
            if ledge := list(takewhile(lambda cell: self._is_spare(cell, kept), (top + way, top + 2 * way))):
                for cell in ledge:
                    self._fill(cell)
                return

    def _settle(self, cell: int) -> None:
        """Deal with what stood on a cell that has been dug out."""
        flags = self._flags(cell)
        if "pushable" in flags:
            self._fill(cell)
        elif "solid" not in flags and not _HAZARDS.isdisjoint(flags):
            self.draft.cells[cell] = 0

    def _flags(self, cell: int) -> tuple[str, ...]:
        return tuple(self.draft.tiles.by_id[self.draft.tile(cell)].flags)
