"""Reading and writing the files themselves."""

from collections.abc import Sequence
from pathlib import Path

from undercroft.formats.json_layout import laid_out
from undercroft.formats.maps.rebuilding import level_of
from undercroft.formats.tiled.reading import drawing_of
from undercroft.formats.tiled.xml_form import to_xml
from undercroft.model.level import Level


def read(data: bytes, path: Path) -> list[Level]:
    return [level_of(drawing_of(data, path))]


def write_tmx(levels: Sequence[Level], path: Path) -> dict[Path, bytes]:
    from undercroft.formats.tiled.writing import document

    tree, images = document(levels[0], path)
    return {path: to_xml(tree)} | images


def write_tmj(levels: Sequence[Level], path: Path) -> dict[Path, bytes]:
    from undercroft.formats.tiled.writing import document

    tree, images = document(levels[0], path)
    return {path: laid_out(tree, {"tilesets", "tiles", "layers", "objects"})} | images
