import gymnasium
import numpy as np

import undercroft.envs  # noqa: F401

NAMES = ("Caves", "Dungeon")


def make(name, **options):
    return gymnasium.make(f"undercroft/{name}-v0", **options).unwrapped


def provable(name, **options):
    """The environment that the expert is sure to finish."""
    return make(name, **options, **({"peaceful": True} if name == "Caves" else {}))


def started(level, **options):
    env = make(level.style.capitalize(), **options)
    return env, env.reset(options={"level": level})[0]


def follow(env, actions):
    """Every step's (observation, reward, terminated, truncated, info)."""
    return [env.step(action) for action in actions]


def random_actions(env, count, seed=0):
    return np.random.default_rng(seed).integers(env.action_space.n, size=count)


def player(env, observation):
    return dict(zip(env.player_fields, observation["player"].tolist(), strict=True))


def shown(env, layer):
    """The names in a layer of entities, by (x, y) from the player."""
    names = {number: name for name, number in env.entity_ids.items()}
    rows, columns = layer.shape
    return {(x - columns // 2, y - rows // 2): names[layer[y, x]] for y, x in np.argwhere(layer).tolist()}
