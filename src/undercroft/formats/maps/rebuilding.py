"""From a drawing, edited or not, back to a level."""

import zlib
from collections import Counter
from collections.abc import Iterable
from typing import Any, Final

from msgspec import Struct
from msgspec.structs import replace

from undercroft.formats.decoding import shaped
from undercroft.formats.faults import listed, warn, within
from undercroft.formats.flags import is_top_down, understood
from undercroft.formats.idle_entities import warn_of_idle_entities
from undercroft.formats.legend import NamedTile, match_tiles, pack_tiles_among
from undercroft.formats.level_json import check_version
from undercroft.formats.maps.drawing import NOTES, PROPERTY_PREFIX, TERRAIN, Drawing, Marker, Notes
from undercroft.formats.maps.fields import from_fields
from undercroft.formats.maps.fixtures import Ground, bare_tile
from undercroft.formats.maps.markers import MarkerReader, scalars
from undercroft.model.conventions import DOORS
from undercroft.model.errors import UndercroftError, counted, quote
from undercroft.model.frozen import FrozenDict, freeze
from undercroft.model.level import Level
from undercroft.model.parts import RoomBox
from undercroft.model.rules import UNSTATED
from undercroft.model.style import Style, Styles
from undercroft.model.tiles import Tile
from undercroft.model.validation import check_data, checked
from undercroft.model.versions import LEVEL_FORMAT

#: The flags that act only from above.
_ONE_SIDED: Final = frozenset({"platform", "spiked", "springy"})


class _Facts(Struct):
    style: str = ""
    seed: str | int = ""
    depth: int = 1
    branch: int = 0
    area: str = ""
    features: str | tuple[str, ...] = ""


def level_of(drawing: Drawing, styles: Styles) -> Level:
    fields = from_fields(drawing.fields)
    notes = take_notes(fields)
    with within("the map's properties"):
        facts = shaped(
            {name: fields.pop(name) for name in _Facts.__struct_fields__ if name in fields}, _Facts
        )
    style = styles[facts.style or _likeliest_style(drawing.tiles.values(), styles)]
    _warn_of_overlaps(drawing, style)
    tiles, cells = _terrain(drawing, style, notes)
    ground = Ground(style, tiles, drawing.width, cells, is_painted=zlib.crc32(cells) != notes.terrain)
    _warn_of_art(drawing, notes)

    reader = MarkerReader(ground, notes)
    markers = reader.markers(drawing.layers)
    entities = [reader.entity(marker) for marker in markers if marker.group == "entities"]
    entities = ground.settle_traps(entities, notes.traps)
    doors = {name: reader.door(name, markers) for name in DOORS}
    if doors["entrance"] is None:
        raise UndercroftError(f"The level has no entrance. Paint the 'entrance' tile on {TERRAIN!r}.")
    rooms, links = _rooms([marker for marker in markers if marker.group == "rooms"], drawing, notes)
    properties = {name.removeprefix(PROPERTY_PREFIX): value for name, value in fields.items()}
    level = Level(
        style=style.name,
        seed=str(facts.seed) or None,
        depth=facts.depth,
        branch=facts.branch,
        area=facts.area or style.conventions.first_area,
        generator=notes.generator,
        options=freeze(notes.options),
        features=_features(facts.features),
        width=drawing.width,
        height=drawing.height,
        cells=bytes(ground.cells),
        entrance=doors["entrance"],
        exit=doors["exit"],
        rooms=rooms,
        links=links,
        entities=tuple(entities),
        messages=notes.messages,
        properties=scalars(properties, style),
        pack_tiles=tiles,
        definitions=FrozenDict(notes.definitions),
        rules=notes.rules or UNSTATED,
    )
    warn_of_idle_entities(checked(level), style)
    return level


def _features(given: str | tuple[str, ...]) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, given.split(",")))) if isinstance(given, str) else given


def take_notes(fields: dict[str, Any]) -> Notes:
    """Remove an export's notes from its fields."""
    data = fields.pop(NOTES, {"version": LEVEL_FORMAT})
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


