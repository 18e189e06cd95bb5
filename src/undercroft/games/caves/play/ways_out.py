"""Which doors end a level. The game and the prover both open them from here, so they agree on what wins."""

from typing import Final

from undercroft.games.caves.play.trap_tiles import acts_as
from undercroft.model.level import Level
from undercroft.model.parts import Point
from undercroft.platformer.flags import SOLID
from undercroft.platformer.terrain import Terrain

#: The kinds of door that need only to be dug out.
UNLOCKED: Final = ("hidden_door", "moai_door")
#: The kinds that wait for a fight, of which a peaceful game has none.
GUARDED: Final = ("final_door",)


def starts_open(kind: str, buried: bool, peaceful: bool) -> bool:
    return peaceful if kind in GUARDED else kind in UNLOCKED and not buried


def open_doors(level: Level, terrain: Terrain, peaceful: bool) -> list[Point]:
    """The cells of the door entities that can be left by from the first step."""
    cells = []
    for entity in level.entities:
        if (kind := acts_as(level, entity.kind)) in UNLOCKED or kind in GUARDED:
            buried = terrain.at(entity.x, entity.y) & SOLID and entity.properties.get("buried")
            if starts_open(kind, bool(buried), peaceful):
                cells.append((entity.x, entity.y))
    return cells
