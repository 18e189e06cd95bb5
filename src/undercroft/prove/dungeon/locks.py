"""Whether any order of spending iron keys leaves a goal out of reach, by two models of the player.

The generous one lets one potion clear every hazard of its kind, one key open every crystal door or chest of
its kind, and every ware be had. The player can do no more, so what it cannot reach is out of his reach.
The frugal one uses nothing but iron keys. The player can do no less, so if it is never stranded, nor is he.
"""

from collections import Counter
from itertools import chain
from typing import NamedTuple

from undercroft.core.paths import Flood
from undercroft.model.parts import Entity
from undercroft.prove.dungeon.goals import Goal, find_all
from undercroft.sim.dungeon.barriers import FREE, POTIONS, Barrier, table_of
from undercroft.sim.dungeon.site import Site
from undercroft.sim.dungeon.walker import amount, chest_key, price_of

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
    def __init__(self, site: Site, goals: list[Goal], *, generous: bool) -> None:
        self.generous = generous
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
            found = self._collect([heap for index, heap in site.heaps.items() if flood.reaches(index)])
            more = {barrier for barrier, kind in _MEANS.items() if found[kind]} - crossing
            if not (more and self.generous):
                return flood, found
            crossing |= more

    def _collect(self, heaps: list[tuple[Entity, ...]]) -> Counter[str]:
        found: Counter[str] = Counter()
        while True:
            if self.generous:
                taken = [heap for heap in heaps if not chest_key(heap) or found[chest_key(heap)]]
            else:
                taken = [heap for heap in heaps if not chest_key(heap) and not price_of(heap)]
            if not taken:
                return found
            heaps = [heap for heap in heaps if heap not in taken]
            for item in chain(*taken):
                found[item.kind] += amount(item, "quantity", 1)
