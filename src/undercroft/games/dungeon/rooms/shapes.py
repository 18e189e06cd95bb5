"""Designs that rooms of several regions share."""

from undercroft.core.grid import Rect
from undercroft.games.dungeon.generate.dungeon_floor import DungeonFloor
from undercroft.games.dungeon.generate.loot import LootItem
from undercroft.topdown.rooms.room import NORTH, WEST, Room
from undercroft.topdown.rooms.view import RoomView
from undercroft.topdown.rooms.ways import clutter, dig_in, growing_fill

SPLIT_TRIES = 10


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


class PropPatch(Room):
    kind = "prop_patch"

    def paint(self, floor: DungeonFloor) -> None:
        clutter(floor, self, floor.prop, growing_fill(self, 200), 1)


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
    for _ in range(SPLIT_TRIES):
        if upright:
            x = floor.rng.between(area.left + 2, area.right - 2)
            line, ends = Rect(x, area.top, x, area.bottom), [(x, area.top - 1), (x, area.bottom + 1)]
            y = floor.rng.between(area.top, area.bottom - gap + 1)
            opening = Rect(x, y, x, y + gap - 1)
            halves = (
                Rect(area.left, area.top, x - 1, area.bottom),
                Rect(x + 1, area.top, area.right, area.bottom),
            )
        else:
            y = floor.rng.between(area.top + 2, area.bottom - 2)
            line, ends = Rect(area.left, y, area.right, y), [(area.left - 1, y), (area.right + 1, y)]
            x = floor.rng.between(area.left, area.right - gap + 1)
            opening = Rect(x, y, x + gap - 1, y)
            halves = (
                Rect(area.left, area.top, area.right, y - 1),
                Rect(area.left, y + 1, area.right, area.bottom),
            )
        # A line that ended at a door or at an earlier gap would block it.
        if (
            floor.is_solid(ends[0])
            and floor.is_solid(ends[1])
            and not any(d.cell in ends for d in room.doors)
        ):
            floor.fill(line, tile)
            floor.fill(opening, ground)
            for half in halves:
                partition(floor, room, half, tile, gap, ground)
            return


def core_of(room: Room, reach: int = 0) -> Rect:
    """The middle of a room: one cell, or two across an even side, and `reach` more all round."""
    x, y = room.center
    return Rect(x, y, room.left + room.right - x, room.top + room.bottom - y).inset(-reach)


def scholars_prize(floor: DungeonFloor) -> LootItem:
    claimed = floor.loot.claim(in_the_open=True) if floor.rng.one_in(2) else None
    return claimed or floor.loot.item("potion_or_scroll")
