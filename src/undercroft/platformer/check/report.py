"""The check of a side-view level: a survey of real play, held up against the upper bound."""

from collections.abc import Sequence
from typing import Final

from undercroft.model.level import Level
from undercroft.model.parts import Entity, PixelBox, Point
from undercroft.model.proof import Proof
from undercroft.model.report import Report, Unreachable
from undercroft.platformer.body import Body
from undercroft.platformer.check.dead_ends import DeadEndSearch
from undercroft.platformer.check.margins import needs, slack
from undercroft.platformer.check.survey import Prize, Survey
from undercroft.platformer.flags import EXIT, FALLING, FRAGILE, PUSHABLE
from undercroft.platformer.ground import body_at, cells_marked, lay_exits, starting_body
from undercroft.platformer.prove.marks import cells_with
from undercroft.platformer.prove.prover import finish_from
from undercroft.platformer.prove.route_search import State
from undercroft.platformer.prove.upper_bound import UpperBound, is_shut_in
from undercroft.platformer.terrain import Terrain

#: Trick jumps are aimed anew at what is still in doubt, so many times, for so many steps of the body each.
ROUNDS, ROUND_STEPS = 24, 60_000
#: They stop after so many rounds in a row that gain nothing.
PATIENCE: Final = 4


def check_terrain(level: Level, terrain: Terrain, proof: Proof, pickups: Sequence[Entity]) -> Report:
    """`terrain` is the level's, as it is before the first step. Inputs are given as plain numbers."""
    return _Check(level, terrain, proof, pickups).report()


class _Check:
    def __init__(self, level: Level, terrain: Terrain, proof: Proof, pickups: Sequence[Entity]) -> None:
        self.level, self.terrain, self.proof, self.pickups = level, terrain, proof, pickups
        self.start = starting_body(level, terrain)
        self.prizes = list(dict.fromkeys(map(Prize.of, pickups)))
        self.way = tuple(map(int, proof.inputs))
        doors = list(cells_marked(cells_with(terrain, EXIT), terrain.width))
        #: The search goes out by any door that it comes to, and would never see what lies beyond.
        self.doorless = terrain.copy()
        for door in doors:
            self.doorless.remove(*door, EXIT)
        self.is_won = proof.status == "finishable"
        if not self.is_won and proof.obstacle and (stop := proof.obstacle.stop):
            # All of such a level is a dead end. Worth naming are those that mending the obstacle would leave.
            doors.append(stop)
            self.way = _way_to(stop, self.doorless, self.start)
        self.traps = DeadEndSearch(self.doorless, doors, self.is_shut_in) if self.is_won or self.way else None
        #: It is dear, and many levels never need it.
        self.bound: UpperBound | None = None
        self.surveys = [self.survey()]
        yields = any(1 in cells_with(terrain, flag) for flag in (PUSHABLE, FALLING, FRAGILE))
        if yields or terrain.boxes:
            self.surveys.append(self.survey(rearranges=True))

    def survey(self, rearranges: bool = False, fine: bool = False) -> Survey:
        return Survey(self.doorless, self.start, self.way, self.prizes, rearranges, fine)

    def report(self) -> Report:
        level, traps = self.level, self.traps
        plain, *rearranged = self.surveys
        if traps:
            for survey in self.surveys:
                traps.trust(survey.on_the_way)
            traps.examine(plain.search, plain.search.spots)
        missed = self.missed()
        lost = {each for each in missed if not self.may_touch(*each)}
        doubts = [each for each in missed if each not in lost]
        if doubts := _try_tricks(plain, doubts, self.hidden_traps(traps) if traps else []):
            # The way may be among the states that it merged.
            doubts = _try_tricks(self.survey(fine=True), doubts, [])
        if traps:
            traps.examine(plain.search, plain.search.spots)
            for survey in rearranged:
                traps.examine(survey.search, _turning_points(survey, plain))
        still_missed = {*lost, *doubts}
        certain = set() if level.rules.unmodelled else lost
        return Report(
            proof=self.proof,
            start=level.entrance,
            unreachable=tuple(
                Unreachable(
                    x=it.x,
                    y=it.y,
                    kind=it.kind,
                    status="impossible" if Prize.of(it) in certain else "unknown",
                )
                for it in sorted(self.pickups, key=lambda it: (it.x, it.y))
                if Prize.of(it) in still_missed
            ),
            dead_ends=traps.dead_ends() if traps else (),
            needs=needs(self.terrain, level, self.way, self.is_shut_in) if self.is_won else (),
            slack=slack(self.terrain, level) if self.is_won else None,
            unmodelled=level.rules.unmodelled,
            complete=not traps or (traps.is_complete and all(each.is_complete for each in self.surveys)),
        )

    def is_shut_in(self, terrain: Terrain, body: Body) -> bool:
        return not self.level.rules.unmodelled and is_shut_in(terrain, body)

    def may_touch(self, cell: Point, box: PixelBox | None = None) -> bool:
        self.bound = self.bound or UpperBound(self.doorless, self.start)
        return self.bound.touches_box(box) if box else self.bound.touches(cell)

    def missed(self) -> list[Prize]:
        return [each for each in self.prizes if not any(survey.has_touched(each) for survey in self.surveys)]

    def hidden_traps(self, traps: DeadEndSearch) -> list[Point]:
        """The floors that the usual moves have not found, that he might get to, and that might trap him."""
        found: list[Point] = []
        last, is_trap = (-2, -2), False
        for x, y in self.surveys[0].unvisited_floors():
            if self.bound and not self.may_touch((x, y)):
                continue
            if last != (x - 1, y):
                body = body_at((x, y), self.level.rules.hero, self.doorless)
                is_trap = body.fits(self.doorless, body.x, body.y) and traps.could_trap(self.doorless, body)
            last = x, y
            if is_trap and self.may_touch(last):
                found.append(last)
        return found


def _way_to(cell: Point, terrain: Terrain, start: Body) -> tuple[int, ...]:
    terrain = terrain.copy()
    lay_exits(terrain, [cell])
    return finish_from(terrain, start, 0)


def _try_tricks(survey: Survey, pickups: list[Prize], floors: list[Point]) -> list[Prize]:
    """Make for both, and return the pickups that he has still not touched."""
    in_vain = 0
    for _ in range(ROUNDS):
        if not (pickups or floors) or in_vain == PATIENCE:
            break
        survey.improvise([*(each.cell for each in pickups), *floors], ROUND_STEPS)
        before = len(pickups) + len(floors)
        pickups = [each for each in pickups if not survey.has_touched(each)]
        floors = [cell for cell in floors if not survey.has_rested(cell)]
        in_vain = in_vain + 1 if len(pickups) + len(floors) == before else 0
    return pickups


def _turning_points(survey: Survey, plain: Survey) -> list[State]:
    """The states just after he has changed the ground, and the first in each cell that this opens."""
    states, cells = [], set()
    for state in survey.search.spots:
        is_new = not plain.search.reach.visited[state.cell] and state.cell not in cells
        if is_new or (state.parent and state.parent.reach is not state.reach):
            states.append(state)
            cells.add(state.cell)
    return states
