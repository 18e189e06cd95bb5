"""Where liquid lies when it is poured in at a cell."""

from typing import Final

from undercroft.games.caves.editor.model.shapes import CellBox, region
from undercroft.model.level import Level
from undercroft.model.parts import Point

#: A bank that steps back by more cells than this, on the two sides together, is the ground beside the basin.
WIDEST_STEP: Final = 4


def basin(level: Level, inside: CellBox, start: Point) -> set[Point]:
    """The open cells that it covers. It runs downhill, and then rises a row at a time as far as the rim.

    Up to the row where it was poured, it also rises over any shelf or ridge that does not let it drain.
    """
    solid, width = level.cells.translate(level.tileset.table("solid")), level.width

    def is_open(point: Point) -> bool:
        return inside.holds(point) and not solid[point[1] * width + point[0]]

    x, bottom = start
    while True:
        surface = region((x, bottom), lambda it: it[1] == bottom and is_open(it))  # noqa: B023 - used at once
        holes = [column for column, _ in surface if is_open((column, bottom + 1))]
        if not holes:
            break
        x, bottom = min(holes, key=lambda column: (abs(column - start[0]), column)), bottom + 1

    filled = set(surface)
    for row in reversed(range(inside.top, bottom)):
        gained: set[Point] = set()
        for column, _ in surface:
            if (column, row) not in gained:
                gained |= region((column, row), lambda it: it[1] >= row and it not in filled and is_open(it))  # noqa: B023
        risen, lowest = {it for it in gained if it[1] == row}, max((y for _, y in gained), default=row)
        if row < start[1]:
            overflows = (
                lowest > row or len(risen) > len(surface) + WIDEST_STEP or len(risen) == inside.size[0]
            )
        else:
            overflows = lowest > bottom or len(surface) < len(risen) == inside.size[0]
        if overflows or not risen:
            break
        filled, surface = filled | gained, risen
    return filled
