"""Put into words what stops the player. This is a reading of the map for people, and proves nothing."""

from collections import deque
from collections.abc import Collection

from undercroft.core import motion
from undercroft.core.terrain import Terrain
from undercroft.model.errors import counted
from undercroft.model.parts import Point
from undercroft.prove.caves.jams import jam_blocks

#: In tiles: the highest wall that he can climb, and the deepest drop that he can simply walk off.
HIGHEST_WALL, DEEPEST_DROP = 2, 7
YIELDING = motion.PUSHABLE | motion.FALLING | motion.FRAGILE


def describe_obstacle(
    terrain: Terrain, start: Point, spots: Collection[Point], goals: Collection[Point], goal_name: str
) -> str:
    """How far he gets and what is in his way, given the cells in which he came to rest."""
    if not spots:
        return "he comes to harm before he finds any footing"
    onward = _flight_paths(terrain, goals)
    standing = [
        cell for cell in spots if _is_floor(terrain, cell) or terrain.at(*cell) & motion.LIQUID
    ] or list(spots)
    connected = [cell for cell in standing if cell in onward]
    if not connected:
        x, y = min(
            standing, key=lambda cell: (min(abs(cell[0] - x) + abs(cell[1] - y) for x, y in goals), cell)
        )
        return f"he gets as far as column {x}, row {y}, and {goal_name} is walled off"
    x, y = nearest = min(connected, key=lambda cell: (onward[cell][0], cell))
    ahead = onward[nearest][1]
    if jam_blocks(terrain, start).terrain.at(*ahead) & ~terrain.at(*ahead) & motion.SOLID:
        obstacle = f"a push block jams in the tunnel at column {ahead[0]}"
    else:
        obstacle = _first_obstacle(terrain, nearest, onward, spots, goal_name)
    return f"he gets as far as column {x}, row {y}, and {obstacle}"


def _flight_paths(terrain: Terrain, goals: Collection[Point]) -> dict[Point, tuple[int, Point]]:
    """For each cell from which a bird could reach a goal: how far that is, and the next cell on its way."""
    onward = {goal: (0, goal) for goal in goals if not terrain.at(*goal) & motion.SOLID}
    queue = deque(onward)
    while queue:
        x, y = cell = queue.popleft()
        for near in ((x, y - 1), (x - 1, y), (x + 1, y), (x, y + 1)):
            flags = terrain.at(*near)
            passable = flags & YIELDING or not flags & (motion.SOLID | motion.DEADLY)
            if passable and near[1] < terrain.height and near not in onward:
                onward[near] = onward[cell][0] + 1, cell
                queue.append(near)
    return onward


def _is_floor(terrain: Terrain, cell: Point) -> bool:
    x, y = cell
    clear = not terrain.at(x, y) & (motion.SOLID | motion.DEADLY)
    return clear and bool(terrain.at(x, y + 1) & (motion.SOLID | motion.PLATFORM))


def _first_obstacle(
    terrain: Terrain,
    start: Point,
    onward: dict[Point, tuple[int, Point]],
    spots: Collection[Point],
    goal_name: str,
) -> str:
    """Follow the bird from `start` to the first floor that he never stood on."""
    cell = start
    while onward[cell][0]:
        x, y = cell = onward[cell][1]
        if terrain.at(x, y) & motion.SOLID:
            thing = "push block" if terrain.at(x, y) & motion.PUSHABLE else "loose block"
            return f"the {thing} at column {x}, row {y} is in the way"
        for below in range(y, y + HIGHEST_WALL + 1):
            if terrain.at(x, below) & motion.SOLID:
                break
            if _is_floor(terrain, (x, below)) and (x, below) not in spots:
                return _between(terrain, start, (x, below))
    return f"{goal_name} has no floor to stand on"


def _between(terrain: Terrain, start: Point, end: Point) -> str:
    (x, y), (end_x, end_y) = start, end
    way = 1 if end_x > x else -1
    if y - end_y > HIGHEST_WALL:
        if abs(end_x - x) == 1 and all(
            terrain.at(end_x, row) & motion.SOLID for row in range(end_y + 1, y + 1)
        ):
            return f"the wall at column {end_x} is {counted(y - end_y, 'tile')} high"
        return f"the floor at column {end_x}, row {end_y} is {counted(y - end_y, 'tile')} above him"
    if terrain.at(*end) & motion.SPIKED and end_y > y:
        return f"the drop at column {end_x} ends on spikes"
    if end_y - y > DEEPEST_DROP:
        return f"the drop at column {x if end_x == x else x + way} is {counted(end_y - y, 'tile')} deep"
    columns = range(x + way, end_x, way)
    if not columns:
        return f"he finds no safe way to column {end_x}, row {end_y}"
    lava = any(terrain.at(columns[0], row) & motion.DEADLY for row in range(y, y + DEEPEST_DROP))
    gap = "lava" if lava else "gap"
    width = counted(len(columns), "tile")
    return f"the {gap} from column {min(columns)} to column {max(columns)} is {width} wide"
