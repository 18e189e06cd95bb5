"""An LDtk project as it stands, before any meaning is given to it."""

from pathlib import Path

from undercroft.formats.decoding import json_of, shaped, text_of
from undercroft.formats.faults import within
from undercroft.formats.files import read_beside
from undercroft.formats.ldtk import shapes
from undercroft.formats.level_json import check_level_count
from undercroft.model.errors import UndercroftError, quote
from undercroft.model.limits import MAX_FILE_BYTES


def project_of(data: bytes, path: Path) -> tuple[shapes.Definitions, list[shapes.LdtkLevel]]:
    """Its definitions, and the levels of all its worlds."""
    tree = json_of(text_of(data))
    if not (isinstance(tree, dict) and "defs" in tree):
        raise UndercroftError("This is not an LDtk project. Is it the right file?")
    project = shaped(tree, shapes.LdtkProject)
    levels = [*project.levels, *(level for world in project.worlds for level in world.levels)]
    check_level_count(len(levels))
    # Levels in files of their own count towards the project's limit.
    allowance = MAX_FILE_BYTES
    for index, level in enumerate(levels):
        if level.layers is None and level.external:
            with within(f"the level {quote(level.identifier)}"):
                own_file = read_beside(path, level.external, allowance)
                allowance -= len(own_file)
                levels[index] = shaped(json_of(text_of(own_file)), shapes.LdtkLevel)
    return project.defs, levels
