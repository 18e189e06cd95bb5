"""Destroying tiles, and all that follows: gold from veins, things set free, props that fall, draining."""

from typing import Final

from undercroft.games.caves.play.traits import ANY_ROLE, BURIED, ON_UNDERMINED
from undercroft.games.caves.play.world import World
from undercroft.games.caves.tiles import CAVE_TILES
from undercroft.model.parts import TILE, Point
from undercroft.platformer.flags import CLIMBABLE, LIQUID, SOLID, STICKY

AIR: Final = CAVE_TILES.id("air")
#: Tiles that go with the block under them.
STACKED: Final = ("spikes", "spring_trap", "spear_trap_top", "spear_trap_bottom", "tree_trunk", "tree_top")
TREE: Final = ("tree_trunk", "tree_top")
FOLIAGE: Final = ("leaves", "branch")
#: Liquid never drains from this row down, or from the rows under a lake's top.
DEEP_ROW, LAKE_DEPTH = 32, 10


def centre_of(column: int, row: int) -> Point:
    return column * TILE + TILE // 2, row * TILE + TILE // 2


def cells_near(world: World, x: int, y: int, reach: int) -> list[Point]:
    """The level's cells that have some part nearer than this to a point."""
    top, bottom = max(0, (y - reach) // TILE), min(world.terrain.height, (y + reach) // TILE + 1)
    left, right = max(0, (x - reach) // TILE), min(world.terrain.width, (x + reach) // TILE + 1)
    return [
        (column, row)
        for row in range(top, bottom)
        for column in range(left, right)
        if _gap(x, column) ** 2 + _gap(y, row) ** 2 < reach * reach
    ]


def _gap(pixel: int, cell: int) -> int:
    return max(0, cell * TILE - pixel, pixel - (cell + 1) * TILE)


def is_breakable(world: World, column: int, row: int) -> bool:
    terrain = world.terrain
    if not (0 <= column < terrain.width and 0 <= row < terrain.height and terrain.at(column, row) & SOLID):
        return False
    return not world.level.tileset.table("indestructible")[terrain.cells[row * terrain.width + column]]


def destroy_tile(world: World, column: int, row: int) -> bool:
    """Destroy a solid tile. False if there is none there that can be."""
    if not is_breakable(world, column, row):
        return False
    doomed = [(column, row)]
    while doomed:
        column, row = doomed.pop()
        name = world.tile_name(column, row)
        _clear(world, column, row, name)
        if world.tile_name(column, row - 1) in STACKED:
            doomed.append((column, row - 1))
        for side in (-1, 1) if name in TREE else ():
            held_up = world.tile_name(column + 2 * side, row) in TREE
            if world.tile_name(column + side, row) in FOLIAGE and not held_up:
                doomed.append((column + side, row))
    return True


def _clear(world: World, column: int, row: int, name: str) -> None:
    terrain = world.terrain
    tile = world.level.tileset.by_id[terrain.cells[row * terrain.width + column]]
    x, y = centre_of(column, row)
    terrain.put(column, row, AIR)
    world.leaking = True
    world.emit("dig", x, y, tile.name)
    if "vein" in tile.flags:
        rich = "rich" in name or name == "gold_stone"
        for kind in ("gold_chunk",) * 3 + ("gold_nugget",) * rich:
            world.spawn(kind, x, y, world.rng.between(-200, 200), -world.rng.between(100, 300))
    for thing in world.candidates(x - TILE // 2, y - TILE // 2, x + TILE // 2, y + TILE // 2, BURIED)[:]:
        if thing.buried and not thing.gone and thing.x // TILE == column and thing.y // TILE == row:
            world.notice(thing).buried = False
            thing.behaviour.unearth(thing, world)
    for thing in world.within(x - TILE, y - TILE, x + TILE, y + TILE, ANY_ROLE):
        if thing.hooks & ON_UNDERMINED and not thing.gone:
            thing.behaviour.undermined(thing, world, column, row)


def drain(world: World) -> None:
    """Remove all liquid that has an open side or bottom, until none has."""
    world.leaking = False
    terrain, level = world.terrain, world.level
    deep = level.height - LAKE_DEPTH if "flooded" in level.features else max(DEEP_ROW, level.height - 2)
    if level.rules.boss:
        return
    suspects = [
        (column, row)
        for row in range(min(deep, terrain.height))
        for column in range(terrain.width)
        if terrain.low[row * terrain.width + column] & LIQUID
    ]
    while suspects:
        column, row = suspects.pop()
        flags = terrain.at(column, row)
        if flags & LIQUID and _leaks(world, column, row):
            x, y = centre_of(column, row)
            world.emit("drain", x, y, world.tile_name(column, row))
            terrain.put(column, row, AIR)
            terrain.add(column, row, flags & (STICKY | CLIMBABLE))
            suspects += [(column - 1, row), (column + 1, row), (column, row - 1)]


def _leaks(world: World, column: int, row: int) -> bool:
    walled = _holds_in(world, column - 1, row) and _holds_in(world, column + 1, row)
    return not (walled and _holds_in(world, column, row + 1))


def _holds_in(world: World, column: int, row: int) -> bool:
    return world.terrain.at(column, row) & (SOLID | LIQUID) != 0
