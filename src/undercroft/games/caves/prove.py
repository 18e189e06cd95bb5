"""The verdict on a cave: the engine's, on the terrain and the doors that a peaceful game has."""

from collections.abc import Iterable
from typing import Final

from msgspec import structs

from undercroft.games.caves.buttons import Button
from undercroft.games.caves.play.ground import open_doors, places_of, terrain_of
from undercroft.model.level import Level, is_mapped
from undercroft.model.proof import Proof
from undercroft.platformer.ground import lay_exits, starting_body
from undercroft.platformer.prove.prover import finish_from, prove_exit

#: The most cells in a generated cave.
LARGEST_GENERATED: Final = 40_000
#: A replay's work is counted in entities passed over, and each step costs this many more. It bounds the time.
STEP_WORK, MOST_REPLAY_WORK = 400, 100_000_000
SPOILED: Final = "the search found a way over the terrain, but something in the level spoils it in play"

_BUTTONS: Final = {
    int(held): held for bits in range(Button.RUN << 1) for held in (Button(bits), bits | Button.DASH)
}
UNMODELLED: Final = "no way was found, but the level has what is not modelled"


def prove_cave(level: Level) -> Proof:
    """Search for a way through any exit, or any door that a peaceful game leaves open."""
    proof, rules = _search(level), level.rules
    if proof.status == "impossible" and rules.unmodelled:
        reason = f"{UNMODELLED} ({rules.unmodelled[0]}); without it, {proof.reason}"
        return structs.replace(proof, style=level.style, status="unknown", reason=reason)
    # The search knows only the terrain. A level made by hand may hold things that it has not allowed for.
    affordable = len(proof.inputs) * (len(level.entities) + STEP_WORK) <= MOST_REPLAY_WORK
    # Someone's own map is terrain alone.
    doubtful = level.seed is None and affordable and not is_mapped(level)
    if proof.inputs and doubtful and not _finishes(level, proof.inputs):
        return Proof(style=level.style, status="unknown", reason=SPOILED, reached=frozenset([level.entrance]))
    reason = proof.reason + (", unhurt and with no item used" if proof.inputs and not rules.goal else "")
    inputs = tuple(map(_BUTTONS.__getitem__, proof.inputs))
    return structs.replace(proof, style=level.style, inputs=inputs, reason=reason)


def _finishes(level: Level, inputs: Iterable[int]) -> bool:
    """Whether these buttons take the player out of the real, peaceful game with no heart lost."""
    from undercroft.games.caves.play.game import CaveGame

    game = CaveGame(level, peaceful=True)
    hearts = game.player.hearts
    for held in inputs:
        game.step(held)
        if game.player.hearts < hearts:
            return False
    return game.phase not in ("playing", "dead")


def _search(level: Level) -> Proof:
    terrain = terrain_of(level)
    start = starting_body(level, terrain)
    doors = open_doors(level, terrain, peaceful=True)
    goal_name = "the final door" if doors and level.exit in places_of(level, "final_door") else "the exit"
    # The generator's check saw no doors, and one that is walled in would draw the search off its way.
    generated = level.seed is not None and len(level.cells) <= LARGEST_GENERATED
    known_way = finish_from(terrain, start, 0) if doors and generated else ()
    lay_exits(terrain, doors)
    return prove_exit(terrain, start, "the goal" if level.rules.goal else goal_name, known_way)
