"""Measure a cave the way that the census of Spelunky Classic's generator does."""

from collections import Counter
from pathlib import Path
from typing import Final

from undercroft.games.caves.style import CAVES
from undercroft.model.level import Level
from undercroft.model.parts import Entity, RoomBox
from undercroft.packs.pack import read_tables

CENSUS: Final = read_tables(Path(__file__).with_suffix(".toml"))


def group(level: Level) -> str:
    """The level's group in the census. One that mixes two groups' features gets both, joined by a plus."""
    names = [name for feature, name in CENSUS["groups"].items() if feature in level.features]
    return "+".join(names).format(area=level.area) or level.area


def metrics(level: Level) -> dict[str, float]:
    """The census's measures, such as "monsters.bat". A kind of room that the level lacks is left out.

    Each "share." is 1 or 0, so that its mean is the share of levels that have the thing.
    """
    kinds, gems, gold = CAVES.kinds, CENSUS["gems"], CENSUS["gold"]
    loose = Counter(entity.kind for entity in level.entities if not entity.properties.get("buried"))
    loose["lamp"] += loose["red_lamp"]
    buried = Counter(entity.kind for entity in level.entities if _lies_in_rock(level, entity))
    found: dict[str, float] = _solid_fractions(level)
    found["path_rooms"] = len(level.links) + 1
    for name, tiles in CENSUS["tiles"].items():
        found[f"tiles.{name}"] = sum(level.cells.count(level.tileset.id(tile)) for tile in tiles)
    for section, names in CENSUS["counted"].items():
        if section != "other":
            found[f"{section}.total"] = sum(loose[name] for name in names)
        found |= {f"{section}.{name}": loose[name] for name in names}
    items = (name for name in buried if name in kinds and kinds[name].category == "item")
    found["other.buried_gem"] = sum(buried[gem] for gem in gems)
    found["other.buried_item"] = sum(buried[name] for name in items)
    found["other.frozen_caveman"] = buried["frozen_caveman"]
    found["loose_treasure_base_value"] = sum(loose[name] * kinds[name].value for name in gold + gems)
    found |= {f"share.{feature}": int(feature in level.features) for feature in CENSUS["shared_features"]}
    found |= {f"share.{name}": int(name in loose or name in buried) for name in CENSUS["shared_kinds"]}
    return found


def _solid_fractions(level: Level) -> dict[str, float]:
    solid = level.cells.translate(level.tileset.table("solid"))

    def fraction(room: RoomBox) -> float:
        starts = [(room.y + y) * level.width + room.x for y in range(room.height)]
        return sum(solid.count(1, start, start + room.width) for start in starts) / (room.width * room.height)

    by_kind: dict[str, list[float]] = {}
    for room in level.rooms:
        by_kind.setdefault(CENSUS["room_kinds"].get(room.role, ""), []).append(fraction(room))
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
