"""The sorts of place that a roll can be made for. Each test takes the cell where the thing would go."""

from collections.abc import Callable
from typing import Final, Literal, NamedTuple

from undercroft.games.caves.generate.cave import BURIED, CREATURE, FIXTURE, LOOT, NO_SPEAR, Cave
from undercroft.games.caves.pack.room_files import ROOM_HEIGHT, ROOM_WIDTH
from undercroft.games.caves.tiles import CAVE_TILES

AIR: Final = CAVE_TILES.id("air")
BEDROCK: Final = CAVE_TILES.id("bedrock")
EARTH: Final = CAVE_TILES.id("earth")
ICE: Final = CAVE_TILES.id("ice")
MASONRY: Final = CAVE_TILES.id("masonry")
SPIKES: Final = CAVE_TILES.id("spikes")
SPRING: Final = CAVE_TILES.id("spring_trap")
VINE: Final = CAVE_TILES.id("vine")
VINE_TOP: Final = CAVE_TILES.id("vine_top")
WATER: Final = CAVE_TILES.id("water")


def floor(cave: Cave, cell: int) -> bool:
    return not cave.is_solid(cell) and not cave.deadly[cave.tile(cell)]


def dry_floor(cave: Cave, cell: int) -> bool:
    return floor(cave, cell) and not cave.is_liquid(cell)


def wet_floor(cave: Cave, cell: int) -> bool:
    return floor(cave, cell) and cave.is_liquid(cell)


