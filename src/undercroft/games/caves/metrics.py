"""Measure a cave the way that the census of Spelunky Classic's generator does."""

from collections import Counter
from typing import Final

from undercroft.games.caves.style import CAVES
from undercroft.model.level import Level
from undercroft.model.parts import Entity, RoomBox

#: Each counted sort of tile, and the tiles that make it up.
TILES: Final = {
    "ladder": ("ladder", "ladder_top"),
    "vine": ("vine", "vine_top"),
    "tree_trunk": ("tree_trunk", "tree_top"),
    "push_block": ("push_block",),
    "gold_vein": tuple(
        f"{rock}_{vein}"
        for rock in ("rock", "earth", "frozen_rock", "stone")
        for vein in ("vein", "rich_vein")
    ),
    "grave": ("grave", "marked_grave"),
    "water": ("water",),
    "lava": ("lava",),
    "thin_ice": ("thin_ice",),
    "falling_platform": ("falling_platform",),
}
GEMS: Final = ("emerald", "sapphire", "ruby")
GOLD: Final = ("gold_bar", "gold_bar_stack")
#: The unburied entities that are counted, by section. The first three have a total.
COUNTED: Final = {
    "monsters": (
        *("snake", "bat", "spider", "giant_spider", "caveman", "skeleton"),
        *("frog", "fire_frog", "mantrap", "monkey", "piranha", "megamouth", "dead_fish", "zombie", "vampire"),
        *("yeti", "yeti_king", "ufo", "alien_boss", "hawkman", "tomb_lord"),
    ),
    "traps": ("spikes", "arrow_trap", "spear_trap", "spring_trap", "smash_trap"),
    "treasure": (*GOLD, *GEMS, "chest", "crate", "scarab"),
    "other": ("jar", "rock", "bones", "web", "lamp", "tiki_torch", "flare_crate"),
}
SHARED_FEATURES: Final = ("shop", "idol", "altar", "snake_pit", "moai", "alien_ship", "sacrifice_pit")
SHARED_KINDS: Final = (
    *("damsel", "giant_spider", "locked_chest", "hidden_door", "yeti_king", "tomb_lord", "gold_door"),
)
#: The roles whose rooms are measured, and the kind that each counts as.
ROOM_KINDS: Final = {
    **{role: role for role in ("start", "exit", "corridor", "drop", "landing", "side", "shop")},
    "altar": "side",
    "idol": "side",
}
#: The features that put a level in a group of its own.
GROUPS: Final = {
    "dark": "{area}_dark",
    "flooded": "{area}_flooded",
    "graveyard": "{area}_graveyard",
    "yeti_lair": "{area}_yeti_lair",
    "black_market": "black_market",
    "city_of_gold": "city_of_gold",
}


def group(level: Level) -> str:
    """The level's group in the census. One that mixes two groups' features gets both, joined by a plus."""
    names = [name.format(area=level.area) for feature, name in GROUPS.items() if feature in level.features]
    return "+".join(names) or level.area


def metrics(level: Level) -> dict[str, float]:
    """The census's measures, such as "monsters.bat". A kind of room that the level lacks is left out.

    Each "share." is 1 or 0, so that its mean is the share of levels that have the thing.
    """
    kinds = CAVES.kinds
    loose = Counter(entity.kind for entity in level.entities if not entity.properties.get("buried"))
    loose["lamp"] += loose["red_lamp"]
    buried = Counter(entity.kind for entity in level.entities if _lies_in_rock(level, entity))
    found: dict[str, float] = _solid_fractions(level)
    found["path_rooms"] = len(level.links) + 1
    for name, tiles in TILES.items():
        found[f"tiles.{name}"] = sum(level.cells.count(level.tileset.id(tile)) for tile in tiles)
    for section, names in COUNTED.items():
        if section != "other":
            found[f"{section}.total"] = sum(loose[name] for name in names)
        found |= {f"{section}.{name}": loose[name] for name in names}
    items = (name for name in buried if name in kinds and kinds[name].category == "item")
    found["other.buried_gem"] = sum(buried[gem] for gem in GEMS)
    found["other.buried_item"] = sum(buried[name] for name in items)
    found["other.frozen_caveman"] = buried["frozen_caveman"]
    found["loose_treasure_base_value"] = sum(loose[name] * kinds[name].value for name in (*GOLD, *GEMS))
    found |= {f"share.{feature}": int(feature in level.features) for feature in SHARED_FEATURES}
    found |= {f"share.{name}": int(name in loose or name in buried) for name in SHARED_KINDS}
    return found


def _solid_fractions(level: Level) -> dict[str, float]:
    solid = level.cells.translate(level.tileset.table("solid"))

    def fraction(room: RoomBox) -> float:
        starts = [(room.y + y) * level.width + room.x for y in range(room.height)]
        return sum(solid.count(1, start, start + room.width) for start in starts) / (room.width * room.height)

    by_kind: dict[str, list[float]] = {}
    for room in level.rooms:
        by_kind.setdefault(ROOM_KINDS.get(room.role, ""), []).append(fraction(room))
    whole = sum(map(sum, by_kind.values())) / len(level.rooms) if level.rooms else solid.count(1) / len(solid)
    return {"solid_fraction": whole} | {
        f"solid_fraction_by_room_kind.{kind}": sum(shares) / len(shares)
        for kind, shares in by_kind.items()
        if kind
    }


def _lies_in_rock(level: Level, entity: Entity) -> bool:
    """Buried, and not part of a figure or of the sacrifice pit's floor."""
    if not entity.properties.get("buried") or entity.y < 1:
        return False
    tile, above = level.tile_at(entity.x, entity.y), level.tile_at(entity.x, entity.y - 1)
    in_pit = above.name == "lava" and any(
        room.role == "sacrifice_pit" and room.contains(entity.x, entity.y) for room in level.rooms
    )
    return "solid" in tile.flags and tile.name != "statue" and not in_pit
