"""A room graph from what a user passes: its tables, or the path of a TOML file."""

import os
from pathlib import Path
from typing import Final

from undercroft.model.encodings import plain_text
from undercroft.model.errors import UndercroftError, printable, quote
from undercroft.model.room_graph import RoomGraph, room_graph
from undercroft.packs.parsing import bounded_toml

MAX_GRAPH_BYTES: Final = 128 * 2**10


def graph_of(given: object) -> RoomGraph:
    if isinstance(given, RoomGraph):
        return given
    if not isinstance(given, str | os.PathLike):
        return room_graph(given)
    try:
        path = Path(given)
        if not path.is_file():
            raise UndercroftError(f"There is no graph file {quote(str(path))}. Give a TOML file's path.")
        with path.open("rb") as stream:
            data = stream.read(MAX_GRAPH_BYTES + 1)
    except (OSError, TypeError, ValueError):
        raise UndercroftError(f"Cannot read the graph {quote(given)}. Give a TOML file's path.") from None
    try:
        return parse_graph(data)
    except UndercroftError as error:
        raise UndercroftError(f"{printable(str(path))}: {error}") from None


def parse_graph(data: bytes) -> RoomGraph:
    if len(data) > MAX_GRAPH_BYTES:
        raise UndercroftError(f"A graph's file may have {MAX_GRAPH_BYTES:,} bytes. Shorten it.")
    try:
        table = bounded_toml(plain_text(data))
    except (ValueError, RecursionError) as problem:
        raise UndercroftError(f"This is not TOML: {printable(str(problem))[:200]}. Correct it.") from None
    return room_graph(table)
