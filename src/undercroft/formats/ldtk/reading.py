"""The levels of an LDtk project, by way of drawings."""

import math
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, Final

from undercroft.formats.decoding import json_of
from undercroft.formats.faults import listed, warn, warnings_from, within
from undercroft.formats.flags import tile_of_json
from undercroft.formats.ldtk import shapes
from undercroft.formats.ldtk.parsing import project_of
from undercroft.formats.ldtk.shapes import TRUE_NAME
from undercroft.formats.legend import NamedTile
from undercroft.formats.maps.drawing import (
    NOTES,
    TERRAIN,
    Drawing,
    Marker,
    MarkerLayer,
    art_checksum,
    cell_offset,
    is_art,
    warn_of_lost_tiles,
    warn_of_uneven_offset,
)
from undercroft.formats.maps.fields import from_fields
from undercroft.formats.maps.rebuilding import level_of
from undercroft.formats.spelling import folded
from undercroft.model.errors import UndercroftError, quote
from undercroft.model.level import Level
from undercroft.model.parts import TILE
from undercroft.model.style import Styles
from undercroft.model.validation import check_size

#: Fields that every export has, by which to tell that the identifiers' letter case was changed.
_EXPORTED_FIELDS: Final = frozenset({"category", f"json_{NOTES}"})


def read(data: bytes, path: Path, styles: Styles) -> list[Level]:
    definitions, parts = project_of(data, path)
    reader, levels, empty = _ProjectReader(definitions), [], []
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


class _ProjectReader:
    """A project's definitions, with which to read each of its levels."""

    def __init__(self, defs: shapes.Definitions) -> None:
        fields = [*defs.level_fields, *(each for kind in defs.entities for each in kind.fields)]
        self._true_names = {
            each.uid: name for each in (*defs.entities, *fields) if (name := _true_name(each))
        }
        spellings = {each.identifier for each in fields if each.uid not in self._true_names}
        self._is_restyled = any(name.lower() in _EXPORTED_FIELDS - spellings for name in spellings)
        self._offsets = {layer.uid: (layer.offset_x, layer.offset_y) for layer in defs.layers}
        noted = dict(_noted_tiles(defs))
        self._terrain = {
            (layer.uid, each.value): _tile_for(each, noted) for layer in defs.layers for each in layer.values
        }

    def drawing(self, level: shapes.LdtkLevel) -> Drawing:
        layers = level.layers or []
        grids = [layer for layer in layers if layer.type == "IntGrid"]
        terrain = next((layer for layer in grids if layer.identifier.lower() == TERRAIN), None)
        if terrain is None and len(grids) != 1:
            raise UndercroftError(f"It has no IntGrid layer named {TERRAIN!r}. Add one, or rename one.")
        terrain = terrain or grids[0]
        check_size(terrain.width, terrain.height)
        if len(terrain.grid) != terrain.width * terrain.height:
            raise UndercroftError(
                f"The layer {quote(terrain.identifier)} is {terrain.width} x {terrain.height}, but holds "
                f"{len(terrain.grid)} values. Save the project again from LDtk."
            )
        art = [layer for layer in layers if is_art(layer.identifier)]
        for layer in layers:
            if layer is not terrain and (any(layer.grid) or (layer.tiles and not is_art(layer.identifier))):
                warn(f"Left out the layer {quote(layer.identifier)}: only {TERRAIN!r} and entities are read.")
        grid = self._shifted(terrain)
        return Drawing(
            width=terrain.width,
            height=terrain.height,
            grid=grid,
            tiles={value: self._tile(terrain, value) for value in sorted(set(grid)) if value},
            layers=[
                MarkerLayer(
                    layer.identifier,
                    layer.visible,
                    [self._marker(each, layer, terrain.grid_size) for each in layer.entities],
                )
                for layer in layers
                if layer.entities
            ],
            fields=self._fields(level.fields),
            art=sum(art_checksum(each.t) for layer in art for each in layer.tiles),
        )

    def _offset(self, layer: shapes.LayerInstance) -> tuple[int, int]:
        return layer.offset(self._offsets.get(layer.uid, (0, 0)))

    def _shifted(self, layer: shapes.LayerInstance) -> list[int]:
        """The layer's values, where its offset puts them."""
        offset, cell = self._offset(layer), (layer.grid_size, layer.grid_size)
        warn_of_uneven_offset(layer.identifier, offset, cell)
        dx, dy = cell_offset(offset, cell)
        if not (dx or dy):
            return layer.grid
        columns, rows = range(layer.width), range(layer.height)
        grid = [
            layer.grid[(y - dy) * layer.width + x - dx] if x - dx in columns and y - dy in rows else 0
            for y in rows
            for x in columns
        ]
        warn_of_lost_tiles(grid.count(0) - layer.grid.count(0))
        return grid

    def _tile(self, layer: shapes.LayerInstance, value: int) -> NamedTile:
        if tile := self._terrain.get((layer.uid, value)):
            return tile
        y, x = divmod(layer.grid.index(value), layer.width)
        raise UndercroftError(
            f"The value {quote(value)} at ({x}, {y}) of the layer {quote(layer.identifier)} has no name. "
            "Give it a tile's name as its identifier."
        )

    def _fields(self, fields: list[shapes.Field]) -> dict[str, Any]:
        # A boolean cannot be null, so one that was never set reads as false with no editor's value.
        return {
            self._true_names.get(field.uid) or self._unstyled(field.identifier): _value(field)
            for field in fields
            if field.value is not None and (field.value is not False or any(field.edited))
        }

    def _unstyled(self, identifier: str) -> str:
        if not self._is_restyled:
            return identifier
        return identifier.lower() if identifier.isupper() else identifier[:1].lower() + identifier[1:]

    def _marker(self, thing: shapes.Instance, layer: shapes.LayerInstance, side: int) -> Marker:
        sizes = (thing.width, thing.height)
        x, y = (
            math.floor((px + offset - pivot * size + min(size, side) / 2) / side)
            for px, offset, pivot, size in zip(thing.px, self._offset(layer), thing.pivot, sizes, strict=True)
        )
        width, height = (max(round(size / side), 1) for size in sizes)
        kind, fields = self._true_names.get(thing.uid, thing.identifier), self._fields(thing.fields)
        if layer.identifier.lower() == "rooms":
            kind = str(from_fields(fields).get("kind") or "custom")
            return Marker("rooms", kind, x, y, fields, width, height)
        # The editor capitalises a new definition's identifier.
        if thing.uid not in self._true_names and "category" not in fields:
            kind = kind.lower()
        return Marker("entities", kind, x, y, fields, width, height)


