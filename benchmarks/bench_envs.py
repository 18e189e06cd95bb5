"""Steps of each environment beside MiniGrid's: made by `gymnasium.make`, random actions, resets included."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import gymnasium

import undercroft.envs  # noqa: F401 - registers the environments
from benchmarks.yardstick import Result, cpu_seconds

PEER = "minigrid:MiniGrid-MultiRoom-N6-v0"
ROUNDS = 5
#: The id, its options, the steps in a round, and the target as a multiple of the peer's speed.
CASES: tuple[tuple[str, dict[str, Any], int, str], ...] = (
    (PEER, {}, 3000, ""),
    ("undercroft/Caves-v0", {}, 30_000, "4"),
    ("undercroft/Dungeon-v0", {}, 30_000, "4"),
    ("undercroft/Caves-v0", {"peaceful": True}, 15_000, ""),
    ("undercroft/Caves-v0", {"obs_type": "pixels"}, 600, ""),
    ("undercroft/Dungeon-v0", {"obs_type": "pixels"}, 600, ""),
)


def play(env: gymnasium.Env[Any, Any], steps: int) -> None:
    for _ in range(steps):
        _, _, terminated, truncated, _ = env.step(env.action_space.sample())
        if terminated or truncated:
            env.reset()


def measure() -> Iterator[Result]:
    envs = [gymnasium.make(name, **options) for name, options, _, _ in CASES]
    for env in envs:
        env.reset(seed=0)
        env.action_space.seed(0)
    # They take turns, so that a machine whose speed drifts treats all alike.
    seconds = [0.0] * len(CASES)
    for _ in range(ROUNDS):
        for index, env in enumerate(envs):
            seconds[index] += cpu_seconds(partial(play, env, CASES[index][2]))
    rates = [ROUNDS * case[2] / spent for case, spent in zip(CASES, seconds, strict=True)]
    for (name, options, _, target), rate in zip(CASES, rates, strict=True):
        label = ", ".join(
            [name.removeprefix("minigrid:"), *(f"{key}={value}" for key, value in options.items())]
        )
        yield Result(f"steps of {label}", rate, "per second")
        if target:
            yield Result(f"steps of {label}", rate / rates[0], "times MiniGrid's", target)
