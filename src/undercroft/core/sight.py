"""Field of view, by recursive shadowcasting with slopes kept as fractions."""

#: For each octant, how one step outwards and one step sideways move x and y.
OCTANTS = (
    (1, 0, 0, 1),
    (1, 0, 0, -1),
    (-1, 0, 0, 1),
    (-1, 0, 0, -1),
    (0, 1, 1, 0),
    (0, 1, -1, 0),
    (0, -1, 1, 0),
    (0, -1, -1, 0),
)
FARTHEST = 20


def field_of_view(opaque: bytes | bytearray, width: int, x: int, y: int, radius: int) -> bytearray:
    """A map of the cells seen from (x, y). Those that block sight are seen themselves."""
    caster = _Caster(bytes(opaque), width, x, y, min(radius, FARTHEST))
    for octant in OCTANTS:
        caster.out_x, caster.out_y, caster.side_x, caster.side_y = octant
        caster.scan(1, 0, 1, 1, 1)
    return caster.seen


class _Caster:
    def __init__(self, opaque: bytes, width: int, x: int, y: int, radius: int) -> None:
        self.opaque = opaque
        self.width = width
        self.height = len(opaque) // width
        self.x = x
        self.y = y
        self.radius = radius
        # A disc of radius + 1/2, except that a radius of 2 sees its whole square.
        self.reach = 8 if radius == 2 else radius * radius + radius
        self.out_x = self.out_y = self.side_x = self.side_y = 0
        self.seen = bytearray(len(opaque))
        self.seen[y * width + x] = 1

    def scan(self, out: int, low: int, low_over: int, high: int, high_over: int) -> None:
        """Light one row of the octant between two slopes, then the rows behind each of its gaps."""
        if out > self.radius or low * high_over >= high * low_over:
            return
        first = (2 * out * low + low_over) // (2 * low_over)
        last = (2 * out * high + high_over - 1) // (2 * high_over)
        in_gap = False
        for side in range(first, last + 1):
            x = self.x + out * self.out_x + side * self.side_x
            y = self.y + out * self.out_y + side * self.side_y
            blocked = True
            if 0 <= x < self.width and 0 <= y < self.height and out * out + side * side <= self.reach:
                self.seen[y * self.width + x] = 1
                blocked = self.opaque[y * self.width + x] != 0
            if blocked and in_gap:
                self.scan(out + 1, low, low_over, 2 * side - 1, 2 * out)
            if blocked:
                low, low_over = 2 * side + 1, 2 * out
            in_gap = not blocked
        if in_gap:
            self.scan(out + 1, low, low_over, high, high_over)


def remember(memory: bytearray, start: int, seen: bytes) -> None:
    """Mark in a map the cells that are marked in a part of it, which begins at the index `start`."""
    for index in range(len(seen)):
        if seen[index]:
            memory[start + index] = 1
