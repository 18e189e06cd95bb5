"""All that environments do alike."""

import operator
import os
from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping
from copy import copy, deepcopy
from inspect import getfullargspec
from numbers import Real
from pathlib import Path
from typing import Any, ClassVar, Final, Generic, NamedTuple, Self, SupportsIndex, TypeVar

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from PIL import Image

from undercroft.envs.episode import Controls, Episode
from undercroft.envs.expert import way_out
from undercroft.envs.features import FLOAT, Features, blank
from undercroft.envs.layout import BYTE, Symbols, box, entity_ids
from undercroft.envs.levels import CHOICES, WITHHELD, Depths, Levels, Playable
from undercroft.envs.pixels import Look, PixelObserver
from undercroft.envs.runner import Runner
from undercroft.envs.specs import StorableSpec, as_before_storing
from undercroft.envs.text import as_text
from undercroft.model.errors import UndercroftError, quote, unknown
from undercroft.model.frozen import FrozenDict
from undercroft.model.level import Level
from undercroft.model.options import Names, Size, switch, whole_number
from undercroft.model.seeds import Seed, parse_seed
from undercroft.model.style import Style
from undercroft.model.validation import usable
from undercroft.packs.pack import Pack
from undercroft.packs.recipe import Recipe

E = TypeVar("E", bound=Episode)

OBS_TYPES: Final = ("symbolic", "features", "pixels")
RENDER_MODES: Final = ("rgb_array", "ansi")
RESET_OPTIONS: Final = ("seed", "depth", "force", "forbid", "level")
#: These decide the spaces or the rules, and so cannot be changed once an environment is made.
FIXED: Final = ("obs_type", "pixels", "frame_skip", "max_steps", "pack")
#: These follow from those, and are plain attributes until the environment is made.
DERIVED: Final = ("actions", "player_fields", "tile_ids", "entity_ids")
#: What `gymnasium.make` and `make_vec` keep to themselves. A wrapper would take any of them as an attribute.
GYMNASIUMS: Final = ("max_episode_steps", "autoreset_mode")
#: The `seed` in `info` for a level that someone drew.
NO_SEED: Final = -1
NO_LIMIT: Final = 2**62


class Snapshot(NamedTuple):
    """A moment in an environment. It can be pickled, and restored any number of times."""

    episode: Episode
    random: np.random.Generator


