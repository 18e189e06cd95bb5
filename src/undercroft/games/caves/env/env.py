"""`undercroft/Caves-v0`, and `undercroft/Caves-v1` with its vector."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any, Final

import numpy as np
from PIL import Image

from undercroft.envs.base import RENDER_MODES, LevelEnv
from undercroft.envs.episode import Controls
from undercroft.envs.levels import Playable
from undercroft.envs.specs import as_before_storing
from undercroft.envs.vector import LevelVectorEnv
from undercroft.games.caves.buttons import Button
from undercroft.games.caves.draw.frame import FrameBuilder, frame_image
from undercroft.games.caves.env.episode import REWARDS, CaveEpisode
from undercroft.games.caves.env.features import CaveFeatures
from undercroft.games.caves.env.layout import PLAYER, cave_spaces
from undercroft.games.caves.env.look import CaveLook
from undercroft.games.caves.pack.tables import CaveTables
from undercroft.games.caves.play.game import ALL_BUTTONS
from undercroft.games.caves.style import CAVES
from undercroft.model.errors import UndercroftError, quote
from undercroft.model.level import Level
from undercroft.model.options import number_between, one_or_several, switch
from undercroft.model.run import Run
from undercroft.packs.recipe import Recipe
from undercroft.render.blit import HEIGHT, WIDTH

_NONE: Final = Button(0)
_ACROSS: Final = (_NONE, Button.LEFT, Button.RIGHT)
_UP_AND_DOWN: Final = (_NONE, Button.UP, Button.DOWN)
_AT_A_WALK: Final = tuple(a | b | c for a, b, c in product((_NONE, Button.JUMP), _UP_AND_DOWN, _ACROSS))

#: Trained agents depend on this order. The first 36 are every way to move without a dash.
USUAL_ACTIONS: Final = (
    *_AT_A_WALK,
    *(move | Button.RUN for move in _AT_A_WALK),
    *(move | Button.ATTACK for move in _AT_A_WALK),
    *(aim | Button.BOMB for aim in _UP_AND_DOWN),
    Button.ROPE,
    Button.ROPE | Button.DOWN,
    Button.ITEM,
    Button.PAY,
)
#: These follow the usual ones, for a hero who has a dash.
DASH_ACTIONS: Final = tuple(move | Button.DASH for move in _AT_A_WALK)
#: What `actions="few"` stands for: enough to cross most caves.
FEW_ACTIONS: Final = (
    *(a | b | Button.RUN for a, b in product((_NONE, Button.UP, Button.JUMP), _ACROSS)),
    Button.DOWN,
)
LONGEST_SKIP: Final = 30


def _checked_actions(actions: Iterable[Button | int] | str) -> tuple[Button, ...]:
    if isinstance(actions, str) and actions == "few":
        return FEW_ACTIONS
    given = one_or_several(actions)[: ALL_BUTTONS + 1] if isinstance(actions, Iterable) else []
    if not given or not all(
        isinstance(held, int | np.integer) and 0 <= held <= ALL_BUTTONS for held in given
    ):
        raise UndercroftError(
            f"The actions {quote(actions)} are not sets of buttons. "
            "Give a list such as [Button(0), Button.LEFT, Button.LEFT | Button.JUMP], or 'few'."
        )
    return tuple(Button(int(held)) for held in given)


def _checked_peace(peaceful: bool) -> bool:
    if switch("peaceful", peaceful) != peaceful:
        raise UndercroftError(f"peaceful is {quote(peaceful)}. Give True or False.")
    return bool(peaceful)


def _actions_for(options: dict[str, Any]) -> tuple[Button, ...]:
    recipe = Recipe(CAVES, pack=options.get("pack"), hero=as_before_storing(options).get("hero"))
    hero = recipe.options.hero or recipe.pack.prepared(CaveTables).hero
    return USUAL_ACTIONS + DASH_ACTIONS if hero and hero.dash else USUAL_ACTIONS


def _playable_depths(peaceful: bool, version: int, run: Run, depths: Sequence[int] | None) -> Sequence[int]:
    asked = run.depths if depths is None else depths
    lairs = [depth for depth in asked if run.has_boss(depth)]
    others = [depth for depth in asked if depth not in lairs]
    # In version 1, a seed's depth does not depend on `peaceful`.
    if peaceful and lairs and (not others or (version and depths is not None)):
        raise UndercroftError(
            f"Depth {lairs[0]} is Olmec's Lair, which only a fight can win. "
            "Choose another, or peaceful=False."
        )
    return others if others and (peaceful or (version and depths is None)) else asked


class CavesEnv(LevelEnv[CaveEpisode]):
    """Get from the entrance of a cave through its exit, thirty steps to the second.

    Args:
        peaceful: Leave out the monsters and Olmec's Lair, and keep the traps that move still.
        actions: The buttons that each action holds, in place of `CavesEnv.actions`, to which a hero with a
            dash adds eighteen. "few" is ten that only move.
        frame_skip: The steps of the game for which each action is held.
        options: Those of `LevelEnv`.
    """

    metadata = {"render_modes": list(RENDER_MODES), "render_fps": 30}  # noqa: RUF012 - Gymnasium's form
    #: The buttons that each action holds.
    actions: tuple[Button, ...] = USUAL_ACTIONS
    player_fields = tuple(PLAYER)

    _style = CAVES
    _entity_table = Path(__file__).with_name("entity_ids.txt")
    _episode_type = CaveEpisode
    _features_type = CaveFeatures
    _look_type = CaveLook
    _usual_rewards = REWARDS
    _usual_steps = 3000, 2000
    _screen = HEIGHT, WIDTH
    _glyph = "\N{WHITE SMILING FACE}"

    def __init__(
        self,
        *,
        peaceful: bool = False,
        actions: Iterable[Button | int] | str = USUAL_ACTIONS,
        frame_skip: int = 1,
        **options: Any,
    ) -> None:
        self._peaceful = _checked_peace(peaceful)
        self.actions = _actions_for(options) if actions is USUAL_ACTIONS else _checked_actions(actions)
        self._frames: FrameBuilder | None = None
        skip = number_between("frame_skip", frame_skip, 1, LONGEST_SKIP)
        super().__init__(Controls(tuple(map(int, self.actions)), skip), cave_spaces(), **options)

    @property
    def peaceful(self) -> bool:
        """A change is obeyed from the next episode on."""
        return self._peaceful

    @peaceful.setter
    def peaceful(self, peaceful: bool) -> None:
        peaceful = _checked_peace(peaceful)
        self._levels = self._levels.played_by(partial(_playable_depths, peaceful, self._version))
        self._peaceful = peaceful

    def expert_actions(self) -> list[int]:
        actions, episode, (inputs, skip) = super().expert_actions(), self._current(), self._controls
        # Version 0 promises an error, where the actions are what is at fault.
        is_stuck = not (actions or episode.over or self._version) and skip == 1
        if is_stuck and (lacking := set(episode.route()) - set(inputs)):
            raise UndercroftError(
                f"The expert needs Button({min(lacking)}), which is not among this environment's actions. "
                "Keep the first 36 of the usual ones, and give the environment the level's hero."
            )
        return actions

    def _playable(self) -> Playable:
        return partial(_playable_depths, self.peaceful, self._version)

    def _begin(self, level: Level) -> CaveEpisode:
        return CaveEpisode(level, self.entity_ids, self._controls, self.peaceful)

    def _picture(self, episode: CaveEpisode) -> Image.Image:
        # With no particles or shaking, a picture depends on the game's state alone.
        self._frames = self._frames or FrameBuilder(CAVES.art, effects=False)
        return frame_image(episode.game, self._frames)


class CavesEnvV1(CavesEnv):
    _version = 1


class CavesVectorEnv(LevelVectorEnv):
    _env_type = CavesEnvV1
