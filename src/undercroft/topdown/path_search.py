"""Breadth-first searches of one barrier map, each at the cost of the cells that it visits and no more."""

from array import array

UNSEEN = -1
#: Seen from a cell beside it, but not entered.
BARRED = -2

#: In a map of marks: a cell that is sought, and one that is sought even if its barrier is shut.
SOUGHT = 1
FORCED = 2


def entry_bit(dx: int, dy: int) -> int:
    """The bit of a step, in a map of entries."""
    place = 3 * dy + dx + 4
    return 1 << place - (place > 4)


def plain_entries(width: int, height: int, diagonals: bool = True, with_ring: bool = False) -> bytes:
    """For each cell, a bit for each step that may enter it. None leads round from one side to the other."""
    steps = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if (dx or dy) and (diagonals or not dx * dy)]
    row = bytearray([sum([entry_bit(dx, dy) for dx, dy in steps])]) * width
    if not with_ring:
        row[0] = row[-1] = 0
        return (bytes(width) + bytes(row) * (height - 2) + bytes(width))[: width * height]
    row[0] &= ~sum([entry_bit(1, dy) for dy in (-1, 0, 1)])
    row[-1] &= ~sum([entry_bit(-1, dy) for dy in (-1, 0, 1)])
    return bytes(row) * height


class PathSearch:
    """It reads the barriers and the entries as they stand at each call. It may start on any cell.

    A table has an entry for each of the 256 barriers that there could be, and marks have one for each cell.
    """

    def __init__(self, barriers: bytes | bytearray, width: int, entries: bytes | bytearray) -> None:
        size = len(barriers)
        if width < 1 or not size or size % width or len(entries) != size:
            raise ValueError("the width or the entries do not fit the cells")
        self.barriers = barriers
        self.width = width
        self.size = size
        self.steps = array("i", [UNSEEN]) * size
        self.order = array("i", [0]) * size
        #: How many cells have been seen since the search was last cleared.
        self.count = 0
        #: A 1 for each cell that `extend` has ever entered, rewound or not.
        self.entered = bytearray(size)
        self.ever = self.entered
        self.entries = entries

    def nearest(self, start: int, is_open: bytes, marks: bytes | bytearray) -> list[int]:
        """Clear the search, and find the marked cells that are the fewest steps away."""
        self.rewind(0)
        return self._spread(start, is_open, marks, True)

    def extend(self, start: int, is_open: bytes, marks: bytes | bytearray) -> list[int]:
        """Enter a cell and go on from it. Gives the marked cells that are newly entered or newly barred.

        A cell that was barred is entered only as a `start`.
        """
        return self._spread(start, is_open, marks, False)

    def _spread(self, start: int, is_open: bytes, marks: bytes | bytearray, stops: bool) -> list[int]:
        if len(is_open) != 256 or len(marks) != self.size or not 0 <= start < self.size:
            raise ValueError("the start, the table or the marks do not fit the cells")
        width, size, table, marked = self.width, self.size, is_open, marks
        found, forced = [], FORCED
        if self.steps[start] == UNSEEN:
            self.order[self.count] = start
            self.count += 1
            if marked[start]:
                found.append(start)
        self.steps[start] = 0
        here, done = start, self.count
        # Once a marked cell is found, the rest of its ring of equal distance is all that is left to see.
        limit = 0 if stops and found else size
        while self.steps[here] < limit:
            further = self.steps[here] + 1
            if further > 0:
                if not stops:
                    self.ever[here] = 1
                for row in range(-1, 2):
                    middle = here + row * width
                    for index in range(max(middle - 1, 0), min(middle + 2, size)):
                        place = 3 * row + index - middle + 4
                        if self.steps[index] == UNSEEN and self.entries[index] >> place - (place > 4) & 1:
                            enters = table[self.barriers[index]] != 0 or marked[index] == forced
                            self.steps[index] = further if enters else BARRED
                            self.order[self.count] = index
                            self.count += 1
                            if marked[index] and (enters or not stops):
                                found.append(index)
                                if stops:
                                    limit = further
            if done == self.count:
                break
            here = self.order[done]
            done += 1
        return found

    def rewind(self, count: int) -> None:
        """Forget all but the first so many cells that were seen."""
        while self.count > max(count, 0):
            self.count -= 1
            self.steps[self.order[self.count]] = UNSEEN

    def bar(self, index: int) -> None:
        """Take back the entering of a cell that had been barred, which `rewind` does not."""
        if self.reaches(index):
            self.steps[index] = BARRED

    def reaches(self, index: int) -> bool:
        return 0 <= index < self.size and self.steps[index] >= 0

    def reached(self) -> bytearray:
        """A 1 for each cell that is entered."""
        cells = bytearray(self.size)
        for position in range(self.count):
            cells[self.order[position]] = self.steps[self.order[position]] >= 0
        return cells

    def way(self, goal: int) -> list[int]:
        """The cells from the start of `nearest` to one that it reached."""
        if not self.reaches(goal):
            raise ValueError("the cell was not reached")
        width, here = self.width, goal
        # Straight steps come first, so that a way does not zigzag for nothing.
        # Each is the way back from a step, with that step's bit.
        offsets = (-1, 1, -width, width, -width - 1, -width + 1, width - 1, width + 1)
        bits = (16, 8, 64, 2, 128, 32, 4, 1)
        way = [goal]
        for steps in range(self.steps[goal] - 1, -1, -1):
            for number in range(8):
                offset, bit = offsets[number], bits[number]
                if (
                    self.entries[here] & bit
                    and 0 <= here + offset < self.size
                    and self.steps[here + offset] == steps
                ):
                    here += offset
                    break
            way.append(here)
        way.reverse()
        return way
