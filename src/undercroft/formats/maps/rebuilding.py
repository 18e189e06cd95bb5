"""From a drawing, edited or not, back to a level."""

import zlib
from collections.abc import Iterable
from typing import Any, Final

from msgspec import Struct

from undercroft.content.pack import builtin_pack
from undercroft.formats.decoding import shaped
from undercroft.formats.faults import listed, warn, within
from undercroft.formats.legend import NamedTile, match_tiles, pack_tiles_among
from undercroft.formats.level_json import FIRST_AREAS, check_version
from undercroft.formats.maps.drawing import NOTES, PROPERTY_PREFIX, TERRAIN, Drawing, Marker, Notes
from undercroft.formats.maps.fields import from_fields
from undercroft.formats.maps.fixtures import BARE_TILES, DOOR_TILES, Ground, settle_door, settle_traps
from undercroft.formats.properties import as_meant
from undercroft.model.errors import UndercroftError, counted, quote, suggestion
from undercroft.model.frozen import FrozenDict, freeze
from undercroft.model.level import Level
from undercroft.model.parts import CATEGORIES, Entity, RoomBox, Scalar
from undercroft.model.styles import STYLES, style_named
from undercroft.model.tiles import Tile
from undercroft.model.validation import check_data, checked
from undercroft.model.versions import LEVEL_FORMAT

#: What a cell with nothing painted in it is.
UNPAINTED: Final = {"dungeon": "wall", "caves": "air"}


class _Facts(Struct):
    style: str = ""
    seed: str | int = ""
    depth: int = 1
    branch: int = 0
    area: str = ""
    features: str = ""


def level_of(drawing: Drawing) -> Level:
    fields = from_fields(drawing.fields)
    notes = _notes(fields.pop(NOTES, {"version": LEVEL_FORMAT}))
    with within("the map's properties"):
        facts = shaped(
            {name: fields.pop(name) for name in _Facts.__struct_fields__ if name in fields}, _Facts
        )
    style = style_named(facts.style or _likeliest_style(drawing.tiles.values())).name
    tiles, cells = _terrain(drawing, style, notes)
    ground = Ground(style, STYLES[style].tiles.extended(tiles), drawing.width, cells)
    is_painted = zlib.crc32(cells) != notes.terrain
    _warn_of_art(drawing, notes)

    markers = _inside(drawing.markers, ground)
    categories = set(notes.categories)
    entities = [_entity(marker, style, categories) for marker in markers if marker.group == "entities"]
    entities = settle_traps(ground, entities, notes.traps, is_painted)
    doors = {}
    for name in DOOR_TILES:
        marks = [(marker.x, marker.y) for marker in markers if (marker.group, marker.kind) == ("doors", name)]
        doors[name] = settle_door(ground, name, marks, notes.doors.get(name), is_painted)
    if doors["entrance"] is None:
        raise UndercroftError(f"The level has no entrance. Paint the 'entrance' tile on {TERRAIN!r}.")
    rooms, links = _rooms([marker for marker in markers if marker.group == "rooms"], drawing, notes)
    level = Level(
        style=style,
        seed=str(facts.seed) or None,
        depth=facts.depth,
        branch=facts.branch,
        area=facts.area or FIRST_AREAS[style],
        generator=notes.generator,
        options=freeze(notes.options),
        features=tuple(name.strip() for name in facts.features.split(",") if name.strip()),
        width=drawing.width,
        height=drawing.height,
        cells=bytes(ground.cells),
        entrance=doors["entrance"],
        exit=doors["exit"],
        rooms=rooms,
        links=links,
        entities=tuple(entities),
        messages=notes.messages,
        properties=_scalars({name.removeprefix(PROPERTY_PREFIX): value for name, value in fields.items()}),
        pack_tiles=tiles,
        definitions=FrozenDict(notes.definitions),
    )
    return checked(level)


def _notes(data: object) -> Notes:
    with within(f"the property 'json_{NOTES}'"):
        check_version(data)
        notes = shaped(data, Notes)
        check_data("options", notes.options)
    return notes


def _warn_of_art(drawing: Drawing, notes: Notes) -> None:
    fix = f"To change the level, paint on {TERRAIN!r}."
    if drawing.read_from_art:
        tiles = counted(drawing.read_from_art, "terrain or entity tile")
        warn(f"Read {tiles} from the display layers. No other change to those layers is read. {fix}")
    elif (drawing.width, drawing.height) == notes.size and drawing.art != notes.art:
        warn(f"Changes to the pictures on the display layers are not read. {fix}")


