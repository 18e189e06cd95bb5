"""The caves, as the tools see them."""

from typing import Final

from undercroft.games.caves.tiles import CAVE_TILES
from undercroft.model.level import Level
from undercroft.model.proof import Proof
from undercroft.model.style import Style


class CaveStyle(Style):
    name = "caves"
    tiles = CAVE_TILES
    features = (
        "dark",
        "flooded",
        "graveyard",
        "snake_pit",
        "black_market",
        "moai",
        "alien_ship",
        "yeti_lair",
        "sacrifice_pit",
        "city_of_gold",
        "shop",
        "altar",
        "idol",
    )

    # Generating

    # Playing and proving

    def prove(self, level: Level) -> Proof:
        from undercroft.games.caves.prove import prove_cave

        return prove_cave(level)

    # Packs

    # Drawing

    # Files and replays

    # Searches, data sets and environments

    # The window


CAVES: Final = CaveStyle()
