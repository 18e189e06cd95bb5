"""The JSON form of a level. `level.schema.json`, beside this file, describes it for other programs."""

import hashlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Final

import msgspec
from msgspec import Struct

from undercroft.formats.decoding import json_documents, shaped, text_of
from undercroft.formats.faults import listed, warn, warnings_from, within
from undercroft.formats.flags import TileForm, is_flag_word, tile_of_json, understood
from undercroft.formats.idle_entities import warn_of_idle_entities
from undercroft.formats.json_layout import laid_out
from undercroft.formats.legend import NamedTile, match_tiles, pack_tiles_among
from undercroft.formats.spelling import as_meant, whole_numbers
from undercroft.model.errors import UndercroftError, counted, quote, suggestion
from undercroft.model.frozen import FrozenDict, freeze, thaw
from undercroft.model.level import Level
from undercroft.model.limits import MAX_LEVELS
from undercroft.model.parts import Definition, Entity, Message, Point, RoomBox, Scalar
from undercroft.model.rules import UNSTATED, Rules
from undercroft.model.seeds import parse_seed, seed_code
from undercroft.model.style import Style, Styles
from undercroft.model.tiles import Tile
from undercroft.model.validation import check_data, check_size, checked
from undercroft.model.versions import DEFAULT_GENERATOR, LEVEL_FORMAT

#: The fields that are written with an item on each line.
_TALL_FIELDS: Final = ("legend", "tiles", "rooms", "entities", "messages", "definitions")


class _Versioned(Struct):
    version: int = LEVEL_FORMAT


class _EntityForm(Struct):
    kind: str
    x: int
    y: int
    category: str | None = None
    properties: dict[str, Scalar] | None = None


class _LevelForm(Struct, kw_only=True):
    """What a file may say. Someone who writes one by hand can leave out whatever has a default."""

    format: str = Level.format
    version: int = LEVEL_FORMAT
    generator: int = DEFAULT_GENERATOR
    style: str
    seed: str | int | None = None
    depth: int = 1
    branch: int = 0
    area: str | None = None
    options: dict[str, Any] = {}
    features: tuple[str, ...] = ()
    width: int | None = None
    height: int | None = None
    legend: dict[str, Any]
    tiles: list[str]
    entrance: Point
    exit: Point | None
    rooms: tuple[RoomBox, ...] = ()
    links: tuple[tuple[int, int], ...] = ()
    entities: tuple[_EntityForm, ...] = ()
    messages: tuple[Message, ...] = ()
    properties: dict[str, Scalar] = {}
    definitions: dict[str, Definition] = {}
    rules: Rules | None = None


def to_dict(level: Level) -> dict[str, Any]:
    """Plain dicts and lists that share nothing with the level."""
    tiles = sorted({*level.legend.values(), *level.pack_tiles}, key=lambda tile: tile.id)
    glyphs = level.cells.decode("latin-1").translate({tile.id: tile.glyph for tile in tiles})
    return {
        "format": level.format,
        "version": level.version,
        "generator": level.generator,
        "style": level.style,
        "seed": level.seed,
        "depth": level.depth,
        "branch": level.branch,
        "area": level.area,
        "options": thaw(level.options),
        "features": list(level.features),
        "width": level.width,
        "height": level.height,
        "legend": {
            tile.glyph: {"name": tile.name, "flags": list(tile.flags), "id": tile.id} for tile in tiles
        },
        "tiles": [glyphs[start : start + level.width] for start in range(0, len(glyphs), level.width)],
        "entrance": list(level.entrance),
        "exit": None if level.exit is None else list(level.exit),
        "rooms": msgspec.to_builtins(list(level.rooms)),
        "links": [list(link) for link in level.links],
        "entities": msgspec.to_builtins(list(level.entities), order="deterministic"),
        "messages": [{"step": message.step, "lines": list(message.lines)} for message in level.messages],
        "properties": dict(level.properties),
        "definitions": msgspec.to_builtins(level.definitions, order="deterministic"),
        "rules": thaw(msgspec.to_builtins(level.rules)),
    }


