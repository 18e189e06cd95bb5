"""A search for inputs that win a game, which it knows only by `step`, `save` and `restore`.

Saved states are grouped into places. It takes the place nearest the goal, tries a move from one of its
states, and keeps those that the move passes through. Every try makes a place seem a little farther off, so
when the way is blocked the tries spread back and around until one gets by.
"""

from collections.abc import Hashable, Sequence
from heapq import heapify, heappop, heappush
from itertools import groupby
from math import isqrt
from typing import Final, NamedTuple

from undercroft.core.rng import Rng
from undercroft.model.errors import counted
from undercroft.model.options import number_between
from undercroft.model.parts import TILE, Point
from undercroft.model.proof import Proof
from undercroft.platformer.prove.live.guide import PARTS, Guide

#: A place seems farther off by this times the square root of its tries.
TRY_COST: Final = 5
#: A state in the air counts as this much farther off than where he took off, since it may be doomed.
AIR_COST: Final = 14
#: States in the air are saved only on moves from a place that has had this many tries.
AIR_TRIES: Final = 4
#: These bound the memory.
STATES_PER_PLACE, MOST_PLACES = 4, 3000
MOST_STEPS: Final = 10**12


class State(NamedTuple):
    saved: object
    history: "History"
    held: int
    resting: bool


class History(NamedTuple):
    """The inputs that lead somewhere. They outlast the states that they were played from."""

    earlier: "History | None"
    inputs: tuple[int, ...]


class Place:
    __slots__ = ("distance", "key", "states", "tries")

    def __init__(self, key: Hashable, distance: int) -> None:
        self.key, self.distance = key, distance
        self.states: list[State] = []
        self.tries = 0


class LiveSearch:
    """Attempts on one game, which share a budget of steps. The same calls always give the same answers."""

    def __init__(self, budget: int) -> None:
        self.budget = budget
        #: How many steps of the game it has played.
        self.steps = 0
        #: The cells in which he has come to rest.
        self.reached: set[Point] = set()
        self._attempts = 0

    @property
    def is_spent(self) -> bool:
        return self.steps >= self.budget

    def stream(self) -> Rng:
        """Random numbers that no earlier attempt had."""
        self._attempts += 1
        return Rng(0).fork("attempt", self._attempts)

    def attempt(
        self, guide: Guide, patience: int, roaming: int = 0, retreats: Sequence[int] = ()
    ) -> list[int] | None:
        """Inputs that win from the state that the guide's game is in. It is left at the win, or anywhere.

        It gives up after `patience` steps that bring him no nearer: he may have spoilt the level early on.
        The higher `roaming` is, the sooner it leaves a place that only seems near the goal.
        Before giving up it takes back each of the `retreats`, a distance, in turn, and goes on from there.
        """
        attempt = Attempt(guide, self.stream(), self.budget - self.steps, roaming)
        history = attempt.run_with_retreats(patience, retreats)
        self.steps += attempt.steps
        self.reached |= attempt.reached
        return None if history is None else _inputs_of(history)

    def failure(self, goal_name: str) -> Proof:
        steps = counted(self.budget, "step")
        reason = f"the search found no way to {goal_name} in {steps}; a larger budget might"
        return Proof(status="unknown", reason=reason, reached=frozenset(self.reached))


