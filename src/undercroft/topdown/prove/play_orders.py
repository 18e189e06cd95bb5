"""Every order of play on a graph of regions: which keys he picks up, where he spends them, which way he goes.

Whatever cannot hurt him is done at once, so that only true choices make states: a door whose key is kept, a
heap that he could always go back for, a step that he can take back.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Final, Literal, NamedTuple

from undercroft.topdown.prove.budget import STATE, Budget, OutOfBudgetError
from undercroft.topdown.prove.region_graph import RegionGraph, members
from undercroft.topdown.winning import Ending

#: In steps, for each state that is made, new or not.
CHOICE: Final = STATE // 5


class Action(NamedTuple):
    verb: Literal["take", "open", "enter"]
    cell: int


@dataclass(slots=True, eq=False)
class PlayState:
    held: dict[str, int]
    #: The regions among which he moves freely, those a step from them, and those a safe step from them.
    area: int = 0
    near: int = 0
    safe: int = 0
    #: The heaps that lie in the area or have, and the doors that were opened by choice.
    in_sight: int = 0
    taken: int = 0
    opened: int = 0
    before: "PlayState | None" = None
    actions: list[Action] = field(default_factory=list)
    #: All the states that lead here.
    sources: "list[PlayState]" = field(default_factory=list)

    def following(self) -> "PlayState":
        sets = self.area, self.near, self.safe, self.in_sight, self.taken, self.opened
        return PlayState(self.held.copy(), *sets, self)

    def plan(self) -> list[Action]:
        """What gets him here from the start."""
        parts, state = [self.actions], self.before
        while state is not None:
            parts.append(state.actions)
            state = state.before
        return [action for part in reversed(parts) for action in part]


class PlayOrders:
    """A `careless` player may leave behind what he needs. Any other gets at least as far, in fewer states."""

    def __init__(self, graph: RegionGraph, budget: Budget, *, careless: bool) -> None:
        self.graph, self.budget = graph, budget
        self._safe = graph.safe_leads()
        spent = {key for key, doors in graph.doors.items() if doors & graph.spending}
        self._kept = [(key, doors) for key, doors in graph.doors.items() if key not in spent]
        self._spent = [(key, doors) for key, doors in graph.doors.items() if key in spent]
        self._heaps_at = [0] * len(graph.leads)
        for number, heap in enumerate(graph.heaps):
            for region in members(heap.regions):
                self._heaps_at[region] |= 1 << number
        self._bits = {heap.cell: 1 << number for number, heap in enumerate(graph.heaps)}
        self._prizes = sum(self._bits.get(cell, 0) for cell in graph.state.prizes)
        self._endings = [self._terms(ending) for ending in graph.endings]
        self._optional = self._losable(spent) if careless else 0
        #: The regions that he gets to in any state so far; by key, those that he gets to with it in hand.
        self.reached = 0
        self.reached_with = dict.fromkeys(graph.tools, 0)
        self.states: list[PlayState] = []
        self._waiting: deque[PlayState] = deque()

    def find_win(self) -> PlayState | None:
        """Depth first. None is certain: no order wins."""
        return next((state for state in self._search(deep=True) if self.ending(state)), None)

    def exhaust(self) -> bool:
        """Breadth first, so that plans are short. Whether all the states were seen within the budget."""
        try:
            deque(self._search(deep=False), 0)
        except OutOfBudgetError:
            return False
        return True

    def stranded(self) -> list[PlayState]:
        """After `exhaust`, the states in which he cannot win, though he could before his last choice."""
        if not self.states:
            return []
        hopeful = [*self._waiting, *filter(self.ending, self.states)]
        known = set(hopeful)
        for state in hopeful:
            for source in state.sources:
                if source not in known:
                    known.add(source)
                    hopeful.append(source)
        return [state for state in self.states if state not in known and state.before in known]

    def one_way_into(self, state: PlayState) -> int | None:
        """The cell of the one-way door by which his last choice took him on, if it was such a choice."""
        graph, (verb, cell) = self.graph, state.actions[0]
        if verb != "enter" or state.before is None:
            return None
        entered = graph.regions.label(cell)
        behind = (each for each in members(state.before.area) if graph.leads[each] >> entered & 1)
        cells = (graph.regions.firsts[each] for each in (entered, *behind))
        return next((each for each in cells if each in graph.state.one_ways), None)

    def ending(self, state: PlayState) -> Ending | None:
        """One by which he wins with no further choice."""
        for ending, (regions, needs) in zip(self.graph.endings, self._endings, strict=True):
            if ending.is_item:
                if any(self._can_take(state, heap) for heap in members(state.in_sight & self._prizes)):
                    return ending
            elif state.area & regions and not needs & ~state.taken:
                return ending
        return None

    def gets(self, cell: int, *, takes: bool) -> bool:
        """Whether he gets to a cell in any state so far, and if he `takes`, with the key of its chest."""
        graph = self.graph
        key = graph.state.chest_key(cell) if takes and cell in graph.state.heaps else ""
        return bool(graph.at(cell) & (self.reached_with.get(key, 0) if key else self.reached))

    def utmost(self) -> PlayState:
        """As if no key were spent, and he could get back from anywhere. No order gets further."""
        kept, spent, safe, optional = self._kept, self._spent, self._safe, self._optional
        self._kept, self._spent, self._safe, self._optional = kept + spent, [], self.graph.leads, 0
        try:
            return self._settle(PlayState(self.graph.held.copy()), 1)
        finally:
            self._kept, self._spent, self._safe, self._optional = kept, spent, safe, optional

    def assume_utmost(self) -> None:
        """Make `gets` a bound, for when the states are too many."""
        state = self.utmost()
        self.reached = state.area
        self.reached_with = {key: state.area if count else 0 for key, count in state.held.items()}

    def _terms(self, ending: Ending) -> tuple[int, int]:
        """The regions where it is done, and the heaps that it needs: one that is not there is never had."""
        regions = needs = 0
        for cell in ending.cells:
            regions |= self.graph.at(cell)
        for cell in ending.needs:
            needs |= self._bits.get(cell, 1 << len(self._bits))
        return regions, needs

    def _losable(self, spent: set[str]) -> int:
        """The heaps that he could pass by, and then be unable to get."""
        graph = self.graph
        risky = sum(1 << each for each, leads in enumerate(graph.leads) if leads != self._safe[each])
        return sum(
            1 << number
            for number, heap in enumerate(graph.heaps)
            if heap.key in spent or (risky and graph.flood(heap.regions, until=risky) & risky)
        )

    def _search(self, *, deep: bool) -> Iterator[PlayState]:
        first = self._settle(PlayState(self.graph.held.copy()), 1)
        seen = {(first.area, first.taken, first.opened): first}
        self.reached, self.reached_with = 0, dict.fromkeys(self.graph.tools, 0)
        self.states, self._waiting = [], deque()
        yield self._note(first)
        while self._waiting:
            # It stays among those that wait until all that follows it is known.
            if deep:
                self._waiting.rotate()
            state = self._waiting[0]
            for after in self._choices(state):
                known = seen.setdefault((after.area, after.taken, after.opened), after)
                known.sources.append(state)
                if known is after:
                    yield self._note(after)
            self._waiting.popleft()

    def _note(self, state: PlayState) -> PlayState:
        self.states.append(state)
        self._waiting.append(state)
        self.reached |= state.area
        for key, count in state.held.items():
            if count:
                self.reached_with[key] |= state.area
        return state

    def _choices(self, state: PlayState) -> Iterator[PlayState]:
        firsts = self.graph.regions.firsts
        for region in members(state.near & self._passable(state) & ~state.area):
            after = PlayState(state.held.copy(), taken=state.taken, opened=state.opened, before=state)
            after.actions.append(Action("enter", firsts[region]))
            yield self._settle(after, 1 << region)
        for key, doors in self._spent:
            for door in members(state.near & doors & ~state.opened) if state.held[key] else ():
                self._open(after := state.following(), key, door)
                yield self._settle(after, 0)
        for heap in members(state.in_sight & self._optional & ~state.taken & ~self._prizes):
            if self._can_take(state, heap):
                self._take(after := state.following(), heap)
                yield self._settle(after, 0)

    def _passable(self, state: PlayState) -> int:
        passable = self.graph.free | state.opened
        for key, doors in self._kept:
            if state.held[key]:
                passable |= doors
        return passable

    def _settle(self, state: PlayState, fresh: int) -> PlayState:
        """Enter these regions, and do all that is no choice."""
        graph = self.graph
        self.budget.spend(CHOICE + 8 * graph.look)
        while True:
            self.budget.spend(graph.look + 5 * len(graph.tools))
            passable = self._passable(state)
            while fresh := fresh or state.safe & passable & ~state.area:
                self.budget.spend(graph.look * fresh.bit_count())
                state.area |= fresh
                for region in members(fresh):
                    state.near |= graph.leads[region]
                    state.safe |= self._safe[region]
                    state.in_sight |= self._heaps_at[region]
                fresh = 0
            done = len(state.actions)
            for heap in members(state.in_sight & ~state.taken & ~self._optional & ~self._prizes):
                self.budget.spend(2 * graph.look)
                if self._can_take(state, heap):
                    self._take(state, heap)
            for key, doors in self._spent:
                # With a key for every door that is left, and one over for chests, order cannot matter.
                shut = doors & ~state.opened
                if state.held[key] >= shut.bit_count() + (key in graph.chest_keys):
                    for door in members(state.near & shut):
                        self.budget.spend(2 * graph.look)
                        self._open(state, key, door)
            if done == len(state.actions):
                return state

    def _can_take(self, state: PlayState, number: int) -> bool:
        key = self.graph.heaps[number].key
        return not key or state.held[key] > 0

    def _take(self, state: PlayState, number: int) -> None:
        heap = self.graph.heaps[number]
        state.taken |= 1 << number
        for key, count in heap.tools.items():
            state.held[key] += count
        state.actions.append(Action("take", heap.cell))

    def _open(self, state: PlayState, key: str, door: int) -> None:
        state.opened |= 1 << door
        state.held[key] -= self.graph.spending >> door & 1
        state.actions.append(Action("open", self.graph.regions.firsts[door]))
