"""Sets of pixels: for each y, a set of x positions held as the bits of an integer."""

from collections.abc import Callable
from functools import reduce
from operator import or_
from typing import Final, NamedTuple, TypeAlias

from undercroft.model.parts import TILE
from undercroft.platformer.prove.marks import MARGIN, Rows

#: Runs of equal sets share one integer.
Pixels: TypeAlias = list[int]
#: The rows of cells that are kept below the level: enough for the tallest hero to fall out.
DEPTH: Final = 4
#: In pixels: more than anything is grown by.
_ROOM: Final = 4 * TILE


class Margins(NamedTuple):
    """How many pixels to grow a cell by on each side. A negative number shrinks it."""

    left: int = 0
    right: int = 0
    up: int = 0
    down: int = 0

    def wider(self, pixels: int) -> "Margins":
        return self._replace(left=self.left + pixels, right=self.right + pixels)

    def larger(self, pixels: int) -> "Margins":
        return Margins(*(margin + pixels for margin in self))

    def on_top(self) -> "Margins":
        """The one row just above."""
        return self._replace(up=self.up + 1, down=-TILE - self.up)


class Frame:
    """The pixels of a level, and of `sky` rows of cells above it. `Pixels[0]` is at y = -`top`."""

    def __init__(self, width: int, height: int, sky: int, wraps: bool) -> None:
        self.width, self.top, self.wraps = width * TILE, sky * TILE, wraps
        self.height = (sky + height + DEPTH) * TILE
        self.everywhere = (1 << self.width) - 1
        self.empty: Pixels = [0] * self.height

    def around(self, cells: Rows, margins: Margins) -> Pixels:
        """The pixels of these cells, grown by margins."""
        if not any(cells):
            return self.empty
        left, right, up, down = margins
        length, pixels = TILE + left + right, [0] * self.height
        for row in range(-1, len(cells) - 1):
            if cells[row] and length > 0:
                xs = _smeared(cells[row] * ((1 << min(length, TILE)) - 1), length - TILE)
                self._paint(pixels, xs, left, row * TILE - up, (row + 1) * TILE + down)
        return pixels

    def around_shape(self, cells: Rows, shape: tuple[int, ...], margins: Margins) -> Pixels:
        """The pixels of a shape in each of these cells, grown by margins."""
        left, right, up, down = margins
        pixels = [0] * self.height
        for row, columns in enumerate(cells):
            for y, bits in enumerate(shape if columns else (), row * TILE):
                self._paint(pixels, _smeared(columns * bits, left + right), left, y - up, y + 1 + down)
        return pixels

    def _paint(self, pixels: Pixels, xs: int, left: int, first: int, end: int) -> None:
        span = slice(max(0, self.top + first), max(0, self.top + end))
        pixels[span] = each(self._inside(xs << _ROOM >> MARGIN + left).__or__, pixels[span])

    def spread(self, xs: int, left: int, right: int) -> int:
        """These positions, and all up to so many pixels to their left and right."""
        return self._inside(_smeared(xs << _ROOM - left, left + right))

    def moved(self, xs: int, least: int, most: int) -> int:
        """Where these positions can get to by moving right from `least` to `most` pixels, however far."""
        if self.wraps:
            xs = _smeared(xs, min(self.width, most - least)) << least % self.width
            return self._inside(xs << _ROOM)
        least, most = max(-self.width, least), min(self.width, most)
        xs = _smeared(xs, most - least) if least <= most else 0
        return (xs << least if least > 0 else xs >> -least) & self.everywhere

    def _inside(self, xs: int) -> int:
        """From positions that are `_ROOM` bits up, and may lie beyond the sides."""
        if not self.wraps:
            return xs >> _ROOM & self.everywhere
        xs, inside = xs << -_ROOM % self.width, 0
        while xs:
            inside |= xs & self.everywhere
            xs >>= self.width
        return inside


def _smeared(xs: int, pixels: int) -> int:
    done = 0
    while done < pixels:
        shift = min(done + 1, pixels - done)
        xs |= xs << shift
        done += shift
    return xs


def each(combine: Callable[..., int], *maps: list[int]) -> list[int]:
    last: tuple[int, ...] = ()
    combined, xs = [], 0
    for parts in zip(*maps, strict=True):
        if parts != last:
            last, xs = parts, combine(*parts)
        combined.append(xs)
    return combined


def either(*maps: list[int]) -> list[int]:
    some = [rows for rows in maps if any(rows)] or [maps[0]]
    return some[0] if len(some) == 1 else each(lambda *parts: reduce(or_, parts), *some)


def both(one: list[int], other: list[int]) -> list[int]:
    return each(int.__and__, one, other) if any(other) else other


def without(one: list[int], other: list[int]) -> list[int]:
    return each(lambda kept, lost: kept & ~lost, one, other) if any(other) else one


def fill(xs: int, within: int) -> int:
    """These positions, and all of each unbroken run of `within` that has one of them."""
    rightward = leftward = within
    shift = 1
    while (grown := xs | rightward & xs << shift | leftward & xs >> shift) != xs:
        xs = grown
        rightward &= rightward << shift
        leftward &= leftward >> shift
        shift *= 2
    return xs
