"""What pressing, dragging and letting go do to the document. Points are cells, and may lie outside it."""

from collections.abc import Callable, Iterable
from enum import StrEnum, auto
from typing import NamedTuple

from undercroft.games.caves.editor.model.basins import basin
from undercroft.games.caves.editor.model.buildings import built, is_building, site_of
from undercroft.games.caves.editor.model.cells import EMPTY_CELL, Cell, cell_of, price_of
from undercroft.games.caves.editor.model.document import Document
from undercroft.games.caves.editor.model.drafts import Changes, Draft
from undercroft.games.caves.editor.model.palette import GROUPS
from undercroft.games.caves.editor.model.shapes import CellBox, line, region
from undercroft.games.caves.editor.model.shops import priced
from undercroft.games.caves.lvl.legend import SYMBOLS
from undercroft.model.parts import Point


class Tool(StrEnum):
    PENCIL = auto()
    LINE = auto()
    RECTANGLE = auto()
    FILL = auto()
    SELECT = auto()
    PICK = auto()


class Clip(NamedTuple):
    """A copied rectangle. A draft never changes, so it is enough to remember which one."""

    source: Draft
    area: CellBox

    def offset_to(self, centre: Point) -> Point:
        left, top, right, bottom = self.area
        return centre[0] - (left + right - 1) // 2, centre[1] - (top + bottom - 1) // 2

    def moved(self, dx: int, dy: int) -> Changes:
        points = filter(self.source.can_change, self.area.points())
        return {(x + dx, y + dy): self.source.at((x, y)) for x, y in points}


