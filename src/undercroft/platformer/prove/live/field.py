"""About how far each cell of a terrain is from the goal, and which way.

It only advises, so it rules nothing out: a way through rock, or up out of reach, is merely long.
"""

from collections.abc import Iterable, Sequence
from heapq import heapify, heappop, heappush
from typing import Final

from undercroft.model.parts import Point
from undercroft.platformer.flags import CLIMBABLE, DEADLY, LIQUID, PLATFORM, SOLID, SPIKED, SPRINGY
from undercroft.platformer.terrain import Terrain

#: What each of these adds to a distance, for each cell.
ALONG_ROUTE, OFF_ROUTE, UNSUPPORTED, OUT_OF_REACH, THROUGH_ROCK = 2, 5, 3, 40, 120
UNMEASURED: Final = 1 << 40


class DistanceField:
    """It has one row more than the terrain: row -1, for all that is above the map.

    Args:
        route: The cells of a way to a goal, if one is known. The field leads to it, and then along it.
        lift: How many rows he can rise from a hold.
        open_top: Whether he can go above the map.
        wrap: Whether the sides join.
    """

    def __init__(
        self,
        terrain: Terrain,
        goals: Iterable[Point],
        route: Sequence[Point] = (),
        lift: int = 2,
        open_top: bool = False,
        wrap: bool = False,
    ) -> None:
        self.width, self.height, self.wrap = terrain.width, terrain.height, wrap
        self.flags = [0 if open_top else SOLID] * self.width + list(terrain.low)
        self.distance = [UNMEASURED] * len(self.flags)
        #: The next cell on the way from each. A goal's is itself.
        self.onward = list(range(len(self.flags)))
        sources = [self.index(*cell) for cell in reversed(route)]
        for count, cell in enumerate(sources):
            if self.distance[cell] == UNMEASURED:
                self.distance[cell], self.onward[cell] = count * ALONG_ROUTE, sources[max(0, count - 1)]
        for goal in goals:
            cell = self.index(*goal)
            sources.append(cell)
            self.distance[cell], self.onward[cell] = 0, cell
        self._spread(sources, lift)

    def index(self, column: int, row: int) -> int:
        """That of the cell, or of the nearest that there is."""
        if not 0 <= column < self.width:
            column = column % self.width if self.wrap else 0 if column < 0 else self.width - 1
        return (0 if row < 0 else row + 1 if row < self.height else self.height) * self.width + column

    def ahead(self, cell: int, count: int) -> int:
        """The cell this many further along the way."""
        for _ in range(count):
            cell = self.onward[cell]
        return cell

    def across(self, cell: int, to: int) -> int:
        """How many columns `to` is right of `cell`, by the shorter way if the sides join."""
        columns = to % self.width - cell % self.width
        return (columns + self.width // 2) % self.width - self.width // 2 if self.wrap else columns

    def is_hold(self, cell: int) -> bool:
        """Whether he could stand, climb or swim there."""
        if self.flags[cell] & (CLIMBABLE | LIQUID):
            return not self.flags[cell] & DEADLY
        below = cell + self.width
        return below < len(self.flags) and self.flags[below] & (SOLID | PLATFORM) != 0

    def _costs(self, lift: int) -> tuple[list[int], list[int]]:
        """For each cell, what it costs to leave it, and what more to leave it upwards."""
        width, flags, size = self.width, self.flags, len(self.flags)
        # How many rows he can still rise from each cell.
        spare = [0] * (size + width)
        leaving, rising = [OFF_ROUTE] * size, [0] * size
        for cell in range(size - 1, -1, -1):
            here = flags[cell]
            if here & (SOLID | DEADLY):
                leaving[cell] = THROUGH_ROCK
                continue
            if self.is_hold(cell):
                spare[cell] = lift + 4 if here & SPRINGY else lift
            else:
                spare[cell] = spare[cell + width] - 1
                if spare[cell] < 0:
                    leaving[cell] += UNSUPPORTED
                if spare[cell] < 1 and self._is_corner(cell):
                    spare[cell] = 1
            if here & SPIKED:
                leaving[cell] += UNSUPPORTED
            if spare[cell] <= 0:
                rising[cell] = OUT_OF_REACH
        return leaving, rising

    def _is_corner(self, cell: int) -> bool:
        """Whether it is beside the top of a wall, which he may have jumped to from elsewhere."""
        flags, above = self.flags, cell - self.width
        if above < 1 or cell + 1 == len(flags):
            return False
        return (flags[cell - 1] & ~flags[above - 1] | flags[cell + 1] & ~flags[above + 1]) & SOLID != 0

    def _spread(self, sources: list[int], lift: int) -> None:
        width, distance, onward = self.width, self.distance, self.onward
        leaving, rising = self._costs(lift)
        size = len(distance)
        fixed = bytearray(size)
        for cell in sources:
            fixed[cell] = 1
        queue = [distance[cell] * size + cell for cell in sources]
        heapify(queue)
        while queue:
            known, cell = divmod(heappop(queue), size)
            if known > distance[cell]:
                continue
            column = cell % width
            left = cell - 1 if column else cell + width - 1 if self.wrap else -1
            right = cell + 1 if column + 1 < width else cell - column if self.wrap else -1
            for before in (left, right, cell - width, cell + width):
                if 0 <= before < size and not fixed[before]:
                    total = known + leaving[before] + (rising[before] if before == cell + width else 0)
                    if total < distance[before]:
                        distance[before], onward[before] = total, cell
                        heappush(queue, total * size + before)
