"""Turn a room's layout into tiles, and fill the rock with what it hides."""

from typing import Final

from undercroft.core.rng import Rng
from undercroft.games.caves.generate.cave import BURIED, FIXTURE, Cave
from undercroft.games.caves.generate.kit import Kit
from undercroft.games.caves.generate.rooms import Room
from undercroft.games.caves.pack.room_files import ROOM_HEIGHT, ROOM_WIDTH, Layout
from undercroft.games.caves.tiles import CAVE_TILES
from undercroft.model.errors import UndercroftError
from undercroft.packs.roll_chain import RollChain

AIR: Final = CAVE_TILES.id("air")
BEDROCK: Final = CAVE_TILES.id("bedrock")
SPIKES: Final = CAVE_TILES.id("spikes")
TRUNK: Final = CAVE_TILES.id("tree_trunk")
TREE_TOP: Final = CAVE_TILES.id("tree_top")
LEAVES: Final = CAVE_TILES.id("leaves")
BRANCH: Final = CAVE_TILES.id("branch")


def paint_room(cave: Cave, room: Room, kit: Kit, rng: Rng) -> None:
    """Paint a room afresh, over whatever it held."""
    for layout in room.drawn:
        if layout.at_most is not None:
            cave.uses[layout.name] -= 1
    room.drawn, room.marks = [], []
    layout = _stamp(cave, room, room.kind, 0, 0, kit, rng)
    for x, y, kind in layout.slots:
        _stamp(cave, room, kind, x, y, kit, rng)
    for cell, ink, _ in room.marks:
        if ink.role == "tree":
            _grow_tree(cave, room, cell, rng)
    corner = cave.cell(room.x, room.y)
    for y in range(ROOM_HEIGHT - 1):
        for x in range(ROOM_WIDTH):
            cell = corner + cave.cell(x, y)
            if cave.tile(cell) == SPIKES and not cave.is_solid(cell + cave.width):
                cave.cells[cell] = AIR


def _stamp(cave: Cave, room: Room, kind: str, left: int, top: int, kit: Kit, rng: Rng) -> Layout:
    """Pick a layout or chunk of a kind, and roll each of its cells."""
    layout = _pick(cave, kind, kit, rng)
    room.drawn.append(layout)
    inks = kit.inks(layout)
    step = -1 if room.mirrored else 1
    start = cave.cell(room.x + (ROOM_WIDTH - 1 - left if room.mirrored else left), room.y + top)
    for row in layout.rows:
        cell = start
        for glyph in row:
            ink = inks.get(glyph)  # None in a slot
            if ink is not None:
                dice: RollChain | None = ink.tile
                if ink.entity is not None or ink.role:
                    entity = None if ink.entity is None else ink.entity.roll(rng)
                    room.marks.append((cell, ink, entity))
                    if entity is None and ink.otherwise is not None:
                        dice = ink.otherwise
                cave.cells[cell] = AIR if dice is None else dice.roll(rng) or AIR
            cell += step
        start += cave.width
    return layout


def _pick(cave: Cave, kind: str, kit: Kit, rng: Rng) -> Layout:
    pool = kit.pool(kind)
    weights = pool.weights
    if pool.limited:
        weights = tuple([_weight_left(cave, layout) for layout in pool.layouts])
        if not any(weights):
            spent = pool.layouts[0]
            raise UndercroftError(
                f"{spent.path}:{spent.lines[0]}: level {kit.depth} needs more {kind} layouts than "
                f"{spent.name}'s at_most of {spent.at_most} allows. Raise it, or add one with no limit."
            )
    layout = pool.layouts[rng.weighted(weights)]
    if layout.at_most is not None:
        cave.uses[layout.name] = cave.uses.get(layout.name, 0) + 1
    return layout


def _weight_left(cave: Cave, layout: Layout) -> int:
    return layout.weight if layout.at_most is None or cave.uses.get(layout.name, 0) < layout.at_most else 0


def _grow_tree(cave: Cave, room: Room, foot: int, rng: Rng) -> None:
    """A trunk 4 to 6 tall, or as tall as leaves a cell of air above it within the room."""
    highest = max(foot // cave.width - rng.between(3, 5), room.y + 1)
    top = foot
    while (
        top // cave.width > highest and cave.tile(top - cave.width) == cave.tile(top - 2 * cave.width) == AIR
    ):
        cave.cells[top] = TRUNK
        top -= cave.width
    cave.cells[top] = TREE_TOP
    for side in (-1, 1):
        if not room.x <= foot % cave.width + side < room.x + ROOM_WIDTH:
            continue
        if cave.tile(top + side) == AIR:
            cave.cells[top + side] = LEAVES
        for cell in range(foot + side - cave.width, top + side, -cave.width):
            if cave.tile(cell) == AIR and cave.tile(cell + cave.width) != BRANCH and rng.chance(3, 5):
                cave.cells[cell] = BRANCH


def enrich_rock(cave: Cave, kit: Kit, rng: Rng) -> None:
    """Give natural blocks their gold veins and buried things."""
    rocks = kit.rocks
    spoken_for = FIXTURE | BURIED
    for cell in range(cave.width, cave.size - cave.width):
        tile = cave.tile(cell)
        rock = rocks[tile]
        if rock is None or cave.noted(cell, spoken_for):
            continue
        veins, buried = rock
        vein = None if veins is None else veins.roll(rng)
        if vein is not None:
            if _is_same_rock(cave, cell - cave.width, tile) and _is_same_rock(cave, cell + cave.width, tile):
                cave.cells[cell] = vein
        elif buried is not None:
            name = buried.roll(rng)
            if name is not None:
                cave.bury(name, cell)


def _is_same_rock(cave: Cave, cell: int, rock: int) -> bool:
    return cave.natural[cave.tile(cell)] == rock or cave.tile(cell) == BEDROCK
