"""A custom level as its file and an editor see it, and the `Level` that it stands for."""

from collections.abc import Iterator, Mapping
from typing import Final

from msgspec import Struct

from undercroft.games.caves.lvl.legend import BLANK, COLUMNS, ENTRANCE, EXIT, ROWS, SIGN, SYMBOLS
from undercroft.games.caves.style import CAVES
from undercroft.games.caves.tiles import CAVE_TILES
from undercroft.model.frozen import EMPTY, FrozenDict
from undercroft.model.level import Level
from undercroft.model.parts import Entity, Point
from undercroft.model.rules import Rules
from undercroft.model.validation import checked

#: The file leaves out the ring of bedrock, so its cell (column, row) is the level's (column + 1, row + 1).
WIDTH: Final = COLUMNS + 2
HEIGHT: Final = ROWS + 2
DETAILS: Final = ("author", "music", "hearts", "bombs", "ropes", "next")
#: The least and the most of each starting value.
SUPPLIES: Final = FrozenDict(hearts=(1, 99), bombs=(0, 99), ropes=(0, 99))

#: A Megamouth floods the cells that it covers. This property has a bit for each of them, in reading order,
#: that was dry. With it, the water goes when the Megamouth does and the grid is saved as it was.
FLOODED: Final = "flooded_cells"
#: Likewise, this marks the webs that come with a Giant Spider.
SPUN: Final = "spun"

_AIR: Final = CAVE_TILES.id("air")
_WATER: Final = CAVE_TILES.id("water")


class CustomLevel(Struct, frozen=True, kw_only=True):
    """All that a file holds. The defaults are a new level's."""

    #: 32 rows of 40 characters, each a key of `SYMBOLS`.
    rows: tuple[str, ...] = (BLANK * COLUMNS,) * ROWS
    #: Doors' labels and signs' texts, by (column, row).
    texts: Mapping[Point, str] = EMPTY
    author: str = "ANONYMOUS"
    music: str = "CAVE"
    hearts: int = 4
    bombs: int = 4
    ropes: int = 4
    next: str = "NONE"

    def places(self, characters: str) -> list[Point]:
        """The (column, row) of each of these characters, in reading order."""
        return [(x, y) for y, row in enumerate(self.rows) for x, held in enumerate(row) if held in characters]


def to_level(custom: CustomLevel) -> Level:
    cells = bytearray([CAVE_TILES.id("bedrock")]) * (WIDTH * HEIGHT)
    for y, row in enumerate(custom.rows, 1):
        start = y * WIDTH + 1
        cells[start : start + COLUMNS] = [CAVE_TILES.id(SYMBOLS[character].tile) for character in row]
    entities = tuple(
        entity
        for row in range(ROWS)
        for column in range(COLUMNS)
        for entity in _put(custom, column, row, cells)
    )
    exits = [(x + 1, y + 1) for x, y in custom.places(EXIT)]
    start_x, start_y = _start(custom)
    level = Level(
        style="caves",
        area="mines",
        width=WIDTH,
        height=HEIGHT,
        cells=bytes(cells),
        entrance=(start_x + 1, start_y + 1),
        exit=exits[0] if exits else None,
        entities=entities,
        properties=FrozenDict({name: getattr(custom, name) for name in DETAILS}),
        rules=Rules(classic=True),
    )
    return checked(level)


def covered_by_megamouth(x: int, y: int) -> list[Point]:
    across, down = CAVES.kinds["megamouth"].size
    return [(x + dx, y + dy) for dy in range(down) for dx in range(across)]


def _start(custom: CustomLevel) -> Point:
    """The first entrance with no label; failing that, the one nearest the top left."""
    entrances = custom.places(ENTRANCE)
    plain = [place for place in entrances if not custom.texts.get(place)]
    if plain:
        return plain[0]
    return min(entrances, key=lambda place: (place[0] + 1) ** 2 + (place[1] + 1) ** 2, default=(0, 0))


def _put(custom: CustomLevel, column: int, row: int, cells: bytearray) -> Iterator[Entity]:
    """The entities that one character stands for."""
    kinds = CAVES.kinds
    symbol = SYMBOLS[custom.rows[row][column]]
    x, y, text = column + 1, row + 1, custom.texts.get((column, row), "")
    properties = dict(symbol.properties)
    if symbol.character in (ENTRANCE, EXIT) and text:
        yield kinds["door_label"].at(x, y, label=text)
    elif symbol.character == SIGN:
        properties["text"] = text
    elif "megamouth" in symbol.kinds and (flooded := _flood(x, y, cells)):
        properties[FLOODED] = flooded
    for kind in symbol.kinds:
        yield kinds[kind].at(x, y, **properties)
    if "giant_spider" in symbol.kinds and y < ROWS:
        has_neighbour = custom.rows[row][column - 1 : column] == symbol.character
        for web_x in range(x + has_neighbour, min(x + 2, COLUMNS + 1)):
            below = SYMBOLS[custom.rows[row + 1][web_x - 1]]
            if "web" not in below.kinds and "solid" not in CAVE_TILES.by_name[below.tile].flags:
                yield kinds["web"].at(web_x, y + 1, **{SPUN: True})


def _flood(left: int, top: int, cells: bytearray) -> int:
    flooded = 0
    for bit, (x, y) in enumerate(covered_by_megamouth(left, top)):
        if x < WIDTH and y < HEIGHT and cells[y * WIDTH + x] == _AIR:
            cells[y * WIDTH + x] = _WATER
            flooded |= 1 << bit
    return flooded
