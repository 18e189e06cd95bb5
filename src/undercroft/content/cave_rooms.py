"""Read cave rooms and chunks from their text pictures.

Each starts with `== name`, then has `key: value` lines, then its picture. Keys above a file's first name
hold for all of its rooms. A line that starts with `//` is a comment.
"""

import re
from collections.abc import Collection, Mapping
from typing import Any, Final, NoReturn

from msgspec import Struct, structs

from undercroft.content.cave_rows import DEEPEST, Mark
from undercroft.content.cave_tables import EVERYWHERE, TAGS, CaveTables
from undercroft.content.chances import Links
from undercroft.content.pack import Pack
from undercroft.model.errors import UndercroftError, printable, quote, suggestion
from undercroft.model.frozen import EMPTY

ROOM_WIDTH: Final = 10
ROOM_HEIGHT: Final = 8

#: The kinds of layout or chunk that hold the entrance or the exit.
DOOR_KINDS: Final = ("start", "start_drop", "exit_from_side", "exit_from_above", "lake_exit", "door")
ROOM_KINDS: Final = (
    *DOOR_KINDS[:-1],
    *("corridor", "landing", "drop", "open_drop", "side", "bottom_side", "altar", "idol"),
    *("shop", "dice_house", "parlour", "market_shop", "ankh_shop"),
    *("snake_shaft", "snake_den", "lake", "open_lake", "lake_bed", "megamouth"),
    *("moai", "ship_bow", "ship_middle", "ship_stern", "king_hall"),
    *("pit_top", "pit_shaft", "pit_bottom", "statue", "gallery", "bastion"),
)
LEGEND_KEYS: Final = ("tile", "entity", "otherwise")
KEYS: Final = ("area", "kind", "weight", "depths", "at_most", "when", "exclusive", *LEGEND_KEYS)
PROBLEMS_SHOWN: Final = 20

_SETTING: Final = re.compile(r"([A-Za-z][\w -]*?)\s*:\s*(.*)")
_NUMBER: Final = re.compile(r"[0-9]{1,6}")


class Layout(Struct, frozen=True, kw_only=True):
    """A room's picture or a chunk's, and when it is used."""

    name: str
    #: Areas, or features such as "yeti_lair", whose layouts of a kind stand in for the area's.
    area: tuple[str, ...]
    kind: tuple[str, ...]
    weight: int = 1
    depths: tuple[int, int] = (1, DEEPEST)
    at_most: int | None = None
    #: Features that the level must have.
    when: tuple[str, ...] = ()
    #: Shuts out the layouts of its area and kind that are not exclusive too.
    exclusive: bool = False
    legend: Mapping[str, Mark] = EMPTY
    rows: tuple[str, ...]
    #: Column, row and kind of each chunk that goes in it.
    slots: tuple[tuple[int, int, str], ...] = ()
    path: str
    #: The line of the file that each row is on, from 1.
    lines: tuple[int, ...]


class RoomError(UndercroftError):
    """A fault in a room file, with its place."""

    def __init__(self, path: str, line: int, column: int, problem: str) -> None:
        super().__init__(path, line, column, problem)
        self.path, self.line, self.column, self.problem = path, line, column, problem

    def __str__(self) -> str:
        return printable(f"{self.path}:{self.line}:{self.column}: {self.problem}")


def read_layouts(pack: Pack) -> tuple[Layout, ...]:
    """The pack's rooms and chunks. A later one replaces an earlier one of the same name."""
    tables = pack.prepared(CaveTables)
    layouts: dict[str, Layout] = {}
    problems: list[RoomError] = []
    for path, text in pack.texts("caves/rooms"):
        file = RoomFile(path, text, tables)
        layouts |= file.layouts
        problems += file.problems
    if problems:
        raise UndercroftError("\n".join(map(str, problems[:PROBLEMS_SHOWN])))
    return tuple(layouts.values())


