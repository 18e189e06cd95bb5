"""Many environments in one process, whose observations are written straight into the rows of one batch."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from typing import Any, ClassVar

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from undercroft.envs.base import GYMNASIUMS, RENDER_MODES, LevelEnv, checked_stream
from undercroft.envs.levels import Levels
from undercroft.envs.runner import RunnerBatch
from undercroft.envs.specs import StorableSpec
from undercroft.model.errors import UndercroftError, quote, unknown
from undercroft.model.options import number_between, whole_number

MOST_ENVS = 65_536
Info = dict[str, Any]


class LevelVectorEnv(VectorEnv[Any, Any, NDArray[Any]]):
    """It plays as a `SyncVectorEnv` of its environments would, step for step.

    Args:
        num_envs: How many environments.
        max_episode_steps: When an episode is truncated. `gymnasium.make_vec` gives that of the id.
        autoreset_mode: An `AutoresetMode`, or its value.
        options: Those of each environment.
    """

    metadata = {"render_modes": list(RENDER_MODES), "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012
    spec = StorableSpec()
    _env_type: ClassVar[type[Any]]

    def __init__(
        self,
        num_envs: int = 1,
        *,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        **options: Any,
    ) -> None:
        self.num_envs = number_between("num_envs", num_envs, 1, MOST_ENVS)
        modes = [mode.value for mode in AutoresetMode]
        if not isinstance(autoreset_mode, AutoresetMode | str) or autoreset_mode not in (
            *AutoresetMode,
            *modes,
        ):
            raise unknown("autoreset_mode", autoreset_mode, modes)
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        first: LevelEnv[Any] = self._env_type(**options)
        # As for `gymnasium.make`, -1 lifts the limit.
        if max_episode_steps is not None and whole_number("max_episode_steps", max_episode_steps) != -1:
            limit = number_between("max_episode_steps", max_episode_steps, 1, 2**62)
            first._max_steps = min(first._max_steps or limit, limit)
        #: The environments themselves. They share what is costly to make, such as a pack and the pictures.
        self.envs = [copy(first) for _ in range(self.num_envs)]
        self.metadata = {**first.metadata, "autoreset_mode": self.autoreset_mode}
        self.render_mode = first.render_mode
        self.single_action_space, self.single_observation_space = first.action_space, first.observation_space
        self.action_space = batch_space(first.action_space, self.num_envs)
        self.observation_space = batch_space(first.observation_space, self.num_envs)
        self._observer = first._observer
        self._batch = RunnerBatch([env._runner for env in self.envs])
        self._every = np.ones(self.num_envs, bool)
        self._have_episodes = False

    @property  # type: ignore[misc]
    def np_random(self) -> tuple[np.random.Generator, ...]:  # type: ignore[override]
        """Each environment's stream of levels. The vector has none of its own."""
        return self.get_attr("np_random")

    @property
    def np_random_seed(self) -> tuple[int, ...]:  # type: ignore[override]
        return self.get_attr("np_random_seed")

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, Info]:
        """Start an episode in each environment, or in those of the option `reset_mask`.

        `seed` is a list with one for each, or the first of a run of them. The options are those of one
        environment's `reset`; `seed` and `level` among them may be lists too.
        """
        if _is_list(seed):
            streams = [checked_stream(each) for each in self._one_each("seeds", seed)]
        else:
            first = checked_stream(seed)
            streams = [None if first is None else first + index for index in range(self.num_envs)]
        if not isinstance(options, Mapping | None):
            raise UndercroftError(
                f"The options {quote(options)} are not a dict. Give one such as {{'seed': 7}}."
            )
        shared = dict(options or {})
        mask = self._checked_mask(shared.pop("reset_mask", None))
        own = {
            name: self._one_each(f"{name}s", shared.pop(name))
            for name in ("seed", "level")
            if _is_list(shared.get(name))
        }
        for index in mask.nonzero()[0].tolist():
            self.envs[index]._start(
                streams[index], shared | {name: each[index] for name, each in own.items()}
            )
        successes = np.array([env._current().won for env in self.envs])
        self._have_episodes = True
        observations, info = self._observe(self._window(), range(self.num_envs)), self._info(successes)
        return observations, {name: column * mask for name, column in info.items()}

    def step(self, actions: Any) -> tuple[Any, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        envs, batch, chosen = self.envs, self._batch, self._checked_actions(actions)
        if not self._have_episodes:
            raise UndercroftError("The environments have no episodes yet. Call reset() first.")
        waiting = batch.ended()
        if waiting and self.autoreset_mode is AutoresetMode.DISABLED:
            raise UndercroftError("An episode has ended. Call reset(options={'reset_mask': ended}) first.")
        window, count = self._window(), self.num_envs
        rewards = batch.play(chosen, window)
        # The step after an ending only begins the next episode, and earns nothing.
        for index in waiting:
            envs[index]._start(None, {})
        terminated, truncated, successes = np.zeros(count, bool), np.zeros(count, bool), np.zeros(count, bool)
        final: Info = {}
        for index in (ended := batch.ended()):
            env = envs[index]
            terminated[index], truncated[index] = env._current().over, env._is_cut_short()
            if self.autoreset_mode is AutoresetMode.SAME_STEP:
                final = self._add_info(final, {"final_obs": env._observe(), "final_info": env._info()}, index)
                env._start(None, {})
            successes[index] = env._current().won
        observations = self._observe(window, waiting + ended)
        return observations, rewards, terminated, truncated, self._info(successes) | final

    def render(self) -> tuple[Any, ...]:
        return tuple(env.render() for env in self.envs)

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """Each environment's answer to a method, or its attribute."""
        members = [getattr(env, name) for env in self.envs]
        return tuple(member(*args, **kwargs) if callable(member) else member for member in members)

    def get_attr(self, name: str) -> tuple[Any, ...]:
        return self.call(name)

    def set_attr(self, name: str, values: Any) -> None:
        """A list or a tuple has a value for each environment. Anything else is for all of them."""
        known = [each for each in dir(self.envs[0]) if not each.startswith("_")]
        if name not in (*known, *GYMNASIUMS):
            raise unknown("attribute", name, known)
        each = (
            self._one_each("values", values) if isinstance(values, list | tuple) else [values] * self.num_envs
        )
        for env, value in zip(self.envs, each, strict=True):
            env.set_wrapper_attr(name, value)
        self.render_mode = self.envs[0].render_mode

    def set_levels(self, **changes: Any) -> None:
        """Call `set_levels` on every environment. It is checked once, and a refusal changes none."""
        changed: dict[Levels, Levels] = {}
        for env in self.envs:
            if env._levels not in changed:
                changed[env._levels] = env._changed_levels(changes)
        for env in self.envs:
            env._levels = changed[env._levels]

    def _window(self) -> Any:
        return self.envs[0]._current().window(self.num_envs)

    def _observe(self, window: Any, unshown: Iterable[int]) -> Any:
        self._batch.catch_up()
        if self._observer is None:
            return np.stack([env._observe() for env in self.envs])
        episodes = self._batch.episodes
        for index in unshown:
            episodes[index].show(window, index)
        return self._observer(window.symbols(), episodes)

    def _info(self, successes: NDArray[np.bool_]) -> Info:
        """That of the episodes last observed."""
        batch, every = self._batch, self._every
        return {
            "seed": batch.seeds.copy(),
            "_seed": every.copy(),
            "depth": batch.depths.copy(),
            "_depth": every.copy(),
            "is_success": successes,
            "_is_success": every.copy(),
        }

    def _one_each(self, what: str, values: Any) -> list[Any]:
        if len(values[: self.num_envs + 1]) != self.num_envs:
            raise UndercroftError(
                f"The {what} {quote(values)} are not one for each of {self.num_envs} environments."
            )
        return list(values)

    def _checked_mask(self, mask: object) -> NDArray[np.bool_]:
        if mask is None:
            return self._every
        if not (isinstance(mask, np.ndarray) and mask.dtype == bool and mask.shape == (self.num_envs,)):
            raise UndercroftError(
                f"The reset_mask {quote(mask)} is not an array of {self.num_envs} booleans."
            )
        return mask

    def _checked_actions(self, actions: Any) -> list[int]:
        try:
            array = np.asarray(actions)
        except ValueError:
            array = np.zeros(0)
        if array.shape == (self.num_envs,) and array.dtype.kind in "iu":
            chosen: list[int] = array.tolist()
            if self._batch.takes(chosen):
                return chosen
        count = len(self.envs[0]._controls.inputs)
        raise UndercroftError(
            f"{quote(actions)} are not actions. Give {self.num_envs} whole numbers from 0 to {count - 1}."
        )


def _is_list(value: object) -> bool:
    return isinstance(value, list | tuple | range) or getattr(value, "ndim", 0) > 0
