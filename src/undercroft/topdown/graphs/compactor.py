# cython: nonecheck=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""Drawing a layout together, until most links are doors in shared walls.

This is simulated annealing on a layout that is always whole. A move changes the boxes of a group of rooms,
and finds new ways for the links that it disturbs. It is undone if one has none, or if it costs too much.
"""

from array import array

from undercroft.core.rng import Rng
from undercroft.topdown.graphs.router import Router

NONE = -1
#: The heat falls in so many steps.
STAGES = 32
#: What a link costs for being no door in a shared wall; and for each unit of its way's cost, at the least.
CORRIDOR_COST = 50
WAY_COST = 4
#: The pull towards the middle, and what a cell of shared wall is worth.
GRAVITY = 6
WALL_WORTH = 2
#: The cells round the edge that rooms keep out of, so that corridors can pass.
EDGE = 3
#: So many states of a search for a way take as long as one move.
STATES_PER_MOVE = 16
#: Most moves change no more rooms than this.
FEW = 6
#: A room pulls those that it has a way to of less than this cost.
NEAR = 8


class Compactor:
    """`limits` are each room's least and greatest width, and then height. It would like to keep its size."""

    def __init__(self, router: Router, limits: list[int], rng: Rng) -> None:
        self.router, self.rng, self.count = router, rng, len(router.rooms)
        self.limits = array("i", limits)
        self.ideals = array("i", [side for it in router.rooms for side in sorted((it.width, it.height))])
        self.is_odd = bytearray(room.spec.odd and not room.fixed_doors for room in router.rooms)
        self.boxes, self.olds = router.boxes, array("i", router.boxes)
        ends = sorted((end, link) for it in (router.tails, router.heads) for link, end in enumerate(it))
        #: Each room's links, one room after another; and where each room's begin.
        self.links = array("i", [link for _, link in ends])
        self.starts = array("i", [sum(end < room for end, _ in ends) for room in range(self.count + 1)])
        #: The rooms that the move has changed, and the links that it has lifted, with their old ways.
        self.group, self.is_moved = array("i", [0]) * self.count, bytearray(self.count)
        self.moved = 0
        self.lifted: list[tuple[int, list[int], int]] = []
        #: For each link, what `Router.least_cost` said before the move.
        self.leasts = array("i", [router.least_cost(link) for link in range(len(router.ways))])
        self.middle = array("i", [0, 0])
        self.radius = self.wall_worth = 0
        while self.radius * self.radius < 20 * self.count:
            self.radius += 1

    def cool(self, moves: int, hottest: int) -> None:
        """Take a turn for the worse less and less readily."""
        rng, router = self.rng, self.router
        for stage in range(STAGES):
            heat = 1 + hottest * (STAGES - 1 - stage) // STAGES
            self.wall_worth = WALL_WORTH if 2 * stage >= STAGES else 0
            self._find_middle()
            made, work = 0, router.work
            while made + (router.work - work) // STATES_PER_MOVE < moves // STAGES:
                link = rng.below(len(router.ways))
                if not router.costs[link]:
                    link = rng.below(len(router.ways))
                if self._propose(link) and self._is_kept(link, rng.below(rng.below(4 * heat + 1) + 1)):
                    self._copy(self.boxes, self.olds)
                else:
                    self._copy(self.olds, self.boxes)
                made += 1 + self.moved // 2
                self.moved = 0

    def _find_middle(self) -> None:
        for axis in range(2):
            total = 0
            for room in range(self.count):
                total += self.boxes[4 * room + axis] + self.boxes[4 * room + axis + 2]
            self.middle[axis] = total // self.count

    def _copy(self, source: "array[int]", target: "array[int]") -> None:
        for place in range(self.moved):
            room = self.group[place]
            self.is_moved[room] = 0
            for side in range(4 * room, 4 * room + 4):
                target[side] = source[side]

    def _take(self, room: int) -> None:
        self.group[self.moved], self.is_moved[room] = room, 1
        self.moved += 1

    def _beyond(self, link: int, room: int) -> int:
        return self.router.tails[link] + self.router.heads[link] - room

    def _propose(self, link: int) -> bool:
        """Move one of its rooms: six times in sixteen by a jump, five by one wall, and else by a slide."""
        rng, router = self.rng, self.router
        room = router.tails[link] if rng.below(2) else router.heads[link]
        anchor, kind, axis = self._beyond(link, room), rng.below(16), rng.below(2)
        if kind < 6:
            self._jump(room, anchor, 1 if kind < 3 else FEW if kind < 5 else self.count // 2)
            return True
        step = (2 * rng.below(2) - 1) * (1 + rng.below(1 + rng.below(3)))
        if kind < 11:
            self._take(room)
            self.boxes[4 * room + axis + 2 * rng.below(2)] += step
            return self._follow(axis, step, FEW, True)
        if router.costs[link] and kind > 12:
            step = 1 + rng.below(max(1, 2 - router.overlap(room, anchor, axis)))
            step *= 1 if self.boxes[4 * room + axis] < self.boxes[4 * anchor + axis] else -1
        self._take(room)
        self._shift(room, axis, step)
        return self._follow(axis, step, self.count * 2 // 3 if kind == 15 else FEW, kind & 1 == 0)

    def _shift(self, room: int, axis: int, step: int) -> None:
        self.boxes[4 * room + axis] += step
        self.boxes[4 * room + axis + 2] += step

    def _follow(self, axis: int, step: int, most: int, is_soft: bool) -> bool:
        """The moved rooms push those in their way, and pull those that they are near to and linked with."""
        router, place = self.router, 0
        while place < self.moved <= most:
            room = self.group[place]
            for other in range(self.count):
                if not self.is_moved[other] and self._collide(room, other):
                    self._give_way(other, axis, step, is_soft, step < 0)
            for end in range(self.starts[room], self.starts[room + 1]):
                link = self.links[end]
                other = self._beyond(link, room)
                is_near = not self.is_moved[other] and router.costs[link] < NEAR
                if is_near and router.least_cost(link) > self.leasts[link]:
                    self._give_way(other, axis, step, is_soft, step > 0)
            place += 1
        return self.moved <= most

    def _give_way(self, room: int, axis: int, step: int, is_soft: bool, is_last: bool) -> None:
        """If it `is_soft` and can, by moving one wall alone."""
        self._take(room)
        self.boxes[4 * room + axis + 2 * is_last] += step
        if not (is_soft and self._fits(room) and self.rng.below(4)):
            self.boxes[4 * room + axis + 2 * (not is_last)] += step

    def _jump(self, room: int, anchor: int, most: int) -> None:
        """To a wall of the anchor. What hangs from it comes too, turned or mirrored, if that is few rooms."""
        rng, boxes, olds = self.rng, self.boxes, self.olds
        self._gather(room, anchor, most)
        is_turned, mirrors = rng.below(2), rng.below(4)
        for place in range(self.moved):
            at = 4 * self.group[place]
            for axis in range(2):
                first, last = olds[at + (axis ^ is_turned)], olds[at + (axis ^ is_turned) + 2]
                boxes[at + axis], boxes[at + axis + 2] = (
                    (-last, -first) if mirrors >> axis & 1 else (first, last)
                )
        if self.moved == 1 and rng.below(2):
            for axis in range(2):
                least = self.limits[4 * room + 2 * axis]
                boxes[4 * room + axis + 2] = boxes[4 * room + axis] + least - 1
                boxes[4 * room + axis + 2] += rng.below(self.limits[4 * room + 2 * axis + 1] - least + 1)
        facing, gap = rng.below(2), 0 if rng.below(4) else 2 + rng.below(3)
        for axis in range(2):
            least = boxes[4 * anchor + axis] - boxes[4 * room + axis + 2]
            greatest = boxes[4 * anchor + axis + 2] - boxes[4 * room + axis]
            if axis == facing:
                step = least - gap if rng.below(2) else greatest + gap
            else:
                step = least + 2 + rng.below(max(1, greatest - least - 3))
            for place in range(self.moved):
                self._shift(self.group[place], axis, step)

    def _gather(self, first: int, anchor: int, most: int) -> None:
        """Take a room, and all that is linked to it but not through the anchor, unless that is too many."""
        self._take(first)
        place = 0
        while most > 1 and place < self.moved <= most:
            room = self.group[place]
            for end in range(self.starts[room], self.starts[room + 1]):
                other = self._beyond(self.links[end], room)
                if other != anchor and not self.is_moved[other]:
                    self._take(other)
            place += 1
        if self.moved > most:
            for place in range(1, self.moved):
                self.is_moved[self.group[place]] = 0
            self.moved = 1

    def _collide(self, one: int, other: int) -> bool:
        return self.router.overlap(one, other, 0) > 0 and self.router.overlap(one, other, 1) > 0

    def _fits(self, room: int) -> bool:
        for axis in range(2):
            first, last = self.boxes[4 * room + axis], self.boxes[4 * room + axis + 2]
            if first < EDGE or last + EDGE >= (self.router.height if axis else self.router.width):
                return False
            if (
                not self.limits[4 * room + 2 * axis]
                <= last - first + 1
                <= self.limits[4 * room + 2 * axis + 1]
            ):
                return False
            if self.is_odd[room] and (last - first) & 1:
                return False
        return True

    def _is_kept(self, chosen: int, allowance: int) -> bool:
        """Most moves are turned down by the boxes alone, before any way is looked for."""
        router, guess = self.router, 0
        for place in range(self.moved):
            room = self.group[place]
            if not self._fits(room):
                return False
            allowance += self._strain(self.olds, room) - self._strain(self.boxes, room)
            for end in range(self.starts[room], self.starts[room + 1]):
                link = self.links[end]
                if room == router.tails[link] or not self.is_moved[router.tails[link]]:
                    detour = 0 if link == chosen else router.costs[link] - self.leasts[link]
                    guess += _price(router.least_cost(link) + detour) - _price(router.costs[link])
        if guess > allowance + 16 * self.wall_worth * self.moved:
            return False
        for place in range(self.moved):
            room = self.group[place]
            for other in range(self.count):
                if other < room or not self.is_moved[other]:
                    if self._collide(room, other):
                        return False
                    if self.wall_worth:
                        gain = _shared(self.boxes, room, other) - _shared(self.olds, room, other)
                        allowance += self.wall_worth * gain
        return guess <= allowance and self._rejoin(chosen, allowance)

    def _strain(self, boxes: "array[int]", room: int) -> int:
        """What a room costs for being far from the middle, and for not being the size that it would like."""
        at = 4 * room
        x, y = boxes[at] + boxes[at + 2] - self.middle[0], boxes[at + 1] + boxes[at + 3] - self.middle[1]
        width, height = boxes[at + 2] - boxes[at] + 1, boxes[at + 3] - boxes[at + 1] + 1
        narrow, wide = (
            min(width, height) - self.ideals[2 * room],
            max(width, height) - self.ideals[2 * room + 1],
        )
        far = max(x * x, y * y) + min(x * x, y * y) // 2
        return GRAVITY * far // (16 * self.radius) + narrow * narrow * (3 if narrow < 0 else 1) + wide * wide

    def _rejoin(self, chosen: int, allowance: int) -> bool:
        """Find ways for the disturbed links within the allowance, or put them back as they were."""
        router = self.router
        self._move_walls(self.olds, self.boxes)
        self._lift(chosen)
        for place in range(self.moved):
            self._lift_disturbed(self.group[place])
        for link, _, cost in self.lifted:
            allowance += _price(cost) - _price(router.least_cost(link))
        for link, _, _ in self.lifted:
            if allowance >= 0:
                router.lay_straight(link)
        for link, _, _ in self.lifted:
            if allowance >= 0 and not router.ways[link]:
                least = router.least_cost(link)
                is_laid = router.lay_bent(link, least + allowance // (WAY_COST + least // 16), False)
                allowance = allowance + _price(least) - _price(router.costs[link]) if is_laid else -1
        if allowance < 0:
            for link, _, _ in self.lifted:
                router.lift(link)
            for link, way, cost in self.lifted:
                router.lay(link, way, cost)
            self._move_walls(self.boxes, self.olds)
        else:
            for link, _, _ in self.lifted:
                self.leasts[link] = router.least_cost(link)
        self.lifted.clear()
        return allowance >= 0

    def _move_walls(self, source: "array[int]", target: "array[int]") -> None:
        for place in range(self.moved):
            self.router.add_walls(source, self.group[place], -1)
            self.router.add_walls(target, self.group[place], 1)

    def _lift(self, link: int) -> None:
        if self.router.ways[link]:
            self.lifted.append((link, self.router.ways[link], self.router.costs[link]))
            self.router.lift(link)

    def _lift_disturbed(self, room: int) -> None:
        """Its links that have lost their door or could be shorter, and any that its walls now cut."""
        router, at = self.router, 4 * room
        for end in range(self.starts[room], self.starts[room + 1]):
            link = self.links[end]
            door = self._door(link, room)
            if door != NONE and (
                router.least_cost(link) != self.leasts[link] or not router.allows_door(room, door)
            ):
                self._lift(link)
        for side in range(4):
            axis = side & 1
            ahead, aside = router.stride(axis), router.stride(1 - axis)
            for place in range(self.boxes[at + 1 - axis], self.boxes[at + 3 - axis] + 1):
                cell = self.boxes[at + side] * ahead + place * aside
                if router.links[cell] != NONE and cell != self._door(router.links[cell], room):
                    self._lift(router.links[cell])

    def _door(self, link: int, room: int) -> int:
        way = self.router.ways[link]
        if way and room == self.router.tails[link]:
            return way[0]
        return way[len(way) - 1] if way and room == self.router.heads[link] else NONE


def _price(cost: int) -> int:
    """Of a way. Two short corridors are better than one that is as long as both, unless that is short too."""
    return CORRIDOR_COST + WAY_COST * cost + cost * cost // 32 if cost else 0


def _shared(boxes: "array[int]", one: int, other: int) -> int:
    """The length of the wall between two rooms."""
    ours, theirs = 4 * one, 4 * other
    across = min(boxes[ours + 2], boxes[theirs + 2]) - max(boxes[ours], boxes[theirs])
    if across < 0:
        return 0
    down = min(boxes[ours + 3], boxes[theirs + 3]) - max(boxes[ours + 1], boxes[theirs + 1])
    return across + down if down >= 0 else 0