class LevelEnv(gymnasium.Env[Any, SupportsIndex], Generic[E]):
    """An environment in which an episode is one level.

    Args:
        obs_type: "symbolic", "features" or "pixels".
        pixels: The (height, width) of pixel observations, which are then drawn round the player, and fast.
            By default they are the game's own screen.
        render_mode: "rgb_array" or "ansi". `gymnasium.make` adds "human".
        depth: One depth or several. By default, all.
        force: Features that every level must have. Depths that cannot have them are left out.
        forbid: Features that none may have.
        num_levels: How many different levels to play. With 0 there is no end to them.
        start_level: The number of the first of those, which is its seed.
        seeds: The levels to play, in place of those.
        weights: The odds of each level.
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
    _look_type: ClassVar[type[Look]]
    _features_type: ClassVar[type[Features]]
    #: Version 1 leaves the time limit to Gymnasium, and by default plays no level that all seeds share.
    _version: ClassVar[int] = 0
    _is_made = False

    spec = StorableSpec()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "_style" in vars(cls):
            for name in {*CHOICES, *FIXED, *cls._style.options} - {*WITHHELD}:
                setattr(cls, name, Setting(name))

    def __init__(
        self,
        controls: Controls,
        symbols: Mapping[str, spaces.Box],
        /,
        *,
        obs_type: str = "symbolic",
        pixels: tuple[int, int] | None = None,
        render_mode: str | None = None,
        depth: Depths = None,
        force: Names = (),
        forbid: Names = (),
        num_levels: int = 0,
        start_level: int = 0,
        seeds: Iterable[Seed] | None = None,
        weights: Iterable[float] | None = None,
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
        if pixels is not None and obs_type != "pixels":
            raise UndercroftError("pixels is the size of a pixel observation. Add obs_type='pixels'.")
        self.render_mode = render_mode
        self._fixed = {
            "obs_type": obs_type,
            "frame_skip": controls.frame_skip,
            "max_steps": max_steps,
            "pixels": pixels,
        }
        recipe = Recipe(
            self._style, force=force, forbid=forbid, pack=pack, size=size, **as_before_storing(options)
        )
        self._levels = Levels(
            recipe,
            self._playable(),
            depth=depth,
            num_levels=num_levels,
            start_level=start_level,
            seeds=seeds,
            weights=weights,
        )
        self._max_steps = _checked_limit(max_steps)
        self._controls = controls
        self._runner = Runner(controls, _checked_rewards(rewards, self._usual_rewards))

        pack = recipe.pack
        #: By name, the numbers in `observation["tiles"]`.
        self.tile_ids = FrozenDict(
            {name: tile.id for name, tile in pack.tiles(self._style.name).by_name.items()}
        )
        #: By name, the numbers in `observation["actors"]` and `observation["objects"]`.
        self.entity_ids = entity_ids(self._entity_table, self._style, pack)
        self.action_space: spaces.Space[Any] = spaces.Discrete(len(controls.inputs))
        #: From some episodes' symbols to their observations. With None, each environment draws its screen.
        self._observer: Callable[[Symbols, list[Any]], Any] | None = _as_they_are
        self.observation_space = spaces.Dict(dict(symbols))
        if obs_type == "features":
            features = self._features_type(pack.tiles(self._style.name), self.entity_ids)
            self._observer = features.observe
            self.observation_space = box(-1, 1, features(blank(symbols)).shape[1:], FLOAT)
        elif pixels is not None:
            drawn = PixelObserver(pixels, symbols["tiles"].shape, self._look_type, self.entity_ids)
            self._observer, self.observation_space = drawn, box(0, 255, (*drawn.size, 3), BYTE)
        elif obs_type == "pixels":
            self._observer = None
            self.observation_space = box(0, 255, (*self._screen, 3), BYTE)
        self._is_made = True

    def __setattr__(self, name: str, value: Any) -> None:
        if name in DERIVED and self._is_made:
            raise _fixed(name)
        if name == "render_mode" and not (isinstance(value, str | None) and value in (None, *RENDER_MODES)):
            raise unknown("render_mode", value, RENDER_MODES)
        super().__setattr__(name, value)

    def set_wrapper_attr(self, name: str, value: Any, *, force: bool = True) -> bool:
        if not isinstance(name, str):
            raise UndercroftError(f"An attribute's name is text, not {quote(name)}.")
        if name in GYMNASIUMS and not hasattr(self, name):
            raise _fixed(name)
        return super().set_wrapper_attr(name, value, force=switch("force", force))

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _runner=copy(self._runner))
        return twin

    @abstractmethod
    def _begin(self, level: Level) -> E: ...

    @abstractmethod
    def _picture(self, episode: E) -> Image.Image: ...

    @abstractmethod
    def _playable(self) -> Playable:
        """Not a method of this environment, since those of a vector share it."""

    @property
    def rewards(self) -> Mapping[str, float]:
        """What each event is worth. It is set with changes to the usual ones."""
        return self._runner.rewards

    @rewards.setter
    def rewards(self, changes: Mapping[str, float] | None) -> None:
        self._runner.rewards = _checked_rewards(changes, self._usual_rewards)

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
        self._start(seed, {} if options is None else options)
        return self._observe(), self._info()

    def step(self, action: SupportsIndex) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        runner = self._runner
        episode, count = runner.episode or self._current(), len(runner.holds)
        try:
            index = operator.index(action)
        except TypeError:
            index = -1
        if not 0 <= index < count:
            raise UndercroftError(
                f"{quote(action)} is not an action. Give a whole number from 0 to {count - 1}."
            )
        reward = 0.0 if episode.over else runner.play(index)
        return self._observe(), reward, episode.over, runner.ended and self._is_cut_short(), self._info()

    def set_levels(self, **changes: Any) -> None:
        """Change how levels are chosen, from the next episode on.

        It takes `seeds`, `weights`, `num_levels`, `start_level`, `depth`, and options of `generate` such as
        `size`. Each can also be set as an attribute, which is what a vector's `set_attr` does.
        """
        self._levels = self._changed_levels(changes)

    def render(self) -> NDArray[np.uint8] | str | None:
        if self.render_mode == "ansi":
            return as_text(self._current(), self._levels.recipe.pack.kinds(self._style.name), self._glyph)
        return np.array(self._picture(self._current())) if self.render_mode else None

    def expert_actions(self) -> list[int]:
        """Actions that finish the level from here. Empty if no way is found.

        The expert knows the whole level. What it says does not depend on what it was asked before.
        """
        return list(map(self._controls.inputs.index, way_out(self._current())))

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
        self._enter(episode.controlled(self._controls))
        return self._observe(), self._info()

    def _current(self) -> E:
        episode: E | None = self._runner.episode
        if episode is None:
            raise UndercroftError("The environment has no episode yet. Call reset() first.")
        return episode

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
        return levels.level(levels.draw(self.np_random) if seed is None else parse_seed(seed))

    def _own_level(self, level: object, others: Mapping[str, Any]) -> Level:
        if not isinstance(level, Level) or (level := usable(level)).style != self._style.name:
            raise UndercroftError(
                f"The option 'level' is {quote(level)}, not a {self._style.name} Level. Get one from "
                "generate or load, or choose one by number with the option 'seed'."
            )
        if others:
            raise UndercroftError(f"A level of your own cannot be given a {min(others)!r} too. Drop one.")
        return level

    def _changed_levels(self, changes: Mapping[str, Any]) -> Levels:
        # A hero's moves decide the actions.
        for name in changes.keys() & {*FIXED, *DERIVED, *GYMNASIUMS, "hero"}:
            raise _fixed(name)
        return self._levels.changed(**changes)

    def _start(self, seed: int | None, options: Mapping[str, Any]) -> None:
        super().reset(seed=checked_stream(seed))
        self._enter(self._begin(self._choose(options)))

    def _enter(self, episode: E) -> None:
        level, (steps, cells) = episode.level, self._usual_steps
        usual = NO_LIMIT if self._version else steps * (1 + len(level.cells) // cells)
        seed = _unwrappable(parse_seed(level.seed) if level.seed else NO_SEED)
        limit = min(self._max_steps or -(-usual // self._controls.frame_skip), NO_LIMIT)
        self._runner.enter(episode, seed, limit)

    def _is_cut_short(self) -> bool:
        """Gymnasium's TimeLimit says so even of an episode that ends on its last step. Version 0 does not."""
        episode = self._current()
        return episode.steps >= self._runner.limit and (self._version > 0 or not episode.over)

    def _info(self) -> dict[str, Any]:
        episode = self._current()
        return {"seed": self._runner.seed, "depth": episode.level.depth, "is_success": episode.won}

    def _observe(self) -> Any:
        if self._observer is None:
            return np.array(self._picture(self._current()))
        episode = self._current()
        batch = self._observer(episode.symbols(), [episode])
        return {name: rows[0] for name, rows in batch.items()} if type(batch) is dict else batch[0]


