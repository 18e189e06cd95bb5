"""What `prove` costs on floors made to be hard: python -m benchmarks.hard_floors [SIDE [NAME...]]"""

import resource
import subprocess
import sys
from collections.abc import Callable
from random import Random
from typing import Any

import undercroft as uc
from benchmarks.yardstick import TENTH, cpu_seconds
from undercroft.games.dungeon.tiles import DUNGEON_TILES
from undercroft.model import limits
from undercroft.model.frozen import FrozenDict
from undercroft.model.parts import Entity, RoomBox

IDS = {tile.glyph: tile.id for tile in DUNGEON_TILES.by_id.values()}
POTIONS = ("potion_levitation", "potion_liquid_flame", "potion_frost")


def floor(
    side: int, glyph: Callable[[int, int], str], kinds: tuple[str, ...] = (), share: int = 1, **fields: Any
) -> uc.Level:
    """With a share of as many items as the limit allows a floor of this area, scattered on its ground."""
    cells = bytearray(IDS[glyph(x, y)] for y in range(side) for x in range(side))
    end = side - 3 + side % 2
    cells[side + 1], cells[end * side + end] = IDS["<"], IDS["." if "exit" in fields else ">"]
    rng, items = Random(0), list[Entity]()
    properties = FrozenDict(fields.pop("properties", {}))
    while kinds and len(items) < limits.MAX_ENTITIES * side**2 // limits.MAX_SIDE**2 // share:
        x, y = rng.randrange(1, side - 1), rng.randrange(1, side - 1)
        if cells[y * side + x] == IDS["."]:
            items.append(Entity(rng.choice(kinds), "item", x, y, properties))
    fields = {"exit": (end, end), "entities": tuple(items), **fields}
    size = {"width": side, "height": side}
    return uc.Level(style="dungeon", area="sewers", cells=bytes(cells), entrance=(1, 1), **size, **fields)


def snake(side: int, door_every: int = 0) -> Callable[[int, int], str]:
    def glyph(x: int, y: int) -> str:
        if y % 2:
            return "L" if door_every and x % door_every == door_every - 1 and x < side - 4 else "."
        return "." if x == (side - 2 if y % 4 else 1) else "#"

    return glyph


def mixed(glyphs: str) -> Callable[[int, int], str]:
    rng = Random(1)
    return lambda x, y: rng.choice(glyphs)


def cells(x: int, y: int) -> str:
    return "." if x % 8 and y % 8 else "L" if 4 in (x % 8, y % 8) else "#"


def rooms(side: int) -> tuple[RoomBox, ...]:
    count = limits.MAX_ROOMS * side // limits.MAX_SIDE
    return tuple(
        RoomBox(("pool", "pit")[n % 2], "special", 3, 0, 3 + n * (side - 6) // count, side)
        for n in range(count)
    )


FLOORS: dict[str, Callable[[int], uc.Level]] = {
    "walled_exit": lambda side: floor(side, lambda x, y: "#" if y == side - 5 else "."),
    "keys": lambda side: floor(side, mixed("."), ("iron_key",)),
    "maze": lambda side: floor(side, snake(side)),
    "maze_keys": lambda side: floor(side, snake(side), ("iron_key",)),
    "maze_doors": lambda side: floor(side, snake(side, 200), ("iron_key",)),
    "cells": lambda side: floor(side, cells, ("iron_key",)),
    "all_doors": lambda side: floor(side, lambda x, y: "L" if y > 3 else ".", ("iron_key",), 100),
    "half_doors": lambda side: floor(side, mixed("L."), ("iron_key",)),
    "spare_doors": lambda side: floor(
        side, lambda x, y: cells(x, y) if y < 9 < x else ".", ("iron_key",), 5000
    ),
    "forks": lambda side: floor(side, mixed("." * 120 + ":" * 20 + "L"), ("iron_key",), 20),
    "hazards": lambda side: floor(side, mixed("..:XF^"), POTIONS, properties={"solves": "x"}),
    "chasm": lambda side: floor(side, lambda x, y: ":" if y > 3 else ".", POTIONS, 100),
    "chests": lambda side: floor(side, mixed("."), ("golden_key",), properties={"heap": "locked_chest"}),
    "stairs": lambda side: floor(side, lambda x, y: "#" if y == 3 else ">" if y > 3 else "."),
    "mine": lambda side: floor(side, mixed(".##"), ("dark_gold",), branch=1, exit=None),
    "rooms": lambda side: floor(side, mixed("."), ("iron_key",), rooms=rooms(side)),
}


def main(side: str = str(limits.MAX_SIDE), *names: str) -> None:
    if len(names) != 1:
        # A process for each, since its peak of memory never falls.
        for name in names or FLOORS:
            subprocess.run([sys.executable, "-m", "benchmarks.hard_floors", side, name], check=True)
        return
    level, proofs = FLOORS[names[0]](int(side)), list[uc.Proof]()
    loop = 10 * cpu_seconds(lambda: exec(TENTH, {}))
    loops = cpu_seconds(lambda: proofs.append(uc.prove(level))) / loop
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(
        f"{names[0]:12}{loops:6.2f} loops{megabytes:5} MB  {proofs[0].status}: {proofs[0].reason}", flush=True
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
