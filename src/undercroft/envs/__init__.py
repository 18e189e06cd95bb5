"""Gymnasium environments. Importing this package registers them.

>>> import gymnasium
>>> import undercroft.envs
>>> env = gymnasium.make("undercroft/Caves-v0", peaceful=True)
>>> observation, info = env.reset(seed=0)
>>> for action in env.unwrapped.expert_actions():
...     observation, reward, terminated, truncated, info = env.step(action)
>>> info["is_success"]
True
"""

from typing import TYPE_CHECKING

from undercroft._lazy import lazy_names
from undercroft.model.extras import require_extra

require_extra("rl", "A Gymnasium environment")

import gymnasium  # noqa: E402

__all__ = ["CavesEnv", "DungeonEnv"]

if TYPE_CHECKING:
    from undercroft.games.caves.env.env import CavesEnv
    from undercroft.games.dungeon.env.env import DungeonEnv
else:
    __getattr__ = lazy_names(
        __name__, {"CavesEnv": "games.caves.env.env", "DungeonEnv": "games.dungeon.env.env"}
    )

# Each keeps its own time limit, so that a snapshot can hold the clock.
gymnasium.register("undercroft/Caves-v0", "undercroft.envs:CavesEnv")
gymnasium.register("undercroft/Dungeon-v0", "undercroft.envs:DungeonEnv")
