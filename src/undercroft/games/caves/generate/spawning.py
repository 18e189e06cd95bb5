"""Run a level's rolls for monsters, traps and treasure."""

from undercroft.core.rng import Rng
from undercroft.games.caves.generate.cave import FIXTURE, START, Cave
from undercroft.games.caves.generate.kit import Kit, Spawn
from undercroft.games.caves.generate.placing import place
from undercroft.games.caves.generate.spots import SPOTS
from undercroft.packs.roll_chain import RollChain


def populate(cave: Cave, kit: Kit, rng: Rng) -> None:
    """Each roll has a stream of its own, so a pack's new one leaves the others' dice as they were."""
    for spawn in kit.spawns:
        stream = rng.fork(spawn.name)
        if stream.chance(spawn.levels[0], spawn.levels[1]):
            _run(cave, spawn, stream)


def _run(cave: Cave, spawn: Spawn, rng: Rng) -> None:
    roll = spawn.roll
    dice: RollChain = spawn.dice
    among, fits, claims = SPOTS[roll.spot]
    barred = FIXTURE | claims
    to_block = cave.width if among == "floors" else -cave.width if among == "ceilings" else 0
    spared = START if roll.spares_start else 0
    cells = getattr(cave, among)
    if roll.among_first is not None:
        cells = _keep_first(cave, spawn, rng.below(roll.among_first) + 1)
    left = cave.size
    if roll.at_most is not None:
        left = roll.at_most - len([entity for entity in cave.entities if entity.kind in spawn.kinds])
    for cell in cells:
        if left <= 0:
            return
        if cave.noted(cell, barred) or cave.noted(cell + to_block, spared):
            continue
        # Most rolls fail, and a roll is cheaper than a look at the surroundings.
        name = dice.roll(rng)
        if name is not None and fits(cave, cell) and place(cave, name, cell, roll, rng):
            cave.note(cell, claims)
            left -= 1


def _keep_first(cave: Cave, spawn: Spawn, count: int) -> list[int]:
    """Leave the spots before the one with this number empty, and return that one if there is such."""
    among, fits, claims = SPOTS[spawn.roll.spot]
    for cell in getattr(cave, among):
        if not cave.noted(cell, FIXTURE | claims) and fits(cave, cell):
            count -= 1
            if not count:
                return [cell]
            cave.note(cell, claims)
    return []
