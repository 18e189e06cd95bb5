"""The dungeon walk: a turn-based playtest of a floor or a whole run. Mobs are shown, but nothing fights."""

from collections import Counter
from collections.abc import Callable
from copy import copy
from enum import Flag
from functools import partial
from hashlib import blake2b
from typing import Any

from msgspec import msgpack

from undercroft.games.dungeon.mechanics import MECHANICS, in_words
from undercroft.games.dungeon.style import DUNGEON, USUAL_VIEW_DISTANCE
from undercroft.model.errors import UndercroftError, quote
from undercroft.model.game import GameStatus
from undercroft.model.level import Level
from undercroft.model.options import whole_number
from undercroft.model.parts import Point
from undercroft.model.seeds import Seed
from undercroft.model.validation import usable
from undercroft.packs.recipe import Recipe
from undercroft.topdown.floor_state import FloorState
from undercroft.topdown.mechanics import FREE, Barrier
from undercroft.topdown.moves import Move
from undercroft.topdown.routes import steps_along, way_to
from undercroft.topdown.walk import Walk
from undercroft.topdown.walker import TurnResult, Walker
from undercroft.topdown.winning import wins

#: Gives the floor at a depth and branch, or None if the run has none there.
Floors = Callable[[int, int], Level | None]

_CLEAR = (Barrier.NONE, Barrier.TRAP)
#: What a journey may cross, from its first choice to its last.
_CROSSINGS = (_CLEAR, FREE, {*FREE, Barrier.LOCK, *MECHANICS.remedies} - {Barrier.CHASM})


class DungeonWalk(Walk):
    """Walk a floor one `Move` at a time. A lone floor is won by its stairs down, and a run by the amulet.

    `floors` gives the floor at any other depth and branch, or None. With none, the floor is a lone one.

    >>> import undercroft as uc
    >>> floor = uc.generate("dungeon", 42, depth=3)
    >>> walk = uc.DungeonWalk(floor)
    >>> [walk.step(move) for move in uc.prove(floor).inputs][-1]
    'won'
    """

    def __init__(self, level: Level, *, floors: Floors | None = None) -> None:
        if not isinstance(level, Level) or (level := usable(level)).style != "dungeon":
            raise UndercroftError(
                f"DungeonWalk takes a dungeon floor, not {quote(level)}. Caves use CaveGame."
            )
        self._floors = floors
        self._states = {(level.depth, level.branch): (state := FloorState(level, MECHANICS))}
        super().__init__(Walker(state, state.index(level.entrance), Counter()), _view_distance(level))

    @classmethod
    def run(cls, seed: Seed, *, depth: int | None = None, **options: Any) -> "DungeonWalk":
        """A whole run, from the top or from `depth`. The options are those of `generate_run`."""
        recipe = Recipe(DUNGEON, **options)
        run = recipe.run(seed)
        first = run.depths[0] if depth is None else whole_number("depth", depth)
        level = run.level(first)
        run.require_forced([later for later in run.depths if later >= first])
        return cls(level, floors=partial(_generated_floor, seed, recipe))

    @property
    def level(self) -> Level:
        """The floor that the walker is on, as it was generated."""
        return self._walker.state.level

    @property
    def position(self) -> Point:
        return self._walker.state.point(self._walker.index)

    @property
    def inventory(self) -> dict[str, int]:
        """What he carries, by kind, with the keys of this floor."""
        return dict(self._walker.inventory + self._walker.state.keys)

    @property
    def message(self) -> tuple[str, ...]:
        """What the last turn had to say."""
        return (self._result.message,) if self._result.message else ()

    @property
    def fingerprint(self) -> str:
        """Sixteen hexadecimal digits that cover the whole state, but not where other floors come from."""
        walker = self._walker
        place = self.level.depth, self.level.branch, walker.index
        states = [state.contents() for state in self._states.values()]
        whole = self.phase, self.steps, place, dict(+walker.inventory), states
        return blake2b(msgpack.encode(whole, order="deterministic"), digest_size=8).hexdigest()

    @property
    def settings(self) -> dict[str, Any]:
        return {}

    @property
    def visit(self) -> tuple[int, int]:
        """He finds a floor as he left it."""
        return self.level.depth, self.level.branch

    def visible_state(self) -> tuple[bytes, object]:
        return bytes(self._walker.state.cells), ((*self.visit, self.position), sorted(self.inventory.items()))

    def step(self, move: Move) -> GameStatus:
        """Take one turn. It does nothing once the walk is over."""
        if type(move) is not Move:
            move = _as_move(move)
        self._take_turn(move)
        return self.phase

    def copy(self) -> "DungeonWalk":
        """An independent walk with the same future."""
        twin = copy(self)
        twin._states = {address: state.copy() for address, state in self._states.items()}
        state = twin._states[self.level.depth, self.level.branch]
        twin._enter(Walker(state, self._walker.index, self._walker.inventory.copy()), self._radius)
        return twin

    save = copy

    def restore(self, saved: "DungeonWalk") -> None:
        """Go back to what `save` gave."""
        if not isinstance(saved, DungeonWalk):
            raise UndercroftError(f"Cannot restore {quote(saved)}. Give what a DungeonWalk's save returned.")
        twin = saved.copy()
        self.__dict__.update(twin.__dict__)
        self.phase, self.steps, self._result = twin.phase, twin.steps, twin._result
        self._enter(twin._walker, twin._radius)

    def _leave(self, way: str) -> None:
        depth, branch = self.level.depth, self.level.branch
        addresses = {"branch": (depth, 1), "up": (depth, 0) if branch else (depth - 1, 0)}
        state = self._state_at(*addresses.get(way, (depth + 1, 0)))
        here, rules = self._walker.state, self.level.rules
        # Stairs that lead back to the same floor may be those that win it.
        if state is not None and not (state is here and wins(here, way)):
            arrival = state.index(self._arrival(state, way))
            self._enter(Walker(state, arrival, self._walker.inventory), _view_distance(state.level))
        elif way == "fell":
            self.phase = "dead"
        elif wins(here, way):
            self.phase = "won"
        elif way in rules.ways_back:
            self._result = TurnResult(
                "nothing", f"There is {' or '.join(map(in_words, rules.collect))} still to dig."
            )
        else:
            self._result = TurnResult("nothing", "Not that way.")

    def _state_at(self, depth: int, branch: int) -> FloorState | None:
        if (depth, branch) not in self._states and self._floors and (level := self._floors(depth, branch)):
            self._states[depth, branch] = FloorState(level, MECHANICS)
        return self._states.get((depth, branch))

    def _arrival(self, state: FloorState, way: str) -> Point:
        level = state.level
        if way == "fell":
            falls = self.level.rules.falls
            below = {falls.get(room.kind) for room in self.level.rooms if room.contains(*self.position)}
            for room in level.rooms:
                if room.kind in below:
                    return room.x + (room.width - 1) // 2, room.y + (room.height - 1) // 2
        if way != "up":
            return level.entrance
        if not self.level.branch:
            return level.exit or level.entrance
        stairs = state.cells.find(level.tileset.id("branch_stairs"))
        return state.point(stairs) if stairs >= 0 else level.entrance


