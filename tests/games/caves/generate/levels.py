"""Levels that many tests share, and ways to look into them."""

from functools import cache

import undercroft as uc
from tests.packs.packs import write_pack
from undercroft.packs.recipe import Recipe
from undercroft.styles import style_named

RUNS = 300

#: Every special level, alone and in each mix that the rules allow, with the depths that can have it.
MIXES = {
    ("dark",): (2, 3, 4, 5, 6, 7, 8, 13, 14, 15),
    ("snake_pit",): (1, 2, 3, 4),
    ("dark", "snake_pit"): (2, 3, 4),
    ("flooded",): (5, 6, 7, 8),
    ("graveyard",): (5, 6, 7, 8),
    ("dark", "flooded"): (5, 6, 7, 8),
    ("dark", "graveyard"): (5, 6, 7, 8),
    ("flooded", "graveyard"): (5, 6, 7, 8),
    ("dark", "flooded", "graveyard"): (5, 6, 7, 8),
    ("black_market",): (6, 7, 8),
    ("graveyard", "black_market"): (6, 7, 8),
    ("moai",): (9, 10, 11, 12),
    ("alien_ship",): (10, 11, 12),
    ("yeti_lair",): (10, 11, 12),
    ("sacrifice_pit",): (13, 14, 15),
    ("dark", "sacrifice_pit"): (13, 14, 15),
    ("city_of_gold",): (15,),
    ("dark", "sacrifice_pit", "city_of_gold"): (15,),
    ("snake_pit", "shop", "altar", "idol"): (2, 3, 4),
    ("flooded", "shop", "altar", "idol"): (5, 6, 7, 8),
    ("alien_ship", "shop", "altar", "idol"): (10, 11, 12),
    ("sacrifice_pit", "shop", "altar", "idol"): (13, 14, 15),
}
DOOR_TAKER = uc.History(hidden_door=True, gold_door=True, hedjet=True)


@cache
def run_of(seed, takes_doors=False):
    return tuple(uc.generate_run("caves", seed, history=DOOR_TAKER if takes_doors else None))


@cache
def runs():
    """Whole runs with nothing forced. In every third the player takes each special door."""
    return [run_of(seed, True) if seed % 3 == 0 else run_of(seed) for seed in range(60)]


@cache
def forced(*features, count=15):
    depths = MIXES[features]
    return [uc.generate("caves", seed, depths[seed % len(depths)], force=features) for seed in range(count)]


@cache
def levels():
    """Every level of the runs and of the forced mixes, but for Olmec's Lair."""
    return [level for run in runs() for level in run[:15]] + [
        level for mix in MIXES for level in forced(*mix)
    ]


def having(feature):
    found = [level for level in levels() if feature in level.features]
    assert found
    return found


def plans(count, **options):
    """For each of so many seeds, the planned features by depth."""
    recipe = Recipe(style_named("caves"), **options)
    return [{depth: run.features(depth) for depth in run.depths} for run in map(recipe.run, range(count))]


def find(level, *kinds):
    return [entity for entity in level.entities if entity.kind in kinds]


def rooms(level, *roles):
    return [room for room in level.rooms if room.role in roles]


def place(thing):
    """The column and row of the room that a room, an entity or a point lies in."""
    x, y = thing if isinstance(thing, tuple) else (thing.x, thing.y)
    return (x - 1) // 10, (y - 1) // 8


def path(level):
    return [level.rooms[level.links[0][0]], *(level.rooms[after] for _, after in level.links)]


def has(level, flag, x, y):
    return flag in level.tile_at(x, y).flags


def holds_tile(level, *names):
    return any(level.tileset.id(name) in level.cells for name in names)


def pack_with(folder, files):
    """The built-in pack under a folder of these files, named from `caves/`."""
    return uc.load_pack(write_pack(folder, {f"caves/{name}": text for name, text in files.items()}))
