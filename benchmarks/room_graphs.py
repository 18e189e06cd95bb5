"""Random planar graphs of rooms, in three families."""

from itertools import combinations
from random import Random

from undercroft import Level
from undercroft.topdown.graphs.planarity import Edge, faces_of

MOST_DOORS = 8


def grid_like(rng: Random, rooms: int, loops: int) -> list[Edge]:
    """Grown on a grid, like the dungeons of a flip-screen game."""
    cells, edges, spare = {(0, 0): 0}, [], []
    while len(cells) < rooms:
        x, y = rng.choice(list(cells))
        dx, dy = rng.choice(((1, 0), (0, 1), (-1, 0), (0, -1)))
        if (x + dx, y + dy) not in cells:
            edges.append((cells[x, y], len(cells)))
            cells[x + dx, y + dy] = len(cells)
    for (x, y), room in cells.items():
        spare += [(room, cells[cell]) for cell in ((x + 1, y), (x, y + 1)) if cell in cells]
    spare = [edge for edge in spare if edge not in edges and edge[::-1] not in edges]
    return edges + rng.sample(spare, min(loops, len(spare)))


def with_hubs(rng: Random, rooms: int, loops: int) -> list[Edge]:
    """A tree with a few busy rooms, and loops of three to six rooms."""
    return _looped(rng, rooms, loops, 5)


def far_flung(rng: Random, rooms: int, loops: int) -> list[Edge]:
    """The same, with loops between any two rooms that can be joined, as stairs and warps make them."""
    return _looped(rng, rooms, loops, rooms)


def _looped(rng: Random, rooms: int, loops: int, longest: int) -> list[Edge]:
    edges: list[Edge] = []
    doors, lines = [0] * rooms, [{0}]
    for room in range(1, rooms):
        free = [each for each in range(room) if doors[each] < MOST_DOORS]
        parent = (
            free[-1] if rng.random() < 0.5 else rng.choices(free, [1 + doors[each] ** 2 for each in free])[0]
        )
        edges.append((parent, room))
        doors[parent] += 1
        doors[room] += 1
        lines.append(lines[parent] | {room})
    pairs = [(a, b) for a, b in combinations(range(rooms), 2) if 2 <= len(lines[a] ^ lines[b]) <= longest]
    rng.shuffle(pairs)
    for a, b in pairs:
        if len(edges) == rooms - 1 + loops:
            break
        if max(doors[a], doors[b]) < MOST_DOORS and faces_of(rooms, [*edges, (a, b)]):
            edges.append((a, b))
            doors[a] += 1
            doors[b] += 1
    return edges


def as_graph(edges: list[Edge]) -> dict[str, object]:
    last = max(map(max, edges))
    return {"entrance": "r0", "exit": f"r{last}", "links": [[f"r{a}", f"r{b}"] for a, b in edges]}


def share_walls(level: Level) -> list[bool]:
    """For each link, whether its rooms have enough wall in common for a door."""
    found = []
    for one, other in ((level.rooms[a], level.rooms[b]) for a, b in level.links):
        across = min(one.x + one.width, other.x + other.width) - max(one.x, other.x)
        down = min(one.y + one.height, other.y + other.height) - max(one.y, other.y)
        found.append(min(across, down) > 0 and max(across, down) >= 3)
    return found


FAMILIES = (grid_like, with_hubs, far_flung)
