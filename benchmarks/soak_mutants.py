"""Spoil generated caves a little, as an editor's user might, and count the verdicts.

python -m benchmarks.soak_mutants [LEVELS]
"""

import sys
from collections import Counter

from msgspec.structs import replace

import undercroft as uc
from undercroft.core.rng import Rng

TILES = ("rock", "rock", "rock", "push_block", "push_block", "air", "lava", "spikes", "thin_ice")
CHANGES = 6


def mutant(seed: int) -> uc.Level:
    """A generated cave with a few tiles changed on or beside the route of its proof."""
    rng = Rng(seed)
    level = uc.generate("caves", seed, 1 + seed % 15)
    route, cells = uc.prove(level).route, bytearray(level.cells)
    for _ in range(CHANGES):
        x, y = rng.pick(route)
        y = min(y + rng.below(2), level.height - 1)
        if (x, y) not in (level.entrance, level.exit):
            cells[y * level.width + x] = level.tileset.id(rng.pick(TILES))
    return replace(level, cells=bytes(cells))


def main(total: int = 600) -> None:
    verdicts = Counter(uc.prove(mutant(seed)).status for seed in range(total))
    print(", ".join(f"{status} {count}" for status, count in sorted(verdicts.items())))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