def _true_name(definition: shapes.Def) -> str:
    """The name in its `doc`, unless that only kept the capitals of a name that has since been changed."""
    doc = definition.doc or ""
    name = doc.removeprefix(TRUE_NAME) if doc.startswith(TRUE_NAME) else ""
    is_renamed = name.isascii() and name.isidentifier() and folded(name) != folded(definition.identifier)
    return "" if is_renamed else name


def _value(field: shapes.Field) -> Any:
    """The editor rounds the float that it writes for games to three places, and keeps its own whole."""
    match field.value, field.edited:
        case int() | float(), [{"id": "V_Float", "params": [float(exact)]}]:
            return exact if exact - 0.001 < field.value < exact + 0.001 else field.value
    return field.value


def _noted_tiles(defs: shapes.Definitions) -> Iterator[tuple[tuple[int, int], NamedTile]]:
    """The names and flags in the tileset's custom data, by their tiles' corners."""
    for tileset in defs.tilesets:
        for note in tileset.notes:
            row, column = divmod(note.tile_id, max(tileset.columns, 1))
            # Custom data is free text, and the designer's own is none of our business.
            with suppress(UndercroftError):
                yield (column * TILE, row * TILE), tile_of_json(json_of(note.data))


def _tile_for(value: shapes.IntGridValue, noted: dict[tuple[int, int], NamedTile]) -> NamedTile | None:
    """The value's identifier names its tile. If its picture's custom data agrees, that adds the flags."""
    note = noted.get((value.tile.x, value.tile.y)) if value.tile else None
    # A name that is no identifier was written with an underscore before it.
    identifier = value.identifier or "_"
    if note and (folded(identifier) == folded(note.name) or identifier.startswith("_")):
        return note
    return NamedTile(value.identifier.lower()) if value.identifier else None
