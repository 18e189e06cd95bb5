"""The verdict on a terrain: button presses that lead from a start to a goal, or why there are none."""

from collections.abc import Iterable
from itertools import chain, groupby
from typing import Final, Literal, NamedTuple

from undercroft.model.hero import Hero
from undercroft.model.parts import TILE, Point
from undercroft.model.proof import Proof
from undercroft.platformer.body import Body
from undercroft.platformer.events import EXITED
from undercroft.platformer.flags import EXIT, GOAL
from undercroft.platformer.ground import body_at, cells_marked, lay_exits
from undercroft.platformer.hero_body import HeroBody
from undercroft.platformer.prove.long_flights import try_long_flights
from undercroft.platformer.prove.marks import cells_with
from undercroft.platformer.prove.obstacle import describe, find_obstacle
from undercroft.platformer.prove.route_search import RouteSearch
from undercroft.platformer.prove.stages import IMPROVISE, REARRANGE
from undercroft.platformer.prove.travel import travel
from undercroft.platformer.prove.upper_bound import is_shut_in
from undercroft.platformer.terrain import Terrain

#: The budgets of the later stages, in steps of the body.
REARRANGE_STEPS: Final = 1_000_000
IMPROVISE_STEPS: Final = 8_000_000
FINE_STEPS: Final = 3_000_000
FLIGHT_STEPS: Final = 400_000
#: A `Hero`'s moves are made by his own figures, so tricks add less: each of his searches gets this many.
HERO_STEPS, HERO_STEPS_PER_CELL = 700_000, 100
#: The most steps that a proof has room for.
LONGEST_PROOF: Final = 1_000_000


class Outcome(NamedTuple):
    """What is kept of a search, so that its memory is free before the proof is made."""

    status: Literal["finishable", "impossible", "unknown"]
    inputs: tuple[int, ...] = ()
    #: 1 for each cell in which he came to rest, and for each that he was ever in.
    spots: bytes = b""
    touched: bytes = b""
    spent: bool = False


def prove_exit(terrain: Terrain, start: Body, goal_name: str, known_way: tuple[int, ...] = ()) -> Proof:
    """The verdict on going out by any of the terrain's exits, which the reason calls `goal_name`.

    With a `known_way` to one of them there is no search, and the proof ends at the first exit that he takes.
    """
    outcome = Outcome("finishable", known_way) if known_way else _search(terrain, start, IMPROVISE_STEPS)
    return _proof(outcome, terrain, start, goal_name)


def prove_way(
    terrain: Terrain,
    start: Point,
    goals: Iterable[Point],
    goal_name: str,
    budget: int = IMPROVISE_STEPS,
    hero: Hero | None = None,
) -> Proof:
    """Search for a way to stand in any of these cells, as when checking a single room.

    `goal_name` is what the reason calls them, such as "the right side". `budget` is the steps allowed for
    trick jumps, once the usual moves have failed.
    """
    terrain = terrain.copy()
    lay_exits(terrain, goals)
    body = body_at(start, hero, terrain)
    outcome = _search(terrain, body, budget)
    # The last press is the Up that would go through a door.
    return _proof(outcome._replace(inputs=outcome.inputs[:-1]), terrain, body, goal_name)


def finish_from(terrain: Terrain, body: Body, budget: int) -> tuple[int, ...]:
    """Inputs that take a body out unharmed from any state of play, or none if the usual moves find no way.

    `budget` is the steps allowed for pushing blocks, once the plain ways have failed. With 0, it is the
    search of the generator's check.
    """
    search = RouteSearch(terrain.copy(), body.copy())
    return search.inputs() if _usual_moves(search, terrain, budget) else ()


def _usual_moves(search: RouteSearch, terrain: Terrain, budget: int) -> bool:
    return travel(search, terrain) or search.run(REARRANGE, min(budget, REARRANGE_STEPS))


