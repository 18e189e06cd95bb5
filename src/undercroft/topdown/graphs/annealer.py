# cython: nonecheck=True
"""Moving rooms about on a lattice of slots, until linked ones are side by side and no links cross."""

from array import array

from undercroft.core.rng import Rng
from undercroft.topdown.graphs.planarity import Edge, distances_from, neighbours_of

EMPTY = -1
#: What a link costs for each slot of length beyond the first, and for not being straight.
LENGTH_COST = 40
BEND_COST = 10


class Annealer:
    """A state costs more for long links, for crossings, and for stress: rooms that are nearer or further than
    the walk between them suggests. Stress alone finds the overall shape, which single moves could not.
    """

    def __init__(self, count: int, edges: list[Edge], side: int, rng: Rng) -> None:
        neighbours = neighbours_of(count, edges)
        pairs = [(one, other) for one in range(count) for other in neighbours[one]]
        self.count, self.side, self.rng = count, side, rng
        #: Each link once from each of its ends, in order of that end.
        self.tails, self.heads = (
            array("i", [one for one, _ in pairs]),
            array("i", [other for _, other in pairs]),
        )
        self.starts = array("i", [0]) * (count + 1)
        #: For each pair of rooms, their best distance in quarters of a slot, and how much it matters.
        self.spans, self.weights = array("i", [0]) * (count * count), array("i", [0]) * (count * count)
        for room in range(count):
            self.starts[room + 1] = self.starts[room] + len(neighbours[room])
            for other, steps in distances_from(neighbours, room).items():
                self.spans[room * count + other] = min(4 * steps, 2 + 3 * steps, 14 + 2 * steps, 2 * side)
                self.weights[room * count + other] = 1 + 400 // (steps * steps + 3) if steps else 0
        self.xs, self.ys = array("i", [0]) * count, array("i", [0]) * count
        self.slots = array("i", [EMPTY]) * (side * side)
        self.stress_percent = self.crossing_cost = 0

    def start(self, places: list[tuple[int, int]], order: list[int] | None = None) -> None:
        """Put each room in the free slot that is nearest to its place."""
        side = self.side
        for slot in range(side * side):
            self.slots[slot] = EMPTY
        for room in order or range(self.count):
            x, y = places[room]
            best, least = y * side + x, 8 * side * side
            is_free = 0 <= x < side and 0 <= y < side and self.slots[best] == EMPTY
            for slot in range(0 if is_free else side * side):
                dx, dy = slot % side - x, slot // side - y
                if self.slots[slot] == EMPTY and dx * dx + dy * dy < least:
                    best, least = slot, dx * dx + dy * dy
            self._put(room, best % side, best // side)

    def places(self) -> list[tuple[int, int]]:
        return [(self.xs[room], self.ys[room]) for room in range(self.count)]

    def crossings(self) -> int:
        """A number that is 0 only if no link crosses another, or passes through a room."""
        total = 0
        for room in range(self.count):
            total += self._conflicts(room)
        return total

    def tangled(self) -> list[int]:
        return [room for room in range(self.count) if self._conflicts(room)]

    def weigh(self, stress_percent: int, crossing_cost: int) -> None:
        self.stress_percent, self.crossing_cost = stress_percent, crossing_cost

    def cool(self, rooms: list[int], sweeps: int, hottest: int, coldest: int) -> None:
        """Move these rooms, taking a turn for the worse less and less readily."""
        for sweep in range(sweeps):
            heat = hottest + (coldest - hottest) * sweep // sweeps
            for room in rooms:
                self._try_move(room, self.rng.below(self.rng.below(4 * heat + 1) + 1))

    def draw_in(self) -> bool:
        """Shorten long links by shifting whole groups of rooms. Whether any moved."""
        has_moved = False
        for link in range(self.starts[self.count]):
            tail, head = self.tails[link], self.heads[link]
            for axis in range(2):
                while abs(self.xs[head] - self.xs[tail]) + abs(self.ys[head] - self.ys[tail]) > 1:
                    gap = self.ys[head] - self.ys[tail] if axis else self.xs[head] - self.xs[tail]
                    step = (gap > 0) - (gap < 0)
                    if not (step and self._try_shift(tail, head, step * (1 - axis), step * axis)):
                        break
                    has_moved = True
        return has_moved

    def _try_shift(self, first: int, fixed: int, dx: int, dy: int) -> bool:
        """A room takes with it those in its way, and those that its links would be stretched by."""
        group, is_moving = [first], bytearray(self.count)
        is_moving[first] = 1
        for room in group:
            x, y = self.xs[room], self.ys[room]
            if room == fixed or not (0 <= x + dx < self.side and 0 <= y + dy < self.side):
                return False
            other = self.slots[(y + dy) * self.side + x + dx]
            if other != EMPTY and not is_moving[other]:
                is_moving[other] = 1
                group.append(other)
            for link in range(self.starts[room], self.starts[room + 1]):
                other = self.heads[link]
                if not is_moving[other] and (self.xs[other] - x) * dx + (self.ys[other] - y) * dy <= 0:
                    is_moving[other] = 1
                    group.append(other)
        before = self.crossings()
        self._shift(group, dx, dy)
        if self.crossings() > before:
            self._shift(group, -dx, -dy)
            return False
        return True

    def _shift(self, group: list[int], dx: int, dy: int) -> None:
        for room in group:
            self.slots[self.ys[room] * self.side + self.xs[room]] = EMPTY
        for room in group:
            self._put(room, self.xs[room] + dx, self.ys[room] + dy)

    def _try_move(self, room: int, allowance: int) -> None:
        """To a slot near its own or a neighbour's, in exchange for whatever is there."""
        rng, first = self.rng, self.starts[room]
        anchor = room if rng.below(3) == 0 else self.heads[first + rng.below(self.starts[room + 1] - first)]
        reach = 1 if rng.below(4) else 2 if rng.below(3) else 5
        x = self.xs[anchor] + rng.below(2 * reach + 1) - reach
        y = self.ys[anchor] + rng.below(2 * reach + 1) - reach
        if not (0 <= x < self.side and 0 <= y < self.side) or self.slots[y * self.side + x] == room:
            return
        other, old_x, old_y = self.slots[y * self.side + x], self.xs[room], self.ys[room]
        allowance += self._strain(room) + self._strain(other)
        if self.crossing_cost:
            allowance += self.crossing_cost * (self._conflicts(room) + self._conflicts(other))
        self._put(room, x, y)
        self._put(other, old_x, old_y)
        allowance -= self._strain(room) + self._strain(other)
        if self.crossing_cost and allowance >= 0:
            allowance -= self.crossing_cost * (self._conflicts(room) + self._conflicts(other))
        if allowance < 0:
            self._put(room, old_x, old_y)
            self._put(other, x, y)

    def _put(self, room: int, x: int, y: int) -> None:
        self.slots[y * self.side + x] = room
        if room != EMPTY:
            self.xs[room], self.ys[room] = x, y

    def _strain(self, room: int) -> int:
        if room == EMPTY:
            return 0
        x, y, cost = self.xs[room], self.ys[room], 0
        if self.stress_percent:
            for other in range(self.count):
                pair = room * self.count + other
                off = 4 * (abs(self.xs[other] - x) + abs(self.ys[other] - y)) - self.spans[pair]
                cost += self.weights[pair] * off * off >> 6
            cost = cost // 10 * (self.stress_percent // 10)
        for link in range(self.starts[room], self.starts[room + 1]):
            dx, dy = abs(self.xs[self.heads[link]] - x), abs(self.ys[self.heads[link]] - y)
            cost += LENGTH_COST * (dx + dy - 1) + (BEND_COST if dx and dy else 0)
        return cost

    def _conflicts(self, room: int) -> int:
        """The links that pass through a room; and the rooms and links that its own links meet."""
        if room == EMPTY:
            return 0
        x, y, found = self.xs[room], self.ys[room], 0
        for link in range(self.starts[self.count]):
            tail, head = self.tails[link], self.heads[link]
            if tail > head or room in (tail, head):
                continue
            ax, ay, bx, by = self.xs[tail], self.ys[tail], self.xs[head], self.ys[head]
            side = (bx - ax) * (y - ay) - (by - ay) * (x - ax)
            if side == 0:
                found += (x - ax) * (x - bx) + (y - ay) * (y - by) < 0
                continue
            for own in range(self.starts[room], self.starts[room + 1]):
                far_x, far_y = self.xs[self.heads[own]], self.ys[self.heads[own]]
                if side * ((bx - ax) * (far_y - ay) - (by - ay) * (far_x - ax)) < 0:
                    dx, dy = far_x - x, far_y - y
                    found += (dx * (ay - y) - dy * (ax - x)) * (dx * (by - y) - dy * (bx - x)) < 0
        for own in range(self.starts[room], self.starts[room + 1]):
            dx, dy = self.xs[self.heads[own]] - x, self.ys[self.heads[own]] - y
            parts, rest = abs(dx), abs(dy)
            while rest:
                parts, rest = rest, parts % rest
            for part in range(1, parts):
                found += self.slots[(y + dy * part // parts) * self.side + x + dx * part // parts] != EMPTY
        return found
