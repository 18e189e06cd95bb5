# cython: cdivision=True
"""Field of view, by recursive shadowcasting with slopes kept as fractions."""

FARTHEST = 20
_AS_IT_IS = bytes(range(256))


def field_of_view(opaque: bytes | bytearray, width: int, x: int, y: int, radius: int) -> bytearray:
    """A map of the cells seen from (x, y). Those that block sight are seen themselves."""
    sight = Sight(bytearray(opaque), width, _AS_IT_IS, bytearray(len(opaque)))
    sight.look(x, y, radius)
    return sight.seen


class Sight:
    """What is seen of a map whose `cells` may change. `opaque` is a table of the values that block sight.

    A look costs only the cells within its radius, however large the map. Compiled, it reads and writes
    through bare pointers, so none of the maps may change its length.
    """

    def __init__(self, cells: bytearray, width: int, opaque: bytes, memory: bytearray) -> None:
        if width < 1 or len(opaque) != 256 or len(memory) != len(cells):
            raise ValueError("the maps or the table are of the wrong size")
        self.cells = cells
        self.opaque = opaque
        self.width = width
        self.height = len(cells) // width
        #: A 1 for each cell that the last look saw, and for each that any has seen.
        self.seen = bytearray(len(cells))
        self.memory = memory
        #: The first and the last cell that the last look saw.
        self.first = 0
        self.last = -1

    def look(self, x: int, y: int, radius: int) -> int:
        """Look from a cell, and count the cells that had never been seen."""
        width = self.width
        if not (0 <= x < width and 0 <= y < self.height):
            raise IndexError("the cell is outside the map")
        seen, memory = self.seen, self.memory
        for at in range(self.first, self.last + 1):
            seen[at] = 0
        self.radius = radius = max(min(radius, FARTHEST), 0)
        # A disc of radius + 1/2, except that a radius of 2 sees its whole square.
        self.reach = 8 if radius == 2 else radius * radius + radius
        self.origin = self.first = self.last = at = y * width + x
        self.found = 0 if memory[at] else 1
        seen[at] = memory[at] = 1
        left, right, above, below = x, width - 1 - x, y, self.height - 1 - y
        self._quadrant(1, right, width, above, below)
        self._quadrant(-1, left, width, above, below)
        self._quadrant(width, below, 1, left, right)
        self._quadrant(-width, above, 1, left, right)
        return self.found

    def _quadrant(self, outwards: int, ahead: int, sideways: int, before: int, after: int) -> None:
        """A step `outwards` or `sideways` adds so much to an index. The rest count the cells to the edges."""
        self.outwards = outwards
        self.last_out = min(ahead, self.radius)
        if self.last_out:
            self.sideways, self.last_side = sideways, after
            self._scan(1, 0, 1, 1, 1)
            self.sideways, self.last_side = -sideways, before
            self._scan(1, 0, 1, 1, 1)

    def _scan(self, out: int, low: int, low_over: int, high: int, high_over: int) -> None:
        """Light an octant between two slopes, row by row. What is behind an earlier gap is scanned apart."""
        cells, opaque, seen, memory = self.cells, self.opaque, self.seen, self.memory
        origin, outwards, sideways, reach = self.origin, self.outwards, self.sideways, self.reach
        last_out, last_side = self.last_out, self.last_side
        found, least, most, in_gap = 0, origin, origin, True
        while in_gap and out <= last_out and low * high_over < high * low_over:
            # Most slopes are still the octant's own, which need no division.
            first = (2 * out * low + low_over) // (2 * low_over) if low else 0
            last = out if high == high_over else (2 * out * high + high_over - 1) // (2 * high_over)
            in_gap = False
            for side in range(first, last + 1):
                blocked = True
                if side <= last_side and out * out + side * side <= reach:
                    at = origin + out * outwards + side * sideways
                    found += memory[at] == 0
                    seen[at] = memory[at] = 1
                    least, most = min(least, at), max(most, at)
                    blocked = opaque[cells[at]] != 0
                if blocked:
                    if in_gap and out < last_out:
                        self._scan(out + 1, low, low_over, 2 * side - 1, 2 * out)
                    low, low_over = 2 * side + 1, 2 * out
                in_gap = not blocked
            out += 1
        self.found += found
        self.first, self.last = min(self.first, least), max(self.last, most)
