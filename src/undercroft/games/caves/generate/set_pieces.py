"""The special levels' changes to a plan of rooms."""

from itertools import pairwise, takewhile
from operator import attrgetter
from typing import Final, TypeAlias

from undercroft.core.rng import Rng
from undercroft.platformer.generate.rooms import Floorplan, Room, room_row

Grid: TypeAlias = list[list[Room]]

LONGEST_SHIP: Final = 4


def dig_sacrifice_pit(grid: Grid, start: int, rng: Rng) -> None:
    """Reserve a whole column other than the start's, before the path is walked."""
    column = rng.pick([column for column in range(len(grid[0])) if column != start])
    _line([row[column] for row in grid], "sacrifice_pit", "pit_top", "pit_shaft", "pit_bottom")


def raise_statue(grid: Grid, rng: Rng) -> None:
    rng.pick([room for room in grid[-2] if room.role != "sacrifice_pit"]).become("statue", "statue")


def flood(plan: Floorplan, rng: Rng) -> None:
    """Turn the last row into the top of a lake, and add a row for its bed."""
    top, exit_room = plan.grid[-1], plan.path[-1]
    open_above = [max(pair, key=attrgetter("y")) for pair in pairwise(plan.path) if pair[0].y != pair[1].y]
    for room in top:
        if room.role in ("start", "exit"):
            room.kind = "lake_exit"
        else:
            room.become("lake", "open_lake" if room in open_above else "lake")
    bed = room_row(len(top), top[0].y + top[0].height, (top[0].width, top[0].height), "lake_bed")
    rng.pick([room for room in bed if room.x != exit_room.x]).become("megamouth", "megamouth")
    plan.grid.append(bed)


def raise_moai(grid: Grid, rng: Rng) -> None:
    rng.pick(rng.pick(grid[1:-1])).become("moai", "moai")


def land_ship(grid: Grid, rng: Rng) -> None:
    row = rng.pick(grid[1:-1])
    length = rng.between(2, min(LONGEST_SHIP, len(row)))
    _line(row[-length:], "alien_ship", "ship_bow", "ship_middle", "ship_stern")


def snake_pit_sites(grid: Grid) -> Grid:
    """Each run of three stacked side rooms, in reading order. One from the top row may take a fourth."""
    sites = []
    for top in range(len(grid) - 2):
        for column in range(len(grid[0])):
            rooms = (row[column] for row in grid[top : top + 3 if top else 4])
            stack = list(takewhile(lambda room: room.role == "side", rooms))
            if len(stack) >= 3:
                sites.append(stack)
    return sites


def dig_snake_pit(site: list[Room]) -> None:
    _line(site, "snake_pit", "drop", "snake_shaft", "snake_den")


def crown_yeti_king(grid: Grid, rng: Rng) -> None:
    """One corridor may be the king's hall. Its chance rises evenly from a tenth at the top to certain."""
    lowest = len(grid) - 1
    for depth, row in enumerate(grid):
        for room in row:
            if room.kind == "corridor" and rng.chance(lowest + 9 * depth, 10 * lowest):
                room.kind = "king_hall"
                return


def _line(rooms: list[Room], role: str, first: str, middle: str, last: str) -> None:
    for room in rooms:
        room.become(role, middle)
    rooms[0].kind, rooms[-1].kind = first, last
