"""Laying a map's pieces over one another, and the one tile that each cell then is.

What cannot be represented is made something that no route may touch, and noted among the `doubts`. The first
keeps `finishable` true, and the second withholds `impossible`.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import product
from typing import Final, NamedTuple

from undercroft.formats.flags import PASSABLE, is_top_down
from undercroft.formats.legend import NamedTile, match_tiles, pack_tiles_among
from undercroft.formats.mapped.raster import FULL, ROW, Mask, Raster, nearest_cells, rows_of
from undercroft.formats.mapped.source import Outline, Piece, SourceMap
from undercroft.model.parts import TILE, Point
from undercroft.model.tiles import FIRST_PACK_TILE, TILE_IDS, Tile, TileSet

#: The share of a cell by which something drawn by hand may miss the grid, where only whole cells count.
_SLACK: Final = 1 / 8
#: Ids are kept back for each mixture of flags that fills a cell.
MAX_SHAPES: Final = TILE_IDS - FIRST_PACK_TILE - 16
_WHOLE_CELLS_ONLY: Final = ("climbable", "liquid")
#: What deadly objects cover. Unlike a tile, a zone is often drawn over the ground around it.
_ZONE: Final = "zone"
_LAST_ROW: Final = TILE * (TILE - 1)


class Cell(NamedTuple):
    flags: tuple[str, ...] = ()
    mask: Mask = FULL


_AVOIDED: Final = Cell(("deadly",))


class Tiling(NamedTuple):
    cells: bytes
    pack_tiles: tuple[Tile, ...]
    shapes: dict[str, tuple[int, ...]]


class Terrain:
    def __init__(self, source: SourceMap, tiles: TileSet, raster: Raster) -> None:
        self.width, self.height = source.width, source.height
        self._tiles, self._raster, self.is_top_down = tiles, raster, is_top_down(tiles)
        self._masks = defaultdict[str, dict[Point, Mask]](dict)
        #: By what is in doubt, the cells where it is.
        self.doubts = defaultdict[str, list[Point]](list)

    def holds(self, cell: Point) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def is_solid(self, cell: Point) -> bool:
        """From above, what is deadly bars the way just as a wall does."""
        return not self.is_clear(cell) if self.is_top_down else self.solid(cell) == FULL

    def is_clear(self, cell: Point) -> bool:
        return not any(cell in self._masks[key] for key in ("solid", "deadly", _ZONE))

    def bears(self, cell: Point) -> bool:
        """Whether there is ground at the top of the cell."""
        return bool((self.solid(cell) | self.platform(cell)) & ROW)

    def is_deadly(self, cell: Point) -> bool:
        """Whether any of it is."""
        return bool(self._deadly(cell))

    def solid(self, cell: Point) -> Mask:
        return self._masks["solid"].get(cell, 0)

    def platform(self, cell: Point) -> Mask:
        return self._masks["platform"].get(cell, 0)

    def barrier(self, cell: Point) -> Mask:
        """From the side, the part that he cannot touch and live."""
        solid, deadly = self.solid(cell), self._deadly(cell)
        # A cell of two sorts is made deadly.
        return solid | deadly | self.platform(cell) if solid or deadly else 0

    def _deadly(self, cell: Point) -> Mask:
        zone = self._masks[_ZONE].get(cell, 0) & ~self.solid(cell)
        return self._masks["deadly"].get(cell, 0) | zone

    def is_cut_off(self, piece: Piece) -> bool:
        """Whether he might stand on a part of it that is under the map."""
        left, top, right, bottom = piece.reach
        is_plain = not piece.shapes and piece.frame.is_upright
        for x, y in piece.at:
            if y + top >= self.height if is_plain else y + bottom > self.height + 1 / TILE:
                columns = range(max(math.floor(x + left), 0), min(math.ceil(x + right), self.width))
                self._raster.spend(len(columns))
                lowest = (self._masks["solid"].get((column, self.height - 1), 0) for column in columns)
                if any(mask >> _LAST_ROW != ROW for mask in lowest):
                    return True
        return False

    def is_roofed(self, lids: Iterable[Piece]) -> bool:
        """Whether the top is shut all along, by solid cells of the first row or solid things just over it."""
        shut = {x for x in range(self.width) if self._masks["solid"].get((x, 0), 0) & ROW == ROW}
        for lid in (lid for lid in lids if not lid.shapes and lid.frame.is_upright):
            left, _, right, bottom = map(_snapped, lid.box)
            for x, y in lid.at:
                if y + bottom >= 0 > y + lid.box[1]:
                    shut.update(range(max(0, math.ceil(x + left)), min(self.width, math.floor(x + right))))
                    self._raster.spend(self.width)
        return len(shut) == self.width

    def cells_near(self, piece: Piece) -> Iterator[Point]:
        """The whole cells of the map that best stand for it."""
        columns, rows = nearest_cells(piece.box)
        left, top, right, bottom = self._window(piece)
        columns = range(max(columns.start, left), min(columns.stop, right))
        rows = range(max(rows.start, top), min(rows.stop, bottom))
        self._raster.spend(len(columns) * len(rows))
        masks = {(x, y): FULL for y, x in product(rows, columns)}
        if not piece.frame.is_upright:
            covered = self._raster.masks([piece.frame], (left, top, right, bottom))
            touched = {cell: FULL for cell in masks if cell in covered}
            masks = {cell: FULL for cell in touched if covered[cell].bit_count() * 2 >= TILE**2} or touched
            if not masks and covered:
                # The middle of a triangle's box may lie outside it.
                masks = {max(covered, key=lambda cell: covered[cell].bit_count()): FULL}
        return (cell for cell, _ in self._copies(piece, masks))

    def add(self, piece: Piece, key: str) -> bool:
        """Whether any of it is on the map."""
        left, top, right, bottom = piece.box
        if key in _WHOLE_CELLS_ONLY or piece.is_point:
            copies = [(cell, FULL) for cell in self.cells_near(piece)]
            edges = (top, bottom) if key == "climbable" else piece.box
            is_off = not piece.frame.is_upright or any(_snapped(edge) % 1 for edge in edges)
            # A ladder may be narrower than its cells, but not stick out of them.
            columns = nearest_cells(piece.box)[0]
            is_off |= _snapped(left) < columns.start or _snapped(right) > columns.stop
            if copies and (is_off or piece.is_point) and not self.is_top_down:
                self.doubts[f"something {key} that is taken to the nearest whole cells"].append(copies[0][0])
        else:
            outlines = piece.shapes or (piece.frame,)
            if self.is_top_down:
                outlines = tuple(map(on_grid, outlines))
            elif key == "deadly" and piece.is_object:
                # A line along the ground's edge would otherwise lie within the ground.
                outlines += tuple(copy for each in filter(_is_line, outlines) for copy in _nudged(each))
            masks = self._raster.masks(outlines, self._window(piece))
            copies = list(self._copies(piece, _surfaces(masks) if key == "platform" else masks))
        if key == "platform" and self.is_top_down:
            # It is a bridge over whatever has been laid so far.
            for cell in self.cells_near(piece):
                self.clear(cell)
            return True
        layer = self._masks[_ZONE if key == "deadly" and piece.is_object else key]
        for cell, mask in copies:
            if key == "platform" and cell in layer and _hides_a_top(layer[cell], mask):
                self.doubts["a platform whose top is within another"].append(cell)
            layer[cell] = layer[cell] | mask if cell in layer else mask
        return bool(copies)

    def clear(self, cell: Point) -> None:
        for layer in self._masks.values():
            layer.pop(cell, None)

    def _window(self, piece: Piece) -> tuple[int, int, int, int]:
        """The cells, from its own origin, that some copy of it has on the map."""
        xs, ys = zip(*piece.at, strict=True)
        return -max(xs), -max(ys), self.width - min(xs), self.height - min(ys)

    def _copies(self, piece: Piece, masks: dict[Point, Mask]) -> Iterator[tuple[Point, Mask]]:
        self._raster.spend(len(masks) * len(piece.at))
        width, height = self.width, self.height
        for (dx, dy), mask in masks.items():
            for x, y in piece.at:
                if 0 <= x + dx < width and 0 <= y + dy < height:
                    yield (x + dx, y + dy), mask

    def tiling(self) -> Tiling:
        layers = [self._masks[key] for key in ("solid", "platform", "deadly", _ZONE, *_WHOLE_CELLS_ONLY)]
        alike = defaultdict[tuple[Mask, ...], list[Point]](list)
        for place in set[Point]().union(*layers):
            alike[tuple([layer.get(place, 0) for layer in layers])].append(place)
        places = defaultdict[Cell, list[Point]](list)
        for masks, at in sorted(alike.items()):
            cell, doubt = (_from_above if self.is_top_down else _from_side)(*masks)
            places[cell] += at
            if doubt:
                self.doubts[doubt] += at
        shaped = Counter({cell: len(at) for cell, at in places.items() if cell.mask != FULL})
        for cell, _ in shaped.most_common()[MAX_SHAPES:]:
            self.doubts[f"a part-tile beyond the {MAX_SHAPES} shapes that a level holds"] += places[cell]
            places[_AVOIDED] += places.pop(cell)
        bare = Cell((PASSABLE,) if self.is_top_down else ())
        kinds = dict.fromkeys([bare, *places])
        legend = match_tiles(self._tiles, {cell: self._named(cell, at) for at, cell in enumerate(kinds)})
        cells = bytearray([legend[bare].id]) * (self.width * self.height)
        for cell, at in places.items():
            number = legend[cell].id
            for x, y in at:
                cells[y * self.width + x] = number
        shapes = {tile.name: rows_of(cell.mask) for cell, tile in legend.items() if cell.mask != FULL}
        return Tiling(bytes(cells), pack_tiles_among(legend.values()), shapes)

    def _named(self, cell: Cell, number: int) -> NamedTile:
        """The plainest built-in tile that has just these flags, or one of the level's own."""
        name = "_".join(cell.flags)
        if cell.mask != FULL:
            return NamedTile(f"{name}_part_{number}", cell.flags, glyph="/" * ("solid" in cell.flags))
        same = (tile.name for tile in self._tiles.by_id.values() if set(tile.flags) == set(cell.flags))
        return NamedTile(next(same, name), cell.flags, glyph="!" * ("deadly" in cell.flags))


