# cython: nonecheck=True
"""The geometry of placing one room beside another. Rooms share their walls, and never overlap inside."""

from undercroft.core.grid import Rect
from undercroft.core.headings import STEPS
from undercroft.core.rng import Rng
from undercroft.topdown.rooms.room import Room

FAR = 2**30


def _sign(number: int) -> int:
    return 1 if number > 0 else -1


def _overlap(one: Rect, other: Rect) -> bool:
    """Whether two rectangles share more than a wall."""
    return (
        one.left < other.right
        and other.left < one.right
        and one.top < other.bottom
        and other.top < one.bottom
    )


class Placer:
    def __init__(self, rng: Rng, first: Room) -> None:
        self.rng = rng
        self.placed: list[Room] = []
        #: The same as plain rectangles, which are quicker to look through than subclasses.
        self.outlines: list[Rect] = []
        #: The room that the last attempt could not place.
        self.misfit = first
        self.space = Rect(0, 0, 0, 0)

    def start(self, room: Room) -> None:
        """Place the first room."""
        room.move(-room.left, -room.top)
        room.resize(self.rng, FAR, FAR)
        self._add(room)

    def place(self, room: Room, beside: Room, heading: int) -> bool:
        """Place a room against one already placed, in degrees clockwise from north, and link the two."""
        dx, dy = STEPS[heading % 360]
        return self.place_along(room, beside, dx, dy)

    def place_towards(self, room: Room, beside: Room, goal: Room) -> bool:
        dx = goal.left + goal.right - beside.left - beside.right
        return self.place_along(room, beside, dx, goal.top + goal.bottom - beside.top - beside.bottom)

    def place_along(self, room: Room, beside: Room, dx: int, dy: int) -> bool:
        """Centre a room on the ray from the middle of another, as nearly as the free space allows."""
        self.misfit = room
        if room.number >= 0 or beside.number < 0 or (dx == 0 and dy == 0):
            return False
        # Sums of two edges are middles in half cells, which keeps the geometry in whole numbers.
        span_x, span_y = beside.right - beside.left, beside.bottom - beside.top
        middle_x, middle_y = beside.left + beside.right, beside.top + beside.bottom
        upright = abs(dy) * span_x >= abs(dx) * span_y
        if upright:
            x = min(max((middle_x + dx * span_y // abs(dy) + 1) // 2, beside.left + 1), beside.right - 1)
            y = beside.top if dy < 0 else beside.bottom
        else:
            y = min(max((middle_y + dy * span_x // abs(dx) + 1) // 2, beside.top + 1), beside.bottom - 1)
            x = beside.left if dx < 0 else beside.right
        if self._is_inside_a_room(x + (0 if upright else _sign(dx)), y + (_sign(dy) if upright else 0)):
            return False
        space = self._free_space(x, y, room.shortest, room.longest)
        if not room.resize(self.rng, space.right - space.left + 1, space.bottom - space.top + 1):
            return False
        width, height = room.right - room.left, room.bottom - room.top
        if upright:
            left = (middle_x + dx * (span_y + height) // abs(dy) - width + 1) // 2
            left = min(max(left, beside.left + 2 - width), beside.right - 2)
            top = y - height if dy < 0 else y
        else:
            top = (middle_y + dy * (span_x + width) // abs(dx) - height + 1) // 2
            top = min(max(top, beside.top + 2 - height), beside.bottom - 2)
            left = x - width if dx < 0 else x
        left = min(max(left, space.left), space.right - width)
        top = min(max(top, space.top), space.bottom - height)
        room.move(left - room.left, top - room.top)
        if not (self.link(room, beside) or self._slide(room, beside, upright)):
            return False
        self._add(room)
        return True

    def _slide(self, room: Room, beside: Room, sideways: bool) -> bool:
        """Move a room to and fro along its neighbour's wall, ever further, until their doors meet."""
        if not (room.fixed_doors or beside.fixed_doors):
            return False
        for step in range(1, 2 * (room.longest + beside.longest)):
            shift = step if step % 2 else -step
            room.move(shift if sideways else 0, 0 if sideways else shift)
            for other in self.outlines:
                if _overlap(room, other):
                    break
            else:
                if self.link(room, beside):
                    return True
        return False

    def link(self, one: Room, other: Room) -> bool:
        """Put a doorway between two rooms, if they are neighbours and both allow it."""
        if other in one.linked or not one.can_link(other):
            return False
        one.linked.append(other)
        other.linked.append(one)
        return True

    def _add(self, room: Room) -> None:
        room.number = len(self.placed)
        self.placed.append(room)
        self.outlines.append(Rect.inset(room, 0))

    def _take_back(self, count: int) -> None:
        """Undo the latest placements, until `count` rooms are left."""
        while len(self.placed) > count:
            room = self.placed.pop()
            self.outlines.pop()
            for other in room.linked:
                other.linked.remove(room)
            room.linked.clear()
            room.number = -1

    def _is_inside_a_room(self, x: int, y: int) -> bool:
        """Most tries fail for this reason, which is far quicker to find than the free space."""
        for room in self.outlines:  # noqa: SIM110 - a generator cannot be compiled here
            if room.left < x < room.right and room.top < y < room.bottom:
                return True
        return False

    def _free_space(self, x: int, y: int, least_side: int, reach: int) -> Rect:
        """A rectangle round a cell that no room's inside overlaps. Nearer rooms cut it first."""
        space = self.space
        space.left, space.top, space.right, space.bottom = x - reach, y - reach, x + reach, y + reach
        in_the_way = []
        for room in self.outlines:
            if _overlap(room, space):
                in_the_way.append(room)
        # The space only shrinks, so once it is too small the rest does not matter.
        while min(space.right - space.left, space.bottom - space.top) + 1 >= least_side:
            nearest, least = None, FAR
            for room in in_the_way:
                if _overlap(room, space):
                    dx, dy = max(room.left - x, x - room.right, 0), max(room.top - y, y - room.bottom, 0)
                    if dx * dx + dy * dy < least:
                        nearest, least = room, dx * dx + dy * dy
            if nearest is None:
                break
            self._cut(space, nearest, x, y)
        return space

    def _cut(self, space: Rect, room: Rect, x: int, y: int) -> None:
        """Shrink the space to clear a room, on whichever axis loses less of it."""
        width, height = space.right - space.left + 1, space.bottom - space.top + 1
        lost_x = lost_y = FAR
        if room.left >= x or room.right <= x:
            lost_x = (space.right - room.left if room.left >= x else room.right - space.left) * height
        if room.top >= y or room.bottom <= y:
            lost_y = (space.bottom - room.top if room.top >= y else room.bottom - space.top) * width
        if lost_x == FAR and lost_y == FAR:
            space.right = space.left  # The cell itself is inside the room.
        elif lost_x < lost_y or (lost_x == lost_y and self.rng.one_in(2)):
            if room.left >= x:
                space.right = room.left
            else:
                space.left = room.right
        elif room.top >= y:
            space.bottom = room.top
        else:
            space.top = room.bottom

    def settle(self, margin: int) -> tuple[int, int]:
        """Move the placed rooms to lie within a margin, and return the size of the map that they need."""
        left, top, right, bottom = FAR, FAR, -FAR, -FAR
        for room in self.placed:
            left, top = min(left, room.left), min(top, room.top)
            right, bottom = max(right, room.right), max(bottom, room.bottom)
        for room in self.placed:
            room.move(margin - left, margin - top)
        return right - left + 1 + 2 * margin, bottom - top + 1 + 2 * margin
