"""Steps of each environment beside MiniGrid's and CoinRun's, on one core: random actions, resets included.

MiniGrid 3.4 is more than twice as fast as 3.3, so each result names the version.

CoinRun needs `procgen-mirror`, which needs NumPy 1. Install both in an environment of their own, and give the
path of its Python in PROCGEN_PYTHON.
"""

import os
import subprocess
from collections.abc import Callable, Iterator
from functools import partial
from importlib.metadata import version
from typing import Any

import gymnasium

import undercroft.envs  # noqa: F401 - registers the environments
from benchmarks.yardstick import Result, cpu_seconds

PEER = "minigrid:MiniGrid-MultiRoom-N6-v0"
#: A vector's rounds together outlast its time limit, so that truncations count at their true rate.
ROUNDS, VECTOR = 10, 64
SMALL = {"obs_type": "pixels", "pixels": (64, 64)}
#: The id, its options, how many run at once, the steps of each in a round, and the target in MiniGrids.
CASES: tuple[tuple[str, dict[str, Any], int, int, str], ...] = (
    (PEER, {}, 1, 720, ""),
    (PEER, {}, VECTOR, 13, ""),
    ("undercroft/Caves-v0", {}, 1, 3010, "4"),
    ("undercroft/Dungeon-v0", {}, 1, 3010, "4"),
    ("undercroft/Caves-v0", {"obs_type": "pixels"}, 1, 40, ""),
    ("undercroft/Dungeon-v0", {"obs_type": "pixels"}, 1, 40, ""),
    ("undercroft/Caves-v1", {}, VECTOR, 602, "15"),
    ("undercroft/Caves-v1", {"peaceful": True}, VECTOR, 602, "40"),
    ("undercroft/Dungeon-v1", {}, VECTOR, 602, "40"),
    ("undercroft/Caves-v1", SMALL, VECTOR, 302, "5"),
    ("undercroft/Dungeon-v1", SMALL, VECTOR, 302, "5"),
)
COINRUN_STEPS = 30
#: For each line that it reads, it plays a round and prints the CPU time.
COINRUN = f"""
import sys, time
import numpy as np
from procgen import ProcgenGym3Env

envs, random = ProcgenGym3Env({VECTOR}, "coinrun", num_threads=0), np.random.default_rng(0)
for _ in sys.stdin:
    start = time.process_time()
    for _ in range({COINRUN_STEPS}):
        envs.act(random.integers(15, size={VECTOR}))
        envs.observe()
    print(time.process_time() - start, flush=True)
"""


def play(env: Any, steps: int) -> None:
    is_single = isinstance(env, gymnasium.Env)
    for _ in range(steps):
        _, _, terminated, truncated, _ = env.step(env.action_space.sample())
        if is_single and (terminated or truncated):
            env.reset()


def timer(name: str, options: dict[str, Any], count: int, steps: int) -> Callable[[], float]:
    env = gymnasium.make(name, **options) if count == 1 else gymnasium.make_vec(name, count, **options)
    env.reset(seed=0)
    env.action_space.seed(0)
    return partial(cpu_seconds, partial(play, env, steps))


def coinrun_seconds(process: Any) -> float:
    print(file=process.stdin, flush=True)
    return float(process.stdout.readline())


def measure() -> Iterator[Result]:
    contestants = [
        (
            ", ".join(
                [
                    f"{count} x {name.removeprefix('minigrid:')}",
                    *map("{}={}".format, options, options.values()),
                ]
            ),
            timer(name, options, count, steps),
            count * steps,
            target,
        )
        for name, options, count, steps, target in CASES
    ]
    python, pipe = os.environ.get("PROCGEN_PYTHON"), subprocess.PIPE
    process = python and subprocess.Popen([python, "-I", "-c", COINRUN], stdin=pipe, stdout=pipe, text=True)
    if process:
        contestants.append(
            (f"{VECTOR} x CoinRun", partial(coinrun_seconds, process), VECTOR * COINRUN_STEPS, "")
        )
    # They take turns, so that a machine whose speed drifts treats all alike.
    rounds = [[seconds() for _, seconds, _, _ in contestants] for _ in range(ROUNDS)]
    if process:
        process.communicate()
    rates = [ROUNDS * each[2] / sum(spent) for each, *spent in zip(contestants, *rounds, strict=True)]
    for (label, _, _, target), rate in zip(contestants, rates, strict=True):
        yield Result(f"steps of {label}", rate, "per second")
        yield Result(f"steps of {label}", rate / rates[0], f"times MiniGrid {version('minigrid')}'s", target)
