"""What a Tiled map means, by the names and layers of our own exports."""

from collections import Counter
from pathlib import Path
from typing import Final

from msgspec.structs import replace

from undercroft.formats.faults import listed, warn, within
from undercroft.formats.flags import PASSABLE, SIDE_VIEW, flag_for, is_flag_word, tile_of_properties
from undercroft.formats.legend import NamedTile
from undercroft.formats.maps.drawing import (
    TERRAIN,
    Drawing,
    Group,
    Marker,
    MarkerLayer,
    Overlap,
    art_checksum,
    cell_offset,
    is_art,
    warn_of_lost_tiles,
    warn_of_uneven_offset,
)
from undercroft.formats.maps.fields import from_fields
from undercroft.formats.maps.rebuilding import level_of, take_notes
from undercroft.formats.tiled.palette import NO_MEANING, meanings_of
from undercroft.formats.tiled.parsing import GID_BITS, Tilesets, box_of, cells_of, flattened, map_of
from undercroft.formats.tiled.shapes import Map, MapLayer, MapObject
from undercroft.formats.tiled.templates import Templates
from undercroft.model import limits
from undercroft.model.errors import UndercroftError, counted, quote
from undercroft.model.level import Level
from undercroft.model.parts import Point
from undercroft.model.style import Styles
from undercroft.model.validation import check_size

#: A gid's bits for a flip from left to right, and for those that move the tile's top.
_MIRRORED: Final = 2**31
_UPENDED: Final = 2**30 | 2**29


def read(data: bytes, path: Path, styles: Styles) -> list[Level]:
    document = map_of(data)
    tilesets, layers = Tilesets(document.tilesets, path), list(flattened(document.layers))
    templates = Templates(tilesets)
    for layer in layers:
        with within(f"the layer {quote(layer.name)}"):
            layer.objects = list(map(templates.filled_in, layer.objects))
    return [level_of(_MapReader(document, tilesets).drawing(layers), styles)]


