"""A copy of a Tiled map with a check's route and findings on one more layer, and nothing else changed."""

import json
import os
import re
from collections.abc import Callable, Iterator
from itertools import groupby
from pathlib import Path
from typing import Any, Final
from xml.etree.ElementTree import Element, SubElement, indent, tostring
from xml.sax.saxutils import quoteattr, unescape

from undercroft.formats.decoding import json_of, text_of
from undercroft.formats.tiled.parsing import FINDINGS_LAYER, map_of, parse
from undercroft.formats.tiled.xml_form import Json
from undercroft.model.errors import UndercroftError, printable
from undercroft.model.parts import TILE, Point
from undercroft.model.report import Report

COLOUR: Final = "#ff4848"

#: Comments and character data are matched so that nothing in them is taken for a tag.
_MARKUP: Final = re.compile(
    r"""<!--.*?-->|<!\[CDATA\[.*?]]>|<(/?\w+)((?:"[^"]*"|'[^']*'|[^'">])*+)>""", re.DOTALL
)
_ATTRIBUTE: Final = re.compile(r"""([\w:.-]+)\s*=\s*("[^"]*"|'[^']*')""")
#: By XML tag, the attribute that names a file.
_FILE_ATTRIBUTES: Final = {"tileset": "source", "image": "source", "object": "template", "property": "value"}
_FILE_KEYS: Final = ("source", "image", "template")


def is_xml(data: bytes) -> bool:
    return text_of(data).lstrip().startswith("<")


def annotated(data: bytes, source: Path, target: Path, report: Report, origin: Point = (0, 0)) -> bytes:
    """The map that was read from `source`, to be written to `target`. `origin` is the level's first cell."""
    document, tree = map_of(data), parse(data)
    assert isinstance(tree, dict)
    parts = list(_parts(tree))
    number = max(_id(tree, "nextlayerid"), *(_id(part) + 1 for part in parts))
    things = [thing for part in parts for thing in part.get("objects", ())]
    first = max(_id(tree, "nextobjectid"), 1, *(_id(thing) + 1 for thing in things))
    shapes = _shapes(report, origin, (document.tilewidth, document.tileheight))
    objects = [{"id": first + index} | shape for index, shape in enumerate(shapes)]
    layer: Json = {"name": FINDINGS_LAYER, "color": COLOUR, "objects": objects}
    counters = {"nextobjectid": first + len(objects)}
    # Early versions of Tiled numbered no layers, and later ones number them all as they open such a map.
    if "nextlayerid" in tree:
        layer["id"], counters["nextlayerid"] = number, number + 1
    copy = _xml_copy if is_xml(data) else _json_copy
    return copy(
        text_of(data), layer, counters, lambda name: _moved(name, source.parent, target.parent)
    ).encode()


def _parts(part: Json) -> Iterator[Json]:
    yield part
    for layer in part.get("layers", ()):
        yield from _parts(layer)


def _id(part: Json, key: str = "id") -> int:
    return int(part[key]) if re.fullmatch("[0-9]{1,10}", str(part.get(key))) else 0


def _shapes(report: Report, origin: Point, cell: tuple[int, int]) -> Iterator[Json]:
    def place(x: float, y: float) -> Json:
        return {"x": round((x + origin[0]) * cell[0], 2), "y": round((y + origin[1]) * cell[1], 2)}

    def box(x: int, y: int, width: int = 1) -> Json:
        return place(x, y) | {"width": width * cell[0], "height": cell[1]}

    proof = report.proof
    points = [(x / TILE, y / TILE) for x, y in proof.trail] or [(x + 0.5, y + 0.5) for x, y in proof.route]
    if points:
        line = [place(*point) for point, _ in groupby(points)]
        yield {"name": "", "type": "route", "x": 0, "y": 0, "polyline": line * (1 + (len(line) < 2))}
    for end in report.dead_ends:
        for _, run in groupby(enumerate(end.cells), lambda pair: (pair[1][0] - pair[0], pair[1][1])):
            cells = [each for _, each in run]
            yield {"name": "", "type": "dead_end_cells"} | box(*cells[0], len(cells))
    for finding in report.findings:
        said = {"status": finding.status, "message": printable(finding.message)}
        yield {
            "name": finding.kind.replace("_", " ") + "?" * (finding.status == "unknown"),
            "type": finding.kind,
            **box(finding.x, finding.y),
            "ellipse": True,
            "properties": [{"name": name, "type": "string", "value": text} for name, text in said.items()],
        }


