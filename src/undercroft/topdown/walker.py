"""The rules of one turn on one floor."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from undercroft.model.tiles import TILE_IDS, TileSet
from undercroft.topdown.barriers import barrier_of
from undercroft.topdown.floor_state import FloorState, amount
from undercroft.topdown.mechanics import Barrier, Mechanics
from undercroft.topdown.moves import STEPS, Move
from undercroft.topdown.path_search import entry_bit
from undercroft.topdown.winning import stairway

SEARCH_REACH = 2

# As plain numbers, which compiled code compares with no call.
WALL, OPEN, TRAP = int(Barrier.WALL), int(Barrier.NONE), int(Barrier.TRAP)
HIDDEN_DOOR, CHASM = int(Barrier.HIDDEN_DOOR), int(Barrier.CHASM)
SEARCH, TAKE, USE = int(Move.SEARCH), int(Move.TAKE), int(Move.USE)
#: By move, for those that are steps: one more than its dx and than its dy, and its bit in a map of entries.
ACROSS, DOWN = bytes([dx + 1 for dx, _ in STEPS.values()]), bytes([dy + 1 for _, dy in STEPS.values()])
ENTRY_BITS = bytes([entry_bit(*step) for step in STEPS.values()])
#: Marks of the tiles that are more than ground.
TRODDEN, CLOSING, STAIRWAY, CONCEALED = 1, 2, 4, 8


class TurnResult(NamedTuple):
    """What a turn came to, as a word for programs and a sentence for people."""

    event: str
    message: str = ""


STEPPED, BLOCKED, NOTHING = TurnResult("step"), TurnResult("blocked"), TurnResult("nothing")
NOTHING_FOUND = TurnResult("nothing", "You find nothing.")
NOTHING_HERE = TurnResult("nothing", "There is nothing here.")
NO_POTION = TurnResult("nothing", "No potion that you carry helps here.")


@lru_cache(maxsize=8)
def _tile_marks(tiles: TileSet, mechanics: Mechanics) -> bytes:
    marks = bytearray(TILE_IDS)
    for name, tile in tiles.by_name.items():
        marks[tile.id] = (
            TRODDEN * (name in mechanics.trodden)
            | CLOSING * (name == "open_door")
            | STAIRWAY * (name in mechanics.stairways)
            | CONCEALED * (name == "hidden_trap")
        )
    return bytes(marks)


class Walker:
    """Compiled, a turn that changes no cell and takes nothing makes no call to Python."""

    def __init__(self, state: FloorState, index: int, inventory: Counter[str]) -> None:
        level = state.level
        self.state = state
        self.index = index
        self.inventory = inventory
        self.width, self.height = level.width, level.height
        self.cells, self.barriers, self._entries = state.cells, state.barriers, state.entries
        self._heaps, self._goals, self._one_ways = state.heaps, state.goals, state.one_ways
        self._marks = _tile_marks(level.tileset, state.mechanics)
        self._entrance = state.index(level.entrance)
        self._exit = -1 if level.exit is None else state.index(level.exit)

    def store(self, kind: str) -> Counter[str]:
        """Where he keeps items of a kind."""
        return self.state.keys if kind in self.state.key_kinds else self.inventory

    def turn(self, move: int) -> TurnResult:
        if not self._goals:
            return self._act(move)
        # One who starts on a goal has touched it, and does not get to step off.
        result = NOTHING if self.index in self._goals else self._act(move)
        return TurnResult("goal") if self.index in self._goals else result

    def would_fall(self, move: int) -> bool:
        target = self._target(move)
        return target >= 0 and self.barriers[target] == CHASM

    def _target(self, move: int) -> int:
        """The cell that a move steps into, whatever is there, or -1 if it is no step that is allowed."""
        if not 0 <= move < len(ENTRY_BITS):
            return -1
        target = self.index + (DOWN[move] - 1) * self.width + ACROSS[move] - 1
        return target if 0 <= target < len(self._entries) and self._entries[target] & ENTRY_BITS[move] else -1

    def _act(self, move: int) -> TurnResult:
        target = self._target(move)
        if target >= 0:
            return self._step(target)
        if move == SEARCH:
            return self._search()
        if move == TAKE:
            return self._take(self.index)
        if move == USE:
            return self._use()
        if move < len(ENTRY_BITS):
            return self._refusal(ACROSS[move] - 1, DOWN[move] - 1) if self._one_ways else BLOCKED
        if self.index in (self._entrance, self._exit) or self._is(self.index, STAIRWAY):
            return TurnResult(stairway(self.state, self.index))
        return NOTHING

    def _is(self, index: int, mark: int) -> bool:
        return self._marks[self.cells[index]] & mark != 0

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
        state, barrier = self.state, self.barriers[target]
        if barrier == WALL:
            return BLOCKED
        if barrier == CHASM:
            return TurnResult("fell", "You fall into the chasm.")
        if barrier not in (OPEN, TRAP):
            return self._push(target, barrier)
        if self._is(self.index, CLOSING) and self.cells[self.index] != state.level.cells[self.index]:
            state.change(self.index, "door")
        self.index = target
        if barrier == TRAP:
            state.change(target, "spent_trap")
            return TurnResult("trap", "A trap goes off.")
        if self._is(target, TRODDEN):
            state.change(target, state.mechanics.trodden[state.tile(target)])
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
        x, y, found = self.index % self.width, self.index // self.width, False
        for row in range(max(y - SEARCH_REACH, 0), min(y + SEARCH_REACH + 1, self.height)):
            for column in range(max(x - SEARCH_REACH, 0), min(x + SEARCH_REACH + 1, self.width)):
                index = row * self.width + column
                if self.barriers[index] == HIDDEN_DOOR:
                    self.state.change(index, "door")
                    found = True
                elif self._is(index, CONCEALED):
                    self.state.change(index, "trap", self.barriers[index])
                    found = True
        return TurnResult("found", "You find something hidden.") if found else NOTHING_FOUND

    def _take(self, index: int) -> TurnResult:
        if index not in self._heaps:
            return NOTHING_HERE
        state, mechanics = self.state, self.state.mechanics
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
        names = ", ".join(dict.fromkeys([mechanics.in_words(item.kind) for item in heap]))
        return TurnResult("prize" if index in state.prizes else "took", f"Taken: {names}.")

    def _use(self) -> TurnResult:
        """A potion clears the whole of a hazard beside the walker, or floats him over it."""
        if not self.inventory or self.state.mechanics.potions.isdisjoint(self.inventory):
            return NO_POTION
        state = self.state
        beside = {self.barriers[index] for index in state.around(self.index)}
        for hazard, remedy in state.mechanics.hazards.items():
            if hazard in beside and self.inventory[remedy.item]:
                self.inventory[remedy.item] -= 1
                self._clear(hazard, remedy.leaves)
                return TurnResult("used", f"The {state.mechanics.in_words(remedy.item)} gets you past.")
        return NO_POTION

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
