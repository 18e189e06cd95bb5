"""What rooms of several regions share: how one is declared, and designs."""

from collections.abc import Callable

from undercroft.core.grid import Rect
from undercroft.games.dungeon.generate.dungeon_floor import DungeonFloor
from undercroft.games.dungeon.generate.loot import LootItem
from undercroft.topdown.rooms.room import NORTH, WEST, Room
from undercroft.topdown.rooms.view import RoomView
from undercroft.topdown.rooms.ways import clutter, dig_in, growing_fill

SPLIT_TRIES = 10


def room_kind(kind: str) -> Callable[[Callable[[Room, DungeonFloor], None]], type[Room]]:
    """Make a function the `paint` of a new subclass of `Room`, for a kind that overrides nothing else."""
    return lambda paint: type(paint.__name__, (Room,), {"kind": kind, "paint": paint})


class Crossing(Room):
    """A band of something across the room, clear of the doors, with one paved way over it."""

    band = ""

    def widest_band(self, depth: int) -> int:
        """How wide the band may be, in a room this deep."""
        return 1

    def paint(self, floor: DungeonFloor) -> None:
        views = [RoomView(self, NORTH), RoomView(self, WEST)]
        floor.rng.shuffle(views)
        stretches = [self._clear_stretch(view) for view in views]
        turn = 0 if len(stretches[0]) >= min(len(stretches[1]), self.widest_band(views[0].far + 1)) else 1
        view, stretch = views[turn], stretches[turn]
        if not stretch:
            return
        width = min(len(stretch), self.widest_band(view.far + 1))
        near = floor.rng.between(stretch[0], stretch[-1] - width + 1)
        floor.fill(view.rows(near, near + width - 1), self.band or floor.prop)
        across = floor.rng.triangular(1, view.last - 1)
        floor.fill(view.rect(across, near, across, near + width - 1), "paving")
        if self.stairway:
            self.centrepiece = floor.free_cell(self.inset(2), "floor")

    def _clear_stretch(self, view: RoomView) -> range:
        """The longest run of depths that has no door at its ends and leaves floor on both sides."""
        longest, start = range(0), 2
        for stop in [*sorted([view.deep(door) for door in self.doors]), view.far]:
            stretch = range(start, min(stop, view.far - 1))
            if len(stretch) > len(longest):
                longest = stretch
            start = max(start, stop + 1)
        return longest


@room_kind("prop_patch")
def prop_patch(room: Room, floor: DungeonFloor) -> None:
    clutter(floor, room, floor.prop, growing_fill(room, 200), 1)


def round_off(floor: DungeonFloor, room: Room) -> None:
    """Make a room an ellipse, with a way in from each door."""
    floor.fill(room.inset(1), "wall")
    floor.ellipse(room.inset(1), "floor")
    dig_in(floor, room, "floor")


def partition(floor: DungeonFloor, room: Room, area: Rect, tile: str, gap: int, ground: str) -> None:
    """Split an area again and again by lines of a tile, each with one gap."""
    width, height = area.width, area.height
    if max(width, height) < gap + 4 or min(width, height) < gap + 1:
        return
    upright = width > height or (width == height and floor.rng.one_in(2))

    def turned(left: int, top: int, right: int, bottom: int) -> Rect:
        """The design is written for an upright line. A level one swaps the axes."""
        return Rect(left, top, right, bottom) if upright else Rect(top, left, bottom, right)

    span = turned(area.left, area.top, area.right, area.bottom)
    for _ in range(SPLIT_TRIES):
        x = floor.rng.between(span.left + 2, span.right - 2)
        y = floor.rng.between(span.top, span.bottom - gap + 1)
        ends = [turned(x, end, x, end).center for end in (span.top - 1, span.bottom + 1)]
        # A line that ended at a door or at an earlier gap would block it.
        if all(map(floor.is_solid, ends)) and not any(door.cell in ends for door in room.doors):
            floor.fill(turned(x, span.top, x, span.bottom), tile)
            floor.fill(turned(x, y, x, y + gap - 1), ground)
            for left, right in ((span.left, x - 1), (x + 1, span.right)):
                partition(floor, room, turned(left, span.top, right, span.bottom), tile, gap, ground)
            return


def core_of(room: Room, reach: int = 0) -> Rect:
    """The middle of a room: one cell, or two across an even side, and `reach` more all round."""
    x, y = room.center
    return Rect(x, y, room.left + room.right - x, room.top + room.bottom - y).inset(-reach)


def scholars_prize(floor: DungeonFloor) -> LootItem:
    claimed = floor.loot.claim(in_the_open=True) if floor.rng.one_in(2) else None
    return claimed or floor.loot.item("potion_or_scroll")