def fingerprint(level: Level) -> str:
    """A digest of every field, with the keys of mappings sorted.

    Rules count only if the other fields do not imply them, so a level of version 1 has its own fingerprint.
    """
    fields = msgspec.structs.asdict(level)
    if level.rules == Level(**fields | {"rules": UNSTATED}).rules:
        del fields["rules"]
    text = msgspec.json.encode(fields, order="sorted")
    if b".0" in text:
        # 65.0 equals 65, so both must give one fingerprint.
        text = msgspec.json.encode(whole_numbers(msgspec.json.decode(text)))
    return hashlib.blake2b(text, digest_size=8).hexdigest()


def from_dict(data: object, styles: Styles) -> Level:
    """The level that some JSON data describes, checked in full."""
    fields = _level_fields(data)
    form = shaped(fields, _LevelForm)
    _warn_of_strangers(fields)
    style = styles[form.style]
    glyphs = set("".join(form.tiles))
    named = {glyph: _named_tile(form, style, glyph, glyphs) for glyph in form.legend}
    legend = match_tiles(style.tiles, named)
    width, height = _size(form)
    cells = _cells(form.tiles, width, legend)
    used = set(cells)
    check_data("options", form.options)
    level = Level(
        style=form.style,
        seed=seed_code(parse_seed(form.seed)) if isinstance(form.seed, int) else form.seed or None,
        depth=form.depth,
        branch=form.branch,
        area=form.area or style.conventions.first_area,
        generator=form.generator,
        options=freeze(form.options),
        features=form.features,
        width=width,
        height=height,
        cells=cells,
        entrance=form.entrance,
        exit=form.exit,
        rooms=form.rooms,
        links=form.links,
        entities=tuple(_entity(entity, style) for entity in form.entities),
        messages=form.messages,
        properties=as_meant(form.properties, style),
        pack_tiles=pack_tiles_among(
            tile for glyph, tile in legend.items() if tile.id in used or named[glyph].id == tile.id
        ),
        definitions=FrozenDict(form.definitions),
        rules=form.rules or UNSTATED,
    )
    warn_of_idle_entities(checked(level), style)
    return level


def read(data: bytes, path: Path, styles: Styles) -> list[Level]:
    """One level, a list of levels, or a level on each line."""
    documents = json_documents(text_of(data))
    forms = [form for each in documents for form in (each if isinstance(each, list) else [each])]
    check_level_count(len(forms))
    if len(forms) == 1:
        return [from_dict(forms[0], styles)]
    levels = []
    for number, form in enumerate(forms, 1):
        with within(place := f"level {number}"), warnings_from(place):
            levels.append(from_dict(form, styles))
    return levels


def write(levels: Sequence[Level], path: Path, styles: Styles) -> dict[Path, bytes]:
    """One level as an object, or several as a list, laid out so that the tiles read as a map."""
    forms = [to_dict(level) for level in levels]
    return {path: laid_out(forms if len(forms) > 1 else forms[0], _TALL_FIELDS)}


def check_version(data: object) -> None:
    """Refuse an object from a later version of the format, before anything else in it is looked at."""
    version = shaped(data, _Versioned).version
    if version > LEVEL_FORMAT:
        raise UndercroftError(
            f"The level is in version {quote(version)} of the format, and this Undercroft reads up to "
            f"version {LEVEL_FORMAT}. Upgrade Undercroft."
        )
    if version < 1:
        raise UndercroftError(f"There is no version {quote(version)} of the format. Use {LEVEL_FORMAT}.")


def check_level_count(count: int) -> None:
    if not 1 <= count <= MAX_LEVELS:
        raise UndercroftError(f"The file holds {count:,} levels. It must hold 1 to {MAX_LEVELS:,}.")


