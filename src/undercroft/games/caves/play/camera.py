"""The view. It is part of the rules, since what is outside it freezes."""

from typing import Any

from undercroft.platformer.body import Body
from undercroft.platformer.buttons import DOWN, UP
from undercroft.platformer.motion import HANGING, STANDING

VIEW_WIDTH, VIEW_HEIGHT = 320, 240
SIDE_MARGIN = 128
#: The same, as C integers in compiled code. No other module can import those.
_WIDTH, _HEIGHT = VIEW_WIDTH, VIEW_HEIGHT
PAN_WAIT, PAN_SPEED, PAN_REACH = 30, 4, 80


class Camera:
    def __init__(self, width: int, height: int, margin: int) -> None:
        """For a level of this size in pixels. It keeps the player `margin` from its top and bottom."""
        self.last_x = max(0, width - VIEW_WIDTH)
        self.last_y = max(0, height - VIEW_HEIGHT)
        self.margin = margin
        self.x = self.y = 0
        #: Where its top would be if the player were not looking up or down, and how far he is looking.
        self.level_y = self.pan = self.gaze_steps = 0

    def centre_on(self, body: Body) -> None:
        self.x = body.x - VIEW_WIDTH // 2
        self.level_y = body.y - VIEW_HEIGHT // 2
        self.follow(body)

    def follow(self, body: Body) -> None:
        still = body.vx == 0 and (body.mode == STANDING or body.mode == HANGING)
        gaze = (1 if body.held & DOWN else 0) - (1 if body.held & UP else 0) if still else 0
        self.gaze_steps = min(self.gaze_steps + 1, PAN_WAIT) if gaze else 0
        aim = gaze * PAN_REACH if self.gaze_steps == PAN_WAIT else 0
        self.pan = _within(aim, self.pan - PAN_SPEED, self.pan + PAN_SPEED)
        x = _within(self.x, body.x + SIDE_MARGIN - _WIDTH, body.x - SIDE_MARGIN)
        y = _within(self.level_y, body.y + self.margin - _HEIGHT, body.y - self.margin)
        self.x = _within(x, 0, self.last_x)
        self.level_y = _within(y, 0, self.last_y)
        self.y = _within(self.level_y + self.pan, 0, self.last_y)

    def copy(self) -> "Camera":
        twin = Camera.__new__(Camera)
        twin.__setstate__(self.__getstate__())
        return twin

    def __getstate__(self) -> tuple[int, ...]:
        return self.last_x, self.last_y, self.margin, self.x, self.y, self.level_y, self.pan, self.gaze_steps

    def __setstate__(self, state: tuple[int, ...]) -> None:
        self.last_x, self.last_y, self.margin, self.x, self.y, self.level_y, self.pan, self.gaze_steps = state

    def __reduce__(self) -> tuple[Any, ...]:
        return Camera, (0, 0, 0), self.__getstate__()


def _within(value: int, low: int, high: int) -> int:
    return max(low, min(value, high))