class Setting:
    """An option as an attribute, so that setting it is obeyed or refused, and never ignored."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __get__(self, env: LevelEnv[Any] | None, _: type | None = None) -> Any:
        if env is None:
            return self
        fixed = env._fixed | {"pack": env._levels.recipe.given.get("pack")}
        return fixed[self.name] if self.name in fixed else env._levels.setting(self.name)

    def __set__(self, env: LevelEnv[Any], value: object) -> None:
        env.set_levels(**{self.name: value})


def _as_they_are(seen: Symbols, episodes: list[Any]) -> Symbols:
    return seen


def _fixed(name: str) -> UndercroftError:
    return UndercroftError(f"The option {name!r} is fixed when an environment is made. Make another.")


def _unwrappable(seed: int) -> Any:
    """A vector gathers values in an array of their type. To NumPy 1 on Windows, `int` is 32 bits."""
    return seed if np.zeros(0, dtype=int).itemsize >= 8 else np.int64(seed)


def checked_stream(seed: object) -> int | None:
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
    for event, given in (changes or {}).items():
        if event not in usual:
            raise unknown("reward", event, usual)
        # A float32 would overflow in the comparison.
        worth = given.item() if isinstance(given, np.floating) else given
        if not isinstance(worth, Real) or not abs(worth) < 1e300:
            raise UndercroftError(f"The reward for {event!r} is {quote(worth)}. Give a finite number.")
        rewards[event] = float(worth)
    return FrozenDict(rewards)
