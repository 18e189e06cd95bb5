"""A game that is not ours: calling it safely, finding out how its hero moves, and checking a win in it."""

import io
import pickle
from collections.abc import Callable, Sequence
from contextlib import suppress
from math import isfinite
from types import BuiltinFunctionType, FunctionType, ModuleType
from typing import Any, Final, NamedTuple

from undercroft.model.errors import UndercroftError, quote
from undercroft.model.game import Game
from undercroft.platformer.buttons import DASH, JUMP, LEFT, RIGHT, RUN
from undercroft.platformer.prove.live.guide import PARTS, Controls

Position = tuple[float, float]

#: In steps: the longest that one probe lasts, and the beat if none tells anything.
LONGEST_PROBE, USUAL_BEAT = 240, 6
#: In tiles: how far a probe goes, and how far from the map a position may be.
PROBE_REACH, FARTHEST = 4, 60_000
MOST_AIR_JUMPS: Final = 3
ADVICE: Final = (
    "Make save return a copy of all that step changes (speeds, timers, held keys, enemies, pickups, random "
    "numbers), and restore put a copy of it back."
)


class CheckedGame:
    """A `Game` that takes plain integers, and whose answers are known to be sound."""

    def __init__(self, game: Any, input_type: Callable[[int], int]) -> None:
        if isinstance(game, type):
            raise UndercroftError(f"The game {quote(game)} is a class. Give one made from it, in play.")
        lacks = [name for name in ("step", "save", "restore") if not callable(getattr(game, name, None))]
        # `hasattr` alone would hide an AttributeError from inside the game's own property.
        if lacks or not ("position" in dir(game) or hasattr(game, "position")):
            raise UndercroftError(
                f"The game {quote(game)} has no {', '.join(lacks) or 'position'}. Give an object with a "
                "position, and the methods step, save and restore."
            )
        self.game: Game = game
        self.input_type = input_type
        self._members: dict[int, int] = {}

    @property
    def position(self) -> Position:
        given = self.game.position
        with suppress(TypeError, ValueError, OverflowError):
            x, y = map(float, given)
            if isfinite(x) and isfinite(y):
                return max(-FARTHEST, min(x, FARTHEST)), max(-FARTHEST, min(y, FARTHEST))
        raise UndercroftError(f"The game's position is {quote(given)}. Give the hero's (x, y) in tiles.")

    def step(self, buttons: int) -> str:
        if buttons not in self._members:
            self._members[buttons] = self.input_type(buttons)
        status = self.game.step(self._members[buttons])
        if not isinstance(status, str) or status not in ("playing", "won", "dead"):
            raise UndercroftError(
                f'The game\'s step returned {quote(status)}. Return "playing", "won" or "dead".'
            )
        return status

    def save(self) -> object:
        saved = self.game.save()
        if saved is None:
            raise UndercroftError(f"The game's save returned None. {ADVICE}")
        return saved

    def restore(self, saved: object) -> None:
        self.game.restore(saved)


class Playing(NamedTuple):
    """His position at the start and after each step, and what the last step said."""

    trail: list[Position]
    status: str


def play(game: Game, inputs: Sequence[int]) -> Playing:
    trail, status = [game.position], "playing"
    for buttons in inputs:
        status = game.step(buttons)
        trail.append(game.position)
        if status != "playing":
            break
    return Playing(trail, status)


class Handling(NamedTuple):
    """How the hero moves, as far as a few probes from the start can show."""

    controls: Controls
    #: In tiles. 0 if he did not jump.
    jump_height: float
    jump_distance: float


