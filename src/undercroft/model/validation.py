"""The checks between a level from outside and the code that trusts its sizes and coordinates.

`usable` is all that proving, playing and drawing need. `checked` adds what a file needs, such as sound names.
"""

import io
import re
from collections.abc import Mapping, Sized
from typing import Final

from msgspec import structs

from undercroft.model import limits
from undercroft.model.conforming import conformed
from undercroft.model.errors import UndercroftError, quote, suggestion
from undercroft.model.frozen import FrozenDict, freeze
from undercroft.model.hero import checked_hero
from undercroft.model.level import Level
from undercroft.model.parts import CATEGORIES, TILE, TOUCH_CELLS, TOUCH_EDGES, Point, Properties
from undercroft.model.tiles import FIRST_PACK_TILE, TILE_IDS, TileSet

_SURROGATE: Final = re.compile("[\ud800-\udfff]")
#: The key, in a level's own `__dict__`, that spares it a second check. A changed copy does not inherit it.
_USABLE: Final = "_usable"


def usable(level: Level) -> Level:
    """A level that may have been built by hand, with its fields of the right types and in agreement.

    It is the same object, unless a field had to be converted. Go on with the one that is returned.
    """
    if _USABLE not in level.__dict__:
        typed = conformed(level)
        level = level if typed is level else _frozen(typed)
        _check_consistent(level)
    return vouched_for(level)


def with_hero(level: Level, hero: object) -> Level:
    """A usable level, played by a `hero` argument. With None, it keeps the one that it carries."""
    if hero is None:
        return level
    if not level._style.takes_hero:
        raise UndercroftError(
            f"A hero is for side-view levels, and this is a {level.style} level. Leave him out."
        )
    return vouched_for(level.__replace__(rules=level.rules.__replace__(hero=checked_hero(hero))))


def vouched_for(level: Level) -> Level:
    """Mark a generator's own level as usable without the cost of checking it."""
    level.__dict__[_USABLE] = True
    return level


def checked(level: Level) -> Level:
    """The same level, fit to be stored, or an error that names the first thing wrong with it."""
    _check_number("The depth", level.depth, 1, limits.MAX_DEPTH)
    _check_consistent(level)
    _check_name("The area", level.area)
    if level.seed is not None:
        _check_name("The seed", level.seed)
    _check_properties("the level", level.properties)
    for feature in level.features:
        _check_name("A feature", feature)
    if len(level.legend) != len(set(level.cells)):
        raise UndercroftError("Two of the level's tiles share a glyph. Give each its own.")
    for index, room in enumerate(level.rooms):
        _check_name(f"The kind of room {index}", room.kind)
        _check_name(f"The role of room {index}", room.role)
    _check_links(level)
    for index, entity in enumerate(level.entities):
        _check_name(f"The kind of entity {index}", entity.kind)
        if entity.properties:
            _check_properties(f"entity {index} ({quote(entity.kind)})", entity.properties)
        if entity.category not in CATEGORIES:
            raise UndercroftError(
                f"The category of entity {index} ({quote(entity.kind)}) is {quote(entity.category)}. "
                + suggestion(entity.category, CATEGORIES)
            )
    return level


def _frozen(level: Level) -> Level:
    return level.__replace__(
        options=freeze(level.options),
        properties=FrozenDict(level.properties),
        definitions=FrozenDict(level.definitions),
        entities=tuple(each.__replace__(properties=FrozenDict(each.properties)) for each in level.entities),
    )


def _check_consistent(level: Level) -> None:
    builtin = level._style.tiles
    check_size(level.width, level.height)
    _check_number("The depth", level.depth, 0, limits.MAX_DEPTH)
    _check_number("The branch", level.branch, 0, limits.MAX_DEPTH)
    _check_number("The generator's version", level.generator, 0, limits.MAX_DEPTH)
    for text in (level.seed or "", level.area, *level.features):
        _check_scalar("The seed, the area or a feature", text)
    _check_tiles(level, builtin)
    _check_point(level, "The entrance", level.entrance)
    if level.exit is not None:
        _check_point(level, "The exit", level.exit)
    _check_rooms(level)
    _check_entities(level)
    _check_messages(level)
    _check_definitions(level)
    _check_encodable("the level", level.properties)
    check_data("options", level.options)
    _check_rules(level)


def check_size(width: int, height: int) -> None:
    """Readers call this before they make anything of that size."""
    _check_number("The width", width, 1, limits.MAX_SIDE)
    _check_number("The height", height, 1, limits.MAX_SIDE)


