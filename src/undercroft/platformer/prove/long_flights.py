"""The stage of a proof in which a `Hero` tries the flights that hang on single steps."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import chain

from undercroft.platformer.body import Body
from undercroft.platformer.buttons import JUMP, UP
from undercroft.platformer.hero_body import HeroBody
from undercroft.platformer.motion import AIRBORNE, FLIPPING, HANGING, STANDING, UNIT
from undercroft.platformer.prove.hero_controller import HeroController
from undercroft.platformer.prove.inching import Inching
from undercroft.platformer.prove.moves import FLOOR, LEDGE_LEFT, LEDGE_RIGHT
from undercroft.platformer.prove.route_search import RouteSearch, State
from undercroft.platformer.prove.stages import REARRANGE
from undercroft.platformer.prove.timed_flights import TimedFlights


def try_long_flights(search: RouteSearch, budget: int) -> bool:
    """Whether he gets out by them, and by the usual moves from wherever they take him."""
    controller = search.controller
    if not isinstance(controller, HeroController):
        return False
    end = controller.effort + budget
    for state, way in _starts(search):
        if controller.effort >= end or search.is_spent():
            break
        for inputs in _flights(controller, state, way, end):
            search.follow(chain(inputs, _pull_up(controller.body)), state)
            if search.run(REARRANGE, end - controller.effort):
                return True
    return False


def _starts(search: RouteSearch) -> Iterator[tuple[State, int]]:
    """Each with a way to go, nearest the exit first. Those that the search finds meanwhile join them."""
    waiting: list[tuple[int, int, int]] = []
    listed = 0
    while True:
        for number, state in enumerate(search.spots[listed:], listed):
            for way in _ways(state) if state.reach is search.reach else ():
                heappush(waiting, (state.reach.distance[state.cell], number, way))
        listed = len(search.spots)
        if not waiting:
            return
        _, number, way = heappop(waiting)
        yield _in_time_to_stop(search.spots[number], way), way


def _ways(state: State) -> list[int]:
    """Off the end of a floor, or up a wall that he can jump off."""
    body = state.body
    if body.mode == STANDING:
        return [way for way in (1, -1) if not state.reach.offers[state.cell + way] & FLOOR]
    if body.mode == AIRBORNE and state.spot in (LEDGE_LEFT, LEDGE_RIGHT) and not body.held & JUMP:
        return [1 if state.spot == LEDGE_RIGHT else -1]
    return []


def _in_time_to_stop(state: State, way: int) -> State:
    """He may have come to the end of a floor too fast to turn back for a run-up. Then an earlier state."""
    last = state.body
    assert isinstance(last, HeroBody)
    while (
        (earlier := state.parent) and earlier.body.mode == last.mode == STANDING and earlier.body.y == last.y
    ):
        speed, room = max(0, state.body.vx * way), (last.x - state.body.x) * way * UNIT
        if speed * speed <= 2 * last.physics.push * room:
            break
        state = earlier
    return state


def _flights(controller: HeroController, state: State, way: int, end: int) -> Iterator[list[int]]:
    if state.body.mode == STANDING:
        flights = TimedFlights(controller, state.terrain, state.body, way)
        while inputs := flights.next_landing(end):
            yield inputs
    else:
        yield Inching(controller, state.terrain, way, end).climb(state.body)


def _pull_up(body: Body) -> Iterator[int]:
    """If he hangs by then. The search would not: to it, a ledge is the same spot as the wall under it."""
    if body.mode == HANGING:
        yield UP
    while body.mode == FLIPPING:
        yield 0
