"""The controls of the cave game."""

from enum import IntFlag

from undercroft.platformer import buttons


class Button(IntFlag):
    """The buttons held during one step. Combine them with `|`; `Button(0)` is none.

    The values are stored in replays and data sets, and never change.
    """

    LEFT = buttons.LEFT
    RIGHT = buttons.RIGHT
    UP = buttons.UP
    DOWN = buttons.DOWN
    JUMP = buttons.JUMP
    ATTACK = buttons.ATTACK
    RUN = buttons.RUN
    BOMB = 1 << 7
    ROPE = 1 << 8
    ITEM = 1 << 9
    PAY = 1 << 10
    DASH = buttons.DASH
