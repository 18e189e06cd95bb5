"""A terrain as the generous player sees it: where his centre must be for each thing to apply."""

from collections import defaultdict
from collections.abc import Iterable

from undercroft.core import motion
from undercroft.core.terrain import Terrain
from undercroft.model.parts import TILE, Point


class Holds:
    """Each attribute maps a y to a set of x positions, held as the bits of an integer."""

    def __init__(self, terrain: Terrain) -> None:
        cells = {(x, y): terrain.at(x, y) for y in range(terrain.height) for x in range(terrain.width)}
        for box in terrain.boxes:
            cells[box.x // TILE, box.y // TILE] |= box.flags

        def having(flags: int) -> set[Point]:
            return {cell for cell, own in cells.items() if own & flags == flags}

        fragile, falling = having(motion.FRAGILE), having(motion.FALLING)
        blocks = having(motion.PUSHABLE)
        firm = having(motion.SOLID) - fragile - falling - blocks
        firm |= {(x, y) for x in (-1, terrain.width) for y in range(terrain.height + 2)}
        firm |= {(x, -1) for x in range(-1, terrain.width + 1)}
        firm |= _wedged(blocks - fragile - falling, firm)
        shifting = fragile | _columns_under(falling, firm, terrain.height)
        shifting |= _block_range(blocks - firm, firm | fragile | falling, firm, terrain.height)
        water = having(motion.LIQUID)
        for x, y in sorted(shifting):
            if (x, y - 1) in water:
                water.add((x, y))

        everywhere = (1 << terrain.width * TILE) - 1
        walls = _around(firm, left=4, right=5, up=7, down=8)
        self.fits = defaultdict(int, {y: everywhere & ~walls[y] for y in range(terrain.height * TILE + 8)})
        self.lava = _around(having(motion.DEADLY) - having(motion.SOLID), up=6)
        self.spikes = _around(having(motion.SPIKED), left=3, right=4, up=3, down=-7)
        #: Where he can land; and, a little wider, where a running stride still bears him.
        self.floor = _around(firm | having(motion.PLATFORM), left=4, right=5, up=8, down=-23)
        self.stride = _around(firm | having(motion.PLATFORM), left=7, right=8, up=8, down=-23)
        for y in self.stride:
            self.stride[y] &= self.fits[y] & ~self.lava[y]
        self.water = _around(water)
        self.spring = _around(having(motion.SPRINGY))
        self.loose = _either(_around(having(motion.WEB)), _around(shifting, left=7, right=8, up=8, down=9))
        #: Whatever stops a fall of any length.
        self.catch = _either(
            self.loose,
            self.water,
            self.spring,
            _around(having(motion.CLIMBABLE)),
            _around(having(motion.CLIMBABLE | motion.PLATFORM), up=8),
            _around(having(motion.CLINGABLE), left=5, right=6, up=-5, down=5),
            _around(_ledges(firm, 1), left=-9, right=-4, up=-5, down=-7),
            _around(_ledges(firm, -1), left=-5, right=-8, up=-5, down=-7),
        )
        self.exit = _around(having(motion.EXIT))
        for y in self.exit:
            self.exit[y] &= self.stride[y] | self.loose[y]


def _around(
    cells: Iterable[Point], left: int = 0, right: int = 0, up: int = 0, down: int = 0
) -> defaultdict[int, int]:
    """The pixels of these cells, each grown by a margin on each side, or shrunk by a negative one."""
    run = (1 << TILE + left + right) - 1
    by_row: defaultdict[int, int] = defaultdict(int)
    for column, row in cells:
        # Shifted by two tiles and back, since a margin may begin left of zero.
        by_row[row] |= run << (column + 2) * TILE - left >> 2 * TILE
    pixels: defaultdict[int, int] = defaultdict(int)
    for row, xs in by_row.items():
        for y in range(row * TILE - up, (row + 1) * TILE + down):
            pixels[y] |= xs
    return pixels


def _either(*maps: defaultdict[int, int]) -> defaultdict[int, int]:
    union: defaultdict[int, int] = defaultdict(int)
    for pixels in maps:
        for y, xs in pixels.items():
            union[y] |= xs
    return union


def _ledges(firm: set[Point], side: int) -> list[Point]:
    """The cells from which he could hang on a corner to this side."""
    return [(x - side, y) for x, y in firm if (x, y - 1) not in firm and (x - side, y - 1) not in firm]


def _wedged(blocks: set[Point], firm: set[Point]) -> set[Point]:
    """The push blocks that can never move: on firm ground, against a wall or against another such block."""
    wedged: set[Point] = set()
    for x, y in sorted(blocks, key=lambda cell: (-cell[1], cell[0])):
        if (x, y + 1) in firm or (x, y + 1) in wedged:
            for side in (x - 1, x + 1):
                grounded = (side, y + 1) in firm or (side, y + 1) in wedged
                if (side, y) in firm or ((side, y) in blocks and grounded):
                    wedged.add((x, y))
    return wedged


def _block_range(blocks: set[Point], ground: set[Point], firm: set[Point], height: int) -> set[Point]:
    """Every cell that a push block could ever overlap.

    A block falls anywhere, but slides only while it rests: on the ground, or on a block other than itself.
    So each cell keeps the blocks that could be in it, and those that could rest in it, as a bit for each.
    """
    present = defaultdict(int, {cell: 1 << number for number, cell in enumerate(sorted(blocks))})
    resting: defaultdict[Point, int] = defaultdict(int)
    unsettled = sorted(blocks)
    while unsettled:
        x, y = unsettled.pop()
        here, bearers = present[x, y], resting[x, y + 1]
        if (x, y + 1) in ground or bearers.bit_count() > 1:
            sliding = here
        else:
            sliding = here & ~bearers if bearers else 0
        for cell, arriving, rested in (
            ((x, y + 1), here, 0),
            *(((x + dx, y), sliding, sliding) for dx in (-1, 0, 1)),
        ):
            if (
                cell not in firm
                and cell[1] <= height
                and (arriving & ~present[cell] or rested & ~resting[cell])
            ):
                present[cell] |= arriving
                resting[cell] |= rested
                unsettled += [cell, (cell[0], cell[1] - 1)]
    return {cell for cell, here in present.items() if here}


def _columns_under(cells: set[Point], firm: set[Point], height: int) -> set[Point]:
    """These cells, and all that they would fall through."""
    passed = set()
    for x, y in cells:
        while (x, y) not in firm and y <= height:
            passed.add((x, y))
            y += 1
    return passed
