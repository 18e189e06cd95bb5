"""A rough map of a terrain, cell by cell, that tells a search what is worth trying.

Nothing here needs to be right: every move that it suggests is then made by the real body. It has a rim one
cell wide, so that a cell's neighbours are always at its index plus or minus 1 and `stride`. Under the rim, a
level with an open top has rows of sky. A body's cell is that of its legs.
"""

from undercroft.platformer.flags import (
    CLIMBABLE,
    CLINGABLE,
    DEADLY,
    EXIT,
    GOAL,
    LIQUID,
    PLATFORM,
    SHAPED,
    SOLID,
    SPIKED,
    SPRINGY,
    STICKY,
)
from undercroft.platformer.prove.guide import Guide
from undercroft.platformer.prove.moves import (
    CUSHION,
    FAR,
    FLOOR,
    LEDGE_LEFT,
    LEDGE_RIGHT,
    OPEN,
    RUNG,
    SPIKES,
    WATER,
)
from undercroft.platformer.terrain import Terrain

#: The most rows of sky, and of a fall that a sticky cell softens.
MOST_SKY, MOST_CUSHIONED = 8, 32
#: Maps share these, since an integer of its own in every cell would take four times the memory.
DISTANCES = tuple(range(FAR))


class ReachMap:
    def __init__(self, terrain: Terrain, guide: Guide) -> None:
        #: Which of a search's maps this is.
        self.serial = 0
        #: How many rows the last call of `landings` swept.
        self.swept = 0
        self.stride = terrain.width + 2
        self.wrap, self.has_goal = terrain.wrap, terrain.by_touch
        self.sky = min(MOST_SKY, guide.jump_lift + 1) if terrain.open_top else 0
        self.jump_lift, self.rung_lift, self.spring_lift = guide.jump_lift, guide.rung_lift, guide.spring_lift
        self.spans, self.span, self.drift = guide.spans, max(guide.spans), guide.drift
        self.safe_drop, self.columns, self.rows = guide.safe_drop, guide.columns, guide.rows
        self.hangs, self.wall_jump = guide.hangs, guide.wall_jump
        self.climbs, self.swims = guide.climbs, guide.swims
        size = self.stride * (self.sky + terrain.height + 2)
        #: What each cell offers.
        self.offers = bytearray(size)
        #: Which of those spots the search has been to.
        self.visited = bytearray(size)
        #: How many rows above each cell he can get before he needs another hold.
        self.lift = bytearray(size)
        #: About how many cells it is to the nearest exit.
        self.distance = [FAR] * size
        self._measure(self._mark_cells(terrain))

    def index(self, column: int, row: int) -> int:
        return (row + self.sky + 1) * self.stride + column + 1

    def row_of(self, index: int) -> int:
        return index // self.stride - self.sky - 1

    def beside(self, index: int, across: int) -> int:
        """The cell some columns away, round the join of the sides if they have one."""
        if not self.wrap:
            return index + across
        column = index % self.stride - 1
        return index - column + (column + across) % (self.stride - 2)

    def across(self, start: int, end: int) -> int:
        """The columns from one cell to another, by the shorter way."""
        columns, width = end % self.stride - start % self.stride, self.stride - 2
        return (columns + width // 2) % width - width // 2 if self.wrap else columns

    def lift_from(self, offers: int, sprung: bool) -> int:
        return self.spring_lift if sprung else self.rung_lift if offers & (RUNG | WATER) else self.jump_lift

    def _mark_cells(self, terrain: Terrain) -> list[int]:
        """Fill in `offers` and `lift`, and return the exits."""
        exits = []
        if terrain.boxes:
            boxes, terrain = terrain.boxes, terrain.copy()
            for box in boxes:
                terrain.add((box.x + 8) >> 4, (box.y + 8) >> 4, SOLID)
        large = self.columns > 1 or self.rows > 1
        for row in range(terrain.height - 1, -1 - self.sky, -1):
            for column in range(terrain.width):
                flags = terrain.at(column, row)
                if flags & (SOLID | DEADLY) and not flags & SHAPED:
                    continue
                if large and not self._has_room(terrain, column, row):
                    continue
                index, under = self.index(column, row), terrain.at(column, row + 1)
                offers = OPEN | (WATER if flags & LIQUID and self.swims else 0)
                if self.climbs and (flags if self.hangs else flags | under) & CLIMBABLE:
                    offers |= RUNG
                if under & (SOLID | PLATFORM) or (flags & SHAPED and flags & (SOLID | PLATFORM)):
                    offers |= FLOOR | (CUSHION if flags & (SPRINGY | LIQUID) else 0)
                elif self.hangs or self.wall_jump:
                    offers |= LEDGE_LEFT if self._gives_hold(terrain, column, row, -1) else 0
                    offers |= LEDGE_RIGHT if self._gives_hold(terrain, column, row, 1) else 0
                sprung = flags & SPRINGY != 0
                lift = self.lift_from(offers, sprung) if offers != OPEN or sprung else 0
                below = self.lift[index + self.stride]
                self.lift[index] = max(lift, below - 1)
                self.offers[index] = offers | (SPIKES if flags & SPIKED else 0)
                if flags & STICKY:
                    self._cushion_under(index)
                if (flags & EXIT and offers & FLOOR) or (self.has_goal and self._wins(terrain, column, row)):
                    self.distance[index] = 0
                    exits.append(index)
        return exits

    def _has_room(self, terrain: Terrain, column: int, row: int) -> bool:
        """Whether his box fits, somewhere over this cell."""
        clear = 0
        for x in range(column - self.columns + 1, column + self.columns):
            clear += 1
            for y in range(row - self.rows + 1, row + 1):
                if terrain.at(x, y) & (SOLID | SHAPED) == SOLID:
                    clear = 0
            if clear == self.columns:
                return True
        return False

    def _wins(self, terrain: Terrain, column: int, row: int) -> bool:
        flags = 0
        for y in range(row - self.rows + 1, row + 1):
            flags |= terrain.at(column, y)
        return flags & GOAL != 0

    def _cushion_under(self, index: int) -> None:
        for _ in range(min(self.safe_drop, MOST_CUSHIONED)):
            if not self.offers[index]:
                return
            self.offers[index] |= CUSHION
            index += self.stride

    def _gives_hold(self, terrain: Terrain, column: int, row: int, side: int) -> bool:
        wall = terrain.at(column + side, row)
        if not wall & SOLID:
            return False
        if self.wall_jump:
            return row >= 0
        if wall & CLINGABLE:
            return True
        return not (terrain.at(column + side, row - 1) | terrain.at(column, row - 1)) & SOLID

    def _measure(self, queue: list[int]) -> None:
        """Spread distances back from the exits. He goes sideways and down freely, but up only by lift."""
        for index in queue:
            distance = self.distance[index]
            self._reach(queue, self.beside(index, -1), distance + 1)
            self._reach(queue, self.beside(index, 1), distance + 1)
            if not self.offers[index] & SPIKES:
                self._reach(queue, index - self.stride, distance + 1)
            if self.lift[index + self.stride]:
                self._reach(queue, index + self.stride, distance + 1)

    def _reach(self, queue: list[int], index: int, distance: int) -> None:
        if self.offers[index]:
            known = self.distance[index]
            if known == FAR:
                self.distance[index] = DISTANCES[min(distance, FAR - 1)]
                queue.append(index)

    def landings(self, start: int, lift: int, within: int) -> list[tuple[int, int, int]]:
        """The unvisited spots that a jump or fall from a cell might end at, as (cell, spot, hole).

        Only those less than `within` from an exit are listed. `hole` is the cell through which he would drop
        below his own row. The columns that he might be in are a set of bits, with his own at `span`, swept
        down from the top of his jump.
        """
        found: list[tuple[int, int, int]] = []
        one, middle = 1, self.span
        own = one << middle
        column = start % self.stride
        first, last = max(0, middle - column), min(2 * middle, middle + self.stride - 1 - column)
        if self.wrap:
            first, last = (
                max(0, middle - (self.stride - 2) // 2),
                min(2 * middle, middle + (self.stride - 2) // 2),
            )
        depth = 0
        while depth > -lift and self.offers[start + (depth - 1) * self.stride]:
            depth -= 1
        columns = holes = 0
        while depth <= 0 or columns:
            here = start + depth * self.stride
            span = self.spans[min(depth + self.spring_lift, len(self.spans) - 1)]
            clear = floors = 0
            for bit in range(max(first, middle - span), min(last, middle + span) + 1):
                offers = self.offers[self.beside(here, bit - middle)]
                clear |= one << bit if offers & (OPEN | SPIKES) == OPEN else 0
                floors |= one << bit if offers & (FLOOR | WATER) else 0
            columns = columns & clear | (own if depth <= 0 else 0)
            if depth == 1:
                holes = columns
            for _ in range(span if depth <= 0 else self.drift):
                columns |= (columns << 1 | columns >> 1) & clear
            for bit in range(first, last + 1):
                if columns >> bit & 1:
                    index = self.beside(here, bit - middle)
                    spot = self._best_spot(index, depth, within)
                    if spot:
                        found.append(
                            (index, spot, self.beside(start, _nearest_bit(holes, bit, middle) - middle))
                        )
            columns = columns & ~floors | (own if depth == 0 else 0)
            depth += 1
        self.swept = depth + lift
        return found

    def _best_spot(self, index: int, depth: int, within: int) -> int:
        offers = self.offers[index]
        if depth > self.safe_drop and not offers & CUSHION:
            offers &= ~FLOOR
        fresh = offers & ~self.visited[index] & (FLOOR | LEDGE_LEFT | LEDGE_RIGHT | RUNG | WATER)
        if not fresh and not self.has_goal:
            return 0
        distance = self.distance[index]
        if not fresh and distance == 0 and not self.visited[index]:
            # A goal in mid-air is no place to rest, but it is one to make for.
            fresh = OPEN
        return fresh & -fresh if distance < within else 0


def _nearest_bit(bits: int, to: int, middle: int) -> int:
    for gap in range(2 * middle + 1):
        if gap <= to and bits >> (to - gap) & 1:
            return to - gap
        if to + gap <= 2 * middle and bits >> (to + gap) & 1:
            return to + gap
    return to
