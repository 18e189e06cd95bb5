"""The named shapes of each level of an LDtk project."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from undercroft.formats.faults import within
from undercroft.formats.ldtk import shapes
from undercroft.formats.ldtk.parsing import project_of
from undercroft.formats.mapped.source import (
    Name,
    Outline,
    Piece,
    SourceMap,
    named,
    property_names,
    rectangle,
    traits_of,
)
from undercroft.model import limits
from undercroft.model.errors import UndercroftError, quote
from undercroft.model.parts import Point
from undercroft.model.validation import check_size


def read(data: bytes, path: Path) -> list[SourceMap]:
    definitions, levels = project_of(data, path)
    reader, sources, cells = _Reader(definitions, levels), [], 0
    for level in levels:
        with within(f"the level {quote(level.identifier)}"):
            if not level.is_empty():
                sources.append(reader.source(level))
                cells += sources[-1].width * sources[-1].height
        if cells > limits.MAX_FILE_CELLS:
            raise UndercroftError(f"The levels have over {limits.MAX_FILE_CELLS:,} cells. Split the project.")
    if not sources:
        raise UndercroftError("Every level of the project is empty. Paint one.")
    return sources


class _Reader:
    def __init__(self, defs: shapes.Definitions, levels: list[shapes.LdtkLevel]) -> None:
        self.layers = {layer.uid: layer for layer in defs.layers}
        self.tile_sizes = {each.uid: each.tile_size for each in defs.tilesets}
        self.values = {(layer.uid, it.value): it.identifier for layer in defs.layers for it in layer.values}
        self.tilesets = {each.uid: each.identifier for each in defs.tilesets}
        self.tags = defaultdict[tuple[int | None, int], list[str]](list)
        for tileset in defs.tilesets:
            for tag in tileset.tags:
                for tile in tag.tile_ids:
                    self.tags[tileset.uid, tile].append(tag.enum_value_id)
        # One size serves the whole project, since one hero does.
        painted = defaultdict[tuple[bool, int], int](int)
        for layer in (layer for level in levels for layer in level.layers or ()):
            count = len(layer.grid) - layer.grid.count(0)
            painted[bool(count), layer.grid_size] += count or len(layer.tiles)
        self.has_values, self.side = max(painted, key=lambda key: (key[0], painted[key]), default=(False, 1))

    def source(self, level: shapes.LdtkLevel) -> SourceMap:
        if not level.layers:
            raise UndercroftError("It has no layers. Save the project again from LDtk.")
        first = level.layers[0]
        width = -(-(level.width or first.width * first.grid_size) // self.side)
        height = -(-(level.height or first.height * first.grid_size) // self.side)
        check_size(width, height)
        pieces: list[Piece] = []
        for layer in reversed(level.layers):
            with within(f"the layer {quote(layer.identifier)}"):
                pieces += self._values(layer) if layer.type == "IntGrid" else ()
                pieces += self._tiles(layer)
                pieces += (self._entity(each, layer) for each in layer.entities)
        return SourceMap(
            width=width,
            height=height,
            pieces=pieces,
            name=level.identifier,
            cell=(self.side, self.side),
            layers=named("layer", *(layer.identifier for layer in level.layers)),
        )

    def _values(self, layer: shapes.LayerInstance) -> Iterator[Piece]:
        if layer.width < 1 or len(layer.grid) != layer.width * layer.height:
            raise UndercroftError(
                f"It is {quote(layer.width)} x {quote(layer.height)}, but holds {len(layer.grid)} values. "
                "Save the project again from LDtk."
            )
        size, width = layer.grid_size, layer.width
        cells = ((value, at % width * size, at // width * size) for at, value in enumerate(layer.grid))
        for value, frame, at in self._grouped(layer, cells, size):
            exact = Name("id", f"{layer.identifier}:{value}")
            identifier = named("value", self.values.get((layer.uid, value)))
            # Nothing is painted where the value is 0, so the layer's name does not cover it.
            outer = named("layer", layer.identifier) if value else ()
            yield Piece(
                ranks=((exact,), (*identifier, Name("value", str(value))), outer),
                handle=(*identifier, exact)[0],
                at=at,
                frame=frame,
                is_optional=not value,
                traits=self._traits(layer),
            )

    def _tiles(self, layer: shapes.LayerInstance) -> Iterator[Piece]:
        handle = Name("layer", layer.identifier)
        tileset = self.tilesets.get(layer.tileset or 0, "tile")
        cells = ((each.t, *each.px) for each in (*layer.tiles, *layer.auto_tiles))
        size = self.tile_sizes.get(layer.tileset or 0) or layer.grid_size
        for tile, frame, at in self._grouped(layer, cells, size):
            yield Piece(
                ranks=(
                    (Name("id", f"{tileset}:{tile}"),),
                    (Name("tile", str(tile), not self.has_values),),
                    named("tag", *self.tags.get((layer.tileset, tile), ())),
                    (Name("tileset", tileset, False),),
                    # An IntGrid layer's name stands for its values, and not for the art that they bring.
                    (handle,) * (layer.type != "IntGrid"),
                ),
                handle=handle,
                at=at,
                frame=frame,
                is_optional=layer.type in ("AutoLayer", "IntGrid"),
                traits=self._traits(layer),
            )

    def _grouped(
        self, layer: shapes.LayerInstance, cells: Iterable[tuple[int, int, int]], size: int
    ) -> Iterator[tuple[int, Outline, list[Point]]]:
        """Values with their pixels, gathered by how they lie on our grid, which may not be the layer's."""
        side, (dx, dy) = self.side, self._offset(layer)
        places = defaultdict[tuple[int, int, int], list[Point]](list)
        for value, x, y in cells:
            places[value, (x + dx) % side, (y + dy) % side].append(((x + dx) // side, (y + dy) // side))
        defined, spare = self._definition(layer), layer.grid_size - size
        for (value, x, y), at in places.items():
            yield value, self._frame(x + defined.pivot_x * spare, y + defined.pivot_y * spare, size, size), at

    def _entity(self, thing: shapes.Instance, layer: shapes.LayerInstance) -> Piece:
        (x, y), (dx, dy), (across, down) = thing.px, self._offset(layer), thing.pivot
        left, top = x + dx - across * thing.width, y + dy - down * thing.height
        fields = {field.identifier: field.value for field in thing.fields}
        handle, properties = Name("entity", thing.identifier), property_names(fields)
        has_points = any("Point" in field.type and field.value for field in thing.fields)
        return Piece(
            ranks=(
                tuple(Name("property", f"{thing.identifier}.{each.text}") for each in properties),
                properties,
                (handle,),
                named("tag", *thing.tags),
                named("layer", layer.identifier),
            ),
            handle=handle,
            at=[(0, 0)],
            frame=self._frame(left, top, thing.width, thing.height),
            is_object=True,
            traits=(*traits_of(fields), *("points",) * has_points, *self._traits(layer)),
        )

    def _frame(self, left: float, top: float, width: int, height: int) -> Outline:
        return rectangle(*(edge / self.side for edge in (left, top, left + width, top + height)))

    def _offset(self, layer: shapes.LayerInstance) -> tuple[int, int]:
        defined = self._definition(layer)
        return layer.offset((defined.offset_x, defined.offset_y))

    def _traits(self, layer: shapes.LayerInstance) -> tuple[str, ...]:
        defined = self._definition(layer)
        return ("parallax",) * bool(defined.parallax_x or defined.parallax_y)

    def _definition(self, layer: shapes.LayerInstance) -> shapes.LayerDef:
        return self.layers.get(layer.uid) or shapes.LayerDef(layer.uid, layer.identifier)
