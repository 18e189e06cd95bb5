"""Prioritised level replay: play most the levels on which the learner's values are furthest out.

    python examples/level_replay.py

The method is that of Jiang, Grefenstette and Rocktäschel, "Prioritized Level Replay" (2021). The learner is a
linear actor-critic, so that numpy is all that it needs: put your own in its place, and keep `Priorities`.
It shows how the odds are set, and learns far less than PPO does.
"""

import argparse
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray

import undercroft.envs  # noqa: F401 - registers the environments

Array = NDArray[Any]

ENVS, DISCOUNT = 64, 0.97
#: Steps between changes to the odds.
ROUND = 50
#: The lower the temperature, the more the top ranks count. A share of the odds goes by age.
TEMPERATURE, STALE_SHARE = 0.5, 0.3


class Priorities:
    """The odds of the levels whose seeds are 0 to `count` - 1."""

    def __init__(self, count: int) -> None:
        # A level that has not been played ranks first.
        self.scores = np.full(count, np.inf)
        self.played_at = np.zeros(count)

    def note(self, seeds: Array, scores: Array, step: int) -> None:
        self.scores[seeds], self.played_at[seeds] = scores, step

    def weights(self, step: int) -> Array:
        ranks = 1 + (self.scores[None, :] > self.scores[:, None]).sum(1)
        by_score, by_age = ranks ** (-1 / TEMPERATURE), step + 1 - self.played_at
        return (1 - STALE_SHARE) * by_score / by_score.sum() + STALE_SHARE * by_age / by_age.sum()


class Learner:
    def __init__(self, features: int, actions: int) -> None:
        self.actor, self.critic = np.zeros((features, actions), np.float32), np.zeros(features, np.float32)
        self.random = np.random.default_rng(0)

    def act(self, seen: Array) -> Array:
        return (seen @ self.actor + self.random.gumbel(size=(len(seen), self.actor.shape[1]))).argmax(1)

    def learn(self, seen: Array, actions: Array, rewards: Array, after: Array, ended: Array) -> Array:
        """One step of each environment. It returns the errors of its values."""
        errors = rewards + DISCOUNT * (after @ self.critic) * ~ended - seen @ self.critic
        odds = np.exp((logits := seen @ self.actor) - logits.max(1, keepdims=True))
        towards = np.eye(odds.shape[1])[actions] - odds / odds.sum(1, keepdims=True)
        self.critic += 0.003 * errors @ seen / len(seen)
        self.actor += 0.5 * seen.T @ (towards * errors[:, None]) / len(seen)
        return errors


def main(levels: int, rounds: int) -> Priorities:
    envs: Any = gymnasium.make_vec(
        "undercroft/CavesEasy-v1", ENVS, num_levels=levels, autoreset_mode=AutoresetMode.SAME_STEP
    )
    priorities = Priorities(levels)
    learner = Learner(envs.single_observation_space.shape[0], envs.single_action_space.n)
    seen, _ = envs.reset(seed=0)
    totals, lengths = np.zeros((2, ENVS))
    wins: list[bool] = []
    for step in range(1, rounds * ROUND + 1):
        actions = learner.act(seen)
        after, rewards, terminated, truncated, info = envs.step(actions)
        ended = terminated | truncated
        totals += abs(learner.learn(seen, actions, rewards, after, ended))
        lengths += 1
        seen = after
        if ended.any():
            priorities.note(info["final_info"]["seed"][ended], (totals / lengths)[ended], step)
            wins.extend(info["final_info"]["is_success"][ended])
            totals[ended] = lengths[ended] = 0
        if step % ROUND == 0:
            envs.unwrapped.set_levels(weights=priorities.weights(step))
        if step % (10 * ROUND) == 0:
            first = priorities.weights(step).argsort()[::-1][:5].tolist()
            print(f"{step * ENVS:>7,} steps: finishes {np.mean(wins):.0%}; likeliest levels {first}")
            wins.clear()
    return priorities


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--levels", type=int, default=100)
    parser.add_argument("--rounds", type=int, default=50)
    main(**vars(parser.parse_args()))
