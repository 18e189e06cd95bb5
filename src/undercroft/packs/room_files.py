"""What the room files of all styles have in common.

Each room starts with `== name`, then has `key: value` lines, then its picture. Keys above a file's first
name hold for all of its rooms. `//` starts a comment.
"""

import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Final, Generic, TypeAlias, TypeVar

from undercroft.model.errors import quote
from undercroft.model.frozen import EMPTY
from undercroft.packs.chances import Links
from undercroft.packs.diagnostics import (
    NAME,
    Diagnostic,
    PackError,
    complaints_in,
    misnamed,
    nearest,
    offset_of,
    unknown_names,
)
from undercroft.packs.layer import MAX_ITEMS

T = TypeVar("T")

#: Lines of a file, each with its number.
Lines: TypeAlias = list[tuple[int, str]]
#: What each key was set to, or None if its line was faulty. Under "legend": by character, by key, a chain.
Settings: TypeAlias = dict[str, Any]

LONGEST_CHAIN: Final = 100

_SETTING: Final = re.compile(r"\s*+([A-Za-z][\w -]{0,40}?)\s*(:|=(?=\s))\s*(.*)")
#: Three different letters in a row, which pictures seldom have.
_WORD: Final = re.compile(r"([A-Za-z])(?!\1)([a-z])(?!\1|\2)[a-z]")
_NUMBER: Final = re.compile(r"[0-9]{1,6}")


def meaningful_lines(text: str) -> Lines:
    """The lines that say something, less their comments."""
    lines = []
    for number, line in enumerate(re.split("\r\n|\r|\n", text.removeprefix("\ufeff")), 1):
        if "//" in line:
            line = re.split(r"(?<!\S)//", line, maxsplit=1)[0]
        if line := line.rstrip():
            lines.append((number, line))
    return lines


