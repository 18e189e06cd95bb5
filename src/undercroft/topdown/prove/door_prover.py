"""The verdict on a floor that has named locks, one-way doors or a goal of its own."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from undercroft.model.errors import counted
from undercroft.model.proof import Proof
from undercroft.topdown.floor_state import FloorState
from undercroft.topdown.prove.budget import Budget, OutOfBudgetError
from undercroft.topdown.prove.failure import DOORS_NAMED, MissedGoal, cells_of, failed_proof
from undercroft.topdown.prove.goals import Goal, errands, needs_of
from undercroft.topdown.prove.play_orders import PlayOrders, PlayState
from undercroft.topdown.prove.region_graph import RegionGraph, models_differ
from undercroft.topdown.prove.tour import Tour
from undercroft.topdown.walker import Walker
from undercroft.topdown.winning import Ending


class Stranding(NamedTuple):
    #: A 1 for each cell that he can still walk to.
    region: bytearray
    #: Such as "once he has passed the one-way door at (3, 4)".
    how: str
    #: The walk that leads there, if it was played and leaves even the generous model short.
    tour: Tour | None


def at_entrance(state: FloorState) -> Walker:
    return Walker(state, state.index(state.level.entrance), Counter())


def orders_from(walker: Walker, budget: Budget, *, generous: bool, careless: bool = False) -> PlayOrders:
    return PlayOrders(RegionGraph(walker, budget, generous=generous), budget, careless=careless)


def winning_tour(walker: Walker, budget: Budget) -> Tour | None:
    """The frugal model's plan is tried first, since it always works."""
    for generous in (False, True) if models_differ(walker.state) else (False,):
        orders = orders_from(walker, budget, generous=generous)
        if (win := orders.find_win()) and (ending := orders.ending(win)):
            tour = Tour(walker.state, budget, walker)
            tour.follow(win.plan(), ending)
            if tour.finish(ending) is None:
                return tour
    return None


def strandings(orders: PlayOrders, budget: Budget) -> Iterator[Stranding]:
    """Of those that an exhausted search of the generous model found, one for each last choice."""
    state, seen = orders.graph.state, set()
    orders.graph.budget = budget
    for end in orders.stranded():
        if end.actions[0] in seen:
            continue
        seen.add(end.actions[0])
        tour = Tour(state, budget)
        is_played = tour.follow(end.plan()) and not tour.won
        is_certain = is_played and not orders_from(tour.walker, budget, generous=True).find_win()
        yield Stranding(orders.graph.cells(end.area), _how(orders, end), tour if is_certain else None)


def _how(orders: PlayOrders, end: PlayState) -> str:
    state, plan = orders.graph.state, end.plan()
    verb, cell = end.actions[0]
    if verb == "enter":
        door = orders.one_way_into(end)
        what, passed = ("the point of no return", cell) if door is None else ("the one-way door", door)
        return f"once the player has passed {what} at {state.point(passed)}"
    doors = [str(state.point(action.cell)) for action in plan if action.verb == "open"]
    more = f" and {len(doors) - DOORS_NAMED:,} more" if len(doors) > DOORS_NAMED else ""
    return f"once keys are spent on {' and '.join(doors[-DOORS_NAMED:])}{more}"


class DoorProver:
    def __init__(self, state: FloorState) -> None:
        self.state, self.walker = state, at_entrance(state)
        self.budget = Budget.of_floor(len(state.cells))
        self.task = "finding what is within reach"

    def verdict(self) -> Proof:
        state = self.state
        orders = orders_from(self.walker, self.budget, generous=True, careless=not state.goals)
        utmost = orders.utmost()
        bound = orders.graph.cells(utmost.area)
        if not orders.graph.endings:
            reason, reached = "the floor has no exit", cells_of(state, bound)
            return Proof(style=state.level.style, status="impossible", reason=reason, reached=reached)
        first = orders.graph.endings[0]
        goal = Goal(first.cells[0], first.name, first.is_item)
        if not orders.ending(utmost):
            return self._failure(MissedGoal("impossible", goal, "cannot be reached", bound), bound)
        self.task = "trying the orders in which to pass the doors"
        if not state.goals and not orders.exhaust():
            raise OutOfBudgetError
        if not (orders.find_win() if state.goals else any(map(orders.ending, orders.states))):
            bound = orders.graph.cells(orders.reached)
            return self._failure(
                MissedGoal("impossible", goal, "cannot be reached in any order", bound), bound
            )
        goals = [] if state.goals else errands(state, self.budget)
        if not state.goals and (failure := self._flaw(orders, goal, goals)):
            remark = f". It may be that {goal.name} is within reach" if failure.status == "impossible" else ""
            with suppress(OutOfBudgetError):
                if winning_tour(self.walker, self.budget):
                    remark = f". But {goal.name} can be reached in another way, and the floor won"
            return self._failure(failure, bound, remark)
        self.task = "walking the floor"
        if tour := self._full_tour(goals, first) or winning_tour(self.walker, self.budget):
            return tour.proof(f"a walk of {counted(len(tour.moves), 'turn')} reaches {goal.name}")
        why = "was not reached with the potions and keys found"
        return self._failure(MissedGoal("unknown", goal, why, Tour(state, self.budget).within_reach()), bound)

    def _flaw(self, orders: PlayOrders, end: Goal, goals: list[Goal]) -> MissedGoal | None:
        """What a floor of our own must not have, though it can be won."""
        for goal in goals:
            if not orders.gets(goal.cell, takes=goal.is_item):
                return MissedGoal("impossible", goal, "cannot be reached", orders.graph.cells(orders.reached))
        for region, how, tour in strandings(orders, self.budget):
            if tour:
                return MissedGoal("impossible", end, f"cannot be reached {how}", region)
            return MissedGoal("unknown", end, f"would be cut off {how}, if that can be done", region)
        if len(orders.states) > 1 and models_differ(self.state):
            frugal = orders_from(self.walker, self.budget, generous=False, careless=True)
            if not frugal.exhaust():
                raise OutOfBudgetError
            if frugal.stranded() or not any(map(frugal.ending, frugal.states)):
                why = "may be cut off, since the way to it takes a potion, a chest's key or a price"
                return MissedGoal("unknown", end, why, frugal.graph.cells(frugal.reached))
        return None

    def _full_tour(self, goals: list[Goal], ending: Ending) -> Tour | None:
        """By way of as many of the goals as one walk comes to."""
        if not goals:
            return None
        tour = Tour(self.state, self.budget)
        tour.visit(goals + needs_of(self.state, ending))
        return None if tour.finish(ending) else tour

    def _failure(self, failure: MissedGoal, bound: bytearray, remark: str = "") -> Proof:
        reached = bound if failure.status == "impossible" else failure.region
        return failed_proof(self.state, failure, reached, remark)