class Prober:
    """Plays short runs of buttons from the start, and counts their steps."""

    def __init__(self, game: CheckedGame, start: object, budget: int) -> None:
        self.game, self.start, self.budget = game, start, budget
        self.steps = 0
        self._settling: list[int] = []
        self._first: tuple[list[int], Playing] | None = None

    def handling(self) -> Handling:
        # The first is played before any restore, so it shows the game as it truly was.
        inputs = ([RIGHT] * 20 + [RIGHT | JUMP] * 20 + [LEFT] * 10)[: self.budget]
        self._first = inputs, play(self.game, inputs)
        self.steps += len(inputs)
        self.check_restore()
        fall = self._hold(0, lambda trail: len(trail) > 8 and trail[-1] == trail[-8])
        self._settling = [0] * (len(fall) - 1) if fall[-2:] == fall[-1:] * 2 else []
        speed, way = max((self._speed(way), way) for way in (LEFT, RIGHT))
        gait = RUN if (running := self._speed(way | RUN)) > speed else 0
        speed = max(speed, running)
        jump = self._hold(JUMP, lambda trail: min(y for _, y in trail) < trail[0][1] <= trail[-1][1])
        height = jump[0][1] - min(y for _, y in jump)
        beat = -(-PARTS // speed) if speed else len(jump) // 5 if height else USUAL_BEAT
        if height:
            # The moves must be fine enough for the shorter of a stride and a jump.
            beat = min(beat, len(jump) // 4)
        beat = max(1, min(beat, 60))
        air_moves = self._air_moves([JUMP] * (len(jump) // 2), way) if height else ()
        return Handling(
            Controls(beat, len(jump) if height else 5 * beat, gait, air_moves),
            height,
            (len(jump) - 1) * speed / PARTS if height else 0,
        )

    def _air_moves(self, rise: list[int], way: int) -> tuple[int, ...]:
        """Those that change a jump when pressed at its top. `rise` gets him there."""
        dashes = self._play([*rise, *[way | DASH] * 4]) != self._play([*rise, *[way] * 4])
        moves, inputs = list[int](), rise
        while len(moves) < MOST_AIR_JUMPS:
            again = [*inputs, 0, *rise]
            if self._play(again)[-1][1] > self._play(inputs)[-1][1] - 0.1:
                break
            moves, inputs = [*moves, JUMP], again
        return (*moves, *[DASH] * dashes)

    def check_restore(self) -> None:
        """Raise an error unless the first probe plays as it did, and leave the game at its start."""
        assert self._first is not None
        inputs, first = self._first
        self.game.restore(self.start)
        again = play(self.game, inputs)
        self.game.restore(self.start)
        if again != first:
            raise UndercroftError(f"The game plays the same buttons differently after a restore. {ADVICE}")

    def _speed(self, buttons: int) -> int:
        """His top speed, in parts of a tile for each step."""
        trail = self._hold(buttons, lambda trail: abs(trail[-1][0] - trail[0][0]) > PROBE_REACH)
        spans = (abs(later[0] - earlier[0]) for earlier, later in zip(trail, trail[4:], strict=False))
        return round(max((span for span in spans if span < 8), default=0) * PARTS / 4)

    def _hold(self, buttons: int, enough: Callable[[list[Position]], bool]) -> list[Position]:
        trail = self._play([])[-1:]
        for _ in range(min(LONGEST_PROBE, self.budget - self.steps)):
            self.steps += 1
            if self.game.step(buttons) != "playing":
                break
            trail.append(self.game.position)
            if enough(trail):
                break
        return trail

    def _play(self, inputs: list[int]) -> list[Position]:
        self.game.restore(self.start)
        trail = play(self.game, (self._settling + inputs)[: max(0, self.budget - self.steps)]).trail
        self.steps += len(trail) - 1
        return trail


class _Copier(pickle.Pickler):
    """Copies data. Code, and whatever holds a resource such as a window or a texture, it leaves shared."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self.shared: list[object] = []
        self._copyable: dict[type, bool] = {}

    def persistent_id(self, thing: object) -> int | None:
        kind = type(thing)
        if kind not in self._copyable:
            code = isinstance(thing, type | FunctionType | BuiltinFunctionType | ModuleType)
            self._copyable[kind] = not (code or hasattr(kind, "__del__")) and _can_reduce(thing)
        if self._copyable[kind]:
            return None
        self.shared.append(thing)
        return len(self.shared) - 1


class _Loader(pickle.Unpickler):
    def __init__(self, file: io.BytesIO, shared: list[object]) -> None:
        super().__init__(file)
        self.shared = shared

    def persistent_load(self, number: int) -> object:
        return self.shared[number]


def _can_reduce(thing: object) -> bool:
    with suppress(Exception):
        return bool(thing.__reduce_ex__(pickle.HIGHEST_PROTOCOL))
    return False


def untouched_copy(game: CheckedGame) -> CheckedGame | None:
    """A copy made without the game's own `save`, and so with whatever that forgets, if one can be made."""
    file = io.BytesIO()
    copier = _Copier(file)
    # Copying runs the user's code, which may raise anything.
    with suppress(Exception):
        copier.dump(game.game)
        file.seek(0)
        return CheckedGame(_Loader(file, copier.shared).load(), game.input_type)
    return None


def confirm(
    game: CheckedGame, start: object, copy: CheckedGame | None, inputs: Sequence[int]
) -> list[Position]:
    """The trail of inputs that the search says win, or an error if they do not from the start."""
    game.restore(start)
    played = play(game, inputs)
    if played.status != "won" or len(played.trail) <= len(inputs):
        raise UndercroftError(f"Inputs that won during the search do not win from the start. {ADVICE}")
    game.restore(start)
    if copy and _belies(copy, inputs, played):
        raise UndercroftError(
            f"Inputs that win after a restore fail in a copy of the game made before the search. {ADVICE}"
        )
    return played.trail


def _belies(copy: CheckedGame, inputs: Sequence[int], played: Playing) -> bool:
    """Whether the copy shows that, in a game never searched, the inputs do not win at their last step."""
    trail, status = list[Position](), "playing"
    try:
        trail.append(copy.position)
        for buttons in inputs:
            status = copy.step(buttons)
            trail.append(copy.position)
            if status != "playing":
                break
        fails = status != "won" or len(trail) != len(played.trail)
    except Exception:
        # The copying may be to blame for that, so only the steps before it count.
        fails = trail != played.trail[: len(trail)]
    # A copy whose hero never moves is wired to the game that it was made from, and is no witness.
    return fails and len(set(trail)) > 1
