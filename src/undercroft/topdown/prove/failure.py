"""What to say of a floor that is not proved: what was missed, how near he gets, and what stops him."""

from collections.abc import Sequence
from itertools import compress, takewhile
from typing import Final, Literal, NamedTuple

from undercroft.model.parts import Point
from undercroft.model.proof import Obstacle, Proof
from undercroft.topdown.barriers import table_without
from undercroft.topdown.doors import entries_of
from undercroft.topdown.floor_state import FloorState
from undercroft.topdown.mechanics import FREE, Barrier
from undercroft.topdown.path_search import PathSearch
from undercroft.topdown.prove.goals import Goal

DOORS_NAMED: Final = 6
_ALL_BUT_WALLS: Final = table_without(Barrier.WALL)
_ANYTHING: Final = table_without()


class MissedGoal(NamedTuple):
    status: Literal["impossible", "unknown"]
    goal: Goal
    why: str
    #: A 1 for each cell that he gets to when he misses the goal.
    region: bytearray


def failed_proof(state: FloorState, failure: MissedGoal, reached: bytearray, remark: str) -> Proof:
    goal = failure.goal
    obstacle = _obstacle(state, goal, failure.region)
    reason = f"{goal.name} at {state.point(goal.cell)} {failure.why}"
    if obstacle:
        what = f"the {obstacle.kind.replace('_', ' ')} at {obstacle.x, obstacle.y}"
        reason += f"; the player gets as near as {obstacle.stop}, and is stopped by {what}"
    return Proof(
        style=state.level.style,
        status=failure.status,
        reason=reason + remark,
        reached=cells_of(state, reached),
        obstacle=obstacle,
    )


def cells_of(state: FloorState, marks: bytearray) -> frozenset[Point]:
    return frozenset(state.points(compress(range(len(marks)), marks)))


def spent_on(state: FloorState, doors: Sequence[int]) -> str:
    named = " and ".join(str(state.point(door)) for door in doors[:DOORS_NAMED])
    more = f" and {len(doors) - DOORS_NAMED:,} more" if len(doors) > DOORS_NAMED else ""
    return f"once {state.named(state.mechanics.main_key)}s are spent on {named}{more}"


def _obstacle(state: FloorState, goal: Goal, region: bytearray) -> Obstacle | None:
    """What is there where the shortest way to the goal leaves the region."""
    if region[goal.cell]:
        heap = state.heaps.get(goal.cell, ()) if goal.is_item else ()
        if not (heap and (state.chest_key(goal.cell) or state.price(goal.cell))):
            return None
        x, y = state.point(goal.cell)
        kind = str(heap[0].properties["heap"]) if state.chest_key(goal.cell) else "price"
        return Obstacle(kind=kind, x=x, y=y, stop=(x, y))
    search = PathSearch(state.barriers, state.width, entries_of(state.level, {}))
    if not (found := search.nearest(goal.cell, _ALL_BUT_WALLS, region)):
        found = search.nearest(goal.cell, _ANYTHING, region)
    if not found:
        return None
    goal_x, goal_y = state.point(goal.cell)
    straightest = min(
        found, key=lambda cell: abs(cell % state.width - goal_x) + abs(cell // state.width - goal_y)
    )
    stop, *beyond = reversed(search.way(straightest))
    barrier = state.barriers[beyond[0]]
    size = sum(1 for _ in takewhile(lambda cell: state.barriers[cell] == barrier, beyond))
    x, y = state.point(beyond[0])
    if door := next((cell for cell in (beyond[0], stop) if cell in state.one_ways and barrier in FREE), None):
        x, y = state.point(door)
        return Obstacle(kind=state.mechanics.one_way_mark, x=x, y=y, stop=state.point(stop))
    if barrier in FREE:
        return None
    return Obstacle(kind=_kind(state, beyond[0]), x=x, y=y, size=size, stop=state.point(stop))


def _kind(state: FloorState, cell: int) -> str:
    if state.barriers[cell] == Barrier.LOCK:
        return state.mechanics.lock_mark
    hazard = state.mechanics.hazards.get(state.barriers[cell])
    if hazard and hazard.name in state.level.rules.guarded_rooms.values():
        return hazard.name
    x, y = state.point(cell)
    on_edge = x in (0, state.width - 1) or y in (0, state.level.height - 1)
    return "edge" if on_edge and not state.goals else state.tile(cell)
