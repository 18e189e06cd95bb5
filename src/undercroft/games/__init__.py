"""The two games. Nothing outside this folder names a monster, an item, an area or a feature."""

from pathlib import Path
from typing import Final

#: A small pack for both games, which `undercroft pack new` copies.
STARTER_FOLDER: Final = Path(__file__).parent / "starter_pack"
#: The smallest that inherits nothing, for `undercroft pack new --blank`.
BLANK_FOLDER: Final = Path(__file__).parent / "blank_pack"
