"""Floors for tests: a shared sample of whole runs, and small scenes drawn as text."""

from functools import cache

import undercroft as uc
from tests.drawing import drawn_level
from undercroft.games.dungeon.tiles import DUNGEON_TILES

SEEDS = range(1000, 1060)
REGULAR_DEPTHS = [depth for depth in range(1, 25) if depth % 5]

#: Scene characters that stand for an item on plain floor.
ITEMS = {
    "k": ("iron_key", {}),
    "K": ("iron_key", {"heap": "locked_chest"}),
    "c": ("crystal_key", {}),
    "g": ("golden_key", {}),
    "f": ("potion_liquid_flame", {"solves": "storage"}),
    "i": ("potion_frost", {"solves": "magical_fire"}),
    "u": ("potion_levitation", {"solves": "traps"}),
    "h": ("potion_haste", {"solves": "sentry"}),
    "*": ("amulet", {}),
    "d": ("dark_gold", {}),
    "$": ("gold", {"quantity": 50}),
    "?": ("ration", {"heap": "for_sale", "price": 50}),
    "!": ("ring_haste", {"heap": "locked_chest"}),
}


@cache
def runs():
    return [list(uc.generate_run("dungeon", seed)) for seed in SEEDS]


@cache
def regular_floors():
    return [floor for run in runs() for floor in run if floor.depth in REGULAR_DEPTHS]


@cache
def mines():
    return [uc.generate("dungeon", seed, 11 + seed % 4, branch=1) for seed in SEEDS]


def scene(picture, **fields):
    things = {
        letter: (kind, "item", {"heap": "loose", **more}, ".") for letter, (kind, more) in ITEMS.items()
    }
    exits = ((x, y) for y, row in enumerate(picture.split()) for x, glyph in enumerate(row) if glyph in ">]")
    return drawn_level("dungeon", picture, things, exit=next(exits, None), **fields)


def ids_of(name):
    return DUNGEON_TILES.id(name)


def cells_named(floor, *names):
    ids = {ids_of(name) for name in names}
    return [
        (index % floor.width, index // floor.width) for index, tile in enumerate(floor.cells) if tile in ids
    ]


def kinds(floor, *names):
    return [entity for entity in floor.entities if entity.kind in names]


def room_at(floor, x, y):
    """The room whose inside holds a cell."""
    inside = (r for r in floor.rooms if r.x < x < r.x + r.width - 1 and r.y < y < r.y + r.height - 1)
    return next(inside, None)


def steps_from(floor, start, is_open):
    """An eight-way breadth-first search that shares no code with the package's own."""
    open_ids = {tile.id for tile in floor.tileset.by_id.values() if is_open(tile)}
    steps, frontier = {start: 0}, [start]
    for x, y in frontier:
        for cell in [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]:
            inside = 0 <= cell[0] < floor.width and 0 <= cell[1] < floor.height
            if inside and cell not in steps and floor.cells[cell[1] * floor.width + cell[0]] in open_ids:
                steps[cell] = steps[x, y] + 1
                frontier.append(cell)
    return steps


def walkable(*also):
    return lambda tile: "passable" in tile.flags or tile.name in ("trap", *also)


def finishes(floor, proof=None):
    walk = uc.DungeonWalk(floor)
    for move in (proof or uc.prove(floor)).inputs:
        walk.step(move)
    return walk.phase == "won"