def _warn_of_overlaps(drawing: Drawing, style: Style) -> None:
    """A designer could believe that the lower tile counts, where the upper is not seen."""
    bare, covered = bare_tile(style), Counter[str]()
    for overlap, count in drawing.overlaps.items():
        is_clear = overlap.is_open or overlap.top == bare
        # Seen from above, a floor has a picture of its own.
        is_drawn = is_top_down(style.tiles) and overlap.top in style.tiles.by_name
        if overlap.under not in ("", bare) and (overlap.is_hidden or (is_clear and not is_drawn)):
            covered[overlap.layer] += count
    for layer, count in covered.items():
        warn(f"The layer {quote(layer)} covers {counted(count, 'tile')} under it. Only the top counts.")


def _likeliest_style(tiles: Iterable[NamedTile], styles: Styles) -> str:
    names = {tile.name for tile in tiles}
    scores = {style.name: len(names & style.tiles.by_name.keys()) for style in styles.values()}
    if len(set(scores.values())) == 1:
        known = " or ".join(styles)
        raise UndercroftError(f"The map does not say its style. Give it a property 'style': {known}.")
    style = max(scores, key=scores.__getitem__)
    warn(f"The map does not say its style, so its tiles' names decide: {style}. Give it a property 'style'.")
    return style


def _terrain(drawing: Drawing, style: Style, notes: Notes) -> tuple[tuple[Tile, ...], bytes]:
    """The tiles that are not built in, and the cells."""
    noted = {tile.name: NamedTile(tile.name, tile.flags, tile.id, tile.glyph) for tile in notes.pack_tiles}
    bare = bare_tile(style)
    unpainted = NamedTile(style.conventions.unpainted or bare)
    named: dict[int | str, NamedTile] = {0: unpainted} if 0 in drawing.grid else {}
    seen: dict[str, NamedTile] = {}
    meanings: dict[NamedTile, NamedTile] = {}
    for key, given in drawing.tiles.items():
        if given not in meanings:
            tile = _as_noted(given, noted.get(given.name)) if given.name else NamedTile(bare)
            tile = understood(style.tiles, tile, is_used=True, is_defined=tile.name in notes.definitions)
            is_own = tile.name not in style.tiles.by_name
            if is_own and _flags(seen.setdefault(tile.name, tile)) != _flags(tile):
                # Tiles of one type may differ in their properties or their shapes.
                tile = replace(tile, name=f"{tile.name}_{key}", id=None)
            meanings[given] = tile
        named[key] = meanings[given]
    for name in noted.keys() - seen.keys():
        noted[name] = understood(style.tiles, noted[name], is_used=False, is_defined=True)
    named.update({name: tile for name, tile in noted.items() if name not in seen})
    legend = match_tiles(style.tiles, named)
    _warn_of_flips(drawing, style, legend)
    return pack_tiles_among(legend.values()), bytes([legend[key].id for key in drawing.grid])


def _flags(tile: NamedTile) -> set[str]:
    return set(tile.flags or ())


def _as_noted(tile: NamedTile, old: NamedTile | None) -> NamedTile:
    """An exported tile keeps its id and its glyph. Editors sort its flags, or leave them out."""
    if old is None:
        return tile
    if tile.flags is None or _flags(tile) == _flags(old):
        return replace(old, shape=tile.shape, unread=tile.unread)
    # An export denies every flag that a tile lacks, so a denial there says nothing new.
    return replace(tile, id=old.id, glyph=old.glyph, denied=())


def _warn_of_flips(drawing: Drawing, style: Style, legend: dict[int | str, Tile]) -> None:
    turned = {legend[key].name for key in drawing.upended if _ONE_SIDED.intersection(legend[key].flags)}
    facing = {trap.tile for trap in style.conventions.traps if "facing" in trap.properties}
    turned |= {legend[key].name for key in drawing.mirrored | drawing.upended} & facing
    if turned:
        warn(f"A flipped or turned {listed(map(quote, sorted(turned)))} acts as one that is not.")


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
        role, name = str(fields.get("role") or "standard"), str(fields.get("name") or "")
        rooms.append(RoomBox(marker.kind, role, x, y, width, height, name))
    links = [(indices[one], indices[other]) for one, other in notes.links if {one, other} <= indices.keys()]
    return tuple(rooms), tuple(links)