def check_data(what: str, value: object, nesting: int = 0) -> None:
    """Refuse what JSON cannot hold, and nesting that would exhaust the stack."""
    if nesting > limits.MAX_NESTING:
        raise UndercroftError(f"The {what} nest more than {limits.MAX_NESTING} deep. Flatten them.")
    if isinstance(value, Mapping):
        for key, item in value.items():
            _check_name(f"A key in the {what}", key)
            check_data(what, item, nesting + 1)
    elif isinstance(value, list | tuple):
        for item in value:
            check_data(what, item, nesting + 1)
    elif value is not None:
        _check_scalar(f"A value in the {what}", value)


def _check_tiles(level: Level, builtin: TileSet) -> None:
    if len(level.cells) != level.width * level.height:
        raise UndercroftError(
            f"The level is {level.width} x {level.height} but has {len(level.cells)} tiles. Correct its size."
        )
    taken = set(builtin.by_name)
    for tile in level.pack_tiles:
        _check_name("A tile's name", tile.name)
        _check_number(f"The id of the tile {quote(tile.name)}", tile.id, FIRST_PACK_TILE, TILE_IDS - 1)
        _check_count(f"flags on the tile {quote(tile.name)}", tile.flags, limits.MAX_NAME)
        for flag in tile.flags:
            _check_name(f"A flag of the tile {quote(tile.name)}", flag)
        if len(tile.glyph) != 1 or not tile.glyph.isprintable():
            raise UndercroftError(f"The glyph {quote(tile.glyph)} must be one printable character.")
        if tile.name in taken:
            raise UndercroftError(f"Two tiles are named {quote(tile.name)}. Rename one.")
        taken.add(tile.name)
    used = set(level.cells)
    if strangers := used - level.tileset.by_id.keys():
        y, x = divmod(level.cells.index(min(strangers)), level.width)
        raise UndercroftError(f"The tile at ({x}, {y}) has the unknown id {min(strangers)}. Replace it.")


def _check_rules(level: Level) -> None:
    for name, rows in level.rules.shapes.items():
        _check_shape(f"The shape of {quote(name)}", rows)
    _check_count("cells in the goal", level.rules.goal, limits.MAX_SIDE**2)
    for cell in level.rules.goal:
        _check_point(level, "A cell of the goal", cell)
    _check_pixels(level)
    for name, value in structs.asdict(level.rules).items():
        if isinstance(value, str):
            _check_scalar(f"The rule {name}", value)
        if isinstance(value, tuple | Mapping) and value and name not in ("goal", "goal_parts", "feet"):
            _check_count(f"names in the rule {name}", value, limits.MAX_DEFINITIONS)
            check_data("rules", value)
            choices = level._style.rule_choices.get(name)
            for word in value.values() if isinstance(value, Mapping) else value:
                if choices is not None and word not in choices:
                    raise UndercroftError(
                        f"The rule {name} cannot hold {quote(word)}. {suggestion(word, choices)}"
                    )


def _check_pixels(level: Level) -> None:
    parts, feet = level.rules.goal_parts, level.rules.feet
    _check_count("parts of the goal", parts, limits.MAX_GOAL_PARTS)
    for cell, rows in parts:
        _check_point(level, "A part of the goal", cell)
        _check_shape(f"The part of the goal at {cell}", rows)
    if len(dict(parts)) < len(parts):
        raise UndercroftError("Two parts of the goal are in one cell. Join them.")
    if feet is not None:
        _check_number("The x of the rule feet", feet[0], 0, level.width * TILE - 1)
        _check_number("The y of the rule feet", feet[1], 0, level.height * TILE - 1)


def _check_shape(what: str, rows: tuple[int, ...]) -> None:
    if len(rows) != TILE or not all(0 <= row < 1 << TILE for row in rows):
        raise UndercroftError(f"{what} must be 16 numbers from 0 to 65,535.")


def _check_rooms(level: Level) -> None:
    _check_count("rooms", level.rooms, limits.MAX_ROOMS)
    for index, room in enumerate(level.rooms):
        what = f"room {index} ({quote(room.kind)})"
        _check_scalar(f"The kind, role or name of {what}", room.kind + room.role + room.name)
        _check_point(level, f"The corner of {what}", (room.x, room.y))
        _check_number(f"The width of {what}", room.width, 1, level.width - room.x)
        _check_number(f"The height of {what}", room.height, 1, level.height - room.y)


def _check_links(level: Level) -> None:
    _check_count("links", level.links, limits.MAX_LINKS)
    for link in level.links:
        if not all(0 <= end < len(level.rooms) for end in link):
            raise UndercroftError(
                f"The link [{', '.join(map(quote, link))}] names a room that is not there: the level has "
                f"{len(level.rooms)}, counted from 0. Correct or remove the link."
            )


