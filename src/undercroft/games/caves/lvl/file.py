"""Reading and writing the file itself."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Final

from msgspec.structs import replace

from undercroft.formats.decoding import WINDOWS_LETTERS, text_of
from undercroft.formats.faults import LineError, listed, warn
from undercroft.games.caves.lvl.custom import SUPPLIES, CustomLevel, to_level
from undercroft.games.caves.lvl.fitting import from_level, losses
from undercroft.games.caves.lvl.legend import BLANK, COLUMNS, ENTRANCE, EXIT, SIGN, SYMBOLS
from undercroft.games.caves.lvl.pasted import NUMBER, Line, grid_and_trailer
from undercroft.model.errors import UndercroftError, quote
from undercroft.model.frozen import FrozenDict
from undercroft.model.level import Level
from undercroft.model.limits import MAX_LVL_BYTES
from undercroft.model.parts import Point
from undercroft.model.style import Styles

_DETAIL_LINES: Final = 6
_WINDOWS_BYTES: Final = {letter: byte for byte, letter in enumerate(WINDOWS_LETTERS) if letter.isprintable()}


def read(data: bytes, path: Path, styles: Styles) -> list[Level]:
    custom = parse(data)
    level = to_level(custom)
    entrances = custom.places(ENTRANCE)
    if not entrances:
        warn(f"The level has no entrance ({ENTRANCE}), so the player starts at the top left.")
    elif (plain := sum(not custom.texts.get(place) for place in entrances)) != 1 and len(entrances) > 1:
        warn(f"The level has {plain} entrances with no label. The player starts at {level.entrance}.")
    return [level]


def write(levels: Sequence[Level], path: Path, styles: Styles) -> dict[Path, bytes]:
    [level] = levels
    data = encode(from_level(level))
    if lost := losses(level, parse(data)):
        warn(f"{path.name} cannot hold the whole level. Lost: {'; '.join(lost)}. A .json file keeps it all.")
    return {path: data}


def parse(data: bytes) -> CustomLevel:
    if len(data) > MAX_LVL_BYTES:
        raise UndercroftError(
            f"A level is about 1,400 bytes, and this is {len(data):,}. Is it the right file?"
        )
    grid, trailer = grid_and_trailer(text_of(data))
    if len(trailer) < _DETAIL_LINES - 1:
        last = (trailer or grid)[-1].number
        warn(f"The file ends early, at line {last}, so the player starts with less than usual.")
    missing = [Line(grid[-1].number, "")] * _DETAIL_LINES
    author, music, hearts, bombs, ropes, following = [*trailer, *missing][:_DETAIL_LINES]
    custom = CustomLevel(
        rows=_cleaned(grid),
        author=author.text.strip(),
        music=music.text.strip().upper(),
        hearts=_supply("hearts", hearts),
        bombs=_supply("bombs", bombs),
        ropes=_supply("ropes", ropes),
        next=following.text.strip(),
    )
    return replace(custom, texts=FrozenDict(_texts(custom, trailer[_DETAIL_LINES:])))


def encode(custom: CustomLevel) -> bytes:
    """As the game's own editor writes it: Windows-1252, CR LF, and no line end after the last field."""
    lines = [
        *custom.rows,
        custom.author,
        custom.music,
        custom.hearts,
        custom.bombs,
        custom.ropes,
        custom.next,
    ]
    for places in (custom.places(ENTRANCE + EXIT), custom.places(SIGN)):
        lines += [len(places), *(custom.texts.get(place, "") for place in places)]
    return b"\r\n".join(bytes(map(_byte, str(line))) for line in lines)


def _byte(letter: str) -> int:
    return _WINDOWS_BYTES.get(letter, ord(" " if letter.isspace() else "?"))


def _cleaned(grid: list[Line]) -> tuple[str, ...]:
    """The rows as the game takes them: cut or filled to size, and empty where a character means nothing."""
    if long := [str(line.number) for line in grid if line.text[COLUMNS:].strip(BLANK)]:
        warn(f"Ignored what follows column {COLUMNS} on line {listed(long)}.")
    rows = [line.text[:COLUMNS].ljust(COLUMNS, BLANK) for line in grid]
    strangers = {
        character: f"{character!r} (line {line.number})"
        for line, row in zip(grid, rows, strict=True)
        for character in row
        if character not in SYMBOLS and character != " "
    }
    if strangers:
        warn(f"Read as empty, since they are not in the legend: {listed(strangers.values())}.")
    return tuple("".join(character if character in SYMBOLS else BLANK for character in row) for row in rows)


def _number(what: str, line: Line) -> int:
    text = line.text.strip() or "0"
    if not NUMBER.fullmatch(text):
        raise LineError(line.number, f"The {what} is {quote(text)}. Write a whole number, such as 4.")
    return int(float(text.replace(",", ".")))


def _supply(name: str, line: Line) -> int:
    least, most = SUPPLIES[name]
    number = _number(f"number of {name}", line)
    kept = min(max(number, least), most)
    if kept != number and line.text.strip():
        warn(f"Line {line.number} gives {number} {name}, which is taken as {kept}.")
    return kept


def _texts(custom: CustomLevel, lines: list[Line]) -> dict[Point, str]:
    doors, signs = custom.places(ENTRANCE + EXIT), custom.places(SIGN)
    if lines and not doors and re.fullmatch("0[0-9]+", lines[0].text.strip()):
        # With no door, the game's editor runs the two counts together.
        lines = [Line(lines[0].number, "0"), *lines]
    labels, rest = _counted("number of door labels", lines)
    if _is_squeezed(lines, rest, len(signs)):
        labels, rest = [], [line for line in lines if line.text][1:]
    words, _ = _counted("number of signs", rest)
    texts: dict[Point, str] = {}
    for places, given in ((doors, labels), (signs, words)):
        # The last of too few is used for the rest.
        texts |= {place: given[min(index, len(given) - 1)] for index, place in enumerate(places) if given}
    return {place: text for place, text in texts.items() if text}


def _is_squeezed(lines: list[Line], rest: list[Line], signs: int) -> bool:
    """Whether blank labels were squeezed out, so that the count of signs was taken for a door's label."""
    filled, left = ([line.text.strip() for line in part if line.text] for part in (lines, rest))
    return len(filled) == 2 + signs and filled[1] == str(signs) and left[:1] != [str(signs)]


def _counted(what: str, lines: list[Line]) -> tuple[list[str], list[Line]]:
    """A count and that many texts, and the lines that are left."""
    start = next((index for index, line in enumerate(lines) if line.text), None)
    if start is None:
        return [], []
    count = max(_number(what, lines[start]), 0)
    end = start + 1 + count
    texts = [line.text for line in lines[start + 1 : end]]
    return texts + [""] * (len(texts) < count), lines[end:]
