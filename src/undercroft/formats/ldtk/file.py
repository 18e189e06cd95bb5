"""Reading and writing the file itself."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from undercroft.formats.decoding import json_of, shaped, text_of
from undercroft.formats.faults import listed, warn, within
from undercroft.formats.files import read_beside
from undercroft.formats.ldtk import shapes
from undercroft.formats.ldtk.reading import Reader
from undercroft.formats.level_json import check_level_count
from undercroft.formats.maps.rebuilding import level_of
from undercroft.model.errors import UndercroftError, quote
from undercroft.model.level import Level
from undercroft.model.limits import MAX_FILE_BYTES


def read(data: bytes, path: Path) -> list[Level]:
    tree = json_of(text_of(data))
    if not (isinstance(tree, dict) and "defs" in tree):
        raise UndercroftError("This is not an LDtk project. Is it the right file?")
    project = shaped(tree, shapes.Project)
    parts = [*project.levels, *(part for world in project.worlds for part in world.levels)]
    check_level_count(len(parts))
    reader, levels = Reader(project.defs), []
    empty = []
    # Levels in files of their own count towards the project's limit.
    allowance = MAX_FILE_BYTES
    for part in parts:
        with within(f"the level {quote(part.identifier)}"):
            if part.layers is None and part.external:
                own_file = read_beside(path, part.external, allowance)
                allowance -= len(own_file)
                part = shaped(json_of(text_of(own_file)), shapes.Level)
            if part.is_empty():
                empty.append(quote(part.identifier))
            else:
                levels.append(level_of(reader.drawing(part)))
    if not levels:
        raise UndercroftError("Every level of the project is empty. Paint one, and give it an entrance.")
    if empty:
        warn(f"Left out the empty level {listed(empty)}.")
    return levels


def write(levels: Sequence[Level], path: Path) -> dict[Path, bytes]:
    from undercroft.formats.ldtk.writing import Project
    from undercroft.formats.maps.artwork import image_beside

    image = image_beside(path)
    project = Project(levels, image)
    return {path: msgspec.json.encode(project.document()) + b"\n", image: project.atlas.png()}