def _view_distance(level: Level) -> int:
    distance = level.properties.get("view_distance")
    return min(max(distance, 1), 20) if isinstance(distance, int) else USUAL_VIEW_DISTANCE


def floor_among(levels: tuple[Level, ...], depth: int, branch: int) -> Level | None:
    return next((it for it in levels if (it.depth, it.branch) == (depth, branch)), None)


def _generated_floor(seed: Seed, recipe: Recipe, depth: int, branch: int) -> Level | None:
    run = recipe.changed(branch=branch).run(seed)
    return run.level(depth) if depth in run.depths else None


class WalkView:
    """What a window or an environment reads of a walk. Maps have a byte for each cell, row after row."""

    def __init__(self, walk: DungeonWalk) -> None:
        self.walk = walk

    @property
    def state(self) -> FloorState:
        return self.walk._walker.state

    @property
    def event(self) -> str:
        """A word for what the last turn did, such as "step", "took" or "unlocked"."""
        return self.walk._result.event

    @property
    def visible(self) -> bytes:
        return bytes(self.walk._sight.seen)

    @property
    def remembered(self) -> bytes:
        return bytes(self.state.memory)

    def obvious_move(self) -> Move | None:
        """Whichever of taking a heap, taking the stairs and using a potion would do something here."""
        walk, walker = self.walk, self.walk._walker
        has_floor_above = walk.level.branch or (walk._floors is not None and walk.level.depth > 1)
        for move in (Move.TAKE, Move.STAIRS, Move.USE):
            event = Walker(self.state.copy(), walker.index, walker.inventory.copy()).turn(move).event
            if event != "nothing" and (event != "up" or has_floor_above):
                return move
        return None

    def travel(self, goal: Point, *, anywhere: bool = False) -> list[Move]:
        """Moves towards a cell over what the walker knows, or `anywhere` on the floor, secrets included.

        With no clear way, they end in a push at the first thing that bars it. He never jumps into a chasm.
        """
        state = self.state
        if not (0 <= goal[0] < state.width and 0 <= goal[1] < state.level.height):
            return []
        known = state.barriers if anywhere else self._known_barriers()
        start, target = self.walk._walker.index, state.index(goal)
        ways = (
            way_to(known, state.width, state.entries, start, [target], crossing) for crossing in _CROSSINGS
        )
        moves = []
        for move, cell in steps_along(next(filter(None, ways), []), state.width):
            moves.append(Move.SEARCH if known[cell] == Barrier.HIDDEN_DOOR else move)
            if known[cell] not in _CLEAR:
                break
        return moves

    def _known_barriers(self) -> bytearray:
        state = self.state
        known = state.barriers.copy()
        hidden_trap = state.level.tileset.id("hidden_trap")
        for index, seen in enumerate(self.remembered):
            if not seen or known[index] == Barrier.HIDDEN_DOOR:
                known[index] = Barrier.WALL
            elif state.cells[index] == hidden_trap and known[index] == Barrier.TRAP:
                known[index] = Barrier.NONE
        return known


def _as_move(given: Any) -> Move:
    """A plain number will do. A cave's buttons are numbers too, but mean something else."""
    try:
        if not isinstance(given, Flag):
            return Move(given)
    except ValueError:
        pass
    raise UndercroftError(f"{quote(given)} is not a Move. Pass one such as uc.Move.NORTH.")
