"""What the player can hold on to: ladders, ledges and walls that give a grip."""

from undercroft.platformer.body_state import BodyState
from undercroft.platformer.buttons import DOWN, UP
from undercroft.platformer.events import FLIPPED, GRABBED
from undercroft.platformer.flags import CLIMBABLE, CLINGABLE, PLATFORM, SOLID
from undercroft.platformer.gear import GRIP
from undercroft.platformer.motion import AIRBORNE, CLIMBING, FLIPPING, HANGING, STANDING
from undercroft.platformer.terrain import Terrain

CLIMB_PUSH, CLIMB_FRICTION = 60, 60
#: How far from a ladder's centre line, and from a wall, his hands reach.
LADDER_REACH, WALL_REACH = 4, 2
#: A ledge is caught when its top is this far above his centre.
LEDGE_NEAREST, LEDGE_FARTHEST = 5, 8
FLIP_SPEED = 2


class Climber(BodyState):
    def has_rung(self, terrain: Terrain, y: int) -> bool:
        """Whether there is something to climb at this height: at his centre, or a ladder top at his feet."""
        if terrain.at(self.x >> 4, y >> 4) & CLIMBABLE:
            return True
        return terrain.at(self.x >> 4, (y + 8) >> 4) & (CLIMBABLE | PLATFORM) == CLIMBABLE | PLATFORM

    def grab_ladder(self, terrain: Terrain, buttons: int) -> bool:
        """Up takes a ladder at his centre; down takes the one whose top he stands on."""
        line = self.x & ~15 | 8
        if self.grab_wait or abs(self.x - line) > LADDER_REACH:
            return False
        if buttons & UP:
            found = terrain.at(self.x >> 4, self.y >> 4) & CLIMBABLE != 0
        else:
            under = terrain.at(self.x >> 4, (self.y + 8) >> 4)
            found = self.mode == STANDING and under & (CLIMBABLE | PLATFORM | SOLID) == CLIMBABLE | PLATFORM
        if not found or not self.fits(terrain, line, self.y):
            return False
        self.x = line
        self.settle(CLIMBING)
        self.events |= GRABBED
        return True

    def climb(self, terrain: Terrain, buttons: int, way: int) -> None:
        heading = (1 if buttons & DOWN else 0) - (1 if buttons & UP else 0)
        speed = abs(self.vy + heading * CLIMB_PUSH) * CLIMB_FRICTION // 100
        self.vy = 0 if speed < 10 else speed if self.vy + heading * CLIMB_PUSH > 0 else -speed
        pixels = (self.rest_y + self.vy) // 100
        self.rest_y = (self.rest_y + self.vy) % 100
        stopped = False
        if pixels < 0:
            stopped = not (self.has_rung(terrain, self.y + pixels) and self.rise(terrain, -pixels))
        elif pixels > 0 and not self.sink(terrain, pixels, SOLID):
            self.settle(STANDING)
            return
        topped_out = stopped and not terrain.at(self.x >> 4, self.y >> 4) & CLIMBABLE
        if (topped_out or (way and not heading)) and terrain.floor(self.x - 5, self.x + 4, self.y + 8):
            self.settle(STANDING)
        elif not self.has_rung(terrain, self.y):
            self.settle(AIRBORNE)
        elif stopped:
            self.settle(CLIMBING)

    def catch_wall(self, terrain: Terrain, way: int, from_y: int) -> None:
        """Hang from the wall that he presses against, if he has just passed its lip or it gives a grip."""
        hand = self.hand_x(way)
        far = hand + way * WALL_REACH
        flags = terrain.touching(min(hand, far), min(from_y, self.y) - 8, max(hand, far), self.y)
        if not flags & SOLID:
            return
        # A fall can be faster than the ledge's window is tall, so the whole of the step's drop counts.
        lip = (self.y - LEDGE_NEAREST) & ~15
        if lip + LEDGE_FARTHEST >= min(from_y + 1, self.y):
            for gap in range(WALL_REACH + 1):
                if self.is_ledge(terrain, self.x + way * gap, lip, way):
                    self.x += way * gap
                    self.y = lip + 8
                    self.take_hold(way)
                    return
        if self.vy > 0:
            flags = terrain.touching(hand, self.y - 5, hand, self.y - 5)
            if flags & SOLID and (flags & CLINGABLE or self.gear & GRIP):
                self.take_hold(way)

    def is_ledge(self, terrain: Terrain, x: int, lip: int, way: int) -> bool:
        """Whether he could hang at x from a corner at the height `lip`, clear of ceiling and floor."""
        hand = x + 5 if way > 0 else x - 6
        return (
            terrain.blocked(hand, lip, hand, lip)
            and not terrain.blocked(hand, lip - 1, hand, lip - 1)
            and not terrain.blocked(x - 5, lip - 1, x + 4, lip + 16)
        )

    def take_hold(self, way: int) -> None:
        self.facing = way
        self.settle(HANGING)
        self.events |= GRABBED

    def keep_hold(self, terrain: Terrain) -> None:
        hand = self.hand_x(self.facing)
        if not terrain.blocked(hand, self.y - 5, hand, self.y - 5):
            self.settle(AIRBORNE)

    def start_flip(self, terrain: Terrain, way: int) -> None:
        """He has crawled off an edge: swing down to hang from it, if there is room."""
        if self.is_ledge(terrain, self.x, self.y + 8, -way):
            self.facing = -way
            self.settle(FLIPPING)
            self.y += FLIP_SPEED
            self.events |= FLIPPED

    def flip(self, terrain: Terrain) -> None:
        if not self.sink(terrain, FLIP_SPEED, SOLID):
            self.settle(AIRBORNE)
        elif self.y & 15 == 8:
            self.settle(HANGING)
            line = self.x & ~15 | 8
            if terrain.at(self.x >> 4, self.y >> 4) & CLIMBABLE and self.fits(terrain, line, self.y):
                self.x = line
                self.settle(CLIMBING)
