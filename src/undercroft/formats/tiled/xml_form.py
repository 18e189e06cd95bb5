"""Between the XML of TMX and TSX files and the shape of TMJ."""

from typing import Any, Final
from xml.etree.ElementTree import Element, SubElement, TreeBuilder, indent, tostring
from xml.parsers import expat

from undercroft.formats.faults import LineError
from undercroft.model.limits import MAX_ELEMENTS, MAX_NESTING

Json = dict[str, Any]

_LAYER_TAGS: Final = {
    "layer": "tilelayer",
    "objectgroup": "objectgroup",
    "group": "group",
    "imagelayer": "imagelayer",
}
#: What TMX says by an element's tag, by a child, or by leaving it out.
_NOT_ATTRIBUTES: Final = {"image", "imagewidth", "imageheight"}
_DEFAULTS: Final = {"visible": True, "opacity": 1, "rotation": 0, "name": ""}


def from_xml(text: str) -> Json:
    """A map, a tileset or a template. Numbers are left as text."""
    return _part(_parsed(text))


def to_xml(tree: Json) -> bytes:
    root = _element(None, "map", tree, "type")
    for tileset in tree["tilesets"]:
        element = _element(root, "tileset", tileset)
        if "source" in tileset:
            continue
        size = {"width": str(tileset["imagewidth"]), "height": str(tileset["imageheight"])}
        SubElement(element, "image", {"source": tileset["image"]} | size)
        for tile in tileset.get("tiles", ()):
            _element(element, "tile", tile)
    for layer in tree["layers"]:
        element = _element(root, "layer" if "data" in layer else "objectgroup", layer, "type", "x", "y")
        for each in layer.get("objects", ()):
            _element(element, "object", each)
        if "data" in layer:
            gids, width = list(map(str, layer["data"])), layer["width"]
            rows = (",".join(gids[start : start + width]) for start in range(0, len(gids), width))
            SubElement(element, "data", encoding="csv").text = "\n" + ",\n".join(rows) + "\n"
    indent(root, " ")
    return b'<?xml version="1.0" encoding="UTF-8"?>\n%b\n' % tostring(root, "unicode").encode()


def _element(parent: Element | None, tag: str, fields: Json, *skipped: str) -> Element:
    attributes = {
        name: str(int(value) if isinstance(value, bool) else value)
        for name, value in fields.items()
        if not (isinstance(value, list) or name in _NOT_ATTRIBUTES or name in skipped)
        and value != _DEFAULTS.get(name)
    }
    element = Element(tag, attributes) if parent is None else SubElement(parent, tag, attributes)
    if fields.get("properties"):
        properties = SubElement(element, "properties")
        for each in fields["properties"]:
            value = str(each["value"]).lower() if each["type"] == "bool" else str(each["value"])
            kind = {} if each["type"] == "string" else {"type": each["type"]}
            SubElement(properties, "property", {"name": each["name"], **kind, "value": value})
    return element


def _parsed(text: str) -> Element:
    """The tree, unless the text declares entities, which can swell without bound, or passes the limits."""
    parser, builder = expat.ParserCreate(), TreeBuilder()
    depth = elements = 0

    def refuse(cause: str) -> None:
        raise LineError(parser.CurrentLineNumber, cause)

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth, elements
        depth, elements = depth + 1, elements + 1
        if depth > MAX_NESTING:
            refuse(f"Elements nest more than {MAX_NESTING} deep. Flatten the groups.")
        if elements > MAX_ELEMENTS:
            refuse(f"The file has over {MAX_ELEMENTS:,} elements. Save its layers as CSV.")
        builder.start(tag, attributes)

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(tag)

    def doctype(name: str, system: str | None, public: str | None, has_declarations: bool) -> None:
        if has_declarations:
            refuse("The DOCTYPE declares entities or the like, which Tiled never does. Remove it.")

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = builder.data, doctype
    body = text.lstrip()
    try:
        parser.Parse(body, True)
    except expat.ExpatError as problem:
        raise LineError(
            problem.lineno + text.count("\n", 0, len(text) - len(body)),
            f"This is not XML at column {problem.offset + 1}: {expat.ErrorString(problem.code)}. "
            "Save the map again from Tiled.",
        ) from None
    return builder.close()


def _part(element: Element) -> Json:
    part: Json = dict(element.attrib)
    part["properties"] = [_property(each) for each in element.iterfind("properties/property")]
    for key, tag in (("tilesets", "tileset"), ("tiles", "tile"), ("objects", "object")):
        part[key] = [_part(child) for child in element.iterfind(tag)]
    part["layers"] = [
        _part(child) | {"type": _LAYER_TAGS[child.tag]} for child in element if child.tag in _LAYER_TAGS
    ]
    if element.tag == "template":
        part |= {tag: part[f"{tag}s"][0] for tag in ("object", "tileset") if part[f"{tag}s"]}
    elif element.tag == "tile" and part["layers"]:
        part["objectgroup"] = part["layers"][0]
    for child in element:
        part |= _detail(child)
    if (data := element.find("data")) is not None:
        encoded = "encoding" in data.attrib
        part |= data.attrib | {"data": _data(data, encoded)}
        part["chunks"] = [chunk.attrib | {"data": _data(chunk, encoded)} for chunk in data.iterfind("chunk")]
    return part


def _detail(child: Element) -> Json:
    """What a child says that TMJ says in its parent."""
    if child.tag in ("ellipse", "capsule", "text"):
        return {child.tag: True}
    if child.tag in ("polygon", "polyline"):
        points = (point.partition(",") for point in child.get("points", "").split())
        return {child.tag: [{"x": x, "y": y} for x, _, y in points]}
    if child.tag == "wangsets":
        return {child.tag: list(map(_terrain_set, child))}
    if child.tag == "image":
        file = {"image": child.get("source", ""), "transparentcolor": child.get("trans", "")}
        return file | {f"image{side}": child.get(side, 0) for side in ("width", "height")}
    return {child.tag: child.attrib} if child.tag == "tileoffset" else {}


def _terrain_set(element: Element) -> Json:
    tiles = [
        each.attrib | {"wangid": each.get("wangid", "").split(",")} for each in element.iterfind("wangtile")
    ]
    return element.attrib | {
        "colors": [each.attrib for each in element.iterfind("wangcolor")],
        "wangtiles": tiles,
    }


def _property(element: Element) -> Json:
    value: object = element.get("value", element.text or "")
    if element.get("type") == "list":
        value = [_property(item) for item in element.iterfind("item")]
    elif element.get("type") == "class" or len(element):
        members = element.iterfind("properties/property")
        value = {member.get("name", ""): _property(member)["value"] for member in members}
    return element.attrib | {"value": value}


def _data(element: Element, encoded: bool) -> str | list[str]:
    return element.text or "" if encoded else [tile.get("gid", "0") for tile in element.iterfind("tile")]
