"""Finding the grid and the trailer in a file that has been through a forum, an e-mail or a text editor."""

import re
from typing import Final, NamedTuple

from undercroft.formats.faults import LineError
from undercroft.games.caves.lvl.legend import COLUMNS, MUSIC, ROWS, SYMBOLS
from undercroft.model.errors import counted, quote

NUMBER: Final = re.compile(r"[+-]?(?:[0-9]{1,9}(?:[.,][0-9]{0,20})?|[.,][0-9]{1,20})")

_LINE_END: Final = re.compile("\r{0,3}\n|[\r\u2028\u0085]")
_INVISIBLE: Final = re.compile("[\ufeff\u200b\x1a]")
#: How code is set off in a forum, on a web page and in Markdown: what opens it, and what closes it.
_WRAPPERS: Final = (
    (r"(?i)\[code(?:=[^]\n]{0,40})?\]", r"(?i)\[/code\]"),
    (r"(?i)\[(?:quote|spoiler|pre|tt)(?:=[^]\n]{0,80})?\]", r"(?i)\[/(?:quote|spoiler|pre|tt)\]"),
    (r"(?i)<pre>", r"(?i)</pre>"),
    (r"(?m)^```[a-z]{0,12} *$", r"(?m)^``` *$"),
)
_SPELUNKY_2: Final = re.compile(r"// ?[-A-Za-z]{3}|\\[-?.+%!][a-z_]{3}")
#: A line with this many of the legend's characters is taken for a row, even where none is expected.
_PLAINLY_A_ROW: Final = COLUMNS - 4


class Line(NamedTuple):
    #: In the file as it was given, from 1.
    number: int
    #: Without the spaces at its end.
    text: str


def grid_and_trailer(text: str) -> tuple[list[Line], list[Line]]:
    """The 32 rows and the lines after them. Where two readings are possible, an error."""
    lines = _unquoted(_single_spaced(_lines(text)))
    filled = [index for index, line in enumerate(lines) if line.text]
    if not filled:
        raise LineError(1, f"The file is empty. A level starts with {ROWS} rows of {COLUMNS} characters.")
    lines = lines[filled[0] : filled[-1] + 1]
    author = _author_index(lines)
    if author is None:
        _refuse_strangers(lines)
        author = _end_of_rows(lines)
    return _rows(lines[:author], lines[min(author, len(lines) - 1)]), lines[author:]


def _lines(text: str) -> list[Line]:
    text = _LINE_END.sub("\n", _INVISIBLE.sub("", text))
    first = 1
    for opening, closing in _WRAPPERS:
        start = re.search(opening, text)
        # A tag after the rows is a sign's text.
        if start and sum(map(_is_row, text[: start.start()].split("\n"))) < ROWS // 2:
            inside = re.split(closing, text[start.end() :], maxsplit=1)[0]
            if inside.count("\n") >= ROWS // 2:
                first, text = first + text.count("\n", 0, start.end()), inside
    return [Line(number, line.rstrip()) for number, line in enumerate(text.split("\n"), first)]


def _single_spaced(lines: list[Line]) -> list[Line]:
    """Undo the doubling of every line end."""
    filled = [index for index, line in enumerate(lines) if line.text]
    if len(filled) > ROWS and len({index % 2 for index in filled}) == 1:
        return lines[filled[0] :: 2]
    return lines


def _unquoted(lines: list[Line]) -> list[Line]:
    """Undo an indent, or an e-mail's quoting, of every line."""
    margins = (len(line.text) - len(rest) for line in lines if (rest := line.text.lstrip("> \t\xa0")))
    margin = min(margins, default=0)
    return [Line(line.number, line.text[margin:]) for line in lines]


def _is_row(text: str) -> bool:
    known = sum(character in SYMBOLS for character in text[:COLUMNS])
    return known >= _PLAINLY_A_ROW and " " not in text.strip()[:COLUMNS]


def _author_index(lines: list[Line]) -> int | None:
    """Where the trailer starts, judged by its music or else by its three numbers."""
    texts = [line.text.strip() for line in lines]

    def has_supplies(author: int) -> bool:
        numbers = [bool(NUMBER.fullmatch(text)) for text in texts[author + 1 : author + 5]]
        return numbers == [False, True, True, True] and not _is_row(texts[author + 1])

    def has_music(author: int) -> bool:
        return author + 1 < len(texts) and texts[author + 1].upper() in MUSIC

    # An author may be called ICE, and a later level CAVE, so the numbers have the first word.
    for fits in (lambda author: has_music(author) and has_supplies(author), has_supplies, has_music):
        if found := [author for author in range(len(texts)) if fits(author)]:
            return ROWS if ROWS in found else found[0]
    return None


def _refuse_strangers(lines: list[Line]) -> None:
    if sum(_is_row(line.text) for line in lines) >= ROWS // 2 and not lines[0].text.startswith("// "):
        return
    for line in lines:
        if _SPELUNKY_2.match(line.text):
            raise LineError(
                line.number,
                f"{quote(line.text)} belongs to a Spelunky 2 level, which is another format with the same "
                "extension. Only Spelunky Classic levels can be read.",
            )
    raise LineError(
        lines[0].number,
        f"This is not a whole Spelunky Classic level, which has {ROWS} rows of {COLUMNS} characters and then "
        f"the author, the music and three numbers. The file starts with {quote(lines[0].text)}.",
    )


def _end_of_rows(lines: list[Line]) -> int:
    """For a file whose trailer is missing or past knowing: the index after the last plain row."""
    return max(index for index, line in enumerate(lines) if _is_row(line.text)) + 1


def _rows(lines: list[Line], after: Line) -> list[Line]:
    if len(lines) == ROWS and (_is_row(lines[0].text) or not _is_prose(lines[0].text)):
        return lines
    first = next((index for index, line in enumerate(lines) if line.text and not _is_prose(line.text)), 0)
    lines = lines[first:]
    filled = [line for line in lines if line.text]
    for rows in (lines, filled):
        if len(rows) == ROWS:
            return rows
    count = len(filled)
    fix = "Add the missing ones; an empty row is 40 zeros." if count < ROWS else "Remove the extra ones."
    raise LineError(
        after.number if count < ROWS else filled[ROWS].number,
        f"The grid has {counted(count, 'row')}, but a level has {ROWS}. {fix}",
    )


def _is_prose(text: str) -> bool:
    """Whether a line above the grid is a title or a greeting."""
    return not _is_row(text) and any(letter.isalpha() and letter not in SYMBOLS for letter in text)
