"""All that environments do alike."""

import operator
import os
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from copy import deepcopy
from inspect import getfullargspec
from numbers import Real
from pathlib import Path
from typing import Any, ClassVar, Final, Generic, NamedTuple, SupportsIndex, TypeVar

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from PIL import Image

from undercroft.envs.episode import Episode
from undercroft.envs.layout import BYTE, box, entity_ids
from undercroft.envs.levels import Depths, Levels, seed_range
from undercroft.model.errors import UndercroftError, quote, unknown
from undercroft.model.frozen import FrozenDict
from undercroft.model.level import Level
from undercroft.model.options import CLASSES, Names, Size, whole_number
from undercroft.model.run import Run
from undercroft.model.seeds import parse_seed
from undercroft.model.style import Style
from undercroft.model.validation import usable
from undercroft.packs.pack import Pack
from undercroft.packs.recipe import Recipe

E = TypeVar("E", bound=Episode)

OBS_TYPES: Final = ("symbolic", "pixels")
RENDER_MODES: Final = ("rgb_array", "ansi")
RESET_OPTIONS: Final = ("seed", "depth", "force", "forbid", "level")
#: The options of `generate` that an environment does not take. It passes on any other that its style reads.
WITHHELD: Final = ("branch", "history", *CLASSES)
#: The `seed` in `info` for a level that someone drew.
NO_SEED: Final = -1


class Snapshot(NamedTuple):
    """A moment in an environment. It can be pickled, and restored any number of times."""

    episode: Episode
    random: np.random.Generator


