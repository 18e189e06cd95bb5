"""A cave's rating: the imperfect player's risks, and measures of the route."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Final

from undercroft.games.caves.difficulty.slips import is_threat
from undercroft.games.caves.difficulty.survival import risks_of
from undercroft.games.caves.play.platform_game import starting_state
from undercroft.games.caves.prove import prove_cave
from undercroft.model.frozen import FrozenDict
from undercroft.model.level import Level
from undercroft.model.parts import TILE, Point
from undercroft.model.proof import Proof
from undercroft.model.rating import BOSS_FIGHT, Place, Rating, cells_near, chance_of_any, detour, rating_of
from undercroft.platformer.body import Body
from undercroft.platformer.events import JUMPED
from undercroft.platformer.flags import DEADLY, SPIKED
from undercroft.platformer.motion import AIRBORNE, CLIMBING, HANGING
from undercroft.platformer.terrain import Terrain

#: In cells: what is this near the route is on the way.
NEAR: Final = 2
#: In steps: the most lateness that a jump is tried with, and how long he has to land.
MOST_SLACK, LONGEST_JUMP = 4, 90
#: By a cause of death, the flag of the tiles that deal it.
HARMFUL_FLAGS: Final = {"lava": "deadly", "spikes": "spiked"}


def rate_cave(level: Level) -> Rating:
    proof = prove_cave(level)
    if proof.status != "finishable":
        return Rating(score=1.0, proof=proof)
    risks = Counter[Place]()
    for place, chance in risks_of(level, proof).items():
        place = _in_its_own_words(level, place)
        risks[place] = chance_of_any((risks[place], chance))
    return rating_of(proof, risks, _measures(level, proof), _unrated(level))


def _in_its_own_words(level: Level, place: Place) -> Place:
    """The game calls whatever kills at a touch lava, but the level may know it as thorns."""
    x, y, cause = place
    if cause in HARMFUL_FLAGS:
        for column, row in sorted(cells_near(level, [(x, y)], 1), key=lambda it: (it != (x, y), it)):
            tile = level.tileset.by_id[level.cells[row * level.width + column]]
            if HARMFUL_FLAGS[cause] in tile.flags:
                return x, y, tile.name
    return place


def _unrated(level: Level) -> Iterator[str]:
    if level.rules.boss:
        yield BOSS_FIGHT
    if "dark" in level.features:
        yield "the darkness"
    if any(it.category == "monster" and not is_threat(level, it) for it in level.entities):
        yield "monsters with no behaviour"
    yield from level.rules.unmodelled


def _measures(level: Level, proof: Proof) -> FrozenDict[str, float]:
    terrain, body = starting_state(level)
    near = cells_near(level, proof.route, NEAR)
    hazards = {cell for cell in near if terrain.at(*cell) & (DEADLY | SPIKED)}
    hazards |= {(it.x, it.y) for it in level.entities if it.category == "trap"} & near
    inputs, slacks, modes = [int(buttons) for buttons in proof.inputs], [], []
    for step, buttons in enumerate(inputs):
        before = body.copy()
        if body.step(terrain, buttons) & JUMPED:
            slacks.append(
                _slack(terrain, before, inputs[step - 1] if step else 0, inputs[step:][:LONGEST_JUMP])
            )
        modes.append(body.mode in (CLIMBING, HANGING))
    return FrozenDict(
        steps=len(inputs),
        jumps=len(slacks),
        tight_jumps=sum(slack < 2 for slack in slacks),
        slack=round(sum(slacks) / len(slacks), 2) if slacks else MOST_SLACK,
        climbs=sum(climbing for climbing, _ in groupby(modes)),
        hazards=len(hazards),
        monsters=sum(it.category == "monster" and (it.x, it.y) in near for it in level.entities),
        detour=detour(proof.route),
    )


def _slack(terrain: Terrain, body: Body, held: int, inputs: Sequence[int]) -> int:
    """By how many steps a jump may be late, and still end unharmed, as high and within two tiles."""
    aim = _landing(terrain, body, (), inputs)
    for late in range(1, MOST_SLACK + 1):
        end = _landing(terrain, body, [held] * late, inputs)
        if aim is None or end is None or abs(end[0] - aim[0]) > 2 * TILE or abs(end[1] - aim[1]) >= TILE:
            return late - 1
    return MOST_SLACK


def _landing(terrain: Terrain, body: Body, delay: Sequence[int], inputs: Sequence[int]) -> Point | None:
    terrain, body = terrain.copy(), body.copy()
    for step, buttons in enumerate((*delay, *inputs)):
        body.step(terrain, buttons)
        if body.harm:
            return None
        if step > len(delay) and body.mode != AIRBORNE:
            break
    return body.x, body.y
