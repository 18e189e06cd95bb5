# cython: nonecheck=True
"""The base class of builders: choosing the main path, and all that follows it."""

from collections.abc import Callable

from undercroft.core.grid import Point
from undercroft.core.headings import STEPS
from undercroft.core.rng import Rng
from undercroft.topdown.builders.placer import Placer
from undercroft.topdown.rooms.room import Room, neighbours

CORRIDOR_TRIES = 3
ROOM_TRIES = 10
BESIDE_ENTRANCE_TRIES = 11
HEADING_TRIES = 5
FAILED_BRANCHES = 100
EXTRA_LINK_PERCENT = 30
#: A room that shuns the entrance hangs from none within this many links of it.
NEAR_LINKS = 2
PATH_CORRIDORS: tuple[int, ...] = (0, 0, 1, 1, 2)
BRANCH_CORRIDORS: tuple[int, ...] = (0, 1)


class Builder(Placer):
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
        self.make_corridor = make_corridor
        stairways = {room.stairway: room for room in rooms}
        self.entrance = stairways["entrance"]
        self.exit = stairways.get("exit")
        #: The standard rooms that the main path should pass through, besides the entrance and the exit.
        self.path: list[Room] = []
        #: One of the rooms that must be linked to the entrance.
        self.beside_entrance: Room | None = None
        self.deck: list[int] = []
        Placer.__init__(self, rng, self.entrance)

    def arrange(self) -> bool:
        """Place the entrance, the exit and any other rooms. Return False to have another try."""
        return False

    def build(self) -> bool:
        """One attempt. If it succeeds, `placed` holds every room and the corridors between them."""
        for room in self.rooms:
            room.linked.clear()
            room.number = -1
        self.placed, self.outlines, self.deck = [], [], []
        self._choose_path()
        if not self.arrange() or self.entrance.number < 0:
            return False
        anchors = list(self.placed)
        self.deck = []
        if not (self._place_beside_entrance() and self._branch_out(anchors)):
            return False
        self._add_extra_links()
        return True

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

    def _place_beside_entrance(self) -> bool:
        room = self.beside_entrance
        if room is None:
            return True
        for _ in range(BESIDE_ENTRANCE_TRIES):
            if room.number < 0:
                self.place(room, self.entrance, self.rng.below(360))
        return room.number >= 0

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
        aim = self.branch_aim(anchor)
        wanted = 0 if aim is None else _heading_of(aim[0], aim[1])
        while tries and not self.place(
            room, anchor, self.rng.below(360) if aim is None else self._heading_near(wanted)
        ):
            tries -= 1
        return tries > 0

    def branch_aim(self, anchor: Room) -> Point | None:
        """The direction in which branches from a room should lean, if any."""
        return None

    def _heading_near(self, wanted: int) -> int:
        """Of a few random headings, the one whose number of degrees is nearest to the one wanted.

        The count does not wrap at north, so a branch that should lean north often strays outwards instead.
        That is why floors are a little taller than wide, as the original game's are.
        """
        best = self.rng.below(360)
        for _ in range(HEADING_TRIES - 1):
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
