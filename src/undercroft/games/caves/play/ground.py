"""A cave's terrain: its tiles, with the webs, traps and doors that its entities add.

The game and the prover both lay it from here, so they agree on what stands in the way and on what wins.
"""

from collections.abc import Collection
from typing import Final

from undercroft.games.caves.tiles import CAVE_TILES
from undercroft.games.caves.traps import TILES_OF_TRAP
from undercroft.model.level import Level
from undercroft.model.parts import Entity, Point
from undercroft.platformer.flags import EXIT, SOLID
from undercroft.platformer.ground import lay_rules, lay_terrain
from undercroft.platformer.terrain import Terrain

#: By kind: the tiles that it may stand on. The first is laid if there is none.
BODIES: Final = {**TILES_OF_TRAP, "altar": ("altar",)}

_AIR: Final = CAVE_TILES.id("air")
_NEEDS_GROUND: Final = CAVE_TILES.table_of("tree_trunk", "spear_trap_top", "spear_trap_bottom", "spring_trap")
_NEEDS_TREE: Final = CAVE_TILES.table_of("leaves", "branch")
_TREE: Final = CAVE_TILES.table_of("tree_trunk", "tree_top")

#: The kinds of door that need only to be dug out.
UNLOCKED: Final = ("hidden_door", "moai_door")
#: The kinds that wait for a fight, of which a peaceful game has none.
GUARDED: Final = ("final_door",)


def terrain_of(level: Level) -> Terrain:
    """A level's terrain. Its `exit` is a way out whatever the tile, unless it is the closed final door."""
    terrain = lay_terrain(level.width, level.height, level.cells, level.tileset, places_of(level, "web"))
    if level.rules.lay_trap_tiles:
        lay_bodies(level, terrain)
    # Maps drawn elsewhere may hang a branch in mid-air if they like.
    if level.rules.classic:
        break_unsupported(terrain)
    if level.exit is not None and level.exit not in places_of(level, "final_door"):
        terrain.add(*level.exit, EXIT)
    lay_rules(terrain, level.rules, level.tileset)
    terrain.changed.clear()
    return terrain


def places_of(level: Level, kind: str) -> list[Point]:
    """The cell of every entity of a built-in kind, or of a pack's kind that acts as it."""
    kinds = {kind, *(name for name, made in level.definitions.items() if made.behaviour == kind)}
    return [(entity.x, entity.y) for entity in level.entities if entity.kind in kinds]


def acts_as(level: Level, name: str) -> str:
    """The built-in kind or tile that a name stands for."""
    definition = level.definitions.get(name)
    return definition.behaviour if definition and definition.behaviour else name


def names_for(level: Level, built_in: Collection[str]) -> set[str]:
    """Every name that stands for one of these built-in kinds or tiles."""
    if not level.definitions:
        return set(built_in)
    return {name for name in (*built_in, *level.definitions) if acts_as(level, name) in built_in}


def lay_bodies(level: Level, terrain: Terrain) -> None:
    """Give its tiles to each trap and altar that has none: in a level drawn by hand, the entity is enough."""
    tiles, kinds = level.tileset, names_for(level, BODIES)
    for entity in level.entities:
        if entity.kind in kinds:
            body = BODIES[acts_as(level, entity.kind)]
            here = tiles.by_id[terrain.cells[entity.y * terrain.width + entity.x]]
            if acts_as(level, here.name) not in body:
                for x, y, name in _parts(entity, body[0], terrain):
                    terrain.put(x, y, tiles.id(name))


def _parts(entity: Entity, tile: str, terrain: Terrain) -> list[tuple[int, int, str]]:
    x, y = entity.x, entity.y
    if tile in ("spikes", "spring_trap"):
        return [] if terrain.at(x, y) & SOLID else [(x, y, tile)]
    if tile == "altar":
        return [(x, y, tile), (x + 1, y, tile)]
    if tile == "arrow_trap_left":
        facing = entity.properties.get("facing", "right" if terrain.at(x - 1, y) & SOLID else "left")
        return [(x, y, "arrow_trap_right" if facing == "right" else tile)]
    # A spear trap has a lower half, unless it stands straight on the floor.
    on_the_floor = all(terrain.at(x + side, y + 1) & SOLID for side in (-1, 0, 1))
    if tile == "spear_trap_top" and not on_the_floor:
        return [(x, y, tile), (x, y + 1, "spear_trap_bottom")]
    return [(x, y, tile)]


def break_unsupported(terrain: Terrain) -> None:
    """Remove what breaks at once in a Spelunky Classic custom level, because nothing holds it up.

    That is trunks and traps with no solid under them, then leaves and branches that no tree holds.
    """
    width, cells = terrain.width, terrain.cells
    for y in reversed(range(terrain.height)):
        for x in range(width):
            if _NEEDS_GROUND[cells[y * width + x]] and not terrain.at(x, y + 1) & SOLID:
                terrain.put(x, y, _AIR)
        row = cells[y * width : (y + 1) * width]
        for x in range(width):
            if _NEEDS_TREE[row[x]] and not (_reaches_tree(row[x:]) or _reaches_tree(row[x::-1])):
                terrain.put(x, y, _AIR)


def _reaches_tree(tiles: bytearray) -> bool:
    return next((bool(_TREE[tile]) for tile in tiles if not _NEEDS_TREE[tile]), False)


def starts_open(kind: str, buried: bool, peaceful: bool) -> bool:
    return peaceful if kind in GUARDED else kind in UNLOCKED and not buried


def open_doors(level: Level, terrain: Terrain, peaceful: bool) -> list[Point]:
    """The cells of the door entities that can be left by from the first step."""
    cells, doors = [], names_for(level, (*UNLOCKED, *GUARDED))
    for entity in () if level.rules.goal else level.entities:
        if entity.kind in doors:
            buried = terrain.at(entity.x, entity.y) & SOLID and entity.properties.get("buried")
            if starts_open(acts_as(level, entity.kind), bool(buried), peaceful):
                cells.append((entity.x, entity.y))
    return cells
