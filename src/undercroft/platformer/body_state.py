"""The player as a shape among solids: his state, and how he is moved, carried and knocked about.

`Climber` adds the things that he can hold on to, and `Body` the step that ties it all together. `HeroBody`
replaces their moves with those of a `Hero`.
"""

from typing import Any

from undercroft.platformer.buttons import UP
from undercroft.platformer.events import PUSHED
from undercroft.platformer.flags import SOLID
from undercroft.platformer.motion import (
    AIRBORNE,
    CLIMBING,
    FULL_GRAVITY,
    GONE,
    HALF_PIXEL,
    HANGING,
    STANDING,
    WALK_SPEED,
)
from undercroft.platformer.terrain import Box, Terrain

#: Everything that a step reads or writes.
FIELDS = (
    *("x", "y", "vx", "vy", "rest_x", "rest_y", "mode", "facing", "held", "lean", "attack_steps"),
    *("top_speed", "gravity", "fall_steps", "grab_wait", "spring_wait", "strain", "strained_column"),
    *("stun", "bounced", "swimming", "crouching", "gear", "gliding", "braking", "thrusting", "fuel"),
    *("tether_y", "events", "harm"),
)


class BodyState:
    """A player's state, with his centre at (x, y)."""

    def __init__(self, x: int, y: int) -> None:
        self.x = x
        self.y = y
        #: His box is from x - to_left to x + to_right, and from y - to_top to y + to_bottom.
        self.to_left, self.to_right, self.to_top, self.to_bottom = 5, 4, 8, 7
        #: y + to_legs is half a tile above his soles, or his centre if that is lower. It gives his cell.
        self.to_legs = 0
        self.vx = self.vy = 0
        self.rest_x = self.rest_y = HALF_PIXEL
        self.mode = STANDING
        #: -1 for left, 1 for right.
        self.facing = 1
        #: The buttons of the last step.
        self.held = 0
        #: For how many steps a direction has been held, up to 3; negative for left.
        self.lean = 0
        self.attack_steps = 0
        #: Sideways, as on take-off.
        self.top_speed = WALK_SPEED
        #: Lighter while a jump is held.
        self.gravity = FULL_GRAVITY
        self.fall_steps = 0
        self.grab_wait = 0
        self.spring_wait = 0
        #: Steps stood on the falling platform in `strained_column`.
        self.strain = 0
        self.strained_column = 0
        #: Steps left to lie still before he gets up.
        self.stun = 0
        self.bounced = False
        self.swimming = False
        self.crouching = False
        self.gear = 0
        self.gliding = False
        self.braking = False
        self.thrusting = False
        self.fuel = 0
        #: The height of what he is tied to, with `TETHER` among his gear.
        self.tether_y = 0
        #: What happened in the last step, and how many hearts it cost.
        self.events = 0
        self.harm = 0

    @property
    def pose(self) -> str:
        """What to draw: stand, walk, run, push, look_up, crouch, crawl, jump, fall, swim, climb, hang, flip,
        stunned or gone."""
        if self.mode == GONE:
            return "gone"
        if self.stun:
            return "stunned"
        if self.mode == AIRBORNE:
            return "swim" if self.swimming else "jump" if self.vy < 0 else "fall"
        if self.mode != STANDING:
            return "climb" if self.mode == CLIMBING else "hang" if self.mode == HANGING else "flip"
        if self.crouching:
            return "crawl" if self.vx else "crouch"
        if self.events & PUSHED:
            return "push"
        if self.vx:
            return "run" if abs(self.vx) > WALK_SPEED else "walk"
        return "look_up" if self.held & UP else "stand"

    def load(self, other: "BodyState") -> None:
        """Become the same as another."""
        self.x, self.y, self.vx, self.vy = other.x, other.y, other.vx, other.vy
        self.to_left, self.to_right, self.to_legs = other.to_left, other.to_right, other.to_legs
        self.to_top, self.to_bottom = other.to_top, other.to_bottom
        self.rest_x, self.rest_y = other.rest_x, other.rest_y
        self.mode, self.facing = other.mode, other.facing
        self.held, self.lean, self.attack_steps = other.held, other.lean, other.attack_steps
        self.top_speed, self.gravity, self.fall_steps = other.top_speed, other.gravity, other.fall_steps
        self.grab_wait, self.spring_wait = other.grab_wait, other.spring_wait
        self.strain, self.strained_column = other.strain, other.strained_column
        self.stun, self.bounced = other.stun, other.bounced
        self.swimming, self.crouching = other.swimming, other.crouching
        self.gear, self.gliding, self.braking = other.gear, other.gliding, other.braking
        self.thrusting, self.fuel, self.tether_y = other.thrusting, other.fuel, other.tether_y
        self.events, self.harm = other.events, other.harm

    def state(self) -> tuple[int, ...]:
        """All of `FIELDS`, as whole numbers."""
        return tuple([int(getattr(self, name)) for name in FIELDS])

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.x, self.y), self.state()

    def __setstate__(self, state: tuple[int, ...]) -> None:
        for name, value in zip(FIELDS, state, strict=True):
            setattr(self, name, value)

    def place(self, x: int, y: int) -> None:
        """Put him somewhere else, at rest and holding nothing."""
        self.x = x
        self.y = y
        self.settle(AIRBORNE)

    def knock(self, vx: int, vy: int, stun: int = 0) -> None:
        """Set his speed, as a blow or a rebound does. He lets go of any ladder or ledge."""
        if self.mode == GONE:
            return
        if self.mode != STANDING or vy < 0:
            self.mode = AIRBORNE
        if vy < 0:
            self.fall_steps = 0
        self.vx = vx
        self.vy = vy
        self.gravity = FULL_GRAVITY
        if stun:
            self.stun = max(self.stun, stun)
            self.bounced = self.gliding = self.thrusting = self.crouching = False

    def settle(self, mode: int) -> None:
        """Come to a stop in a new mode."""
        self.mode = mode
        self.vx = self.vy = self.fall_steps = 0
        self.rest_x = self.rest_y = HALF_PIXEL
        self.gravity = FULL_GRAVITY
        self.gliding = self.braking = self.thrusting = self.crouching = False

    def fits(self, terrain: Terrain, x: int, y: int) -> bool:
        return not terrain.blocked(x - self.to_left, y - self.to_top, x + self.to_right, y + self.to_bottom)

    def hand_x(self, way: int) -> int:
        """The pixel column just beside him."""
        return self.x + self.to_right + 1 if way > 0 else self.x - self.to_left - 1

    def underfoot(self, terrain: Terrain) -> int:
        """The flags of what bears him, or 0."""
        return terrain.floor(self.x - self.to_left, self.x + self.to_right, self.y + self.to_bottom + 1)

    def slide(self, terrain: Terrain, pixels: int) -> bool:
        """Move sideways, and say whether he got the whole way."""
        if pixels == 0:
            return True
        way = 1 if pixels > 0 else -1
        top, bottom, ahead = self.y - self.to_top, self.y + self.to_bottom, self.hand_x(way)
        last = ahead + pixels - way
        if not terrain.blocked(min(ahead, last), top, max(ahead, last), bottom):
            self.x += pixels
            return True
        while not terrain.blocked(ahead, top, ahead, bottom):
            ahead += way
            self.x += way
        return False

    def rise(self, terrain: Terrain, pixels: int) -> bool:
        """Move up, and say whether he got the whole way."""
        left, right, above = self.x - self.to_left, self.x + self.to_right, self.y - self.to_top - 1
        if pixels == 0 or not terrain.blocked(left, above + 1 - pixels, right, above):
            self.y -= pixels
            return True
        while not terrain.blocked(left, above, right, above):
            above -= 1
            self.y -= 1
        return False

    def sink(self, terrain: Terrain, pixels: int, stoppers: int) -> bool:
        """Move down, and say whether he is still clear of any floor that has one of these flags."""
        below = self.y + self.to_bottom + 1
        if (
            not terrain.touching(self.x - self.to_left, below, self.x + self.to_right, below + pixels)
            & stoppers
        ):
            self.y += pixels
            return True
        while not self.underfoot(terrain) & stoppers:
            if pixels == 0:
                return True
            self.y += 1
            pixels -= 1
        return False

    def give_way(self, terrain: Terrain, box: Box, dx: int, dy: int) -> None:
        """Call after moving a box by (dx, dy): it carries him if he stood on it, or shoves him if it hit him.

        If he has nowhere to go he stays where he is, and is crushed once the box covers his centre.
        """
        x, y = self.x, self.y
        riding = (
            self.mode == STANDING
            and y + self.to_bottom + 1 == box.y - dy
            and box.overlaps(x - self.to_left + dx, box.y, x + self.to_right + dx, box.y)
        )
        if not riding and not box.overlaps(
            x - self.to_left, y - self.to_top, x + self.to_right, y + self.to_bottom
        ):
            return
        flags = box.flags
        box.flags = 0
        if riding or not box.overlaps(
            x - self.to_left + dx, y - self.to_top, x + self.to_right + dx, y + self.to_bottom
        ):
            self.slide(terrain, dx)
        if riding or box.overlaps(
            self.x - self.to_left, y - self.to_top, self.x + self.to_right, y + self.to_bottom
        ):
            if dy < 0:
                self.rise(terrain, -dy)
            else:
                self.sink(terrain, dy, SOLID)
        box.flags = flags
        if not riding and self.mode != STANDING and self.mode != GONE:
            self.mode = AIRBORNE
