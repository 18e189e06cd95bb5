"""A room graph from what a user passes: its tables, or the path of a TOML file."""

import os
from typing import Final

from undercroft.model.room_graph import RoomGraph, room_graph
from undercroft.packs.toml_reader import TomlReader

GRAPH_FILE: Final = TomlReader(
    noun="graph", example='entrance = "gate"', most_bytes=128 * 2**10, make=room_graph
)


def graph_of(given: object) -> RoomGraph:
    if isinstance(given, RoomGraph):
        return given
    return GRAPH_FILE.load(given) if isinstance(given, str | os.PathLike) else room_graph(given)
