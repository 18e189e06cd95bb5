"""From tiles and cells to what the movement kernels take: a terrain, and a body on it."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product
from typing import Final

from undercroft.model.hero import Hero
from undercroft.model.level import Level
from undercroft.model.parts import TILE, Point
from undercroft.model.rules import Rules
from undercroft.model.tiles import TILE_IDS, TileSet
from undercroft.platformer import flags
from undercroft.platformer.body import Body
from undercroft.platformer.hero_body import HeroBody
from undercroft.platformer.physics import physics_of
from undercroft.platformer.terrain import Terrain, flag_table

_BITS: Final = {
    "solid": flags.SOLID,
    "platform": flags.PLATFORM,
    "climbable": flags.CLIMBABLE,
    "liquid": flags.LIQUID,
    "deadly": flags.DEADLY,
    "spiked": flags.SPIKED,
    "springy": flags.SPRINGY,
    "slippery": flags.SLIPPERY,
    "pushable": flags.PUSHABLE,
    "falling": flags.FALLING,
    "fragile": flags.FRAGILE,
    "clingable": flags.CLINGABLE,
}
_IS_EXIT: Final = bytes(high << 8 & flags.EXIT != 0 for high in range(256))


@lru_cache(maxsize=8)
def _movement_table(tiles: TileSet) -> bytes:
    """How each tile of a set acts on a body, in the form that `Terrain` takes."""
    bits = [0] * TILE_IDS
    for tile in tiles.by_id.values():
        bits[tile.id] = sum({_BITS.get(flag, 0) for flag in tile.flags})
        if "solid" not in tile.flags:
            bits[tile.id] &= ~(flags.PUSHABLE | flags.FALLING | flags.FRAGILE)
    bits[tiles.id("exit")] |= flags.EXIT
    return flag_table(bits)


def lay_terrain(
    width: int, height: int, cells: bytes | bytearray, tiles: TileSet, sticky: Iterable[Point] = ()
) -> Terrain:
    """The terrain of these tile ids and sticky cells, as it is before the first step."""
    terrain = Terrain(width, height, cells, _movement_table(tiles))
    terrain.loosen_unsupported()
    for x, y in sticky:
        terrain.add(x, y, flags.STICKY)
    terrain.changed.clear()
    return terrain


def lay_exits(terrain: Terrain, cells: Iterable[Point]) -> None:
    for x, y in cells:
        terrain.add(x, y, flags.EXIT)


def lay_rules(terrain: Terrain, rules: Rules, tiles: TileSet) -> None:
    """Give a terrain a level's edges, shapes and goal. With a goal, no exit is a way out."""
    terrain.set_edges(rules.open_top, rules.wrap)
    if rules.touch_kills:
        terrain.kill_by_touch()
    if shapes := {
        tiles.by_name[name].id: rows for name, rows in rules.shapes.items() if name in tiles.by_name
    }:
        terrain.set_shapes(shapes)
    if rules.goal:
        for cell in cells_marked(terrain.high.translate(_IS_EXIT), terrain.width):
            terrain.remove(*cell, flags.EXIT)
        for cell in rules.goal:
            terrain.add_goal(*cell)
        terrain.narrow_goal(rules.goal_parts)


def body_at(cell: Point, hero: Hero | None = None, terrain: Terrain | None = None) -> Body:
    """A player with no gear, at rest in the middle of a cell, with his feet on its floor.

    If he does not fit there in the `terrain`, he is at the nearest place by that cell where he does.
    """
    return _body_on((cell[0] * TILE + TILE // 2, cell[1] * TILE + TILE - 1), hero, terrain, is_exact=False)


def starting_body(level: Level, terrain: Terrain) -> Body:
    """Its hero, at its entrance."""
    feet, hero = level.rules.feet, level.rules.hero
    if feet is None or (feet[0] // TILE, feet[1] // TILE) != level.entrance:
        return body_at(level.entrance, hero, terrain)
    return _body_on(feet, hero, terrain, is_exact=True)


def _body_on(feet: Point, hero: Hero | None, terrain: Terrain | None, is_exact: bool) -> Body:
    """From an exact place, he is never moved to the far side of anything."""
    body = Body(*feet) if hero is None else HeroBody(*feet, physics_of(hero))
    x, y = feet[0], feet[1] - body.to_bottom
    body.y = y
    # The cave game's own hero is buried by a solid at the entrance, and stays so.
    if terrain is not None and (hero or terrain.shapes or is_exact) and not body.fits(terrain, x, y):
        across = range(-body.to_right - TILE // 2, body.to_left + TILE // 2)
        # Up is for a start inside a slope; down, for one under a ceiling.
        height = body.to_top + body.to_bottom + 1
        shifts = product(across, range(1 - TILE, height if is_exact else max(1, height + 1 - TILE)))
        for dx, dy in sorted(shifts, key=lambda shift: (abs(shift[0]) + abs(shift[1]), shift)):
            if body.fits(terrain, x + dx, y + dy) and not (is_exact and _is_parted(terrain, body, dx, dy)):
                body.x, body.y = (x + dx) % (terrain.width * TILE), y + dy
                break
    if isinstance(body, HeroBody):
        body.fall_from = body.y
    return body


def _is_parted(terrain: Terrain, body: Body, dx: int, dy: int) -> bool:
    """Whether anything solid or deadly would lie between him and where his feet are, were he moved."""
    x, y = body.x, body.y + body.to_bottom
    near_x, near_y = min(max(x, x + dx - body.to_left), x + dx + body.to_right), min(y, y + dy)
    between = terrain.touching(min(x, near_x), near_y, max(x, near_x), y)
    return bool(between & (flags.SOLID | flags.DEADLY))


def cells_marked(marks: bytes | bytearray, width: int, mark: int = 1) -> Iterator[Point]:
    """The cells of a map, row after row, that hold a mark."""
    at = marks.find(mark)
    while at >= 0:
        yield at % width, at // width
        at = marks.find(mark, at + 1)
