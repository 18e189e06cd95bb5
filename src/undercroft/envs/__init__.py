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

__all__ = ["CavesEnv", "DungeonEnv", "export_minari", "trajectory"]

if TYPE_CHECKING:
    from undercroft.envs.trajectories import export_minari, trajectory
    from undercroft.games.caves.env.env import CavesEnv
    from undercroft.games.dungeon.env.env import DungeonEnv
else:
    __getattr__ = lazy_names(
        __name__,
        {
            "CavesEnv": "games.caves.env.env",
            "DungeonEnv": "games.dungeon.env.env",
            **dict.fromkeys(("export_minari", "trajectory"), "envs.trajectories"),
        },
    )

# Each keeps its own time limit, so that a snapshot can hold the clock.
gymnasium.register("undercroft/Caves-v0", "undercroft.envs:CavesEnv")
gymnasium.register("undercroft/Dungeon-v0", "undercroft.envs:DungeonEnv")


def _register(name: str, classes: str, steps: int, **options: object) -> None:
    gymnasium.register(
        f"undercroft/{name}-v1",
        f"{classes}EnvV1",
        vector_entry_point=f"{classes}VectorEnv",
        max_episode_steps=steps,
        kwargs=options,
    )


_CAVES, _DUNGEON = "undercroft.games.caves.env.env:Caves", "undercroft.games.dungeon.env.env:Dungeon"
_SMALL_CAVES = {"obs_type": "features", "actions": "few", "frame_skip": 4, "depth": 1, "size": (2, 2)}
_TWO_ROOMS = {"entrance": "hall", "exit": "stairs", "links": [["hall", "stairs"]]}
_KEY_AND_LOCK = _TWO_ROOMS | {
    "links": [["hall", "stairs", {"key": "small_key"}]],
    "rooms": {"hall": {"holds": ["small_key"]}},
}

_register("Caves", _CAVES, 3000)
_register("CavesEasy", _CAVES, 200, **_SMALL_CAVES, peaceful=True)
_register("Dungeon", _DUNGEON, 1500)
_register("DungeonEasy", _DUNGEON, 200, obs_type="features", depth=1, graph=_TWO_ROOMS)
_register("DungeonKeys", _DUNGEON, 200, obs_type="features", depth=1, graph=_KEY_AND_LOCK)