def _likeliest_style(tiles: Iterable[NamedTile]) -> str:
    names = {tile.name for tile in tiles}
    scores = {style.name: len(names & style.tiles.by_name.keys()) for style in STYLES.values()}
    if len(set(scores.values())) == 1:
        raise UndercroftError("The map does not say its style. Give it a property 'style': dungeon or caves.")
    return max(scores, key=scores.__getitem__)


def _terrain(drawing: Drawing, style: str, notes: Notes) -> tuple[tuple[Tile, ...], bytes]:
    """The tiles that are not built in, and the cells."""
    noted = {tile.name: NamedTile(tile.name, tile.flags, tile.id, tile.glyph) for tile in notes.pack_tiles}
    named: dict[int | str, NamedTile] = {0: NamedTile(UNPAINTED[style])} if 0 in drawing.grid else {}
    for key, tile in drawing.tiles.items():
        if old := noted.get(tile.name):
            # Editors sort the flags, or leave them out.
            is_same = tile.flags is None or set(tile.flags) == set(old.flags or ())
            tile = noted[tile.name] = old if is_same else NamedTile(tile.name, tile.flags, old.id, old.glyph)
        named[key] = tile if tile.name else NamedTile(BARE_TILES[style])
    named.update(noted.items())
    legend = match_tiles(STYLES[style].tiles, named)
    return pack_tiles_among(legend.values()), bytes([legend[key].id for key in drawing.grid])


def _inside(markers: list[Marker], ground: Ground) -> list[Marker]:
    """A room that has only partly left the map stays."""

    def is_inside(marker: Marker) -> bool:
        x, y = max(marker.x, 0), max(marker.y, 0)
        return ground.holds(x, y) and x < marker.x + marker.width and y < marker.y + marker.height

    if outside := [marker for marker in markers if not is_inside(marker)]:
        places = (f"{quote(marker.kind)} at ({marker.x}, {marker.y})" for marker in outside)
        warn(f"Left out what lies outside the map: {listed(places)}.")
    return [marker for marker in markers if is_inside(marker)]


def _entity(marker: Marker, style: str, categories: set[tuple[str, str]]) -> Entity:
    kinds = builtin_pack().kinds(style)
    fields = dict(marker.fields)
    category = fields.pop("category", None)
    properties = from_fields(fields)
    kind = kinds.get(marker.kind)
    if kind and category is None:
        # It is new, so it starts as any other of its kind does.
        heap = {"heap": "loose"} if (style, kind.category) == ("dungeon", "item") else {}
        properties = {**heap, **kind.properties, **properties}
    if kind and (marker.kind, str(category)) not in categories:
        category = kind.category
    if category is None:
        category = next((each for each in CATEGORIES if (marker.kind, each) in categories), None)
    if category is None:
        warn(
            f"{quote(marker.kind)} at ({marker.x}, {marker.y}) is no known kind and has no 'category' "
            f"property, so it is kept as a prop. {suggestion(marker.kind, kinds)}"
        )
    return Entity(marker.kind, str(category or "prop"), marker.x, marker.y, _scalars(properties))


def _rooms(
    markers: list[Marker], drawing: Drawing, notes: Notes
) -> tuple[tuple[RoomBox, ...], tuple[tuple[int, int], ...]]:
    """The rooms, cut to the map, and the links between those that are left."""
    rooms: list[RoomBox] = []
    indices: dict[int, int] = {}
    for marker in markers:
        fields = from_fields(marker.fields)
        if isinstance(number := fields.get("number"), int):
            indices.setdefault(number, len(rooms))
        x, y = max(marker.x, 0), max(marker.y, 0)
        width = min(marker.x + marker.width, drawing.width) - x
        height = min(marker.y + marker.height, drawing.height) - y
        rooms.append(RoomBox(marker.kind, str(fields.get("role") or "standard"), x, y, width, height))
    links = [(indices[one], indices[other]) for one, other in notes.links if {one, other} <= indices.keys()]
    return tuple(rooms), tuple(links)


def _scalars(properties: dict[str, Any]) -> FrozenDict[str, Scalar]:
    if others := [name for name, value in properties.items() if not isinstance(value, Scalar)]:
        warn(f"Left out the property {listed(map(quote, others))}: only text, numbers and booleans are kept.")
    return as_meant({name: value for name, value in properties.items() if isinstance(value, Scalar)})
