"""A level from a map and a mapping."""

import math
from collections import defaultdict
from collections.abc import Iterator
from typing import Final

from undercroft.formats.faults import listed, warn
from undercroft.formats.flags import is_top_down
from undercroft.formats.mapped.mapping import EDGES, TERRAIN_KEYS, Lock, MapMapping, Place
from undercroft.formats.mapped.meanings import Meaning, Meanings, spelling_of
from undercroft.formats.mapped.raster import Raster
from undercroft.formats.mapped.source import Piece, SourceMap
from undercroft.formats.mapped.terrain import Terrain
from undercroft.formats.mapped.words import DESCRIPTIVE, signs_of
from undercroft.model import limits
from undercroft.model.errors import UndercroftError, counted, printable, quote, unknown
from undercroft.model.frozen import FrozenDict
from undercroft.model.level import Level
from undercroft.model.parts import TILE, Entity, Point, Scalar
from undercroft.model.rules import Rules
from undercroft.model.style import Style, Styles
from undercroft.model.validation import checked

#: How many things `Rules.unmodelled` names one by one.
_MOST_NOTES: Final = 50
#: More objects than this of one name share a note.
_MOST_ALIKE: Final = 2
#: In cells, how far a start is lifted out of the ground.
_MOST_LIFT: Final = 2
#: In cells, how far something drawn by hand may stick out above the map and count as ending there.
_OVERHANG: Final = 1 / 8


class PlaceError(UndercroftError):
    """The map has no place for the start or the goal. Another level of the project may."""


def style_for(mapping: MapMapping, styles: Styles) -> Style:
    if mapping.style and mapping.style not in styles:
        raise unknown("style", mapping.style, styles)
    side_view, top_down = (
        next((each for each in styles.values() if is_top_down(each.tiles) == view), None)
        for view in (False, True)
    )
    style = styles[mapping.style] if mapping.style or not side_view else side_view
    if is_top_down(style.tiles) and mapping.wrap:
        raise UndercroftError("The mapping has wrap, but only a side view's sides can join. Remove it.")
    if not is_top_down(style.tiles) and (mapping.locks or mapping.diagonals is not None):
        raise UndercroftError(
            "The mapping has locks or diagonals, which are for maps seen from above. "
            f'Remove them, or add: style = "{top_down.name if top_down else ""}"'
        )
    return style


def _where(cell: Point) -> str:
    return f"column {cell[0]}, row {cell[1]}"


