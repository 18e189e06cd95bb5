"""About how far each cell of a terrain is from the goal, and which way.

It only advises, so it rules nothing out: a way through rock, or a jump that seems too long, just costs more.
"""

from collections.abc import Iterable, Sequence
from heapq import heappop, heappush
from math import isqrt
from typing import NamedTuple

from undercroft.model.hero import Hero
from undercroft.model.parts import Point
from undercroft.platformer.flags import CLIMBABLE, DEADLY, LIQUID, PLATFORM, SOLID, SPIKED, SPRINGY
from undercroft.platformer.terrain import Terrain

#: What a cell adds to a distance: on the route and off it. The others are added to the second.
ALONG_ROUTE, OFF_ROUTE = 2, 5
IN_THE_AIR, ON_SPIKES, OUT_OF_REACH, THROUGH_ROCK = 1, 4, 300, 1500
UNMEASURED = 1 << 30
#: In cells: the most that is told apart in a jump, and what a spring adds to one.
HIGHEST, DEEPEST, WIDEST, SPRING_RISE = 20, 24, 100, 4


class Jump(NamedTuple):
    """What he can do between one hold and the next, in cells."""

    rise: int
    #: On level ground, from the cell that he leaves to the one that he lands in.
    across: int
    safe_fall: int = DEEPEST
    off_walls: bool = False


def jump_of(hero: Hero) -> Jump:
    jumps = 1 + hero.air_jumps
    rise = hero.jump_height * jumps + (hero.height if hero.ledge_grab else 0)
    across = hero.jump_distance * jumps + hero.dash + hero.width
    safe_fall = DEEPEST if hero.safe_fall is None else int(hero.safe_fall)
    return Jump(int(rise + 0.05), int(across + 0.9), safe_fall, hero.wall_jump)


