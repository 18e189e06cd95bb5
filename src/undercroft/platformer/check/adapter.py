"""What a check asks of the upper bound."""

from undercroft.model.parts import Point
from undercroft.platformer.body import Body
from undercroft.platformer.prove import upper_bound
from undercroft.platformer.terrain import Terrain


def is_shut_in(terrain: Terrain, body: Body) -> bool:
    is_plain = type(body) is Body and not (terrain.by_touch or terrain.wrap or terrain.shapes)
    return is_plain and upper_bound.is_shut_in(terrain, body.x, body.y)


class Anywhere:
    def touches(self, cell: Point) -> bool:
        return True


def within_reach(terrain: Terrain, body: Body) -> Anywhere | None:
    return None
