"""A floor as a directed graph of regions and doors, for one of two models of the player.

In both, each key of a named lock or the main lock counts. Beyond that, the generous model lets one potion or
other key clear every barrier or chest of its kind, and every ware be had: the player can do no more. The
frugal one passes none of these: he can do no less. Sets of regions are the bits of an integer.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Final, NamedTuple

from undercroft.topdown.floor_state import FloorState, amount
from undercroft.topdown.mechanics import FREE, Barrier
from undercroft.topdown.prove.budget import LOOK, Budget, OutOfBudgetError
from undercroft.topdown.regions import SINGLE, Regions
from undercroft.topdown.walker import Walker
from undercroft.topdown.winning import endings

MOST_REGIONS: Final = 8_000


def members(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


class Heap(NamedTuple):
    cell: int
    regions: int
    #: The key of its chest, and the items in it that open something.
    key: str
    tools: Counter[str]


class RegionGraph:
    def __init__(self, walker: Walker, budget: Budget, *, generous: bool) -> None:
        self.state = state = walker.state
        self.start, self.budget, self.generous = walker.index, budget, generous
        budget.spend(
            3 * len(state.cells) + LOOK * (len(state.heaps) + len(state.locks) + len(state.one_ways))
        )
        self._at_home = state.barriers[self.start] in FREE
        self.regions = Regions(
            self._classes(walker), state.entries, state.width, self.start, self._at_home, MOST_REGIONS
        )
        count = len(self.regions.firsts)
        if count > MOST_REGIONS:
            raise OutOfBudgetError
        #: What it costs to look at one region.
        self.look = LOOK + count // 100
        self._link()
        self._find_doors()
        self._find_heaps()
        #: What he has at the start.
        self.held = {key: walker.store(key)[key] for key in self.tools}

    def at(self, cell: int) -> int:
        """The regions from which what lies on a cell is had."""
        label = self.regions.label(cell)
        return (1 << label if label >= 0 else 0) | (cell == self.start)

    def cells(self, regions: int) -> bytearray:
        self.budget.spend(len(self.state.cells))
        return self.regions.cells_of(bytes(regions >> each & 1 for each in range(len(self.leads))))

    def _classes(self, walker: Walker) -> bytes:
        state, mechanics = self.state, self.state.mechanics
        table = bytearray(256)
        present = {item.kind for heap in state.heaps.values() for item in heap}
        for barrier, remedy in mechanics.remedies.items() if self.generous else ():
            if remedy.item in present or walker.store(remedy.item)[remedy.item]:
                table[barrier] = (
                    SINGLE if barrier in mechanics.locks else 2 + [*mechanics.hazards].index(barrier)
                )
        table[mechanics.main_lock] = table[Barrier.LOCK] = SINGLE
        for barrier in FREE:
            table[barrier] = 1
        classes = state.barriers.translate(table)
        for cell in (*state.one_ways, *state.goals):
            classes[cell] = classes[cell] and SINGLE
        return bytes(classes)

    def _link(self) -> None:
        regions, goals = self.regions, self.state.goals
        #: The regions that win when they are entered, and so lead nowhere.
        self.goals = sum(1 << each for each, cell in enumerate(regions.firsts) if cell in goals)
        self.leads = []
        for each, exits in enumerate(regions.exits):
            self.budget.spend(3 * self.look + 3 * len(exits))
            labels = () if self.goals >> each & 1 else set(map(regions.label, exits))
            self.leads.append(sum(1 << label for label in labels))

    def _find_doors(self) -> None:
        state, mechanics = self.state, self.state.mechanics
        #: The regions that take nothing; by key, those that take it; and those that use theirs up.
        self.free, self.spending = 0, 0
        self.doors: dict[str, int] = {}
        for each, cell in enumerate(self.regions.firsts):
            barrier = state.barriers[cell]
            if barrier in FREE or not each:
                self.free |= 1 << each
                continue
            key, spends = (
                state.locks[cell]
                if barrier == Barrier.LOCK
                else (mechanics.remedies[barrier].item, barrier == mechanics.main_lock)
            )
            self.doors[key] = self.doors.get(key, 0) | 1 << each
            self.spending |= spends << each

    def _find_heaps(self) -> None:
        state = self.state
        self.endings = endings(state)
        self.budget.spend(LOOK * sum(len(each.cells) + len(each.needs) for each in self.endings))
        needed = {cell for ending in self.endings for cell in ending.needs} | state.prizes
        # The walk ends on a goal, so a key that lies there opens nothing.
        usable = [
            cell
            for cell in state.heaps
            if cell not in state.goals and (self.generous or not is_costly(state, cell))
        ]
        self.chest_keys = frozenset(filter(None, map(state.chest_key, usable)))
        #: The kinds of item that open anything.
        self.tools = self.chest_keys.union(self.doors)
        self.heaps: list[Heap] = []
        for cell in usable:
            tools: Counter[str] = Counter()
            for item in () if cell in state.prizes else state.heaps[cell]:
                if item.kind in self.tools:
                    tools[item.kind] += amount(item, "quantity", 1)
            if (tools or cell in needed) and (regions := self.at(cell)):
                self.budget.spend(3 * self.look)
                self.heaps.append(Heap(cell, regions, state.chest_key(cell), tools))
        if len(self.heaps) > MOST_REGIONS:
            raise OutOfBudgetError

    def safe_leads(self) -> list[int]:
        """The steps after which he can surely get back, whatever he has.

        He can if he gets, through doors that must be open, to a region that he must have come through.
        """
        leads, passed = self.leads, None
        safe = leads.copy()
        for here, ahead in enumerate(leads):
            for there in members(ahead & ~self.goals):
                self.budget.spend(self.look)
                if not leads[there] >> here & 1:
                    passed = passed or self._dominators()
                    within = self.free | passed[here]
                    if not self.flood(1 << there, within, passed[here]) & passed[here]:
                        safe[here] ^= 1 << there
        return safe

    def flood(self, area: int, within: int = -1, until: int = 0) -> int:
        fresh = area
        while fresh and not area & until:
            self.budget.spend(self.look * fresh.bit_count())
            ahead = 0
            for each in members(fresh):
                ahead |= self.leads[each]
            fresh = ahead & within & ~area
            area |= fresh
        return area

    def _dominators(self) -> list[int]:
        """For each region, those that every way to it passes."""
        passed = [1] + [-1] * (len(self.leads) - 1)
        waiting = [0]
        for here in waiting:
            for there in members(self.leads[here]):
                self.budget.spend(self.look)
                if (fewer := passed[there] & (passed[here] | 1 << there)) != passed[there]:
                    passed[there] = fewer
                    waiting.append(there)
        return passed


def is_costly(state: FloorState, cell: int) -> bool:
    return bool(state.chest_key(cell) or state.price(cell))


def models_differ(state: FloorState) -> bool:
    """Whether the floor has anything that only the generous model passes."""
    others = (
        barrier for barrier in state.mechanics.remedies if barrier not in (state.mechanics.main_lock, *FREE)
    )
    is_barred = any(barrier in state.barriers for barrier in others)
    return is_barred or any(is_costly(state, cell) for cell in state.heaps)
