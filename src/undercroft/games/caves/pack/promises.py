"""Whether a cave room keeps its kind's promise, by the real rules of movement.

The room is painted as the generator would paint it and set in a frame one tile thick. So the prover's
columns and rows, which count from 0, are those of the picture counted from 1.
"""

from collections.abc import Iterator
from itertools import product
from typing import Final

from undercroft.core.rng import Rng
from undercroft.games.caves.generate.content import CaveContent, CaveLevelContent
from undercroft.games.caves.pack.room_files import RoomFile, read_layouts, room_files
from undercroft.games.caves.pack.tables import CaveTables
from undercroft.games.caves.style import CAVES
from undercroft.games.caves.tiles import CAVE_TILES
from undercroft.model.errors import UndercroftError
from undercroft.model.hero import Hero
from undercroft.model.parts import Point
from undercroft.model.proof import Obstacle
from undercroft.packs.diagnostics import Diagnostic, PackError, at_key
from undercroft.packs.pack import Pack, builtin_pack
from undercroft.packs.room_files import sound_layouts
from undercroft.platformer.generate.content import Pool
from undercroft.platformer.generate.draft import LevelDraft
from undercroft.platformer.generate.mending import clear_doorway
from undercroft.platformer.generate.painting import paint_room
from undercroft.platformer.generate.rooms import Floorplan, Room
from undercroft.platformer.generate.rows import Layout
from undercroft.platformer.generate.strides import cells_covered
from undercroft.platformer.ground import lay_terrain
from undercroft.platformer.prove.obstacle import describe
from undercroft.platformer.prove.prover import prove_way

LEFT, RIGHT, TOP, BOTTOM, DOOR = "the left side", "the right side", "the top", "the bottom", "the door"
_ACROSS: Final = ((LEFT, RIGHT), (RIGHT, LEFT))
_DOWN: Final = ((LEFT, BOTTOM), (RIGHT, BOTTOM))
PROMISES: Final = {
    "corridor": _ACROSS,
    "king_hall": _ACROSS,
    "drop": _DOWN,
    "open_drop": (*_DOWN, (TOP, BOTTOM)),
    "landing": ((TOP, LEFT), (TOP, RIGHT)),
    "start": ((DOOR, LEFT), (DOOR, RIGHT)),
    "start_drop": ((DOOR, BOTTOM),),
    "exit_from_side": ((LEFT, DOOR), (RIGHT, DOOR)),
    "exit_from_above": ((TOP, DOOR),),
}
#: The generator paints a room again if its rolls bar the way, so one good painting in so many will do.
PAINTINGS: Final = 24
#: Steps of the body. A level is only kept if the usual moves get through it, so trick jumps earn nothing.
BUDGET: Final = 0

AIR, BEDROCK = CAVE_TILES.id("air"), CAVE_TILES.id("bedrock")
_FOCUS: Final = "the room being checked"


class Bench(CaveLevelContent):
    """What it takes to paint one given layout."""

    def __init__(self, shared: CaveContent, depth: int, tags: frozenset[str], layout: Layout) -> None:
        super().__init__(shared, depth, tags)
        self.layout = layout

    def pool(self, kind: str) -> Pool:
        return Pool((self.layout,), (1,), False) if kind == _FOCUS else super().pool(kind)

    def is_drawn(self) -> bool:
        """Whether no other layout shuts it out."""
        served = [kind for kind, other in self.also_serves.items() if other in self.layout.kind]
        kinds = [*self.layout.kind, *served]
        return any(drawn.name == self.layout.name for kind in kinds for drawn in self.pool(kind).layouts)

    def paint(self, number: int) -> LevelDraft:
        room = Room(1, 1, *self.room_size, kind=_FOCUS)
        cave = LevelDraft(
            Floorplan([[room]], []),
            room.height + 3,
            self.tables.tiles,
            self.tables.kinds,
            self.shared.natural,
        )
        cave.hero = self.tables.hero
        cave.cells[:] = bytes([BEDROCK]) * cave.size
        paint_room(cave, room, self, Rng(number))
        for cell, entry, name in room.marks:
            if name == "web":
                cave.add(name, cell, {})
            if entry.role == "door":
                cave.entrance = door = clear_doorway(cave, self, cell, Rng(number))
                cave.cells[door], cave.cells[door + cave.width] = AIR, BEDROCK
        return cave


