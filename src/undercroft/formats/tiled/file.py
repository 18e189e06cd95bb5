"""Reading and writing the files themselves."""

from collections.abc import Sequence
from pathlib import Path

from undercroft.formats.json_layout import laid_out
from undercroft.formats.maps.rebuilding import level_of
from undercroft.formats.tiled.parsing import map_of
from undercroft.formats.tiled.reading import drawing_of
from undercroft.formats.tiled.xml_form import to_xml
from undercroft.model.level import Level
from undercroft.model.style import Styles


def read(data: bytes, path: Path, styles: Styles) -> list[Level]:
    return [level_of(drawing_of(map_of(data), path), styles)]


def write(levels: Sequence[Level], path: Path, styles: Styles, as_xml: bool = True) -> dict[Path, bytes]:
    from undercroft.formats.tiled.writing import document

    tree, images = document(levels[0], styles[levels[0].style], path)
    return {
        path: to_xml(tree) if as_xml else laid_out(tree, {"tilesets", "tiles", "layers", "objects"})
    } | images


def write_tmj(levels: Sequence[Level], path: Path, styles: Styles) -> dict[Path, bytes]:
    return write(levels, path, styles, as_xml=False)
