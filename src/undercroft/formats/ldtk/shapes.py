"""The parts of an LDtk file that we read. The rest is passed over."""

from typing import Annotated, Any, Final

from msgspec import Meta, Struct, field

#: In a definition's `doc`, what stands before a name that is no identifier.
TRUE_NAME: Final = "undercroft:"

Number = Annotated[int, Meta(gt=-(2**31), lt=2**31)]
Share = Annotated[float, Meta(ge=-1e3, le=1e3)]


class Def(Struct):
    uid: int
    identifier: str
    doc: str | None = None


class EntityDef(Def):
    fields: list[Def] = field(name="fieldDefs", default=[])


class TileRect(Struct):
    x: Number
    y: Number


class IntGridValue(Struct):
    value: int
    identifier: str | None = None
    tile: TileRect | None = None


class LayerDef(Def):
    values: list[IntGridValue] = field(name="intGridValues", default=[])
    offset_x: Number = field(name="pxOffsetX", default=0)
    offset_y: Number = field(name="pxOffsetY", default=0)
    parallax_x: Share = field(name="parallaxFactorX", default=0)
    parallax_y: Share = field(name="parallaxFactorY", default=0)
    #: Where a tile of another size than the cell is held to it.
    pivot_x: Share = field(name="tilePivotX", default=0)
    pivot_y: Share = field(name="tilePivotY", default=0)


class TileNote(Struct, rename="camel"):
    tile_id: int
    data: str


class TileTag(Struct, rename="camel"):
    enum_value_id: str = ""
    tile_ids: list[int] = []


class TilesetDef(Def):
    tags: list[TileTag] = field(name="enumTags", default=[])
    columns: int = field(name="__cWid", default=0)
    tile_size: Number = field(name="tileGridSize", default=0)
    notes: list[TileNote] = field(name="customData", default=[])


class Definitions(Struct, rename="camel"):
    layers: list[LayerDef]
    entities: list[EntityDef] = []
    tilesets: list[TilesetDef] = []
    level_fields: list[Def] = []


class Field(Struct, kw_only=True):
    identifier: str = field(name="__identifier")
    type: str = field(name="__type", default="")
    value: Any = field(name="__value", default=None)
    uid: int = field(name="defUid", default=0)
    edited: list[Any] = field(name="realEditorValues", default=[])


class Instance(Struct, kw_only=True):
    identifier: str = field(name="__identifier")
    uid: int = field(name="defUid", default=0)
    tags: list[str] = field(name="__tags", default=[])
    px: tuple[Number, Number]
    pivot: tuple[Share, Share] = field(name="__pivot", default=(0, 0))
    width: Number
    height: Number
    fields: list[Field] = field(name="fieldInstances", default=[])


class GridTile(Struct):
    px: tuple[Number, Number]
    t: Number


class LayerInstance(Struct, kw_only=True):
    identifier: str = field(name="__identifier")
    type: str = field(name="__type")
    uid: int = field(name="layerDefUid")
    width: int = field(name="__cWid")
    height: int = field(name="__cHei")
    grid_size: Annotated[int, Meta(ge=1, lt=2**31)] = field(name="__gridSize")
    visible: bool = True
    #: The layer's own offset, and the sum of that and its definition's.
    offset_x: Number = field(name="pxOffsetX", default=0)
    offset_y: Number = field(name="pxOffsetY", default=0)
    total_x: Number = field(name="__pxTotalOffsetX", default=0)
    total_y: Number = field(name="__pxTotalOffsetY", default=0)
    grid: list[int] = field(name="intGridCsv", default=[])
    tiles: list[GridTile] = field(name="gridTiles", default=[])
    entities: list[Instance] = field(name="entityInstances", default=[])
    auto_tiles: list[GridTile] = field(name="autoLayerTiles", default=[])
    tileset: int | None = field(name="__tilesetDefUid", default=None)

    def offset(self, defined: tuple[int, int]) -> tuple[int, int]:
        """In pixels. The editor writes the total for games, and a script that moves a layer may not."""
        if self.total_x or self.total_y:
            return self.total_x, self.total_y
        return defined[0] + self.offset_x, defined[1] + self.offset_y


class LdtkLevel(Struct):
    identifier: str
    width: Number = field(name="pxWid", default=0)
    height: Number = field(name="pxHei", default=0)
    fields: list[Field] = field(name="fieldInstances", default=[])
    layers: list[LayerInstance] | None = field(name="layerInstances", default=None)
    #: Where the layers are, if the project keeps each level in a file of its own.
    external: str | None = field(name="externalRelPath", default=None)

    def is_empty(self) -> bool:
        """As the editor makes a new one."""
        if self.layers is None:
            return False
        return not any(any(layer.grid) or layer.tiles or layer.entities for layer in self.layers)


class LdtkWorld(Struct):
    levels: list[LdtkLevel] = []


class LdtkProject(Struct):
    defs: Definitions
    levels: list[LdtkLevel] = []
    worlds: list[LdtkWorld] = []