def _level_fields(data: object) -> dict[str, Any]:
    """The fields that are not null, once it is plain that this is a level of a version that we know."""
    if not isinstance(data, dict):
        raise UndercroftError(f"A level is a JSON object, but this is {quote(data)}. Is it the right file?")
    if data.get("format", Level.format if "tiles" in data else None) != Level.format:
        found = f"is {quote(data['format'])}" if "format" in data else "is missing"
        raise UndercroftError(
            f'This is not a level: its "format" {found}, and a level\'s is "{Level.format}".'
        )
    check_version(data)
    return {name: value for name, value in data.items() if value is not None or name == "exit"}


def _warn_of_strangers(fields: Mapping[str, Any]) -> None:
    """A misspelt key would otherwise lose its value in silence."""
    parts = [(fields, (*_LevelForm.__struct_fields__, "$schema"))]
    parts += [(entity, _EntityForm.__struct_fields__) for entity in fields.get("entities", ())]
    parts += [(room, RoomBox.__struct_fields__) for room in fields.get("rooms", ())]
    parts += [(message, Message.__struct_fields__) for message in fields.get("messages", ())]
    parts += [(each, Definition.__struct_fields__) for each in fields.get("definitions", {}).values()]
    parts += [
        ({key: None for key in entry if not is_flag_word(key)}, TileForm.__struct_fields__)
        for entry in fields["legend"].values()
        if isinstance(entry, dict) and not entry.keys() <= set(TileForm.__struct_fields__)
    ]
    strangers = {key: known for part, known in parts for key in part if key not in known}
    if strangers:
        first, known = next(iter(strangers.items()))
        warn(f"Ignored the unknown field {listed(map(quote, strangers))}. {suggestion(first, known)}")


def _named_tile(form: _LevelForm, style: Style, glyph: str, used: set[str]) -> NamedTile:
    with within(f"the legend's {quote(glyph)}"):
        tile = msgspec.structs.replace(tile_of_json(form.legend[glyph]), glyph=glyph)
    builtin = style.tiles.by_name.get(tile.name)
    if builtin and tile.flags == builtin.flags and not (tile.denied or tile.unread):
        return tile
    return understood(style.tiles, tile, is_used=glyph in used, is_defined=tile.name in form.definitions)


def _size(form: _LevelForm) -> tuple[int, int]:
    if not form.tiles:
        raise UndercroftError('"tiles" is empty. Give it a text for each row.')
    width = len(form.tiles[0]) if form.width is None else form.width
    height = len(form.tiles) if form.height is None else form.height
    check_size(width, height)
    if len(form.tiles) != height:
        raise UndercroftError(
            f'"tiles" has {counted(len(form.tiles), "row")}, but "height" is {height}. Make them agree.'
        )
    return width, height


def _cells(rows: list[str], width: int, legend: Mapping[str, Tile]) -> bytes:
    for glyph in legend:
        if len(glyph) != 1:
            raise UndercroftError(f"The legend's key {quote(glyph)} is not one character. Make it one.")
    for y, row in enumerate(rows):
        if len(row) != width:
            raise UndercroftError(
                f'Row {y} of "tiles" has {counted(len(row), "character")}, but the width is {width}. '
                "Make them agree."
            )
    text = "".join(rows)
    if strangers := set(text) - legend.keys():
        y, x = divmod(next(index for index, glyph in enumerate(text) if glyph in strangers), width)
        raise UndercroftError(f"The tile {rows[y][x]!r} at ({x}, {y}) is not in the legend. Add it there.")
    return text.translate({ord(glyph): tile.id for glyph, tile in legend.items()}).encode("latin-1")


def _entity(form: _EntityForm, style: Style) -> Entity:
    category = form.category
    if category is None:
        if form.kind not in (kinds := style.kinds):
            raise UndercroftError(
                f"The entity {quote(form.kind)} at ({quote(form.x)}, {quote(form.y)}) is not built in, so it "
                f"needs a category. {suggestion(form.kind, kinds)}"
            )
        category = kinds[form.kind].category
    return Entity(form.kind, category, form.x, form.y, as_meant(form.properties or {}, style))
