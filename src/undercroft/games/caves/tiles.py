"""The caves' tiles, from `tiles.txt`. Users' files store the ids: add rows, and change none."""

from pathlib import Path
from typing import Final

from undercroft.model.tiles import tile_table

#: Movement reads flags, never names, so a pack's tile behaves as its flags say.
CAVE_FLAGS: Final = (
    "solid",
    "liquid",
    "climbable",
    "platform",  # holds from above only
    "indestructible",
    "slippery",
    "deadly",  # kills on touch
    "spiked",  # kills whoever falls on it
    "springy",
    "pushable",
    "falling",  # drops after being stood on
    "fragile",  # wears away while stood on
    "clingable",  # can be hung from anywhere on its side
    "vein",  # yields gold when destroyed
)

CAVE_TILES: Final = tile_table(Path(__file__).with_suffix(".txt").read_text("utf-8"), CAVE_FLAGS)

# Those that the generator's code looks for.
AIR: Final = CAVE_TILES.id("air")
BEDROCK: Final = CAVE_TILES.id("bedrock")
BRANCH: Final = CAVE_TILES.id("branch")
EARTH: Final = CAVE_TILES.id("earth")
ICE: Final = CAVE_TILES.id("ice")
LEAVES: Final = CAVE_TILES.id("leaves")
MASONRY: Final = CAVE_TILES.id("masonry")
SPIKES: Final = CAVE_TILES.id("spikes")
SPRING: Final = CAVE_TILES.id("spring_trap")
TREE_TOP: Final = CAVE_TILES.id("tree_top")
TRUNK: Final = CAVE_TILES.id("tree_trunk")
VINE: Final = CAVE_TILES.id("vine")
VINE_TOP: Final = CAVE_TILES.id("vine_top")
WATER: Final = CAVE_TILES.id("water")
