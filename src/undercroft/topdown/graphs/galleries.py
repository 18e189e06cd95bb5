"""Making something of the long corridors: chambers at their bends, and galleries and alcoves between."""

from collections.abc import Callable
from itertools import pairwise
from typing import Final

from undercroft.core.grid import Point, Rect
from undercroft.core.rng import Rng
from undercroft.topdown.rooms.room import Room

#: A corridor of fewer cells is left as it is.
LONG: Final = 8
#: The least and most cells of a straight stretch that have one shape.
STRETCH: Final = (5, 11)
#: Whether a cell is dug, by how far it is along a stretch, and how far to the side.
SHAPES: Final[tuple[Callable[[int, int], bool], ...]] = (
    lambda along, aside: aside == 1,  # A gallery.
    lambda along, aside: aside == 1 and along % 2 == 0,  # Alcoves.
    lambda along, aside: aside == 1 or along % 2 == 0,  # A gallery with alcoves.
    lambda along, aside: aside == 2 or along % 2 == 0,  # An aisle behind pillars.
)


def widen(rooms: list[Room], ways: list[list[Point]], rng: Rng) -> list[Point]:
    """More cells to dig beside the ways. They are in no room or wall, and touch no other way."""
    long = [link for link, way in enumerate(ways) if len(way) >= LONG]
    extras: list[Point] = []
    if long:
        rock = _Rock(rooms, ways)
        for link in long:
            way = ways[link]
            bends = [at for at in range(1, len(way) - 1) if _step(way, at - 1) != _step(way, at)]
            for bend in bends:
                extras += rock.dig_any(link, _chambers(way[bend], rng))
            for first, last in pairwise([-1, *bends, len(way)]):
                while last - first >= STRETCH[0] + 5:
                    length = min(rng.between(*STRETCH), last - first - 5)
                    stretch = way[first + 3 : first + 3 + length - 1 + length % 2]
                    for side in _sides(stretch, rng):
                        extras += rock.dig_any(link, side)
                    first += length + 2
    return extras


class _Rock:
    def __init__(self, rooms: list[Room], ways: list[list[Point]]) -> None:
        self.walls = {cell for room in rooms for cell in room.cells()}
        #: The link of each cell that is dug.
        self.links = {cell: link for link, way in enumerate(ways) for cell in way}

    def dig_any(self, link: int, choices: list[list[Point]]) -> list[Point]:
        """The first of some sets of cells that there is space for."""
        for cells in choices:
            around = ((x + dx, y + dy) for x, y in cells for dx in (-1, 0, 1) for dy in (-1, 0, 1))
            if self.walls.isdisjoint(cells) and all(self.links.get(cell, link) == link for cell in around):
                self.links.update(dict.fromkeys(cells, link))
                return cells
        return []


def _step(way: list[Point], at: int) -> Point:
    return way[at + 1][0] - way[at][0], way[at + 1][1] - way[at][1]


def _chambers(bend: Point, rng: Rng) -> list[list[Point]]:
    """Squares that hold a bend, the larger and the better centred first."""
    (x, y), side = bend, rng.between(3, 4)
    squares = [
        Rect(x - dx, y - dy, x - dx + each - 1, y - dy + each - 1)
        for each in range(side, 2, -1)
        for dx in (1, each - 2, 0, each - 1)
        for dy in (1, each - 2, 0, each - 1)
    ]
    return [square.cells() for square in squares]


def _sides(stretch: list[Point], rng: Rng) -> list[list[list[Point]]]:
    """For each side of a straight stretch, its shape; and for want of space, that shape one cell deep."""
    (dx, dy), is_dug = _step(stretch, 0), rng.pick(SHAPES)
    return [
        [
            [
                (x + sign * aside * dy, y + sign * aside * dx)
                for along, (x, y) in enumerate(stretch)
                for aside in range(1, depth + 1)
                if is_dug(along, aside)
            ]
            for depth in (2, 1)
        ]
        for sign in (-1, 1)
    ]
