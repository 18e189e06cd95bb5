"""The verdict on a cave: the engine's, on the terrain and the doors that a peaceful game has."""

from typing import Final

from msgspec import structs

from undercroft.games.caves.play.ground import places_of, terrain_of
from undercroft.games.caves.play.ways_out import open_doors
from undercroft.model.level import Level
from undercroft.model.proof import Proof
from undercroft.platformer.buttons import Button
from undercroft.platformer.ground import body_at, lay_exits
from undercroft.platformer.prove.prover import prove_exit, prove_plainly

#: The most cells in a generated cave.
LARGEST_GENERATED: Final = 40_000

_BUTTONS: Final = tuple(Button(bits) for bits in range(Button.RUN << 1))


def prove_cave(level: Level) -> Proof:
    """Search for a way through any exit, or any door that a peaceful game leaves open."""
    proof = _search(level)
    reason = proof.reason + (", with no bomb, rope or heart spent" if proof.status == "finishable" else "")
    inputs = tuple([_BUTTONS[held] for held in proof.inputs])
    return structs.replace(proof, style=level.style, inputs=inputs, reason=reason)


def _search(level: Level) -> Proof:
    terrain, start = terrain_of(level), body_at(level.entrance)
    doors = open_doors(level, terrain, peaceful=True)
    goal_name = "the final door" if doors and level.exit in places_of(level, "final_door") else "the exit"
    # The generator's check saw no doors, and one that is walled in would draw the search off its way.
    generated = level.seed is not None and len(level.cells) <= LARGEST_GENERATED
    if doors and generated and (proof := prove_plainly(terrain, start, goal_name)):
        return proof
    lay_exits(terrain, doors)
    return prove_exit(terrain, start, goal_name)
