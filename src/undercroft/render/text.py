"""A level as a text map with a legend."""

import shlex
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Final

from undercroft.model.errors import printable
from undercroft.model.level import Level, is_mapped
from undercroft.model.options import CLASSES, OPTION_NAMES
from undercroft.model.parts import Point
from undercroft.model.style import Style
from undercroft.model.tiles import Tile

#: Glyph and colour by category; a later one hides an earlier. Traps are shown by their tiles.
ENTITY_LOOKS: Final = {
    "prop": ("*", 114),
    "light": ("i", 229),
    "item": ("!", 213),
    "treasure": ("$", 220),
    "container": ("c", 179),
    "npc": ("N", 87),
    "monster": ("m", 203),
}
#: For someone's own map, which has no tiles for its ends.
START_LOOK, GOAL_LOOK = ("<", 231), (">", 231)
ROUTE_LOOK: Final = ("\N{BULLET}", 226)

#: A tile takes the colour, out of a terminal's 256, of the first of these words in its name or flags.
#: Its style's words come between the two tables: what a tile does tells more, and what it is like less.
ROLE_COLOURS: Final = {
    "entrance": 231,
    "exit": 231,
    "trap": 167,
    "spiked": 167,
    "door": 214,
    "deadly": 202,
    "fire": 202,
    "liquid": 33,
}
FLAG_COLOURS: Final = {"climbable": 137, "flammable": 137, "pit": 60, "solid": 248}
PLAIN_COLOUR: Final = 240
LEGEND_WIDTH: Final = 100
#: The command's flag for each option.
FLAGS: Final = {name: f"--{name}" for name in OPTION_NAMES if name not in CLASSES} | {
    "challenges": "--challenge"
}

Look = tuple[str, int]


def title(level: Level) -> str:
    """One line that says which level this is."""
    name = level.seed or level.properties.get("name") or "custom level"
    place = f"depth {level.depth}" + (f", branch {level.branch}" if level.branch else "")
    about = f"{level.style} {name}, {place}: {', '.join((level.area, *level.features))}"
    return printable(with_options(about, level.options))


def with_options(line: str, options: Mapping[str, Any]) -> str:
    """A line about a seed, and then the recorded options without which that seed gives other levels.

    They are written as the command takes them. A pack's folder is not recorded, so it goes by its name.
    """
    words = [word for name, value in options.items() for word in _spelled(name, value)]
    return f"{line}  {' '.join(words)}" if words else line


def _spelled(name: str, value: Any) -> Iterator[str]:
    """A file's options may hold anything, so no shape is taken for granted."""
    if name == "history" and isinstance(value, Mapping):
        values = [setting for field, given in value.items() for setting in _settings(field, given)]
    elif name == "pack" and isinstance(value, Mapping):
        values = [str(value.get("name"))]
    elif name == "diagonals":
        yield "--diagonals" if value else "--no-diagonals"
        return
    elif name == "graph":
        yield "(from a graph)"
        return
    elif name == "hero" and isinstance(value, Mapping):
        yield f"(hero: {', '.join(f'{field}={given}' for field, given in value.items())})"
        return
    elif isinstance(value, list | tuple):
        values = [("x" if name == "size" else ",").join(map(str, value))]
    else:
        values = [str(value)]
    for text in values:
        yield f"{FLAGS[name]} {shlex.quote(text)}" if name in FLAGS else f"({name}: {text})"


def _settings(field: str, value: Any) -> list[str]:
    if isinstance(value, Mapping):
        return [f"{field}.{key}={entry}" for key, entry in value.items()]
    return [field if value is True else f"{field}={value}"]


def text_map(level: Level, style: Style, *, route: Iterable[Point] = (), colour: bool = False) -> str:
    looks = {tile.id: (tile.glyph, _tile_colour(tile, style)) for tile in level.legend.values()}
    names = {looks[tile.id]: printable(tile.name) for tile in level.legend.values()}
    cells = [looks[number] for number in level.cells]
    marks = [(x, y, ROUTE_LOOK, "route") for x, y in route]
    if is_mapped(level):
        shown_goal = (cell for cell in level.rules.goal if cell == level.exit or _is_open(level, cell))
        marks += [(x, y, GOAL_LOOK, "goal") for x, y in shown_goal]
    for category, look in ENTITY_LOOKS.items():
        shown = (e for e in level.entities if e.category == category and not e.properties.get("buried"))
        marks += [(e.x, e.y, look, "fixture" if category == "prop" else category) for e in shown]
    # A goal has no tile to show for it, but only what lies there.
    doors = {level.entrance, level.exit}.difference(level.rules.goal)
    for x, y, look, name in marks:
        if (x, y) not in doors and 0 <= x < level.width and 0 <= y < level.height:
            cells[y * level.width + x] = look
            names[look] = name
    if is_mapped(level):
        cells[level.entrance[1] * level.width + level.entrance[0]], names[START_LOOK] = START_LOOK, "start"
    if style.bedrock:
        _blank_bedrock(level, style, cells)
    starts = range(0, len(cells), level.width)
    rows = [_row(cells[start : start + level.width], colour).rstrip() for start in starts]
    visible = set(cells)
    legend = _legend({look: name for look, name in names.items() if look in visible}, colour)
    return "\n".join([title(level), *rows, "", *legend])


def _is_open(level: Level, cell: Point) -> bool:
    tile = level.tile_at(*cell)
    return "solid" not in tile.flags or tile.name in level.rules.shapes


def _tile_colour(tile: Tile, style: Style) -> int:
    words = {*tile.name.split("_"), *tile.flags}
    colours = {**ROLE_COLOURS, **style.tile_colours, **FLAG_COLOURS}
    return next((colour for word, colour in colours.items() if word in words), PLAIN_COLOUR)


def _blank_bedrock(level: Level, style: Style, cells: list[Look]) -> None:
    walls = level.cells.translate(level.tileset.table_of(*style.bedrock))
    width, height = level.width, level.height
    for y in range(height):
        starts = [row * width for row in range(max(y - 1, 0), min(y + 2, height))]
        for x in range(width):
            left, right = max(x - 1, 0), min(x + 2, width)
            if all(0 not in walls[start + left : start + right] for start in starts):
                cells[y * width + x] = (" ", PLAIN_COLOUR)


def _row(looks: list[Look], colour: bool) -> str:
    if not colour:
        return "".join(glyph for glyph, _ in looks)
    text, current = "", None
    for glyph, shade in looks:
        text += glyph if shade == current else f"\x1b[38;5;{shade}m{glyph}"
        current = shade
    return text + "\x1b[0m"


def _legend(names: dict[Look, str], colour: bool) -> list[str]:
    column = max(map(len, names.values()), default=0) + 2
    entries = [f"{_row([look], colour)} {name:<{column}}" for look, name in names.items()]
    across = max(LEGEND_WIDTH // (column + 2), 1)
    return ["".join(entries[start : start + across]).rstrip() for start in range(0, len(entries), across)]
