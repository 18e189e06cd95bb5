"""A terrain as the upper bound sees it: where his centre must be for each thing to apply."""

from collections.abc import Callable
from functools import reduce
from operator import or_
from typing import TypeAlias

from undercroft.model.parts import TILE
from undercroft.platformer import flags
from undercroft.platformer.prove.marks import MARGIN, Rows, cells_with, rows_of
from undercroft.platformer.terrain import Terrain

#: For each y, a set of x positions held as the bits of an integer. Runs of equal sets share one integer.
Pixels: TypeAlias = list[int]


class ContactMasks:
    """`firm` is the solids that stay, and `shifting` every cell that one of the others could be in."""

    def __init__(self, terrain: Terrain, firm: Rows, shifting: Rows) -> None:
        def having(wanted: int, without: int = 0) -> Rows:
            return rows_of(cells_with(terrain, wanted, without), terrain.width)

        water = having(flags.LIQUID)
        for row in range(1, terrain.height + 1):
            water[row] |= shifting[row] & water[row - 1]
        bearing = _either(firm, having(flags.PLATFORM))

        everywhere = (1 << terrain.width * TILE) - 1
        self.fits = _each(lambda walls: everywhere & ~walls, _around(firm, left=4, right=5, up=7, down=8))
        bottom = terrain.height * TILE + 8
        self.fits[bottom:] = [0] * (len(self.fits) - bottom)
        self.lava = _around(having(flags.DEADLY, flags.SOLID), up=6)
        self.spikes = _around(having(flags.SPIKED, flags.SOLID), left=3, right=4, up=3, down=-7)
        safe = _each(lambda fits, lava: fits & ~lava, self.fits, self.lava)
        #: Where he can land; and, a little wider, where a running stride still bears him.
        self.floor = _around(bearing, left=4, right=5, up=8, down=-23)
        self.stride = _each(int.__and__, safe, _around(bearing, left=7, right=8, up=8, down=-23))
        self.water = _each(int.__and__, safe, _around(water))
        #: Water that no single step leads out of.
        lake = having(flags.LIQUID, flags.SOLID | flags.DEADLY)
        self.deep = _around(_each(int.__and__, lake, _surrounded(_either(lake, firm))))
        self.spring = _around(having(flags.SPRINGY))
        self.loose = _either(_around(having(flags.STICKY)), _around(shifting, left=7, right=8, up=8, down=9))
        #: Whatever stops a fall of any length.
        self.catch = _either(
            self.loose,
            self.water,
            self.spring,
            _around(having(flags.CLIMBABLE)),
            _around(having(flags.CLIMBABLE | flags.PLATFORM), up=8),
            _around(having(flags.CLINGABLE), left=5, right=6, up=-5, down=5),
            _around(_ledges(firm, 1), left=-9, right=-4, up=-5, down=-7),
            _around(_ledges(firm, -1), left=-5, right=-8, up=-5, down=-7),
        )
        # A solid takes its cell's flags with it when it goes, so a way out in one is none.
        exits = _around(having(flags.EXIT, flags.SOLID))
        footing = _either(self.stride, _around(shifting, left=7, right=8, up=8, down=-8))
        self.exit = _each(int.__and__, exits, footing)


def _around(cells: Rows, left: int = 0, right: int = 0, up: int = 0, down: int = 0) -> Pixels:
    """The pixels of these cells, each grown by a margin on each side, or shrunk by a negative one."""
    length = TILE + left + right
    pixels = [0] * (len(cells) + 1) * TILE
    for row in range(-1, len(cells) - 1):
        if cells[row]:
            xs = cells[row] * ((1 << min(length, TILE)) - 1)
            xs = (xs | xs << max(0, length - TILE)) >> MARGIN + left
            span = slice(max(0, row * TILE - up), max(0, (row + 1) * TILE + down))
            pixels[span] = _each(xs.__or__, pixels[span])
    return pixels


def _each(combine: Callable[..., int], *maps: list[int]) -> list[int]:
    last: tuple[int, ...] = ()
    combined, xs = [], 0
    for parts in zip(*maps, strict=True):
        if parts != last:
            last, xs = parts, combine(*parts)
        combined.append(xs)
    return combined


def _either(*maps: list[int]) -> list[int]:
    return _each(lambda *parts: reduce(or_, parts), *maps)


def _surrounded(cells: Rows) -> Rows:
    """Those whose eight neighbours are among them."""
    across = [row & row << TILE & row >> TILE for row in cells]
    return [across[y - 1] & row & across[(y + 1) % len(across)] for y, row in enumerate(across)]


def _ledges(firm: Rows, side: int) -> Rows:
    """The cells from which he could hang on a corner to this side."""
    corners = [row & ~firm[y - 1] for y, row in enumerate(firm[:-1])]
    beside = [row >> TILE if side > 0 else row << TILE for row in corners]
    return [row & ~firm[y - 1] for y, row in enumerate(beside)] + [0]
