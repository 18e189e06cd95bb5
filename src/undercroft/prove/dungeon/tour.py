"""A walk that visits every goal, found by always making for the nearest. It is made under the real rules."""

from collections import Counter
from itertools import pairwise

from undercroft.core.paths import Flood
from undercroft.prove.dungeon.goals import Goal, find_all
from undercroft.sim.dungeon.barriers import FREE, KEYS, POTIONS, Barrier, table_of
from undercroft.sim.dungeon.moves import Move
from undercroft.sim.dungeon.routes import steps_along, way_to
from undercroft.sim.dungeon.site import Site
from undercroft.sim.dungeon.walker import Walker

#: Kinds worth a detour when the walk is stuck, though no proof has to collect them.
_USEFUL = frozenset(POTIONS.values())


class Tour:
    def __init__(self, site: Site) -> None:
        self.site = site
        self.walker = Walker(site, site.index(site.level.entrance), Counter())
        self.moves: list[Move] = []
        self.cells = [self.walker.index]

    def visit(self, goals: list[Goal]) -> Goal | None:
        """Visit them all, or return one that could not be reached."""
        site, walker = self.site, self.walker
        while goals:
            ready = [goal.cell for goal in goals if not (goal.is_item and walker.lack(goal.cell))]
            if self._go(ready):
                # Digging has picked up a vein's gold already.
                if walker.index in site.heaps and any(
                    goal.is_item and goal.cell == walker.index for goal in goals
                ):
                    self._turn(Move.TAKE)
                goals = [goal for goal in goals if goal.cell != walker.index]
            elif not (self._open_door(Barrier.IRON_LOCK) or self._clear_a_way(goals) or self._fetch_potion()):
                return goals[0]
            goals = [goal for goal in goals if not goal.is_item or goal.cell in site.heaps]
        return None

    def take_stairs(self) -> None:
        self._turn(Move.STAIRS)

    def _turn(self, move: Move) -> None:
        self.walker.turn(move)
        self.moves.append(move)

    def _go(self, goals: list[int], into: Barrier | None = None) -> bool:
        """Walk to the nearest of some cells. If they are a barrier, stop beside it."""
        site = self.site
        barriers = site.barriers
        if into is not None:
            barriers = barriers.copy()
            for goal in goals:
                barriers[goal] = Barrier.NONE
        way = way_to(barriers, site.width, self.walker.index, goals, FREE)
        for move, cell in steps_along(way or [], site.width):
            barrier = site.barriers[cell]
            if barrier == into and into in POTIONS:
                self._turn(Move.USE)
                break
            if barrier not in (Barrier.NONE, Barrier.TRAP):
                self._turn(Move.SEARCH if barrier == Barrier.HIDDEN_DOOR else move)
            self._turn(move)
            self.cells.append(cell)
        return way is not None

    def _open_door(self, lock: Barrier) -> bool:
        return bool(self.site.keys[KEYS[lock]]) and self._go(list(find_all(self.site.barriers, lock)), lock)

    def _clear_a_way(self, goals: list[Goal]) -> bool:
        """Use a potion or a crystal key where a way to what is still wanted leaves the part within reach."""
        site = self.site
        usable = [barrier for barrier, potion in POTIONS.items() if self.walker.inventory[potion]]
        usable += [Barrier.CRYSTAL_LOCK] if site.keys["crystal_key"] else []
        usable = [barrier for barrier in usable if barrier not in FREE]
        wanted = [goal.cell for goal in goals]
        within_reach = set(self.within_reach())
        # One kind of barrier at a time first, so that no potion is spent on a short cut.
        for extra in [*([barrier] for barrier in usable), [*usable, Barrier.IRON_LOCK]]:
            way = way_to(site.barriers, site.width, self.walker.index, wanted, [*FREE, *extra]) or []
            beyond = [after for before, after in pairwise(way) if before in within_reach][-1:]
            if beyond and site.barriers[beyond[0]] in usable:
                return self._go(beyond, Barrier(site.barriers[beyond[0]]))
        return False

    def _fetch_potion(self) -> bool:
        heaps = self.site.heaps
        useful = [index for index, heap in heaps.items() if any(item.kind in _USEFUL for item in heap)]
        if not self._go([index for index in useful if not self.walker.lack(index)]):
            return False
        self._turn(Move.TAKE)
        return True

    def within_reach(self) -> list[int]:
        flood = Flood(self.site.barriers, self.site.width, self.walker.index)
        flood.spread(table_of(FREE))
        return flood.reached()
