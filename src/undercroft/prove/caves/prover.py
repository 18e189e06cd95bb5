"""The verdict on a cave: button presses that finish it, or why there are none."""

from collections.abc import Iterable
from itertools import groupby
from typing import Final, Literal

from undercroft.core.frontier import Frontier
from undercroft.core.motion import EXIT, IMPROVISE, REARRANGE
from undercroft.core.terrain import Terrain
from undercroft.model.level import Level
from undercroft.model.parts import TILE, Point
from undercroft.prove.caves.generous import most_able
from undercroft.prove.caves.obstacle import describe, find_obstacle
from undercroft.prove.caves.quick import travel
from undercroft.prove.proof import Proof
from undercroft.sim.caves.buttons import Button
from undercroft.sim.caves.ground import body_at, places_of, terrain_of

#: The budgets of the later stages, in steps of the body.
REARRANGE_STEPS: Final = 1_000_000
IMPROVISE_STEPS: Final = 8_000_000

_BUTTONS: Final = tuple(Button(bits) for bits in range(Button.RUN << 1))


def prove_cave(level: Level) -> Proof:
    """Search for a way through an exit, or through the final door, which a peaceful game leaves open."""
    terrain = terrain_of(level)
    if level.exit is not None and level.exit in places_of(level, "final_door"):
        terrain.add(*level.exit, EXIT)
        return _prove(terrain, level.entrance, "the final door", leaving=True)
    return _prove(terrain, level.entrance, "the exit", leaving=True)


def prove_way(
    terrain: Terrain, start: Point, goals: Iterable[Point], goal_name: str, budget: int = IMPROVISE_STEPS
) -> Proof:
    """Search for a way to stand in any of these cells, as when checking a single room.

    `goal_name` is what the reason calls them, such as "the right side". `budget` is the steps allowed for
    trick jumps, once the usual moves have failed.
    """
    terrain = terrain.copy()
    for goal in goals:
        terrain.add(*goal, EXIT)
    return _prove(terrain, start, goal_name, leaving=False, budget=budget)


def _prove(
    terrain: Terrain, start: Point, goal_name: str, leaving: bool, budget: int = IMPROVISE_STEPS
) -> Proof:
    body = body_at(start)
    frontier = Frontier(terrain, body)
    if not (travel(frontier, terrain) or frontier.run(REARRANGE, min(budget, REARRANGE_STEPS))):
        if not _goals(terrain) or not most_able(terrain, body.x, body.y).gets_out:
            return _failure("impossible", frontier, terrain, start, goal_name)
        if not frontier.run(IMPROVISE, budget):
            return _failure("unknown", frontier, terrain, start, goal_name)
    # The last press is the Up that goes through the door.
    return _success(terrain, start, frontier.inputs()[: None if leaving else -1], goal_name)


def _success(terrain: Terrain, start: Point, inputs: bytes, goal_name: str) -> Proof:
    terrain, body = terrain.copy(), body_at(start)
    trail = []
    for buttons in inputs:
        body.step(terrain, buttons)
        trail.append((body.x, body.y))
    cells = [start, *[(x // TILE, y // TILE) for x, y in trail]]
    return Proof(
        style="caves",
        status="finishable",
        inputs=tuple([_BUTTONS[buttons] for buttons in inputs]),
        reason=f"the player reaches {goal_name} in {len(inputs)} steps, with no bomb, rope or heart spent",
        route=tuple([cell for cell, _ in groupby(cells)]),
        trail=tuple(trail),
    )


def _failure(
    status: Literal["impossible", "unknown"],
    frontier: Frontier,
    terrain: Terrain,
    start: Point,
    goal_name: str,
) -> Proof:
    goals = _goals(terrain)
    obstacle = find_obstacle(terrain, start, frontier.spots_reached(), goals) if goals else None
    if obstacle is None:
        reason = "the level has no exit"
    else:
        verdict = "the player cannot reach" if status == "impossible" else "the search found no way to"
        reason = f"{verdict} {goal_name}: {describe(obstacle, goal_name)}"
    return Proof(
        style="caves",
        status=status,
        reason=reason,
        obstacle=obstacle,
        reached=_marked(frontier.pilot.touched, terrain.width),
    )


def _goals(terrain: Terrain) -> list[Point]:
    return [(x, y) for y in range(terrain.height) for x in range(terrain.width) if terrain.at(x, y) & EXIT]


def _marked(marks: bytes | bytearray, width: int) -> frozenset[Point]:
    return frozenset((index % width, index // width) for index, marked in enumerate(marks) if marked)
