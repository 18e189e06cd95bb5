# cython: boundscheck=False, wraparound=False
"""The things round the view to which a step would do nothing: loot on the floor, gems in the rock, ropes.

They are most of what there is. Their boxes are kept side by side, so that a step, a look-up or an
observation passes over them all in a few vector instructions, and never visits the things themselves.
"""

from undercroft.games.caves.play.camera import VIEW_HEIGHT, VIEW_WIDTH
from undercroft.games.caves.play.thing import Thing
from undercroft.games.caves.play.traits import ALWAYS, MOST_RESTING


class RestingThings:
    """A table in order of id. A thing that is in it must not be changed, and its `age` lags."""

    def __init__(self) -> None:
        self.things: list[Thing] = []
        self.count = 0
        #: The view's corner in the present step, and the id of the thing whose turn it is in that step.
        self.view_x = self.view_y = self.turn = 0
        #: What `terrain.revision` was when the ground last disturbed them.
        self.ground = 0
        self.has_columns = False

    def _make_columns(self) -> None:
        """Not at the start, since a search copies many worlds that it never steps."""
        self.has_columns, blank = True, [0] * MOST_RESTING
        self.ids = blank[:]
        self.lefts = blank[:]
        self.tops = blank[:]
        self.rights = blank[:]
        self.bottoms = blank[:]
        self.wakes = blank[:]
        #: The bits by which each is asked for.
        self.roles = blank[:]
        #: The steps that each is yet to be told of.
        self.ages = blank[:]
        #: For an agent's observations, to keep what they have worked out. It starts at -1.
        self.notes = blank[:]

    def add(self, thing: Thing, roles: int) -> bool:
        """False if there is no room."""
        if self.count == MOST_RESTING:
            return False
        if not self.has_columns:
            self._make_columns()
        at = self.count
        while at and self.ids[at - 1] > thing.id:
            self._copy_row(at - 1, at)
            at -= 1
        self.ids[at], self.roles[at], self.ages[at], self.notes[at] = thing.id, roles, 0, -1
        self.lefts[at], self.rights[at] = thing.x - thing.half_width, thing.x + thing.half_width
        self.tops[at], self.bottoms[at] = thing.y - thing.half_height, thing.y + thing.half_height
        self.wakes[at] = -ALWAYS if thing.buried else thing.wake
        self.things.insert(at, thing)
        self.count += 1
        return True

    def remove(self, at: int) -> None:
        """Remove a row, and leave its thing as it would be if it had been stepped all along."""
        thing = self.things.pop(at)
        thing.age += self.ages[at] + (thing.id < self.turn and self._is_awake(at))
        self.count -= 1
        for row in range(at, self.count):
            self._copy_row(row + 1, row)

    def clear(self) -> None:
        self.tell_ages()
        self.things.clear()
        self.count = 0

    def _copy_row(self, old: int, new: int) -> None:
        self.ids[new], self.roles[new], self.wakes[new] = self.ids[old], self.roles[old], self.wakes[old]
        self.lefts[new], self.rights[new] = self.lefts[old], self.rights[old]
        self.tops[new], self.bottoms[new] = self.tops[old], self.bottoms[old]
        self.ages[new], self.notes[new] = self.ages[old], self.notes[old]

    def row_of(self, number: int) -> int:
        """That of the thing with this id, or -1."""
        for at in range(self.count):
            if self.ids[at] == number:
                return at
        return -1

    def last_within(self, left: int, top: int, right: int, bottom: int, roles: int) -> int:
        """The last row that has one of these roles and overlaps a rectangle, or -1."""
        # There is mostly none, which a loop without a branch tells several rows at a time.
        found = 0
        for at in range(self.count):
            found |= self.roles[at] & -self.overlaps(at, left, top, right, bottom)
        for at in range(self.count - 1 if found & roles else -1, -1, -1):
            if self.roles[at] & roles and self.overlaps(at, left, top, right, bottom):
                return at
        return -1

    def overlaps(self, at: int, left: int, top: int, right: int, bottom: int) -> bool:
        across = (self.lefts[at] < right) & (self.rights[at] > left)
        return across & (self.tops[at] < bottom) & (self.bottoms[at] > top)

    def _is_awake(self, at: int) -> bool:
        left, top, wake = self.view_x, self.view_y, self.wakes[at]
        return self.overlaps(at, left - wake, top - wake, left + VIEW_WIDTH + wake, top + VIEW_HEIGHT + wake)

    def end_step(self) -> None:
        for at in range(self.count):
            self.ages[at] += self._is_awake(at)
        self.turn = 0

    def tell_ages(self) -> None:
        for at in range(self.count):
            thing = self.things[at]
            thing.age += self.ages[at]
            self.ages[at] = 0
