"""Gymnasium environments. Importing this package registers them.

>>> import gymnasium
>>> import undercroft.envs
>>> env = gymnasium.make("undercroft/Caves-v1", peaceful=True)
>>> observation, info = env.reset(seed=0)
>>> for action in env.unwrapped.expert_actions():
...     observation, reward, terminated, truncated, info = env.step(action)
>>> info["is_success"]
True
"""

import tomllib
from pathlib import Path
from typing import TYPE_CHECKING

from undercroft._lazy import lazy_names
from undercroft.model.extras import require_extra

require_extra("rl", "A Gymnasium environment")

from undercroft.envs import specs  # noqa: E402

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
specs.register("undercroft/Caves-v0", "undercroft.envs:CavesEnv")
specs.register("undercroft/Dungeon-v0", "undercroft.envs:DungeonEnv")


def _register(table: Path) -> None:
    """A game's later ids are data, so that they can be registered without importing the game."""
    rows, module = tomllib.loads(table.read_text("utf-8")), f"undercroft.games.{table.parts[-3]}.env.env"
    for name, options in rows["ids"].items():
        specs.register(
            f"undercroft/{name}",
            f"{module}:{rows['single']}",
            vector_entry_point=f"{module}:{rows['vector']}",
            max_episode_steps=options.pop("max_episode_steps"),
            kwargs=options,
        )


for _table in sorted(Path(__file__).parent.parent.glob("games/*/env/ids.toml")):
    _register(_table)
