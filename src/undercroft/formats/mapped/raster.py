"""From outlines to the pixels that they cover in each cell, at the 16 to a side that levels are played at."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Final, TypeAlias

from undercroft.formats.mapped.source import WHOLE_CELL, Box, Outline
from undercroft.model.errors import UndercroftError
from undercroft.model.limits import MAX_FILE_CELLS
from undercroft.model.parts import TILE, Point

#: A cell's pixels, row after row from the lowest bit.
Mask: TypeAlias = int
ROW: Final = 2**TILE - 1
FULL: Final = 2 ** (TILE * TILE) - 1
#: Times a row of pixels, it gives those columns from top to bottom.
COLUMNS: Final = FULL // ROW


def rows_of(mask: Mask) -> tuple[int, ...]:
    return tuple(mask >> TILE * row & ROW for row in range(TILE))


def nearest_cells(box: Box) -> tuple[range, range]:
    """The columns and rows whose middles it covers; or, if it is too thin for that, those of its middle."""

    def span(low: float, high: float) -> range:
        middle = math.floor((low + high) / 2)
        return range(math.ceil(low - 0.5), math.ceil(high - 0.5)) or range(middle, middle + 1)

    return span(box[0], box[2]), span(box[1], box[3])


class Raster:
    """It works within a budget, which all of a file's maps share."""

    def __init__(self) -> None:
        self._allowance = 2 * MAX_FILE_CELLS

    def spend(self, steps: int) -> None:
        self._allowance -= steps
        if self._allowance < 0:
            raise UndercroftError("Its tiles and objects cover too many cells, all told. Split the map.")

    def masks(self, outlines: Iterable[Outline], window: tuple[int, int, int, int]) -> dict[Point, Mask]:
        """By cell, within a box of cells. A pixel is covered if its middle is, and nothing thin is lost."""
        if (outlines := tuple(outlines)) == (WHOLE_CELL,):
            return {(0, 0): FULL}
        left, top, right, bottom = (edge * TILE for edge in window)
        masks = defaultdict[Point, Mask](int)
        bands = defaultdict[int, dict[tuple[int, int], int]](dict)
        for outline in outlines:
            for y, start, end in self._runs(outline, range(left, right), range(top, bottom)):
                run, band = (max(start, left), min(end, right)), bands[y // TILE]
                band[run] = band.get(run, 0) | 1 << y % TILE * TILE
        for row, runs in bands.items():
            for (start, end), lines in runs.items():
                columns = range(start // TILE, -(-end // TILE)) if start < end else range(0)
                self.spend(4 * len(columns))
                for column in columns:
                    first, last = max(start - column * TILE, 0), min(end - column * TILE, TILE)
                    masks[column, row] |= ((1 << last) - (1 << first)) * lines
        return masks

    def _runs(self, outline: Outline, columns: range, rows: range) -> Iterator[tuple[int, int, int]]:
        """Each run of covered pixels: its row, its first column and the one past its last."""
        points = [(x * TILE, y * TILE) for x, y in outline.points]
        xs, ys = zip(*points, strict=True)
        if outline.is_filled and pixel_past(min(ys)) == pixel_past(max(ys)):
            points = [(min(xs), min(ys)), (max(xs), min(ys))]
        elif outline.is_filled:
            yield from ((y, *pixels_between(start, end)) for y, start, end in self._spans(points, rows))
            if len(set(ys)) > 2:
                # An arm of it may lie between the middles of two rows.
                for x, start, end in self._spans([(y, x) for x, y in points], columns):
                    if (
                        pixel_past(start) == pixel_past(end)
                        and start < end
                        and (y := pixels_between(start, end)[0]) in rows
                    ):
                        yield y, x, x + 1
            return
        for one, other in pairwise(points):
            (x0, y0), (x1, y1) = sorted((one, other), key=lambda point: point[1])
            first, last = pixel_past(y0), max(pixel_past(y1), pixel_past(y0) + 1)
            for y in self._within(first, last, rows):
                ends = (x0 + (x1 - x0) * (edge - first) / (last - first) for edge in (y, y + 1))
                yield y, *pixels_between(*sorted(ends))

    def _spans(self, points: list[tuple[float, float]], rows: range) -> Iterator[tuple[int, float, float]]:
        """Where the middle of each row of pixels enters a polygon and leaves it."""
        crossings = defaultdict[int, list[float]](list)
        for (x0, y0), (x1, y1) in pairwise([*points, points[0]]):
            for y in self._within(pixel_past(min(y0, y1)), pixel_past(max(y0, y1)), rows):
                crossings[y].append(x0 + (x1 - x0) * (y + 0.5 - y0) / (y1 - y0))
        for y, xs in crossings.items():
            xs.sort()
            for start, end in zip(xs[::2], xs[1::2], strict=True):
                yield y, start, end

    def _within(self, first: int, last: int, rows: range) -> range:
        found = range(max(first, rows.start), min(last, rows.stop))
        self.spend(4 * len(found) + 1)
        return found


def pixel_past(edge: float) -> int:
    """The first pixel whose middle is past an edge."""
    return math.ceil(edge - 0.5)


def pixels_between(start: float, end: float) -> tuple[int, int]:
    """The first and the one past the last. There is always at least one."""
    if pixel_past(start) < pixel_past(end):
        return pixel_past(start), pixel_past(end)
    middle = math.floor((start + end) / 2)
    return middle, middle + 1
