"""The verdict on a floor."""

from collections.abc import Sequence
from contextlib import suppress

from undercroft.model.errors import counted
from undercroft.model.level import Level
from undercroft.model.proof import Proof
from undercroft.topdown.floor_state import FloorState
from undercroft.topdown.mechanics import Mechanics
from undercroft.topdown.moves import Move
from undercroft.topdown.prove.budget import Budget, OutOfBudgetError
from undercroft.topdown.prove.door_prover import DoorProver, winning_tour
from undercroft.topdown.prove.failure import MissedGoal, cells_of, failed_proof, spent_on
from undercroft.topdown.prove.goals import Goal, errands, needs_of
from undercroft.topdown.prove.locks import KeyOrders, Reach
from undercroft.topdown.prove.tour import Tour
from undercroft.topdown.walker import Walker
from undercroft.topdown.winning import Ending, endings


def prove_floor(level: Level, mechanics: Mechanics) -> Proof:
    state = FloorState(level, mechanics)
    prover = DoorProver(state) if has_own_doors(state) else _Prover(state)
    try:
        proof = prover.verdict()
    except OutOfBudgetError:
        reason = f"the search ran out of steps while {prover.task}"
        return Proof(style=level.style, status="unknown", reason=reason)
    if proof.status == "impossible" and level.rules.unmodelled:
        reason = f"{proof.reason}; but {level.rules.unmodelled[0]} is not modelled"
        return proof.__replace__(status="unknown", reason=reason)
    return proof


def finishing_moves(walker: Walker) -> Sequence[Move]:
    """Moves that win from where a walk has got to, or none if none are found."""
    state, budget = walker.state, Budget.of_floor(len(walker.state.cells))
    with suppress(OutOfBudgetError):
        if has_own_doors(state):
            return found.moves if (found := winning_tour(walker, budget)) else ()
        for ending in endings(state):
            tour = Tour(state, budget, walker)
            # An errand that he has spoiled, by wasting its potion, need not keep him from the stairs.
            tour.visit(errands(state, budget) + needs_of(state, ending))
            if tour.finish(ending) is None:
                return tour.moves
    return ()


def has_own_doors(state: FloorState) -> bool:
    return bool(state.locks or state.one_ways or state.goals)


