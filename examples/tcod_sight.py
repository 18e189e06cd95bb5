"""Print a dungeon floor as tcod's field of view reveals it, along tcod's path from stairs to stairs.

Undercroft's points are (x, y). Its arrays, and so the points that tcod takes and gives, are [y, x].
"""

import numpy as np
import tcod
from numpy.typing import NDArray

import undercroft as uc


def path_to_exit(level: uc.Level) -> list[tuple[int, int]]:
    """The (y, x) of each step. Hidden doors and traps are dear, and so avoided where they can be."""
    assert level.exit is not None
    risky = level.mask("secret") | level.mask("avoid") & ~level.mask("pit")
    cost = np.where(risky, 20, level.mask("passable")).astype(np.int32)
    finder = tcod.path.Pathfinder(tcod.path.SimpleGraph(cost=cost, cardinal=2, diagonal=3))
    finder.add_root(level.entrance[::-1])
    return [(y, x) for y, x in finder.path_to(level.exit[::-1]).tolist()]


def seen_from(level: uc.Level, path: list[tuple[int, int]]) -> NDArray[np.bool_]:
    clear = ~level.mask("opaque")
    seen = np.zeros_like(clear)
    for point in path:
        seen |= tcod.map.compute_fov(clear, point, radius=8)
    return seen


def main() -> None:
    level = uc.generate("dungeon", "tcod", depth=3)
    path = path_to_exit(level)
    console = tcod.console.Console(level.width, level.height)
    seen = seen_from(level, path)
    for glyph, tile in level.legend.items():
        console.ch[seen & (level.tiles == tile.id)] = ord(glyph)
    for point in path[:-1]:
        console.ch[point] = ord("@" if point == path[0] else "*")
    print("\n".join("".join(map(chr, row)).rstrip() for row in console.ch))


if __name__ == "__main__":
    main()
