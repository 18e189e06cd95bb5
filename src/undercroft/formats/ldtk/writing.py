"""Levels as one LDtk project, with its tileset image."""

import json
import uuid
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Final

import msgspec
from msgspec.structs import replace
from PIL import Image

from undercroft.formats.ldtk.fields import DEFAULTS, FieldSet, identifiers, naming
from undercroft.formats.maps import artwork
from undercroft.formats.maps.artwork import ArtLayer, Atlas
from undercroft.formats.maps.drawing import GROUPS, TERRAIN, Group, Marker, fields_of, markers_of
from undercroft.formats.maps.fields import Json, to_fields
from undercroft.model.errors import UndercroftError, unescaped
from undercroft.model.level import Level
from undercroft.model.parts import TILE
from undercroft.model.style import Style, Styles

#: Rooms of every kind share one definition, with the kind in a field.
ROOM: Final = "room"


def write(levels: Sequence[Level], path: Path, styles: Styles) -> dict[Path, bytes]:
    image = artwork.image_beside(path)
    project = _ProjectWriter(levels, styles[levels[0].style], image)
    return {path: msgspec.json.encode(project.document()) + b"\n", image: project.atlas.png()}


class _ProjectWriter:
    """Uids are counted, and iids derived from the levels, so that equal levels give equal files."""

    def __init__(self, levels: Sequence[Level], style: Style, image: Path) -> None:
        if len({level.style for level in levels}) > 1:
            raise UndercroftError("A project holds levels of one style. Save each style to its own file.")
        self.atlas = Atlas()
        self._levels, self._style, self._image = levels, style, unescaped(image.name)
        self._uids, self._iids = count(1), count()
        self._space = uuid.uuid5(uuid.NAMESPACE_OID, "".join(level.fingerprint for level in levels))
        self._tileset_uid = next(self._uids)
        self._markers = [{group: _markers(level, group) for group in GROUPS} for level in levels]
        self._values, self._tile_notes = self._define_terrain()
        self._entities = self._define_entities()
        self._art = [artwork.art_layers(level, style, self.atlas) for level in levels]
        self._layers = self._define_layers()

    def document(self) -> Json:
        facts = [
            fields_of(level, self._style, artwork.checksum_of(art))
            for level, art in zip(self._levels, self._art, strict=True)
        ]
        fields = FieldSet(facts, self._uids)
        levels = [self._level(index, fields.instances(each)) for index, each in enumerate(facts)]
        return {
            "__header__": DEFAULTS["header"],
            "iid": self._iid(),
            "dummyWorldIid": self._iid(),
            "nextUid": next(self._uids),
            "defaultLevelWidth": levels[0]["pxWid"],
            "defaultLevelHeight": levels[0]["pxHei"],
            **DEFAULTS["project"],
            "defs": {
                "layers": list(self._layers.values()),
                "entities": [definition for definition, _ in self._entities.values()],
                "tilesets": [self._tileset()],
                "levelFields": list(fields.definitions.values()),
                "enums": [],
                "externalEnums": [],
            },
            "levels": levels,
        }

    def _iid(self) -> str:
        return str(uuid.uuid5(self._space, str(next(self._iids))))

    def _rect(self, number: int) -> Json:
        x, y = self.atlas.corner(number)
        return {"tilesetUid": self._tileset_uid, "x": x, "y": y, "w": TILE, "h": TILE}

    def _define_terrain(self) -> tuple[dict[str, Json], list[Json]]:
        """An IntGrid value for each tile's name: its id plus 1, unless the levels' packs disagree."""
        values: dict[str, Json] = {}
        notes = []
        known = identifiers(name for level in self._levels for name in level.tileset.by_name)
        for level in self._levels:
            if level.tileset.by_name.keys() <= values.keys():
                continue
            for name, swatch in artwork.swatches(level, self._style).items():
                if name not in values:
                    tile, number = level.tileset.by_name[name], self.atlas.add(swatch, name)
                    value = max([tile.id, *(each["value"] for each in values.values())]) + 1
                    colour = "#" + swatch.convert("RGB").resize((1, 1), Image.Resampling.BOX).tobytes().hex()
                    values[name] = {"value": value, "identifier": known[name], "color": colour, "groupUid": 0}
                    values[name]["tile"] = self._rect(number)
                    notes.append({"tileId": number, "data": json.dumps({"name": name, "flags": tile.flags})})
        self.atlas.end_row()
        return values, notes

    def _define_entities(self) -> dict[tuple[Group, str], tuple[Json, FieldSet]]:
        icons = artwork.icons(self._levels[0], self._style)
        holders: dict[tuple[Group, str], list[Json]] = {("rooms", ROOM): [], ("doors", "exit"): []}
        for level, groups in zip(self._levels, self._markers, strict=True):
            if level.definitions and level is not self._levels[0]:
                icons = artwork.icons(level, self._style) | icons
            for marker in (marker for markers in groups.values() for marker in markers):
                holders.setdefault((marker.group, marker.kind), []).append(marker.fields)
        holders |= {("entities", kind): [] for kind in icons if ("entities", kind) not in holders}
        # An entity may share its name with a door or a room, and a definition may not.
        names = {
            key: key[1] + "!" * (key[0] == "entities" and key[1] in (ROOM, "entrance", "exit"))
            for key in holders
        }
        known = identifiers(names.values())
        definitions = {}
        for (group, kind), fields in holders.items():
            field_set = FieldSet(fields, self._uids)
            definition = DEFAULTS["entity_def"] | naming(kind, known[names[group, kind]])
            definition |= {"uid": next(self._uids), "tags": [group]} | DEFAULTS["entity_looks"][group]
            definition["fieldDefs"] = list(field_set.definitions.values())
            if group == "entities" and kind in icons:
                rect = self._rect(self.atlas.add(icons[kind]))
                definition |= DEFAULTS["pictured_entity"] | {"tilesetId": self._tileset_uid, "tileRect": rect}
            definitions[group, kind] = definition, field_set
        self.atlas.end_row()
        return definitions

    def _define_layers(self) -> dict[str, Json]:
        """From the top down."""

        def layer(name: str, kind: str, **settings: object) -> tuple[str, Json]:
            identity = {"identifier": name, "uid": next(self._uids), "type": kind, "__type": kind}
            return name, identity | DEFAULTS["layer_def"] | settings

        def art(in_front: bool) -> list[tuple[str, Json]]:
            names = [each.name for each in reversed(self._art[0]) if each.in_front == in_front]
            return [layer(name, "Tiles", tilesetDefUid=self._tileset_uid) for name in names]

        rooms, doors, entities = (layer(group, "Entities", requiredTags=[group]) for group in GROUPS)
        # The terrain shows only while it is the layer being edited.
        values = list(self._values.values())
        terrain = layer(TERRAIN, "IntGrid", intGridValues=values, displayOpacity=0.75, inactiveOpacity=0)
        return dict([rooms, doors, terrain, *art(in_front=True), entities, *art(in_front=False)])

    def _tileset(self) -> Json:
        return {
            **DEFAULTS["tileset_def"],
            "uid": self._tileset_uid,
            "relPath": self._image,
            "pxWid": self.atlas.size[0],
            "pxHei": self.atlas.size[1],
            "__cWid": self.atlas.columns,
            "__cHei": self.atlas.rows,
            "customData": self._tile_notes,
        }

    def _level(self, index: int, fields: list[Json]) -> Json:
        level, uid = self._levels[index], next(self._uids)
        values = {tile.id: self._values[tile.name]["value"] for tile in level.legend.values()}
        contents: dict[str, Json] = {TERRAIN: {"intGridCsv": [values[number] for number in level.cells]}}
        for group, markers in self._markers[index].items():
            contents[group] = {"entityInstances": [self._entity(marker) for marker in markers]}
        contents |= {art.name: self._tile_layer(art, level.width) for art in self._art[index]}
        layers = [
            {
                "__identifier": name,
                "__type": definition["type"],
                "__cWid": level.width,
                "__cHei": level.height,
                "iid": self._iid(),
                "levelId": uid,
                "layerDefUid": definition["uid"],
                **DEFAULTS["layer"],
                "__opacity": definition["displayOpacity"],
                **contents[name],
            }
            for name, definition in self._layers.items()
        ]
        is_repeat = any(other.depth == level.depth for other in self._levels[:index])
        return {
            "identifier": f"Depth_{level.depth}" + (f"_{index + 1}" if is_repeat else ""),
            "iid": self._iid(),
            "uid": uid,
            "pxWid": level.width * TILE,
            "pxHei": level.height * TILE,
            **DEFAULTS["level"],
            "fieldInstances": fields,
            "layerInstances": layers,
        }

    def _tile_layer(self, art: ArtLayer, width: int) -> Json:
        tiles = [
            {
                "px": (index % width * TILE, index // width * TILE),
                "src": self.atlas.corner(number),
                "f": 0,
                "t": number,
                "d": (index,),
                "a": 1,
            }
            for index, number in art.tiles.items()
        ]
        return {
            "__tilesetDefUid": self._tileset_uid,
            "__tilesetRelPath": self._image,
            "gridTiles": tiles,
        }

    def _entity(self, marker: Marker) -> Json:
        definition, fields = self._entities[marker.group, marker.kind]
        return {
            "__identifier": definition["identifier"],
            "__grid": [marker.x, marker.y],
            "__pivot": [0, 0],
            "__tags": definition["tags"],
            "__tile": definition["tileRect"],
            "__smartColor": definition["color"],
            "iid": self._iid(),
            "defUid": definition["uid"],
            "px": [marker.x * TILE, marker.y * TILE],
            "width": marker.width * TILE,
            "height": marker.height * TILE,
            "fieldInstances": fields.instances(marker.fields),
        }


def _markers(level: Level, group: Group) -> list[Marker]:
    markers = markers_of(level, group)
    if group != "rooms":
        return list(markers)
    return [replace(room, kind=ROOM, fields=to_fields({"kind": room.kind}) | room.fields) for room in markers]
