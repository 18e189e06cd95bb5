"""Walking distances over a grid."""

from array import array

UNREACHED = -1
#: Marks the outer ring, which spares the flood a check of its place at every step.
RING = -2


class Flood:
    """Steps from a start to each cell, spreading over the tiles that a table of 256 marks as open.

    It can be spread again with a more generous table, as when a door opens. It never enters the outer ring.
    """

    def __init__(self, cells: bytes | bytearray, width: int, start: int, diagonals: bool = True) -> None:
        if width < 1 or len(cells) % width or not 0 <= start < len(cells):
            raise ValueError("the start or the width does not fit the cells")
        self.diagonals = diagonals
        self._lay(bytes(cells), width, start)

    def _lay(self, cells: bytes, width: int, start: int) -> None:
        size = len(cells)
        self.cells = cells
        self.width = width
        self.steps = array("i", [UNREACHED]) * size
        self.order = array("i", [start]) * size
        for index in range(width):
            self.steps[index] = self.steps[size - 1 - index] = RING
        for row in range(size // width):
            self.steps[row * width] = self.steps[row * width + width - 1] = RING
        self.count = 1
        self.steps[start] = 0

    def spread(self, is_open: bytes, limit: int = 2**30) -> None:
        """Go on from every cell reached so far, to at most `limit` steps from the start."""
        if len(is_open) != 256:
            raise ValueError("the table must have an entry for each of the 256 tiles")
        width, cells, table = self.width, self.cells, is_open
        size = len(self.cells)
        done = 0
        while done < self.count:
            here = self.order[done]
            done += 1
            further = self.steps[here] + 1
            if further > limit:
                continue
            for row in range(-1, 2):
                middle = here + row * width
                aside = self.diagonals or row == 0
                for index in range(max(middle - aside, 0), min(middle + aside + 1, size)):
                    if table[cells[index]] and self.steps[index] == UNREACHED:
                        self.steps[index] = further
                        self.order[self.count] = index
                        self.count += 1

    def distance(self, index: int) -> int:
        """Steps to a cell, or -1. They are the fewest possible if the flood was spread only once."""
        return max(self.steps[index], UNREACHED)

    def reaches(self, index: int) -> bool:
        return self.steps[index] > UNREACHED

    def reached(self) -> list[int]:
        """The cells reached, nearest first."""
        return [self.order[position] for position in range(self.count)]
