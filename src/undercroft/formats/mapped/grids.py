"""Maps that are only a grid of characters or values: text, CSV, lists and arrays."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Any, Final

from undercroft.formats.decoding import json_of, text_of
from undercroft.formats.faults import LineError
from undercroft.formats.mapped.source import Name, Piece, SourceMap
from undercroft.model.errors import UndercroftError, quote
from undercroft.model.limits import MAX_MAPPED_NAMES, MAX_NAME, MAX_SIDE
from undercroft.model.parts import Point
from undercroft.model.validation import check_size

_NUMBER: Final = re.compile(r"[-+]?[0-9]{1,15}(\.[0-9]{0,30})?([eE][-+]?[0-9]{1,2})?")
_LINE_END: Final = re.compile(r"\r\n|\r|\n")


def read_text(data: bytes, path: Path) -> list[SourceMap]:
    lines = _lines(text_of(data))
    # Where spaces are only at the ends of lines, they are stray and no cells.
    trimmed = "\n".join(line.rstrip() for line in lines).strip("\n")
    return [grid_source(lines if " " in trimmed else trimmed)]


def read_json(data: bytes, path: Path) -> list[SourceMap]:
    return [grid_source(json_of(text_of(data)))]


def read_csv(data: bytes, path: Path) -> list[SourceMap]:
    lines = [line for line in _lines(text_of(data)) if line.strip(" ")]
    # A spreadsheet's separator depends on its language.
    separator = max(",;\t", key="".join(lines[:1]).count)
    if lines[:1] == [f"sep={separator}"]:
        del lines[0]
    for number, line in enumerate(lines, 1):
        if line.count(separator) > MAX_SIDE:
            raise LineError(number, f"It has over {MAX_SIDE:,} values. Split the map.")
    reader = csv.reader(io.StringIO("\n".join(lines)), delimiter=separator, skipinitialspace=True)
    try:
        rows = [list(map(_csv_value, row)) for row in reader]
    except csv.Error as problem:
        raise LineError(reader.line_num, f"This is not CSV: {problem}. Export the map again.") from None
    # A spreadsheet also saves the rows under the map that were once used, or only formatted.
    while rows and not any(rows[-1]):
        rows.pop()
    # Tiled and LDtk end each row with a comma, but for the last.
    if len(rows) > 1 and all(row[-1:] == [""] for row in rows[:-1]):
        width = len(rows[0]) - 1
        if not any(rows[-1][width:]):
            rows = [row[:-1] for row in rows[:-1]] + [rows[-1][:width]]
    return [grid_source(rows)]


def _csv_value(text: str) -> str:
    """Spreadsheets and `numpy.savetxt` write whole numbers with a point or an exponent."""
    text = text.strip()
    if not text.isdigit() and _NUMBER.fullmatch(text) and float(text).is_integer():
        return str(int(float(text)))
    return text


def _lines(text: str) -> list[str]:
    lines = _LINE_END.split(text.rstrip("\r\n\x1a"), MAX_SIDE)
    if len(lines) > MAX_SIDE:
        raise UndercroftError(f"The map has over {MAX_SIDE:,} rows. Split it.")
    return lines


def grid_source(grid: Any) -> SourceMap:
    rows = _rows(grid)
    is_text = all(isinstance(row, str) for row in rows)
    width = max(map(len, rows), default=0)
    if not width:
        raise UndercroftError("The map is empty. Give it a row of cells.")
    check_size(width, len(rows))
    # Editors trim the spaces from the ends of lines.
    if is_text and any(" " in row for row in rows):
        rows = [str(row).ljust(width) for row in rows]
    places = defaultdict[str, list[Point]](list)
    for y, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise UndercroftError(
                f"Row {y} has {len(row)} cells, but row 0 has {len(rows[0])}. Make them all as long."
            )
        for x, value in enumerate(row):
            places[value if is_text else _text(value, x, y)].append((x, y))
        if len(places) > MAX_MAPPED_NAMES:
            raise UndercroftError(f"The map has over {MAX_MAPPED_NAMES:,} different values. Is it a map?")
    names = {Name("character" if is_text else "value", text): at for text, at in places.items() if text}
    pieces = [Piece(ranks=((name,),), handle=name, at=at) for name, at in names.items()]
    return SourceMap(width=width, height=len(rows), pieces=pieces)


def _rows(grid: Any) -> list[Sequence[Any]]:
    if isinstance(grid, str):
        return list(_lines(grid.lstrip("\r\n")))
    if type(grid).__module__.startswith("numpy") and getattr(grid, "ndim", 0) > 0:
        if grid.ndim > 2:
            raise UndercroftError(f"The array has {grid.ndim} dimensions. Give one that is indexed [y, x].")
        check_size(grid.shape[-1], len(grid))
        grid = grid.tolist()
    if isinstance(grid, list | tuple):
        rows = [row.tolist() if hasattr(row, "tolist") else row for row in islice(grid, MAX_SIDE + 1)]
        if all(isinstance(row, str | list | tuple) for row in rows):
            return rows
    raise UndercroftError(f"{quote(grid)} is not a grid. Give rows of text, lists of values or a 2-D array.")


def _text(value: Any, x: int, y: int) -> str:
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, bytes):
        value = value.decode("latin-1")
    if isinstance(value, str) and len(value) <= MAX_NAME:
        return value
    if isinstance(value, int | float) and abs(value) < 2**64 and value == int(value):
        return str(int(value))
    raise UndercroftError(
        f"The cell at column {x}, row {y} is {quote(value)}. It must be a whole number or a short text."
    )