class LevelBuilder:
    def __init__(self, source: SourceMap, mapping: MapMapping, style: Style, raster: Raster) -> None:
        self._source, self._mapping, self._style = source, mapping, style
        self._is_top_down = is_top_down(style.tiles)
        self._barring = "something solid or deadly" if self._is_top_down else "something solid"
        self.terrain = Terrain(source, style.tiles, raster)
        #: By what is not modelled about them, the cells of objects.
        self._noted = defaultdict[str, list[Point]](list)
        #: What reaches beyond the top, and what lies wholly off the map.
        self._above: list[Piece] = []
        self._outside: list[Piece] = []
        #: Ladders, liquids and platforms that go on beyond the top, and could take him higher.
        self._leading_up: list[Piece] = []
        #: What he could stand on, and is at least partly on the map.
        self._ground: list[Piece] = []
        #: The cells of goals and pickups that he might touch from the wrong side of a wall.
        self._divided: list[Point] = []
        self._meanings = meanings = Meanings(mapping)
        self._pieces = [(piece, meanings.of(piece)) for piece in source.pieces]
        if not mapping.others:
            self._refuse_unnamed()
        for piece, meaning in self._pieces:
            self._lay(piece, meaning)

    def level(self, depth: int = 1) -> Level:
        source, mapping = self._source, self._mapping
        entities = [*self._locks(), *self._items()]
        start, goal = self.start(), self.goal()
        if self._divided:
            warn(
                "A goal or pickup shares its cell with a wall or floor, and counts from either side of it: "
                f"at {listed(map(_where, dict.fromkeys(self._divided)))}."
            )
        tiling = self.terrain.tiling()
        self._note_surroundings()
        notes = self._notes()
        if self._is_top_down:
            if start in goal:
                warn(f"The start, at {_where(start)}, is on the goal, so the level is won at once.")
            rules = Rules(goal=goal, unmodelled=notes, diagonals=mapping.diagonals is not False)
        else:
            rules = Rules(
                goal=goal,
                unmodelled=notes,
                open_top=not self._above,
                wrap=mapping.wrap,
                touch_kills=True,
                shapes=FrozenDict(tiling.shapes),
                lay_trap_tiles=False,
                supplies=False,
            )
        level = Level(
            style=self._style.name,
            depth=depth,
            area=self._style.conventions.first_area,
            width=source.width,
            height=source.height,
            cells=tiling.cells,
            entrance=start,
            exit=goal[0],
            entities=tuple(entities),
            properties=FrozenDict(self._properties()),
            pack_tiles=tiling.pack_tiles,
            rules=rules,
        )
        return checked(level)

    def _properties(self) -> Iterator[tuple[str, Scalar]]:
        """What it takes to find a cell in the map's own file."""
        source = self._source
        if source.name:
            yield "name", printable(source.name)[: limits.MAX_NAME]
        if source.cell:
            yield from zip(("tile_width", "tile_height"), source.cell, strict=True)
        if source.origin != (0, 0):
            yield from zip(("origin_x", "origin_y"), source.origin, strict=True)
            warn(f"The map is infinite. The level's column 0, row 0 is the editor's {_where(source.origin)}.")

    def _refuse_unnamed(self) -> None:
        unnamed: dict[str, Piece] = {}
        for piece, meaning in self._pieces:
            if not (meaning or piece.is_optional):
                unnamed.setdefault(f"the {piece.handle.kind} {quote(spelling_of(piece.handle))}", piece)
        if unnamed:
            places = (f"{what} (at {_where(self._middles(piece)[0])})" for what, piece in unnamed.items())
            raise UndercroftError(
                f"The mapping does not say what to make of {listed(places)}. "
                'Put each under a key such as solid or empty, or add: others = "empty"'
            )

    def _lay(self, piece: Piece, meaning: Meaning) -> None:
        keys = [key for key in TERRAIN_KEYS if key in meaning and "lock" not in meaning]
        left, top, right, _ = piece.reach
        # A point is a monster's place or a path's, and nothing to stand on.
        is_passed_over = not (meaning or piece.is_optional or piece.is_point)
        is_unmodelled = "unmodelled" in meaning
        signs = signs_of(piece) if keys or is_passed_over or is_unmodelled else set()
        if not keys:
            signs &= {"moves", "carries"}
        if signs & {"moves", "terrain_moves"}:
            self._note(
                piece, "the moving platform" if {"solid", "platform"} & {*keys} else "the moving thing"
            )
            keys = [key for key in keys if key == "deadly"]
        elif signs or is_unmodelled:
            why = ", which may open, break or bounce," if "terrain_changes" in signs else ""
            self._note(piece, "the object" if piece.is_object else "the tile", why)
        is_beside = piece.is_object and not -right < piece.at[0][0] < self._source.width - left
        for key in keys:
            is_on_map = self.terrain.add(piece, key)
            if is_beside or (self._is_top_down and is_on_map):
                continue
            if is_on_map and key in ("solid", "platform"):
                self._ground.append(piece)
            reaches_above = min(y for _, y in piece.at) + top < -_OVERHANG
            if key in ("solid", "deadly") and reaches_above:
                # What is up there could stop him, so no route may go that way.
                self._above.append(piece)
            elif not is_on_map and key != "deadly":
                self._outside.append(piece)
            elif reaches_above:
                self._leading_up.append(piece)

    def _note_surroundings(self) -> None:
        """What lies beyond an edge does not matter if he cannot get past that edge."""
        width, height = self._source.width, self._source.height
        lids = [piece for piece in self._above if "solid" in self._meanings.of(piece)]
        is_roofed = not self._is_top_down and self.terrain.is_roofed(lids)
        is_floored = not self._is_top_down and all(
            self.terrain.is_solid((x, height - 1)) for x in range(width)
        )
        for piece in (self._above + self._leading_up) * (not is_roofed):
            self._note(piece, "what lies above the map of")
        for piece in self._outside:
            if not (is_floored and min(y for _, y in piece.at) + piece.box[1] >= height):
                self._note(piece, "what lies off the map of")
        for piece in filter(self.terrain.is_cut_off, self._ground):
            self._note(piece, "what lies under the map of")

    def _notes(self) -> tuple[str, ...]:
        groups = [
            (what, group)
            for what, cells in self._noted.items()
            for group in ([cells] if len(cells) > _MOST_ALIKE else [[cell] for cell in cells])
        ]
        notes = []
        for what, cells in (*groups, *self.terrain.doubts.items()):
            more = f" and {counted(len(cells) - 1, 'other place')}" if len(cells) > 1 else ""
            notes.append(f"{what} at {_where(min(cells))}{more}")
        if len(notes) > _MOST_NOTES:
            notes[_MOST_NOTES:] = [f"{len(notes) - _MOST_NOTES:,} more such things"]
        return tuple(notes)

    def _note(self, piece: Piece, what: str, why: str = "") -> None:
        label = next((name for name in piece.names() if name.kind in DESCRIPTIVE), piece.handle)
        what, cells = f"{what} {quote(label.text)}{why}", self._middles(piece)
        if piece.is_object:
            self._noted[what].append(cells[0])
        else:
            self.terrain.doubts[what] += cells

    def _middles(self, piece: Piece, *, at_feet: bool = False) -> list[Point]:
        left, top, right, bottom = piece.box
        height = bottom - min(bottom - top, 1) / 2 if at_feet else (top + bottom) / 2
        dx, dy = math.floor((left + right) / 2), math.floor(height)
        return [(x + dx, y + dy) for x, y in piece.at]

    def _under(self, key: str) -> Iterator[tuple[Piece, str]]:
        return ((piece, meaning[key]) for piece, meaning in self._pieces if key in meaning)

    def _holds(self, cell: Point) -> bool:
        return 0 <= cell[0] < self._source.width and 0 <= cell[1] < self._source.height

    def _given_cells(self, key: str, places: tuple[Place, ...]) -> list[Point]:
        source, cells = self._source, []
        if not places:
            raise PlaceError(f"The mapping has no {key}. Give it a name or a cell: {key} = [2, 14]")
        for place in places:
            if isinstance(place, tuple):
                cells.append((place[0] - source.origin[0], place[1] - source.origin[1]))
                if not self._holds(cells[-1]):
                    raise PlaceError(
                        f"The {key}, {quote(list(place))}, is outside the map, which is {source.width} x "
                        f"{source.height}. Give [column, row], counted from 0 at the top left."
                    )
        return cells

    def _nowhere(self, key: str, places: tuple[Place, ...]) -> PlaceError:
        return PlaceError(
            f"The {key} is {listed(map(quote, places))}, but nothing on the map has that name. "
            "Give another, or a cell as [column, row]."
        )

    def start(self) -> Point:
        cells = self._given_cells("start", self._mapping.start)
        for piece, _ in self._under("start"):
            if piece.is_object and not self._is_top_down:
                cells.append(self._stood(piece))
            else:
                cells += self._middles(piece, at_feet=not self._is_top_down)
        # He may be painted as several tiles, one above another.
        found = set(cells)
        cells = sorted((x, y) for x, y in found if (x, y + 1) not in found)
        if not cells:
            raise self._nowhere("start", self._mapping.start)
        if len(cells) > 1:
            raise PlaceError(
                f"The start is in {len(cells):,} places: {listed(str(list(cell)) for cell in cells)}. "
                "Give one of them as the start."
            )
        if not self._holds(cells[0]):
            raise PlaceError(f"The start, at {_where(cells[0])}, is outside the map. Move it.")
        start = self._freed(cells[0]) if self.terrain.is_solid(cells[0]) else cells[0]
        if not self._is_top_down and self.terrain.is_deadly(start):
            self._doubt_start(start, "has something deadly in it")
        return start

    def _stood(self, piece: Piece) -> Point:
        """The cell on whose floor he is nearest to standing as the object does."""
        terrain, [(x, y)], (dx, dy) = self.terrain, self._middles(piece, at_feet=True), piece.at[0]
        left, top, right, bottom = piece.box
        # A point for his feet lies on the ground's top edge, or a little under it.
        is_sunk = top == bottom and bottom % 1 < 0.5 and terrain.bears((x, y))
        if is_sunk or (y > 0 and terrain.has_shelf((x, y), dy + bottom)):
            y -= 1
        is_on_ground = terrain.has_ground(dx + left - 1 / TILE, dx + right + 1 / TILE, dy + bottom)
        if terrain.is_divided((x, y)):
            self._doubt_start((x, y), "has a wall or floor through it")
        elif is_on_ground and not terrain.has_ground(x + 0.25, x + 0.75, dy + bottom):
            self._doubt_start((x, y), "is off the ground that he stands on")
        return x, y

    def _doubt_start(self, cell: Point, why: str) -> None:
        warn(f"He starts in the middle of the cell at {_where(cell)}, which {why}.")
        self.terrain.doubts[f"the start, whose cell {why},"].append(cell)

    def _freed(self, start: Point) -> Point:
        """Games start their heroes in the ground and let the engine lift them out, or on a boat or a pier."""
        (x, y), fault = start, f"The start, at {_where(start)}, is inside {self._barring}."
        if self._is_top_down and any(self._under("start")):
            warn(f"{fault} That cell is taken to be open.")
            self.terrain.clear(start)
            return start
        for row in range(y - 1, max(y - _MOST_LIFT, 0) - 1, -1):
            if not (self._is_top_down or self.terrain.is_solid((x, row))):
                warn(f"{fault} He starts above it, in row {row}.")
                return x, row
        raise PlaceError(f"{fault} Give an open cell as [column, row], counted from 0 at the top left.")

    def goal(self) -> tuple[Point, ...]:
        source, places = self._source, self._mapping.goal
        cells = self._given_cells("goal", places)
        columns, rows = range(source.corner[0], source.width), range(source.corner[1], source.height)
        lines = (columns[:1], rows), (columns[-1:], rows), (columns, rows[:1]), (columns, rows[-1:])
        for edge, (xs, ys) in zip(EDGES, lines, strict=True):
            if edge in places:
                cells += [(x, y) for x in xs for y in ys]
        for piece, _ in self._under("goal"):
            near = list(self.terrain.cells_near(piece))
            if not near:
                self._note(piece, "what lies off the map of the goal")
            cells += self._in_the_open(piece, near)
        if not cells:
            raise self._nowhere("goal", places)
        if all(map(self.terrain.is_solid, cells)):
            warn(f"The goal, at {_where(cells[0])}, is wholly inside {self._barring}.")
        return tuple(sorted(set(cells), key=lambda cell: (self.terrain.is_solid(cell), cell[1], cell[0])))

    def _in_the_open(self, piece: Piece, cells: list[Point]) -> list[Point]:
        """The cells of a goal or a pickup; or if all are shut, those that it sticks out into."""
        if self._is_top_down or not cells:
            return cells
        if all(map(self.terrain.is_shut, cells)):
            cells = self.terrain.cells_beside(piece) or cells
        self._divided += filter(self.terrain.is_divided, cells)
        return cells

    def _kind(self, name: str) -> str:
        """One that the game's own rules take no notice of."""
        kind = printable(name)[: limits.MAX_NAME - 4]
        return f"map_{kind}" if kind in self._style.kinds else kind

    def _locks(self) -> Iterator[Entity]:
        locks = {lock.door: lock for lock in self._mapping.locks}
        doors: dict[Point, Lock] = {}
        for piece, name in self._under("lock"):
            lock, cells = locks[name], list(self.terrain.cells_near(piece))
            if lock.spends and len(cells) > len(piece.at):
                self._note(piece, "the door", ", which takes a key for each of its cells,")
            for cell in cells:
                other = doors.get(cell, lock)
                if (other.key, bool(other.spends)) != (lock.key, bool(lock.spends)):
                    raise UndercroftError(
                        f"The doors {quote(other.door)} and {quote(name)} are both at {_where(cell)}, "
                        "and open differently. Put them one behind the other, or name only one under locks."
                    )
                doors[cell] = lock
        for (x, y), lock in doors.items():
            # A door is often drawn over its wall.
            self.terrain.clear((x, y))
            spends = {} if lock.spends is None else {"spends": lock.spends}
            yield Entity("lock", "prop", x, y, FrozenDict({"key": self._kind(lock.key), **spends}))

    def _items(self) -> Iterator[Entity]:
        lost = count = 0
        for piece, meaning in self._pieces:
            if name := meaning.get("key") or meaning.get("pickups"):
                count += len(piece.at)
                if count > limits.MAX_ENTITIES:
                    raise UndercroftError(f"There are over {limits.MAX_ENTITIES:,} pickups. Name fewer.")
                if "key" in meaning and len(self._meanings.keys_of(piece)) > 1:
                    self._note(piece, "the key", f", which has several names but counts as {quote(name)},")
                cells = list(filter(self._holds, self._middles(piece)))
                lost += len(piece.at) - len(cells)
                cells = self._in_the_open(piece, cells)[: len(cells)]
                category = "item" if self._is_top_down else "treasure"
                yield from (Entity(self._kind(name), category, x, y) for x, y in cells)
        if lost:
            warn(f"Left out what lies outside the map: {counted(lost, 'pickup')}.")
