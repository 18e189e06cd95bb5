"""The measures by which dungeon floors are compared with the original game's."""

from collections import Counter
from pathlib import Path

from undercroft.core.paths import Flood
from undercroft.model.level import Level
from undercroft.packs.pack import read_tables

CENSUS = read_tables(Path(__file__).with_suffix(".toml"))
ROLES = ("standard", "connection", "special", "secret")


def group(level: Level, is_fixed: bool) -> str:
    """The area of a regular floor. The fixed ones are each one of a kind, and stand by themselves."""
    if level.branch:
        return "mine"
    return f"depth_{level.depth}" if is_fixed else level.area


def metrics(level: Level) -> dict[str, float]:
    """`walk` is left out where no walk leads to an exit, and `rooms` where the floor has none."""
    tiles, cells = level.tileset, level.cells
    found: dict[str, float] = {"width": level.width, "height": level.height, "cells": len(cells)}
    if level.rooms:
        roles = Counter(room.role for room in level.rooms)
        found |= {"rooms": len(level.rooms)} | {f"rooms_{role}": roles[role] for role in ROLES}
    found["passable"] = cells.translate(tiles.table("passable")).count(1)
    for name, counted in CENSUS["tiles"].items():
        found[name] = sum(cells.count(tiles.id(tile)) for tile in counted)
    mobs = [entity for entity in level.entities if entity.category in ("monster", "npc")]
    heaps = {(e.x, e.y): e.properties.get("heap") for e in level.entities if e.category == "item"}
    found |= {
        "mobs": len(mobs),
        "mobs_npc": sum(mob.category == "npc" for mob in mobs),
        "mobs_mimic": sum(mob.kind.endswith("mimic") for mob in mobs),
        "heaps": sum(heap not in ("mimic", "altar", "vein") for heap in heaps.values()),
        "heaps_for_sale": sum(heap == "for_sale" for heap in heaps.values()),
    }
    if (steps := walk_length(level)) is not None:
        found["walk"] = steps
    return found


def walk_length(level: Level) -> int | None:
    """The fewest steps from the entrance to the exit, if there is a way."""
    if level.exit is None:
        return None
    walkable = bytearray(level.tileset.table("passable"))
    for name in CENSUS["also_walkable"]:
        walkable[level.tileset.id(name)] = 1
    flood = Flood(level.cells, level.width, level.entrance[1] * level.width + level.entrance[0])
    flood.spread(bytes(walkable))
    end = level.exit[1] * level.width + level.exit[0]
    return flood.distance(end) if flood.reaches(end) else None
