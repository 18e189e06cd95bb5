"""What the caves add to painted terrain: trees, and the veins and buried things in the rock."""

from undercroft.core.rng import Rng
from undercroft.games.caves.tiles import AIR, BEDROCK, BRANCH, LEAVES, SPIKES, TREE_TOP, TRUNK
from undercroft.packs.roll_chain import RollChain
from undercroft.platformer.generate.draft import BURIED, FIXTURE, LevelDraft
from undercroft.platformer.generate.rooms import Room

#: By tile id, the chains for its veins and for what is buried in it.
Rocks = list[tuple[RollChain | None, RollChain | None] | None]


def finish_room(cave: LevelDraft, room: Room, rng: Rng) -> None:
    """Grow its trees, and leave no spikes in mid-air."""
    for cell, entry, _ in room.marks:
        if entry.role == "tree":
            _grow_tree(cave, room, cell, rng)
    corner = cave.cell(room.x, room.y)
    for y in range(room.height - 1):
        for x in range(room.width):
            cell = corner + cave.cell(x, y)
            if cave.tile(cell) == SPIKES and not cave.is_solid(cell + cave.width):
                cave.cells[cell] = AIR


def _grow_tree(cave: LevelDraft, room: Room, foot: int, rng: Rng) -> None:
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
        if not room.x <= foot % cave.width + side < room.x + room.width:
            continue
        if cave.tile(top + side) == AIR:
            cave.cells[top + side] = LEAVES
        for cell in range(foot + side - cave.width, top + side, -cave.width):
            if cave.tile(cell) == AIR and cave.tile(cell + cave.width) != BRANCH and rng.chance(3, 5):
                cave.cells[cell] = BRANCH


def enrich_rock(cave: LevelDraft, rocks: Rocks, rng: Rng) -> None:
    """Give natural blocks their gold veins and buried things."""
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


def _is_same_rock(cave: LevelDraft, cell: int, rock: int) -> bool:
    return cave.natural[cave.tile(cell)] == rock or cave.tile(cell) == BEDROCK
