# cython: nonecheck=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""The rooms' boxes, and a way for each link such that none touches another."""

from array import array
from itertools import pairwise

from undercroft.core.grid import Point
from undercroft.topdown.rooms.room import Room

STEP_COST = 2
TURN_COST = 7
#: What an aimed door costs for each cell that it is off its line.
AIM_COST = 6
NONE = -1
#: The cells that a first layout leaves round it, for rooms to move into.
RIM = 18


class Router:
    """Cells are known by their index. A box is four numbers in a row: left, top, right and bottom, walls
    included. So `4 * room + axis` is its first cell on an axis, and two places on is its last.
    """

    def __init__(self, rooms: list[Room], edges: list[tuple[int, int]], size: Point) -> None:
        self.rooms, (self.width, self.height) = rooms, size
        cells = self.width * self.height
        self.boxes = array("i", [side for it in rooms for side in (it.left, it.top, it.right, it.bottom)])
        self.tails, self.heads = array("i", [it[0] for it in edges]), array("i", [it[1] for it in edges])
        #: For each link, its cells from the first room's door to the second's, and what they cost.
        self.ways: list[list[int]] = [[] for _ in edges]
        self.costs = array("i", [0]) * len(edges)
        #: For each cell: how many walls are on it, how many cells of ways are on or beside it, and its link.
        self.walls, self.crowds = bytearray(cells), bytearray(cells)
        self.links = array("i", [NONE]) * cells
        #: How many states its searches have come to.
        self.work = 0
        # A search's state is `2 * cell + axis`. Its queue is a chain of entries for each total cost.
        self.spent, self.before = array("i", [NONE]) * (2 * cells), array("i", [0]) * (2 * cells)
        self.states, self.nexts = array("i", [0]) * (3 * cells), array("i", [0]) * (3 * cells)
        self.chains = array("i", [NONE]) * (8 * (self.width + self.height))
        self.entries = self.limit = self.goal = 0
        self.add_walls(array("i", [0, 0, self.width - 1, self.height - 1]), 0, 1)
        for room in range(len(rooms)):
            self.add_walls(self.boxes, room, 1)

    def place(self, number: int) -> Room:
        """Give a room the place of its box."""
        room, at = self.rooms[number], 4 * number
        room.left, room.top = self.boxes[at], self.boxes[at + 1]
        room.right, room.bottom = self.boxes[at + 2], self.boxes[at + 3]
        return room

    def add_walls(self, boxes: "array[int]", room: int, count: int) -> None:
        left, top, right, bottom = (
            boxes[4 * room],
            boxes[4 * room + 1],
            boxes[4 * room + 2],
            boxes[4 * room + 3],
        )
        for x in range(left, right + 1):
            self.walls[top * self.width + x] += count
            self.walls[bottom * self.width + x] += count
        for y in range(top + 1, bottom):
            self.walls[y * self.width + left] += count
            self.walls[y * self.width + right] += count

    def lay(self, link: int, way: list[int], cost: int) -> None:
        self.ways[link], self.costs[link] = way, cost
        self._mark(way, link, 1)

    def lay_through(self, link: int, corners: list[int]) -> None:
        way = corners[:1]
        for start, end in pairwise(corners):
            step = self.stride(abs(end - start) >= self.width) * (1 if end > start else -1)
            way += range(start + step, end + step, step)
        steps = [end - start for start, end in pairwise(way)]
        turns = sum(one != other for one, other in pairwise(steps))
        self.lay(link, way, STEP_COST * len(steps) + TURN_COST * turns)

    def straighten(self) -> None:
        """Find each way again, the cheapest first."""
        for cost, link in sorted((cost, link) for link, cost in enumerate(self.costs)):
            way = self.ways[link]
            self.lift(link)
            if not (self.lay_straight(link) or self.lay_bent(link, cost, False)):
                self.lay(link, way, cost)

    def points(self) -> list[list[Point]]:
        return [[(cell % self.width, cell // self.width) for cell in way] for way in self.ways]

    def lift(self, link: int) -> None:
        self._mark(self.ways[link], NONE, -1)
        self.ways[link] = []

    def _mark(self, way: list[int], link: int, count: int) -> None:
        for cell in way:
            self.links[cell] = link
            for row in range(-1, 2):
                for column in range(-1, 2):
                    self.crowds[cell + row * self.width + column] += count

    def stride(self, axis: int) -> int:
        return self.width if axis else 1

    def is_clear(self, cell: int) -> bool:
        return not (self.walls[cell] or self.crowds[cell])

    def _is_vacant(self, cell: int, walls: int) -> bool:
        """Whether so many rooms, and no more, have a wall on a cell, and no way is near it."""
        return self.walls[cell] == walls and not self.crowds[cell]

    def allows_door(self, room: int, cell: int) -> bool:
        """Whether a cell is in a room's wall, and no corner, and the room will have a door there."""
        at, x, y = 4 * room, cell % self.width, cell // self.width
        across = min(x - self.boxes[at], self.boxes[at + 2] - x)
        down = min(y - self.boxes[at + 1], self.boxes[at + 3] - y)
        if min(across, down) != 0 or across == down:
            return False
        keeper = self.rooms[room]
        return not keeper.minds_doors or self.place(room).allows_door(x, y)

    def overlap(self, one: int, other: int, axis: int) -> int:
        """On an axis: 0 if two rooms' walls are in line, and less by as much as they are apart."""
        ours, theirs = 4 * one + axis, 4 * other + axis
        return min(self.boxes[ours + 2], self.boxes[theirs + 2]) - max(self.boxes[ours], self.boxes[theirs])

    def least_cost(self, link: int) -> int:
        """What its way would cost with nothing between its rooms. A door in a shared wall costs nothing."""
        across = self.overlap(self.tails[link], self.heads[link], 0)
        down = self.overlap(self.tails[link], self.heads[link], 1)
        if max(across, down) >= 2:
            return STEP_COST * max(0, -min(across, down))
        return STEP_COST * (2 - across - down) + TURN_COST * (2 if max(across, down) == 1 else 1)

    def lay_straight(self, link: int) -> bool:
        """Between facing walls, as near to the middle of what they have in common as may be."""
        one, other = self.tails[link], self.heads[link]
        axis = 1 if self.overlap(one, other, 0) >= 2 else 0
        choices, length = self.overlap(one, other, 1 - axis) - 1, -self.overlap(one, other, axis)
        ahead, aside = self.stride(axis), self.stride(1 - axis)
        is_forward = self.boxes[4 * one + axis] < self.boxes[4 * other + axis]
        first = max(self.boxes[4 * one + 1 - axis], self.boxes[4 * other + 1 - axis]) + 1
        middle = self.boxes[4 * one + axis + 2 * is_forward] * ahead + (first + (choices - 1) // 2) * aside
        step, walls = ahead if is_forward else -ahead, 1 if length else 2
        for choice in range(choices):
            start = middle + aside * ((choice + 1) // 2) * (1 if choice & 1 else -1)
            end, clear = start + length * step, 1
            while clear < length and self.is_clear(start + clear * step):
                clear += 1
            is_free = clear >= length and self._is_vacant(start, walls) and self._is_vacant(end, walls)
            if is_free and self.allows_door(one, start) and self.allows_door(other, end):
                self.lay(link, list(range(start, end + step, step)), STEP_COST * length)
                return True
        return False

    def lay_bent(self, link: int, limit: int, is_aimed: bool) -> bool:
        """The cheapest way within a cost, by A*.

        If it `is_aimed`, its doors keep near the line between the rooms. That leaves the doors of a busy
        room in the order of its neighbours.
        """
        one, self.goal = self.tails[link], self.heads[link]
        self.limit, self.entries = min(limit, len(self.chains) - 1), 0
        for total in range(self.limit + 1):
            self.chains[total] = NONE
        for side in range(4):
            axis = side & 1
            ahead, aside = self.stride(axis), self.stride(1 - axis)
            for place in range(self.boxes[4 * one + 1 - axis] + 1, self.boxes[4 * one + 3 - axis]):
                door = self.boxes[4 * one + side] * ahead + place * aside
                step = door + ahead * ((side & 2) - 1)
                if self.is_clear(step) and self._is_vacant(door, 1) and self.allows_door(one, door):
                    cost = STEP_COST + (self._aim(door, one, self.goal) if is_aimed else 0)
                    self._queue(2 * step + axis, cost, 2 * door)
        state = self._search(one, is_aimed)
        if state != NONE:
            cost, way = self.spent[state], [state >> 1]
            while self.spent[state] != NONE:
                state = self.before[state]
                way.append(state >> 1)
            way.reverse()
            self.lay(link, way, cost)
        for place in range(self.entries):
            self.spent[self.states[place]] = NONE
        self.work += self.entries
        return state != NONE

    def _search(self, start: int, is_aimed: bool) -> int:
        total = 0
        while total <= self.limit:
            entry = self.chains[total]
            if entry == NONE:
                total += 1
                continue
            self.chains[total], state = self.nexts[entry], self.states[entry]
            if self.walls[state >> 1]:
                return state
            for side in range(4):
                axis = side & 1
                cell = (state >> 1) + self.stride(axis) * ((side & 2) - 1)
                cost = self.spent[state] + STEP_COST + TURN_COST * (axis != state & 1)
                if self.is_clear(cell):
                    self._queue(2 * cell + axis, cost, state)
                elif self._is_vacant(cell, 1) and self.allows_door(self.goal, cell):
                    cost += self._aim(cell, self.goal, start) if is_aimed else 0
                    self._queue(2 * cell + axis, cost, state)
        return NONE

    def _queue(self, state: int, cost: int, before: int) -> None:
        if NONE < self.spent[state] <= cost or self.entries == len(self.states):
            return
        at, x, y = 4 * self.goal, (state >> 1) % self.width, (state >> 1) // self.width
        across = max(self.boxes[at] + 1 - x, x + 1 - self.boxes[at + 2], 0)
        down = max(self.boxes[at + 1] + 1 - y, y + 1 - self.boxes[at + 3], 0)
        total = cost + STEP_COST * (across + down - 1) + (TURN_COST if (across if state & 1 else down) else 0)
        if total <= self.limit:
            self.spent[state], self.before[state] = cost, before
            self.states[self.entries], self.nexts[self.entries] = state, self.chains[total]
            self.chains[total] = self.entries
            self.entries += 1

    def _aim(self, door: int, one: int, other: int) -> int:
        room, far = self.place(one), self.place(other)
        (x, y), (far_x, far_y) = room.center, far.center
        reach = max(2 * abs(far_x - x) * room.height, 2 * abs(far_y - y) * room.width, 1)
        x += (far_x - x) * room.width * room.height // reach
        y += (far_y - y) * room.width * room.height // reach
        return AIM_COST * (abs(door % self.width - x) + abs(door // self.width - y))
