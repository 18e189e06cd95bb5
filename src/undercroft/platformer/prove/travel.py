"""The generator's check: can the goal be reached, on cells that are not yet a level?

It is the first stage of the prover's own search, on the real body and with the same budget. So whatever it
accepts is proved by construction, provided that it saw the level's final cells, sticky ones too. It pushes
no blocks and tries no trick jumps, so it may turn down a level that the prover could finish.
"""

from collections.abc import Iterable
from typing import Final, NamedTuple

from undercroft.model.hero import Hero
from undercroft.model.parts import Point
from undercroft.model.tiles import TileSet
from undercroft.platformer.flags import EXIT
from undercroft.platformer.ground import body_at, lay_terrain
from undercroft.platformer.prove.route_search import RouteSearch
from undercroft.platformer.prove.stages import TRAVEL
from undercroft.platformer.terrain import Terrain

#: The budget: steps of the body for each cell of the level.
STEPS_PER_CELL: Final = 40


class TravelCheck(NamedTuple):
    finished: bool
    #: If not: 1 for each cell in which the player stood, hung, climbed or swam, row after row.
    reached: bytes


def check_travel(
    cells: bytes | bytearray,
    width: int,
    height: int,
    tiles: TileSet,
    start: Point,
    goal: Point,
    sticky: Iterable[Point] = (),
    hero: Hero | None = None,
) -> TravelCheck:
    """Whether the player can get from `start` to stand in `goal` or at any exit, and where he got to."""
    terrain = lay_terrain(width, height, cells, tiles, sticky)
    terrain.add(*goal, EXIT)
    search = RouteSearch(terrain, body_at(start, hero, terrain))
    finished = travel(search, terrain)
    return TravelCheck(finished, b"" if finished else search.maps.spots_reached())


def travel(search: RouteSearch, terrain: Terrain) -> bool:
    """The first stage of the search, as both the check and the prover run it."""
    return search.run(TRAVEL, STEPS_PER_CELL * terrain.width * terrain.height)
