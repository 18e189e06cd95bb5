"""The base class of builders: placing one room beside another, and all that follows the main path."""

from collections.abc import Callable

from undercroft.core.grid import Rect
from undercroft.core.headings import STEPS
from undercroft.core.rng import Rng
from undercroft.dungeon.rooms.room import Room, neighbours

FAR = 2**30
CORRIDOR_TRIES = 3
ROOM_TRIES = 10
SHOP_TRIES = 11
HEADING_TRIES = 5
FAILED_BRANCHES = 100
EXTRA_LINK_PERCENT = 30
#: A room that shuns the entrance hangs from none within this many links of it.
NEAR_LINKS = 2
PATH_CORRIDORS: tuple[int, ...] = (0, 0, 1, 1, 2)
BRANCH_CORRIDORS: tuple[int, ...] = (0, 1)


class Builder:
    """Places a floor's rooms. A subclass lays the main path in `arrange`; the rest then hang from it.

    class Line(uc.Builder):
        def arrange(self):
            rooms = [self.entrance, *self.path, self.exit]
            self.start(self.entrance)
            return all(self.place(room, previous, 90) for previous, room in pairwise(rooms))
    """

    #: The main path takes this percentage of the standard rooms, and `path_extra` more, counted by size.
    path_percent = 25
    path_extra = 3
    #: Decks of how many corridors follow a room of the main path, and lead to any other room.
    path_corridors = PATH_CORRIDORS
    branch_corridors = BRANCH_CORRIDORS

    def __init__(self, rooms: list[Room], rng: Rng, make_corridor: Callable[[Rng, bool], Room]) -> None:
        self.rooms = rooms
        self.rng = rng
        self.make_corridor = make_corridor
        stairways = {room.stairway: room for room in rooms}
        self.entrance = stairways["entrance"]
        self.exit = stairways.get("exit")
        #: The standard rooms that the main path should pass through, besides the entrance and the exit.
        self.path: list[Room] = []
        self.placed: list[Room] = []
        #: The room that the last attempt could not place.
        self.misfit = self.entrance
        self.deck: list[int] = []
        self.space = Rect(0, 0, 0, 0)

    def arrange(self) -> bool:
        """Place the entrance, the exit and any other rooms. Return False to have another try."""
        return False

    def build(self) -> bool:
        """One attempt. If it succeeds, `placed` holds every room and the corridors between them."""
        for room in self.rooms:
            room.linked.clear()
            room.number = -1
        self.placed, self.deck = [], []
        self._choose_path()
        if not self.arrange() or self.entrance.number < 0:
            return False
        anchors = list(self.placed)
        self.deck = []
        if not (self._place_shop() and self._branch_out(anchors)):
            return False
        self._add_extra_links()
        return True

    def settle(self, margin: int) -> tuple[int, int]:
        """Move the placed rooms to lie within a margin, and return the size of the map that they need."""
        left, top, right, bottom = FAR, FAR, -FAR, -FAR
        for room in self.placed:
            left, top = min(left, room.left), min(top, room.top)
            right, bottom = max(right, room.right), max(bottom, room.bottom)
        for room in self.placed:
            room.move(margin - left, margin - top)
        return right - left + 1 + 2 * margin, bottom - top + 1 + 2 * margin

    def _choose_path(self) -> None:
        standard = [room for room in self.rooms if room.is_standard and not room.stairway]
        self.rng.shuffle(standard)
        wanted = len(standard) * self.path_percent // 100 + self.path_extra
        self.path = []
        for room in standard:
            if wanted > 0:
                self.path.append(room)
                wanted -= room.size

    def corridor(self) -> Room:
        """A new corridor, to place like any other room."""
        return self.make_corridor(self.rng, False)

    def with_corridors(self, rooms: list[Room]) -> list[Room]:
        """The rooms in order, each followed by its share of new corridors."""
        chain = []
        for room in rooms:
            chain.append(room)
            for _ in range(self._draw(self.path_corridors)):
                chain.append(self.corridor())
        return chain

    def _draw(self, cards: tuple[int, ...]) -> int:
        if not self.deck:
            self.deck = list(cards)
        return self.deck.pop(self.rng.below(len(self.deck)))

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
            for other in self.placed:
                across = min(room.right, other.right) - max(room.left, other.left)
                if across > 0 and min(room.bottom, other.bottom) > max(room.top, other.top):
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

    def _take_back(self, count: int) -> None:
        """Undo the latest placements, until `count` rooms are left."""
        while len(self.placed) > count:
            room = self.placed.pop()
            for other in room.linked:
                other.linked.remove(room)
            room.linked.clear()
            room.number = -1

    def _free_space(self, x: int, y: int, least_side: int, reach: int) -> Rect:
        """A rectangle round a cell that no room's inside overlaps. Nearer rooms cut it first."""
        space = self.space
        space.left, space.top, space.right, space.bottom = x - reach, y - reach, x + reach, y + reach
        in_the_way = self.placed
        while True:
            nearest, least, overlapping = None, FAR, []
            for room in in_the_way:
                if room.left >= space.right or room.right <= space.left:
                    continue
                if room.top >= space.bottom or room.bottom <= space.top:
                    continue
                overlapping.append(room)
                dx, dy = max(room.left - x, x - room.right, 0), max(room.top - y, y - room.bottom, 0)
                if dx * dx + dy * dy < least:
                    nearest, least = room, dx * dx + dy * dy
            if nearest is None:
                return space
            self._cut(space, nearest, x, y)
            # The space only shrinks, so once it is too small the rest does not matter.
            if space.right - space.left + 1 < least_side or space.bottom - space.top + 1 < least_side:
                return space
            in_the_way = overlapping

    def _cut(self, space: Rect, room: Room, x: int, y: int) -> None:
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

    def _place_shop(self) -> bool:
        for room in self.rooms:
            if room.kind == "shop":
                for _ in range(SHOP_TRIES):
                    if room.number < 0:
                        self.place(room, self.entrance, self.rng.below(360))
                return room.number >= 0
        return True

    def _branch_out(self, spine: list[Room]) -> bool:
        """Hang every room that is left from one that is placed, standard rooms first."""
        anchors = []
        for room in spine:
            anchors += [room] * (room.size * room.size)
        waiting = [room for room in self.rooms if room.number < 0 and room.is_standard]
        waiting += [room for room in self.rooms if room.number < 0 and not room.is_standard]
        failures_left = FAILED_BRANCHES + 5 * len(self.rooms)
        for room in waiting:
            before = len(self.placed)
            choices = anchors
            if room.shuns == "entrance" and not room.stairway:
                choices = self._far_from_entrance(anchors) or anchors
            while not self._branch(room, self.rng.pick(choices)):
                self._take_back(before)
                failures_left -= 1
                if failures_left == 0:
                    self.misfit = room
                    return False
            for added in self.placed[before:]:
                if added.is_corridor and added.most_links > 2 and self.rng.chance(2, 3):
                    anchors.append(added)
                elif added.is_standard and self.rng.one_in(3):
                    anchors += [added] * (added.size * added.size)
        return True

    def _far_from_entrance(self, rooms: list[Room]) -> list[Room]:
        near = [self.entrance]
        for _ in range(NEAR_LINKS):
            near += [other for room in near for other in room.linked]
        return [room for room in rooms if room not in near]

    def _branch(self, room: Room, anchor: Room) -> bool:
        if room.is_secret and anchor.is_corridor:
            return False
        for _ in range(self._draw(self.branch_corridors)):
            corridor = self.make_corridor(self.rng, room.is_secret)
            if not self._hang(corridor, anchor, CORRIDOR_TRIES):
                return False
            anchor = corridor
        return self._hang(room, anchor, ROOM_TRIES)

    def _hang(self, room: Room, anchor: Room, tries: int) -> bool:
        while tries and not self.place(room, anchor, self.branch_heading(anchor)):
            tries -= 1
        return tries > 0

    def branch_heading(self, anchor: Room) -> int:
        return self.rng.below(360)

    def heading_near(self, dx: int, dy: int) -> int:
        """Of a few random headings, the one whose number of degrees is nearest to that of (dx, dy).

        The count does not wrap at north, so a branch that should lean north often strays outwards instead.
        That is why floors are a little taller than wide, as the original game's are.
        """
        wanted = _heading_of(dx, dy)
        best = FAR
        for _ in range(HEADING_TRIES):
            heading = self.rng.below(360)
            if abs(heading - wanted) < abs(best - wanted):
                best = heading
        return best

    def _add_extra_links(self) -> None:
        for one, other in neighbours(self.placed):
            # Each of the two rooms has a chance to ask for the link.
            if self.rng.chance(EXTRA_LINK_PERCENT, 100) or self.rng.chance(EXTRA_LINK_PERCENT, 100):
                self.link(one, other)


def _heading_of(dx: int, dy: int) -> int:
    """The heading of a direction, by halving the half circle that it is in."""
    low = 0 if dx >= 0 else 180
    high = low + 180
    while high - low > 1:
        middle = (low + high) // 2
        step_x, step_y = STEPS[middle]
        if step_x * dy >= step_y * dx:
            low = middle
        else:
            high = middle
    return low