def broken_promises(pack: Pack) -> Iterator[Diagnostic]:
    """Rolls and rooms that never come up, rooms that displace built-in ones, and ways that are barred."""
    tables = pack.prepared(CaveTables)
    yield from _idle_rolls(pack, tables)
    files = [RoomFile(path, text, tables) for path, text in pack.own_texts("caves/rooms")]
    content = CaveContent(pack, sound_layouts(room_files(pack)))
    builtin = {layout.name: layout for layout in builtin_pack(CAVES).prepared(read_layouts)}
    for file in files:
        for name, layout in file.layouts.items():
            title = Diagnostic(file.path, file.titles[name], 4, "")
            old = builtin.get(name)
            if (
                old
                and not (pack.layer.replaces or pack.layer.blank)
                and layout.weight
                and not _stands_in(layout, old)
            ):
                taken = f"a built-in {old.kind[0]} of {old.area[0]}"
                yield title._replace(text=f"{name!r} would take the place of {taken}. Rename it.")
            try:
                yield from _layout_problems(content, layout, title)
            except PackError as error:
                yield from error.problems
            except UndercroftError as error:
                yield title._replace(text=f"{name} cannot be painted. {error}")


def _stands_in(new: Layout, old: Layout) -> bool:
    return bool(set(new.kind) & set(old.kind) and set(new.area) & set(old.area))


def _layout_problems(content: CaveContent, layout: Layout, title: Diagnostic) -> Iterator[Diagnostic]:
    tables = content.tables
    forcing = [it.rooms for it in tables.areas.values()] + [it.rooms for it in tables.own_features.values()]
    is_forced = any(layout.name in rooms for rooms in forcing)
    if not is_forced and (not layout.weight or layout.at_most == 0):
        return
    shut_out = False
    for depth, area in tables.area_at.items():
        for theme in layout.area:
            tags = frozenset(layout.when) | ({theme} - tables.areas.keys())
            is_there = theme in tags or theme in tables.lineage(area)
            is_in_range = layout.depths[0] <= depth <= layout.depths[1]
            if is_there and is_in_range and tags <= tables.possible(depth):
                bench = Bench(content, depth, tags, layout)
                if (is_forced and bench.suits(layout)) or bench.is_drawn():
                    yield from _barred_ways(bench)
                    return
                shut_out = True
    why = (
        "exclusive rooms, or those of a feature, shut it out. Add `exclusive: yes`"
        if shut_out
        else "no level has its `area`, `depths` and `when` together. Widen them"
    )
    yield title._replace(text=f"{layout.name} can never be drawn: {why}, or give it `weight: 0`.")


def _idle_rolls(pack: Pack, tables: CaveTables) -> Iterator[Diagnostic]:
    for name in pack.layer.tables.get("caves/spawns.toml", ()):
        roll = tables.rolls[name]
        if roll.areas and not any(
            roll.depths[0] <= depth <= roll.depths[1]
            and set(roll.areas) & set(tables.lineage(area))
            and set(roll.when) <= tables.possible(depth).difference(roll.unless)
            for depth, area in tables.area_at.items()
        ):
            text = "no level has its areas, depths and features together. Widen them, or write areas = []."
            yield at_key("caves/spawns.toml", (name,), text)


def _barred_ways(bench: Bench) -> Iterator[Diagnostic]:
    layout = bench.layout
    for start, goal in dict.fromkeys(way for kind in layout.kind for way in PROMISES.get(kind, ())):
        tried: dict[bytes, list[Obstacle]] = {}
        for number in range(PAINTINGS):
            cave = bench.paint(number)
            if (painting := bytes(cave.cells) + repr(cave.entities).encode()) not in tried:
                if (obstacles := _obstacles(cave, start, goal)) is None:
                    break
                tried[painting] = obstacles
        else:
            yield _problem(layout, start, goal, bench.tables.hero, next(iter(tried.values())))


