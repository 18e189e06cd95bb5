"""Shortest ways over a barrier map."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

from undercroft.topdown.barriers import table_of
from undercroft.topdown.mechanics import Barrier
from undercroft.topdown.moves import MOVES, Move
from undercroft.topdown.path_search import SOUGHT, PathSearch


def way_to(
    barriers: bytes | bytearray,
    width: int,
    entries: bytes,
    start: int,
    goals: Iterable[int],
    crossing: Iterable[int],
) -> list[int] | None:
    """The cells from `start` to the nearest goal, across these barriers. A trap is the last resort."""
    marks = bytearray(len(barriers))
    for goal in goals:
        marks[goal] = SOUGHT
    search = PathSearch(barriers, width, entries)
    for table in tables_for(tuple(crossing)):
        if found := search.nearest(start, table, marks):
            return search.way(min(found))
    return None


@lru_cache(maxsize=64)
def tables_for(crossing: tuple[int, ...]) -> tuple[bytes, bytes]:
    """The tables to search with in turn: without traps, and then with them."""
    return table_of(barrier for barrier in crossing if barrier != Barrier.TRAP), table_of(crossing)


def steps_along(way: list[int], width: int) -> Iterator[tuple[Move, int]]:
    """Each step of a way, and the cell that it leads to."""
    for here, there in pairwise(way):
        yield MOVES[there % width - here % width, there // width - here // width], there
