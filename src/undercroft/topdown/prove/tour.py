"""A walk that visits every goal, found by always making for the nearest. It is made under the real rules."""

from array import array
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import pairwise
from typing import Final

from undercroft.model.proof import Proof
from undercroft.topdown.barriers import table_of
from undercroft.topdown.floor_state import FloorState
from undercroft.topdown.mechanics import FREE, Barrier
from undercroft.topdown.moves import Move
from undercroft.topdown.path_search import FORCED, SOUGHT, PathSearch
from undercroft.topdown.prove.budget import LOOK, TURN, Budget
from undercroft.topdown.prove.goals import Goal, needs_of
from undercroft.topdown.prove.play_orders import Action
from undercroft.topdown.routes import steps_along, tables_for
from undercroft.topdown.walker import Walker
from undercroft.topdown.winning import Ending, wins

_CLEAR: Final = (Barrier.NONE, Barrier.TRAP)
#: A lock is crossed only where the entries allow.
_CROSSED: Final = (*FREE, Barrier.LOCK)


class Tour:
    """It plays on a copy of the state, from the entrance or from where a walker stands."""

    def __init__(self, state: FloorState, budget: Budget, start: Walker | None = None) -> None:
        budget.spend(len(state.cells) + LOOK * len(state.heaps))
        self.state, self.budget = state.copy(), budget
        index = start.index if start else state.index(state.level.entrance)
        self.walker = Walker(self.state, index, Counter(start.inventory if start else ()))
        self.moves: list[Move] = []
        self.cells = array("i", [index])
        #: Set only by a turn that was played and won. No turn follows it.
        self.won = False
        #: The search keeps out of the goal until he makes for it, and of each lock that would cost him a key.
        self._entries = bytearray(state.entries)
        self._shunned = state.goals
        self._shut = [cell for cell in state.locks if state.barriers[cell] == Barrier.LOCK]
        spent = {lock.key for lock in state.locks.values() if lock.spends}
        self._kept = {lock.key for lock in state.locks.values()} - spent
        self._admit(state.goals)
        self._admit(self._shut)
        self._search = PathSearch(self.state.barriers, state.width, self._entries)
        self._mechanics = mechanics = state.mechanics
        self._doors = state.barriers.translate(
            table_of([mechanics.main_lock]).replace(b"\1", bytes([FORCED]))
        )
        self._spare_marks = bytearray(len(state.cells))
        #: The heaps that take a key or money.
        self._costs = {
            cell: cost for cell in state.heaps if any(cost := (state.chest_key(cell), state.price(cell)))
        }

    def visit(self, goals: list[Goal]) -> Goal | None:
        """Visit them all, or return one that could not be reached."""
        state, walker = self.state, self.walker
        self.budget.spend(2 * LOOK * len(goals))
        places = {goal.cell for goal in goals if not goal.is_item}
        items = {goal.cell for goal in goals if goal.is_item and goal.cell in state.heaps}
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
                # Digging has picked up what lay in the rock already.
                if here in items and here in state.heaps and self._can_take(here):
                    self._turn(Move.TAKE)
                if here not in state.heaps:
                    items.discard(here)
                marks[here] = 0
            elif not (self._open_nearest_door() or self._make_headway(places, items)):
                return next(goal for goal in goals if goal.cell in (items if goal.is_item else places))
        return None

    def finish(self, ending: Ending) -> Goal | None:
        """Win by this ending, or return what could not be reached."""
        if missed := self.visit(needs_of(self.state, ending)):
            return missed
        self._shun(frozenset())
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
        """Spend the main keys on these doors in turn, and on no other."""
        for door in doors:
            while self.state.barriers[door] == self._mechanics.main_lock:
                opened = self.state.keys[self._mechanics.main_key] and self._go_into(door)
                if self.won or not (opened or self._make_headway([door], self.state.heaps)):
                    return False
        return True

    def follow(self, plan: Iterable[Action], ending: Ending | None = None) -> bool:
        """Do these things in turn, or only until an ending is within reach. Whether all went as planned."""
        for verb, cell in plan:
            if ending and not (ending.needs or ending.is_item) and self._is_near(ending):
                break
            while not self._do(verb, cell):
                if self.won or not self._make_headway([cell]):
                    return False
        return True

    def proof(self, reason: str) -> Proof:
        assert self.won
        # A cell that is passed again takes no more memory.
        distinct = dict.fromkeys(self.cells)
        points = dict(zip(distinct, self.state.points(distinct), strict=True))
        route = tuple(map(points.__getitem__, self.cells))
        style = self.state.level.style
        return Proof(style=style, status="finishable", inputs=tuple(self.moves), reason=reason, route=route)

    def within_reach(self) -> bytearray:
        """A 1 for each cell that he can walk to with nothing spent."""
        self._nearest(table_of(_CROSSED), self._spare_marks)
        return self._search.reached()

    def _do(self, verb: str, cell: int) -> bool:
        state = self.state
        if verb == "open":
            if state.barriers[cell] not in _CLEAR:
                self._go_into(cell, stop_short=True)
            return state.barriers[cell] in _CLEAR
        if verb == "take" and cell not in state.heaps:
            return True
        if not self._go(self._marks([cell])):
            return False
        if verb == "take" and cell in state.heaps:
            self._turn(Move.TAKE)
        return verb == "enter" or cell not in state.heaps

    def _is_near(self, ending: Ending) -> bool:
        self._shun(frozenset())
        is_near = bool(self._nearest(table_of(_CROSSED), self._marks(ending.cells)))
        self._shun(self.state.goals)
        return is_near

    def _shun(self, goals: frozenset[int]) -> None:
        self._shunned = goals
        self._admit(self.state.goals)

    def _admit(self, cells: Collection[int]) -> None:
        state = self.state
        self.budget.spend(LOOK * len(cells))
        for cell in cells:
            is_free = state.barriers[cell] != Barrier.LOCK or (
                state.locks[cell].key in self._kept and self._can_unlock(cell)
            )
            self._entries[cell] = state.entries[cell] if is_free and cell not in self._shunned else 0

    def _can_unlock(self, cell: int) -> bool:
        key = self.state.locks[cell].key
        return self.walker.store(key)[key] > 0

    def _can_take(self, cell: int) -> bool:
        key, price = self._costs.get(cell, ("", 0))
        return (not key or self.state.keys[key] > 0) and price <= self.walker.inventory[self._mechanics.money]

    def _marks(self, cells: Iterable[int]) -> bytearray:
        self.budget.spend(len(self.state.cells) // 100)
        marks = bytearray(len(self.state.cells))
        for cell in cells:
            marks[cell] = SOUGHT
        return marks

    def _turn(self, move: Move) -> None:
        if not self.won:
            self.budget.spend(TURN)
            event = self.walker.turn(move).event
            self.won = wins(self.state, event)
            self.moves.append(move)
            if self._shut and event in ("took", "unlocked", "used"):
                self._admit(self._shut)
                self._shut = [cell for cell in self._shut if self.state.barriers[cell] == Barrier.LOCK]

    def _nearest(self, table: bytes, marks: bytearray) -> list[int]:
        found = self._search.nearest(self.walker.index, table, marks)
        self.budget.spend(self._search.count + 4 * LOOK)
        return found

    def _way(
        self, marks: bytearray, crossing: tuple[int, ...], ranks: dict[int, int] | None = None
    ) -> list[int]:
        """The cells to the nearest mark, if there is one within reach. A trap is the last resort."""
        for table in tables_for(crossing):
            if found := self._nearest(table, marks):
                return self._search.way(min(found, key=ranks.__getitem__) if ranks else min(found))
        return []

    def _go(self, marks: bytearray, ranks: dict[int, int] | None = None, stop_short: bool = False) -> bool:
        """Walk to the nearest mark. If it is a hazard, stop beside it and use its potion."""
        barriers = self.state.barriers
        way = self._way(marks, _CROSSED, ranks)
        for move, cell in steps_along(way, self.state.width):
            barrier = barriers[cell]
            if barrier not in _CLEAR:
                if barrier in self._mechanics.hazards:
                    self._turn(Move.USE)
                    break
                self._turn(Move.SEARCH if barrier == Barrier.HIDDEN_DOOR else move)
                self._doors[cell] = 0
            if self.won or (stop_short and cell == way[-1]):
                break
            self._turn(move)
            self.cells.append(self.walker.index)
        return bool(way)

    def _go_into(self, cell: int, stop_short: bool = False) -> bool:
        self._spare_marks[cell], self._entries[cell] = FORCED, self.state.entries[cell]
        went = self._go(self._spare_marks, stop_short=stop_short)
        self._spare_marks[cell] = 0
        self._admit([cell])
        return went

    def _open_nearest_door(self) -> bool:
        # An entrance that is itself a locked door can be opened only from beside it.
        here = self.walker.index
        underfoot, self._doors[here] = self._doors[here], 0
        opened = bool(self.state.keys[self._mechanics.main_key]) and self._go(self._doors)
        self._doors[here] = underfoot
        return opened or self._open_nearest_lock()

    def _open_nearest_lock(self) -> bool:
        if not (
            locks := [cell for cell in self._shut if cell != self.walker.index and self._can_unlock(cell)]
        ):
            return False
        for cell in locks:
            self._entries[cell] = self.state.entries[cell]
        way = self._way(self._marks(locks), _CROSSED)
        self._admit(locks)
        return bool(way) and self._go_into(way[-1])

    def _make_headway(self, *wanted: Collection[int]) -> bool:
        self.budget.spend(LOOK * sum(map(len, wanted)))
        marks = self._marks(cell for cells in wanted for cell in cells)
        # Kinds worth a detour when he is stuck, though no proof has to collect them, in order of choice.
        useful = self._mechanics.potions, self._mechanics.keys, [self._mechanics.money]
        return self._clear_a_way(marks) or any(map(self._fetch, useful))

    def _clear_a_way(self, marks: bytearray) -> bool:
        """Use a potion or another key where a way to what is still wanted leaves the part within reach."""
        state, mechanics, carried = self.state, self._mechanics, self.walker.inventory
        usable = [
            each for each, remedy in mechanics.hazards.items() if carried[remedy.item] and each not in FREE
        ]
        usable += [lock for lock, key in mechanics.optional_locks.items() if state.keys[key]]
        if not usable:
            return False
        within_reach = self.within_reach()
        # One kind of barrier at a time first, so that no potion is spent on a short cut.
        for extra in [*([barrier] for barrier in usable), [*usable, mechanics.main_lock]]:
            way = self._way(marks, (*_CROSSED, *extra))
            self.budget.spend(4 * len(way))
            beyond = [after for before, after in pairwise(way) if within_reach[before]][-1:]
            if beyond and state.barriers[beyond[0]] in usable:
                return self._go_into(beyond[0])
        return False

    def _fetch(self, kinds: Collection[str]) -> bool:
        self.budget.spend(LOOK * len(self.state.level.entities))
        useful = [
            cell
            for cell in self.state.holding(kinds)
            if self._can_take(cell) and cell not in self.state.prizes
        ]
        if not (useful and self._go(self._marks(useful))):
            return False
        self._turn(Move.TAKE)
        return True
