"""A rough map of a terrain, cell by cell, that tells a search what is worth trying.

Nothing here needs to be right: every move that it suggests is then made by the real body. It has a rim one
cell wide, so that a cell's neighbours are always at its index plus or minus 1 and `stride`.
"""

from undercroft.platformer.flags import (
    CLIMBABLE,
    CLINGABLE,
    DEADLY,
    EXIT,
    LIQUID,
    PLATFORM,
    SOLID,
    SPIKED,
    SPRINGY,
    STICKY,
)
from undercroft.platformer.prove.moves import (
    CUSHION,
    FAR,
    FLOOR,
    LEDGE_LEFT,
    LEDGE_RIGHT,
    OPEN,
    RUNG,
    SAFE_DROP,
    SPIKES,
    WATER,
    WIDEST_GAP,
)
from undercroft.platformer.terrain import Terrain

#: The farthest that a jump carries him sideways, if he falls far enough.
SPAN = 9
#: How many rows he gets above a floor or ledge, a rung or water, and a spring, before he needs another hold.
JUMP_LIFT, RUNG_LIFT, SPRING_LIFT = 1, 2, 4
#: Maps share these, since an integer of its own in every cell would take four times the memory.
DISTANCES = tuple(range(FAR))


class ReachMap:
    def __init__(self, terrain: Terrain) -> None:
        #: Which of a search's maps this is.
        self.serial = 0
        #: How many rows the last call of `landings` swept.
        self.swept = 0
        self.stride = terrain.width + 2
        size = self.stride * (terrain.height + 2)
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
        return (row + 1) * self.stride + column + 1

    def lift_from(self, offers: int, sprung: bool) -> int:
        return SPRING_LIFT if sprung else RUNG_LIFT if offers & (RUNG | WATER) else JUMP_LIFT

    def _mark_cells(self, terrain: Terrain) -> list[int]:
        """Fill in `offers` and `lift`, and return the exits."""
        exits = []
        if terrain.boxes:
            boxes, terrain = terrain.boxes, terrain.copy()
            for box in boxes:
                terrain.add((box.x + 8) >> 4, (box.y + 8) >> 4, SOLID)
        for row in range(terrain.height - 1, -1, -1):
            for column in range(terrain.width):
                flags = terrain.at(column, row)
                if flags & (SOLID | DEADLY):
                    continue
                index = self.index(column, row)
                offers = OPEN | (RUNG if flags & CLIMBABLE else 0) | (WATER if flags & LIQUID else 0)
                if terrain.at(column, row + 1) & (SOLID | PLATFORM):
                    offers |= FLOOR | (CUSHION if flags & (SPRINGY | LIQUID) else 0)
                else:
                    offers |= LEDGE_LEFT if self._gives_hold(terrain, column, row, -1) else 0
                    offers |= LEDGE_RIGHT if self._gives_hold(terrain, column, row, 1) else 0
                sprung = flags & SPRINGY != 0
                lift = self.lift_from(offers, sprung) if offers != OPEN or sprung else 0
                below = self.lift[index + self.stride]
                self.lift[index] = max(lift, below - 1)
                self.offers[index] = offers | (SPIKES if flags & SPIKED else 0)
                if flags & STICKY:
                    self._cushion_under(index)
                if flags & EXIT and offers & FLOOR:
                    self.distance[index] = 0
                    exits.append(index)
        return exits

    def _cushion_under(self, index: int) -> None:
        for _ in range(SAFE_DROP):
            if not self.offers[index]:
                return
            self.offers[index] |= CUSHION
            index += self.stride

    def _gives_hold(self, terrain: Terrain, column: int, row: int, side: int) -> bool:
        wall = terrain.at(column + side, row)
        if not wall & SOLID:
            return False
        if wall & CLINGABLE:
            return True
        return not (terrain.at(column + side, row - 1) | terrain.at(column, row - 1)) & SOLID

    def _measure(self, queue: list[int]) -> None:
        """Spread distances back from the exits. He goes sideways and down freely, but up only by lift."""
        for index in queue:
            distance = self.distance[index]
            self._reach(queue, index - 1, distance + 1)
            self._reach(queue, index + 1, distance + 1)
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
        below his own row. The columns that he might be in are a set of bits, with his own at `SPAN`, swept
        down from the top of his jump.
        """
        found: list[tuple[int, int, int]] = []
        own = 1 << SPAN
        column = start % self.stride
        first, last = max(0, SPAN - column), min(2 * SPAN, SPAN + self.stride - 1 - column)
        depth = 0
        while depth > -lift and self.offers[start + (depth - 1) * self.stride]:
            depth -= 1
        columns = holes = 0
        while depth <= 0 or columns:
            left = start + depth * self.stride - SPAN
            span = max(5, min(SPAN, WIDEST_GAP + min(depth, (depth + 1) >> 1)))
            clear = floors = 0
            for bit in range(max(first, SPAN - span), min(last, SPAN + span) + 1):
                offers = self.offers[left + bit]
                clear |= 1 << bit if offers & (OPEN | SPIKES) == OPEN else 0
                floors |= 1 << bit if offers & (FLOOR | WATER) else 0
            columns = columns & clear | (own if depth <= 0 else 0)
            if depth == 1:
                holes = columns
            for _ in range(span if depth <= 0 else 1):
                columns |= (columns << 1 | columns >> 1) & clear
            for bit in range(first, last + 1):
                if columns >> bit & 1:
                    spot = self._best_spot(left + bit, depth, within)
                    if spot:
                        found.append((left + bit, spot, start + _nearest_bit(holes, bit) - SPAN))
            columns = columns & ~floors | (own if depth == 0 else 0)
            depth += 1
        self.swept = depth + lift
        return found

    def _best_spot(self, index: int, depth: int, within: int) -> int:
        offers = self.offers[index]
        if depth > SAFE_DROP and not offers & CUSHION:
            offers &= ~FLOOR
        fresh = offers & ~self.visited[index] & (FLOOR | LEDGE_LEFT | LEDGE_RIGHT | RUNG | WATER)
        if not fresh:
            return 0
        distance = self.distance[index]
        return fresh & -fresh if distance < within else 0


def _nearest_bit(bits: int, to: int) -> int:
    for gap in range(2 * SPAN + 1):
        if gap <= to and bits >> (to - gap) & 1:
            return to - gap
        if to + gap <= 2 * SPAN and bits >> (to + gap) & 1:
            return to + gap
    return to
