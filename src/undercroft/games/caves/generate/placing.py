"""Put what a roll gave on its spot. Most things are a plain entity; the rest are built here."""

from collections.abc import Callable
from typing import Final

from undercroft.core.rng import Rng
from undercroft.games.caves.pack.spots import SPOTS, has_line_of_fire
from undercroft.games.caves.tiles import CAVE_TILES
from undercroft.packs.chances import Links
from undercroft.platformer.generate.draft import BURIED, CREATURE, LOOT, LevelDraft
from undercroft.platformer.generate.rows import Roll
from undercroft.platformer.generate.spots import put

_tile: Final = CAVE_TILES.id

#: What lies under an unmarked grave.
GRAVE_GOODS: Final = Links("gold_nugget 1/2 > sapphire 1/4 > emerald 1/6 > ruby 1/8").bind(1)


def place(cave: LevelDraft, name: str, cell: int, roll: Roll, rng: Rng) -> bool:
    """False if there is no room for it after all."""
    if name in _BUILDERS:
        _BUILDERS[name](cave, cell, rng)
        return True
    if name in _STANDING_TRAPS:
        if cave.tile(cell):
            return False  # it would take a bite out of a ladder or a tree
        cave.obstruct(cell, cave.tiles.id(name))
        return True
    corner = put(cave, name, cell, roll, SPOTS[roll.spot])
    if corner is not None and name == "giant_spider":
        _spin_web(cave, corner + cave.width, rng)
        _spin_web(cave, corner + cave.width + 1, rng)
    return corner is not None


def whole_traps(cave: LevelDraft, cells: set[int]) -> set[int]:
    """A spear trap's halves may lie in two rooms, and must be removed together."""
    tops = {cell - cave.width for cell in cells if cave.tile(cell) == _tile("spear_trap_bottom")}
    return cells | tops | {cell + cave.width for cell in cells if cave.tile(cell) == _tile("spear_trap_top")}


def lower_onto_grave(cave: LevelDraft, cell: int) -> None:
    """If the cell is a grave, let whatever stood on it come down to its place."""
    if cave.tile(cell) not in (_tile("grave"), _tile("marked_grave")) or cave.is_solid(cell - cave.width):
        return
    x, y = cave.point(cell)
    cave.entities = [
        entity.__replace__(y=y) if (entity.x, entity.y) == (x, y - 1) and entity.kind != "web" else entity
        for entity in cave.entities
    ]


def _spin_web(cave: LevelDraft, cell: int, rng: Rng) -> None:
    cave.obstacles.append((cell, cave.tile(cell), cave.add("web", cell, {})))
    cave.note(cell, LOOT)


def _scatter_bones(cave: LevelDraft, cell: int, rng: Rng) -> None:
    if rng.one_in(8):
        cave.add("skeleton", cell, {"asleep": True})
    else:
        cave.add("bones", cell, {})
        cave.add("skull", cell, {})


def _dig_grave(cave: LevelDraft, cell: int, rng: Rng) -> None:
    plot = cell + cave.width
    empty = not cave.noted(plot, BURIED)
    marked = rng.one_in(40) and empty and _tile("marked_grave") not in cave.cells
    cave.obstruct(cell, _tile("marked_grave" if marked else "grave"))
    if empty and (goods := "shotgun" if marked else GRAVE_GOODS.roll(rng)):
        cave.bury(goods, plot)
    if not cave.is_solid(cell - cave.width):
        cave.floors.append(cell - cave.width)


def _set_spear_trap(cave: LevelDraft, cell: int, rng: Rng) -> None:
    cave.obstruct(cell, _tile("spear_trap_top"))
    cave.obstruct(cell + cave.width, _tile("spear_trap_bottom"))
    cave.note(cell + cave.width, CREATURE)


def _set_arrow_trap(cave: LevelDraft, cell: int, rng: Rng) -> None:
    cave.obstruct(cell, _tile("arrow_trap_left" if has_line_of_fire(cave, cell, -1) else "arrow_trap_right"))


_STANDING_TRAPS: Final = ("spikes", "spring_trap", "smash_trap")
_BUILDERS: Final[dict[str, Callable[[LevelDraft, int, Rng], None]]] = {
    "web": _spin_web,
    "bones": _scatter_bones,
    "grave": _dig_grave,
    "spear_trap": _set_spear_trap,
    "arrow_trap": _set_arrow_trap,
}
