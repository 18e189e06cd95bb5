"""The rules of one turn on one floor."""

from collections import Counter
from typing import Final, NamedTuple

from undercroft.topdown.barriers import barrier_of
from undercroft.topdown.floor_state import FloorState, amount
from undercroft.topdown.mechanics import Barrier
from undercroft.topdown.moves import STEPS, Move
from undercroft.topdown.winning import stairway

SEARCH_REACH: Final = 2


class TurnResult(NamedTuple):
    """What a turn came to, as a word for programs and a sentence for people."""

    event: str
    message: str = ""


STEPPED: Final = TurnResult("step")
BLOCKED: Final = TurnResult("blocked")


class Walker:
    def __init__(self, state: FloorState, index: int, inventory: Counter[str]) -> None:
        self.state = state
        self.index = index
        self.inventory = inventory

    def store(self, kind: str) -> Counter[str]:
        """Where he keeps items of a kind."""
        return self.state.keys if kind in self.state.key_kinds else self.inventory

    def turn(self, move: Move) -> TurnResult:
        result = self._act(move)
        return TurnResult("goal") if self.index in self.state.goals else result

    def _act(self, move: Move) -> TurnResult:
        if move in STEPS:
            target = self.state.step_from(self.index, STEPS[move])
            return self._refusal(*STEPS[move]) if target is None else self._step(target)
        if move == Move.SEARCH:
            return self._search()
        if move == Move.TAKE:
            return self._take(self.index)
        return self._use() if move == Move.USE else TurnResult(stairway(self.state, self.index))

    def _refusal(self, dx: int, dy: int) -> TurnResult:
        state = self.state
        x, y = state.point(self.index)
        direction = state.one_ways.get(state.index((x + dx, y + dy))) if 0 <= x + dx < state.width else None
        return (
            TurnResult("blocked", f"That door lets you through only going {direction}.")
            if direction
            else BLOCKED
        )

    def _step(self, target: int) -> TurnResult:
        state = self.state
        barrier = state.barriers[target]
        if barrier == Barrier.CHASM:
            return TurnResult("fell", "You fall into the chasm.")
        if barrier not in (Barrier.NONE, Barrier.TRAP):
            return self._push(target, barrier)
        if state.tile(self.index) == "open_door" and state.cells[self.index] != state.level.cells[self.index]:
            state.change(self.index, "door")
        self.index = target
        if barrier == Barrier.TRAP:
            state.change(target, "spent_trap")
            return TurnResult("trap", "A trap goes off.")
        if tile := state.mechanics.trodden.get(state.tile(target)):
            state.change(target, tile)
        return STEPPED

    def _push(self, target: int, barrier: int) -> TurnResult:
        state = self.state
        if barrier == Barrier.GATE:
            state.change(target, state.mechanics.opened.get(state.tile(target), "door"))
            return TurnResult("opened", "With no boss to fight, the way opens.")
        if barrier == Barrier.ROCK:
            state.change(target, "floor")
            return self._take(target) if target in state.heaps else TurnResult("dug")
        if barrier == Barrier.LOCK:
            return self._unlock(target)
        if (remedy := state.mechanics.remedies.get(barrier)) is None:
            return BLOCKED
        if barrier in state.mechanics.locks and state.keys[remedy.item]:
            state.keys[remedy.item] -= 1
            state.change(target, remedy.leaves or state.tile(target))
            return TurnResult("unlocked", f"The {state.mechanics.in_words(remedy.item)} turns.")
        return TurnResult("blocked", f"{remedy.message}: it needs {state.named(remedy.item)}.")

    def _unlock(self, target: int) -> TurnResult:
        """The lock is all that bars its cell: a tile that could not be walked on goes with it."""
        state, mechanics = self.state, self.state.mechanics
        key, spends = state.locks[target]
        if not self.store(key)[key]:
            need = f"it needs {state.named(key)}" if key else "nothing opens it"
            return TurnResult("blocked", f"The door is locked: {need}.")
        self.store(key)[key] -= spends
        tile = state.level.tileset.by_id[state.cells[target]]
        barrier = barrier_of(tile, mechanics)
        left = mechanics.locks[barrier].leaves if barrier in mechanics.locks else ""
        state.change(target, tile.name if barrier == Barrier.NONE else left or "floor")
        return TurnResult("unlocked", f"The {mechanics.in_words(key)} turns.")

    def _search(self) -> TurnResult:
        state, found, door = self.state, 0, int(Barrier.HIDDEN_DOOR)
        trap = state.level.tileset.id("hidden_trap")
        for index in state.around(self.index, SEARCH_REACH):
            if state.barriers[index] == door:
                state.change(index, "door")
                found += 1
            elif state.cells[index] == trap:
                state.change(index, "trap", state.barriers[index])
                found += 1
        if found:
            return TurnResult("found", "You find something hidden.")
        return TurnResult("nothing", "You find nothing.")

    def _take(self, index: int) -> TurnResult:
        state, mechanics = self.state, self.state.mechanics
        if index not in state.heaps:
            return TurnResult("nothing", "There is nothing here.")
        key, price = state.chest_key(index), state.price(index)
        if key and not state.keys[key]:
            return TurnResult("blocked", f"That needs {state.named(key)}.")
        if price > self.inventory[mechanics.money]:
            return TurnResult("blocked", f"That needs {price} {mechanics.in_words(mechanics.money)}.")
        heap = state.heaps.pop(index)
        if key:
            state.keys[key] -= 1
        self.inventory[mechanics.money] -= price
        for item in heap:
            self.store(item.kind)[item.kind] += amount(item, "quantity", 1)
        names = ", ".join(dict.fromkeys(mechanics.in_words(item.kind) for item in heap))
        return TurnResult("prize" if index in state.prizes else "took", f"Taken: {names}.")

    def _use(self) -> TurnResult:
        """A potion clears the whole of a hazard beside the walker, or floats him over it."""
        state = self.state
        beside = {state.barriers[index] for index in state.around(self.index)}
        for hazard, remedy in state.mechanics.hazards.items():
            if hazard in beside and self.inventory[remedy.item]:
                self.inventory[remedy.item] -= 1
                self._clear(hazard, remedy.leaves)
                return TurnResult("used", f"The {state.mechanics.in_words(remedy.item)} gets you past.")
        return TurnResult("nothing", "No potion that you carry helps here.")

    def _clear(self, hazard: int, leaves: str) -> None:
        state, barriers, width = self.state, self.state.barriers, self.state.width
        left, clear = state.level.tileset.id(leaves) if leaves else None, int(Barrier.NONE)
        offsets = [dy * width + dx for dx, dy in STEPS.values()]
        underfoot, barriers[self.index] = barriers[self.index], clear
        waiting = [index for index in state.around(self.index) if barriers[index] == hazard]
        for index in waiting:
            barriers[index] = clear
        while waiting:
            here = waiting.pop()
            if left is not None:
                state.cells[here] = left
            is_inside = width < here < len(barriers) - width and 0 < here % width < width - 1
            for offset in offsets if is_inside else [cell - here for cell in state.around(here)]:
                if barriers[here + offset] == hazard:
                    barriers[here + offset] = clear
                    waiting.append(here + offset)
        barriers[self.index] = underfoot
