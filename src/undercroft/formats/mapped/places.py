"""Where a map's start, goal and pickups are in its level."""

import math
from collections.abc import Callable, Iterable
from itertools import product
from typing import Final, NamedTuple

from undercroft.formats.faults import listed, warn
from undercroft.formats.mapped.footprints import Footprints
from undercroft.formats.mapped.mapping import EDGES, MapMapping, Place
from undercroft.formats.mapped.raster import FULL, Mask, Raster, rows_of
from undercroft.formats.mapped.sides import BORDERS, Area, Sides
from undercroft.formats.mapped.source import WHOLE_CELL, Piece, SourceMap
from undercroft.formats.mapped.terrain import Terrain
from undercroft.model.errors import UndercroftError, quote
from undercroft.model.frozen import EMPTY, FrozenDict
from undercroft.model.level import Level
from undercroft.model.parts import TILE, TOUCH_EDGES, PixelBox, Point, Properties

#: In cells, how far a start is lifted out of the ground.
_MOST_LIFT: Final = 2
_UNSIDED: Final = ", whose side of a wall is not known,"


class PlaceError(UndercroftError):
    """The map has no place for the start or the goal. Another level of the project may."""


class Start(NamedTuple):
    cell: Point
    #: As in `Rules`.
    feet: Point | None = None