def _moved(name: str, old: Path, new: Path) -> str:
    """A file's name from one folder, as it is from another."""
    old, new = old.resolve(), new.resolve()
    # A colon marks a drive, an address or an engine's own prefix.
    if old == new or not name or ":" in name or name.startswith(("/", "\\")):
        return name
    file = old / name.replace("\\", "/")
    try:
        return Path(os.path.relpath(file, new)).as_posix()
    except ValueError:  # It is on another drive.
        return file.as_posix()


def _json_copy(text: str, layer: Json, counters: dict[str, int], moved: Callable[[str], str]) -> str:
    def relink(part: Any) -> None:
        if isinstance(part, list):
            for each in part:
                relink(each)
        elif isinstance(part, dict):
            for key in (*_FILE_KEYS, *["value"] * (part.get("type") == "file")):
                if isinstance(part.get(key), str):
                    part[key] = moved(part[key])
            relink([value for key, value in part.items() if key not in ("data", "value")])

    tree = json_of(text)
    relink(tree)
    usual = {"width": 0, "height": 0, "rotation": 0, "visible": True}
    layer = layer | {"objects": [usual | each for each in layer["objects"]]}
    kind = {"type": "objectgroup", "draworder": "topdown", "opacity": 1, "visible": True, "x": 0, "y": 0}
    return json.dumps(tree | counters | {"layers": [*tree["layers"], layer | kind]}) + "\n"


def _xml_copy(text: str, layer: Json, counters: dict[str, int], moved: Callable[[str], str]) -> str:
    """The text is edited in place, which keeps its comments, its layout and all that we do not read."""

    def edited(markup: re.Match[str]) -> str:
        tag = markup[1]
        if tag == "/map":
            return f" {_xml_layer(layer)}\n{markup[0]}"
        if tag != "map" and tag not in _FILE_ATTRIBUTES:
            return markup[0]
        given = {name: value[1:-1] for name, value in _ATTRIBUTE.findall(markup[2])}
        changes = {name: str(number) for name, number in counters.items()} if tag == "map" else {}
        if (name := _FILE_ATTRIBUTES.get(tag, "")) in given and (
            tag != "property" or given.get("type") == "file"
        ):
            file = unescape(given[name], {"&quot;": '"', "&apos;": "'"})
            changes = {name: moved(file)} if moved(file) != file else {}
        return _ATTRIBUTE.sub(
            lambda pair: f"{pair[1]}={quoteattr(changes[pair[1]])}" if pair[1] in changes else pair[0],
            markup[0],
        )

    if not any(markup[1] == "/map" for markup in _MARKUP.finditer(text)):
        raise UndercroftError("The map has no layers. Is it the right file?")
    # Whatever it was read as, it is written as UTF-8.
    text = re.sub(r"""^(\s*<\?xml[^>]*encoding=)(["'])(?!UTF-8)[^"']*\2""", r'\1"UTF-8"', text)
    return _MARKUP.sub(edited, text)


def _xml_layer(layer: Json) -> str:
    def attributes(part: Json) -> dict[str, str]:
        return {name: str(value) for name, value in part.items() if not isinstance(value, list | bool)}

    group = Element("objectgroup", attributes(layer))
    for each in layer["objects"]:
        element = SubElement(group, "object", attributes(each))
        if "properties" in each:
            properties = SubElement(element, "properties")
            for said in each["properties"]:
                SubElement(properties, "property", name=said["name"], value=said["value"])
        if "ellipse" in each:
            SubElement(element, "ellipse")
        if "polyline" in each:
            SubElement(element, "polyline", points=" ".join(f"{p['x']},{p['y']}" for p in each["polyline"]))
    indent(group, " ", 1)
    return tostring(group, "unicode")
