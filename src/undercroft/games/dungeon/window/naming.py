"""What a cell holds, in words."""

from collections.abc import Iterator
from typing import Final

from undercroft.app.drawing import BROWN, GREEN, GREY, RED, WHITE, YELLOW
from undercroft.app.theme import theme_tables
from undercroft.games.dungeon.mechanics import MECHANICS, in_words
from undercroft.games.dungeon.window.floor_map import FloorMap
from undercroft.model.level import Level
from undercroft.model.parts import Entity, Point, RoomBox
from undercroft.topdown.mechanics import Barrier

TABLES: Final = theme_tables("undercroft.games.dungeon.window")
#: What a secret passes for until it is found.
DISGUISES: Final = {"hidden_door": "wall", "hidden_trap": "floor"}
#: Heaps that hide what is in them.
SHUT: Final = ("chest", "locked_chest", "skeleton", "tomb", "remains", "mimic")
COLOURS: Final = {"monster": RED, "trap": RED, "npc": GREEN, "item": YELLOW}
MOST_THINGS: Final = 6

Line = tuple[str, str]


def floor_title(level: Level) -> str:
    if level.seed is None:
        return str(level.properties.get("name", "Custom floor"))
    place = "mine" if level.branch else level.area
    return f"Depth {level.depth}: {', '.join([in_words(place).capitalize(), *level.features])}"


def describe(floor: FloorMap, cell: Point) -> list[Line]:
    """Each line with its colour: the things on a cell, then its tile, then its room."""
    if not floor.knows(cell):
        return []
    state = floor.state
    here = [entity for entity in floor.entities if (entity.x, entity.y) == cell]
    lines = list(dict.fromkeys(_thing(entity, floor.revealed) for entity in here))
    if len(lines) > MOST_THINGS:
        lines[MOST_THINGS - 1 :] = [(f"and {len(lines) - MOST_THINGS + 1} more", GREY)]
    tile = state.tile(state.index(cell))
    is_disguised = tile in DISGUISES and not floor.revealed
    tile = DISGUISES[tile] if is_disguised else tile
    name = TABLES["plain_names"].get(tile, in_words(tile))
    lines.append((f"{name.capitalize()} ({cell[0]}, {cell[1]})", WHITE))
    if (remedy := MECHANICS.remedies.get(state.barriers[state.index(cell)])) and remedy.message:
        lines.append((f"Needs the {in_words(remedy.item)}", BROWN))
    if state.barriers[state.index(cell)] == Barrier.LOCK and (key := state.locks[state.index(cell)].key):
        lines.append((f"Needs the {in_words(key)}", BROWN))
    if room := _room_at(state.level, cell):
        kind = in_words(room.kind).capitalize().removesuffix(" room")
        lines.append((f"{kind} room ({in_words(room.name or room.role)})", GREY))
    return lines


def _room_at(level: Level, cell: Point) -> RoomBox | None:
    """Rooms share their walls, so only an inside belongs to one."""
    x, y = cell
    inside = (room for room in level.rooms if room.contains(x - 1, y - 1) and room.contains(x + 1, y + 1))
    return next(inside, None)


def _thing(entity: Entity, revealed: bool) -> Line:
    heap = entity.properties.get("heap")
    if heap in SHUT and not revealed:
        return in_words("chest" if heap == "mimic" else str(heap)).capitalize(), YELLOW
    details = ", ".join(_details(entity))
    name = in_words(entity.kind).capitalize()
    return f"{name}: {details}" if details else name, COLOURS.get(entity.category, BROWN)


def _details(entity: Entity) -> Iterator[str]:
    for name, value in entity.properties.items():
        if value is True:
            yield in_words(name)
        elif name == "heap":
            yield from () if value == "loose" else (in_words(str(value)),)
        elif name == "quantity":
            yield from () if value == 1 else (f"x{value}",)
        elif value:
            yield f"{in_words(name)} {in_words(str(value))}"