def raised_dry_floor(cave: Cave, cell: int) -> bool:
    """Not on a room's bottom row."""
    return dry_floor(cave, cell) and (cell // cave.width + 1) % ROOM_HEIGHT != 0


def thick_floor(cave: Cave, cell: int) -> bool:
    """On a block that nothing could hang from."""
    return floor(cave, cell) and not ceiling(cave, cell + 2 * cave.width)


def far_floor(cave: Cave, cell: int) -> bool:
    far = not cave.within(cell + cave.width, cave.entrance, 4)
    return far and floor(cave, cell) and cave.tile(cell) != SPIKES


def ceiling(cave: Cave, cell: int) -> bool:
    above_last_rows = cell // cave.width < cave.height - 3
    return above_last_rows and _is_clear(cave, cell) and _is_clear(cave, cell + cave.width)


def grave_site(cave: Cave, cell: int) -> bool:
    block = cell + cave.width
    on_earth = cave.natural[cave.tile(block)] == EARTH and not cave.noted(block, FIXTURE)
    return on_earth and cave.tile(cell) == AIR and not _on_seam(cave, cell)


def torch_site(cave: Cave, cell: int) -> bool:
    return cave.tile(cell) == AIR and _could_bear_spear(cave, cell)


def spear_site(cave: Cave, cell: int) -> bool:
    if _on_seam(cave, cell) or cave.noted(cell, NO_SPEAR) or cave.noted(cell + cave.width, BURIED):
        return False
    return (cave.tile(cell) == AIR or cave.tile(cell) == WATER) and _could_bear_spear(cave, cell)


def open_spear_site(cave: Cave, cell: int) -> bool:
    """Unless both cells diagonally above the trap's top are solid."""
    above = cell - cave.width
    return spear_site(cave, cell) and not (cave.is_solid(above - 1) and cave.is_solid(above + 1))


def spring_site(cave: Cave, cell: int) -> bool:
    block = cave.tile(cell + cave.width)
    if cave.natural[block] != block or block == ICE or cave.tile(cell) != AIR:
        return False
    for height in range(1, 4):
        if cave.is_solid(cell - height * cave.width):
            return False
    return far_floor(cave, cell) and not cave.within(cell + cave.width, cave.exit, 4)


def arrow_site(cave: Cave, cell: int) -> bool:
    if cave.tile(cell) != MASONRY or cave.within(cell, cave.entrance, 3):
        return False
    if cell // cave.width == cave.entrance // cave.width and cave.within(cell, cave.entrance, 8):
        return False
    return has_line_of_fire(cave, cell, -1) or has_line_of_fire(cave, cell, 1)


def has_line_of_fire(cave: Cave, cell: int, facing: int) -> bool:
    """Backed by a solid that is no trap, with 2 clear cells to the left or 3 to the right."""
    if not cave.is_solid(cell - facing) or cave.noted(cell - facing, CREATURE):
        return False
    if cave.is_solid(cell + facing) or cave.is_solid(cell + 2 * facing):
        return False
    return facing < 0 or not cave.is_solid(cell + 3)


def loose_masonry(cave: Cave, cell: int) -> bool:
    under = cave.tile(cell + cave.width)
    if cave.tile(cell) != MASONRY or not (cave.natural[under] or under == BEDROCK):
        return False
    return not (cave.deadly[cave.tile(cell - 1)] or cave.deadly[cave.tile(cell + 1)])


def treasure(cave: Cave, cell: int) -> bool:
    return floor(cave, cell) and cave.tile(cell) != SPIKES and cave.tile(cell) != SPRING


def alcove(cave: Cave, cell: int) -> bool:
    """Solid directly above, and on at least one side."""
    walled = cave.is_solid(cell - 1) or cave.is_solid(cell + 1)
    return walled and cave.is_solid(cell - cave.width) and treasure(cave, cell)


def dry_alcove(cave: Cave, cell: int) -> bool:
    return alcove(cave, cell) and not cave.is_liquid(cell)


def slot(cave: Cave, cell: int) -> bool:
    """Solid on both sides, and open above."""
    walled = cave.is_solid(cell - 1) and cave.is_solid(cell + 1)
    return walled and not cave.is_solid(cell - cave.width) and treasure(cave, cell)


def open_ground(cave: Cave, cell: int) -> bool:
    return treasure(cave, cell) and not alcove(cave, cell) and not slot(cave, cell)


def vine(cave: Cave, cell: int) -> bool:
    return cave.tile(cell) == VINE or cave.tile(cell) == VINE_TOP


def water(cave: Cave, cell: int) -> bool:
    return cave.tile(cell) == WATER


def lava_surface(cave: Cave, cell: int) -> bool:
    return cave.is_liquid(cell) and cave.deadly[cave.tile(cell)] != 0 and _is_clear(cave, cell - cave.width)


def _is_clear(cave: Cave, cell: int) -> bool:
    return not cave.is_solid(cell) and not cave.is_liquid(cell)


def _on_seam(cave: Cave, cell: int) -> bool:
    """In either of the two columns where rooms meet."""
    x = cell % cave.width
    return 1 < x < cave.width - 2 and x % ROOM_WIDTH <= 1


def _could_bear_spear(cave: Cave, cell: int) -> bool:
    block = cell + cave.width
    if not (cave.natural[cave.tile(block)] or cave.tile(block) == MASONRY) or cave.noted(block, FIXTURE):
        return False
    if cave.is_solid(cell - cave.width) or not cave.is_solid(block + cave.width):
        return False
    return not (cave.is_solid(block - 1) and cave.is_solid(block + 1)) and not cave.within(
        block, cave.entrance, 4
    )


class Spot(NamedTuple):
    #: The list of the cave's scan that such places are found in.
    among: Literal["floors", "ceilings", "blocks", "fillings"]
    fits: Callable[[Cave, int], bool]
    #: The note that a result leaves on its cell, which keeps others of its sort away.
    claims: int = CREATURE


SPOTS: Final = {
    "floor": Spot("floors", floor),
    "dry_floor": Spot("floors", dry_floor),
    "wet_floor": Spot("floors", wet_floor),
    "raised_dry_floor": Spot("floors", raised_dry_floor),
    "thick_floor": Spot("floors", thick_floor),
    "far_floor": Spot("floors", far_floor),
    "ceiling": Spot("ceilings", ceiling),
    "grave_site": Spot("floors", grave_site),
    "torch_site": Spot("floors", torch_site),
    "spear_site": Spot("floors", spear_site),
    "open_spear_site": Spot("floors", open_spear_site),
    "spring_site": Spot("floors", spring_site),
    "arrow_site": Spot("blocks", arrow_site),
    "loose_masonry": Spot("blocks", loose_masonry),
    "treasure": Spot("floors", treasure, LOOT),
    "alcove": Spot("floors", alcove, LOOT),
    "dry_alcove": Spot("floors", dry_alcove, LOOT),
    "slot": Spot("floors", slot, LOOT),
    "open": Spot("floors", open_ground, LOOT),
    "vine": Spot("fillings", vine),
    "water": Spot("fillings", water),
    "lava_surface": Spot("fillings", lava_surface),
}
