"""Dungeon floors drawn as text, in the tiles' own glyphs."""

from tests.drawing import drawn_level
from undercroft.games.dungeon.style import DUNGEON

KINDS = DUNGEON.kinds
ROOM = "##### #...# #...# #...# #####"


def scene(text, *entities, **fields):
    return drawn_level("dungeon", text, entrance=(1, 1), exit=None, entities=entities, **fields)