def _obstacles(cave: LevelDraft, start: str, goal: str) -> list[Obstacle] | None:
    """What stops the player from each way in. None, if he gets through from one."""
    goals = _open_goal(cave, goal)
    webs = [(entity.x, entity.y) for entity in cave.entities]
    obstacles = []
    for place, porch in _ways_in(cave, start):
        cells = bytearray(cave.cells)
        for x, y in porch:
            cells[cave.cell(x, y)] = AIR
        frame = _Frame(cave)
        terrain = lay_terrain(*frame.size, frame.thickened(cells), cave.tiles, map(frame.moved, webs))
        place = frame.moved(place, beyond=start != DOOR)
        ends = [frame.moved(cell, beyond=goal != DOOR) for cell in goals]
        proof = prove_way(terrain, place, ends, goal, BUDGET, hero=cave.hero)
        if proof.status == "finishable":
            return None
        if proof.obstacle:
            obstacles.append(frame.in_picture(proof.obstacle))
    return obstacles


class _Frame:
    """A hero who covers several cells needs a thicker frame to start and end in, with the same openings."""

    def __init__(self, cave: LevelDraft) -> None:
        self.cave = cave
        width, height = cells_covered(cave.hero)
        self.side, self.top = width // 2 * 2, height - 1
        self.size = cave.width + 2 * self.side, cave.height + self.top

    def thickened(self, cells: bytearray) -> bytes:
        width = self.cave.width
        rows = [cells[at : at + width] for at in range(0, len(cells), width)]
        rows = [rows[0]] * self.top + rows
        return b"".join(row[:1] * self.side + row + row[-1:] * self.side for row in rows)

    def moved(self, cell: Point, beyond: bool = False) -> Point:
        """`beyond` takes a cell of the frame's sides so far out that none of him is in the room."""
        x, y = cell
        outwards = ((x == self.cave.width - 1) - (x == 0)) * (self.side // 2) if beyond else 0
        return x + self.side + outwards, y + self.top

    def in_picture(self, obstacle: Obstacle) -> Obstacle:
        stop = obstacle.stop and (obstacle.stop[0] - self.side, obstacle.stop[1] - self.top)
        return obstacle.__replace__(x=obstacle.x - self.side, y=obstacle.y - self.top, stop=stop)


def _edges(cave: LevelDraft, side: str) -> tuple[int, int]:
    """The frame's column on one side, and the room's beside it."""
    return (0, 1) if side == LEFT else (cave.room_width + 1, cave.room_width)


def _open_goal(cave: LevelDraft, goal: str) -> list[Point]:
    if goal == DOOR:
        return [cave.point(cave.entrance)]
    if goal == BOTTOM:
        cells = [(x, cave.room_height + 1) for x in range(1, cave.room_width + 1)]
    else:
        cells = list(product(_edges(cave, goal)[:1], range(1, cave.room_height)))
    for x, y in cells:
        cave.cells[cave.cell(x, y)] = AIR
    return cells


def _ways_in(cave: LevelDraft, start: str) -> Iterator[tuple[Point, list[Point]]]:
    """Where he may come from, each with the cells of the frame to open for him. The lowest is first."""
    if start == DOOR:
        yield cave.point(cave.entrance), []
    elif start == TOP:
        for x in sorted(range(1, cave.room_width + 1), key=lambda x: abs(2 * x - cave.room_width - 1)):
            if not cave.is_solid(cave.cell(x, 1)):
                half = cells_covered(cave.hero)[0] // 2
                yield (x, 0), [(column, 0) for column in range(x - half, x + half + 1)]
    else:
        outside, edge = _edges(cave, start)
        for y in range(cave.room_height - 1, 0, -1):
            solid = [cave.is_solid(cave.cell(edge, row)) for row in range(y, cave.room_height + 1)]
            # He walks in on the room's own floor. Where it has none, a neighbour's may be at any height.
            if not solid[0] and (solid[1] or not any(solid)):
                yield (outside, y), [(outside, above) for above in range(1, y + 1)]


def _problem(
    layout: Layout, start: str, goal: str, hero: Hero | None, obstacles: list[Obstacle]
) -> Diagnostic:
    """It points at the first obstacle's column, in the row where the player stops."""
    reason, column, row = f"{start} is closed", 1, 1
    if obstacles:
        first = obstacles[0]
        reason = describe(first, goal)
        column = min(max(first.x, 1), len(layout.rows[0]))
        row = min(max(first.stop[1] if first.stop else first.y, 1), len(layout.rows))
    fix = f"Open a way {'for this hero' if hero else '(he climbs 2 tiles unaided)'}, or make it `kind: side`."
    text = f"{layout.name} has no way from {start} to {goal}: {reason}. {fix}"
    return Diagnostic(layout.path, layout.lines[row - 1], column, text)
