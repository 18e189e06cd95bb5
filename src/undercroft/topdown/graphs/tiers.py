"""A first layout that any planar graph has, though a tall and loose one: tiers, with ways that run down.

Every room but the first is linked to one above it, and every room but the last to one below. Then the ways
that come into a room are side by side among all that run down, and those that leave it take their place.
"""

from undercroft.core.grid import Point
from undercroft.topdown.graphs.planarity import Edge, faces_of, top_to_bottom
from undercroft.topdown.graphs.sizes import WALLS, Door, move, spaced_doors
from undercroft.topdown.rooms.room import Room


def in_tiers(rooms: list[Room], edges: list[Edge]) -> list[list[Point]]:
    """Move the rooms, which have their sizes and doors enough. Gives the corners of each way."""
    #: The corners of each way so far, from its upper room's door.
    corners: dict[Edge, list[Point]] = {}
    real, y = {*edges, *(edge[::-1] for edge in edges)}, 0
    for tier in _tiers(len(rooms), edges):
        sockets = [
            _Socket(
                None if room is None else rooms[room], *([it for it in part if it in real] for part in ends)
            )
            for room, *ends in tier
        ]
        sockets = [socket for socket in sockets if socket.ins or socket.outs]
        x = -sum(socket.width + 1 for socket in sockets) // 2
        for socket in sockets:
            socket.x, x = x, x + socket.width + 1
        ports = {edge: socket.x + path[-1][0] for socket in sockets for edge, path in socket.ins.items()}
        y = _shift_ways([corners[edge] for edge in ports], list(ports.values()), y)
        for socket in sockets:
            socket.join(corners, y)
        y += max(socket.height for socket in sockets) + 1
    return [corners.get(edge) or corners[edge[1], edge[0]][::-1] for edge in edges]


def _tiers(count: int, edges: list[Edge]) -> list[list[tuple[int | None, list[Edge], list[Edge]]]]:
    """From left to right in each tier: a room with the links that come in and leave, or a link that passes.

    The links include those that `faces_of` adds.
    """
    faces = faces_of(count, edges) or []
    #: At a room, the neighbour that is next anticlockwise from another.
    turn = {(face[at - 1], face[at - 2]): face[at] for face in faces for at in range(len(face))}
    first, last = max(faces, key=len)[:2]
    order = top_to_bottom(count, list(turn), first, last)
    above = [
        {other for one, other in turn if one == room and order[other] < order[room]} for room in range(count)
    ]

    def leaving(room: int, start: int) -> list[Edge]:
        found: list[Edge] = []
        while start not in above[room] and (room, start) not in found:
            found.append((room, start))
            start = turn[room, start]
        return found

    running = leaving(first, last)
    tiers: list[list[tuple[int | None, list[Edge], list[Edge]]]] = [[(first, [], running)]]
    while running:
        tier: list[tuple[int | None, list[Edge], list[Edge]]] = []
        while running:
            source, room = running[0]
            ins = running[: len(above[room])]
            if [end for _, end in ins] == [room] * len(above[room]):
                tier.append((room, ins, leaving(room, turn[room, source])))
            else:
                tier.append((None, running[:1], running[:1]))
            running = running[len(tier[-1][1]) :]
        tiers.append(tier)
        running = [edge for _, _, outs in tier for edge in outs]
    return tiers


class _Socket:
    """A room, and paths from its doors that end upward for the ways that come in, and downward for those that
    leave, both from left to right. Cells are counted from its own top left. With no room, a way just passes.
    """

    def __init__(self, room: Room | None, ins: list[Edge], outs: list[Edge]) -> None:
        self.room, self.x, self.corner = room, 0, (0, 0)
        self.ins, self.outs = {edge: [(0, 0)] for edge in ins}, {edge: [(0, 0)] for edge in outs}
        self.width = self.height = 1
        if room is not None:
            doors, count = spaced_doors(room), len(ins) + len(outs)
            paths = _paths(
                room, [doors[(2 * at + 1) * len(doors) // (2 * count)] for at in range(count)], len(ins)
            )
            xs, ys = zip(*room.corners(), *(cell for path in paths for cell in path), strict=True)
            left, top = min(xs), min(ys)
            paths = [[(x - left, y - top) for x, y in path] for path in paths]
            self.ins = dict(zip(ins, paths[: len(ins)][::-1], strict=True))
            self.outs = dict(zip(outs, paths[len(ins) :], strict=True))
            self.corner = room.left - left, room.top - top
            self.width, self.height = max(xs) - left + 1, max(ys) - top + 1

    def join(self, corners: dict[Edge, list[Point]], top: int) -> None:
        if (room := self.room) is None:
            return
        move(room, self.x + self.corner[0] - room.left, top + self.corner[1] - room.top)
        for edge, path in (*((edge, path[::-1]) for edge, path in self.ins.items()), *self.outs.items()):
            corners.setdefault(edge, []).extend((x + self.x, y + top) for x, y in path)


def _paths(room: Room, doors: list[Door], ins: int) -> list[list[Point]]:
    """The corners of a path from each door, round the room and outside those from nearer doors. The first
    few go to the top, clockwise, and the rest to the bottom.
    """
    walls = [WALLS.index(door.wall) for door in doors]
    paths = []
    for at, (door, wall) in enumerate(zip(doors, walls, strict=True)):
        if at < ins:
            inner, passed = sum(each > 0 for each in walls[:at]), range(wall, 1, -1)
        elif wall < 3:
            inner, passed = sum(each < 2 for each in walls[at + 1 :]), range(1, 2 - wall)
        else:
            inner, passed = sum(each > (0 if 3 in walls[:ins] else 2) for each in walls[:at]), range(0)
        ring = room.inset(-1 - 2 * inner)
        # The corner before each wall.
        turns = {1: (ring.left, ring.top), 2: (ring.left, ring.bottom), 3: (ring.right, ring.bottom)}
        (x, y), (dx, dy) = door
        out = 1 if wall == (0 if at < ins else 2) else 1 + 2 * inner
        paths.append([door.cell, (x + dx * out, y + dy * out), *(turns[each] for each in passed)])
    return paths


def _shift_ways(ways: list[list[Point]], ports: list[int], top: int) -> int:
    """Lead each way across to its port, below those that it would cut. Gives the first row that is left."""
    starts, rows = [way[-1][0] for way in ways], [top] * len(ways)
    for at in reversed(range(len(ways) - 1)):
        if ports[at] + 1 >= starts[at + 1]:
            rows[at] = rows[at + 1] + 2
    for at in range(1, len(ways)):
        if ports[at] - 1 <= starts[at - 1]:
            rows[at] = rows[at - 1] + 2
    for way, start, port, row in zip(ways, starts, ports, rows, strict=True):
        way += [(start, row), (port, row)]
    return max(rows, default=top) + 2