class Attempt:
    def __init__(self, guide: Guide, rng: Rng, budget: int, roaming: int) -> None:
        self.guide, self.rng, self.budget, self.roaming = guide, rng, budget, roaming
        self.steps = 0
        self.reached: set[Point] = set()
        self._places: dict[Hashable, Place] = {}
        self._queue: list[tuple[int, int, Place]] = []
        self._serial = 0
        guide.resume(0, True)
        #: The least distance at which he has come to rest, and the step at which he first did.
        self.nearest, self._gained_at = guide.distance(), 0
        #: The state that the game is in, if that is a saved one.
        self._current: State | None = self._keep(History(None, ()), 0, guide.distance())

    def run(self, patience: int) -> History | None:
        while self.steps < min(self.budget, self._gained_at + patience):
            if len(self._places) > MOST_PLACES:
                self._forget()
            place = heappop(self._queue)[2]
            place.tries += 1
            self._enqueue(place)
            if (history := self._try(place)) is not None:
                return history
        return None

    def run_with_retreats(self, patience: int, retreats: Sequence[int]) -> History | None:
        best, failures = self.nearest, 0
        while (history := self.run(patience)) is None and retreats and self.steps < self.budget:
            # A gain that is small beside a retreat is the same dead end again.
            if self.nearest < best - retreats[0] // 4:
                best, failures = self.nearest, 0
            if failures == len(retreats) or not self._retreat(self.nearest + retreats[failures]):
                break
            failures += 1
        return history

    def _retreat(self, distance: int) -> bool:
        """Drop the places that are nearer than this, unless that is all of them."""
        farther = [entry for entry in self._queue if entry[2].distance >= distance]
        if farther:
            self._keep_only(farther)
            self.nearest, self._gained_at = min(entry[2].distance for entry in farther), self.steps
        return bool(farther)

    def _try(self, place: Place) -> History | None:
        guide, game, tries = self.guide, self.guide.game, place.tries - 1
        state = place.states[-1] if tries == 0 else self.rng.pick(place.states)
        if state is not self._current:
            game.restore(state.saved)
        history, self._current = state.history, None
        guide.resume(state.held, state.resting)
        take_off = place.distance - (0 if state.resting else AIR_COST)
        inputs: list[int] = []
        for buttons in guide.move(self.rng, tries):
            if self.steps >= self.budget:
                return None
            if len(inputs) > guide.beat:
                if guide.is_resting():
                    take_off = guide.distance()
                if guide.is_worth_saving() and (
                    guide.is_resting() or tries >= AIR_TRIES or not state.resting
                ):
                    history = History(history, tuple(inputs))
                    self._keep(history, inputs[-1], take_off)
                    inputs = []
            self.steps += 1
            inputs.append(buttons)
            status = game.step(buttons)
            if status != "playing":
                return History(history, tuple(inputs)) if status == "won" else None
            guide.held = buttons
            guide.look()
        if inputs and guide.is_worth_saving():
            # A flight that lasts this long is no fall: he may be swimming, or flying.
            self._current = self._keep(History(history, tuple(inputs)), inputs[-1], guide.distance())
        return None

    def _keep(self, history: History, held: int, take_off: int) -> State:
        guide = self.guide
        resting, distance = guide.is_resting(), guide.distance()
        key = guide.place(), resting
        if resting:
            self.reached.add((guide.x // PARTS, guide.y // PARTS))
            if distance < self.nearest:
                self.nearest, self._gained_at = distance, self.steps
        place = self._places.get(key)
        if place is None:
            place = self._places[key] = Place(
                key, distance if resting else max(distance, take_off) + AIR_COST
            )
            self._enqueue(place)
        state = State(guide.game.save(), history, held, resting)
        if len(place.states) == STATES_PER_PLACE:
            # The first stays, since it wasted the least time in coming.
            del place.states[self.rng.between(1, STATES_PER_PLACE - 1)]
        place.states.append(state)
        return state

    def _enqueue(self, place: Place) -> None:
        self._serial -= 1
        cost = 16 * place.distance + TRY_COST * isqrt(256 * place.tries) + self.roaming * place.tries
        heappush(self._queue, (cost, self._serial, place))

    def _forget(self) -> None:
        """Drop the places that are farthest off."""
        self._queue.sort(key=lambda entry: (entry[2].distance, entry[1]))
        self._keep_only(self._queue[: MOST_PLACES * 3 // 4])

    def _keep_only(self, queue: list[tuple[int, int, Place]]) -> None:
        self._queue = queue
        heapify(self._queue)
        self._places = {place.key: place for _, _, place in self._queue}


def _inputs_of(history: History | None) -> list[int]:
    runs = []
    while history is not None:
        runs.append(history.inputs)
        history = history.earlier
    return [buttons for run in reversed(runs) for buttons in run]


def proof_of(inputs: Sequence[int], trail: Sequence[Point], reason: str) -> Proof:
    """For inputs that have been played again. `trail` is his centre in pixels, at the start and each step."""
    cells = ((x // TILE, y // TILE) for x, y in trail)
    route = tuple([cell for cell, _ in groupby(cells)])
    return Proof(
        status="finishable", inputs=tuple(inputs), reason=reason, route=route, trail=tuple(trail[1:])
    )


def checked_budget(budget: object, default: int) -> int:
    return default if budget is None else number_between("budget", budget, 1, MOST_STEPS)
