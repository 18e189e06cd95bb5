"""Train stable-baselines3's PPO on a preset, and score it on levels that it has never seen.

    pip install stable-baselines3
    python examples/train_ppo.py

It uses one core. The environment is used as it is registered, with no wrapper but the adapter below.
"""

import argparse
import csv
import time
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import torch
from gymnasium.vector import AutoresetMode
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import VecEnv

import undercroft.envs  # noqa: F401 - registers the environments

ENVS, ROLLOUT = 64, 32
#: Training draws from the levels below this one, and the test plays those from it on.
FIRST_TEST_LEVEL = 1_000_000


class Adapter(VecEnv):
    """A Gymnasium vector in the form that stable-baselines3 takes. It notes how each episode ends."""

    def __init__(self, name: str) -> None:
        self.envs: Any = gymnasium.make_vec(
            name, ENVS, autoreset_mode=AutoresetMode.SAME_STEP, num_levels=FIRST_TEST_LEVEL
        )
        self.wins: list[bool] = []
        super().__init__(ENVS, self.envs.single_observation_space, self.envs.single_action_space)

    def reset(self) -> Any:
        return self.envs.reset(seed=self._seeds)[0]

    def step_async(self, actions: Any) -> None:
        self.actions = actions

    def step_wait(self) -> Any:
        observations, rewards, terminated, truncated, info = self.envs.step(self.actions)
        infos: list[dict[str, Any]] = [{} for _ in range(ENVS)]
        for index in np.flatnonzero(terminated | truncated):
            infos[index]["terminal_observation"] = info["final_obs"][index]
            infos[index]["TimeLimit.truncated"] = not terminated[index]
            self.wins.append(info["final_info"]["is_success"][index])
        return observations, rewards, terminated | truncated, infos

    def close(self) -> None:
        self.envs.close()

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return list(self.envs.get_attr(attr_name))

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        self.envs.set_attr(attr_name, value)

    def env_method(self, method_name: str, *args: Any, indices: Any = None, **kwargs: Any) -> list[Any]:
        return list(self.envs.call(method_name, *args, **kwargs))

    def env_is_wrapped(self, wrapper_class: Any, indices: Any = None) -> list[bool]:
        return [False] * ENVS


def score(name: str, model: PPO | None, levels: int = 200) -> float:
    """The share of the test levels that are finished at the first try. With no model, by random actions."""
    envs = gymnasium.make_vec(name, levels)
    envs.action_space.seed(0)
    observations, _ = envs.reset(options={"seed": range(FIRST_TEST_LEVEL, FIRST_TEST_LEVEL + levels)})
    won, ended = np.zeros((2, levels), bool)
    while not ended.all():
        actions = model.predict(observations)[0] if model else envs.action_space.sample()
        observations, _, terminated, truncated, info = envs.step(actions)
        won |= info["is_success"] & ~ended
        ended |= terminated | truncated
    return float(won.mean())


def main(name: str, steps: int, seed: int, curve: Path | None) -> None:
    torch.set_num_threads(1)
    envs = Adapter(name)
    model = PPO(
        "MlpPolicy",
        envs,
        n_steps=ROLLOUT,
        batch_size=512,
        n_epochs=3,
        learning_rate=1e-3,
        gamma=0.98,
        ent_coef=0.01,
        seed=seed * ENVS,
        device="cpu",
    )
    rows, start = [], time.process_time()
    while model.num_timesteps < steps:
        model.learn(16 * ENVS * ROLLOUT, reset_num_timesteps=not rows)
        rows.append((model.num_timesteps, round(time.process_time() - start), round(np.mean(envs.wins), 3)))
        print("{:>9,} steps, {:>4} s: finishes {:.0%}".format(*rows[-1]), flush=True)
        envs.wins.clear()
    if curve:
        with curve.open("w", newline="") as file:
            csv.writer(file).writerows([("steps", "seconds", "finished"), *rows])
    print(f"Unseen levels finished: {score(name, model):.1%}; by random actions: {score(name, None):.1%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("name", nargs="?", default="undercroft/CavesEasy-v1")
    parser.add_argument("--steps", type=int, default=390_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--curve", type=Path, help="a CSV file for the learning curve")
    main(**vars(parser.parse_args()))
