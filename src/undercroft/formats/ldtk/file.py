"""Reading and writing the file itself."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from undercroft.formats.faults import listed, warn, warnings_from, within
from undercroft.formats.ldtk.parsing import project_of
from undercroft.formats.ldtk.reading import Reader
from undercroft.formats.maps.rebuilding import level_of
from undercroft.model.errors import UndercroftError, quote
from undercroft.model.level import Level
from undercroft.model.style import Styles


def read(data: bytes, path: Path, styles: Styles) -> list[Level]:
    definitions, parts = project_of(data, path)
    reader, levels, empty = Reader(definitions), [], []
    for part in parts:
        place = f"the level {quote(part.identifier)}"
        with within(place), warnings_from(place if len(parts) > 1 else ""):
            if part.is_empty():
                empty.append(quote(part.identifier))
            else:
                levels.append(level_of(reader.drawing(part), styles))
    if not levels:
        raise UndercroftError("Every level of the project is empty. Paint one, and give it an entrance.")
    if empty:
        warn(f"Left out the empty level {listed(empty)}.")
    return levels


def write(levels: Sequence[Level], path: Path, styles: Styles) -> dict[Path, bytes]:
    from undercroft.formats.ldtk.writing import ProjectWriter
    from undercroft.formats.maps.artwork import image_beside

    image = image_beside(path)
    project = ProjectWriter(levels, styles[levels[0].style], image)
    return {path: msgspec.json.encode(project.document()) + b"\n", image: project.atlas.png()}
