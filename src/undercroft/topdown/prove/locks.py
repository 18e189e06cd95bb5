"""What each order of spending the main keys leaves within reach, by two models of the player.

The generous one lets one potion clear every hazard of its kind, one key open every other lock or chest of
its kind, and every ware be had. The player can do no more, so what it cannot reach is out of his reach.
The frugal one uses only the main keys. The player can do no less, so if it is never stranded, nor is he.

The orders are tried depth first on one search that is extended and rewound, so that opening a door costs
what lies behind it, and not the whole floor.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Final

from undercroft.topdown.barriers import table_of, table_without
from undercroft.topdown.floor_state import FloorState, amount
from undercroft.topdown.mechanics import FREE, Barrier
from undercroft.topdown.path_search import SOUGHT, PathSearch
from undercroft.topdown.prove.budget import LOOK, STATE, Budget
from undercroft.topdown.prove.goals import Goal, needs_of
from undercroft.topdown.winning import Ending

_PASSABLE_LATER: Final = table_without(Barrier.WALL, *FREE)


@dataclass
class Reach:
    """How far a model gets with some doors open."""

    #: The doors whose keys were spent, in order.
    opened: list[int] = field(default_factory=list)
    found: Counter[str] = field(default_factory=Counter)
    crossing: frozenset[int] = frozenset(FREE)
    #: The cells that he has come up against, by barrier, and the chests that he has, by key.
    barred: dict[int, list[int]] = field(default_factory=dict)
    chests: dict[str, list[int]] = field(default_factory=dict)
    #: The numbers of the endings that he gets to, whether or not he has what they need.
    endings: frozenset[int] = frozenset()
    #: How many of the goals, and of the heaps that an ending needs, are had before the first that is not.
    goals_had: int = 0
    needs_had: int = 0

    def copy(self) -> "Reach":
        barred = {barrier: cells.copy() for barrier, cells in self.barred.items()}
        chests = {key: cells.copy() for key, cells in self.chests.items()}
        return replace(self, opened=self.opened.copy(), found=self.found.copy(), barred=barred, chests=chests)

    def size(self) -> int:
        return sum(map(len, (self.opened, *self.barred.values(), *self.chests.values())))


class KeyOrders:
    """What it says of a `Reach` holds for the one that it gave last."""

    def __init__(
        self,
        state: FloorState,
        goals: list[Goal],
        endings: Sequence[Ending],
        budget: Budget,
        *,
        generous: bool,
    ) -> None:
        budget.spend(len(state.cells) + 2 * LOOK * len(state.heaps))
        self.state, self.goals, self.endings = state, goals, endings
        self.budget, self.generous = budget, generous
        mechanics = state.mechanics
        self._lock, self._key = mechanics.main_lock, mechanics.main_key
        #: What gets the generous model past each barrier but the main lock.
        self._means = {each: remedy.item for each, remedy in mechanics.remedies.items() if each != self._lock}
        self.needs = max((needs_of(state, ending) for ending in endings), key=len, default=[])
        self.search = PathSearch(state.barriers, state.width, state.entries)
        self.door_count = state.barriers.count(self._lock)
        self._marks = state.barriers.translate(_PASSABLE_LATER)
        self._stairs = bytearray(len(state.cells))
        for number, ending in enumerate(endings):
            for cell in () if ending.is_item else ending.cells:
                self._marks[cell], self._stairs[cell] = SOUGHT, number + 1
        self._prize = frozenset(number for number, ending in enumerate(endings) if ending.is_item)
        #: For each heap that matters, its chest's key and the tools in it, or None if it ends the walk.
        self._heaps: dict[int, tuple[str, Counter[str] | None]] = {}
        for cell, heap in state.heaps.items():
            tools = [item for item in heap if item.kind in mechanics.keys or item.kind in mechanics.potions]
            if (tools or cell in state.prizes) and (
                generous or not (state.chest_key(cell) or state.price(cell))
            ):
                counts: Counter[str] = Counter()
                for item in tools:
                    counts[item.kind] += amount(item, "quantity", 1)
                self._heaps[cell] = state.chest_key(cell), None if cell in state.prizes else counts
                self._marks[cell] = SOUGHT
        #: The cells that were barred and then entered, in order.
        self._lifted: list[int] = []

    def utmost(self) -> Reach:
        """As if one main key opened every door. No order gets further."""
        progress = self._start()
        if progress.found[self._key]:
            self._cross(progress, self._lock)
            self._settle(progress)
        return progress

    def dead_ends(self, *, skip_complete: bool) -> Iterator[Reach]:
        """Each way in which the keys, or the doors, can run out; perhaps only those that miss something."""
        seen: set[tuple[int, ...]] = set()
        forks: list[tuple[Reach, list[int], int, int]] = []
        progress = self._start()
        held = most_held = 0
        while True:
            near = self._open_without_choice(progress)
            if not (skip_complete and self.is_complete(progress)):
                if near:
                    forks.append((progress, sorted(near), self.search.count, len(self._lifted)))
                    # Memory is paid for in steps too.
                    held += progress.size()
                    self.budget.spend(LOOK * max(held - most_held, 0))
                    most_held = max(held, most_held)
                else:
                    yield progress
            while True:
                if not forks:
                    return
                before, doors, count, lifted = forks[-1]
                if not doors:
                    forks.pop()
                    held -= before.size()
                    continue
                door = doors.pop()
                self.budget.spend(LOOK * (len(before.opened) + 2))
                if (opened := tuple(sorted([*before.opened, door]))) not in seen:
                    break
            seen.add(opened)
            self.budget.spend(STATE + before.size())
            self._rewind(count, lifted)
            progress = before.copy()
            self._open(progress, door)

    def missed(self, progress: Reach) -> Goal | None:
        """The first goal that he does not get."""
        progress.goals_had = self._count_had(progress, self.goals, progress.goals_had)
        return self.goals[progress.goals_had] if progress.goals_had < len(self.goals) else None

    def missed_need(self, progress: Reach) -> Goal | None:
        progress.needs_had = self._count_had(progress, self.needs, progress.needs_had)
        return self.needs[progress.needs_had] if progress.needs_had < len(self.needs) else None

    def winning(self, progress: Reach) -> list[Ending]:
        reached = [self.endings[number] for number in sorted(progress.endings)]
        return [ending for ending in reached if not (ending.needs and self.missed_need(progress))]

    def is_complete(self, progress: Reach) -> bool:
        return not self.missed(progress) and bool(self.winning(progress) or not self.endings)

    def _count_had(self, progress: Reach, goals: list[Goal], had: int) -> int:
        while had < len(goals) and self.search.reaches((goal := goals[had]).cell):
            self.budget.spend(LOOK)
            if goal.is_item and (key := self.state.chest_key(goal.cell)) and not progress.found[key]:
                break
            had += 1
        return had

    def _start(self) -> Reach:
        self._rewind(0, 0)
        progress = Reach()
        self._enter(progress, [self.state.index(self.state.level.entrance)])
        self._settle(progress)
        return progress

    def _rewind(self, count: int, lifted: int) -> None:
        self.search.rewind(count)
        while len(self._lifted) > lifted:
            self.search.bar(self._lifted.pop())

    def _open_without_choice(self, progress: Reach) -> list[int]:
        """Open doors until there is a choice to make, and give the doors to choose from."""
        while True:
            near = progress.barred.get(self._lock, [])
            if not near or progress.found[self._key] <= len(progress.opened):
                return []
            if progress.found[self._key] >= self.door_count:
                # With a key for every door that is left, the order cannot matter.
                self._cross(progress, self._lock)
                self._settle(progress)
            elif len(near) == 1:
                self.budget.spend(10 * LOOK)
                self._open(progress, near[0])
            else:
                return near

    def _open(self, progress: Reach, door: int) -> None:
        progress.barred[self._lock].remove(door)
        progress.opened.append(door)
        self._enter(progress, [door])
        self._settle(progress)

    def _settle(self, progress: Reach) -> None:
        """Use the keys of chests, those of other locks and the potions, until nothing more comes of it."""
        found = progress.found
        while self.generous:
            keys = [key for key in progress.chests if found[key]]
            barriers = [each for each in progress.barred if each in self._means and found[self._means[each]]]
            if not (keys or barriers):
                return
            for key in keys:
                for cell in progress.chests.pop(key):
                    self._take(progress, cell)
            for barrier in barriers:
                self._cross(progress, barrier)

    def _cross(self, progress: Reach, barrier: int) -> None:
        progress.crossing |= {barrier}
        self._enter(progress, progress.barred.pop(barrier, []))

    def _enter(self, progress: Reach, starts: list[int]) -> None:
        search, barriers, table = self.search, self.state.barriers, table_of(progress.crossing)
        for start in starts:
            count = search.count
            met = search.extend(start, table, self._marks)
            self.budget.spend(search.count - count + LOOK * (len(met) + 4))
            self._lifted.append(start)
            for cell in met if met[:1] == [start] else (start, *met):
                if not search.reaches(cell):
                    progress.barred.setdefault(barriers[cell], []).append(cell)
                    continue
                if (number := self._stairs[cell] - 1) >= 0 and number not in progress.endings:
                    progress.endings |= {number}
                if cell in self._heaps:
                    self._take(progress, cell)

    def _take(self, progress: Reach, cell: int) -> None:
        self.budget.spend(3 * LOOK)
        key, tools = self._heaps[cell]
        if key and not progress.found[key]:
            progress.chests.setdefault(key, []).append(cell)
        elif tools is None:
            progress.endings |= self._prize
        else:
            progress.found.update(tools)
