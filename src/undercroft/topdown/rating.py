"""A floor's rating. A walk has no combat, so risks are reckoned from what lies along the proof's route."""

from collections import Counter
from collections.abc import Iterable
from typing import Final

from undercroft.model.frozen import FrozenDict
from undercroft.model.level import Level
from undercroft.model.parts import Point
from undercroft.model.proof import Proof
from undercroft.model.rating import BOSS_FIGHT, CERTAIN, Place, Rating, Risks, cells_near, detour, rating_of
from undercroft.topdown.floor_state import FloorState
from undercroft.topdown.mechanics import Barrier, Mechanics

#: The chance that a step goes into one given cell beside him instead.
WRONG_STEP: Final = CERTAIN // 800
#: A sprung trap is one such part of a death. One that he cannot see is so many times likelier to be sprung.
TRAPS_TO_DIE, UNSEEN = 4, 20
#: The chance of losing a fight with a monster on the route. It falls to nothing at so many steps from it.
FIGHT, NOTICE = CERTAIN // 20, 6
#: Each other monster within so many cells adds half as much again, up to so many of them.
CROWD, LARGEST_CROWD = 3, 4
#: The chance of giving up at a hidden door, and at any other thing that must be opened or crossed.
SECRET, OBSTACLE = CERTAIN // 100, CERTAIN // 250

_AROUND: Final = tuple((x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y)
_OPEN: Final = (Barrier.NONE, Barrier.TRAP)


def rate_floor(level: Level, mechanics: Mechanics, proof: Proof) -> Rating:
    if proof.status != "finishable":
        return Rating(score=1.0, proof=proof)
    risks = risks_of(level, mechanics, proof)
    kinds = {it.kind for it in level.entities if it.category == "monster"}
    causes = Counter(cause for _, _, cause in risks)
    measures = FrozenDict[str, float](
        steps=len(proof.inputs),
        hazards=causes["chasm"] + causes["trap"],
        monsters=sum(causes[kind] for kind in kinds),
        hidden_doors=causes["secret"],
        obstacles=causes["obstacle"],
        detour=detour(proof.route),
    )
    has_boss = Barrier.GATE in FloorState(level, mechanics).barriers
    return rating_of(proof, risks, measures, [BOSS_FIGHT] * has_boss + list(level.rules.unmodelled))


def risks_of(level: Level, mechanics: Mechanics, proof: Proof) -> Risks:
    state, risks = FloorState(level, mechanics), Counter[Place]()
    unseen = level.cells.translate(level.tileset.table("secret"))
    for cell in dict.fromkeys(proof.route):
        barrier = state.barriers[state.index(cell)]
        if barrier == Barrier.HIDDEN_DOOR:
            risks[(*cell, "secret")] += SECRET
        elif barrier == Barrier.TRAP:
            risks[(*cell, "trap")] += CERTAIN // TRAPS_TO_DIE
        elif barrier != Barrier.NONE:
            risks[(*cell, "obstacle")] += OBSTACLE
        for index in _beside(state, state.index(cell)):
            if state.barriers[index] == Barrier.CHASM:
                risks[(*state.point(index), "chasm")] += WRONG_STEP
            elif state.barriers[index] == Barrier.TRAP:
                risks[(*state.point(index), "trap")] += WRONG_STEP * UNSEEN ** unseen[index] // TRAPS_TO_DIE
    away = _steps_from(state, proof.route)
    met = [it for it in level.entities if it.category == "monster" and state.index((it.x, it.y)) in away]
    places = Counter((it.x, it.y) for it in met)
    for monster in met:
        cell = monster.x, monster.y
        others = min(sum(places[near] for near in cells_near(level, [cell], CROWD)) - 1, LARGEST_CROWD)
        nearness = NOTICE - away[state.index(cell)]
        risks[(*cell, monster.kind)] += FIGHT * nearness * (2 + others) // (2 * NOTICE)
    return risks


def _beside(state: FloorState, index: int) -> list[int]:
    return [cell for step in _AROUND if (cell := state.step_from(index, step)) is not None]


def _steps_from(state: FloorState, route: Iterable[Point]) -> dict[int, int]:
    """By cell, the steps over open ground to the route, if they are fewer than `NOTICE`."""
    away = dict.fromkeys(map(state.index, route), 0)
    edge = list(away)
    for steps in range(1, NOTICE):
        found = {cell for index in edge for cell in _beside(state, index)} - away.keys()
        edge = [cell for cell in found if state.barriers[cell] in _OPEN]
        away |= dict.fromkeys(edge, steps)
    return away
