"""Whether any order of spending iron keys leaves a goal out of reach.

The model is generous: it lets one potion clear every hazard of its kind, one crystal key open every crystal
door, and every chest be opened. The player can do no more, so what it cannot reach is out of his reach.
"""

from collections import Counter
from typing import NamedTuple

from undercroft.core.paths import Flood
from undercroft.prove.dungeon.goals import Goal, find_all
from undercroft.sim.dungeon.barriers import FREE, POTIONS, Barrier, table_of
from undercroft.sim.dungeon.site import Site
from undercroft.sim.dungeon.walker import amount

#: How many sets of opened doors to try.
BUDGET = 2000
_MEANS = {**POTIONS, Barrier.CRYSTAL_LOCK: "crystal_key"}


class Stranding(NamedTuple):
    goal: Goal
    #: The doors whose keys were spent first.
    opened: tuple[int, ...]
    reached: list[int]


class OutOfBudgetError(Exception):
    pass


class Locks:
    def __init__(self, site: Site, goals: list[Goal]) -> None:
        self.site = site
        self.goals = goals
        self.doors = tuple(find_all(site.barriers, Barrier.IRON_LOCK))

    def stranding(self) -> Stranding | None:
        """A way to be stranded, if there is one."""
        waiting: list[tuple[int, ...]] = [()]
        seen = set(waiting)
        while waiting:
            opened = waiting.pop()
            flood, found = self._reach(opened)
            missed = [goal for goal in self.goals if not flood.reaches(goal.cell)]
            if not missed:
                continue
            shut = [door for door in self.doors if door not in opened]
            near = [door for door in shut if any(map(flood.reaches, self.site.around(door)))]
            keys = found["iron_key"] - len(opened)
            if keys <= 0 or not near:
                return Stranding(missed[0], opened, flood.reached())
            # With a key for every door that is left, the order cannot matter.
            for more in [near] if keys >= len(shut) else [[door] for door in near]:
                if (state := tuple(sorted([*opened, *more]))) not in seen:
                    seen.add(state)
                    waiting.append(state)
            if len(seen) > BUDGET:
                raise OutOfBudgetError
        return None

    def _reach(self, opened: tuple[int, ...]) -> tuple[Flood, Counter[str]]:
        site = self.site
        barriers = site.barriers.copy()
        for door in opened:
            barriers[door] = Barrier.NONE
        flood = Flood(barriers, site.width, site.index(site.level.entrance))
        crossing = set(FREE)
        while True:
            flood.spread(table_of(crossing))
            found: Counter[str] = Counter()
            for index, heap in site.heaps.items():
                for item in heap if flood.reaches(index) else ():
                    found[item.kind] += amount(item, "quantity", 1)
            more = {barrier for barrier, kind in _MEANS.items() if found[kind]} - crossing
            if not more:
                return flood, found
            crossing |= more