class LevelEnv(gymnasium.Env[Any, SupportsIndex], Generic[E]):
    """An environment in which an episode is one level.

    Args:
        obs_type: "symbolic" or "pixels".
        render_mode: "rgb_array" or "ansi". `gymnasium.make` adds "human".
        depth: One depth or several. By default, all.
        force: Features that every level must have. Depths that cannot have them are left out.
        forbid: Features that none may have.
        num_levels: How many different levels to play. With 0 there is no end to them.
        start_level: The number of the first of those, which is its seed.
        max_steps: When an episode is truncated. By default, several times what a proof takes.
        rewards: Changes to what each event is worth.
        pack: A content pack, or the path of its folder.
        size: As for `generate`.
    """

    #: The names of the entries of `observation["player"]`.
    player_fields: ClassVar[tuple[str, ...]]

    _style: ClassVar[Style]
    _entity_table: ClassVar[Path]
    _episode_type: type[E]
    _usual_rewards: ClassVar[Mapping[str, float]]
    #: The usual time limit, and the cells of a level for each of which it is given again.
    _usual_steps: ClassVar[tuple[int, int]]
    _screen: ClassVar[tuple[int, int]]
    _glyph: ClassVar[str]

    def __init__(
        self,
        inputs: Sequence[int],
        symbols: Mapping[str, spaces.Box],
        /,
        *,
        obs_type: str = "symbolic",
        render_mode: str | None = None,
        depth: Depths = None,
        force: Names = (),
        forbid: Names = (),
        num_levels: int = 0,
        start_level: int = 0,
        max_steps: int | None = None,
        rewards: Mapping[str, float] | None = None,
        pack: Pack | str | os.PathLike[str] | None = None,
        size: Size | None = None,
        **options: Any,
    ) -> None:
        passed_on = [name for name in self._style.options if name not in WITHHELD]
        for name in options:
            if name not in passed_on:
                known = [*getfullargspec(type(self)).kwonlyargs, *getfullargspec(LevelEnv).kwonlyargs]
                raise unknown("option", name, dict.fromkeys(known + passed_on))
        if not isinstance(obs_type, str) or obs_type not in OBS_TYPES:
            raise unknown("obs_type", obs_type, OBS_TYPES)
        if not isinstance(render_mode, str | None) or render_mode not in (None, *RENDER_MODES):
            raise unknown("render_mode", render_mode, RENDER_MODES)
        self.render_mode = render_mode
        self._pixels = obs_type == "pixels"
        self._seeds = seed_range(num_levels, start_level)
        recipe = Recipe(self._style, force=force, forbid=forbid, pack=pack, size=size, **options)
        self._levels = Levels(recipe, depth, self._playable)
        self._max_steps = _checked_limit(max_steps)
        self._inputs = tuple(map(int, inputs))
        self._episode: E | None = None

        pack = recipe.pack
        #: What each event is worth.
        self.rewards = _checked_rewards(rewards, self._usual_rewards)
        #: By name, the numbers in `observation["tiles"]`.
        self.tile_ids = FrozenDict(
            {name: tile.id for name, tile in pack.tiles(self._style.name).by_name.items()}
        )
        #: By name, the numbers in `observation["actors"]` and `observation["objects"]`.
        self.entity_ids = entity_ids(self._entity_table, self._style, pack)
        self.action_space: spaces.Space[Any] = spaces.Discrete(len(inputs))
        self.observation_space = (
            box(0, 255, (*self._screen, 3), BYTE) if self._pixels else spaces.Dict(dict(symbols))
        )

    @abstractmethod
    def _begin(self, level: Level) -> E: ...

    @abstractmethod
    def _picture(self, episode: E) -> Image.Image: ...

    def _playable(self, run: Run, depths: Sequence[int]) -> Sequence[int]:
        return depths

    @property
    def level(self) -> Level:
        """The level of this episode, as it was at the start."""
        return self._current().level

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Start an episode. `seed` starts the stream from which levels are drawn.

        `options` choose this one episode's level: its `seed`, its `depth`, features to `force` or `forbid`;
        or a `level` of your own.
        """
        super().reset(seed=_checked_stream(seed))
        return self._enter(self._begin(self._choose({} if options is None else options)))

    def step(self, action: SupportsIndex) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        episode = self._episode or self._current()
        try:
            index = operator.index(action)
        except TypeError:
            index = -1
        if not 0 <= index < len(self._inputs):
            raise UndercroftError(
                f"{quote(action)} is not an action. Give a whole number from 0 to {len(self._inputs) - 1}."
            )
        reward = 0.0
        if not episode.over:
            episode.steps += 1
            for event, count in episode.step(self._inputs[index]).items():
                reward += self.rewards[event] * count
        observation = np.array(self._picture(episode)) if self._pixels else episode.observe()
        truncated = episode.steps >= self._limit and not episode.over
        return observation, reward, episode.over, truncated, {**self._place, "is_success": episode.won}

    def render(self) -> NDArray[np.uint8] | str | None:
        if self.render_mode == "ansi":
            return self._current().as_text(self._levels.recipe.pack.kinds(self._style.name), self._glyph)
        return np.array(self._picture(self._current())) if self.render_mode else None

    def expert_actions(self) -> list[int]:
        """Actions that finish the level from here: after `reset`, its proof. Empty if no way is found.

        The expert knows the whole level, and takes no notice of monsters.
        """
        inputs = self._current().way_out()
        actions = {held: action for action, held in enumerate(self._inputs)}
        if lacking := set(inputs) - actions.keys():
            raise UndercroftError(
                f"The expert needs Button({min(lacking)}), which is not among this environment's actions. "
                "Keep the first 36 of the usual ones, and give the environment the level's hero."
            )
        return [actions[held] for held in inputs]

    def snapshot(self) -> Snapshot:
        """The game, its clock and the stream of levels to come."""
        return Snapshot(self._current().copy(), deepcopy(self.np_random))

    def restore(self, snapshot: Snapshot) -> tuple[Any, dict[str, Any]]:
        """Go back to a snapshot, and return its observation and info as `reset` would."""
        episode, random = snapshot if isinstance(snapshot, Snapshot) else (None, None)
        if not (isinstance(episode, self._episode_type) and isinstance(random, np.random.Generator)):
            raise UndercroftError(
                f"That is not a snapshot of a {type(self).__name__}. Pass what its snapshot() returned."
            )
        self.np_random = deepcopy(random)
        return self._enter(episode.copy())

    def _current(self) -> E:
        if self._episode is None:
            raise UndercroftError("The environment has no episode yet. Call reset() first.")
        return self._episode

    def _choose(self, options: Mapping[str, Any]) -> Level:
        if not isinstance(options, Mapping):
            raise UndercroftError(
                f"The options {quote(options)} are not a dict. Give one such as {{'seed': 7}}."
            )
        for name in options:
            if name not in RESET_OPTIONS:
                raise unknown("reset option", name, RESET_OPTIONS)
        choices = {name: value for name, value in options.items() if value is not None}
        if "level" in choices:
            return self._own_level(choices.pop("level"), choices)
        seed = choices.pop("seed", None)
        levels = self._levels.changed(**choices) if choices else self._levels
        if seed is None:
            seed = self.np_random.integers(self._seeds.start, self._seeds.stop)
        return levels.level(parse_seed(seed))

    def _own_level(self, level: object, others: Mapping[str, Any]) -> Level:
        if not isinstance(level, Level) or (level := usable(level)).style != self._style.name:
            raise UndercroftError(
                f"The option 'level' is {quote(level)}, not a {self._style.name} Level. Get one from "
                "generate or load, or choose one by number with the option 'seed'."
            )
        if others:
            raise UndercroftError(f"A level of your own cannot be given a {min(others)!r} too. Drop one.")
        return level

    def _enter(self, episode: E) -> tuple[Any, dict[str, Any]]:
        level, (steps, cells) = episode.level, self._usual_steps
        self._episode = episode
        self._limit = self._max_steps or steps * (1 + len(level.cells) // cells)
        self._place = {
            "seed": _unwrappable(parse_seed(level.seed) if level.seed else NO_SEED),
            "depth": level.depth,
        }
        observation = np.array(self._picture(episode)) if self._pixels else episode.observe()
        return observation, {**self._place, "is_success": episode.won}


def _unwrappable(seed: int) -> int | np.int64:
    """A vector gathers values in an array of their type. To NumPy 1 on Windows, `int` is 32 bits."""
    return seed if np.zeros(0, dtype=int).itemsize >= 8 else np.int64(seed)


def _checked_stream(seed: int | None) -> int | None:
    if seed is None:
        return None
    if isinstance(seed, bool) or not isinstance(seed, int | np.integer) or seed < 0:
        raise UndercroftError(
            f"The seed {quote(seed)} is not a whole number, 0 or more. To choose a level by its code, "
            "pass options={'seed': code}."
        )
    return int(seed)


def _checked_limit(max_steps: int | None) -> int | None:
    if max_steps is not None and (max_steps := whole_number("max_steps", max_steps)) < 2:
        raise UndercroftError(f"With max_steps={quote(max_steps)} there is no time to play. Give 2 or more.")
    return max_steps


def _checked_rewards(changes: Mapping[str, float] | None, usual: Mapping[str, float]) -> Mapping[str, float]:
    if not isinstance(changes, Mapping | None):
        raise UndercroftError(
            f"The rewards {quote(changes)} are not a dict. Give one such as {{'exit': 10}}."
        )
    rewards = dict(usual)
    for event, worth in (changes or {}).items():
        if event not in usual:
            raise unknown("reward", event, usual)
        if not isinstance(worth, Real) or not abs(worth) < 1e300:
            raise UndercroftError(f"The reward for {event!r} is {quote(worth)}. Give a finite number.")
        rewards[event] = float(worth)
    return FrozenDict(rewards)
