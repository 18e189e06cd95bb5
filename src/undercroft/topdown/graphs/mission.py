"""Inventing a graph in which each of some keys is needed. It is grown on the lattice of slots."""

from typing import Final

from undercroft.core.grid import Point
from undercroft.core.rng import Rng
from undercroft.topdown.floor import Redraw
from undercroft.topdown.graphs.planarity import Edge

#: The chance that two rooms of one zone, side by side, are linked though they need not be.
LOOP_PERCENT: Final = 60
_STEPS: Final = ((0, -1), (1, 0), (0, 1), (-1, 0))


class Mission:
    """Zones of rooms, each but the first behind one lock, whose key is in the zone before. So no key can be
    skipped or lost. A lock may be in any earlier zone, so that he sees it before he can open it.

    Rooms are known by their numbers: the entrance is the first, and the exit the last that it begins with.
    """

    def __init__(self, locks: int, rooms: int, rng: Rng) -> None:
        self.rng = rng
        self.slots: list[Point] = [(0, 0)]
        self.edges: list[Edge] = []
        #: For each lock, the number of its link, and the room of its key.
        self.locked: list[int] = []
        self.keepers: list[int] = []
        sizes = [3, *[2] * (locks - 1), 1]
        for _ in range(rooms - sum(sizes)):
            sizes[rng.below(len(sizes))] += 1
        zone = [0]
        for number, size in enumerate(sizes):
            if number:
                self.keepers.append(zone[-1])
                self.locked.append(len(self.edges))
                recent = zone[:-1] if rng.one_in(2) else []
                others = [room for room in range(len(self.slots)) if room not in self.keepers]
                zone = [self.add_room(recent, others, need=min(size, 3))]
            while len(zone) < size and self._sites(zone):
                zone.append(self.add_room(zone[-1:] if rng.one_in(2) else [], zone))
            self._add_loops(zone)

    def add_room(self, *choices: list[int], need: int = 1) -> int:
        """Link a new room to one from the first list that has space beside it, for so many rooms."""
        for rooms in choices:
            if sites := [site for site in self._sites(rooms) if len(self._free_beside(site[1])) >= need - 1]:
                # Of two, the one nearer the middle, so that the floor is compact.
                room, slot = min(
                    self.rng.pick(sites), self.rng.pick(sites), key=lambda it: max(map(abs, it[1]))
                )
                self.edges.append((room, len(self.slots)))
                self.slots.append(slot)
                return len(self.slots) - 1
        raise Redraw("the mission's rooms walled one another in")

    def _sites(self, rooms: list[int]) -> list[tuple[int, Point]]:
        return [(room, slot) for room in rooms for slot in self._free_beside(self.slots[room])]

    def _free_beside(self, slot: Point) -> list[Point]:
        return [beside for dx, dy in _STEPS if (beside := (slot[0] + dx, slot[1] + dy)) not in self.slots]

    def _add_loops(self, zone: list[int]) -> None:
        for one in zone:
            for other in zone:
                (x, y), (far_x, far_y) = self.slots[one], self.slots[other]
                is_new = (
                    one < other and abs(x - far_x) + abs(y - far_y) == 1 and (one, other) not in self.edges
                )
                if is_new and self.rng.chance(LOOP_PERCENT, 100):
                    self.edges.append((one, other))
