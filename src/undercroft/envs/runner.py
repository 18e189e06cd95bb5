"""The part of an environment that every step runs, and the loop over those of a vector."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from undercroft.envs.episode import Controls, Episode


class Runner:
    """It plays an agent's actions in one episode after another, and keeps the time."""

    def __init__(self, controls: Controls, rewards: Mapping[str, float]) -> None:
        #: For each action, its entry in an episode's `played`.
        self.holds = [(held, controls.frame_skip) for held in controls.inputs]
        self.rewards = rewards
        self.episode: Any = None
        self.seed = self.limit = 0
        self.ended = False

    def enter(self, episode: Episode, seed: int, limit: int) -> None:
        self.episode, self.seed, self.limit = episode, seed, limit
        self.ended = episode.over or len(episode.played) >= limit

    def play(self, action: int) -> float:
        episode, hold = self.episode, self.holds[action]
        episode.played.append(hold)
        reward: float = episode.play(hold[0], hold[1], self.rewards)
        self.ended = episode.over or len(episode.played) >= self.limit
        return reward


class RunnerBatch:
    """A vector's runners. Compiled, it calls Python only for what is rare: a reward, or a new episode."""

    def __init__(self, runners: list[Runner]) -> None:
        self.runners = runners
        #: As `catch_up` last found them.
        self.episodes: list[Any] = [None] * len(runners)
        self.seeds, self.depths = np.zeros(len(runners), np.int64), np.zeros(len(runners), int)

    def takes(self, actions: list[int]) -> bool:
        count = len(self.runners[0].holds)
        for action in actions:  # noqa: SIM110 - a generator would not be compiled to a plain loop
            if not 0 <= action < count:
                return False
        return True

    def play(self, actions: list[int], window: Any) -> NDArray[Any]:
        """The reward of each. Those that had ended stand still.

        Each that goes on is shown in the window at once, while its game is still in the processor's cache.
        """
        rewards = np.zeros(len(actions))
        for index in range(len(actions)):
            runner = self.runners[index]
            if not runner.ended:
                reward = runner.play(actions[index])
                if reward != 0:
                    rewards[index] = reward
                if not runner.ended:
                    runner.episode.show(window, index)
        return rewards

    def ended(self) -> list[int]:
        found = []
        for index in range(len(self.runners)):
            runner = self.runners[index]
            if runner.ended:
                found.append(index)
        return found

    def catch_up(self) -> None:
        """Note the episodes that have begun, whether through the vector or not."""
        for index in range(len(self.runners)):
            runner = self.runners[index]
            if runner.episode is not self.episodes[index]:
                self.episodes[index] = runner.episode
                self.seeds[index], self.depths[index] = runner.seed, runner.episode.level.depth
