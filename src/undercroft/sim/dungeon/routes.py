"""Shortest ways over a barrier map."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from undercroft.core.paths import Flood
from undercroft.sim.dungeon.barriers import Barrier, table_of
from undercroft.sim.dungeon.moves import MOVES, Move


def way_to(
    barriers: bytes | bytearray, width: int, start: int, goals: Iterable[int], crossing: Iterable[Barrier]
) -> list[int] | None:
    """The cells from `start` to the nearest goal, across these barriers. A trap is the last resort."""
    goals, crossing = list(goals), list(crossing)
    for allowed in ([barrier for barrier in crossing if barrier != Barrier.TRAP], crossing):
        flood = Flood(barriers, width, start)
        flood.spread(table_of(allowed))
        if reached := [goal for goal in goals if flood.reaches(goal)]:
            return _trace(flood, width, len(barriers), min(reached, key=flood.distance))
    return None


def _trace(flood: Flood, width: int, size: int, goal: int) -> list[int]:
    # Straight steps come first, so that a way does not zigzag for nothing.
    offsets = (-1, 1, -width, width, -width - 1, -width + 1, width - 1, width + 1)
    way = [goal]
    for steps in range(flood.distance(goal) - 1, -1, -1):
        before = (way[-1] + offset for offset in offsets)
        way.append(next(index for index in before if 0 <= index < size and flood.distance(index) == steps))
    return way[::-1]


def steps_along(way: list[int], width: int) -> Iterator[tuple[Move, int]]:
    """Each step of a way, and the cell that it leads to."""
    for here, there in pairwise(way):
        yield MOVES[there % width - here % width, there // width - here // width], there
