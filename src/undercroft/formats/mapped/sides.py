"""Just where a start, a goal or a pickup is in a side view, and on which side of any thin wall or slope.

Places here are the level's pixels. A barrier is what he cannot be in and live: anything solid or deadly.
"""

import math
from collections.abc import Callable, Iterator
from functools import reduce
from itertools import product
from operator import or_
from typing import Final, NamedTuple, TypeAlias

from undercroft.formats.mapped.raster import (
    COLUMNS,
    FULL,
    ROW,
    Mask,
    Raster,
    pixel_past,
    pixels_between,
    rows_of,
)
from undercroft.formats.mapped.source import Box, Piece, box_around
from undercroft.formats.mapped.terrain import Terrain
from undercroft.model.parts import TILE, TOUCH_CELLS, PixelBox, Point

#: By cell, some of its pixels.
Area: TypeAlias = dict[Point, Mask]
#: Left, top, right and bottom, in cells.
Window: TypeAlias = tuple[int, int, int, int]

#: How far a point that was put down by hand may be inside the ground that it is meant to lie on.
SLACK: Final = TILE // 8
#: How far a start is lifted out of the ground: through the rest of its own cell, and one more.
_MOST_LIFT: Final = 2 * TILE
#: In cells.
_WIDEST_HERO: Final = 3
#: The outermost pixels of a cell: left, right, top and bottom.
BORDERS: Final = COLUMNS, COLUMNS << TILE - 1, ROW, ROW << TILE * (TILE - 1)
_BORDER: Final = reduce(or_, BORDERS)
#: The bits in a packed row: three cells, and a gap before the next.
_STRIDE: Final = 3 * TILE + 1
#: Of the raster's budget, about what it costs to look round one thing, and to work out its side in one cell.
_LOOK, _WORK = 50, 1000


class PickupPlace(NamedTuple):
    cell: Point
    #: Where he gets it, unless that is anywhere in the cell.
    box: PixelBox | None = None
    is_sure: bool = True


