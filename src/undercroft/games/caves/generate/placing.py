"""Put what a roll gave on its spot. Most things are a plain entity; the rest are built here."""

from collections.abc import Callable
from typing import Final

from undercroft.core.rng import Rng
from undercroft.games.caves.generate.cave import BURIED, CREATURE, FIXTURE, LOOT, SHOP, START, Cave
from undercroft.games.caves.generate.spots import SPOTS, has_line_of_fire
from undercroft.games.caves.pack.rows import Roll
from undercroft.games.caves.tiles import CAVE_TILES
from undercroft.packs.chances import Links

_tile: Final = CAVE_TILES.id

#: What lies under an unmarked grave.
GRAVE_GOODS: Final = Links("gold_nugget 1/2 > sapphire 1/4 > emerald 1/6 > ruby 1/8").bind(1)


def place(cave: Cave, name: str, cell: int, roll: Roll, rng: Rng) -> bool:
    """False if there is no room for it after all."""
    if name in _BUILDERS:
        _BUILDERS[name](cave, cell, rng)
        return True
    kind = cave.kinds.get(name)
    if name in _STANDING_TRAPS and cave.tile(cell):
        return False  # it would take a bite out of a ladder or a tree
    if kind is None or name in _STANDING_TRAPS:
        cave.obstruct(cell, cave.tiles.id(name))
        return True
    if roll.clear or kind.size != (1, 1):
        width, height = roll.clear or kind.size
        hangs = SPOTS[roll.spot].among == "ceilings"
        if not _make_room(cave, cell if hangs else cell - (height - 1) * cave.width, width, height, roll):
            return False
        cell -= 0 if hangs else (kind.size[1] - 1) * cave.width
    cave.add(name, cell, roll.properties)
    if name == "giant_spider":
        _spin_web(cave, cell + cave.width, rng)
        _spin_web(cave, cell + cave.width + 1, rng)
    return True


def _make_room(cave: Cave, corner: int, width: int, height: int, roll: Roll) -> bool:
    barred = FIXTURE | CREATURE | SHOP | (START if roll.spares_start else 0)
    cells = [corner + cave.cell(x, y) for y in range(height) for x in range(width)]
    if any(cell >= cave.size or cave.is_solid(cell) or cave.noted(cell, barred) for cell in cells):
        return False
    for cell in cells:
        cave.note(cell, CREATURE)
    return True


def _spin_web(cave: Cave, cell: int, rng: Rng) -> None:
    cave.obstacles.append((cell, cave.tile(cell), cave.add("web", cell, {})))
    cave.note(cell, LOOT)


def _scatter_bones(cave: Cave, cell: int, rng: Rng) -> None:
    if rng.one_in(8):
        cave.add("skeleton", cell, {"asleep": True})
    else:
        cave.add("bones", cell, {})
        cave.add("skull", cell, {})


def _dig_grave(cave: Cave, cell: int, rng: Rng) -> None:
    plot = cell + cave.width
    empty = not cave.noted(plot, BURIED)
    marked = rng.one_in(40) and empty and _tile("marked_grave") not in cave.cells
    cave.obstruct(cell, _tile("marked_grave" if marked else "grave"))
    if empty and (goods := "shotgun" if marked else GRAVE_GOODS.roll(rng)):
        cave.bury(goods, plot)
    if not cave.is_solid(cell - cave.width):
        cave.floors.append(cell - cave.width)


def _set_spear_trap(cave: Cave, cell: int, rng: Rng) -> None:
    cave.obstruct(cell, _tile("spear_trap_top"))
    cave.obstruct(cell + cave.width, _tile("spear_trap_bottom"))
    cave.note(cell + cave.width, CREATURE)


def _set_arrow_trap(cave: Cave, cell: int, rng: Rng) -> None:
    cave.obstruct(cell, _tile("arrow_trap_left" if has_line_of_fire(cave, cell, -1) else "arrow_trap_right"))


_STANDING_TRAPS: Final = ("spikes", "spring_trap", "smash_trap")
_BUILDERS: Final[dict[str, Callable[[Cave, int, Rng], None]]] = {
    "web": _spin_web,
    "bones": _scatter_bones,
    "grave": _dig_grave,
    "spear_trap": _set_spear_trap,
    "arrow_trap": _set_arrow_trap,
}