def _check_entities(level: Level) -> None:
    _check_count("entities", level.entities, limits.MAX_ENTITIES)
    for index, entity in enumerate(level.entities):
        what = f"entity {index} ({quote(entity.kind)})"
        _check_scalar(f"The kind or category of {what}", entity.kind + entity.category)
        _check_point(level, f"The place of {what}", (entity.x, entity.y))
        _check_encodable(what, entity.properties)
        if not entity.properties.keys().isdisjoint(TOUCH_EDGES):
            _check_touch_box(what, entity.properties)


def _check_touch_box(owner: str, properties: Properties) -> None:
    least, most = -TOUCH_CELLS * TILE, (TOUCH_CELLS + 1) * TILE
    edges = [edge for edge in map(properties.get, TOUCH_EDGES) if edge in range(least, most + 1)]
    numbers = [edge for edge in edges if isinstance(edge, int | float)]
    if len(numbers) < len(TOUCH_EDGES) or numbers[0] > numbers[2] or numbers[1] > numbers[3]:
        raise UndercroftError(
            f"The properties {', '.join(TOUCH_EDGES)} of {owner} must be the edges of a box, as whole "
            f"numbers from {least} to {most}. Correct them, or remove all four."
        )


def _check_messages(level: Level) -> None:
    _check_count("messages", level.messages, limits.MAX_MESSAGES)
    for index, message in enumerate(level.messages):
        _check_number(f"The step of message {index}", message.step, 0, limits.MAX_STEP)
        _check_count(f"lines in message {index}", message.lines, limits.MAX_MESSAGES)
        for line in message.lines:
            _check_scalar(f"A line of message {index}", line)


def _check_definitions(level: Level) -> None:
    _check_count("definitions", level.definitions, limits.MAX_DEFINITIONS)
    for name, definition in level.definitions.items():
        _check_name("The name of a definition", name)
        _check_scalar(f"The behaviour of {quote(name)}", definition.behaviour)
        if definition.sprite and not is_sprite(definition.sprite):
            raise UndercroftError(
                f"The sprite of {quote(name)} must be a whole PNG file of at most {limits.MAX_SPRITE_SIDE} "
                f"pixels a side and {limits.MAX_SPRITE_BYTES:,} bytes. Replace or remove it."
            )


def is_sprite(data: bytes) -> bool:
    from PIL.PngImagePlugin import PngImageFile

    if len(data) > limits.MAX_SPRITE_BYTES:
        return False
    try:
        image = PngImageFile(io.BytesIO(data))
        return max(image.size) <= limits.MAX_SPRITE_SIDE and image.convert("RGBA").size == image.size
    except Exception:  # Pillow raises many unrelated types on a damaged file.
        return False


def _check_encodable(owner: str, properties: Properties) -> None:
    """Refuse only what a game's fingerprint cannot hold. The rules make do with any other value."""
    for name, value in properties.items():
        for it in (name, value):
            if _SURROGATE.search(it) if isinstance(it, str) else isinstance(it, int) and abs(it) >> 63:
                _check_scalar(f"The property {quote(name)} of {owner}", it)


def _check_properties(owner: str, properties: Properties) -> None:
    for name, value in properties.items():
        _check_name(f"The name of a property of {owner}", name)
        _check_scalar(f"The property {quote(name)} of {owner}", value)


def _check_scalar(what: str, value: object) -> None:
    if isinstance(value, str):
        if len(value) > limits.MAX_TEXT or _SURROGATE.search(value):
            raise UndercroftError(
                f"{what} is {quote(value)}. Text must be Unicode of up to {limits.MAX_TEXT:,} characters."
            )
    elif not (isinstance(value, int | float) and abs(value) <= limits.MAX_NUMBER):
        raise UndercroftError(
            f"{what} is {quote(value)}. It must be text, true, false or a number no further from 0 than 2^53."
        )


def _check_name(what: str, name: object) -> None:
    if not (isinstance(name, str) and 0 < len(name) <= limits.MAX_NAME and name.isprintable()):
        raise UndercroftError(
            f"{what} is {quote(name)}. It must be 1 to {limits.MAX_NAME} printable characters."
        )


def _check_point(level: Level, what: str, point: Point) -> None:
    x, y = point
    if not (0 <= x < level.width and 0 <= y < level.height):
        raise UndercroftError(
            f"{what} is ({quote(x)}, {quote(y)}), outside the level. "
            f"Keep x from 0 to {level.width - 1} and y from 0 to {level.height - 1}."
        )


def _check_number(what: str, value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        raise UndercroftError(f"{what} is {quote(value)}. It must be from {least} to {most:,}.")


def _check_count(what: str, things: Sized, most: int) -> None:
    if len(things) > most:
        raise UndercroftError(f"There are {len(things):,} {what}. The most allowed is {most:,}.")
