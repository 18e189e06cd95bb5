"""From a slot for each room to rectangles, doors and corridors.

Rooms fill their slots, so that linked neighbours share a wall. Where a link finds no way, a lane is opened
between the columns or rows that it passes, and all is tried again.
"""

from typing import Final, NamedTuple

from undercroft.core.grid import Point, Rect
from undercroft.core.rng import Rng
from undercroft.model.limits import MAX_SIDE
from undercroft.topdown.graphs.planarity import Edge
from undercroft.topdown.graphs.router import STEP_COST, Router
from undercroft.topdown.rooms.room import Room

ROUNDS: Final = 10
POSES_TRIED: Final = 24
SLOT_SIDES: Final = (8, 9, 9, 10, 10)
#: Of a column or row with no room; and of those round the edge, which rooms may spread into.
EMPTY_SIDE, RIM_SIDE = 3, 9
#: The cells between two columns or rows. With `SHARED`, their rooms' walls are one.
SHARED: Final = -1
LANES: Final = (SHARED, SHARED, SHARED, 2, 3)
#: How far a wall with no link through it is set back, and how far it may spread into an empty slot.
SETBACKS: Final = (0, 0, 1, 1, 2)
SPREAD: Final = 3
#: What a corridor may cost beyond the distance, for each round so far.
DETOUR: Final = 30


class Layout(NamedTuple):
    size: Point
    #: For each link, its cells from the first room's door to the second's. In a shared wall, just one.
    ways: list[list[Point]]


class NoWayError(Exception):
    def __init__(self, links: list[int]) -> None:
        self.links = links