class _MapReader:
    def __init__(self, document: Map, tilesets: Tilesets) -> None:
        self.document, self.tilesets = document, tilesets
        self.meanings = meanings_of(tilesets, take_notes(from_fields(document.fields())).art_tileset)
        self.cell = document.tilewidth, document.tileheight
        self.painted: dict[Point, int] = {}
        self.markers: list[MarkerLayer] = []
        #: The gids of terrain, each with the bits that flip it.
        self.flipped: set[int] = set()
        self.is_open: dict[int, bool] = {}
        self.overlaps = Counter[Overlap]()
        self.art = self.read_from_art = self.painted_entities = 0
        #: How many more cells the layers and the terrain objects may cover.
        self.allowance = limits.MAX_FILE_CELLS

    def drawing(self, layers: list[MapLayer]) -> Drawing:
        self._paint_all([layer for layer in layers if layer.type == "tilelayer"])
        for layer in layers:
            with within(f"the layer {quote(layer.name)}"):
                self._place_all(layer)
                _warn_of_unread(layer)
        left, top, width, height = self._bounds()
        grid = [self.painted.get((left + x, top + y), 0) for y in range(height) for x in range(width)]
        warn_of_lost_tiles(len(self.painted) - len(grid) + grid.count(0))
        tiles = {gid: self._terrain(gid) for gid in sorted(set(grid)) if gid}
        self._warn_of_overhang(tiles)
        return Drawing(
            width=width,
            height=height,
            grid=grid,
            tiles=tiles,
            layers=[
                replace(layer, markers=[replace(m, x=m.x - left, y=m.y - top) for m in layer.markers])
                for layer in self.markers
            ],
            fields=self.document.fields(),
            art=self.art,
            read_from_art=self.read_from_art,
            mirrored=frozenset({gid & GID_BITS for gid in self.flipped if gid & _MIRRORED} & tiles.keys()),
            upended=frozenset({gid & GID_BITS for gid in self.flipped if gid & _UPENDED} & tiles.keys()),
            overlaps=self.overlaps,
        )

    def _terrain(self, gid: int) -> NamedTile:
        meaning = self.meanings.get(gid, NO_MEANING)
        return meaning.terrain or NamedTile(meaning.shows)

    def _bounds(self) -> tuple[int, int, int, int]:
        if not self.painted:
            raise UndercroftError(
                f"The map has no terrain. Paint a layer named {TERRAIN!r} with tiles that have a type."
            )
        if not self.document.infinite:
            return 0, 0, self.document.width, self.document.height
        xs, ys = {x for x, _ in self.painted}, {y for _, y in self.painted}
        width, height = max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
        check_size(width, height)
        return min(xs), min(ys), width, height

    def _spend(self, cells: int) -> None:
        self.allowance -= cells
        if self.allowance < 0:
            raise UndercroftError(f"The layers have over {limits.MAX_FILE_CELLS:,} cells. Remove some.")

    def _paint_all(self, layers: list[MapLayer]) -> None:
        """The terrain layer and those in sight, from the bottom up.

        The display layers come last: they are what a designer sees while the terrain is hidden.
        """
        self._spend(sum(part.width * part.height for layer in layers for part in layer.chunks or [layer]))
        main = next((layer for layer in layers if layer.name.lower() == TERRAIN), None)
        any_in_sight = any(layer.visible for layer in layers)
        for layer in sorted(layers, key=lambda layer: is_art(layer.name)):
            name = quote(layer.name)
            with within(f"the layer {name}"):
                if layer is main or layer.visible or is_art(layer.name):
                    self._paint(layer, layer is main)
                elif main is None:
                    if self._paint(layer, False) and any_in_sight:
                        warn(f"The hidden layer {name} counts, since no layer is named {TERRAIN!r}.")
                elif _holds_tiles(self.document, layer):
                    warn(f"Left out the hidden layer {name}. Show it to make it count.")

    def _paint(self, layer: MapLayer, is_main: bool) -> bool:
        """Whether it holds any terrain or entity."""
        is_display, name = is_art(layer.name), quote(layer.name)
        markers: list[Marker] = []
        decorations = read = 0
        dx, dy = cell_offset((layer.offsetx, layer.offsety), self.cell)
        for x, y, flagged in cells_of(self.document, layer):
            x, y, gid = x + dx, y + dy, flagged & GID_BITS
            meaning = self.meanings.get(gid, NO_MEANING)
            if meaning.kind:
                read += 1
                self.painted_entities += 1
                markers.append(Marker("entities", meaning.kind, x, y, dict(meaning.fields)))
                if is_main:
                    self.painted.setdefault((x, y), gid)
            elif (meaning.terrain and not (is_display and meaning.is_nameless)) or (
                is_main and meaning.shows
            ):
                read += 1
                if (x, y) in self.painted:
                    self._note_overlap(layer, is_main, gid, self.painted[x, y])
                self.painted[x, y] = gid
                if flagged != gid:
                    self.flipped.add(flagged)
            elif is_main:
                tileset = self.tilesets.tileset(gid)
                raise UndercroftError(
                    f"The tile at ({x}, {y}), number {gid - tileset.firstgid} of the tileset "
                    f"{quote(tileset.name)}, is not terrain. Paint it with a tile from the top rows of the "
                    "exported tileset, or give it a type and flags."
                )
            elif is_display:
                self.art += art_checksum(gid - self.tilesets.tileset(gid).firstgid)
            else:
                decorations += 1
            if self.painted_entities > limits.MAX_ENTITIES or len(self.painted) > limits.MAX_SIDE**2:
                raise UndercroftError("It holds more than the largest level can. Erase some of it.")
        self.markers.append(MarkerLayer("", True, markers))
        self.read_from_art += read * is_display
        if decorations:
            warn(f"Left out {counted(decorations, 'tile')} with no type on the layer {name}.")
        if read:
            warn_of_uneven_offset(layer.name, (layer.offsetx, layer.offsety), self.cell)
            if (layer.parallaxx, layer.parallaxy) != (1, 1):
                warn(f"The layer {name} counts as terrain, though it scrolls at a speed of its own.")
        return bool(read)

    def _note_overlap(self, layer: MapLayer, is_main: bool, top: int, under: int) -> None:
        upper, lower = self._terrain(top), self._terrain(under)
        if top not in self.is_open:
            self.is_open[top] = any(flag_for(SIDE_VIEW, word) == PASSABLE for word in upper.flags or ())
        if upper.name != lower.name:
            self.overlaps[Overlap(layer.name, upper.name, lower.name, is_main, self.is_open[top])] += 1

    def _warn_of_overhang(self, tiles: dict[int, NamedTile]) -> None:
        def overhangs(gid: int) -> bool:
            shift = self.tilesets.tileset(gid).tileoffset
            sides = zip(self.tilesets.size(gid), (shift.x, shift.y), self.cell, strict=True)
            return any(max(size - cell, abs(offset)) >= cell / 2 for size, offset, cell in sides)

        if names := sorted({quote(tile.name) for gid, tile in tiles.items() if tile.name and overhangs(gid)}):
            warn(f"The tile {listed(names)} is drawn beyond its cell, but counts only in that cell.")

    def _place_all(self, layer: MapLayer) -> None:
        markers, nameless, hidden, unseen = [], [], [], 0
        for thing in layer.objects:
            meaning = self.meanings.get(thing.gid, NO_MEANING)
            box = box_of(thing, self.tilesets.tileset(thing.gid).objectalignment, layer, self.document)
            if meaning.terrain and self._is_terrain(thing, meaning.terrain, meaning.is_nameless):
                if layer.visible or layer.name.lower() == "entities":
                    self._fill(thing.gid, *box)
                    hidden += [quote(thing.id)] * (thing.visible is False)
                else:
                    unseen += 1
            elif marker := self._marker(thing, layer, *box):
                markers.append(marker)
                if meaning.terrain and "category" in marker.fields:
                    warn(
                        f"Object {quote(thing.id)} shows the tile {quote(meaning.terrain.name)}, but its "
                        f"type {quote(marker.kind)} is taken. Clear its type to make it terrain."
                    )
            else:
                nameless.append(quote(thing.id))
        if layer.objects:
            self.markers.append(MarkerLayer(layer.name, layer.visible, markers))
        name = quote(layer.name)
        if nameless:
            warn(f"Left out object {listed(nameless)} of the layer {name}, for want of a type.")
        if hidden:
            warn(f"Kept the hidden object {listed(hidden)} of the layer {name}. Delete it to leave it out.")
        if unseen:
            warn(f"Left out the terrain on the hidden layer {name}. Show it to make it count.")

    @staticmethod
    def _is_terrain(thing: MapObject, tile: NamedTile, is_nameless: bool) -> bool:
        if is_nameless and thing.name:
            return False
        # Tiled can export a tile's type as its object's.
        own_kind = thing.type or thing.class_
        return not own_kind or (own_kind == tile.name and "category" not in thing.fields())

    def _fill(self, gid: int, left: int, top: int, width: int, height: int) -> None:
        self._spend(width * height)
        if len(self.painted) + width * height > 2 * limits.MAX_SIDE**2:
            raise UndercroftError("It holds more than the largest level can. Erase some of it.")
        self.painted.update({(left + x, top + y): gid for y in range(height) for x in range(width)})

    def _marker(
        self, thing: MapObject, layer: MapLayer, x: int, y: int, width: int, height: int
    ) -> Marker | None:
        meaning, is_room = self.meanings.get(thing.gid, NO_MEANING), layer.name.lower() == "rooms"
        kind = thing.type or thing.class_ or meaning.kind or thing.name or ("custom" if is_room else "")
        if not kind:
            return None
        fields = dict(meaning.fields) | thing.fields()
        if meaning.kind and fields.get("entity") is True:
            # It is the tile's, copied by Tiled's option to resolve types and properties.
            del fields["entity"]
        if not is_room and thing.gid and (thing.width, thing.height) == self.tilesets.size(thing.gid):
            width = height = 1
        group: Group = "rooms" if is_room else "entities"
        is_visible = thing.visible is not False
        return Marker(group, kind, x, y, fields, width, height, is_visible, meaning.kind, thing.id)


def _holds_tiles(document: Map, layer: MapLayer) -> bool:
    """Of a layer that is left out, and so need not be sound."""
    try:
        return any(cells_of(document, layer))
    except UndercroftError:
        return True


def _warn_of_unread(layer: MapLayer) -> None:
    name = quote(layer.name)
    if layer.type not in ("tilelayer", "objectgroup", "group"):
        warn(f"Left out the layer {name}: only tiles and objects are read, not an image.")
    said = tile_of_properties(layer.name, {each.name: each.value for each in layer.properties})
    if words := [quote(word) for word in (*(said.flags or ()), *said.unread) if is_flag_word(word)]:
        warn(f"Ignored the property {listed(words)} of the layer {name}. Give it to the layer's tiles.")
