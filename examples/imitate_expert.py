"""Teach a small network to get through peaceful caves by copying the expert, with numpy alone.

    python examples/imitate_expert.py

It notes what the expert sees and does at every step of the training levels, and fits the network to that
(behaviour cloning). The network is then scored beside a random policy, on levels that it has never seen.
"""

import argparse
from collections.abc import Callable
from itertools import pairwise
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from undercroft.envs import CavesEnv

Array = NDArray[Any]
Observation = dict[str, Array]

#: The actions that only move. The rest attack, or throw bombs and ropes.
MOVES = CavesEnv.actions[:36]
TEST_LEVELS_START = 1_000_000
#: Each is a layer of the network's input: the first and last are seen from afar. Solids are in none.
TERRAINS = (("air", "entrance"), ("ladder", "ladder_top"), ("spikes",), ("exit",))
#: The entries of the player's vector that the network sees: the least value, the width of a bin, how many.
BINS = {
    "x_in_cell": (0, 1, 16),
    "y_in_cell": (0, 2, 8),
    "vx": (-675, 150, 9),
    "vy": (-600, 100, 16),
    "facing": (-1, 2, 2),
    "mode": (0, 1, 5),
    "crouching": (0, 1, 2),
    "jump_held": (0, 1, 2),
    "fall_steps": (0, 3, 6),
}


class Features:
    """Turns an observation into a vector of ones and zeros."""

    def __init__(self, env: CavesEnv) -> None:
        self.terrain = np.zeros((256, len(TERRAINS)), np.uint8)
        for layer, names in enumerate(TERRAINS):
            self.terrain[[env.tile_ids[name] for name in names], layer] = 1
        self.web = env.entity_ids["web"]
        self.fields = [env.player_fields.index(name) for name in BINS]
        self.least, self.width, self.count = np.array(list(BINS.values())).T
        self.first = self.count.cumsum() - self.count

    def __call__(self, seen: Observation) -> Array:
        terrain = self.terrain[seen["tiles"]]
        bins = np.clip((seen["player"][self.fields] - self.least) // self.width, 0, self.count - 1)
        body = np.zeros(self.count.sum(), np.uint8)
        body[self.first + bins] = 1
        far, near = terrain[4:13, :, [0, 3]], terrain[5:11, 7:14, 1:3]
        return np.concatenate(
            [far.ravel(), near.ravel(), seen["objects"][6:9, 9:12].ravel() == self.web, body]
        )


class Network:
    """Two hidden layers and a softmax, trained with Adam."""

    def __init__(self, inputs: int, rng: np.random.Generator) -> None:
        sizes = (inputs, 256, 128, len(MOVES))
        shapes = pairwise(sizes)
        self.weights = [rng.normal(0, rows**-0.5, (rows, columns)).astype("f") for rows, columns in shapes]
        self.biases = [np.zeros(size, "f") for size in sizes[1:]]
        self.moments = [np.zeros((2, *part.shape), "f") for part in self.weights + self.biases]
        self.rng = rng

    def forward(self, inputs: Array) -> list[Array]:
        layers = [inputs.astype("f")]
        for weights, bias in zip(self.weights, self.biases, strict=True):
            layers.append(np.maximum(layers[-1], 0) @ weights + bias)
        return layers

    def choose(self, features: Array) -> int:
        """Draw an action by its probability. Always taking the likeliest would get stuck in loops."""
        return int(np.argmax(self.forward(features)[-1] + self.rng.gumbel(size=len(MOVES))))

    def fit(self, inputs: Array, actions: Array, updates: int) -> None:
        for update in range(updates):
            batch = self.rng.integers(len(actions), size=256)
            *layers, logits = self.forward(inputs[batch])
            error = np.exp(logits - logits.max(1, keepdims=True))
            error /= error.sum(1, keepdims=True)
            error[np.arange(len(batch)), actions[batch]] -= 1
            weight_slopes, bias_slopes = [], []
            for weights, layer in zip(self.weights[::-1], layers[::-1], strict=True):
                weight_slopes.append(np.maximum(layer, 0).T @ error)
                bias_slopes.append(error.sum(0))
                if layer is not layers[0]:
                    error = error @ weights.T * (layer > 0)
            self.descend(weight_slopes[::-1] + bias_slopes[::-1], 0.002 * (1 - update / updates))

    def descend(self, slopes: list[Array], rate: float) -> None:
        for part, slope, (mean, square) in zip(self.weights + self.biases, slopes, self.moments, strict=True):
            # The small terms keep idle weights' moments out of the slow, subnormal floats.
            mean += 0.1 * (slope - mean) + 1e-12
            square += 0.01 * (slope * slope - square) + 1e-12
            part -= rate * mean / np.sqrt(square)


def make() -> CavesEnv:
    env = gymnasium.make(
        "undercroft/Caves-v0", peaceful=True, depth=1, actions=MOVES, max_steps=2000
    ).unwrapped
    assert isinstance(env, CavesEnv)
    return env


def watch_expert(env: CavesEnv, features: Features, levels: int) -> tuple[Array, Array]:
    """What the expert sees and what it does, at each step of the first levels."""
    inputs, actions = [], []
    for seed in range(levels):
        seen, _ = env.reset(options={"seed": seed})
        for action in env.expert_actions():
            inputs.append(features(seen))
            actions.append(action)
            seen, *_ = env.step(action)
    return np.array(inputs), np.array(actions)


def score(policy: Callable[[Observation], int], levels: int) -> tuple[int, float]:
    """How many of the test levels a policy finishes, and its mean return."""
    env, finished, total = make(), 0, 0.0
    for seed in range(TEST_LEVELS_START, TEST_LEVELS_START + levels):
        seen, info = env.reset(options={"seed": seed})
        terminated = truncated = False
        while not (terminated or truncated):
            seen, reward, terminated, truncated, info = env.step(policy(seen))
            total += reward
        finished += info["is_success"]
    return finished, total / levels


def main(levels: int, updates: int, tests: int, seed: int) -> dict[str, tuple[int, float]]:
    rng, env = np.random.default_rng(seed), make()
    features = Features(env)
    inputs, actions = watch_expert(env, features, min(levels, TEST_LEVELS_START))
    print(f"learning from {len(actions):,} steps on {levels:,} levels", flush=True)
    network = Network(inputs.shape[1], rng)
    network.fit(inputs, actions, updates)
    scores = {
        "random": score(lambda _: int(rng.integers(len(MOVES))), tests),
        "learned": score(lambda seen: network.choose(features(seen)), tests),
    }
    for name, (finished, mean) in scores.items():
        print(f"{name:>7}: finishes {finished} of {tests} unseen levels; mean return {mean:.2f}")
    return scores


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Imitate the expert in peaceful caves.")
    parser.add_argument("--levels", type=int, default=1500, help="levels to watch the expert on")
    parser.add_argument("--updates", type=int, default=8000, help="batches to learn from")
    parser.add_argument("--tests", type=int, default=100, help="unseen levels to be scored on")
    parser.add_argument("--seed", type=int, default=0)
    main(**vars(parser.parse_args()))