class DistanceField:
    """It has one row more than the terrain: row -1, for all that is above the map.

    With a `route`, the cells of a known way to a goal, it leads to that and then along it.
    """

    def __init__(self, terrain: Terrain, goals: Iterable[Point], route: Sequence[Point], jump: Jump) -> None:
        self.width, self.height, self.wrap = terrain.width, terrain.height, terrain.wrap
        self.flags = bytearray([0 if terrain.open_top else SOLID] * self.width) + terrain.low
        size = len(self.flags)
        self.distance = [UNMEASURED] * size
        #: From each cell: the next one on the way, and the next hold. A goal's are itself.
        self.onward, self.landing = list(range(size)), list(range(size))
        sources = [self.index(column, row) for column, row in reversed(route)]
        for count, cell in enumerate(sources):
            if self.distance[cell] == UNMEASURED:
                after = sources[max(0, count - 1)]
                self.distance[cell], self.onward[cell] = count * ALONG_ROUTE, after
                self.landing[cell] = after if self.is_hold(after) else self.landing[after]
        for column, row in goals:
            cell = self.index(column, row)
            sources.append(cell)
            self.distance[cell], self.onward[cell], self.landing[cell] = 0, cell, cell
        Spread(self, jump).run(sources)

    def index(self, column: int, row: int) -> int:
        """That of the cell, or of the nearest that there is."""
        if column < 0 or column >= self.width:
            column = column % self.width if self.wrap else 0 if column < 0 else self.width - 1
        return (0 if row < 0 else row + 1 if row < self.height else self.height) * self.width + column

    def across(self, cell: int, to: int) -> int:
        """How many columns `to` is right of `cell`, by the shorter way if the sides join."""
        columns = to % self.width - cell % self.width
        return (columns + self.width // 2) % self.width - self.width // 2 if self.wrap else columns

    def is_hold(self, cell: int) -> bool:
        """Whether he could stand, climb or swim there."""
        here, below = self.flags[cell], cell + self.width
        if here & (SOLID | DEADLY):
            return False
        if here & (CLIMBABLE | LIQUID):
            return True
        return below < len(self.flags) and self.flags[below] & (SOLID | PLATFORM) != 0

    def beside(self, cell: int, way: int) -> int:
        """The cell to the left (-1) or right (1), or -1 if there is none."""
        column = cell % self.width + way
        if column >= 0 and column < self.width:
            return cell + way
        return cell + way - way * self.width if self.wrap else -1


class Spread:
    """Dijkstra's search back from the sources, over flights.

    A flight is the rest of a jump from a cell: the rows that he has yet to rise and then to fall, and the
    columns to cross. A longer way through a cell is kept if its flight asks less of him.
    """

    def __init__(self, field: DistanceField, jump: Jump) -> None:
        self.field, self.off_walls, self.safe_fall = field, jump.off_walls, jump.safe_fall
        self.rise = rise = max(1, min(jump.rise, HIGHEST))
        #: The columns that he can cross, by how far he falls from the top of a full jump.
        self.reach = [
            min(WIDEST, (jump.across * (16 + isqrt(256 * fall // rise)) + 16) // 32)
            for fall in range(rise + DEEPEST + 1)
        ]
        #: For each cell and rise, 1 more than the most columns to spare in any flight so far.
        self.spare = bytearray(len(field.flags) * (rise + 1))
        self.fixed = bytearray(len(field.flags))
        self.queue: list[int] = []
        self.waiting: dict[int, list[tuple[int, int, int, int, int, int]]] = {}

    def run(self, sources: list[int]) -> None:
        field = self.field
        for cell in sources:
            # A route's cells in the air are no place to make for, unless he is there already.
            if not self.fixed[cell] and (
                field.is_hold(cell) or not field.distance[cell] or self._by_wall(cell)
            ):
                self._add(field.distance[cell], cell, cell, cell, 0, 0, 0)
            self.fixed[cell] = 1
        while self.queue:
            distance = heappop(self.queue)
            for cell, onward, landing, up, down, over in self.waiting.pop(distance):
                self._settle(distance, cell, onward, landing, up, down, over)

    def _settle(
        self, distance: int, cell: int, onward: int, landing: int, up: int, down: int, over: int
    ) -> None:
        field = self.field
        if not self.fixed[cell]:
            self.fixed[cell] = 1
            field.distance[cell], field.onward[cell], field.landing[cell] = distance, onward, landing
        here = field.flags[cell]
        if here & SOLID or field.is_hold(cell) or (self.off_walls and self._by_wall(cell)):
            distance = field.distance[cell]
            landing, up, down, over = cell, 0, 0, 0
            if self.spare[cell * (self.rise + 1)]:
                return
        elif self._is_outdone(cell, up, down, over):
            return
        self.spare[cell * (self.rise + 1) + up] = self._spare(up, down, over) + 1
        for way in range(-1, 2, 2):
            self._extend(distance, field.beside(cell, way), cell, landing, up, down, over, 0)
            self._extend(distance, cell + way * field.width, cell, landing, up, down, over, way)

    def _extend(
        self, distance: int, cell: int, onward: int, landing: int, up: int, down: int, over: int, rising: int
    ) -> None:
        """Offer a cell the way by its neighbour, `onward`, which is `rising` rows above it."""
        field = self.field
        if cell < 0 or cell >= len(field.flags):
            return
        here = field.flags[cell]
        ends_flight = here & SOLID != 0 or field.is_hold(cell)
        if ends_flight and self.fixed[cell]:
            return
        distance += OFF_ROUTE + (
            THROUGH_ROCK if here & (SOLID | DEADLY) else 0 if ends_flight else IN_THE_AIR
        )
        distance += ON_SPIKES if here & SPIKED else 0
        if rising > 0 and up < self.rise and self._spare(up + 1, down, over) >= 0:
            up += 1
        elif rising == 0 and self._spare(up, down, over + 1) >= 0:
            over += 1
        elif rising < 0 and not up and (down < self.safe_fall or self.safe_fall >= DEEPEST):
            down = min(down + 1, DEEPEST)
        elif not (rising > 0 and self._over_spring(cell)):
            distance += OUT_OF_REACH
        if ends_flight or not self._is_outdone(cell, up, down, over):
            self._add(distance, cell, onward, landing, up, down, over)

    def _add(
        self, distance: int, cell: int, onward: int, landing: int, up: int, down: int, over: int
    ) -> None:
        distance = min(distance, UNMEASURED - 1)
        if distance not in self.waiting:
            self.waiting[distance] = []
            heappush(self.queue, distance)
        self.waiting[distance].append((cell, onward, landing, up, down, over))

    def _spare(self, up: int, down: int, over: int) -> int:
        reach = self.reach[self.rise - up + down]
        return reach - over

    def _is_outdone(self, cell: int, up: int, down: int, over: int) -> bool:
        spare = self._spare(up, down, over)
        for less in range(up + 1):  # noqa: SIM110 - compiled code has no generator expressions
            if self.spare[cell * (self.rise + 1) + less] > spare:
                return True
        return False

    def _by_wall(self, cell: int) -> bool:
        for way in range(-1, 2, 2):
            side = self.field.beside(cell, way)
            if side >= 0 and self.field.flags[side] & SOLID:
                return True
        return False

    def _over_spring(self, cell: int) -> bool:
        flags = self.field.flags
        for _ in range(SPRING_RISE):
            if cell >= len(flags) or flags[cell] & SOLID:
                return False
            if flags[cell] & SPRINGY:
                return True
            cell += self.field.width
        return False
