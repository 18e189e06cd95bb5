"""The controls of the cave game."""

from enum import IntFlag

from undercroft.platformer import motion


class Button(IntFlag):
    """The buttons held during one step. Combine them with `|`; `Button(0)` is none.

    The values are stored in replays and data sets, and never change.
    """

    LEFT = motion.LEFT
    RIGHT = motion.RIGHT
    UP = motion.UP
    DOWN = motion.DOWN
    JUMP = motion.JUMP
    ATTACK = motion.ATTACK
    RUN = motion.RUN
    BOMB = 1 << 7
    ROPE = 1 << 8
    ITEM = 1 << 9
    PAY = 1 << 10
