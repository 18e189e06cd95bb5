"""The shape of a symbolic observation of a cave."""

from typing import Final

from gymnasium.spaces import Box

from undercroft.envs.layout import ENTITY_IDS, MOST, SIGNED_BYTE, Fields, box, common_spaces
from undercroft.model.frozen import FrozenDict
from undercroft.model.parts import TILE
from undercroft.platformer.motion import GONE, STANDING, UNIT

#: The fewest cells that cover the game's screen and have a middle one.
ROWS, COLUMNS = 15, 21
#: Speeds of actors, in pixels a step, stop here.
FASTEST: Final = 16

#: For each actor: its centre, from the centre of the cell; its speed; and the way that it faces.
MOTION: Final[Fields] = FrozenDict(
    dx=(-64, 64), dy=(-64, 64), vx=(-FASTEST, FASTEST), vy=(-FASTEST, FASTEST), facing=(-1, 1)
)
EQUIPMENT: Final = (
    *("parachute", "paste", "compass", "mitt", "spike_shoes", "spring_shoes", "gloves"),
    *("spectacles", "cape", "jetpack", "ankh", "udjat_eye", "hedjet", "kapala"),
)
_FLAG: Final = (0, 1)
_COUNT: Final = (0, 99)
_PLACE: Final = (-(2**15), 2**15)
_SPEED: Final = (-32 * UNIT, 32 * UNIT)

PLAYER: Final[Fields] = FrozenDict(
    x=_PLACE,
    y=_PLACE,
    x_in_cell=(0, TILE - 1),
    y_in_cell=(0, TILE - 1),
    vx=_SPEED,
    vy=_SPEED,
    facing=(-1, 1),
    mode=(STANDING, GONE),
    crouching=_FLAG,
    swimming=_FLAG,
    running=_FLAG,
    jump_held=_FLAG,
    hand_held=_FLAG,
    fall_steps=_COUNT,
    stun=_COUNT,
    invincible=_COUNT,
    swing=_COUNT,
    hearts=_COUNT,
    bombs=_COUNT,
    ropes=_COUNT,
    arrows=_COUNT,
    money=(0, MOST),
    carrying=(0, ENTITY_IDS - 1),
    compass_x=_PLACE,
    compass_y=_PLACE,
    depth=(0, MOST),
    steps=(0, MOST),
    **dict.fromkeys(EQUIPMENT, _FLAG),
)


def cave_spaces() -> dict[str, Box]:
    lows, highs = zip(*MOTION.values(), strict=True)
    moving = box(lows, highs, (ROWS, COLUMNS, len(MOTION)), SIGNED_BYTE)
    return {**common_spaces((ROWS, COLUMNS), PLAYER), "motion": moving}
