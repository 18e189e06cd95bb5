"""The prover's bound, on the caves that cost it most. Each has a process of its own, for its memory."""

import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Final

import undercroft as uc
from benchmarks.yardstick import Result, cpu_seconds, loop_seconds
from undercroft.games.caves.tiles import CAVE_TILES

#: The glyph at (x, y) in a cave of a given side. The entrance is at (1, 5), and the exit at the top right.
FILLINGS: Final[dict[str, Callable[[int, int, int], str]]] = {
    "lake": lambda x, y, side: "~" if y > 7 else ".",
    "ladders": lambda x, y, side: "H" if y > 7 else ".",
    "shelves": lambda x, y, side: "-" if y > 7 and y % 2 and x % 3 else ".",
    "thin ice": lambda x, y, side: "_" if y > 7 and y % 2 else ".",
    "rows of blocks": lambda x, y, side: (
        "."
        if y < 8
        else ".B.."[x % 4]
        if y % 3 == 0
        else ("." if x % 20 == 3 else "#")
        if y % 3 == 1
        else "."
    ),
    "falling blocks": lambda x, y, side: "B" if 7 < y < side - 2 else ".",
    "winding shaft": lambda x, y, side: (
        "H"
        if y > 7 and (x % 2 or y == (8 if x % 4 == 0 else side - 1))
        else "#"
        if y > 7 or (y > 5 and x > 1)
        else "."
    ),
}
SIZES: Final = (("lake", 64), ("lake", 200), *((name, 1024) for name in FILLINGS))


def cave(name: str, side: int) -> uc.Level:
    ids = {tile.glyph: tile.id for tile in CAVE_TILES.by_id.values()}
    cells = bytearray(ids[FILLINGS[name](x, y, side)] for y in range(side) for x in range(side))
    if name != "winding shaft":
        cells[-side:] = [ids["#"]] * side
    cells[2 * side - 1] = ids["#"]
    return uc.Level(
        style="caves",
        area="mines",
        width=side,
        height=side,
        cells=bytes(cells),
        entrance=(1, 5),
        exit=(side - 1, 0),
    )


def cost(name: str, side: int) -> tuple[str, float, float]:
    """The verdict, its CPU seconds, and the whole process's peak in megabytes."""
    import resource  # Not on Windows, where the tests still draw these caves.

    level, proofs = cave(name, side), []
    seconds = cpu_seconds(lambda: proofs.append(uc.prove(level)))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return proofs[0].status, seconds, peak / (1e6 if sys.platform == "darwin" else 1e3)


def measure() -> Iterator[Result]:
    for name, side in SIZES:
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            status, seconds, megabytes = pool.submit(cost, name, side).result()
        title = f"proving {side} x {side} of {name} ({status})"
        yield Result(title, seconds / loop_seconds(), "loops", "10")
        yield Result(title, megabytes, "MB", "500")
