"""A level from a map and a mapping."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Final

from undercroft.formats.faults import listed, warn
from undercroft.formats.flags import is_top_down
from undercroft.formats.mapped.mapping import TERRAIN_KEYS, Lock, MapMapping
from undercroft.formats.mapped.meanings import Meaning, Meanings, spelling_of
from undercroft.formats.mapped.places import Goal, Places, Start, middles, where
from undercroft.formats.mapped.raster import Raster
from undercroft.formats.mapped.source import Piece, SourceMap
from undercroft.formats.mapped.terrain import Terrain
from undercroft.formats.mapped.words import DESCRIPTIVE, is_set_to_move, signs_of
from undercroft.model import limits
from undercroft.model.errors import UndercroftError, counted, printable, quote, unknown
from undercroft.model.frozen import FrozenDict
from undercroft.model.level import Level
from undercroft.model.parts import Entity, Point, Scalar
from undercroft.model.rules import Rules
from undercroft.model.style import Style, Styles
from undercroft.model.validation import checked

#: How many things `Rules.unmodelled` names one by one.
_MOST_NOTES: Final = 50
#: More objects than this of one name share a note.
_MOST_ALIKE: Final = 2
#: In cells, how far something drawn by hand may stick out above the map and count as ending there.
_OVERHANG: Final = 1 / 8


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


class LevelBuilder:
    def __init__(self, source: SourceMap, mapping: MapMapping, style: Style, raster: Raster) -> None:
        self._is_top_down = is_top_down(style.tiles)
        source = source if self._is_top_down else source.with_headroom()
        self.source, self._mapping, self._style = source, mapping, style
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
        self._places = Places(source, mapping, self.terrain, raster, self._note)
        self._meanings = meanings = Meanings(mapping)
        self._pieces = [(piece, meanings.of(piece)) for piece in source.pieces]
        if not mapping.others:
            self._refuse_unnamed()
        for piece, meaning in self._pieces:
            self._lay(piece, meaning)

    def level(self, depth: int = 1) -> Level:
        source, mapping = self.source, self._mapping
        entities = [*self._locks(), *self._items()]
        start, goal = self.start(), self.goal()
        if cells := dict.fromkeys(self._places.two_sided):
            warn(
                "A goal or pickup counts from both sides of the wall or floor at "
                f"{listed(map(where, cells))}. To keep it to one side, draw it there as an object."
            )
        if goal.holds(start):
            warn(f"The start, at {where(start.cell)}, is on the goal, so the level is won at once.")
        tiling = self.terrain.tiling()
        self._note_surroundings()
        notes = self._notes()
        if self._is_top_down:
            rules = Rules(goal=goal.cells, unmodelled=notes, diagonals=mapping.diagonals is not False)
        else:
            rules = Rules(
                goal=goal.cells,
                unmodelled=notes,
                open_top=not self._above,
                wrap=mapping.wrap,
                touch_kills=True,
                shapes=FrozenDict(tiling.shapes),
                goal_parts=goal.parts,
                feet=start.feet,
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
            entrance=start.cell,
            exit=goal.cells[0],
            entities=tuple(entities),
            properties=FrozenDict(self._properties()),
            pack_tiles=tiling.pack_tiles,
            rules=rules,
        )
        return checked(level)

    def _properties(self) -> Iterator[tuple[str, Scalar]]:
        """What it takes to find a cell in the map's own file."""
        source = self.source
        if source.name:
            yield "name", printable(source.name)[: limits.MAX_NAME]
        if source.cell:
            yield from zip(("tile_width", "tile_height"), source.cell, strict=True)
        if source.origin != (0, 0):
            yield from zip(("origin_x", "origin_y"), source.origin, strict=True)
            warn(f"The map is infinite. The level's column 0, row 0 is the editor's {where(source.origin)}.")

    def _refuse_unnamed(self) -> None:
        unnamed: dict[str, Piece] = {}
        for piece, meaning in self._pieces:
            if not (meaning or piece.is_optional):
                unnamed.setdefault(f"the {piece.handle.kind} {quote(spelling_of(piece.handle))}", piece)
        if unnamed:
            places = (f"{what} (at {where(middles(piece)[0])})" for what, piece in unnamed.items())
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
        elif meaning.keys() & {"goal", "pickups", "key"} and is_set_to_move(piece):
            self._note(piece, "the moving thing")
        is_beside = piece.is_object and not -right < piece.at[0][0] < self.source.width - left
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
        width, height = self.source.width, self.source.height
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
            notes.append(f"{what} at {where(min(cells))}{more}")
        if len(notes) > _MOST_NOTES:
            notes[_MOST_NOTES:] = [f"{len(notes) - _MOST_NOTES:,} more such things"]
        return tuple(notes)

    def _note(self, piece: Piece, what: str, why: str = "") -> None:
        label = next((name for name in piece.names() if name.kind in DESCRIPTIVE), piece.handle)
        what, cells = f"{what} {quote(label.text)}{why}", middles(piece)
        if piece.is_object:
            self._noted[what].append(cells[0])
        else:
            self.terrain.doubts[what] += cells

    def _under(self, key: str) -> Iterator[tuple[Piece, str]]:
        return ((piece, meaning[key]) for piece, meaning in self._pieces if key in meaning)

    def start(self) -> Start:
        return self._places.start([piece for piece, _ in self._under("start")])

    def goal(self) -> Goal:
        return self._places.goal([piece for piece, _ in self._under("goal")])

    def _kind(self, name: str) -> str:
        """One that the game's own rules take no notice of."""
        kind = printable(name)[: limits.MAX_NAME - 4]
        return f"map_{kind}" if kind in self._style.kinds else kind

    def _locks(self) -> Iterator[Entity]:
        locks = {lock.door: lock for lock in self._mapping.locks}
        doors: dict[Point, Lock] = {}
        for piece, name in self._under("lock"):
            lock, cells = locks[name], self._places.door(piece)
            if lock.spends and len(cells) > len(piece.at):
                self._note(piece, "the door", ", which takes a key for each of its cells,")
            for cell in cells:
                other = doors.get(cell, lock)
                if (other.key, bool(other.spends)) != (lock.key, bool(lock.spends)):
                    raise UndercroftError(
                        f"The doors {quote(other.door)} and {quote(name)} are both at {where(cell)}, "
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
                places = list(self._places.pickups(piece))
                lost += len(piece.at) - len(places)
                category = "item" if self._is_top_down else "treasure"
                yield from (Entity(self._kind(name), category, *cell, edges) for cell, edges in places)
        if lost:
            warn(f"Left out what lies outside the map: {counted(lost, 'pickup')}.")