class _Prover:
    """Where every step can be taken back and only the main key is counted, the search needs no graph."""

    def __init__(self, state: FloorState) -> None:
        self.state = state
        self.budget = Budget.of_floor(len(state.cells))
        self.endings = endings(state)
        #: The endings that the generous model can win by, if one main key opened every door.
        self.hopeful: list[Ending] = []
        self.key = state.mechanics.in_words(state.mechanics.main_key)
        self.task = "finding what is within reach"

    def verdict(self) -> Proof:
        state = self.state
        locks = KeyOrders(state, [], self.endings, self.budget, generous=True)
        utmost = locks.utmost()
        bound = locks.search.reached()
        if not self.endings:
            reason = " and no ".join(
                ["the floor has no exit", *map(state.mechanics.in_words, state.level.rules.goal_items)]
            )
            return Proof(
                style=state.level.style, status="impossible", reason=reason, reached=cells_of(state, bound)
            )
        self.hopeful = locks.winning(utmost)
        if not self.hopeful:
            failure = MissedGoal("impossible", self._lost_ending(locks, utmost), "cannot be reached", bound)
            return self._explain(failure, bound)
        locks.goals = errands(state, self.budget)
        if missed := locks.missed(utmost):
            return self._explain(MissedGoal("impossible", missed, "cannot be reached", bound), bound)
        self.task = f"trying the orders in which to spend the {self.key}s"
        if stranding := self._stranding(locks) or self._doubt(locks):
            return self._explain(stranding, bound)
        self.task = "walking the floor"
        failures = []
        for ending in self.hopeful:
            tour = Tour(state, self.budget)
            missed = tour.visit(locks.goals + needs_of(state, ending))
            is_cut_short = tour.won
            if not (missed := missed or tour.finish(ending)):
                return self._success(tour, ending, locks.goals, is_cut_short)
            why = "was not reached with the potions and keys found"
            failures.append(MissedGoal("unknown", missed, why, tour.within_reach()))
        return self._explain(failures[0], bound)

    def _lost_ending(self, locks: KeyOrders, progress: Reach) -> Goal:
        if progress.endings and (need := locks.missed_need(progress)):
            return need
        first = self.endings[0]
        return Goal(first.cells[0], first.name, first.is_item)

    def _stranding(self, locks: KeyOrders) -> MissedGoal | None:
        """An order of doors that leaves even the generous model short. It is certain once it is played."""
        if not locks.door_count or not (end := next(locks.dead_ends(skip_complete=True), None)):
            return None
        goal = (None if locks.winning(end) else self._lost_ending(locks, end)) or locks.missed(end)
        assert goal is not None
        region, spent = locks.search.reached(), spent_on(self.state, end.opened)
        if Tour(self.state, self.budget).open_doors(end.opened):
            return MissedGoal("impossible", goal, f"cannot be reached {spent}", region)
        return MissedGoal("unknown", goal, f"would be cut off {spent}, if they can be", region)

    def _doubt(self, locks: KeyOrders) -> MissedGoal | None:
        if locks.door_count < 2:
            return None
        # Once every locked room is open, the order in which that happened makes no difference.
        rooms = [goal for goal in locks.goals if not goal.is_item]
        frugal = KeyOrders(self.state, rooms, (), self.budget, generous=False)
        if not ((end := next(frugal.dead_ends(skip_complete=True), None)) and (goal := frugal.missed(end))):
            return None
        money = self.state.mechanics.in_words(self.state.mechanics.money)
        why = f"may be cut off, since its {self.key} or the way to it takes a potion, another key or {money}"
        return MissedGoal("unknown", goal, why, frugal.search.reached())

    def _success(self, tour: Tour, ending: Ending, goals: list[Goal], is_cut_short: bool) -> Proof:
        assert tour.won
        rules = self.state.level.rules
        visits = f", by way of {len(goals)} keys, potions and locked rooms" if len(goals) > 1 else ""
        visits = f", with all {self.state.named(*rules.collect)}" if ending.needs else visits
        end = self.state.named(*rules.goal_items) if is_cut_short else ending.name + visits
        return tour.proof(f"a walk of {counted(len(tour.moves), 'turn')} reaches {end}")

    def _explain(self, failure: MissedGoal, bound: bytearray) -> Proof:
        """Add whether the floor can be won all the same. The verdict stands if the steps run out here."""
        reached, hopeful = bound, self.hopeful
        #: By an ending's first cell, an order of doors with which the generous model wins there.
        orders: dict[int, list[int]] = {}
        with suppress(OutOfBudgetError):
            locks = KeyOrders(self.state, [], self.endings, self.budget.share(3), generous=True)
            for end in locks.dead_ends(skip_complete=False):
                for ending in locks.winning(end):
                    orders.setdefault(ending.cells[0], end.opened)
            reached = locks.search.entered
            hopeful = [ending for ending in hopeful if ending.cells[0] in orders]
        is_certain = failure.status == "impossible"
        remark = f". It may be that {hopeful[0].name} is within reach" if hopeful and is_certain else ""
        with suppress(OutOfBudgetError):
            for ending in hopeful:
                doors = orders.get(ending.cells[0])
                if self._can_win([], ending) or (doors and self._can_win(doors, ending)):
                    is_goal = failure.goal.name == ending.name or failure.goal.cell in ending.needs
                    how = " in another way" if is_goal else ""
                    remark = f". But {ending.name} can be reached{how}, and the floor won"
                    break
        return failed_proof(self.state, failure, reached if is_certain else failure.region, remark)

    def _can_win(self, doors: list[int], ending: Ending) -> bool:
        tour = Tour(self.state, self.budget)
        tour.open_doors(doors)
        return tour.finish(ending) is None
