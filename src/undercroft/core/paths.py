"""Eight-way walking distances over a grid."""

from array import array

UNREACHED = -1


class Flood:
    """Steps from a start to each cell, spreading over the tiles that a table of 256 marks as open.

    It can be spread again with a more generous table, as when a door opens. It never enters the outer ring.
    """

    def __init__(self, cells: bytes | bytearray, width: int, start: int) -> None:
        size = len(cells)
        if width < 1 or size % width or not 0 <= start < size:
            raise ValueError("the start or the width does not fit the cells")
        self.cells = bytes(cells)
        self.width = width
        self.steps = array("i", [UNREACHED]) * size
        self.order = array("i", [start]) * size
        self.count = 1
        self.steps[start] = 0

    def spread(self, is_open: bytes, limit: int = 2**30) -> None:
        """Go on from every cell reached so far, to at most `limit` steps from the start."""
        width = self.width
        last_column, last_row = width - 2, len(self.cells) // width - 2
        done = 0
        while done < self.count:
            here = self.order[done]
            done += 1
            further = self.steps[here] + 1
            if further > limit:
                continue
            y = here // width
            x = here - y * width
            for row in range(max(y - 1, 1), min(y + 1, last_row) + 1):
                for index in range(row * width + max(x - 1, 1), row * width + min(x + 1, last_column) + 1):
                    if self.steps[index] == UNREACHED and is_open[self.cells[index]]:
                        self.steps[index] = further
                        self.order[self.count] = index
                        self.count += 1

    def distance(self, index: int) -> int:
        """Steps to a cell, or -1. They are the fewest possible if the flood was spread only once."""
        return self.steps[index]

    def reaches(self, index: int) -> bool:
        return self.steps[index] != UNREACHED

    def reached(self) -> list[int]:
        """The cells reached, nearest first."""
        return [self.order[position] for position in range(self.count)]