class Sides:
    def __init__(self, terrain: Terrain, raster: Raster) -> None:
        self._terrain, self._raster = terrain, raster
        self._width, self._height = terrain.width, terrain.height

    def is_divided(self, cell: Point, side: Mask = 0) -> bool:
        """Whether something solid parts one way into it from another, or from all of a `side`."""
        if self._terrain.solid(cell) in (0, FULL):
            return False
        self._raster.spend(_WORK)
        room = packed({cell: FULL & ~self._terrain.solid(cell)}, cell)
        ways_in = room & packed({cell: _BORDER}, cell)
        return bool(ways_in & ~joined(room & packed({cell: side}, cell) or ways_in & -ways_in, room))

    def feet(self, piece: Piece) -> Point | None:
        """The middle of an object's soles, lifted out of any ground. None if it is on no side of a wall."""
        left, _, right, bottom = _pixels(piece.box, piece.at[0])
        across = min(max(SLACK, math.ceil((right - left) / 2)), TILE)
        x, y = _middle(piece, piece.at[0])
        last_row = self._height * TILE - 1
        if not (free := self._nearest((x, min(max(y, 0), last_row)), self._is_solid, across, _MOST_LIFT)):
            return None
        (x, y), soles = free, min(pixel_past(bottom) - 1, last_row)
        self._raster.spend(_WORK + TILE * max(0, soles - y))
        while y < soles and not self._is_solid((x, y + 1)):
            y += 1
        if y < last_row and self._is_solid((x, y + 1)):
            return x, y
        # A one-way platform bears him if he is a little way into it.
        for top in range(y, y - (TILE // 2 if self._is_platform((x, y)) else SLACK), -1):
            if top <= 0 or self._is_solid((x, top - 1)):
                break
            if self._is_platform((x, top)) and not self._is_platform((x, top - 1)):
                return x, top - 1
        return x, y

    def goal(self, piece: Piece, at: Point, cells: list[Point]) -> Area | None:
        """Where one copy wins, given the whole cells that are nearest to it. None if it is on no side."""
        window = 0, 0, self._width, self._height
        if piece.is_point and not self._is_by_a_barrier(piece, at, window):
            return dict.fromkeys(cells, FULL)
        if not (drawn := self._drawn(piece, at, window)):
            return None if drawn is None else dict.fromkeys(cells, 0)
        return {cell: self._side(cell, mask) for cell, mask in drawn.items()} if piece.is_point else drawn

    def pickup(self, piece: Piece, at: Point, cell: Point) -> PickupPlace:
        """Of one copy, given the cell of its middle."""
        window, barrier = self._around(cell), self._terrain.barrier
        if not self._is_by_a_barrier(piece, at, self._around(cell, TOUCH_CELLS)):
            return PickupPlace(cell) if piece.is_point else _in_the_open(piece, at, cell)
        left, top, right, bottom = (
            edge + at[axis % 2] - cell[axis % 2] for axis, edge in enumerate(piece.reach)
        )
        is_all_seen = min(left, top) >= -1 and max(right, bottom) <= 2
        if not (drawn := self._drawn(piece, at, window)):
            nowhere = None if barrier(cell) == FULL else _middle(piece, at) * 2
            return PickupPlace(cell, nowhere, is_sure=is_all_seen and drawn is not None)
        _, most = max((mask.bit_count(), each) for each, mask in drawn.items())
        if cell not in drawn and all(math.dist(each, most) < 2 for each in drawn):
            cell = most
        if drawn == {cell: FULL & ~barrier(cell)} or (piece.is_point and not barrier(cell)):
            return PickupPlace(cell, is_sure=is_all_seen)
        if self._is_clear(box := _box_of(drawn)):
            return PickupPlace(cell, self._grown(box, cell) if piece.is_point else box, is_all_seen)
        self._raster.spend(_WORK)
        room = packed({each: mask & ~barrier(each) for each, mask in _area_of(box)}, cell)
        if room == joined(packed(drawn, cell), room):
            return PickupPlace(cell, box, is_all_seen)
        # It is no rectangle, and the one round it has a corner that may be on another side.
        corner = _box_of({most: drawn[most] & -drawn[most]})
        return PickupPlace(cell, self._grown(corner, most), is_sure=False)

    def overhangs(self, piece: Piece, at: Point, wrap: bool) -> bool:
        """Whether he might touch a part that is off the map, and never the rest."""
        outlines = piece.shapes or (piece.frame,)
        left, top, right, _ = map(pixel_past, _pixels(box_around(outlines), at))
        if wrap and (left < 0 or right > self._width * TILE):
            return True
        if _is_thin(piece) and 0 <= top <= SLACK and self._is_barred(_middle(piece, at)):
            # It lies on ground whose surface is the map's top.
            return not self._terrain.is_roofed(())
        if top >= 0:
            return False
        self._raster.spend(self._width)
        # From above, he could drop on to the rest of a rectangle, through a gap that any hero fits.
        first, end = max(left // TILE, 0), min(-(-right // TILE), self._width)
        spare = max(0, _WIDEST_HERO - (end - first))
        gaps = (range(first - shift, end + spare - shift) for shift in range(spare + 1))
        is_open = any(
            all(0 <= x < self._width and not self._terrain.barrier((x, 0)) for x in gap) for gap in gaps
        )
        is_plain = len(outlines) == 1 and outlines[0].is_upright
        return not ((is_open and is_plain) or self._terrain.is_roofed(()))

    def _around(self, cell: Point, far: int = 1) -> Window:
        x, y = cell
        return max(x - far, 0), max(y - far, 0), min(x + far + 1, self._width), min(y + far + 1, self._height)

    def _is_by_a_barrier(self, piece: Piece, at: Point, window: Window) -> bool:
        left, top, right, bottom = piece.reach
        # A point or a line may be on the edge of a cell.
        margin = 1 / TILE if _is_thin(piece) else 0
        columns = range(
            max(math.floor(at[0] + left - margin), window[0]),
            min(math.ceil(at[0] + right + margin), window[2]),
        )
        rows = range(
            max(math.floor(at[1] + top - margin), window[1]),
            min(math.ceil(at[1] + bottom + margin), window[3]),
        )
        self._raster.spend(_LOOK + len(columns) * len(rows))
        return any(map(self._terrain.barrier, product(columns, rows)))

    def _drawn(self, piece: Piece, at: Point, window: Window) -> Area | None:
        """The pixels that it covers and no barrier does. None if it is in the very middle of a thin wall."""
        (x, y), (left, top, right, bottom) = at, window
        # What is solid as well has no room within its collision shape.
        for outlines in filter(None, (piece.shapes, (piece.frame,))):
            masks = self._raster.masks(outlines, (left - x, top - y, right - x, bottom - y))
            covered = {(x + dx, y + dy): mask for (dx, dy), mask in masks.items()}
            if drawn := {
                cell: room for cell, mask in covered.items() if (room := mask & ~self._terrain.barrier(cell))
            }:
                return drawn
        return self._surfaced(covered, _middle(piece, at), window) if _is_thin(piece) else {}

    def _surfaced(self, covered: Area, middle: Point, window: Window) -> Area | None:
        """A point or a line that lies just within the ground or a wall, moved out of it."""
        if not (free := self._nearest(middle, self._is_barred, SLACK + 1, SLACK + 1)):
            return None
        left, top, right, bottom = _box_of(covered) if covered else (*middle, middle[0] + 1, middle[1] + 1)
        dx, dy = free[0] - middle[0], free[1] - middle[1]
        return {
            (x, y): room
            for (x, y), mask in _area_of((left + dx, top + dy, right + dx, bottom + dy))
            if window[0] <= x < window[2] and window[1] <= y < window[3]
            if (room := mask & ~self._terrain.barrier((x, y)))
        }

    def _nearest(self, pixel: Point, is_taken: Callable[[Point], bool], across: int, up: int) -> Point | None:
        """The nearest free pixel in line with one, or else itself. None if left and right are as near."""
        x, y = pixel
        for far in range(max(across, up) + 1):
            ways = ((0, -1, up), (0, 1, SLACK), (-1, 0, across), (1, 0, across))
            near = [(x + dx * far, y + dy * far) for dx, dy, most in ways if far <= most]
            if free := [each for each in near if not is_taken(each)]:
                return None if far and free == [(x - far, y), (x + far, y)] else free[0]
        return pixel

    def _is_solid(self, pixel: Point) -> bool:
        """Above the map is air, so that a start on its roof is not put under it."""
        return pixel[1] >= 0 and self._has(self._terrain.solid, pixel)

    def _is_platform(self, pixel: Point) -> bool:
        return self._has(self._terrain.platform, pixel)

    def _is_barred(self, pixel: Point) -> bool:
        return self._has(self._terrain.barrier, pixel)

    def _has(self, mask_at: Callable[[Point], Mask], pixel: Point) -> bool:
        """What is off the map is no way out of anything."""
        (column, x), (row, y) = divmod(pixel[0], TILE), divmod(pixel[1], TILE)
        is_on_map = self._terrain.holds((column, row))
        return not is_on_map or bool(mask_at((column, row)) >> y * TILE + x & 1)

    def _is_clear(self, box: PixelBox) -> bool:
        return not any(mask & self._terrain.barrier(cell) for cell, mask in _area_of(box))

    def _side(self, cell: Point, pixel: Mask) -> Mask:
        """The open rectangle of a cell that a point stands for."""
        [(_, side)] = _area_of(self._grown(_box_of({cell: pixel}), cell))
        return side

    def _grown(self, box: PixelBox, cell: Point) -> PixelBox:
        """A clear box, with its edges moved out in turn as far as a barrier or those of a cell."""
        self._raster.spend(_WORK)
        limits, moving = _box_of({cell: FULL}), [1, 3, 0, 2]
        while moving:
            edge = moving.pop(0)
            edges, way = list(box), -1 if edge < 2 else 1
            edges[edge] += way
            larger = edges[0], edges[1], edges[2], edges[3]
            if (limits[edge] - box[edge]) * way > 0 and self._is_clear(larger):
                box = larger
                moving.append(edge)
        return box


def _in_the_open(piece: Piece, at: Point, cell: Point) -> PickupPlace:
    """A pickup that no barrier is near is got in the rectangle round it."""
    left, top, right, bottom = _pixels(box_around(piece.shapes or (piece.frame,)), at)
    (left, right), (top, bottom) = pixels_between(left, right), pixels_between(top, bottom)
    own, far = _box_of({cell: FULL}), TOUCH_CELLS * TILE
    x0, x1 = (min(max(x, own[0] - far), own[2] + far) for x in (left, right))
    y0, y1 = (min(max(y, own[1] - far), own[3] + far) for y in (top, bottom))
    box = x0, y0, x1, y1
    return PickupPlace(cell, None if box == own else box, is_sure=box == (left, top, right, bottom))


def _is_thin(piece: Piece) -> bool:
    """Whether it is a point, or little more than a line along the grid."""
    left, top, right, bottom = piece.box
    return min(right - left, bottom - top) * TILE <= SLACK


def _pixels(box: Box, at: Point) -> tuple[float, ...]:
    return tuple((edge + offset) * TILE for edge, offset in zip(box, at * 2, strict=True))


def _middle(piece: Piece, at: Point) -> Point:
    """Rounded as a point is when it is laid, so that it keeps its side of all that is."""
    left, top, right, bottom = _pixels(piece.box, at)
    return math.floor((left + right) / 2), pixel_past((top + bottom) / 2)


def _area_of(box: PixelBox) -> Iterator[tuple[Point, Mask]]:
    left, top, right, bottom = box
    for row in range(top // TILE, (bottom - 1) // TILE + 1):
        lines = COLUMNS & _bits(TILE * (top - row * TILE), TILE * (bottom - row * TILE), TILE * TILE)
        for column in range(left // TILE, (right - 1) // TILE + 1):
            yield (column, row), lines * _bits(left - column * TILE, right - column * TILE, TILE)


def _bits(first: int, end: int, count: int) -> int:
    return (1 << min(end, count)) - (1 << max(first, 0))


def _box_of(area: Area) -> PixelBox:
    boxes = []
    for (column, row), mask in area.items():
        x, y, across = column * TILE, row * TILE, reduce(or_, rows_of(mask))
        left, top = (across & -across).bit_length() - 1, ((mask & -mask).bit_length() - 1) // TILE
        boxes.append((x + left, y + top, x + across.bit_length(), y - -mask.bit_length() // TILE))
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def packed(area: Area, middle: Point) -> int:
    """The pixels of a cell and of those round it, as the bits of one number."""
    return sum(
        bits << ((y - middle[1] + 1) * TILE + row) * _STRIDE + (x - middle[0] + 1) * TILE
        for (x, y), mask in area.items()
        for row, bits in enumerate(rows_of(mask))
    )


def joined(seeds: int, room: int) -> int:
    """All of some packed pixels that can be got to from a few of them."""
    while (more := (seeds | seeds << 1 | seeds >> 1 | seeds << _STRIDE | seeds >> _STRIDE) & room) != seeds:
        seeds = more
    return seeds
