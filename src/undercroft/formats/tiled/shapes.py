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


class Property(Struct):
    name: str
    type: str = "string"
    value: Any = ""


class Described(Struct, kw_only=True):
    #: Tiled 1.9 alone wrote an object's or a tile's `type` as `class`.
    type: str = ""
    class_: str = field(name="class", default="")
    properties: list[Property] = []

    def fields(self) -> dict[str, Any]:
        fields = {}
        for each in self.properties:
            with within(f"the property {quote(each.name)}"):
                shape = _PROPERTY_SHAPES.get(each.type)
                fields[each.name] = shaped(each.value, shape) if shape else each.value
        return fields


class TilesetTile(Described):
    id: Count


class Tileset(Struct):
    firstgid: Count = 1
    source: str = ""
    name: str = ""
    objectalignment: str = "bottomleft"
    tiles: list[TilesetTile] = []


class MapObject(Described):
    id: int = 0
    name: str = ""
    gid: Count = 0
    x: Pixels = 0
    y: Pixels = 0
    width: Pixels = 0
    height: Pixels = 0
    rotation: Pixels = 0
    template: str = ""


class Chunk(Struct, kw_only=True):
    x: Offset = 0
    y: Offset = 0
    width: Count = 0
    height: Count = 0
    #: A list of gids, or text in the layer's encoding.
    data: list[Count] | str = ""


class Layer(Chunk):
    type: str
    name: str = ""
    visible: bool = True
    offsetx: Pixels = 0
    offsety: Pixels = 0
    encoding: str = "csv"
    compression: str = ""
    #: An infinite map has these in place of `data`.
    chunks: list[Chunk] = []
    objects: list[MapObject] = []
    layers: list["Layer"] = []


class Map(Described):
    width: int
    height: int
    tilewidth: Annotated[int, Meta(ge=1, lt=2**31)]
    tileheight: Annotated[int, Meta(ge=1, lt=2**31)]
    layers: list[Layer]
    tilesets: list[Tileset]
    orientation: str = "orthogonal"
    infinite: bool = False
