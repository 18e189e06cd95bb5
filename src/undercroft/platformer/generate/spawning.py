"""Run a level's rolls over the spots that they are made for."""

from undercroft.core.rng import Rng
from undercroft.packs.roll_chain import RollChain
from undercroft.platformer.generate.content import LevelContent, Spawn
from undercroft.platformer.generate.draft import FIXTURE, START, LevelDraft
from undercroft.platformer.generate.spots import Spot


def populate(draft: LevelDraft, content: LevelContent, rng: Rng) -> None:
    """Each roll has a stream of its own, so a pack's new one leaves the others' dice as they were."""
    for spawn in content.spawns:
        stream = rng.fork(spawn.name)
        if stream.chance(spawn.levels[0], spawn.levels[1]):
            _run(draft, content, spawn, stream)


def _run(draft: LevelDraft, content: LevelContent, spawn: Spawn, rng: Rng) -> None:
    roll = spawn.roll
    chain: RollChain = spawn.chain
    among, fits, claims = spot = content.spots[roll.spot]
    barred = FIXTURE | claims
    to_block = draft.width if among == "floors" else -draft.width if among == "ceilings" else 0
    spared = START if roll.spares_start else 0
    cells = getattr(draft, among)
    if roll.among_first is not None:
        cells = _keep_first(draft, spot, rng.below(roll.among_first) + 1)
    left = draft.size
    if roll.at_most is not None:
        left = roll.at_most - len([entity for entity in draft.entities if entity.kind in spawn.kinds])
    for cell in cells:
        if left <= 0:
            return
        if draft.noted(cell, barred) or draft.noted(cell + to_block, spared):
            continue
        # Most rolls fail, and a roll is cheaper than a look at the surroundings.
        name = chain.roll(rng)
        if name is not None and fits(draft, cell) and content.place(draft, name, cell, roll, rng):
            draft.note(cell, claims)
            left -= 1


def _keep_first(draft: LevelDraft, spot: Spot, count: int) -> list[int]:
    """Leave the spots before the one with this number empty, and return that one if there is such."""
    among, fits, claims = spot
    for cell in getattr(draft, among):
        if not draft.noted(cell, FIXTURE | claims) and fits(draft, cell):
            count -= 1
            if not count:
                return [cell]
            draft.note(cell, claims)
    return []
