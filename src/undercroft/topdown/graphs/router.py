# cython: nonecheck=True
"""Finding corridors between rooms, such that none touches another."""

from array import array

STEP_COST = _STEP_COST = 2
TURN_COST = 7
UNSEEN = -1


class Router:
    """Cells are known by their index. A search's state is a cell and an axis: `2 * cell + is_upright`."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.size = width, width * height
        #: How many rooms cover each cell, walls included. The outer ring counts as covered.
        self.covered = bytearray(self.size)
        #: A 1 for each cell that is, or touches, a corridor or a door.
        self.crowded = bytearray(self.size)
        self.before = array("i", [UNSEEN]) * (2 * self.size)
        self.cover(0, 0, width - 1, 0)
        self.cover(0, height - 1, width - 1, height - 1)
        self.cover(0, 0, 0, height - 1)
        self.cover(width - 1, 0, width - 1, height - 1)

    def cover(self, left: int, top: int, right: int, bottom: int) -> None:
        for y in range(top, bottom + 1):
            for cell in range(y * self.width + left, y * self.width + right + 1):
                self.covered[cell] += 1

    def is_clear(self, cell: int) -> bool:
        return not (self.covered[cell] or self.crowded[cell])

    def lay(self, way: list[int]) -> None:
        for cell in way:
            for row in range(-1, 2):
                for column in range(-1, 2):
                    self.crowded[cell + row * self.width + column] = 1

    def route(
        self, starts: list[tuple[int, int, int]], ends: list[tuple[int, int, int]], limit: int
    ) -> list[int]:
        """The cheapest way from door to door within a cost, or none.

        A door that could be is given as its cell, the step that leads out of it, and what it costs.
        """
        width = self.width
        #: By cost, the states that have been come to, each followed by the one before it.
        buckets: list[list[int]] = [[] for _ in range(limit + _STEP_COST + TURN_COST + 1)]
        for door, step, cost in starts:
            if cost < limit and self.is_clear(door + step):
                buckets[cost] += [2 * (door + step) + (abs(step) == width), 2 * door]
        doorsteps = {door + step: (door, abs(step) == width, cost) for door, step, cost in ends}
        seen, best, best_door = [], UNSEEN, UNSEEN
        for cost in range(limit):
            if cost >= limit:
                break
            bucket = buckets[cost]
            for place in range(0, len(bucket), 2):
                state = bucket[place]
                if self.before[state] != UNSEEN:
                    continue
                self.before[state] = bucket[place + 1]
                seen.append(state)
                cell = state >> 1
                if cell in doorsteps:
                    door, is_upright, extra = doorsteps[cell]
                    if (total := cost + extra + TURN_COST * (is_upright != state & 1)) < limit:
                        limit, best, best_door = total, state, door
                for way in range(4):
                    upright = way & 1
                    ahead = cell + (width if upright else 1) * ((way & 2) - 1)
                    if self.is_clear(ahead) and self.before[2 * ahead + upright] == UNSEEN:
                        later = buckets[cost + _STEP_COST + TURN_COST * (upright != state & 1)]
                        later.append(2 * ahead + upright)
                        later.append(state)
        cells = [] if best == UNSEEN else [best_door]
        while best != UNSEEN:
            cells.append(best >> 1)
            best = self.before[best]
        for state in seen:
            self.before[state] = UNSEEN
        return cells[::-1]