def lay_out(rooms: list[Room], edges: list[Edge], slots: list[Point], rng: Rng, margin: int) -> Layout:
    """Give the rooms their places, and find the links' ways."""
    plan = _SlotPlan(rooms, edges, slots, rng)
    failures = [0] * len(edges)
    failed: list[int] = []
    for number in range(ROUNDS):
        width, height = plan.place_rooms()
        if max(width, height) > MAX_SIDE:
            break
        ways = _find_ways(rooms, edges, Router(width, height), failures, DETOUR * (number + 1))
        if not (failed := [link for link, way in enumerate(ways) if not way]):
            return _cropped(rooms, [[(cell % width, cell // width) for cell in way] for way in ways], margin)
        for link in failed:
            failures[link] += 1
        plan.widen([(edges[link], failures[link]) for link in failed])
    raise NoWayError(failed or list(range(len(edges))))


class _SlotPlan:
    """Pairs are by axis: across, and then down."""

    def __init__(self, rooms: list[Room], edges: list[Edge], slots: list[Point], rng: Rng) -> None:
        left, top = map(min, zip(*slots, strict=True))
        self.rooms, self.rng = rooms, rng
        self.slots = slots = [(x - left + 1, y - top + 1) for x, y in slots]
        #: For each room, the offset in slots of each that is linked to it.
        self.offsets: list[list[Point]] = [[] for _ in rooms]
        for one, other in (*edges, *(edge[::-1] for edge in edges)):
            self.offsets[one].append((slots[other][0] - slots[one][0], slots[other][1] - slots[one][1]))
        self.sides = [[RIM_SIDE, *[EMPTY_SIDE] * max(axis), RIM_SIDE] for axis in zip(*slots, strict=True)]
        self.lanes = [[rng.pick(LANES) for _ in sides] for sides in self.sides]
        usual = [[rng.pick(SLOT_SIDES) for _ in sides] for sides in self.sides]
        #: The size of each room that has only one.
        self.fixed: dict[int, Point] = {}
        for number, room in enumerate(rooms):
            least = (min(room.shortest + 2 * (room.size > 1), room.longest),) * 2
            if room.fixed_doors:
                least = self.fixed[number] = self._pose(number)
            for axis, place in enumerate(slots[number]):
                self.sides[axis][place] = max(self.sides[axis][place], least[axis], usual[axis][place])
        self._taken = set(slots)
        self.setbacks = [self._setbacks(number) for number in range(len(rooms))]

    def _pose(self, number: int) -> Point:
        """Turn a room with fixed doors so that as many as can face its neighbours."""
        room, streams = self.rooms[number], self.rng.fork("pose", number)
        wanted = [{(_sign(dx), 0), (0, _sign(dy))} for dx, dy in self.offsets[number]]

        def fit(pose: int) -> int:
            room.resize(streams.fork("try", pose), MAX_SIDE, MAX_SIDE)
            walls = {step for _, _, step in _door_cells(room)}
            return sum(not walls.isdisjoint(steps) for steps in wanted)

        fit(max(range(POSES_TRIED), key=fit))
        return room.width, room.height

    def _setbacks(self, number: int) -> list[list[int]]:
        """By axis, how far each of a room's two walls stands in from its slot's edge."""
        (x, y), rng = self.slots[number], self.rng
        setbacks = [[0, 0], [0, 0]]
        for axis, end, step in ((0, 0, (-1, 0)), (0, 1, (1, 0)), (1, 0, (0, -1)), (1, 1, (0, 1))):
            if step not in self.offsets[number]:
                setbacks[axis][end] = rng.pick(SETBACKS)
                beyond = x + step[0], y + step[1]
                is_roomy = self.sides[axis][beyond[axis]] > 2 * SPREAD and min(setbacks[1 - axis]) >= 0
                if is_roomy and beyond not in self._taken and rng.one_in(2):
                    self._taken.add(beyond)
                    setbacks[axis][end] = -rng.between(1, SPREAD)
        return setbacks

    def place_rooms(self) -> Point:
        """Gives the size of the whole."""
        starts = [[0], [0]]
        for axis in (0, 1):
            for side, lane in zip(self.sides[axis], self.lanes[axis], strict=True):
                starts[axis].append(starts[axis][-1] + side + lane)
        for number, room in enumerate(self.rooms):
            spans = [
                self._span(number, axis, starts[axis][place]) for axis, place in enumerate(self.slots[number])
            ]
            (room.left, room.right), (room.top, room.bottom) = spans
        return starts[0][-1] + 1, starts[1][-1] + 1

    def _span(self, number: int, axis: int, start: int) -> tuple[int, int]:
        """A room's first and last cell on an axis. A small one leans towards its links."""
        room, side = self.rooms[number], self.sides[axis][self.slots[number][axis]]
        near, far = self.setbacks[number][axis]
        if number in self.fixed:
            length = self.fixed[number][axis]
        else:
            least = min(max(room.shortest, 5 + len(self.offsets[number])), side)
            length = min(max(side - near - far, least), room.longest)
            length -= room.spec.odd and length % 2 == 0
        before, after = (((sign, 0), (0, sign))[axis] in self.offsets[number] for sign in (-1, 1))
        spare = side - length
        offset = spare // 2 if before == after else 0 if before else spare
        if spare == near + far or spare < 0:
            offset = min(max(near, min(spare, 0)), spare - min(far, 0))
        # It keeps the slot's middle line, on which its neighbours on the other axis meet it.
        offset = min(max(offset, side // 2 + 2 - length, min(near, 0)), side // 2 - 1, spare - min(far, 0))
        return start + offset, start + offset + length - 1

    def widen(self, failed: list[tuple[Edge, int]]) -> None:
        """At first the lanes of one axis between a link's ends; then of both; then those round them."""
        wider = set()
        for (one, other), times in failed:
            ends = [sorted(pair) for pair in zip(self.slots[one], self.slots[other], strict=True)]
            lengths = [last - first for first, last in ends]
            narrow = min((0, 1), key=lambda axis: lengths[axis] or MAX_SIDE)
            around = times > 2 or (times > 1 and 0 in lengths)
            for axis in (narrow,) if times == 1 else (0, 1):
                wider |= {(axis, lane) for lane in range(ends[axis][0] - around, ends[axis][1] + around)}
        for axis, lane in wider:
            self.lanes[axis][lane] += 2


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


def _door_cells(room: Room) -> list[tuple[int, int, Point]]:
    """The cells of its walls where it allows a door, each with the step that leads out."""
    across, down = range(room.left + 1, room.right), range(room.top + 1, room.bottom)
    cells = [(x, y, (0, dy)) for y, dy in ((room.top, -1), (room.bottom, 1)) for x in across]
    cells += [(x, y, (dx, 0)) for x, dx in ((room.left, -1), (room.right, 1)) for y in down]
    return [cell for cell in cells if room.allows_door(cell[0], cell[1])]


def _find_ways(
    rooms: list[Room], edges: list[Edge], router: Router, failures: list[int], detour: int
) -> list[list[int]]:
    """Straight ways come first, the shortest of them first; then the bent ones that have failed most."""
    for room in rooms:
        router.cover(room.left, room.top, room.right, room.bottom)
    ways: list[list[int]] = [[] for _ in edges]
    spans = [sum(map(abs, _offset(rooms[one], rooms[other]))) for one, other in edges]
    order = sorted(range(len(edges)), key=spans.__getitem__)
    for link in order:
        ways[link] = _straight_way(rooms[edges[link][0]], rooms[edges[link][1]], router)
        router.lay(ways[link])
    busy = {end for edge, times in zip(edges, failures, strict=True) if times > 1 for end in edge}
    for link in sorted(order, key=lambda link: -failures[link]):
        if not ways[link]:
            starts, ends = (
                _free_doors(rooms[one], rooms[other], router, one in busy)
                for one, other in (edges[link], edges[link][::-1])
            )
            ways[link] = router.route(starts, ends, STEP_COST * spans[link] + detour)
            router.lay(ways[link])
    return ways


def _offset(one: Room, other: Room) -> Point:
    return other.center[0] - one.center[0], other.center[1] - one.center[1]


def _straight_way(one: Room, other: Room, router: Router) -> list[int]:
    """Between facing walls, as near to the middle of what they have in common as may be."""
    common, width = one.inset(1).overlap(other.inset(1)), router.width
    if common.width > 0:
        first, last = (one.bottom, other.top) if one.top < other.top else (one.top, other.bottom)
        pairs = [((x, first), (x, last)) for x in range(common.left, common.right + 1)]
    else:
        first, last = (one.right, other.left) if one.left < other.left else (one.left, other.right)
        pairs = [((first, y), (last, y)) for y in range(common.top, common.bottom + 1)]
    for place in sorted(range(len(pairs)), key=lambda place: abs(2 * place + 1 - len(pairs))):
        start, end = (y * width + x for x, y in pairs[place])
        step = (width if common.width > 0 else 1) * (1 if start <= end else -1)
        way = list(range(start, end + step, step))
        is_free = all(
            router.covered[door] == 1 + (start == end) and not router.crowded[door] for door in (start, end)
        )
        is_allowed = one.allows_door(*pairs[place][0]) and other.allows_door(*pairs[place][1])
        if is_free and is_allowed and all(map(router.is_clear, way[1:-1])):
            return way
    return []


def _free_doors(room: Room, other: Room, router: Router, is_aimed: bool) -> list[tuple[int, int, int]]:
    """A door costs more the further it is from the middle of its wall; or if it `is_aimed`, from the straight
    line to the other room. That keeps the doors of a busy room in the order of its neighbours.
    """
    (middle_x, middle_y), (far_x, far_y), width = room.center, _offset(room, other), router.width
    reach = max(2 * abs(far_x) * room.height, 2 * abs(far_y) * room.width, 1)
    aim_x, aim_y = (far * room.width * room.height // reach for far in (far_x, far_y))

    def cost(x: int, y: int, is_side: bool) -> int:
        return 6 * (abs(x - aim_x) + abs(y - aim_y)) if is_aimed else 3 * abs(y if is_side else x)

    return [
        (cell, dy * width + dx, cost(x - middle_x, y - middle_y, dx != 0))
        for x, y, (dx, dy) in _door_cells(room)
        if router.covered[cell := y * width + x] == 1 and not router.crowded[cell]
    ]


def _cropped(rooms: list[Room], ways: list[list[Point]], margin: int) -> Layout:
    boxes = [*rooms, *(Rect(x - 1, y - 1, x + 1, y + 1) for way in ways for x, y in way[1:-1])]
    dx, dy = margin - min(box.left for box in boxes), margin - min(box.top for box in boxes)
    width, height = max(box.right for box in boxes) + dx + 1, max(box.bottom for box in boxes) + dy + 1
    for room in rooms:
        room.left, room.top, room.right, room.bottom = (
            room.left + dx,
            room.top + dy,
            room.right + dx,
            room.bottom + dy,
        )
    return Layout((width + margin, height + margin), [[(x + dx, y + dy) for x, y in way] for way in ways])