class Toolbox:
    def __init__(self, document: Document) -> None:
        self.document = document
        #: What the tools paint with: an entry of the palette, or any cell that was picked from the level.
        self.brush = cell_of(SYMBOLS["1"])
        #: The part of the palette that is open, and what was last chosen in each.
        self.group = "terrain"
        self._chosen = {group: entries[0].cell for group, entries in GROUPS.items()} | {
            self.group: self.brush
        }
        self.tool = Tool.PENCIL
        self.selection: CellBox | None = None
        self.clip: Clip | None = None
        #: Whether the clip follows the pointer, to be put down by a click.
        self.is_pasting = False
        #: The cells that the drag under way spans, if it is one that has a shape.
        self.span: CellBox | None = None
        self._follow: Callable[[Point], None] | None = None
        self._last: Point | None = None

    @property
    def is_dragging(self) -> bool:
        return self._follow is not None

    @property
    def paints(self) -> bool:
        """Whether a click would put down the brush."""
        return not self.is_pasting and self.tool not in (Tool.SELECT, Tool.PICK)

    def use(self, tool: Tool) -> None:
        self.cancel()
        self.tool = tool

    def take(self, cell: Cell) -> None:
        """Put a cell on the brush, and change to a tool that paints."""
        self.brush = cell
        plain = cell.with_text("")
        for group, entries in GROUPS.items():
            if any(entry.cell == plain for entry in entries):
                self.group, self._chosen[group] = group, plain
        self.use(Tool.PENCIL if self.tool in (Tool.SELECT, Tool.PICK) else self.tool)

    def open_group(self, group: str) -> None:
        self.take(self._chosen[group])

    def step_palette(self, by: int) -> None:
        if not self.is_dragging:
            cells = [entry.cell for entry in GROUPS[self.group]]
            self.take(cells[(cells.index(self._chosen[self.group]) + by) % len(cells)])

    def press(self, point: Point, *, erase: bool = False, shift: bool = False) -> None:
        """With `shift`, a rectangle is hollow, and a fill of liquid is like any other."""
        self.release()
        cell = EMPTY_CELL if erase else self.brush
        if erase and (self.is_pasting or self.tool in (Tool.SELECT, Tool.PICK)):
            self.cancel()
        elif self.is_pasting:
            self._put_down(point)
        elif self.tool is Tool.PICK:
            self.pick(point)
        elif self.paints and is_building(cell):
            self._follow = self._builder(point, cell)
        elif self.tool is Tool.FILL:
            self._fill(point, cell, pours=not shift)
        elif self.tool is Tool.SELECT:
            selected = self.selection
            self._follow = (
                self._mover(point, selected) if selected and selected.holds(point) else self._selector(point)
            )
        else:
            self._follow = (
                self._pencil(cell) if self.tool is Tool.PENCIL else self._shaper(point, cell, shift)
            )
        self.drag(point)

    def drag(self, point: Point) -> None:
        if self._follow and point != self._last:
            self._follow(point)
            self._last = point

    def release(self) -> None:
        self._follow = self._last = self.span = None
        self.document.edit(self.document.draft)

    def cancel(self) -> bool:
        """Give up the drag, the paste and the selection. Says whether there was any."""
        was_busy = self.is_dragging or self.is_pasting or self.selection is not None
        self.document.cancel()
        self.release()
        self.is_pasting, self.selection = False, None
        return was_busy

    def pick(self, point: Point) -> None:
        if self.document.draft.area.holds(point):
            self.take(self.document.draft.at(point))

    def undo(self) -> None:
        self.selection = None
        self.document.undo()

    def redo(self) -> None:
        self.selection = None
        self.document.redo()

    def select_all(self) -> None:
        self.use(Tool.SELECT)
        self.selection = self.document.draft.area

    def copy(self) -> None:
        if self.selection:
            self.clip = Clip(self.document.draft, self.selection)

    def delete(self) -> None:
        if self.selection:
            self.document.edit(self.document.draft.put(dict.fromkeys(self.selection.points(), EMPTY_CELL)))

    def paste(self) -> None:
        self.cancel()
        self.is_pasting = self.clip is not None

    def write(self, point: Point, text: str) -> None:
        draft = self.document.draft
        self.document.edit(draft.put({point: draft.at(point).with_text(text)}))

    def set_price(self, point: Point, price: int) -> None:
        draft = self.document.draft
        cell = draft.at(point)
        entities = tuple(it if price_of(it) is None else priced(it, price) for it in cell.entities)
        self.document.edit(draft.put({point: cell._replace(entities=entities)}))

    def _builder(self, start: Point, brush: Cell) -> Callable[[Point], None]:
        def follow(point: Point) -> None:
            draft = self.document.committed
            self.span = site_of(brush, draft, start, point)
            self.document.draft = draft.put(built(brush, draft, start, point))

        return follow

    def _pencil(self, cell: Cell) -> Callable[[Point], None]:
        def follow(point: Point) -> None:
            self.document.draft = _painted(self.document.draft, line(self._last or point, point), cell)

        return follow

    def _shaper(self, start: Point, cell: Cell, hollow: bool) -> Callable[[Point], None]:
        def follow(point: Point) -> None:
            self.span = area = CellBox.between(start, point)
            points = line(start, point) if self.tool is Tool.LINE else area.rim() if hollow else area.points()
            self.document.draft = _painted(self.document.committed, points, cell)

        return follow

    def _selector(self, start: Point) -> Callable[[Point], None]:
        def follow(point: Point) -> None:
            self._select(CellBox.between(start, point))

        return follow

    def _mover(self, start: Point, area: CellBox) -> Callable[[Point], None]:
        clip = Clip(self.document.committed, area)
        hole = dict.fromkeys(area.points(), EMPTY_CELL)

        def follow(point: Point) -> None:
            offset = point[0] - start[0], point[1] - start[1]
            self.document.draft = clip.source.put({**hole, **clip.moved(*offset)})
            self._select(area.moved(*offset))

        return follow

    def _select(self, area: CellBox) -> None:
        area = area.within(self.document.draft.area)
        self.selection = area if all(area.size) else None

    def _fill(self, start: Point, cell: Cell, pours: bool) -> None:
        draft = self.document.draft
        if not draft.can_change(start):
            return
        old = draft.at(start)
        if pours and old == EMPTY_CELL and "liquid" in cell.tile.flags:
            points = {point for point in basin(draft.level, draft.inside, start) if draft.at(point) == old}
        else:
            points = region(start, lambda point: draft.can_change(point) and draft.at(point) == old)
        self.document.edit(_painted(draft, points, cell))

    def _put_down(self, centre: Point) -> None:
        if self.clip:
            self.document.edit(self.document.draft.put(self.clip.moved(*self.clip.offset_to(centre))))


def _painted(draft: Draft, points: Iterable[Point], cell: Cell) -> Draft:
    """A door or a sign that is painted over with its like keeps its writing."""
    if cell.is_door or cell.is_sign:
        points = [
            point for point in points if draft.can_change(point) and draft.at(point).with_text("") != cell
        ]
    return draft.put(dict.fromkeys(points, cell))
