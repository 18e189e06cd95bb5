"""Everywhere that he can get to from the start, by real play. It is the route search with no end to it."""

from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple

from undercroft.model.parts import TILE, Entity, PixelBox, Point, touch_box
from undercroft.platformer.body import Body
from undercroft.platformer.ground import cells_marked
from undercroft.platformer.prove.grazes import Grazes
from undercroft.platformer.prove.moves import FAR, FLOOR
from undercroft.platformer.prove.route_search import RouteSearch, State
from undercroft.platformer.prove.stages import IMPROVISE, REARRANGE, TRAVEL
from undercroft.platformer.terrain import Terrain

#: In steps of the body: for the usual moves, and for pushing blocks and breaking floors.
TRAVEL_STEPS, REARRANGE_STEPS = 6_000_000, 300_000
#: In cells. Trick jumps are tried first within this distance of what they are for.
NEAR: Final = 16
#: The most cells that they are aimed at in one go.
MOST_AIMS: Final = 200


class Prize(NamedTuple):
    """Where a pickup is got: in a box of the level's pixels if it has one, or else in all of its cell."""

    cell: Point
    box: PixelBox | None

    @classmethod
    def of(cls, pickup: Entity) -> "Prize":
        x, y, box = pickup.x * TILE, pickup.y * TILE, touch_box(pickup.properties)
        return cls((pickup.x, pickup.y), box and (x + box[0], y + box[1], x + box[2], y + box[3]))


class Survey:
    """Unless he `rearranges`, he leaves the ground as it is. A `fine` one merges fewer states."""

    def __init__(
        self,
        terrain: Terrain,
        start: Body,
        way: Iterable[int],
        prizes: Iterable[Prize],
        rearranges: bool = False,
        fine: bool = False,
    ) -> None:
        self.search = search = RouteSearch(terrain, start, fine)
        self._width = terrain.width
        search.is_survey, search.rearranges = True, rearranges
        self._grazes = search.controller.grazes = Grazes(terrain, start, _by_cell(prizes, terrain.width))
        #: The states along `way`, which takes him past whatever the usual moves would not.
        self.on_the_way = search.follow(way) if search.spots else []
        budget = REARRANGE_STEPS if rearranges else TRAVEL_STEPS
        end = search.controller.effort + budget
        search.run(REARRANGE if rearranges else TRAVEL, budget)
        self.is_complete = search.controller.effort < end and not search.is_spent()

    def has_touched(self, prize: Prize) -> bool:
        (x, y), grazes = prize.cell, self._grazes
        return prize.box in grazes.met if prize.box else bool(grazes.cells[y * self._width + x])

    def has_rested(self, cell: Point) -> bool:
        return bool(self.search.reach.visited[self.search.reach.index(*cell)])

    def unvisited_floors(self) -> Iterator[Point]:
        """Row after row."""
        reach = self.search.reach
        floors = reach.offers.translate(bytes(bool(offers & FLOOR) for offers in range(256)))
        for column, row in cells_marked(floors, reach.stride):
            if row > reach.sky and not reach.visited[row * reach.stride + column] & FLOOR:
                yield column - 1, row - reach.sky - 1

    def improvise(self, aims: Iterable[Point], budget: int) -> None:
        """Try bare button presses, the nearer to one of these cells the sooner."""
        reach = self.search.reach
        distance, offers, stride = reach.distance, reach.offers, reach.stride
        distance[:] = [FAR] * len(distance)
        ring = [reach.index(*cell) for cell, _ in zip(aims, range(MOST_AIMS), strict=False)]
        for steps in range(NEAR):
            for index in ring:
                distance[index] = 4 * steps
            beside = {index + step for index in ring for step in (-1, 1, -stride, stride)}
            ring = [
                index
                for index in beside
                if 0 <= index < len(offers) and offers[index] and distance[index] == FAR
            ]
        self.search.reorder()
        self.search.run(IMPROVISE, budget)


def _by_cell(prizes: Iterable[Prize], width: int) -> dict[int, list[PixelBox]]:
    """Their boxes, by the index of each cell that they reach into."""
    boxes: dict[int, list[PixelBox]] = {}
    for box in {prize.box for prize in prizes if prize.box}:
        left, top, right, bottom = box
        columns = range(max(0, left // TILE), min(width, (right - 1) // TILE + 1))
        for row in range(top // TILE, (bottom - 1) // TILE + 1) if left < right and top < bottom else ():
            for column in columns:
                boxes.setdefault(row * width + column, []).append(box)
    return boxes


def cell_of(state: State) -> Point:
    """The cell of his spot. On the brink of a floor, his centre is in the next."""
    return state.cell % state.reach.stride - 1, state.reach.row_of(state.cell)