class RoomReader(ABC, Generic[T]):
    """The good layouts in one file, by name, and every problem in the others."""

    keys: ClassVar[tuple[str, ...]]
    #: The keys that say what a character stands for, as in `tile: Z = water`.
    legend_keys: ClassVar[tuple[str, ...]]
    yes_no_keys: ClassVar[tuple[str, ...]] = ()
    #: The keys that take one of some words.
    choices: Mapping[str, Collection[str]] = EMPTY
    #: The keys that list names, with commas between: of what, and which there are.
    listed_names: Mapping[str, tuple[str, Collection[str]]] = EMPTY

    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.layouts: dict[str, T] = {}
        #: The line that each room starts on, good or not.
        self.titles: dict[str, int] = {}
        self.problems: list[Diagnostic] = []
        blocks: list[Lines] = [[]]
        for number, line in meaningful_lines(text):
            if "==" in line and line.lstrip().startswith(("== ", "==\t")):
                blocks.append([])
            blocks[-1].append((number, line))
        shared: Settings = {}
        if stray := self._read_settings(blocks[0], shared):
            self.report(stray[0][0], 1, "this is not in a room. Start each with a line such as: == hall")
        sound = not self.problems
        for block in blocks[1:]:
            before = len(self.problems)
            name, settings = self._read_title(*block[0]), dict(shared)
            layout = self.read_layout(name, block[0][0], settings, self._read_settings(block[1:], settings))
            if layout is not None and sound and len(self.problems) == before:
                self.layouts[name] = layout

    @abstractmethod
    def read_layout(self, name: str, line: int, settings: Settings, picture: Lines) -> T | None:
        """Report all that is wrong with a room. What is returned counts only if nothing was."""

    @abstractmethod
    def mark_problems(self, key: str, glyph: str, links: Links) -> Iterator[Diagnostic]:
        """What is wrong with a line of the legend."""

    def parse_value(self, key: str, value: str) -> object:
        """What a key's text means. A `ValueError` holds the complaints."""
        if key in self.yes_no_keys:
            answer = {"true": "yes", "false": "no"}.get(value.lower(), value.lower())
            return _known((answer,), "answer", ("yes", "no")) == ("yes",)
        if key in self.choices:
            return _known((value,), key, self.choices[key])[0]
        if key in self.listed_names:
            names = tuple(dict.fromkeys(name.strip() for name in value.split(",")))
            return _known(names[:LONGEST_CHAIN], *self.listed_names[key])
        if key == "depths":
            ends = [end.strip() for end in value.replace("\N{EN DASH}", "-").split("-", 1)]
            first, last = [int(end) if _NUMBER.fullmatch(end) else 0 for end in (ends[0], ends[-1])]
            if not 1 <= first <= last:
                raise ValueError(f"{quote(value)} is not a range of levels. Write one such as 3 or 2-4.")
            return first, last
        if not _NUMBER.fullmatch(value):
            raise ValueError(f"{quote(value)} is not a whole number from 0 to 999999. Write one such as 2.")
        return int(value)

    def report(self, line: int, column: int, text: str) -> None:
        self.problems.append(Diagnostic(self.path, line, column, text))

    def check_widths(self, picture: Lines, width: int, whose: str, blank: str) -> bool:
        before = len(self.problems)
        for line, row in picture:
            if row[0].isspace():
                self.report(line, 1, f"this row starts with a space. Remove the indent; {blank} is '.'.")
            elif len(row) != width:
                fix = f"Add {width - len(row)}" if len(row) < width else f"Remove {len(row) - width}"
                text = f"this row is {len(row)} wide, and {whose} are {width}. {fix}; {blank} is '.'."
                self.report(line, min(len(row), width) + 1, text)
        return len(self.problems) == before

    def check_characters(self, picture: Lines, known: Collection[str], example: str) -> bool:
        """Each unknown character is reported where it first comes."""
        unknown = set("".join([row.lstrip() for _, row in picture])).difference(known)
        sound = not unknown
        for line, row in picture if unknown else ():
            for glyph in sorted(unknown.intersection(row.lstrip()), key=row.index):
                unknown.remove(glyph)
                near = [other for other in (glyph.swapcase(), "." * glyph.isspace()) if other in known]
                fix = f"Use one of {''.join(known)} or add a line such as: tile: {glyph} = {example}"
                if near:
                    fix = f"Did you mean {near[0]!r}?" + ("" if glyph.isspace() else f" {fix}")
                self.report(line, row.index(glyph) + 1, f"unknown character {glyph!r}. {fix}")
        return sound

    def _read_title(self, number: int, line: str) -> str:
        name = line.strip()[2:].strip()
        if not NAME.fullmatch(name):
            self.report(number, 4, misnamed(name))
        elif name in self.titles:
            self.report(number, 4, f"line {self.titles[name]} has a room called {name!r} too. Rename one.")
        self.titles.setdefault(name, number)
        return name

    def _read_settings(self, lines: Lines, settings: Settings) -> Lines:
        """Take in the `key: value` lines, and return the rest."""
        picture: Lines = []
        seen: set[str] = set()
        for number, line in lines:
            if " " not in line and ":" not in line:
                picture.append((number, line))
                continue
            setting = _SETTING.fullmatch(line)
            key = setting[1].lower() if setting else ""
            if not setting and " " in line.lstrip() and _WORD.search(line):
                fix = "Write a setting as `key: value`, and a comment after //."
                self.report(number, 1, f"this is neither a setting nor a row of a picture. {fix}")
            elif not setting or (picture and key not in self.keys and " " not in line):
                picture.append((number, line))
            elif key not in self.keys:
                self.report(number, setting.start(1) + 1, unknown_names("key", [key], self.keys)[0].text)
                for meant in nearest(key, self.keys):
                    settings.setdefault(meant, None)
            else:
                try:
                    self._set(settings, key, setting[3], seen)
                except ValueError as error:
                    for each in complaints_in(error):
                        column = setting.start(3) + 1 + (offset_of(each.word, setting[3]) or 0)
                        self.report(number, column, each.text)
        return picture

    def _set(self, settings: Settings, key: str, value: str, seen: set[str]) -> None:
        label = f"{key}: {value[:1]}" if key in self.legend_keys else key
        if label in seen:
            raise ValueError(f"`{label}` is given twice. Keep one.")
        seen.add(label)
        if key not in self.legend_keys:
            settings[key] = None
            settings[key] = self.parse_value(key, value)
            return
        entry = re.fullmatch(r"(\S)\s*=\s*(.+)", value)
        if not entry:
            raise ValueError(f"write one character and what it stands for, such as: {key}: Z = name 1/2")
        glyph, chain = entry.groups()
        # The character counts as explained even if its chain is faulty, so that one slip makes one problem.
        legend = settings["legend"] = dict(settings.get("legend", {}))
        mark = legend[glyph] = dict(legend.get(glyph, {}))
        if chain.count(">") >= LONGEST_CHAIN:
            raise ValueError(f"a chain may have {LONGEST_CHAIN} links. Shorten it.")
        try:
            links = Links(chain)
        except ValueError as error:
            raise ValueError(*complaints_in(error, ".")) from None
        if complaints := list(self.mark_problems(key, glyph, links)):
            raise ValueError(*complaints)
        mark[key] = links


def problems_in(files: Sequence[RoomReader[T]]) -> list[Diagnostic]:
    return [problem for file in files for problem in file.problems]


def sound_layouts(files: Sequence[RoomReader[T]]) -> tuple[T, ...]:
    """A later one replaces an earlier one of the same name."""
    return tuple({name: layout for file in files for name, layout in file.layouts.items()}.values())


def layouts_in(files: Sequence[RoomReader[T]]) -> tuple[T, ...]:
    if problems := problems_in(files):
        raise PackError(*problems)
    return sound_layouts(files)


def crowding(files: Sequence[RoomReader[Any]]) -> Iterator[Diagnostic]:
    """Rooms that would silently take another's place, and more rooms than dice can weigh."""
    homes: dict[str, str] = {}
    for file in files:
        for name, line in file.titles.items():
            if homes.setdefault(name, file.path) != file.path:
                text = f"{homes[name]} has a room called {name!r} too. Rename one."
                yield Diagnostic(file.path, line, 4, text)
            if len(homes) > MAX_ITEMS:
                yield Diagnostic(file.path, line, 1, f"a style may have {MAX_ITEMS:,} rooms. Drop some.")
                return


def usual_width(picture: Lines) -> int:
    """That of most of the rows, so that the odd one out gets the blame."""
    return Counter([len(row.lstrip()) for _, row in picture] or [0]).most_common(1)[0][0]


def _known(names: tuple[str, ...], what: str, known: Collection[str]) -> tuple[str, ...]:
    if complaints := unknown_names(what, names, known):
        raise ValueError(*complaints)
    return names
