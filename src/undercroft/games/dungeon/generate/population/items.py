# cython: nonecheck=True
"""Scattering items round the standard rooms."""

from undercroft.core.grid import Point
from undercroft.core.paths import Flood
from undercroft.games.dungeon.generate.dungeon_floor import DungeonFloor
from undercroft.games.dungeon.generate.loot import LootItem
from undercroft.topdown.floor import BURNS_ITEMS, TAKEN, Redraw
from undercroft.topdown.rooms.room import Room

TRIES = 500


class Scatterer:
    def __init__(self, floor: DungeonFloor, rooms: list[Room], reach: Flood | None) -> None:
        """Items go in these rooms, and only where `reach` does, if there is one."""
        self.floor = floor
        self.rooms = rooms
        self.reach = reach

    def scatter(self, item: LootItem | str, heap: str = "loose") -> None:
        self.floor.drop(item, self._find_cell(), heap)

    def scatter_all(self) -> None:
        self.scatter_drops()
        self.scatter_pending()
        self.scatter_extras()

    def scatter_drops(self) -> None:
        floor, plan = self.floor, self.floor.plan
        items = [floor.loot.item(kind) for kind in plan.drops]
        if plan.options.size is not None:
            items += [floor.loot.anything() for _ in range(plan.scaled(len(items)) - len(items))]
        for item in items:
            heap = floor.content.heaps.draw(floor.rng)
            if heap == "mimic" and floor.depth > 1:
                floor.mimic(item, self._find_lair())
            elif not self._is_worth_locking(item):
                self.scatter(item, "chest" if heap == "mimic" else heap)
            elif floor.depth > 1 and floor.rng.one_in(10):
                floor.mimic(item, self._find_lair(), "golden_mimic")
            else:
                self._lock_up(item)

    def scatter_pending(self) -> None:
        pending = self.floor.loot.pending
        while pending:
            item = pending.pop()
            if item.kind == "catalyst":
                self._lock_up(item)
            else:
                self.scatter(item)

    def scatter_extras(self) -> None:
        """What depends on the player. It comes last, from streams of its own, so that it moves nothing."""
        floor, options = self.floor, self.floor.plan.options
        if "darkness" in options.challenges:
            floor.begin("torches")
            for _ in range(2 if floor.feeling == "large" else 1):
                self.scatter("torch")
        for number, kind in enumerate(floor.plan.keepsakes):
            floor.begin(kind, number)
            self.scatter(kind)
        if options.history.remains == floor.depth and not options.branch:
            floor.begin("remains")
            self.scatter(floor.loot.anything(), "remains")

    def _is_worth_locking(self, item: LootItem) -> bool:
        if self.floor.content.is_blank:
            return False
        if item.group == "artifact":
            return self.floor.rng.one_in(2)
        level = item.properties.get("level")
        return isinstance(level, int) and self.floor.rng.one_in(max(4 - level, 1))

    def _lock_up(self, item: LootItem) -> None:
        self.scatter(item, "locked_chest")
        self.floor.loot.need("golden_key")

    def _find_lair(self) -> Point:
        """A cell for a mimic, which like any mob stands on no trap."""
        for _ in range(TRIES):
            cell = self._find_cell()
            if not (self.floor.holds(cell, "hidden_trap") or self.floor.holds(cell, "spent_trap")):
                return cell
        raise Redraw("there was no room for a mimic")

    def _find_cell(self) -> Point:
        floor = self.floor
        for _ in range(TRIES):
            room = floor.rng.pick(self.rooms)
            x = floor.rng.between(room.left + 1, room.right - 1)
            y = floor.rng.between(room.top + 1, room.bottom - 1)
            index = y * floor.width + x
            is_free = floor.ground[floor.buffer[index]] and not floor.marks[index] & (TAKEN | BURNS_ITEMS)
            if is_free and (self.reach is None or self.reach.reaches(index)):
                floor.trample(index)
                return x, y
        raise Redraw("there was no room for the items")
