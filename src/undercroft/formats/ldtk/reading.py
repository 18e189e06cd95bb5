"""The levels of an LDtk project as drawings."""

import math
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec

from undercroft.formats.faults import warn
from undercroft.formats.ldtk import shapes
from undercroft.formats.ldtk.fields import TRUE_NAME
from undercroft.formats.legend import NamedTile
from undercroft.formats.maps.drawing import ART_PREFIX, TERRAIN, Drawing, Marker, art_checksum, group_of
from undercroft.formats.maps.fields import from_fields
from undercroft.model.errors import UndercroftError, quote
from undercroft.model.parts import TILE
from undercroft.model.validation import check_size


class Reader:
    """A project's definitions, with which to read each of its levels."""

    def __init__(self, defs: shapes.Definitions) -> None:
        named = [
            *defs.entities,
            *defs.level_fields,
            *(each for kind in defs.entities for each in kind.fields),
        ]
        self._true_names = {
            each.uid: each.doc.removeprefix(TRUE_NAME)
            for each in named
            if each.doc and each.doc.startswith(TRUE_NAME)
        }
        noted = dict(_noted_tiles(defs))
        self._terrain = {
            (layer.uid, each.value): _tile_for(each, noted) for layer in defs.layers for each in layer.values
        }

    def drawing(self, level: shapes.Level) -> Drawing:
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
        art = [layer for layer in layers if layer.identifier.startswith(ART_PREFIX)]
        for layer in layers:
            if (
                layer is not terrain
                and not layer.identifier.startswith(ART_PREFIX)
                and (layer.tiles or any(layer.grid))
            ):
                warn(f"Left out the layer {quote(layer.identifier)}: only {TERRAIN!r} and entities are read.")
        return Drawing(
            width=terrain.width,
            height=terrain.height,
            grid=terrain.grid,
            tiles={value: self._tile(terrain, value) for value in sorted(set(terrain.grid)) if value},
            markers=[
                self._marker(each, layer, terrain.grid_size) for layer in layers for each in layer.entities
            ],
            fields=self._fields(level.fields),
            art=sum(art_checksum(each.t) for layer in art for each in layer.tiles),
        )

    def _tile(self, layer: shapes.Layer, value: int) -> NamedTile:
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
            self._true_names.get(field.uid, field.identifier): field.value
            for field in fields
            if field.value is not None and (field.value is not False or any(field.edited))
        }

    def _marker(self, thing: shapes.Instance, layer: shapes.Layer, side: int) -> Marker:
        sizes = (thing.width, thing.height)
        x, y = (
            math.floor((px - pivot * size + min(size, side) / 2) / side)
            for px, pivot, size in zip(thing.px, thing.pivot, sizes, strict=True)
        )
        kind, fields = self._true_names.get(thing.uid, thing.identifier), self._fields(thing.fields)
        if layer.identifier.lower() == "rooms":
            width, height = (max(round(size / side), 1) for size in sizes)
            return Marker(
                "rooms", str(from_fields(fields).get("kind") or "custom"), x, y, fields, width, height
            )
        # The editor capitalises a new definition's identifier.
        if thing.uid not in self._true_names and "category" not in fields:
            kind = kind.lower()
        return Marker(group_of(layer.identifier, kind, fields), kind, x, y, fields)


def _noted_tiles(defs: shapes.Definitions) -> Iterator[tuple[tuple[int, int], NamedTile]]:
    """The names and flags in the tileset's custom data, by their tiles' corners."""
    for tileset in defs.tilesets:
        for note in tileset.notes:
            row, column = divmod(note.tile_id, max(tileset.columns, 1))
            # Custom data is free text, and the designer's own is none of our business.
            with suppress(ValueError, RecursionError):
                yield (column * TILE, row * TILE), msgspec.json.decode(note.data, type=NamedTile)


def _tile_for(value: shapes.IntGridValue, noted: dict[tuple[int, int], NamedTile]) -> NamedTile | None:
    """The value's identifier names its tile. If its picture's custom data agrees, that adds the flags."""
    note = noted.get((value.tile.x, value.tile.y)) if value.tile else None
    # A name that is no identifier was written with an underscore before it.
    if note and (value.identifier == note.name or (value.identifier or "_").startswith("_")):
        return note
    return NamedTile(value.identifier.lower()) if value.identifier else None
