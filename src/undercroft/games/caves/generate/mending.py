"""Keep the way from the entrance to the exit open, by changing as little as will do."""

from typing import Final

from undercroft.core.rng import Rng
from undercroft.games.caves.generate.cave import Cave
from undercroft.games.caves.generate.kit import Kit
from undercroft.games.caves.generate.painting import paint_room
from undercroft.games.caves.generate.rooms import Room
from undercroft.games.caves.pack.room_files import ROOM_HEIGHT, ROOM_WIDTH
from undercroft.games.caves.tiles import CAVE_TILES
from undercroft.platformer.prove.travel import check_travel

#: How often rooms are painted again without the player getting further, before the plan is given up.
PATIENCE: Final = 24
#: After this many, the rooms round about are painted again too.
NARROW_TRIES: Final = 4

_BEDROCK: Final = CAVE_TILES.id("bedrock")
_GRAVES: Final = (CAVE_TILES.id("grave"), CAVE_TILES.id("marked_grave"))
_DOOR_TILES: Final = {"start": CAVE_TILES.id("entrance"), "exit": CAVE_TILES.id("exit")}


def open_the_way(cave: Cave, stuck: int | None, kit: Kit, rng: Rng) -> int | None:
    """Paint again the rooms where the player gets stuck. Returns where he still does, if that never helps."""
    furthest, tries = -1, 0
    while stuck is not None:
        tries = 0 if stuck > furthest else tries + 1
        furthest = max(furthest, stuck)
        if tries == PATIENCE:
            break
        for room in trouble(cave, stuck) if tries < NARROW_TRIES else _surroundings(cave, stuck):
            paint_room(cave, room, kit, rng)
        hang_doors(cave, kit, rng)
        stuck = stuck_at(cave)
    return stuck


def clear_obstacles(cave: Cave, stuck: int | None) -> int | None:
    """Take traps, graves, push blocks and webs out of the player's way. Returns where he is still stuck."""
    while stuck is not None and cave.obstacles:
        suspects = (
            _obstacles_in(cave, trouble(cave, stuck))
            or _obstacles_in(cave, _surroundings(cave, stuck))
            or {cell for cell, _, _ in cave.obstacles}
        )
        _remove(cave, suspects)
        stuck = stuck_at(cave)
    return stuck


def hang_doors(cave: Cave, kit: Kit, rng: Rng) -> None:
    for room in (cave.plan.path[0], cave.plan.path[-1]):
        door = next(cell for cell, ink, _ in room.marks if ink.role == "door")
        cave.cells[door] = _DOOR_TILES[room.role]
        under = door + cave.width
        if room.role == "exit":
            cave.exit = door
            cave.cells[under] = _BEDROCK
        else:
            cave.entrance = door
            if not cave.is_solid(under):
                cave.cells[under] = kit.plain.roll(rng) or _BEDROCK


def stuck_at(cave: Cave) -> int | None:
    """The index of the last room of the path that the player gets into, or None if he gets out."""
    webs = [(entity.x, entity.y) for entity in cave.entities if entity.kind == "web"]
    start, goal = cave.point(cave.entrance), cave.point(cave.exit)
    finished, reached = check_travel(
        bytes(cave.cells), cave.width, cave.height, cave.tiles, start, goal, webs
    )
    if finished:
        return None
    for index, room in reversed(list(enumerate(cave.plan.path))):
        starts = [cave.cell(room.x, room.y + y) for y in range(ROOM_HEIGHT)]
        if any(any(reached[start : start + ROOM_WIDTH]) for start in starts):
            return index
    return 0


def trouble(cave: Cave, stuck: int) -> list[Room]:
    """The room that he is stuck in, and the next; or the one before, if he is stuck in the last."""
    first = min(stuck, len(cave.plan.path) - 2)
    return cave.plan.path[first : first + 2]


def _surroundings(cave: Cave, stuck: int) -> list[Room]:
    middle = cave.plan.path[stuck]
    return [
        room
        for room in cave.plan.rooms
        if abs(room.x - middle.x) <= ROOM_WIDTH and abs(room.y - middle.y) <= ROOM_HEIGHT
    ]


def _obstacles_in(cave: Cave, rooms: list[Room]) -> set[int]:
    return {cell for cell, _, _ in cave.obstacles if any(room.holds(*cave.point(cell)) for room in rooms)}


def _remove(cave: Cave, cells: set[int]) -> None:
    # A spear trap's halves may lie in two rooms, and must go together.
    cells |= {cell + cave.width for cell in cells if cave.tile(cell) == CAVE_TILES.id("spear_trap_top")}
    cells |= {cell - cave.width for cell in cells if cave.tile(cell) == CAVE_TILES.id("spear_trap_bottom")}
    for cell, tile, web in reversed(cave.obstacles):
        if cell not in cells:
            continue
        if web:
            cave.entities = [entity for entity in cave.entities if entity is not web]
            continue
        if cave.tile(cell) in _GRAVES and not cave.is_solid(cell - cave.width):
            _lower_onto(cave, cell)
        cave.cells[cell] = tile
    cave.obstacles = [obstacle for obstacle in cave.obstacles if obstacle[0] not in cells]


def _lower_onto(cave: Cave, cell: int) -> None:
    """Let whatever stood on a grave come down to its place."""
    x, y = cave.point(cell)
    cave.entities = [
        entity.__replace__(y=y) if (entity.x, entity.y) == (x, y - 1) and entity.kind != "web" else entity
        for entity in cave.entities
    ]
