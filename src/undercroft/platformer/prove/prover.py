"""The verdict on a cave: button presses that finish it, or why there are none."""

from collections.abc import Iterable
from itertools import chain, groupby
from typing import Final, Literal, NamedTuple

from undercroft.games.caves.play.digging import cells_marked
from undercroft.games.caves.play.ground import body_at, places_of, terrain_of
from undercroft.games.caves.play.ways_out import lay_exits, open_doors
from undercroft.model.level import Level
from undercroft.model.parts import TILE, Point
from undercroft.model.proof import Proof
from undercroft.platformer.buttons import Button
from undercroft.platformer.motion import EXIT, EXITED, IMPROVISE, REARRANGE
from undercroft.platformer.prove.marks import cells_with
from undercroft.platformer.prove.obstacle import describe, find_obstacle
from undercroft.platformer.prove.quick import travel
from undercroft.platformer.prove.route_search import RouteSearch
from undercroft.platformer.prove.upper_bound import is_shut_in
from undercroft.platformer.terrain import Terrain

#: The budgets of the later stages, in steps of the body.
REARRANGE_STEPS: Final = 1_000_000
IMPROVISE_STEPS: Final = 8_000_000
FINE_STEPS: Final = 3_000_000


#: The most cells in a generated cave, and the most steps that a proof has room for.
LARGEST_GENERATED: Final = 40_000
LONGEST_PROOF: Final = 1_000_000

_BUTTONS: Final = tuple(Button(bits) for bits in range(Button.RUN << 1))


class Search(NamedTuple):
    """What is kept of a search, so that its memory is free before the proof is made."""

    status: Literal["finishable", "impossible", "unknown"]
    inputs: bytes = b""
    #: 1 for each cell in which he came to rest, and for each that he was ever in.
    spots: bytes = b""
    touched: bytes = b""
    spent: bool = False


def prove_cave(level: Level) -> Proof:
    """Search for a way through any exit, or any door that a peaceful game leaves open."""
    terrain = terrain_of(level)
    inputs = None
    if doors := open_doors(level, terrain, peaceful=True):
        # The generator's check saw no doors, and one that is walled in would draw the search off its way.
        if level.seed is not None and len(level.cells) <= LARGEST_GENERATED and _goals(terrain):
            inputs = _usual_way(terrain, level.entrance)
        lay_exits(terrain, doors)
    goal_name = "the final door" if doors and level.exit in places_of(level, "final_door") else "the exit"
    search = Search("finishable", inputs) if inputs else _search(terrain, level.entrance, IMPROVISE_STEPS)
    return _proof(search, terrain, level.entrance, goal_name)


def prove_way(
    terrain: Terrain, start: Point, goals: Iterable[Point], goal_name: str, budget: int = IMPROVISE_STEPS
) -> Proof:
    """Search for a way to stand in any of these cells, as when checking a single room.

    `goal_name` is what the reason calls them, such as "the right side". `budget` is the steps allowed for
    trick jumps, once the usual moves have failed.
    """
    terrain = terrain.copy()
    lay_exits(terrain, goals)
    search = _search(terrain, start, budget)
    # The last press is the Up that would go through a door.
    return _proof(search._replace(inputs=search.inputs[:-1]), terrain, start, goal_name)


def _usual_way(terrain: Terrain, start: Point) -> bytes | None:
    frontier = RouteSearch(terrain, body_at(start))
    return frontier.inputs() if travel(frontier, terrain) else None


def _search(terrain: Terrain, start: Point, budget: int) -> Search:
    body = body_at(start)
    frontier = RouteSearch(terrain, body)
    if travel(frontier, terrain) or frontier.run(REARRANGE, min(budget, REARRANGE_STEPS)):
        return _outcome(frontier, "unknown")
    if 1 not in cells_with(terrain, EXIT) or is_shut_in(terrain, body.x, body.y):
        return _outcome(frontier, "impossible")
    end = frontier.pilot.effort + budget
    found = frontier.run(IMPROVISE, budget)
    first, left = _outcome(frontier, "unknown"), end - frontier.pilot.effort
    if found or first.spent or left <= 0:
        return first
    # It ran out of states rather than steps, so the way may be among those that it merged.
    frontier = RouteSearch(terrain, body, fine=True, work=frontier.pilot.effort + frontier.pilot.overhead)
    return _outcome(frontier, "unknown") if frontier.run(IMPROVISE, min(left, FINE_STEPS)) else first


def _outcome(frontier: RouteSearch, failing: Literal["impossible", "unknown"]) -> Search:
    inputs = frontier.inputs()
    if 0 < len(inputs) <= LONGEST_PROOF:
        return Search("finishable", inputs)
    spent = frontier.is_spent() or bool(inputs)
    return Search(failing, spots=frontier.spots_reached(), touched=bytes(frontier.pilot.touched), spent=spent)


def _proof(search: Search, terrain: Terrain, start: Point, goal_name: str) -> Proof:
    if search.status == "finishable":
        return _success(terrain, start, search.inputs, goal_name)
    return _failure(search, terrain, start, goal_name)


def _success(terrain: Terrain, start: Point, inputs: bytes, goal_name: str) -> Proof:
    terrain, body = terrain.copy(), body_at(start)
    trail = []
    for buttons in inputs:
        events = body.step(terrain, buttons)
        trail.append((body.x, body.y))
        if events & EXITED:
            break
    cells = chain([start], ((x // TILE, y // TILE) for x, y in trail))
    return Proof(
        style="caves",
        status="finishable",
        inputs=tuple([_BUTTONS[buttons] for buttons in inputs[: len(trail)]]),
        reason=f"the player reaches {goal_name} in {len(trail)} steps, with no bomb, rope or heart spent",
        route=tuple([cell for cell, _ in groupby(cells)]),
        trail=tuple(trail),
    )


def _failure(search: Search, terrain: Terrain, start: Point, goal_name: str) -> Proof:
    goals = _goals(terrain)
    cut_short = search.spent and 1 not in search.spots
    obstacle = find_obstacle(terrain, start, search.spots, goals) if goals and not cut_short else None
    if obstacle is None:
        reason = (
            "too many blocks fall at the start for the search to follow" if goals else "the level has no exit"
        )
    elif search.status == "impossible":
        reason = f"the player cannot reach {goal_name}: {describe(obstacle, goal_name)}"
    else:
        limits = " within its limits" if search.spent else ""
        reason = f"the search found no way to {goal_name}{limits}: {describe(obstacle, goal_name)}"
    reached = frozenset(cells_marked(search.touched, terrain.width))
    return Proof(style="caves", status=search.status, reason=reason, obstacle=obstacle, reached=reached)


def _goals(terrain: Terrain) -> list[Point]:
    return list(cells_marked(cells_with(terrain, EXIT), terrain.width))
