"""Objects that take their fields from a template, a `.tx` or `.tj` file."""

from pathlib import PurePosixPath
from typing import Final

from msgspec.structs import replace

from undercroft.formats.decoding import shaped
from undercroft.formats.faults import within
from undercroft.formats.tiled.parsing import GID_BITS, Tilesets
from undercroft.formats.tiled.shapes import MapObject, Template
from undercroft.model.errors import UndercroftError, quote

MAX_TEMPLATES: Final = 1_000
#: The properties and polygons' points that a map's objects take from templates, all told.
MAX_INHERITED: Final = 1_000_000


class Templates:
    def __init__(self, tilesets: Tilesets) -> None:
        self._tilesets = tilesets
        self._objects: dict[str, MapObject] = {}
        self._flips: dict[str, int] = {}
        self._inherited = 0

    def filled_in(self, thing: MapObject) -> MapObject:
        """The object with all that it leaves to its template or its tile, and with no flips in its gid."""
        thing = replace(thing, gid=thing.gid & GID_BITS)
        if thing.template:
            thing = self._with_template(thing)
        if thing.gid and not (thing.width or thing.height):
            # Early versions of Tiled left out the size of an object that is as large as its tile.
            thing.width, thing.height = self._tilesets.size(thing.gid)
        return thing

    def flips(self, thing: MapObject) -> int:
        """The bits that flip the tile of its template, once it has been filled in."""
        return self._flips.get(thing.template, 0)

    def _with_template(self, thing: MapObject) -> MapObject:
        if thing.template not in self._objects:
            with within(f"the template {quote(thing.template)}"):
                self._objects[thing.template] = self._read(thing.template)
        model = self._objects[thing.template]
        self._inherited += len(model.properties) + len(model.polygon) + len(model.polyline)
        if self._inherited > MAX_INHERITED:
            raise UndercroftError(f"Objects take over {MAX_INHERITED:,} values from templates. Remove some.")
        return replace(
            thing,
            type=thing.type or thing.class_ or model.type or model.class_,
            name=thing.name or model.name,
            gid=thing.gid or model.gid,
            width=thing.width or model.width,
            height=thing.height or model.height,
            rotation=model.rotation if thing.rotation is None else thing.rotation,
            visible=model.visible if thing.visible is None else thing.visible,
            ellipse=thing.ellipse or model.ellipse,
            capsule=thing.capsule or model.capsule,
            polygon=thing.polygon or model.polygon,
            polyline=thing.polyline or model.polyline,
            properties=[*model.properties, *thing.properties],
        )

    def _read(self, reference: str) -> MapObject:
        if len(self._objects) >= MAX_TEMPLATES:
            raise UndercroftError(f"The map has over {MAX_TEMPLATES:,} templates. Detach some.")
        tree = self._tilesets.external(reference)
        if not (isinstance(tree, dict) and "object" in tree):
            raise UndercroftError("This is not a Tiled template. Is it the right file?")
        template = shaped(tree, Template)
        thing, tileset = template.object, template.tileset
        if thing.template:
            raise UndercroftError("It refers to another template, which Tiled never does. Detach that one.")
        if not (gid := thing.gid & GID_BITS):
            return replace(thing, gid=0)
        if not (tileset and tileset.source and gid >= tileset.firstgid):
            raise UndercroftError(
                "Its object shows a tile of no tileset. Save the template again from Tiled."
            )
        self._flips[reference] = thing.gid & ~GID_BITS
        # A template numbers tiles for itself, and names its tileset from its own folder.
        source = PurePosixPath(reference.replace("\\", "/")).parent / tileset.source.replace("\\", "/")
        return replace(thing, gid=self._tilesets.first_gid(str(source)) + gid - tileset.firstgid)
