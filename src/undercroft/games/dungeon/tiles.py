"""The dungeon's tiles, from `tiles.txt`. Users' files store the ids: add rows, and change none."""

from pathlib import Path
from typing import Final

from undercroft.model.tiles import tile_table

#: `avoid` can be entered, but only on purpose. A door is both passable and solid: it stops what is thrown.
DUNGEON_FLAGS: Final = ("passable", "opaque", "flammable", "secret", "solid", "avoid", "liquid", "pit")

DUNGEON_TILES: Final = tile_table(Path(__file__).with_suffix(".txt").read_text("utf-8"), DUNGEON_FLAGS)
