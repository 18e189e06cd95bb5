"""Full dungeon floors, the guarantee included, and tcod's much simpler dungeon beside them."""

import random
import tracemalloc
from collections.abc import Iterator
from itertools import islice
from statistics import mean

import undercroft as uc
from benchmarks.yardstick import Result, per_loop

SEEDS = range(100)
DEPTHS = range(1, 25)
#: Room budgets whose floors have the usual area and about ten times it.
USUAL_SIZE, TENFOLD_SIZE = 7, 130


def whole_runs() -> None:
    for seed in SEEDS:
        for _ in islice(uc.generate_run("dungeon", seed), len(DEPTHS)):
            pass


def lone_floors() -> None:
    for seed in SEEDS:
        for depth in DEPTHS:
            uc.generate("dungeon", seed, depth)


def tcod_dungeon(seed: int) -> None:
    """Rooms in the leaves of a BSP tree, joined by tunnels. No doors, looks, mobs, items or proof."""
    import numpy as np
    import tcod.bsp
    import tcod.random

    rng = random.Random(seed)
    tiles = np.zeros((45, 42), np.uint8)
    tree = tcod.bsp.BSP(0, 0, 42, 45)
    tree.split_recursive(4, 6, 6, 1.5, 1.5, tcod.random.Random(seed=seed))
    for node in tree.post_order():
        if node.children:
            (x0, y0), (x1, y1) = (
                (part.x + part.width // 2, part.y + part.height // 2) for part in node.children
            )
            tiles[y0, min(x0, x1) : max(x0, x1) + 1] = tiles[min(y0, y1) : max(y0, y1) + 1, x1] = 1
        else:
            left, top = node.x + rng.randint(1, 2), node.y + rng.randint(1, 2)
            tiles[top : node.y + node.height - 1, left : node.x + node.width - 1] = 1


def cost(size: int) -> tuple[float, float, float]:
    """The mean cells, time in loops, and peak bytes of a floor with this budget."""

    def build() -> list[uc.Level]:
        return [uc.generate("dungeon", seed, 13, size=size) for seed in SEEDS]

    cells = mean(len(floor.cells) for floor in build())
    peaks = []
    for seed in SEEDS[:20]:
        tracemalloc.start()
        uc.generate("dungeon", seed, 13, size=size)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    return cells, 1 / per_loop(len(SEEDS), build), mean(peaks)


def measure() -> Iterator[Result]:
    count = len(SEEDS) * len(DEPTHS)
    yield Result("dungeon floors, in whole runs", per_loop(count, whole_runs), "per loop", "3,300")
    yield Result("dungeon floors, each alone", per_loop(count, lone_floors), "per loop", "3,300")
    floors = [floor for seed in range(10) for floor in uc.generate_run("dungeon", seed)]
    yield Result("dungeon proofs", per_loop(len(floors), lambda: list(map(uc.prove, floors))), "per loop")
    yield Result("tcod BSP maps", per_loop(count, lambda: list(map(tcod_dungeon, range(count)))), "per loop")
    for name, usual, tenfold in zip(
        ("area", "time", "memory"), cost(USUAL_SIZE), cost(TENFOLD_SIZE), strict=True
    ):
        yield Result(
            f"dungeon {name} at size {TENFOLD_SIZE}, over size {USUAL_SIZE}", tenfold / usual, "times"
        )
