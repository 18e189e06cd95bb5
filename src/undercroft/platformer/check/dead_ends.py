"""Which of the spots that he can get to he cannot finish from.

A spot is safe once a search from it has won, or has come to a safe spot. So most searches last a move or two.
Those that fail are put to the upper bound, and if that does not settle it, to trick jumps.
"""

import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Final, NamedTuple

from undercroft.model.parts import TILE, Point
from undercroft.model.report import Certainty, DeadEnd
from undercroft.platformer.body import Body
from undercroft.platformer.check.survey import cell_of
from undercroft.platformer.events import SPRUNG
from undercroft.platformer.ground import lay_exits
from undercroft.platformer.motion import AIRBORNE, STANDING
from undercroft.platformer.prove.reach_map import ReachMap
from undercroft.platformer.prove.route_search import RouteSearch, State
from undercroft.platformer.prove.stages import IMPROVISE, REARRANGE
from undercroft.platformer.terrain import Terrain

#: In steps of the body: for all of a level's searches; for the usual moves in one; for its trick jumps.
ALL_STEPS, USUAL_STEPS, TRICK_STEPS = 12_000_000, 200_000, 1_000_000
#: What it costs to begin a search, and to ask the upper bound, in steps for each cell of the level.
SEARCH_WORK, BOUND_WORK = 1, 20
RESTART_WORK: Final = 100
#: The steps for which he must be able to keep still in a doubtful dead end, and the spots that are tried.
STAY_STEPS, MOST_STAYS = 120, 8
MAPS_REMEMBERED: Final = 8
MOST_DEAD_ENDS: Final = 100

#: An arrangement of the ground, a cell of its map, and a spot in that.
Place = tuple[int, int, int]


class _Trap(NamedTuple):
    state: State
    inputs: tuple[int, ...]
    status: Certainty
    cells: set[Point]
    is_his_doing: bool


