"""The buttons that move a body, as bits."""

from enum import IntFlag

LEFT = 1 << 0
RIGHT = 1 << 1
UP = 1 << 2
DOWN = 1 << 3
JUMP = 1 << 4
ATTACK = 1 << 5
RUN = 1 << 6


class Button(IntFlag):
    """The buttons held during one step. Combine them with `|`; `Button(0)` is none.

    The values are stored in replays and data sets, and never change.
    """

    LEFT = LEFT
    RIGHT = RIGHT
    UP = UP
    DOWN = DOWN
    JUMP = JUMP
    ATTACK = ATTACK
    RUN = RUN
    BOMB = 1 << 7
    ROPE = 1 << 8
    ITEM = 1 << 9
    PAY = 1 << 10