def _from_side(
    solid: Mask, platform: Mask, deadly: Mask, zone: Mask, climbable: Mask, liquid: Mask
) -> tuple[Cell, str]:
    """The cell, and what is in doubt about it."""
    deadly, platform = deadly | zone & ~solid, platform & ~solid
    filling = ("climbable",) * bool(climbable) + ("liquid",) * bool(liquid)
    parts = {
        flag: mask for flag, mask in (("solid", solid), ("platform", platform), ("deadly", deadly)) if mask
    }
    if len(parts) > 1:
        return Cell((*filling, "deadly"), solid | platform | deadly), f"a cell both {' and '.join(parts)}"
    if solid == FULL:
        return Cell(("solid",)), "something climbable inside solid ground" if climbable else ""
    if platform & ROW == ROW and not platform >> TILE & ~platform:
        # Only the top of a one-way platform matters.
        parts["platform"] = FULL
    return Cell((*filling, *parts), next(iter(parts.values()), FULL)), ""


def _from_above(
    solid: Mask, platform: Mask, deadly: Mask, zone: Mask, climbable: Mask, liquid: Mask
) -> tuple[Cell, str]:
    barred = solid | deadly | zone
    if not barred:
        return Cell((PASSABLE, "liquid") if liquid else (PASSABLE,)), ""
    doubt = "" if barred == FULL else "a cell that is only partly blocked"
    return Cell(("solid", "opaque") if solid else ("solid", "pit")), doubt


