"""A first layout from a slot for each room.

Where a link finds no way, a lane is opened between the columns or rows that it passes, for another round.
"""

from typing import Final

from undercroft.core.grid import Point
from undercroft.model.limits import MAX_SIDE
from undercroft.topdown.graphs.planarity import Edge
from undercroft.topdown.graphs.router import RIM, Router
from undercroft.topdown.graphs.sizes import move
from undercroft.topdown.rooms.room import Room

ROUNDS: Final = 24
#: Of a column or row with no room.
EMPTY_SIDE: Final = 3
#: The cells between two columns or rows whose rooms' walls are one.
SHARED: Final = -1
#: What a corridor may cost beyond the least, for each round so far.
DETOUR: Final = 60


def in_slots(rooms: list[Room], edges: list[Edge], slots: list[Point]) -> Router | None:
    """The rooms have their sizes."""
    plan, failures = _SlotPlan(rooms, slots), [0] * len(edges)
    for number in range(ROUNDS):
        if max(size := plan.place_rooms()) > MAX_SIDE:
            break
        router = Router(rooms, edges, size)
        if not (failed := _find_ways(router, edges, failures, DETOUR * (number + 1))):
            return router
        for link in failed:
            failures[link] += 1
        plan.open_lanes([(edges[link], failures[link]) for link in failed])
    return None


def _find_ways(router: Router, edges: list[Edge], failures: list[int], detour: int) -> list[int]:
    """Straight ways come first, the shortest first; then the bent ones that have failed most. Gives those
    that fail now.
    """
    order = sorted(range(len(edges)), key=router.least_cost)
    bent = [link for link in order if not router.lay_straight(link)]
    busy = {end for edge, times in zip(edges, failures, strict=True) if times > 1 for end in edge}
    return [
        link
        for link in sorted(bent, key=lambda link: -failures[link])
        if not router.lay_bent(link, router.least_cost(link) + detour, not busy.isdisjoint(edges[link]))
    ]


class _SlotPlan:
    """Pairs are by axis: across, and then down."""

    def __init__(self, rooms: list[Room], slots: list[Point]) -> None:
        left, top = map(min, zip(*slots, strict=True))
        self.rooms = rooms
        self.slots = slots = [(x - left + 1, y - top + 1) for x, y in slots]
        self.sides = [[RIM, *[EMPTY_SIDE] * max(axis), RIM] for axis in zip(*slots, strict=True)]
        self.lanes = [[SHARED] * len(sides) for sides in self.sides]
        columns, rows = self.sides
        for room, (x, y) in zip(rooms, slots, strict=True):
            columns[x], rows[y] = max(columns[x], room.width), max(rows[y], room.height)

    def place_rooms(self) -> Point:
        """Each in the middle of its slot. Gives the size of the whole."""
        (columns, rows), (lefts, tops) = self.sides, ([0], [0])
        for starts, sides, lanes in zip((lefts, tops), self.sides, self.lanes, strict=True):
            for side, lane in zip(sides, lanes, strict=True):
                starts.append(starts[-1] + side + lane)
        for room, (x, y) in zip(self.rooms, self.slots, strict=True):
            left, top = lefts[x] + (columns[x] - room.width) // 2, tops[y] + (rows[y] - room.height) // 2
            move(room, left - room.left, top - room.top)
        return lefts[-1] + 1, tops[-1] + 1

    def open_lanes(self, failed: list[tuple[Edge, int]]) -> None:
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
