"""The parts of a Tiled file that we read. The rest is passed over."""

from typing import Annotated, Any

from msgspec import Meta, Struct, field

from undercroft.formats.decoding import shaped
from undercroft.formats.faults import within
from undercroft.model.errors import quote

Pixels = Annotated[float, Meta(ge=-1e9, le=1e9)]
Count = Annotated[int, Meta(ge=0, lt=2**32)]
Offset = Annotated[int, Meta(gt=-(2**31), lt=2**31)]

_PROPERTY_SHAPES = {"bool": bool, "int": int, "float": float, "object": int}


class MapProperty(Struct):
    name: str
    type: str = "string"
    value: Any = ""


class Described(Struct, kw_only=True):
    #: Tiled 1.9 alone wrote an object's or a tile's `type` as `class`.
    type: str = ""
    class_: str = field(name="class", default="")
    properties: list[MapProperty] = []

    def fields(self) -> dict[str, Any]:
        fields = {}
        for each in self.properties:
            with within(f"the property {quote(each.name)}"):
                shape = _PROPERTY_SHAPES.get(each.type)
                fields[each.name] = shaped(each.value, shape) if shape else _plain(each)
        return fields


def _plain(each: MapProperty) -> Any:
    """Each item of a list is written with its type."""
    if each.type == "list" and isinstance(each.value, list):
        return [item.get("value") if isinstance(item, dict) else item for item in each.value]
    return each.value


class Vertex(Struct):
    x: Pixels = 0
    y: Pixels = 0


class MapObject(Described):
    """Where it has a template, that gives whatever is empty, 0 or None here."""

    id: int = 0
    name: str = ""
    gid: Count = 0
    x: Pixels = 0
    y: Pixels = 0
    width: Pixels = 0
    height: Pixels = 0
    rotation: Pixels | None = None
    visible: bool | None = None
    ellipse: bool = False
    capsule: bool = False
    polygon: list[Vertex] = []
    polyline: list[Vertex] = []
    template: str = ""
    text: Any = None

    def outline(self) -> list[tuple[float, float]]:
        """Its corners in order, from its own position and before it is turned."""
        if points := self.polygon or self.polyline:
            return [(point.x, point.y) for point in points]
        return [(0, 0), (self.width, 0), (self.width, self.height), (0, self.height)]


class CollisionShapes(Struct):
    objects: list[MapObject] = []


class TilesetTile(Described):
    id: Count
    objectgroup: CollisionShapes | None = None
    #: In a collection of images: the size of the tile's, and of the part of it that is used.
    imagewidth: Pixels = 0
    imageheight: Pixels = 0
    width: Pixels = 0
    height: Pixels = 0
    image: str = ""
    x: Pixels = 0
    y: Pixels = 0


class Tileset(Struct):
    firstgid: Count = 1
    source: str = ""
    name: str = ""
    tilewidth: Pixels = 0
    tileheight: Pixels = 0
    tileoffset: Vertex = field(default_factory=Vertex)
    objectalignment: str = "bottomleft"
    tiles: list[TilesetTile] = []
    image: str = ""
    transparentcolor: str = ""
    margin: Pixels = 0
    spacing: Pixels = 0
    tilerendersize: str = "tile"
    fillmode: str = "stretch"


class Template(Struct):
    object: MapObject
    tileset: Tileset | None = None


class Chunk(Struct, kw_only=True):
    x: Offset = 0
    y: Offset = 0
    width: Count = 0
    height: Count = 0
    #: A list of gids, or text in the layer's encoding.
    data: list[Count] | str = ""


class MapLayer(Chunk):
    type: str
    name: str = ""
    class_: str = field(name="class", default="")
    visible: bool = True
    offsetx: Pixels = 0
    offsety: Pixels = 0
    parallaxx: Pixels = 1
    parallaxy: Pixels = 1
    opacity: Pixels = 1
    tintcolor: str = ""
    image: str = ""
    properties: list[MapProperty] = []
    encoding: str = "csv"
    compression: str = ""
    #: An infinite map has these in place of `data`.
    chunks: list[Chunk] = []
    objects: list[MapObject] = []
    layers: list["MapLayer"] = []


class Map(Described):
    width: int
    height: int
    tilewidth: Annotated[int, Meta(ge=1, lt=2**31)]
    tileheight: Annotated[int, Meta(ge=1, lt=2**31)]
    layers: list[MapLayer]
    tilesets: list[Tileset]
    orientation: str = "orthogonal"
    infinite: bool = False
    backgroundcolor: str | None = None
