"""The walk from the top row of rooms to the bottom one."""

from typing import Final

from undercroft.core.rng import Rng
from undercroft.platformer.generate.rooms import Room

#: A path room's role and kind of layout, by whether it is entered from above and is left downwards.
_ON_THE_WAY: Final = {
    (False, False): ("corridor", "corridor"),
    (False, True): ("drop", "drop"),
    (True, False): ("landing", "landing"),
    (True, True): ("drop", "open_drop"),
}


def walk(grid: list[list[Room]], column: int, rng: Rng) -> list[Room]:
    """Walk from a column of the top row through rooms that are still side rooms, and give each its role."""
    path: list[Room] = []
    last = len(grid[0]) - 1
    for row in grid:
        while True:
            row[column].role = "corridor"
            path.append(row[column])
            free = [
                side for side in (column - 1, column + 1) if 0 <= side <= last and row[side].role == "side"
            ]
            if not free or rng.one_in(3 if column in (0, last) else 5):
                break
            column = rng.pick(free)
    assign_roles(path)
    return path


def assign_roles(path: list[Room]) -> None:
    for before, room, after in zip(path, path[1:], path[2:], strict=False):
        room.become(*_ON_THE_WAY[before.y < room.y, room.y < after.y])
    path[0].become("start", "start_drop" if path[0].y < path[1].y else "start")
    path[-1].become("exit", "exit_from_above" if path[-2].y < path[-1].y else "exit_from_side")
