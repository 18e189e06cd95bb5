"""A trap in the caves is a tile and an entity. This table pairs them, for generating, play and files."""

from typing import Final, NamedTuple

from undercroft.model.frozen import FrozenDict


class TrapTile(NamedTuple):
    #: The kind of its entity.
    kind: str
    #: That entity's `facing`, if it has one.
    facing: str = ""
    #: Whether it has moving parts. Those are things in play, and glow on a dark level.
    has_works: bool = True
    #: A lower half has works of its own, but shares the entity of the tile over it.
    is_lower_half: bool = False


#: By the tile's name. A kind's first tile is its usual one.
TRAP_TILES: Final = FrozenDict(
    {
        "spikes": TrapTile("spikes", has_works=False),
        "spring_trap": TrapTile("spring_trap", has_works=False),
        "arrow_trap_left": TrapTile("arrow_trap", "left"),
        "arrow_trap_right": TrapTile("arrow_trap", "right"),
        "spear_trap_top": TrapTile("spear_trap"),
        "spear_trap_bottom": TrapTile("spear_trap", is_lower_half=True),
        "smash_trap": TrapTile("smash_trap"),
    }
)
#: By kind of trap, its tiles.
TILES_OF_TRAP: Final = FrozenDict(
    {
        kind: tuple(tile for tile, trap in TRAP_TILES.items() if trap.kind == kind)
        for kind, *_ in TRAP_TILES.values()
    }
)
LOWER_HALVES: Final = FrozenDict({it.kind: tile for tile, it in TRAP_TILES.items() if it.is_lower_half})
