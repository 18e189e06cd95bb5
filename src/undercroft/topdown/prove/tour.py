"""A walk that visits every goal, found by always making for the nearest. It is made under the real rules."""

from array import array
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import pairwise
from typing import Final

from undercroft.topdown.barriers import FREE, KEYS, POTIONS, Barrier, table_of
from undercroft.topdown.moves import Move
from undercroft.topdown.path_search import FORCED, SOUGHT, PathSearch
from undercroft.topdown.prove.budget import LOOK, TURN, Budget
from undercroft.topdown.prove.goals import Goal, needs_of
from undercroft.topdown.routes import steps_along, tables_for
from undercroft.topdown.site import Site
from undercroft.topdown.walker import ALL_KEYS, Walker, chest_key, price_of
from undercroft.topdown.winning import Ending, has_amulet, wins

#: Kinds worth a detour when the walk is stuck, though no proof has to collect them, in order of choice.
_USEFUL: Final = (frozenset(POTIONS.values()), ALL_KEYS, frozenset({"gold"}))
_CLEAR: Final = (Barrier.NONE, Barrier.TRAP)
_IRON_LOCKS: Final = bytes(FORCED * (barrier == Barrier.IRON_LOCK) for barrier in range(256))


class Tour:
    """It plays on a copy of the site, from the entrance or from where a walker stands."""

    def __init__(self, site: Site, budget: Budget, start: Walker | None = None) -> None:
        budget.spend(len(site.cells) + LOOK * len(site.heaps))
        self.site, self.budget = site.copy(), budget
        index = start.index if start else site.index(site.level.entrance)
        self.walker = Walker(self.site, index, Counter(start.inventory if start else ()))
        self.moves: list[Move] = []
        self.cells = array("i", [index])
        #: Set only by a turn that was played and won. No turn follows it.
        self.won = False
        self._search = PathSearch(self.site.barriers, site.width)
        self._doors = site.barriers.translate(_IRON_LOCKS)
        self._spare_marks = bytearray(len(site.cells))
        #: The heaps that take a key or gold.
        self._costs = {
            cell: cost for cell, heap in site.heaps.items() if any(cost := (chest_key(heap), price_of(heap)))
        }

    def visit(self, goals: list[Goal]) -> Goal | None:
        """Visit them all, or return one that could not be reached."""
        site, walker = self.site, self.walker
        self.budget.spend(2 * LOOK * len(goals))
        places = {goal.cell for goal in goals if not goal.is_item}
        items = {goal.cell for goal in goals if goal.is_item and goal.cell in site.heaps}
        ranks = {goal.cell: rank for rank, goal in reversed(list(enumerate(goals)))}
        marks = self._marks(places | items)
        costly = [cell for cell in self._costs if cell in items]
        while (places or items) and not self.won:
            costly = [cell for cell in costly if cell in items]
            self.budget.spend(LOOK * len(costly))
            for cell in costly:
                marks[cell] = SOUGHT * (cell in places or self._can_take(cell))
            if self._go(marks, ranks):
                here = walker.index
                places.discard(here)
                # Digging has picked up a vein's gold already.
                if here in items and here in site.heaps and self._can_take(here):
                    self._turn(Move.TAKE)
                if here not in site.heaps:
                    items.discard(here)
                marks[here] = 0
            elif not (self._open_nearest_door() or self._make_headway(places, items)):
                return next(goal for goal in goals if goal.cell in (items if goal.is_item else places))
        return None

    def finish(self, ending: Ending) -> Goal | None:
        """Win by this ending, or return what could not be reached."""
        if missed := self.visit(needs_of(ending)):
            return missed
        while not self.won:
            self.budget.spend(LOOK * len(ending.cells))
            ready = [cell for cell in ending.cells if not ending.is_item or self._can_take(cell)]
            if self._go(self._marks(ready)):
                self._turn(Move.TAKE if ending.is_item else Move.STAIRS)
                break
            if not (self._open_nearest_door() or self._make_headway(ending.cells)):
                break
        return None if self.won else Goal(ending.cells[0], ending.name, ending.is_item)

    def open_doors(self, doors: Iterable[int]) -> bool:
        """Spend iron keys on these doors in turn, and on no other."""
        for door in doors:
            while self.site.barriers[door] == Barrier.IRON_LOCK:
                opened = self.site.keys[KEYS[Barrier.IRON_LOCK]] and self._go_into(door)
                if self.won or not (opened or self._make_headway([door], self.site.heaps)):
                    return False
        return True

    def within_reach(self) -> bytearray:
        """A 1 for each cell that he can walk to with nothing spent."""
        self._nearest(table_of(FREE), self._spare_marks)
        return self._search.reached()

    def _can_take(self, cell: int) -> bool:
        key, price = self._costs.get(cell, ("", 0))
        return (not key or self.site.keys[key] > 0) and price <= self.walker.inventory["gold"]

    def _marks(self, cells: Iterable[int]) -> bytearray:
        self.budget.spend(len(self.site.cells) // 100)
        marks = bytearray(len(self.site.cells))
        for cell in cells:
            marks[cell] = SOUGHT
        return marks

    def _turn(self, move: Move) -> None:
        if not self.won:
            self.budget.spend(TURN)
            self.won = wins(self.site, self.walker.turn(move).event)
            self.moves.append(move)

    def _nearest(self, table: bytes, marks: bytearray) -> list[int]:
        found = self._search.nearest(self.walker.index, table, marks)
        self.budget.spend(self._search.count + 4 * LOOK)
        return found

    def _way(
        self, marks: bytearray, crossing: tuple[Barrier, ...], ranks: dict[int, int] | None = None
    ) -> list[int]:
        """The cells to the nearest mark, if there is one within reach. A trap is the last resort."""
        for table in tables_for(crossing):
            if found := self._nearest(table, marks):
                return self._search.way(min(found, key=ranks.__getitem__) if ranks else min(found))
        return []

    def _go(self, marks: bytearray, ranks: dict[int, int] | None = None) -> bool:
        """Walk to the nearest mark. If it is a hazard, stop beside it and use its potion."""
        barriers = self.site.barriers
        way = self._way(marks, FREE, ranks)
        for move, cell in steps_along(way, self.site.width):
            barrier = barriers[cell]
            if barrier not in _CLEAR:
                if barrier in POTIONS:
                    self._turn(Move.USE)
                    break
                self._turn(Move.SEARCH if barrier == Barrier.HIDDEN_DOOR else move)
                self._doors[cell] = 0
            if self.won:
                break
            self._turn(move)
            self.cells.append(self.walker.index)
        return bool(way)

    def _go_into(self, cell: int) -> bool:
        self._spare_marks[cell] = FORCED
        went = self._go(self._spare_marks)
        self._spare_marks[cell] = 0
        return went

    def _open_nearest_door(self) -> bool:
        # An entrance that is itself a locked door can be opened only from beside it.
        here = self.walker.index
        underfoot, self._doors[here] = self._doors[here], 0
        opened = bool(self.site.keys[KEYS[Barrier.IRON_LOCK]]) and self._go(self._doors)
        self._doors[here] = underfoot
        return opened

    def _make_headway(self, *wanted: Collection[int]) -> bool:
        self.budget.spend(LOOK * sum(map(len, wanted)))
        marks = self._marks(cell for cells in wanted for cell in cells)
        return self._clear_a_way(marks) or any(map(self._fetch, _USEFUL))

    def _clear_a_way(self, marks: bytearray) -> bool:
        """Use a potion or a crystal key where a way to what is still wanted leaves the part within reach."""
        site = self.site
        usable = [barrier for barrier, potion in POTIONS.items() if self.walker.inventory[potion]]
        usable += [Barrier.CRYSTAL_LOCK] if site.keys[KEYS[Barrier.CRYSTAL_LOCK]] else []
        usable = [barrier for barrier in usable if barrier not in FREE]
        if not usable:
            return False
        within_reach = self.within_reach()
        # One kind of barrier at a time first, so that no potion is spent on a short cut.
        for extra in [*([barrier] for barrier in usable), [*usable, Barrier.IRON_LOCK]]:
            way = self._way(marks, (*FREE, *extra))
            self.budget.spend(4 * len(way))
            beyond = [after for before, after in pairwise(way) if within_reach[before]][-1:]
            if beyond and site.barriers[beyond[0]] in usable:
                return self._go_into(beyond[0])
        return False

    def _fetch(self, kinds: frozenset[str]) -> bool:
        self.budget.spend(LOOK * len(self.site.level.entities))
        useful = [
            cell
            for cell, heap in self.site.heaps.items()
            if any(item.kind in kinds for item in heap) and self._can_take(cell) and not has_amulet(heap)
        ]
        if not (useful and self._go(self._marks(useful))):
            return False
        self._turn(Move.TAKE)
        return True
