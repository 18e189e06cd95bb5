"""Which solids the upper bound may have set moving, and where they could get to.

Fragile and falling floors are firm until he can stand on them. A push block is firm until he can get
beside it with room beyond, or until what holds it up may have gone.
"""

from collections import defaultdict
from collections.abc import Mapping
from typing import Final

from undercroft.model.parts import TILE, Point
from undercroft.platformer.body import Body
from undercroft.platformer.flags import FALLING, FRAGILE, PUSHABLE, SHAPED, SOLID
from undercroft.platformer.hero_body import HeroBody
from undercroft.platformer.motion import UNIT
from undercroft.platformer.prove.allowance import Allowance, AllowanceSpentError
from undercroft.platformer.prove.marks import MARGIN, Rows, bit_of, cells_with, columns_in, rows_of
from undercroft.platformer.prove.pixel_rows import Frame, either
from undercroft.platformer.terrain import Terrain

#: Each moving block has a bit in every cell that it could get to, so their number bounds the memory.
MOST_BLOCKS: Final = 1_000
#: What following a block into a cell costs of the allowance.
CELL_WORK: Final = 8
#: The most blocks whose first fall is played out.
MOST_SETTLED: Final = 32
#: In pixels: more than he moves in a step, even when shoved; and more than he and a pushed block span.
FASTEST_ACROSS, FASTEST_DOWN, LEEWAY = 8, 26, 4 * TILE


