"""Cutting a map into the regions within which a walker moves freely, and finding the steps between them."""

from array import array

NOWHERE = -1
#: In a map of classes: a cell that is never entered, and one that is a region by itself.
SHUT = 0
SINGLE = _SINGLE = 255


class Regions:
    """Those that can be reached from a start, numbered from 0, which is the start's.

    Neighbours of one class share a region. `entries` is as for a `PathSearch`. A start that is not `at_home`
    is region 0 alone, and cannot be returned to as such. It stops once there are more than `most`.
    """

    def __init__(
        self, classes: bytes, entries: bytes, width: int, start: int, at_home: bool, most: int
    ) -> None:
        size = len(classes)
        if width < 1 or size % width or len(entries) != size or not 0 <= start < size:
            raise ValueError("the start, the width or the entries do not fit the cells")
        self.classes, self.entries = classes, entries
        self.width, self.size = width, size
        self.labels = array("i", [NOWHERE]) * size
        self.order = array("i", [0]) * size
        self.count = 0
        #: A cell of each region.
        self.firsts = [start]
        #: For each region, the cells of others that a step from it enters.
        self.exits: list[list[int]] = []
        if at_home:
            self._fill(start, 0)
        else:
            self.exits.append([])
            self._step_from(start, NOWHERE, self.exits[0])
        for exits in self.exits:
            for cell in exits:
                if self.labels[cell] == NOWHERE and len(self.firsts) <= most:
                    self.firsts.append(cell)
                    self._fill(cell, len(self.exits))

    def _fill(self, first: int, label: int) -> None:
        exits: list[int] = []
        self.exits.append(exits)
        done = self.count
        self._claim(first, label)
        while done < self.count:
            self._step_from(self.order[done], label, exits)
            done += 1

    def _claim(self, cell: int, label: int) -> None:
        self.labels[cell] = label
        self.order[self.count] = cell
        self.count += 1

    def _step_from(self, here: int, label: int, exits: list[int]) -> None:
        own = self.classes[here]
        joins = label != NOWHERE and own != _SINGLE
        for way in range(8):
            place = way + (way >= 4)
            cell = here + (place // 3 - 1) * self.width + place % 3 - 1
            if 0 <= cell < self.size and self.entries[cell] >> way & 1 and self.classes[cell] != SHUT:
                if not (joins and self.classes[cell] == own):
                    exits.append(cell)
                elif self.labels[cell] == NOWHERE:
                    self._claim(cell, label)

    def label(self, cell: int) -> int:
        return self.labels[cell]

    def cells_of(self, chosen: bytes) -> bytearray:
        """A 1 for each cell of the regions that have a 1 in `chosen`."""
        cells = bytearray(self.size)
        for position in range(self.count):
            cell = self.order[position]
            cells[cell] = chosen[self.labels[cell]]
        cells[self.firsts[0]] |= chosen[0]
        return cells