def _search(terrain: Terrain, body: Body, budget: int) -> Outcome:
    search = RouteSearch(terrain, body)
    if _usual_moves(search, terrain, budget):
        return _outcome(search, "unknown")
    if not _goals(terrain) or _has_no_room(terrain, body) or is_shut_in(terrain, body):
        return _outcome(search, "impossible")
    if try_long_flights(search, min(budget, FLIGHT_STEPS)):
        return _outcome(search, "unknown")
    end = search.controller.effort + budget
    most = HERO_STEPS + HERO_STEPS_PER_CELL * len(terrain.cells) if isinstance(body, HeroBody) else budget
    found = search.run(IMPROVISE, min(budget, most))
    first, left = _outcome(search, "unknown"), end - search.controller.effort
    if found or first.spent or left <= 0:
        return first
    # It has steps left, and the way may be among the states that it merged.
    search = RouteSearch(terrain, body, fine=True, work=search.controller.effort + search.controller.overhead)
    return _outcome(search, "unknown") if search.run(IMPROVISE, min(left, FINE_STEPS, most)) else first


def _has_no_room(terrain: Terrain, start: Body) -> bool:
    """Such a `Hero` is dead before his first step."""
    return isinstance(start, HeroBody) and not start.fits(terrain, start.x, start.y)


def _goals(terrain: Terrain) -> list[Point]:
    return [cell for flag in (EXIT, GOAL) for cell in cells_marked(cells_with(terrain, flag), terrain.width)]


def _outcome(search: RouteSearch, failing: Literal["impossible", "unknown"]) -> Outcome:
    inputs = search.inputs()
    if 0 < len(inputs) <= LONGEST_PROOF:
        return Outcome("finishable", inputs)
    spent = search.is_spent() or bool(inputs)
    return Outcome(
        failing, spots=search.maps.spots_reached(), touched=bytes(search.controller.touched), spent=spent
    )


def _proof(outcome: Outcome, terrain: Terrain, start: Body, goal_name: str) -> Proof:
    if outcome.status != "finishable":
        return _failure(outcome, terrain, start, goal_name)
    terrain, body = terrain.copy(), start.copy()
    trail = []
    for buttons in outcome.inputs:
        events = body.step(terrain, buttons)
        trail.append((body.x, body.y))
        if events & EXITED:
            break
    cells = [(x // TILE, y // TILE) for x, y in chain([(start.x, start.y)], trail)]
    if terrain.by_touch or terrain.open_top:
        # Beyond the top or the bottom, he is shown in the nearest row.
        cells = [(x, max(0, min(y, terrain.height - 1))) for x, y in cells]
    return Proof(
        status="finishable",
        inputs=tuple(outcome.inputs[: len(trail)]),
        reason=f"the player reaches {goal_name} in {len(trail)} steps",
        route=tuple([cell for cell, _ in groupby(cells)]),
        trail=tuple(trail),
    )


def _failure(outcome: Outcome, terrain: Terrain, start: Body, goal_name: str) -> Proof:
    goals = _goals(terrain)
    cut_short = outcome.spent and 1 not in outcome.spots
    cell = start.x // TILE, max(0, min(terrain.height - 1, (start.y + start.to_legs) // TILE))
    obstacle = find_obstacle(terrain, start, cell, outcome.spots, goals) if goals and not cut_short else None
    if obstacle is None:
        reason = (
            "too many blocks fall at the start for the search to follow" if goals else "the level has no exit"
        )
    elif outcome.status == "impossible":
        reason = f"the player cannot reach {goal_name}: {describe(obstacle, goal_name)}"
    else:
        limits = " within its limits" if outcome.spent else ""
        reason = f"the search found no way to {goal_name}{limits}: {describe(obstacle, goal_name)}"
    reached = frozenset(cells_marked(outcome.touched, terrain.width))
    return Proof(status=outcome.status, reason=reason, obstacle=obstacle, reached=reached)
