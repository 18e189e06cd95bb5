"""From a graph to rectangles, doors and corridors.

First comes any layout that works: from the rooms' slots if that can be, and else in tiers. The `Compactor`
draws that together, and the corridors that are still long are widened.
"""

from typing import NamedTuple

from undercroft.core.grid import Point, Rect
from undercroft.core.rng import Rng
from undercroft.model.limits import MAX_SIDE
from undercroft.topdown.graphs.compactor import Compactor
from undercroft.topdown.graphs.galleries import LONG, widen
from undercroft.topdown.graphs.lanes import in_slots
from undercroft.topdown.graphs.planarity import Edge, neighbours_of
from undercroft.topdown.graphs.router import Router
from undercroft.topdown.graphs.sizes import give_size, move, spaced_doors
from undercroft.topdown.graphs.slack import tightened
from undercroft.topdown.graphs.tiers import in_tiers
from undercroft.topdown.rooms.room import Room

#: Every layout gets so many moves for each room, from this heat.
QUICK_MOVES, QUICK_HEAT = 300, 20
#: One that then has a long corridor gets more, by its links and the cells of their ways, up to a limit.
MOST_MOVES, SLOW_HEAT = 2_000_000, 70


class Layout(NamedTuple):
    size: Point
    #: For each link, its cells from the first room's door to the second's. In a shared wall, just one.
    ways: list[list[Point]]
    #: All that is dug between the rooms: the ways without their doors, and what widens them.
    corridors: list[Point]


class NoSpaceError(Exception):
    """These rooms have too little wall for their doors. If it names none, the whole is too large."""

    def __init__(self, rooms: list[int]) -> None:
        self.rooms = rooms


def lay_out(rooms: list[Room], edges: list[Edge], slots: list[Point], rng: Rng, margin: int) -> Layout:
    """Give the rooms their places, and find the links' ways."""
    limits: list[int] = []
    neighbours = neighbours_of(len(rooms), edges)
    for number, (room, (x, y)) in enumerate(zip(rooms, slots, strict=True)):
        offsets = [(slots[other][0] - x, slots[other][1] - y) for other in neighbours[number]]
        limits += give_size(room, offsets, rng.fork("size", number))
    router = in_slots(rooms, edges, slots) or _tiered(rooms, edges, neighbours)
    compactor = Compactor(router, limits, rng)
    compactor.cool(QUICK_MOVES * len(rooms), QUICK_HEAT)
    if max(map(len, router.ways)) >= LONG:
        moves = len(edges) ** 2 * (len(edges) + sum(map(len, router.ways)))
        compactor.cool(min(moves, MOST_MOVES), SLOW_HEAT)
    router.straighten()
    for number in range(len(rooms)):
        router.place(number)
    ways = router.points()
    corridors = [cell for way in ways for cell in way[1:-1]] + widen(rooms, ways, rng)
    return _cropped(rooms, ways, corridors, margin)


def _tiered(rooms: list[Room], edges: list[Edge], neighbours: list[list[int]]) -> Router:
    if short := [at for at, room in enumerate(rooms) if len(spaced_doors(room)) < len(neighbours[at])]:
        raise NoSpaceError(short)
    return tightened(rooms, edges, in_tiers(rooms, edges))


def _cropped(rooms: list[Room], ways: list[list[Point]], corridors: list[Point], margin: int) -> Layout:
    boxes = [*rooms, *(Rect(x - 1, y - 1, x + 1, y + 1) for x, y in corridors)]
    dx, dy = margin - min(box.left for box in boxes), margin - min(box.top for box in boxes)
    right, bottom = max(box.right for box in boxes) + dx, max(box.bottom for box in boxes) + dy
    if max(size := (right + 1 + margin, bottom + 1 + margin)) > MAX_SIDE:
        raise NoSpaceError([])
    for room in rooms:
        move(room, dx, dy)
    *ways, corridors = ([(x + dx, y + dy) for x, y in cells] for cells in (*ways, corridors))
    return Layout(size, ways, corridors)