class DeadEndSearch:
    """It is given states on the terrain without its `doors`, since a survey must be able to walk past those.

    `is_shut_in` says whether it is certain that a body never wins.
    """

    def __init__(
        self, terrain: Terrain, doors: Sequence[Point], is_shut_in: Callable[[Terrain, Body], bool]
    ) -> None:
        self._doors, self._is_shut_in = doors, is_shut_in
        self._grounds = {_arrangement(terrain): 0}
        self._numbers: dict[ReachMap, int] = {}
        self._safe: set[Place] = set()
        #: Where the usual moves have failed; and where all has, by how certainly.
        self._doubtful: set[Place] = set()
        self._trapped: dict[Place, Certainty] = {}
        self._tried: set[Place] = set()
        self._trusted: set[State] = set()
        self._traps: list[_Trap] = []
        self._last: tuple[Terrain, RouteSearch] | None = None
        self._steps_left = ALL_STEPS
        self._is_unsure = self._is_spent = False

    @property
    def is_complete(self) -> bool:
        return not (self._is_unsure or self._is_spent)

    def trust(self, states: Iterable[State]) -> None:
        """These are on a way that wins."""
        self._safe.update(self._places(filter(_is_at_rest, states)))

    def could_trap(self, terrain: Terrain, body: Body) -> bool:
        """Whether the usual moves fail from a place that he has not been seen to get to."""
        return self._can_afford() and self._escape(terrain, body) is not None

    def examine(self, survey: RouteSearch, states: Sequence[State]) -> None:
        """Find the dead ends among these states of a survey, which are in the order of their finding."""
        states = list(filter(_is_at_rest, states))
        pairs = list(zip(states, self._places(states), strict=True))
        # The latest first: a way out from a state is also one from all that led to it.
        for state, place in reversed(pairs):
            if place not in self._safe and place not in self._doubtful and self._can_afford():
                if (failed := self._escape(state.terrain, state.body)) is None:
                    self._trust_ancestors(state)
                else:
                    self._doubtful.update([place], self._places(failed))
        for state, place in sorted(pairs, key=lambda pair: not _stands_squarely(pair[0])):
            if (
                place in self._doubtful
                and place not in self._safe
                and self._trapped.get(place) != "impossible"
            ):
                self._settle(survey, state, place)

    def dead_ends(self) -> tuple[DeadEnd, ...]:
        found = []
        for trap in self._traps:
            x, y = cell_of(trap.state)
            cells = trap.cells | {(x, y := max(y, 0))}
            found.append(
                DeadEnd(
                    x=x,
                    y=y,
                    cells=tuple(sorted(cells, key=lambda cell: cell[::-1])),
                    status=trap.status,
                    inputs=tuple(trap.inputs),
                    cause="once he has moved a block or broken a floor on his way here" * trap.is_his_doing,
                )
            )
        return tuple(sorted(found, key=lambda end: (end.status, end.x, end.y)))

    def _settle(self, survey: RouteSearch, state: State, place: Place) -> None:
        ground, cell, spot = place
        was_trapped = place in self._trapped
        # Inside a doubtful dead end, one try on each floor is enough to find a certain one.
        is_beside_a_try = any((ground, cell + step, spot) in self._tried for step in (-1, 1))
        self._tried.add(place)
        if (was_trapped and (is_beside_a_try or not _stands_squarely(state))) or not self._can_afford():
            return
        self._steps_left -= BOUND_WORK * len(state.terrain.cells)
        is_certain = self._is_shut_in(self._with_doors(state.terrain), state.body)
        if not is_certain and (was_trapped or self._escapes_once_still(state)):
            return
        if not is_certain and ground != 0 and not self._runs_out_of_moves(state):
            # There are too many ways to move blocks for a failure to mean much.
            self._is_unsure = True
            return
        if (inside := self._spots_within(state) if is_certain else self._try_tricks(state)) is None:
            self._trust_ancestors(state)
            return
        status: Certainty = "impossible" if is_certain else "unknown"
        for each in (place, *self._places(inside)):
            if self._trapped.get(each) != "impossible":
                self._trapped[each] = status
        if not (is_certain or any(map(_can_stay, (state, *inside[:MOST_STAYS])))):
            return
        cells = {point for point in map(cell_of, (state, *inside)) if point[1] >= 0}
        self._add(_Trap(state, survey.inputs_to(state), status, cells, ground != 0))

    def _escapes_once_still(self, state: State) -> bool:
        """To come too fast, and be carried on to his death, does not make a dead end of a place."""
        if not state.body.vx:
            return False
        still = state.body.copy()
        still.vx = 0
        return not self.could_trap(state.terrain, still)

    def _runs_out_of_moves(self, state: State) -> bool:
        left = self._steps_left
        self._escape(state.terrain, state.body)
        return left - self._steps_left < USUAL_STEPS

    def _add(self, trap: _Trap) -> None:
        """Two ways into one place make one dead end, and a certain one is no part of a doubtful one."""
        for other in self._traps:
            if trap.is_his_doing == other.is_his_doing and not other.cells.isdisjoint(trap.cells):
                if other.status == trap.status:
                    other.cells.update(trap.cells)
                    return
                doubtful, certain = (trap, other) if trap.status == "unknown" else (other, trap)
                doubtful.cells.difference_update(certain.cells - {cell_of(doubtful.state)})
            elif trap.is_his_doing and cell_of(trap.state) in other.cells:
                return
        self._traps.append(trap)

    def _spots_within(self, state: State) -> list[State]:
        search = self._search_from(state.terrain, state.body)
        work = search.controller.effort
        search.run(REARRANGE, USUAL_STEPS)
        self._steps_left -= search.controller.effort - work
        return list(filter(_is_at_rest, search.spots[1:]))

    def _try_tricks(self, state: State) -> list[State] | None:
        """As in a proof, a search that runs out of states is made again, and merges fewer."""
        left = self._steps_left
        inside = self._run(self._search_from(state.terrain, state.body), IMPROVISE, TRICK_STEPS)
        if inside is None or (budget := TRICK_STEPS - left + self._steps_left) <= 0:
            return inside
        finer = RouteSearch(self._with_doors(state.terrain), state.body, fine=True)
        return None if self._run(finer, IMPROVISE, budget) is None else inside

    def _escape(self, terrain: Terrain, body: Body) -> list[State] | None:
        return self._run(self._search_from(terrain, body), REARRANGE, USUAL_STEPS)

    def _run(self, search: RouteSearch, stage: int, budget: int) -> list[State] | None:
        """None if he gets to safety. Otherwise, the states at all the spots that he does get to."""
        controller, looked_at, stride = search.controller, 1, 32
        end, work = controller.effort + budget, controller.effort + controller.overhead
        try:
            while True:
                before = controller.effort
                if search.run(stage, min(stride, end - before)):
                    return None
                fresh = list(filter(_is_at_rest, search.spots[looked_at:]))
                for state, place in zip(fresh, self._places(fresh), strict=True):
                    if place in self._safe:
                        self.trust(_ancestors(state))
                        return None
                if controller.effort == before or controller.effort >= end:
                    return list(filter(_is_at_rest, search.spots[1:]))
                looked_at, stride = max(1, len(search.spots)), 2 * stride
        finally:
            self._steps_left -= controller.effort + controller.overhead - work + RESTART_WORK

    def _search_from(self, terrain: Terrain, body: Body) -> RouteSearch:
        if not (self._last and self._last[0] is terrain and self._last[1].restart(body)):
            self._last = terrain, RouteSearch(self._with_doors(terrain), body)
            self._steps_left -= SEARCH_WORK * len(terrain.cells)
        return self._last[1]

    def _trust_ancestors(self, state: State | None) -> None:
        while state is not None and state not in self._trusted:
            self._trusted.add(state)
            self.trust([state])
            state = state.parent

    def _places(self, states: Iterable[State]) -> list[Place]:
        """A search has a map for each arrangement, but numbers them in an order of its own."""
        return [(self._number_of(state), state.cell, state.spot) for state in states]

    def _number_of(self, state: State) -> int:
        if state.reach not in self._numbers:
            if len(self._numbers) == MAPS_REMEMBERED:
                self._numbers.clear()
            arrangement = _arrangement(state.terrain)
            self._numbers[state.reach] = self._grounds.setdefault(arrangement, len(self._grounds))
        return self._numbers[state.reach]

    def _with_doors(self, terrain: Terrain) -> Terrain:
        terrain = terrain.copy()
        lay_exits(terrain, self._doors)
        return terrain

    def _can_afford(self) -> bool:
        self._is_spent = self._steps_left <= 0 or len(self._traps) >= MOST_DEAD_ENDS
        return not self._is_spent


def _arrangement(terrain: Terrain) -> tuple[object, ...]:
    blocks = sorted(((box.x + TILE // 2) // TILE, (box.y + TILE // 2) // TILE) for box in terrain.boxes)
    return zlib.crc32(terrain.cells), zlib.adler32(terrain.cells), *blocks


def _ancestors(state: State) -> Iterator[State]:
    while state.parent is not None and state.parent.parent is not None:
        state = state.parent
        yield state


def _can_stay(state: State) -> bool:
    """To ride a falling floor to his death is no dead end."""
    terrain, body = state.terrain.copy(), state.body.copy()
    for _ in range(STAY_STEPS):
        body.step(terrain, 0)
        if body.harm:
            return False
    return True


def _is_at_rest(state: State) -> bool:
    """A wall that he could jump off is a spot too, but what he can do there depends on how he came."""
    body = state.body
    return bool(state.spot and (body.mode != AIRBORNE or body.swimming or body.events & SPRUNG))


def _stands_squarely(state: State) -> bool:
    return state.body.mode == STANDING and state.body.x // TILE == cell_of(state)[0]
