"""The caves' own sorts of place for a roll. Each test takes the cell where the thing would go."""

from typing import Final

from undercroft.games.caves.tiles import (
    AIR,
    BEDROCK,
    EARTH,
    ICE,
    MASONRY,
    SPIKES,
    SPRING,
    VINE,
    VINE_TOP,
    WATER,
)
from undercroft.platformer.generate.draft import BURIED, CREATURE, FIXTURE, LOOT, NO_TRAP, LevelDraft
from undercroft.platformer.generate.spots import PLAIN_SPOTS, Spot


def far_floor(cave: LevelDraft, cell: int) -> bool:
    far = not cave.within(cell + cave.width, cave.entrance, 4)
    return far and cave.is_floor(cell) and cave.tile(cell) != SPIKES


def grave_site(cave: LevelDraft, cell: int) -> bool:
    block = cell + cave.width
    on_earth = cave.natural[cave.tile(block)] == EARTH and not cave.noted(block, FIXTURE)
    return on_earth and cave.tile(cell) == AIR and not _on_seam(cave, cell)


def torch_site(cave: LevelDraft, cell: int) -> bool:
    return cave.tile(cell) == AIR and _could_bear_spear(cave, cell)


def spear_site(cave: LevelDraft, cell: int) -> bool:
    if _on_seam(cave, cell) or cave.noted(cell, NO_TRAP) or cave.noted(cell + cave.width, BURIED):
        return False
    return (cave.tile(cell) == AIR or cave.tile(cell) == WATER) and _could_bear_spear(cave, cell)


def open_spear_site(cave: LevelDraft, cell: int) -> bool:
    """Unless both cells diagonally above the trap's top are solid."""
    above = cell - cave.width
    return spear_site(cave, cell) and not (cave.is_solid(above - 1) and cave.is_solid(above + 1))


def spring_site(cave: LevelDraft, cell: int) -> bool:
    block = cave.tile(cell + cave.width)
    if cave.natural[block] != block or block == ICE or cave.tile(cell) != AIR:
        return False
    for height in range(1, 4):
        if cave.is_solid(cell - height * cave.width):
            return False
    return far_floor(cave, cell) and not cave.within(cell + cave.width, cave.exit, 4)


def arrow_site(cave: LevelDraft, cell: int) -> bool:
    if cave.tile(cell) != MASONRY or cave.within(cell, cave.entrance, 3):
        return False
    if cell // cave.width == cave.entrance // cave.width and cave.within(cell, cave.entrance, 8):
        return False
    return has_line_of_fire(cave, cell, -1) or has_line_of_fire(cave, cell, 1)


def has_line_of_fire(cave: LevelDraft, cell: int, facing: int) -> bool:
    """Backed by a solid that is no trap, with 2 clear cells to the left or 3 to the right."""
    if not cave.is_solid(cell - facing) or cave.noted(cell - facing, CREATURE):
        return False
    if cave.is_solid(cell + facing) or cave.is_solid(cell + 2 * facing):
        return False
    return facing < 0 or not cave.is_solid(cell + 3)


def loose_masonry(cave: LevelDraft, cell: int) -> bool:
    under = cave.tile(cell + cave.width)
    if cave.tile(cell) != MASONRY or not (cave.natural[under] or under == BEDROCK):
        return False
    return not (cave.deadly[cave.tile(cell - 1)] or cave.deadly[cave.tile(cell + 1)])


def treasure(cave: LevelDraft, cell: int) -> bool:
    return cave.is_floor(cell) and cave.tile(cell) != SPIKES and cave.tile(cell) != SPRING


def alcove(cave: LevelDraft, cell: int) -> bool:
    """Solid directly above, and on at least one side."""
    walled = cave.is_solid(cell - 1) or cave.is_solid(cell + 1)
    return walled and cave.is_solid(cell - cave.width) and treasure(cave, cell)


def dry_alcove(cave: LevelDraft, cell: int) -> bool:
    return alcove(cave, cell) and not cave.is_liquid(cell)


def slot(cave: LevelDraft, cell: int) -> bool:
    """Solid on both sides, and open above."""
    walled = cave.is_solid(cell - 1) and cave.is_solid(cell + 1)
    return walled and not cave.is_solid(cell - cave.width) and treasure(cave, cell)


def open_ground(cave: LevelDraft, cell: int) -> bool:
    return treasure(cave, cell) and not alcove(cave, cell) and not slot(cave, cell)


def vine(cave: LevelDraft, cell: int) -> bool:
    return cave.tile(cell) == VINE or cave.tile(cell) == VINE_TOP


def water(cave: LevelDraft, cell: int) -> bool:
    return cave.tile(cell) == WATER


def lava_surface(cave: LevelDraft, cell: int) -> bool:
    return cave.is_liquid(cell) and cave.deadly[cave.tile(cell)] != 0 and cave.is_clear(cell - cave.width)


def _on_seam(cave: LevelDraft, cell: int) -> bool:
    """In either of the two columns where rooms meet."""
    x = cell % cave.width
    return 1 < x < cave.width - 2 and x % cave.room_width <= 1


def _could_bear_spear(cave: LevelDraft, cell: int) -> bool:
    block = cell + cave.width
    if not (cave.natural[cave.tile(block)] or cave.tile(block) == MASONRY) or cave.noted(block, FIXTURE):
        return False
    if cave.is_solid(cell - cave.width) or not cave.is_solid(block + cave.width):
        return False
    return not (cave.is_solid(block - 1) and cave.is_solid(block + 1)) and not cave.within(
        block, cave.entrance, 4
    )


SPOTS: Final = {
    **PLAIN_SPOTS,
    "far_floor": Spot("floors", far_floor),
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