def _surfaces(masks: dict[Point, Mask]) -> dict[Point, Mask]:
    """Less what only goes on from the cell above: a thick one-way platform has one top."""
    kept = {}
    for (x, y), mask in masks.items():
        going_on = masks.get((x, y - 1), 0) >> _LAST_ROW
        while going_on := going_on & mask:
            mask, going_on = mask ^ going_on, going_on << TILE
        if mask:
            kept[x, y] = mask
    return kept


def _tops(mask: Mask) -> Mask:
    return mask & ~(mask << TILE)


def _hides_a_top(one: Mask, other: Mask) -> bool:
    """Whether either platform's top lies in the other, by more than a hand's error."""
    both = one | other
    return bool((_tops(one) | _tops(other)) & both << TILE & both << TILE * (round(_SLACK * TILE) + 1))


def _is_line(outline: Outline) -> bool:
    return not outline.is_filled or any(len(set(each)) == 1 for each in zip(*outline.points, strict=True))


def _nudged(outline: Outline) -> Iterator[Outline]:
    """Half a pixel to the left, and half a pixel up."""
    for dx, dy in ((0.5 / TILE, 0), (0, 0.5 / TILE)):
        yield Outline(tuple((x - dx, y - dy) for x, y in outline.points), outline.is_filled)


def _snapped(edge: float) -> float:
    return round(edge) if abs(edge - round(edge)) <= _SLACK else edge


def on_grid(outline: Outline) -> Outline:
    return Outline(tuple((_snapped(x), _snapped(y)) for x, y in outline.points), outline.is_filled)
