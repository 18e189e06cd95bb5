"""Taking the slack out of a loose layout along each axis in turn, with nothing passing anything else.

Rooms and the stretches of ways that lie across the axis are moved. The stretches along it shrink to fit.
"""

from itertools import combinations, groupby
from typing import Final, NamedTuple

from undercroft.core.grid import Point
from undercroft.topdown.graphs.planarity import Edge
from undercroft.topdown.graphs.router import RIM, Router
from undercroft.topdown.graphs.sizes import move
from undercroft.topdown.rooms.room import Room

PASSES: Final = 8


class _Piece(NamedTuple):
    #: Its first and last cell along the axis, and then across it.
    first: int
    last: int
    low: int
    high: int
    is_way: bool


def tightened(rooms: list[Room], edges: list[Edge], corners: list[list[Point]]) -> Router:
    """`corners` are those of each link's way."""
    router = _straightened(rooms, edges, corners)
    for number in range(PASSES):
        router = _straightened(rooms, edges, _take_up_slack(rooms, edges, router.points(), 1 - number % 2))
    return router


def _straightened(rooms: list[Room], edges: list[Edge], corners: list[list[Point]]) -> Router:
    outlines = (*corners, *(room.corners() for room in rooms))
    xs, ys = zip(*(cell for cells in outlines for cell in cells), strict=True)
    dx, dy = RIM - min(xs), RIM - min(ys)
    for room in rooms:
        move(room, dx, dy)
    router = Router(rooms, edges, (max(xs) + dx + RIM, max(ys) + dy + RIM))
    for link, way in enumerate(corners):
        router.lay_through(link, [(y + dy) * router.width + x + dx for x, y in way])
    for _ in range(2):
        router.straighten()
    return router


def _take_up_slack(
    rooms: list[Room], edges: list[Edge], ways: list[list[Point]], axis: int
) -> list[list[Point]]:
    """Move the rooms. Gives the corners of each way."""
    spans = [((room.left, room.right), (room.top, room.bottom)) for room in rooms]
    pieces = [_Piece(*span[axis], *span[1 - axis], False) for span in spans]
    #: Pairs of pieces that move as one; and for each way, its corners, each with its piece.
    ties: list[Edge] = []
    corners: list[list[tuple[Point, int]]] = []
    for (one, other), way in zip(edges, ways, strict=True):
        corners.append([])
        for place, cells in groupby(way, key=lambda cell: cell[axis]):
            run = list(cells)
            if len(run) > 1 or run[0] in (way[0], way[-1]):
                corners[-1] += [(run[0], len(pieces)), (run[-1], len(pieces))]
                low, high = sorted((run[0][1 - axis], run[-1][1 - axis]))
                pieces.append(_Piece(place, place, low, high, True))
        ties += [(one, corners[-1][0][1]), (other, corners[-1][-1][1])]
    shifts = _shifts(pieces, ties)
    for room, shift in zip(rooms, shifts, strict=False):
        move(room, shift * (1 - axis), shift * axis)
    return [[(x + shifts[it] * (1 - axis), y + shifts[it] * axis) for (x, y), it in way] for way in corners]


def _shifts(pieces: list[_Piece], ties: list[Edge]) -> list[int]:
    """Half way between where each is if all are pressed to one end, and where if to the other."""
    #: The second of two pieces may come so much nearer to the first.
    slacks = [(one, other, 0) for tie in ties for one, other in (tie, tie[::-1])]
    for (near, one), (far, other) in combinations(sorted((it, at) for at, it in enumerate(pieces)), 2):
        apart = near.is_way + far.is_way
        if near.last <= far.first and near.low - far.high < apart > far.low - near.high:
            slacks.append((one, other, max(0, far.first - near.last - apart)))
    start, end = min(it.first for it in pieces), max(it.last for it in pieces)
    back = _furthest([it.first - start for it in pieces], slacks)
    on = _furthest([end - it.last for it in pieces], [(other, one, it) for one, other, it in slacks[::-1]])
    return [(ahead - behind) // 2 for ahead, behind in zip(on, back, strict=True)]


def _furthest(moves: list[int], slacks: list[tuple[int, int, int]]) -> list[int]:
    is_settled = False
    while not is_settled:
        is_settled = True
        for one, other, slack in slacks:
            if moves[other] > moves[one] + slack:
                moves[other], is_settled = moves[one] + slack, False
    return moves