class Shifts:
    def __init__(self, terrain: Terrain, body: Body) -> None:
        self._height, self._body = terrain.height, body
        self.fragile, self.falling, self.blocks, self._shaped = (
            rows_of(cells_with(terrain, flag), terrain.width)
            for flag in (FRAGILE, FALLING, PUSHABLE, SOLID | SHAPED)
        )
        solid = rows_of(cells_with(terrain, SOLID, SHAPED), terrain.width)
        #: The whole solids that nothing has disturbed, with the walls and any ceiling round the level.
        self.firm = [row | bit_of(-1) | bit_of(terrain.width) for row in solid]
        if not terrain.open_top:
            self.firm[-1] = sum(map(bit_of, range(-1, terrain.width + 1)))
        landed = _landed_before_he_comes(terrain, body)
        for column, rows_filled in landed.items():
            for row in rows_filled:
                self.blocks[row] |= bit_of(column)
                self.firm[row] |= bit_of(column)
        for box in [box for box in terrain.boxes if box.x // TILE not in landed]:
            for flag, rows in ((PUSHABLE, self.blocks), (FALLING, self.falling)):
                # One that has been pushed may lie across two columns.
                columns = bit_of(box.x // TILE) | bit_of((box.x + box.width - 1) // TILE)
                rows[min(box.y // TILE, self._height)] |= columns if box.flags & flag else 0
        self.disturb({}, Frame(terrain.width, terrain.height, 0, terrain.wrap))

    def disturb(self, rests: Mapping[int, int], frame: Frame) -> bool:
        """Let go what he could move from these places, by y. Say whether there was anything."""
        firm, before, body = self.firm, self.firm[:], self._body
        for row in reversed(range(self._height)):
            if floors := (self.fragile[row] | self.falling[row]) & firm[row]:
                standing = rests.get(row * TILE - body.to_bottom - 1, 0)
                firm[row] ^= floors & _cells_with_any(frame.spread(standing, body.to_left, body.to_right))
            if blocks := self.blocks[row] & firm[row]:
                beside = 0
                for y in range(row * TILE, (row + 1) * TILE):
                    beside |= rests.get(y - body.to_legs, 0) << MARGIN
                right_hand, left_hand = beside << body.to_right + 1, beside >> TILE + body.to_left
                pushed = right_hand & ~(firm[row] >> TILE) | left_hand & ~(firm[row] << TILE)
                firm[row] ^= blocks & (pushed | ~firm[row + 1])
        return firm != before

    def shifting(self, allowance: Allowance) -> Rows:
        """Every cell that a disturbed solid could ever overlap."""
        rows = [fragile & ~firm for fragile, firm in zip(self.fragile, self.firm, strict=True)]
        dropping = 0
        for row in range(self._height + 1):
            dropping = (dropping | self.falling[row]) & ~self.firm[row]
            rows[row] |= dropping
        for x, y in self._block_range(allowance):
            rows[y] |= bit_of(x)
        return rows

    def _block_range(self, allowance: Allowance) -> list[Point]:
        """A block falls anywhere, but slides only while it rests: on the ground, or on another block.

        So each cell keeps the blocks that could be in it, and those that could rest in it, as a bit for each.
        """
        firm = self.firm
        moving = [blocks & ~fixed for blocks, fixed in zip(self.blocks, firm, strict=True)]
        if sum(row.bit_count() for row in moving) > MOST_BLOCKS:
            raise AllowanceSpentError
        ground = either(firm, self.fragile, self.falling, self._shaped)
        unsettled = [(x, y) for y, row in enumerate(moving) for x in columns_in(row)]
        present = defaultdict(int, {cell: 1 << number for number, cell in enumerate(unsettled)})
        resting: defaultdict[Point, int] = defaultdict(int)
        while unsettled:
            allowance.spend(CELL_WORK)
            x, y = unsettled.pop()
            here, bearers = present[x, y], resting[x, y + 1]
            if ground[y + 1] & bit_of(x) or bearers.bit_count() > 1:
                sliding = here
            else:
                sliding = here & ~bearers if bearers else 0
            for cell, arriving, rested in (
                ((x, y + 1), here, 0),
                *(((x + dx, y), sliding, sliding) for dx in (-1, 0, 1)),
            ):
                if (
                    cell[1] <= self._height
                    and not firm[cell[1]] & bit_of(cell[0])
                    and (arriving & ~present[cell] or rested & ~resting[cell])
                ):
                    present[cell] |= arriving
                    resting[cell] |= rested
                    unsettled += [cell, (cell[0], cell[1] - 1)]
        return [cell for cell, here in present.items() if here]


def _landed_before_he_comes(terrain: Terrain, body: Body) -> dict[int, list[int]]:
    """By column: the rows where blocks that fall at the start come to lie, if he cannot be there by then."""
    if not 0 < len(terrain.boxes) <= MOST_SETTLED or any(box.flags & FALLING for box in terrain.boxes):
        return {}
    if terrain.wrap or terrain.shapes or any(box.x % TILE for box in terrain.boxes):
        return {}
    across, down = FASTEST_ACROSS, FASTEST_DOWN
    if isinstance(body, HeroBody):
        physics = body.physics
        across += max(physics.dash_speed, physics.air_speed // UNIT)
        down += max(map(abs, physics.arc))
    tops: dict[int, int] = {}
    for box in terrain.boxes:
        tops[box.x] = min(box.y, tops.get(box.x, box.y))
    ground, step, revision = terrain.copy(), 0, -1
    steps, bottoms = dict.fromkeys(tops, 0), dict(tops)
    while revision != ground.revision:
        step, revision = step + 1, ground.revision
        for box in ground.boxes[:]:
            if ground.drop(box):
                steps[box.x], bottoms[box.x] = step, max(box.y, bottoms[box.x])
    return {
        x // TILE: [box.y // TILE for box in ground.boxes if box.x == x]
        for x, top in tops.items()
        if abs(x - body.x) > across * steps[x] + LEEWAY
        or max(top - body.y, body.y - bottoms[x]) > down * steps[x] + LEEWAY
    }


def _cells_with_any(xs: int) -> int:
    """A mask for a row, which has the bit of each cell with one of these pixels."""
    xs <<= MARGIN
    for shift in (1, 2, 4, 8):
        xs |= xs >> shift
    return xs