class Goal(NamedTuple):
    """As in `Rules`."""

    cells: tuple[Point, ...]
    parts: tuple[tuple[Point, tuple[int, ...]], ...]

    def holds(self, start: Start) -> bool:
        x, y = (start.feet[0] % TILE, start.feet[1] % TILE) if start.feet else (TILE // 2, TILE - 1)
        rows = dict(self.parts).get(start.cell)
        return start.cell in self.cells and (rows is None or bool(rows[y] >> x & 1))


def warn_of_instant_win(level: Level) -> None:
    """Of a level that its hero wins in one step. A reader knows no hero, and has looked only at his feet."""
    rules = level.rules
    if not Goal(rules.goal, rules.goal_parts).holds(Start(level.entrance, rules.feet)):
        warn(
            f"From the start, at {where(level.entrance)}, he touches the goal in his first step, "
            "so the level is won at once."
        )


def where(cell: Point) -> str:
    return f"column {cell[0]}, row {cell[1]}"


def middles(piece: Piece, *, at_feet: bool = False) -> list[Point]:
    left, top, right, bottom = piece.box
    dx, dy = map(math.floor, piece.feet if at_feet else ((left + right) / 2, (top + bottom) / 2))
    return [(x + dx, y + dy) for x, y in piece.at]


class Places:
    """`note` is told of a piece that is in doubt: what it is, and why."""

    def __init__(
        self,
        source: SourceMap,
        mapping: MapMapping,
        terrain: Terrain,
        raster: Raster,
        note: Callable[[Piece, str, str], None],
    ) -> None:
        self._source, self._mapping, self._terrain, self._note = source, mapping, terrain, note
        self._is_top_down = terrain.is_top_down
        self._barring = "something solid or deadly" if self._is_top_down else "something solid"
        self._sides = Sides(terrain, raster)
        self._footprints = Footprints(terrain, raster)
        #: The cells of goals and pickups that count from both sides of a thin wall or floor.
        self.two_sided: list[Point] = []

    def start(self, pieces: list[Piece]) -> Start:
        starts = [Start(cell) for cell in self._given_cells("start", self._mapping.start)]
        for piece in pieces:
            cells = middles(piece, at_feet=True)
            if self._is_top_down:
                starts += map(self._beside_walls, piece.copies(), cells)
            elif piece.is_object:
                starts.append(self._stood(piece, cells[0]))
            else:
                starts += map(Start, cells)
        # He may be painted as several tiles, one above another.
        found = {start.cell: start for start in starts}
        cells = sorted((x, y) for x, y in found if (x, y + 1) not in found)
        if not cells:
            raise _nowhere("start", self._mapping.start)
        if len(cells) > 1:
            raise PlaceError(
                f"The start is in {len(cells):,} places: {listed(str(list(cell)) for cell in cells)}. "
                "Give one of them as the start."
            )
        start = found[cells[0]]
        if not self._terrain.holds(start.cell):
            raise PlaceError(f"The start, at {where(start.cell)}, is outside the map. Move it.")
        if self._terrain.is_solid(start.cell):
            start = Start(self._freed(start.cell, is_named=bool(pieces)))
        if self._is_top_down:
            return start
        if start.feet is None and self._sides.is_divided(start.cell):
            raise _on_no_side(start.cell)
        if self._terrain.is_deadly(start.cell):
            warn(f"He starts in the cell at {where(start.cell)}, which has something deadly in it.")
            self._terrain.doubts["the start, whose cell has something deadly in it,"].append(start.cell)
        return start

    def door(self, piece: Piece) -> list[Point]:
        return [cell for copy in piece.copies() for cell in self._footprints.add_door(copy)]

    def _beside_walls(self, copy: Piece, cell: Point) -> Start:
        if (beside := self._footprints.start(copy, cell)) is None:
            raise _on_no_side(cell)
        return Start(beside)

    def _stood(self, piece: Piece, cell: Point) -> Start:
        """`cell` is roughly where its feet are."""
        if not self._terrain.holds(cell):
            return Start(cell)
        if (feet := self._sides.feet(piece)) is None:
            raise _on_no_side(cell)
        (column, x), (row, y) = divmod(feet[0], TILE), divmod(feet[1], TILE)
        if self._terrain.solid((column, row)) >> y * TILE + x & 1:
            return Start(cell)
        if piece.at[0][1] + piece.box[3] - (feet[1] + 1) / TILE > 0.5 and self._terrain.is_solid(cell):
            warn(f"{self._buried(cell)} He starts beside it or above it, at {where((column, row))}.")
        is_usual = (x, y) == (TILE // 2, TILE - 1) and not self._terrain.barrier((column, row))
        return Start((column, row), None if is_usual else feet)

    def _buried(self, start: Point) -> str:
        return f"The start, at {where(start)}, is inside {self._barring}."

    def _freed(self, start: Point, is_named: bool) -> Point:
        """Games start their heroes in the ground and let the engine lift them out, or on a boat or a pier."""
        (x, y), fault = start, self._buried(start)
        if self._is_top_down and is_named:
            warn(f"{fault} That cell is taken to be open.")
            self._terrain.clear(start)
            return start
        for row in range(y - 1, max(y - _MOST_LIFT, 0) - 1, -1):
            if not (self._is_top_down or self._terrain.is_solid((x, row))):
                warn(f"{fault} He starts above it, in row {row}.")
                return x, row
        raise PlaceError(f"{fault} Give an open cell as [column, row], counted from 0 at the top left.")

    def goal(self, pieces: list[Piece]) -> Goal:
        source, places, terrain = self._source, self._mapping.goal, self._terrain
        area = self._whole(self._given_cells("goal", places))
        columns, rows = range(source.corner[0], source.width), range(source.corner[1], source.height)
        # From the side, he can be above all that is painted.
        sides = rows if self._is_top_down else range(source.height)
        lines = (columns[:1], sides), (columns[-1:], sides), (columns, rows[:1]), (columns, rows[-1:])
        for edge, (xs, ys), border in zip(EDGES, lines, BORDERS, strict=True):
            if edge in places:
                area |= self._whole(product(xs, ys), border)
        for piece in pieces:
            for part in self._goal_areas(piece):
                area.update({cell: area.get(cell, 0) | mask for cell, mask in part.items()})
        if pieces and not area:
            raise PlaceError(f"The goal, at {where(middles(pieces[0])[0])}, is outside the map. Move it.")
        if not area:
            raise _nowhere("goal", places)
        shut = {cell for cell, mask in area.items() if not mask or terrain.is_solid(cell)}
        # The first is the level's exit, and so should be no mere sliver of the goal.
        cells = sorted(area, key=lambda cell: (cell in shut, -area[cell].bit_count(), cell[1], cell[0]))
        if len(shut) == len(cells):
            warn(f"The goal, at {where(cells[0])}, is wholly inside {self._barring}.")
        parted = (cell for cell in cells if area[cell] | terrain.barrier(cell) != FULL)
        return Goal(tuple(cells), tuple((cell, rows_of(area[cell])) for cell in parted))

    def _goal_areas(self, piece: Piece) -> list[Area]:
        if self._is_top_down and piece.frame != WHOLE_CELL:
            areas = [self._whole(self._goal_cells(copy)) for copy in piece.copies()]
        elif self._is_by_cells(piece):
            areas = [self._whole(self._terrain.cells_near(piece))]
        else:
            areas = [self._goal_area(copy) for copy in piece.copies()]
        if not any(areas):
            self._note(piece, "what lies off the map of the goal", "")
        else:
            self._note_overhang(piece, piece.at, "goal")
        return areas

    def _note_overhang(self, piece: Piece, copies: list[Point], what: str) -> None:
        if not self._is_top_down and any(
            self._sides.overhangs(piece, at, self._mapping.wrap) for at in copies
        ):
            self._note(piece, f"what lies off the map of the {what}", "")

    def _goal_cells(self, copy: Piece) -> list[Point]:
        cells, is_sure = self._footprints.goal(copy)
        if not is_sure:
            self._note(copy, "the goal", _UNSIDED)
        return cells

    def _goal_area(self, copy: Piece) -> Area:
        cells = list(self._terrain.cells_near(copy))
        if (area := self._sides.goal(copy, copy.at[0], cells)) is None:
            self._note(copy, "the goal", _UNSIDED)
        return area or dict.fromkeys(cells, 0)

    def _whole(self, cells: Iterable[Point], side: Mask = 0) -> Area:
        area = dict.fromkeys(cells, FULL)
        if not self._is_top_down:
            self.two_sided += (cell for cell in area if self._sides.is_divided(cell, side))
        return area

    def pickups(self, piece: Piece) -> list[tuple[Point, Properties]]:
        """The cell of each copy that is on the map, and the properties that say where in it he gets it."""
        copies = [
            (at, cell) for at, cell in zip(piece.at, middles(piece), strict=True) if self._terrain.holds(cell)
        ]
        if self._is_top_down:
            return [(self._pickup_cell(piece.__replace__(at=[at]), cell), EMPTY) for at, cell in copies]
        if self._is_by_cells(piece):
            return [(cell, EMPTY) for cell in self._whole(cell for _, cell in copies)]
        places = [self._sides.pickup(piece, at, cell) for at, cell in copies]
        if not all(place.is_sure for place in places):
            self._note(piece, "the pickup", _UNSIDED)
        self._note_overhang(piece, [at for at, _ in copies], "pickup")
        return [(cell, _touch_properties(cell, box) if box else EMPTY) for cell, box, _ in places]

    def _pickup_cell(self, copy: Piece, middle: Point) -> Point:
        if copy.frame == WHOLE_CELL:
            return middle
        cell, is_sure = self._footprints.pickup(copy, middle)
        if not is_sure:
            self._note(copy, "the pickup", _UNSIDED)
        return cell

    def _is_by_cells(self, piece: Piece) -> bool:
        return self._is_top_down or (piece.frame == WHOLE_CELL and not piece.shapes)

    def _given_cells(self, key: str, places: tuple[Place, ...]) -> list[Point]:
        source, cells = self._source, []
        if not places:
            raise PlaceError(f"The mapping has no {key}. Give it a name or a cell: {key} = [2, 14]")
        for place in places:
            if isinstance(place, tuple):
                cells.append((place[0] - source.origin[0], place[1] - source.origin[1]))
                if not self._terrain.holds(cells[-1]):
                    raise PlaceError(
                        f"The {key}, {quote(list(place))}, is outside the map, which is {source.width} x "
                        f"{source.height}. Give [column, row], counted from 0 at the top left."
                    )
        return cells


def _touch_properties(cell: Point, box: PixelBox) -> Properties:
    edges = (edge - TILE * corner for edge, corner in zip(box, cell * 2, strict=True))
    return FrozenDict(zip(TOUCH_EDGES, edges, strict=True))


def _nowhere(key: str, places: tuple[Place, ...]) -> PlaceError:
    return PlaceError(
        f"The {key} is {listed(map(quote, places))}, but nothing on the map has that name. "
        "Give another, or a cell as [column, row]."
    )


def _on_no_side(cell: Point) -> PlaceError:
    return PlaceError(
        f"A wall or floor runs through the start, at {where(cell)}, so it is not known which side he is on. "
        "Give an object that is on one side, or another cell as [column, row]."
    )
