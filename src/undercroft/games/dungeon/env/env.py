"""`undercroft/Dungeon-v0`, and `undercroft/Dungeon-v1` with its vector."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, Final

from PIL import Image

from undercroft.envs.base import RENDER_MODES, LevelEnv
from undercroft.envs.episode import Controls
from undercroft.envs.levels import Playable
from undercroft.envs.vector import LevelVectorEnv
from undercroft.games.dungeon.draw.walk_picture import WalkPicture
from undercroft.games.dungeon.env.episode import REWARDS, DungeonEpisode
from undercroft.games.dungeon.env.features import DungeonFeatures
from undercroft.games.dungeon.env.layout import PLAYER, REACH, SIDE, dungeon_spaces
from undercroft.games.dungeon.env.look import DungeonLook
from undercroft.games.dungeon.style import DUNGEON
from undercroft.games.dungeon.walk import WalkView
from undercroft.model.level import Level
from undercroft.model.options import Names
from undercroft.model.parts import TILE
from undercroft.model.run import Run
from undercroft.topdown.moves import Move

#: What he has never seen is hidden, and what he remembers is dim.
FOG: Final = (255, 140)


def _playable_depths(version: int, run: Run, depths: Sequence[int] | None) -> Sequence[int]:
    if depths is not None:
        return depths
    # A floor that is drawn from one picture would be in the test set as well as the training set.
    return [depth for depth in run.depths if not (version and run.is_fixed(depth))] or run.depths


class DungeonEnv(LevelEnv[DungeonEpisode]):
    """Explore a floor turn by turn, and take its stairs down or its amulet. Nothing fights.

    Args:
        challenges: As for `generate`.
        options: Those of `LevelEnv`.
    """

    metadata = {"render_modes": list(RENDER_MODES), "render_fps": 10}  # noqa: RUF012 - Gymnasium's form
    #: The move that each action makes.
    actions: tuple[Move, ...] = tuple(Move)
    player_fields = tuple(PLAYER)

    _style = DUNGEON
    _entity_table = Path(__file__).with_name("entity_ids.txt")
    _episode_type = DungeonEpisode
    _features_type = DungeonFeatures
    _look_type = DungeonLook
    _usual_rewards = REWARDS
    _usual_steps = 1500, 10_000
    _screen = (SIDE * TILE, SIDE * TILE)
    _glyph = "@"

    def __init__(self, *, challenges: Names = (), **options: Any) -> None:
        self._floor: WalkPicture | None = None
        super().__init__(
            Controls(tuple(map(int, self.actions))), dungeon_spaces(), challenges=challenges, **options
        )

    def _playable(self) -> Playable:
        return partial(_playable_depths, self._version)

    def _begin(self, level: Level) -> DungeonEpisode:
        return DungeonEpisode(level, self.entity_ids, self._controls)

    def _picture(self, episode: DungeonEpisode) -> Image.Image:
        view = WalkView(episode.walk)
        if self._floor is None or self._floor.state.level is not episode.level:
            self._floor = WalkPicture(view, DUNGEON.art)
        self._floor.update(view)
        x, y = view.walk.position
        return self._floor.image(
            (x - REACH, y - REACH), (SIDE, SIDE), self._floor.scenery.sprite("hero"), (x, y), FOG
        )


class DungeonEnvV1(DungeonEnv):
    _version = 1


class DungeonVectorEnv(LevelVectorEnv):
    _env_type = DungeonEnvV1