class RoomFile:
    """The good layouts in one file, by name, and a problem for each of the others."""

    def __init__(self, path: str, text: str, tables: CaveTables) -> None:
        self.path = path
        self.tables = tables
        self.layouts: dict[str, Layout] = {}
        self.problems: list[RoomError] = []
        self._slot_of = {slot.letter: kind for kind, slot in tables.slots.items()}
        self._legends: dict[str, dict[str, Mark]] = {}
        preamble, *blocks = _blocks(text)
        shared: dict[str, Any] = {}
        try:
            if stray := self._read_settings(preamble, shared):
                self._fail(stray[0][0], 1, "this is not in a room. Start each with a line such as: == hall")
        except RoomError as problem:
            self.problems.append(problem)
            return
        for block in blocks:
            try:
                layout = self._read_layout(block, dict(shared))
                self.layouts[layout.name] = layout
            except RoomError as problem:
                self.problems.append(problem)

    def _read_layout(self, block: list[tuple[int, str]], settings: dict[str, Any]) -> Layout:
        number, title = block[0]
        name = title[2:].strip()
        if not re.fullmatch("[a-z][a-z0-9_]{0,63}", name):
            self._fail(number, 4, f"{quote(name)} is not a name. Write one in lower_snake_case.")
        if name in self.layouts:
            self._fail(number, 4, f"this file already has a room called {name!r}. Rename one.")
        picture = self._read_settings(block[1:], settings)
        for key, example in (("area", "mines"), ("kind", "corridor")):
            if key not in settings:
                self._fail(number, 1, f"{name} has no {key}. Add a line such as: {key}: {example}")
        self._check_size(name, number, picture, settings["kind"])
        layout = Layout(
            name=name,
            rows=tuple([row for _, row in picture]),
            lines=tuple([line for line, _ in picture]),
            path=self.path,
            **settings,
        )
        layout = layout.__replace__(slots=self._find_slots(layout))
        for theme in layout.area:
            self._check_characters(layout, theme)
        return layout

    def _read_settings(self, lines: list[tuple[int, str]], settings: dict[str, Any]) -> list[tuple[int, str]]:
        """Take in the leading `key: value` lines, and return the rest."""
        for index, (number, line) in enumerate(lines):
            setting = _SETTING.fullmatch(line)
            if not setting:
                return lines[index:]
            key, value = setting.groups()
            if key not in KEYS:
                self._fail(number, 1, f"unknown key {quote(key)}. {suggestion(key, KEYS)}")
            try:
                if key in LEGEND_KEYS:
                    settings["legend"] = self._extend_legend(settings.get("legend", {}), key, value)
                else:
                    settings[key] = self._parse_value(key, value)
            except ValueError as error:
                self._fail(number, setting.start(2) + 1, str(error))
        return []

    def _parse_value(self, key: str, value: str) -> object:
        if key == "area":
            return _known_names("area", value, self.tables.themes)
        if key == "kind":
            return _known_names("kind of room", value, (*ROOM_KINDS, *self.tables.slots))
        if key == "when":
            return _known_names("feature", value, TAGS)
        if key == "exclusive":
            return _known_names("answer", value, ("yes", "no")) == ("yes",)
        if key == "depths":
            ends = [int(end) if _NUMBER.fullmatch(end.strip()) else 0 for end in value.split("-", 1)]
            if not 1 <= ends[0] <= ends[-1]:
                raise ValueError(f"{quote(value)} is not a range of levels. Write one such as 3 or 2-4.")
            return ends[0], ends[-1]
        if not _NUMBER.fullmatch(value):
            raise ValueError(f"{quote(value)} is not a whole number from 0 to 999999. Write one such as 2.")
        return int(value)

    def _extend_legend(self, legend: dict[str, Mark], key: str, value: str) -> dict[str, Mark]:
        entry = re.fullmatch(r"(\S)\s*=\s*(.+)", value)
        if not entry:
            raise ValueError(f"write one character and what it stands for, such as: {key}: Z = name 1/2")
        glyph, chain = entry.groups()
        if glyph in self._slot_of:
            raise ValueError(f"{glyph!r} marks a slot for a {self._slot_of[glyph]} chunk. Pick another.")
        try:
            links = Links(chain)
        except ValueError as error:
            raise ValueError(f"{error}.") from None
        mark = structs.replace(legend.get(glyph, Mark()), **{key: links})
        if problem := self.tables.mark_problem(mark):
            raise ValueError(problem)
        return legend | {glyph: mark}

    def _check_size(self, name: str, number: int, picture: list[tuple[int, str]], kinds: list[str]) -> None:
        for kind in kinds:
            slot = self.tables.slots.get(kind)
            width, height = slot.size if slot else (ROOM_WIDTH, ROOM_HEIGHT)
            for line, row in picture:
                if row[0].isspace():
                    self._fail(line, 1, "this row starts with a space. Remove the indent; air is '.'.")
                if len(row) != width:
                    problem = f"this row is {len(row)} wide, and a {kind}'s are {width}. Air is '.'."
                    self._fail(line, min(len(row), width) + 1, problem)
            if len(picture) != height:
                line = picture[height][0] if len(picture) > height else number
                self._fail(line, 1, f"{name} has {len(picture)} rows, and a {kind} needs {height}.")

    def _find_slots(self, layout: Layout) -> tuple[tuple[int, int, str], ...]:
        slots = []
        rows = list(layout.rows)
        for y in range(len(rows)):
            while not self._slot_of.keys().isdisjoint(rows[y]):
                x, letter = next((x, letter) for x, letter in enumerate(rows[y]) if letter in self._slot_of)
                kind = self._slot_of[letter]
                width, height = self.tables.slots[kind].size
                if any(own in self.tables.slots for own in layout.kind):
                    self._fail(layout.lines[y], x + 1, "a chunk cannot hold a slot. Draw the tiles here.")
                if [row[x : x + width] for row in rows[y : y + height]] != [letter * width] * height:
                    problem = f"a {kind} slot is {width} wide and {height} tall. Fill it all with {letter!r}."
                    self._fail(layout.lines[y], x + 1, problem)
                for below in range(y, y + height):
                    rows[below] = rows[below][:x] + " " * width + rows[below][x + width :]
                slots.append((x, y, kind))
        return tuple(slots)

    def _check_characters(self, layout: Layout, theme: str) -> None:
        legend = self._legend_of(theme)
        legend = {**legend, **layout.legend} if layout.legend else legend
        picture = "".join(layout.rows)
        width = len(layout.rows[0])
        glyphs = [glyph for glyph in dict.fromkeys(picture) if glyph not in self._slot_of]
        for glyph in glyphs:
            if glyph not in legend:
                y, x = divmod(picture.index(glyph), width)
                fix = f"Use one of {''.join(legend)} or add a line such as: tile: {glyph} = ladder"
                self._fail(layout.lines[y], x + 1, f"unknown character {glyph!r}. {fix}")
        doors = sum(picture.count(glyph) for glyph in glyphs if legend[glyph].role == "door")
        doors += sum(kind == "door" for _, _, kind in layout.slots)
        for kind in layout.kind:
            if doors != (wanted := int(kind in DOOR_KINDS)):
                problem = (
                    f"{layout.name} has {doors} doors ('E' or a door slot), and a {kind} needs {wanted}."
                )
                self._fail(layout.lines[0], 1, problem)

    def _legend_of(self, theme: str) -> dict[str, Mark]:
        if theme not in self._legends:
            lineage = self.tables.lineage(theme) if theme in self.tables.areas else (theme,)
            terrains = [self.tables.terrains.get(name) for name in (EVERYWHERE, *reversed(lineage))]
            self._legends[theme] = {
                glyph: mark for terrain in terrains if terrain for glyph, mark in terrain.legend.items()
            }
        return self._legends[theme]

    def _fail(self, line: int, column: int, problem: str) -> NoReturn:
        raise RoomError(self.path, line, column, problem) from None


def _blocks(text: str) -> list[list[tuple[int, str]]]:
    """The numbered lines that say something: those before the first name, and then those of each room."""
    blocks: list[list[tuple[int, str]]] = [[]]
    for number, raw in enumerate(re.split("\r\n|\r|\n", text.removeprefix("\ufeff")), 1):
        line = raw.rstrip()
        if line.startswith("== "):
            blocks.append([])
        if line and not line.lstrip().startswith("//"):
            blocks[-1].append((number, line))
    return blocks


def _known_names(what: str, value: str, known: Collection[str]) -> tuple[str, ...]:
    names = tuple(dict.fromkeys(name.strip() for name in value.split(",")))
    for name in names:
        if name not in known:
            raise ValueError(f"unknown {what} {quote(name)}. {suggestion(name, known)}")
    return names
