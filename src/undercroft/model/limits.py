"""How big a level and its file may be. Each limit is far above anything real."""

from typing import Final

#: Tiles across or down. A usual level has about 40.
MAX_SIDE: Final = 1024
MAX_ENTITIES: Final = 100_000
MAX_ROOMS: Final = 10_000
MAX_LINKS: Final = 100_000
MAX_MESSAGES: Final = 1_000
#: Also the most for a branch.
MAX_DEPTH: Final = 9_999
MAX_STEP: Final = 10**9

#: Characters in the name of a tile, a kind or a property, and in any other text.
MAX_NAME: Final = 200
MAX_TEXT: Final = 10_000
#: The largest whole number that every JSON reader holds exactly.
MAX_NUMBER: Final = 2**53
#: Pixels across or down in a sprite that a level carries, and bytes in its PNG file.
MAX_SPRITE_SIDE: Final = 256
MAX_SPRITE_BYTES: Final = 2**19
MAX_DEFINITIONS: Final = 1_000
#: Cells of a goal of which only a part wins.
MAX_GOAL_PARTS: Final = 10_000

MAX_FILE_BYTES: Final = 64 * 2**20
#: A .lvl file, which is usually 1,400.
MAX_LVL_BYTES: Final = 2**18
#: Lists and objects in a JSON file, and elements in an XML file. They cost far more memory than bytes.
MAX_NODES: Final = 3_000_000
MAX_ELEMENTS: Final = 500_000
MAX_NESTING: Final = 32
MAX_LEVELS: Final = 10_000
#: In a Tiled map: the cells in all its layers together, its tilesets, and the bytes in all external ones.
MAX_FILE_CELLS: Final = 2**23
MAX_TILESETS: Final = 32
MAX_TILESET_BYTES: Final = 4 * 2**20
#: A mapping's file or an undercroft.toml; the names in a mapping, and the different values in a grid.
MAX_TOML_BYTES: Final = 2**20
MAX_MAPPED_NAMES: Final = 100_000
