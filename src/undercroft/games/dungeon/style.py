"""The dungeon, as the tools see it."""

from typing import Final

from undercroft.games.dungeon.tiles import DUNGEON_TILES
from undercroft.model.level import Level
from undercroft.model.proof import Proof
from undercroft.model.style import Style

#: In cells, on a floor that does not say otherwise.
USUAL_VIEW_DISTANCE: Final = 8


class DungeonStyle(Style):
    name = "dungeon"
    tiles = DUNGEON_TILES
    features = ("chasm", "water", "grass", "dark", "large", "traps", "secrets")
    challenges = ("darkness", "forbidden_runes", "barren_land", "champions", "stronger_bosses")

    # Generating

    # Playing and proving

    def prove(self, level: Level) -> Proof:
        from undercroft.topdown.prove.prover import prove_floor

        return prove_floor(level)

    # Packs

    # Drawing

    # Files and replays

    # Searches, data sets and environments

    # The window


DUNGEON: Final = DungeonStyle()
