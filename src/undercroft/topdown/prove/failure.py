"""What to say of a floor that is not proved: what was missed, how near he gets, and what stops him."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Final, Literal, NamedTuple

from undercroft.model.proof import Obstacle, Proof
from undercroft.topdown.barriers import FREE, GUARDED_ROOMS, Barrier, table_of
from undercroft.topdown.path_search import PathSearch
from undercroft.topdown.prove.goals import Goal
from undercroft.topdown.prove.points import cells_of
from undercroft.topdown.site import Site
from undercroft.topdown.walker import chest_key, price_of

DOORS_NAMED: Final = 6
_ALL_BUT_WALLS: Final = table_of({*Barrier} - {Barrier.WALL})
_ANYTHING: Final = table_of(Barrier)


class Failure(NamedTuple):
    status: Literal["impossible", "unknown"]
    goal: Goal
    why: str
    #: A 1 for each cell that he gets to when he misses the goal.
    region: bytearray


def failed_proof(site: Site, failure: Failure, reached: bytearray, remark: str) -> Proof:
    goal = failure.goal
    obstacle = _obstacle(site, goal, failure.region)
    reason = f"{goal.name} at {site.point(goal.cell)} {failure.why}"
    if obstacle:
        what = f"the {obstacle.kind.replace('_', ' ')} at {obstacle.x, obstacle.y}"
        reason += f"; the player gets as near as {obstacle.stop}, and is stopped by {what}"
    return Proof(
        style="dungeon",
        status=failure.status,
        reason=reason + remark,
        reached=cells_of(site, reached),
        obstacle=obstacle,
    )


def spent_on(site: Site, doors: Sequence[int]) -> str:
    named = " and ".join(str(site.point(door)) for door in doors[:DOORS_NAMED])
    more = f" and {len(doors) - DOORS_NAMED:,} more" if len(doors) > DOORS_NAMED else ""
    return f"once the iron keys are spent on {named}{more}"


def _obstacle(site: Site, goal: Goal, region: bytearray) -> Obstacle | None:
    """What is there where the shortest way to the goal leaves the region."""
    if region[goal.cell]:
        heap = site.heaps.get(goal.cell, ()) if goal.is_item else ()
        if not (heap and (chest_key(heap) or price_of(heap))):
            return None
        x, y = site.point(goal.cell)
        kind = str(heap[0].properties["heap"]) if chest_key(heap) else "price"
        return Obstacle(kind=kind, x=x, y=y, stop=(x, y))
    search = PathSearch(site.barriers, site.width)
    if not (found := search.nearest(goal.cell, _ALL_BUT_WALLS, region)):
        found = search.nearest(goal.cell, _ANYTHING, region)
    if not found:
        return None
    goal_x, goal_y = site.point(goal.cell)
    straightest = min(
        found, key=lambda cell: abs(cell % site.width - goal_x) + abs(cell // site.width - goal_y)
    )
    stop, *beyond = reversed(search.way(straightest))
    barrier = site.barriers[beyond[0]]
    size = sum(1 for _ in takewhile(lambda cell: site.barriers[cell] == barrier, beyond))
    x, y = site.point(beyond[0])
    if barrier in FREE:
        return None
    return Obstacle(kind=_kind(site, beyond[0]), x=x, y=y, size=size, stop=site.point(stop))


def _kind(site: Site, cell: int) -> str:
    barrier = Barrier(site.barriers[cell])
    if barrier in GUARDED_ROOMS.values():
        return barrier.name.lower()
    x, y = site.point(cell)
    on_edge = x in (0, site.width - 1) or y in (0, site.level.height - 1)
    return "edge" if on_edge else site.tile(cell)
