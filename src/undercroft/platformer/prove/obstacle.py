"""What stops the player, as data and in words. This is a reading of the map, and proves nothing."""

import struct
from collections.abc import Sequence
from functools import reduce
from operator import and_, or_
from typing import Final, NamedTuple

from msgspec import structs

from undercroft.model.errors import counted
from undercroft.model.parts import TILE, WHOLE_ROW, WHOLE_SHAPE, Point
from undercroft.model.proof import Obstacle
from undercroft.platformer.body import Body
from undercroft.platformer.flags import DEADLY, GOAL, LIQUID, PLATFORM, PUSHABLE, SHAPED, SOLID, SPIKED
from undercroft.platformer.ground import cells_marked
from undercroft.platformer.hero_body import HeroBody
from undercroft.platformer.motion import UNIT
from undercroft.platformer.physics import SLOPE_STEP
from undercroft.platformer.prove.jams import jam_blocks
from undercroft.platformer.prove.marks import cells_with, firm_cells
from undercroft.platformer.prove.moves import HIGHEST_WALL, SAFE_DROP, WIDEST_GAP
from undercroft.platformer.prove.plain_map import NO_WAY, Distances, plain_map, too_tight
from undercroft.platformer.terrain import Terrain

#: By kind of obstacle. `last` is its last column, and `tiles` its size.
WORDS: Final = {
    "wall": "the wall at column {x} is {tiles} high",
    "height": "the floor at column {x}, row {y} is {tiles} above him",
    "gap": "the gap from column {x} to column {last} is {tiles} wide",
    "lava": "the lava from column {x} to column {last} is {tiles} wide",
    "hazard": "the hazard from column {x} to column {last} is {tiles} wide",
    "water": "the water from column {x} to column {last} is {tiles} wide, and he cannot swim",
    "high_goal": "{goal} is {tiles} above him",
    "narrow": "he is too big for the way at column {x}, row {y}",
    "drop": "the drop at column {x} is {tiles} deep",
    "spikes": "the drop at column {x} ends on spikes",
    "push_block": "the push block at column {x}, row {y} is in the way",
    "loose_block": "the loose block at column {x}, row {y} is in the way",
    "jam": "a push block jams in the tunnel at column {x}",
    "walled_off": "{goal} is walled off at column {x}, row {y}",
    "no_floor": "{goal} has no floor to stand on",
    "no_footing": "he comes to harm before he finds any footing",
    "no_safe_way": "he finds no safe way to column {x}, row {y}",
}


def describe(obstacle: Obstacle, goal_name: str) -> str:
    """How far he gets, and what is in his way."""
    x, size = obstacle.x, obstacle.size
    words = WORDS[obstacle.kind].format(
        x=x, y=obstacle.y, last=x + size - 1, tiles=counted(size, "tile"), goal=goal_name
    )
    if obstacle.stop is None:
        return words
    return f"he gets as far as column {obstacle.stop[0]}, row {obstacle.stop[1]}, and {words}"


class _Limits(NamedTuple):
    """In tiles: the highest wall, widest gap and deepest drop that he manages, and what his box needs."""

    wall: int = HIGHEST_WALL
    gap: int = WIDEST_GAP
    drop: int = SAFE_DROP
    #: How far below his way a floor is still a part of it.
    below: int = HIGHEST_WALL
    columns: int = 1
    rows: int = 1
    #: The flags of the cells that kill him.
    lethal: int = DEADLY


