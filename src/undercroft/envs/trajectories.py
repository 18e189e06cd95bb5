"""A data set's rows as what an agent would see, do and earn."""

import warnings
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from itertools import chain, islice
from typing import Any, NamedTuple

import gymnasium
import numpy as np

from undercroft.envs.base import LevelEnv
from undercroft.model.errors import UndercroftError, counted, quote
from undercroft.model.level import Level


class Step(NamedTuple):
    """What was seen, the action that was taken on it, and what that earned."""

    observation: Any
    action: int
    reward: float


def trajectory(example: Any, env: gymnasium.Env[Any, Any]) -> list[Step]:
    """The steps that finish a row's level in an environment, which is reset and played.

    The row's own inputs are used if they win there. Otherwise, as with monsters that its proof left out or
    with a frame skip, the expert plays. The list is empty if it finds no way within the time limit.

    Args:
        example: A row from `batch.load_dataset`, or a `Level`.
        env: One of these environments, with any options and wrappers.
    """
    return _played(example, env)[0]


def export_minari(examples: Iterable[Any], env: gymnasium.Env[Any, Any], dataset_id: str) -> Any:
    """Write the trajectory of each row that has one as a local Minari data set, and return it.

    Args:
        examples: As for `trajectory`.
        env: As for `trajectory`, from `gymnasium.make`.
        dataset_id: Minari's name for it, such as "caves/expert-v0".
    """
    if not (find_spec("minari") and find_spec("h5py")):
        raise UndercroftError('The export needs Minari. Install it with: pip install "minari[hdf5]"')
    import minari
    from minari.data_collector import EpisodeBuffer

    unfinished = []

    def episodes() -> Iterator[Any]:
        for number, example in enumerate(examples):
            steps, last = _played(example, env)
            if not steps:
                unfinished.append(number)
            else:
                seen, actions, rewards = zip(*steps, strict=True)
                yield EpisodeBuffer(
                    observations=_stacked([*seen, last]),
                    actions=np.array(actions),
                    rewards=list(rewards),
                    terminations=[False] * (len(steps) - 1) + [True],
                    truncations=[False] * len(steps),
                    infos={},
                )

    _game_of(env)
    if isinstance(examples, str | bytes) or not (
        isinstance(examples, Iterable) and isinstance(dataset_id, str)
    ):
        raise UndercroftError(
            "Give the rows of a data set, an environment, and a name such as 'caves/expert-v0'."
        )
    if env.spec is None:
        raise UndercroftError("Minari stores how to make the environment again. Get one from gymnasium.make.")
    # Minari takes up the name before it looks at anything, and a refusal after that would bar a second try.
    try:
        env.spec.to_json()
    except (ValueError, TypeError) as refusal:
        raise UndercroftError(
            f"Minari cannot store the environment's options: {refusal}. Give a pack as its folder."
        ) from None
    rest = episodes()
    first = list(islice(rest, 1))
    try:
        dataset = minari.create_dataset_from_buffers(
            dataset_id,
            [],
            env=env,
            eval_env=env,
            algorithm_name="Undercroft's proofs and expert",
            description="A finished episode for each level.",
            jpeg_encoding=False,
        )
    except (ValueError, TypeError) as refusal:
        raise UndercroftError(f"Minari cannot make {dataset_id!r}: {refusal}") from None
    for episode in chain(first, rest):
        dataset.update_dataset_from_buffer([episode])
    if unfinished:
        warnings.warn(
            f"Left out {counted(len(unfinished), 'row')}, the first at index {unfinished[0]}: the expert "
            "found no way within the time limit. Raise max_episode_steps, or give more actions.",
            stacklevel=2,
        )
    return dataset


def _game_of(env: object) -> LevelEnv[Any]:
    if not (isinstance(env, gymnasium.Env) and isinstance(env.unwrapped, LevelEnv)):
        raise UndercroftError(f"{quote(env)} is not one of these environments. Get one from gymnasium.make.")
    return env.unwrapped


def _played(example: Any, env: gymnasium.Env[Any, Any]) -> tuple[list[Step], Any]:
    """The steps, and the observation after the last."""
    game = _game_of(env)
    level = example if isinstance(example, Level) else getattr(example, "level", None)
    if not isinstance(level, Level):
        raise UndercroftError(f"{quote(example)} is not a row of a data set. Get one from load_dataset.")
    inputs, skip = game._controls
    stored = getattr(example, "inputs", ())
    for by_expert in (False, True) if stored and skip == 1 and set(stored) <= set(inputs) else (True,):
        observation, _ = env.reset(options={"level": level})
        steps = []
        for action in game.expert_actions() if by_expert else map(inputs.index, stored):
            after, reward, terminated, truncated, info = env.step(action)
            steps.append(Step(observation, action, float(reward)))
            observation = after
            if info["is_success"]:
                return steps, observation
            if terminated or truncated:
                break
    return [], None


def _stacked(observations: list[Any]) -> Any:
    if isinstance(observations[0], dict):
        return {name: _stacked([each[name] for each in observations]) for name in observations[0]}
    return np.stack(observations)
