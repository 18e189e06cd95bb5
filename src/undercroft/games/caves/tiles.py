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