def _limits_of(body: Body) -> _Limits:
    if not isinstance(body, HeroBody):
        return _Limits()
    physics = body.physics
    jumps = 1 + physics.air_jumps
    steps = jumps * 2 * (physics.apex - physics.jump) + physics.coyote_steps
    return _Limits(
        wall=(jumps * physics.rise_from(physics.jump) + physics.ledge_grab * physics.height) // TILE,
        gap=(steps * physics.air_speed // UNIT + physics.dash + physics.width) // TILE,
        drop=physics.safe_fall // TILE,
        below=physics.safe_fall // TILE,
        columns=-(-physics.width // TILE),
        rows=-(-physics.height // TILE),
        lethal=DEADLY if physics.swims else DEADLY | LIQUID,
    )


def find_obstacle(
    terrain: Terrain, body: Body, start: Point, spots: bytes, goals: Sequence[Point]
) -> Obstacle:
    """`spots` has a 1 for each cell in which he came to rest."""
    if 1 not in spots:
        is_too_big = not (body.fits(terrain, body.x, body.y) or terrain.at(*start) & SOLID)
        kind = "narrow" if is_too_big and isinstance(body, HeroBody) else "no_footing"
        return Obstacle(kind=kind, x=start[0], y=start[1])
    limits = _limits_of(body)
    obstacle = _read(terrain, limits, start, spots, goals)
    # A plain map leaves out what is thin, since he can often pass beside it. So that is a second reading.
    thin = _thin_cells(terrain)
    if any(_lies_across(cell, shape, obstacle) for cell, shape in thin.items()):
        thick, rests, ends = _thickened(terrain, thin, spots, goals)
        second = _read(thick, limits, start, rests, ends) if 1 in rests else obstacle
        if obstacle.kind == "no_safe_way" or (second.x, second.y) in thin:
            return second
    return obstacle


class _Thin(NamedTuple):
    """A solid part-tile that runs right through its cell, and the first and last of its columns or rows."""

    is_upright: bool
    first: int
    last: int


def _thin_cells(terrain: Terrain) -> dict[Point, _Thin]:
    places = cells_marked(cells_with(terrain, SHAPED | SOLID), terrain.width) if terrain.shapes else ()
    tiles = {(x, y): terrain.cells[y * terrain.width + x] for x, y in places}
    shapes = {
        tile: _thin(struct.unpack_from("<16H", terrain.shapes, 32 * tile)) for tile in {*tiles.values()}
    }
    return {cell: shape for cell, tile in tiles.items() if (shape := shapes[tile])}


def _thin(rows: Sequence[int]) -> _Thin | None:
    """A slope is none: it has no sheer face, and most of it is outside the rows that it fills."""
    filled, columns = sum(row.bit_count() for row in rows), reduce(and_, rows)
    beside = (columns << 1 | columns >> 1) & WHOLE_ROW & ~columns
    if any(beside >> x & 1 and sum(row >> x & 1 for row in rows) < TILE - SLOPE_STEP for x in range(TILE)):
        return _Thin(True, (columns & -columns).bit_length() - 1, columns.bit_length() - 1)
    whole = [y for y, row in enumerate(rows) if row == WHOLE_ROW]
    return _Thin(False, whole[0], whole[-1]) if 2 * TILE * len(whole) > filled else None


def _lies_across(cell: Point, shape: _Thin, obstacle: Obstacle) -> bool:
    """Whether it is between where he stops and what is blamed."""
    (x, y), (stop_x, stop_y) = cell, obstacle.stop or cell
    is_wide = obstacle.kind in ("gap", "lava", "hazard", "water")
    columns = stop_x, obstacle.x, obstacle.x + (obstacle.size - 1) * is_wide
    is_within = min(columns) <= x <= max(columns) and min(stop_y, obstacle.y) <= y <= max(stop_y, obstacle.y)
    return is_within and (shape.is_upright or not is_wide)


def _thickened(
    terrain: Terrain, thin: dict[Point, _Thin], spots: bytes, goals: Sequence[Point]
) -> tuple[Terrain, bytes, list[Point]]:
    """With these cells whole, and his rests and the goals moved out of them, each to its own side."""
    thick, rests, width = terrain.copy(), bytearray(spots), terrain.width
    ends = [cell for cell in goals if cell not in thin]
    for (x, y), shape in thin.items():
        if rests[y * width + x] and not shape.is_upright:
            if shape.first < TILE - 1 - shape.last and not (y and rests[(y - 1) * width + x]):
                continue  # It is his ceiling.
            rests[max(0, y - 1) * width + x] = 1
        rests[y * width + x] = 0
        thick.remove(x, y, SHAPED)
    for x, y in thin.keys() & set(goals):
        shape, rows = thin[x, y], terrain.goal_parts.get(y * width + x, WHOLE_SHAPE)
        lines = reduce(or_, rows) if shape.is_upright else sum(1 << at for at, row in enumerate(rows) if row)
        for way, part in ((-1, lines & (1 << shape.first) - 1), (1, lines >> shape.last + 1)):
            column, row = (x + way, y) if shape.is_upright else (x, y + way)
            if (
                part
                and 0 <= column < width
                and 0 <= row < terrain.height
                and not thick.at(column, row) & SOLID
            ):
                thick.add_goal(column, row)
                ends.append((column, row))
    return thick, bytes(rests), sorted(ends or goals)


def _read(terrain: Terrain, limits: _Limits, start: Point, spots: bytes, goals: Sequence[Point]) -> Obstacle:
    width = terrain.width
    sky = limits.rows if terrain.open_top else 0

    def read_from(first: int) -> Obstacle:
        def back(x: int, y: int) -> Point:
            return (x + first) % width, max(0, y - sky)

        origin, *ends = [((x - first) % width, y + sky) for x, y in (start, *goals)]
        found = _Reading(*plain_map(terrain, spots, sky, first), limits, terrain.touch_kills).find(
            origin, ends
        )
        x, y = back(found.x, found.y)
        return structs.replace(found, x=x, y=y, stop=found.stop and back(*found.stop))

    obstacle = read_from(0)
    # Where the sides join, there may be a way round what walls him off.
    return read_from(obstacle.x) if terrain.wrap and obstacle.kind == "walled_off" else obstacle


class _Reading:
    def __init__(self, terrain: Terrain, spots: bytes, limits: _Limits, has_hazards: bool) -> None:
        self._terrain, self._spots, self._limits, self._has_hazards = terrain, spots, limits, has_hazards
        firm = firm_cells(terrain)
        lethal = [cells_with(terrain, flag, SOLID) for flag in (DEADLY, LIQUID) if flag & limits.lethal]
        #: The cells that not even a bird gets through, and those that are no more than too small for him.
        self._barriers = bytes(map(max, firm, *lethal))
        self._tight = too_tight(firm, terrain.width, limits.columns, limits.rows)

    def find(self, start: Point, goals: Sequence[Point]) -> Obstacle:
        terrain, width = self._terrain, self._terrain.width
        rests = list(cells_marked(self._spots, width))
        standing = [cell for cell in rests if self._is_floor(*cell) or terrain.at(*cell) & LIQUID] or rests
        flight = Distances(terrain, goals, bytes(map(max, self._barriers, self._tight)))
        if not (stop := _nearest(standing, flight)):
            return self._cut_off(standing, goals)
        x, y = next(flight.path(stop), stop)
        if jam_blocks(terrain, start).terrain.at(x, y) & ~terrain.at(x, y) & SOLID:
            return Obstacle(kind="jam", x=x, y=y, stop=stop)
        return self._first_obstacle(stop, flight)

    def _cut_off(self, standing: list[Point], goals: Sequence[Point]) -> Obstacle:
        """Not even a bird of his size gets to the goal."""
        terrain = self._terrain
        if self._limits.columns * self._limits.rows > 1:
            small = Distances(terrain, goals, self._barriers)
            if stop := _nearest(standing, small):
                tight = (cell for cell in small.path(stop) if self._tight[cell[1] * terrain.width + cell[0]])
                x, y = next(tight, stop)
                return Obstacle(kind="narrow", x=x, y=y, stop=stop)
        straight = Distances(terrain, goals, bytes(len(self._spots)))
        stop = _nearest(standing, straight) or standing[0]
        barriers = (cell for cell in straight.path(stop) if terrain.at(*cell) & (SOLID | self._limits.lethal))
        x, y = next(barriers, stop)
        return Obstacle(kind="walled_off", x=x, y=y, stop=stop)

    def _is_floor(self, x: int, y: int) -> bool:
        terrain = self._terrain
        if terrain.at(x, y) & (SOLID | self._limits.lethal) or y >= terrain.height:
            return False
        under = terrain.at(x, y + 1)
        burns = under & (SOLID | DEADLY) == SOLID | DEADLY
        return bool(under & (SOLID | PLATFORM)) and not burns and not self._tight[y * terrain.width + x]

    def _first_obstacle(self, stop: Point, flight: Distances) -> Obstacle:
        """Follow a bird from `stop` to the first floor that he never stood on."""
        terrain = self._terrain
        x, y = stop
        column = x
        for x, y in flight.path(stop):
            if terrain.at(x, y) & SOLID:
                kind = "push_block" if terrain.at(x, y) & PUSHABLE else "loose_block"
                return Obstacle(kind=kind, x=x, y=y, stop=stop)
            # The bird may have risen early for something farther on, so look down as far as his own level.
            lowest = max(y, stop[1] if x != column else y) + self._limits.below
            column = x
            for below in range(y, min(lowest + 1, terrain.height)):
                if terrain.at(x, below) & SOLID:
                    break
                if self._is_floor(x, below) and not self._spots[below * terrain.width + x]:
                    return self._between(stop, (x, below))
        if self._is_floor(x, y):
            return Obstacle(kind="no_safe_way", x=x, y=y, stop=stop)
        if not terrain.at(x, y) & GOAL:
            return Obstacle(kind="no_floor", x=x, y=y, stop=stop)
        if stop[1] - y > self._limits.wall and abs(x - stop[0]) <= self._limits.gap:
            return Obstacle(kind="high_goal", x=x, y=y, size=stop[1] - y, stop=stop)
        return self._between(stop, (x, y))

    def _between(self, stop: Point, end: Point) -> Obstacle:
        terrain, limits = self._terrain, self._limits
        (x, y), (end_x, end_y) = stop, end
        way = 1 if end_x > x else -1
        columns = range(x + way, end_x, way)
        if y - end_y > limits.wall and (len(columns) <= limits.gap or self._is_floor(columns[0], y)):
            face = range(end_y + 1, y + 1)
            if abs(end_x - x) == 1 and all(terrain.at(end_x, row) & SOLID for row in face):
                return Obstacle(kind="wall", x=end_x, y=end_y + 1, size=len(face), stop=stop)
            return Obstacle(kind="height", x=end_x, y=end_y, size=y - end_y, stop=stop)
        if terrain.at(*end) & SPIKED and end_y > y:
            return Obstacle(kind="spikes", x=end_x, y=end_y, stop=stop)
        if end_y - y > limits.drop:
            return Obstacle(kind="drop", x=x if end_x == x else x + way, y=y + 1, size=end_y - y, stop=stop)
        if not columns:
            return Obstacle(kind="no_safe_way", x=end_x, y=end_y, stop=stop)
        row = min(y + 1, terrain.height - 1)
        return Obstacle(
            kind=self._filling(columns[0], y), x=min(columns), y=row, size=len(columns), stop=stop
        )

    def _filling(self, x: int, y: int) -> str:
        """The kind of a gap, by what would kill him in it."""
        for row in range(y, y + SAFE_DROP):
            if (found := self._terrain.at(x, row)) & DEADLY:
                return "hazard" if self._has_hazards and not found & LIQUID else "lava"
            if found & self._limits.lethal:
                return "water"
        return "gap"


def _nearest(cells: list[Point], distances: Distances) -> Point | None:
    connected = (cell for cell in cells if distances.of(cell) != NO_WAY)
    return min(connected, key=lambda cell: (distances.of(cell), cell), default=None)
