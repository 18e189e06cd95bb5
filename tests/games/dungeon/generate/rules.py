"""The original game's figures, and ways to pick a floor apart, for the tests of invariants."""

from tests.games.dungeon.generate.floors import (
    room_at,
    runs,
)
from undercroft.games.dungeon.generate.content import DungeonContent
from undercroft.games.dungeon.rooms.catalogue import read_catalogue
from undercroft.games.dungeon.style import DUNGEON
from undercroft.packs.pack import builtin_pack

AREAS = ["sewers", "prison", "caves", "city", "halls"]
SPECS = builtin_pack(DUNGEON).prepared(read_catalogue).specs
WORLD = builtin_pack(DUNGEON).prepared(DungeonContent).world
BUDGETS = dict(zip(AREAS, [(4, 6, 9), (5, 6, 9), (6, 7, 11), (6, 8, 12), (8, 9, 14)], strict=True))
SPECIALS = dict(zip(AREAS, [(1, 2), (1, 3), (2, 3), (2, 3), (2, 3)], strict=True))
ON_TOP = {"shop", "pit", "demon_spawner", "mass_grave", "rot_garden", "imp_hall", "ritual_site", "forge"}
SOLVED_BY = {
    "pool": "potion_invisibility",
    "sentry": "potion_haste",
    "storage": "potion_liquid_flame",
    "toxic_gas": "potion_purity",
    "magical_fire": "potion_frost",
    "traps": "potion_levitation",
    "mass_grave": "potion_liquid_flame",
    "secret_runestone": "potion_liquid_flame",
    "secret_chest_chasm": "potion_levitation",
}
CRYSTAL_KEYS = {"crystal_vault": 1, "crystal_choice": 1, "pit": 1, "crystal_path": 3}
ALWAYS_VISIBLE = {"worn_dart_trap", "poison_dart_trap", "rockfall_trap", "disintegration_trap", "grim_trap"}
BURNS_ITEMS = {
    f"{name}_trap"
    for name in ("burning", "blazing", "chilling", "frost", "explosive", "disintegration", "pitfall")
}
#: Rooms that bring traps, mobs or items of their own.
TRAPPED = {"burned", "minefield", "forge", "traps", "toxic_gas", "secret_hoard", "secret_summoning"}


def regions():
    return [run[start : start + 4] for run in runs() for start in range(0, 25, 5)]


def room_kinds(floor, *roles):
    return [room.kind for room in floor.rooms if not roles or room.role in roles]


def stairs_rooms(floor):
    return room_at(floor, *floor.entrance), room_at(floor, *floor.exit)


def dealt_mobs(floor):
    mobs = [entity for entity in floor.entities if entity.category == "monster"]
    mobs = [mob for mob in mobs if not mob.kind.endswith(("mimic", "piranha"))]
    return [mob for mob in mobs if room_at(floor, mob.x, mob.y).role == "standard"]


def scattered_traps(floor):
    traps = [entity for entity in floor.entities if entity.category == "trap"]
    return [trap for trap in traps if getattr(room_at(floor, trap.x, trap.y), "kind", "") not in TRAPPED]
