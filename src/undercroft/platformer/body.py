"""The player's movement. The game and the searches both call `Body.step`, so they cannot drift apart.

Each step, on each axis: add the acceleration, multiply by the friction, keep to the top speed, then move,
sideways first. Speeds are in hundredths of a pixel a step, and frictions in per cent.
"""

from undercroft.platformer.buttons import ATTACK, DOWN, JUMP, LEFT, RIGHT, RUN, UP
from undercroft.platformer.climber import Climber
from undercroft.platformer.events import (
    BOUNCED,
    BRAKED,
    BURNED,
    CRUSHED,
    EXITED,
    FELL_HARD,
    FELL_OUT,
    IMPALED,
    JUMPED,
    LANDED,
    LETHAL,
    PUSHED,
    SPLASHED,
    SPRUNG,
    STROKED,
    THRUSTED,
)
from undercroft.platformer.flags import (
    DEADLY,
    EXIT,
    FALLING,
    FRAGILE,
    GOAL,
    LIQUID,
    PLATFORM,
    PUSHABLE,
    SHAPED,
    SLIPPERY,
    SOLID,
    SPIKED,
    SPRINGY,
    STICKY,
)
from undercroft.platformer.gear import FALL_BRAKE, GLIDE, HIGH_JUMP, TETHER, THRUST, TRACTION
from undercroft.platformer.motion import (
    AIRBORNE,
    CLIMBING,
    FALL_SPEED,
    FLIPPING,
    FULL_GRAVITY,
    GONE,
    HALF_PIXEL,
    HANGING,
    RUN_SPEED,
    SAFE_FALL,
    SPIKE_FALL,
    SPRING_RISE,
    STANDING,
    WALK_SPEED,
)
from undercroft.platformer.terrain import Terrain

PUSH, RUN_PUSH, BLOCK_PUSH, HARDEST_PUSH = 300, 310, 100, 900
GROUND_FRICTION, SLIDE_FRICTION, AIR_FRICTION, STICKY_FRICTION = 60, 98, 80, 20
SINK_FRICTION, SWIM_FRICTION = 50, 90
BLOCK_SPEED, WIDE_STRIDE_SPEED, LADDER_LEAP_SPEED = 150, 400, 400
JUMP_SPEED, HIGH_JUMP_SPEED, STROKE, THRUST_SPEED = 400, 600, 600, 300
TUMBLE_GRAVITY, GRAVITY_RAMP = 60, 10
#: In steps.
LEAN_STEPS, ATTACK_RUN_STEPS, GRAB_WAIT, SPRING_WAIT, FALL_STUN = 3, 10, 5, 10, 60
BRAKE_FALL, PLATFORM_STEPS, FRAGILE_STEPS, THRUST_FUEL = 14, 20, 30, 50
TEARING_STROKES = 11
#: In pixels.
SPRING_REACH, TETHER_LENGTH = 6, 24


def scaled(speed: int, percent: int) -> int:
    """The speed after friction, the same both ways. Under a tenth of a pixel it stops."""
    size = abs(speed) * percent // 100
    return 0 if size < 10 else size if speed > 0 else -size


class Body(Climber):
    def copy(self) -> "Body":
        twin = Body.__new__(Body)
        twin.load(self)
        return twin

    def step(self, terrain: Terrain, buttons: int) -> int:
        """Advance the player and the loose blocks by one step, with these buttons held. Returns `events`."""
        self.events = self.harm = 0
        if self.mode == GONE:
            return 0
        if terrain.boxes:
            for box in terrain.boxes[:]:
                fallen = terrain.drop(box)
                if fallen and box.y > self.y - self.to_top - 16 and box.y < self.y:
                    self.give_way(terrain, box, 0, fallen)
        pressed = buttons & ~self.held
        self.held = buttons
        if self.grab_wait:
            self.grab_wait -= 1
        if self.spring_wait:
            self.spring_wait -= 1
        if self.stun:
            self.lean = self.attack_steps = 0
            self._tumble(terrain)
        else:
            self._act(terrain, buttons, pressed)
        self._meet_surroundings(terrain)
        if terrain.wrap:
            self.x %= terrain.width << 4
        return self.events

    def at_exit(self, terrain: Terrain) -> bool:
        """Whether Up would take him out of the level."""
        if self.mode != STANDING or not terrain.at(self.x >> 4, (self.y + self.to_legs) >> 4) & EXIT:
            return False
        return self._footing(terrain) != 0

    def _act(self, terrain: Terrain, buttons: int, pressed: int) -> None:
        way = (1 if buttons & RIGHT else 0) - (1 if buttons & LEFT else 0)
        self.lean = way * min(abs(self.lean) + 1, LEAN_STEPS) if self.lean * way > 0 else way
        self.attack_steps = min(self.attack_steps + 1, ATTACK_RUN_STEPS) if buttons & ATTACK else 0
        if self.mode != AIRBORNE:
            running = buttons & RUN != 0 or self.attack_steps == ATTACK_RUN_STEPS
            self.top_speed = RUN_SPEED if running else WALK_SPEED
        if self.mode == FLIPPING:
            self.flip(terrain)
            return
        if buttons & UP and self.at_exit(terrain):
            self.settle(GONE)
            self.events |= EXITED
            return
        if self.mode != CLIMBING and buttons & (UP | DOWN) and self.grab_ladder(terrain, buttons):
            return
        if self.mode == HANGING and not pressed & JUMP:
            self.keep_hold(terrain)
            return
        letting_go = self.mode == HANGING and (buttons & DOWN != 0 or way == -self.facing)
        if way:
            self.facing = way
        if self.mode == CLIMBING and not pressed & JUMP:
            self.climb(terrain, buttons, way)
            return
        if self.mode == CLIMBING or self.mode == HANGING:
            self.vx = way * LADDER_LEAP_SPEED if self.mode == CLIMBING else 0
            self.grab_wait = GRAB_WAIT
            self.mode = AIRBORNE
            self._move(terrain, buttons, way, not letting_go, False)
        else:
            jumping = pressed & JUMP != 0
            self._move(
                terrain, buttons, way, jumping and self.mode == STANDING, jumping and self.mode == AIRBORNE
            )

    def _move(self, terrain: Terrain, buttons: int, way: int, leaping: bool, flapping: bool) -> None:
        """A step on foot, in the air or in water. `flapping` is a jump pressed with nothing underfoot."""
        stoppers = SOLID if buttons & DOWN else SOLID | PLATFORM
        stuck = terrain.at(self.x >> 4, self.y >> 4) & STICKY != 0
        floor = self._footing(terrain) if self.mode == STANDING else 0
        if self.mode == STANDING and not floor:
            self.mode = AIRBORNE
            leaping = False
        self.crouching = floor != 0 and buttons & DOWN != 0 and not leaping
        self._go_sideways(terrain, way, floor, leaping, stuck)
        if leaping:
            self.mode = AIRBORNE
            self.vy = -HIGH_JUMP_SPEED if self.gear & HIGH_JUMP else -JUMP_SPEED
            self.rest_y = HALF_PIXEL
            self.gravity = 0
            self.events |= JUMPED
        elif self.mode == STANDING:
            if self._footing(terrain) & stoppers:
                return
            self.mode = AIRBORNE
            if self.crouching and way:
                self.start_flip(terrain, way)
            self.crouching = False
            if self.mode == FLIPPING:
                return
        self._pull(terrain, buttons, leaping, flapping, stuck)
        from_y = self.y
        if not self._go_vertically(terrain, stoppers):
            if self.vy < 0:
                self.vy = scaled(-self.vy, 30)
                self.gravity = FULL_GRAVITY
            else:
                self._land(terrain)
        elif way and not self.grab_wait:
            self.catch_wall(terrain, way, from_y)

    def _footing(self, terrain: Terrain) -> int:
        """What he stands on. At a run his stride is a whole tile wide, and carries him over narrow holes."""
        if abs(self.vx) >= WIDE_STRIDE_SPEED:
            return terrain.floor(self.x - 8, self.x + 7, self.y + 8)
        return self.underfoot(terrain)

    def _go_sideways(self, terrain: Terrain, way: int, floor: int, leaping: bool, stuck: bool) -> None:
        push = PUSH if abs(self.lean) == LEAN_STEPS else 0
        friction = GROUND_FRICTION if floor else AIR_FRICTION
        top = WALK_SPEED if self.swimming else self.top_speed
        shoving = False
        if stuck or self.crouching:
            friction = STICKY_FRICTION
        elif floor:
            hand = self.hand_x(way)
            if push and not leaping:
                shoving = terrain.touching(hand, self.y, hand, self.y) & PUSHABLE != 0
            if shoving:
                push, top = BLOCK_PUSH, BLOCK_SPEED
            elif push and top == RUN_SPEED:
                push, friction = RUN_PUSH, SLIDE_FRICTION
            elif floor & SLIPPERY and not self.gear & TRACTION:
                friction = SLIDE_FRICTION
        push *= way
        if leaping:
            push += self.vx * 2 if abs(self.vx) > WALK_SPEED else scaled(self.vx, 50)
        # Speed beyond the top, as from a blow, wears off by friction rather than at once.
        top = max(top, abs(scaled(self.vx, min(friction, AIR_FRICTION))))
        self.vx = max(-top, min(top, scaled(self.vx + max(-HARDEST_PUSH, min(HARDEST_PUSH, push)), friction)))
        if self.vx == 0:
            self.rest_x = HALF_PIXEL
            if abs(self.lean) == 1 and floor:
                self.slide(terrain, way)
            return
        pixels = (self.rest_x + self.vx) // 100
        self.rest_x = (self.rest_x + self.vx) % 100
        if shoving:
            while pixels * way > 0 and terrain.push(self.hand_x(way), self.y, way):
                self.slide(terrain, way)
                self.events |= PUSHED
                pixels -= way
        if not self.slide(terrain, pixels):
            self.vx = 0
            self.rest_x = HALF_PIXEL

    def _pull(self, terrain: Terrain, buttons: int, leaping: bool, flapping: bool, stuck: bool) -> None:
        """Work out his vertical speed: gravity, strokes, and whatever holds him back."""
        submerged = self.swimming and terrain.at(self.x >> 4, (self.y - 8) >> 4) & LIQUID != 0
        if flapping and (stuck or submerged):
            self.vy -= STROKE
            self.events |= STROKED
        else:
            self.vy += self.gravity
        if stuck and (leaping or flapping) and terrain.wear_down(self.x >> 4, self.y >> 4) >= TEARING_STROKES:
            terrain.remove(self.x >> 4, self.y >> 4, STICKY)
        self.gravity = min(self.gravity + GRAVITY_RAMP, FULL_GRAVITY) if buttons & JUMP else FULL_GRAVITY
        if self.gear or self.braking:
            self._use_gear(terrain, buttons, flapping and not self.events & STROKED)
        if stuck:
            self.vy = scaled(self.vy, STICKY_FRICTION)
            self.fall_steps = 0
        elif self.vy > 0 and (self.swimming or self.gliding or self.braking):
            self.vy = scaled(self.vy, SINK_FRICTION)
            self.fall_steps = 0
        elif submerged:
            self.vy = scaled(self.vy, SWIM_FRICTION)

    def _use_gear(self, terrain: Terrain, buttons: int, flapping: bool) -> None:
        if self.gear & THRUST:
            self.thrusting = (flapping or self.thrusting) and buttons & JUMP != 0 and self.fuel > 0
            if self.thrusting:
                self.fuel -= 1
                self.vy = -THRUST_SPEED
                self.events |= THRUSTED
        elif self.gear & GLIDE and flapping:
            self.gliding = not self.gliding
        if self.gear & FALL_BRAKE and self.fall_steps > BRAKE_FALL:  # noqa: SIM102
            if not terrain.blocked(self.x, self.y + 8, self.x, self.y + 39):
                self.gear &= ~FALL_BRAKE
                self.braking = True
                self.events |= BRAKED
        if self.gear & TETHER and self.vy < 0 and self.y <= self.tether_y - TETHER_LENGTH:
            self.vy = 0

    def _go_vertically(self, terrain: Terrain, stoppers: int) -> bool:
        """Move by `vy`, and say whether he met neither floor nor ceiling."""
        self.vy = max(-FALL_SPEED, min(FALL_SPEED, self.vy))
        pixels = (self.rest_y + self.vy) // 100
        self.rest_y = (self.rest_y + self.vy) % 100
        if self.vy < 0:
            self.fall_steps = 0
            return self.rise(terrain, -pixels)
        if self.vy > 0:
            self.fall_steps += 1
        clear = self.sink(terrain, pixels, stoppers)
        feet = self.y + self.to_bottom
        if self.vy > 0 and (self.fall_steps > SPIKE_FALL or self.stun) and feet & 15 >= 4:  # noqa: SIM102
            if terrain.touching(self.x - self.to_left + 1, feet, self.x + self.to_right - 1, feet) & SPIKED:
                self._die(IMPALED)
        return clear

    def _land(self, terrain: Terrain) -> None:
        cushioned = terrain.at(self.x >> 4, self.y >> 4) & (LIQUID | STICKY) != 0 or self._on_spring(terrain)
        harm = 0 if cushioned else self._fall_harm()
        if harm:
            self.harm = max(self.harm, harm)
            self.stun = max(self.stun, FALL_STUN)
            self.events |= FELL_HARD
        vx, rest_x = self.vx, self.rest_x
        self.settle(STANDING)
        self.vx, self.rest_x = vx, rest_x
        self.events |= LANDED

    def _fall_harm(self) -> int:
        return 10 if self.fall_steps > 3 * SAFE_FALL else max(0, self.fall_steps - 1) // SAFE_FALL

    def _tumble(self, terrain: Terrain) -> None:
        """A step while stunned: he bounces to a halt, and only then starts to come round."""
        here = terrain.at(self.x >> 4, self.y >> 4)
        if here & STICKY:
            self.vx = scaled(self.vx, STICKY_FRICTION)
        pixels = (self.rest_x + self.vx) // 100
        self.rest_x = (self.rest_x + self.vx) % 100
        if not self.slide(terrain, pixels):
            self.vx = scaled(-self.vx, 50)
            self.events |= BOUNCED
        floor = self.underfoot(terrain)
        if self.vy or not floor:
            self.mode = AIRBORNE
            self.vy += FULL_GRAVITY if self.bounced else TUMBLE_GRAVITY
            if here & (STICKY | LIQUID):
                self.vy = scaled(self.vy, STICKY_FRICTION if here & STICKY else SINK_FRICTION)
                self.fall_steps = 0
            if self._go_vertically(terrain, SOLID | PLATFORM):
                return
            rebound = scaled(-self.vy, 50)
            self.events |= BOUNCED
            if self.vy < 0:
                self.vy = rebound
                return
            self._land(terrain)
            self.bounced = True
            if rebound < -FULL_GRAVITY:
                self.mode, self.vy = AIRBORNE, rebound
            floor = self.underfoot(terrain)
        else:
            self.mode = STANDING
        self.vx = scaled(self.vx, 80 if floor & SLIPPERY else 30)
        if self.vx == 0 and self.vy == 0:
            self.stun -= 1

    def _meet_surroundings(self, terrain: Terrain) -> None:
        here = terrain.touching(self.x, self.y, self.x, self.y)
        swimming = here & (LIQUID | DEADLY) == LIQUID
        if swimming:
            self.fall_steps = 0
            if not self.swimming:
                self.events |= SPLASHED
        self.swimming = swimming
        if here & SOLID:
            self._die(CRUSHED)
        elif (here | self._at_feet(terrain)) & DEADLY:
            self._die(BURNED)
        elif self.y - self.to_top >= terrain.height << 4:
            self._die(FELL_OUT)
        elif terrain.by_touch:
            self._touch(terrain, self.x, self.y, self.x, self.y)
        if self.mode != STANDING:
            self.strain = 0
            return
        self.fuel = THRUST_FUEL
        # Stunned on a spring, he would never lie still.
        if (here & SPRINGY or self.to_legs) and not self.stun and self._on_spring(terrain):
            self._launch(terrain)
            self.crouching = False
            self.spring_wait = SPRING_WAIT
            self.events |= SPRUNG
        else:
            self._weigh_on_floor(terrain)

    def _at_feet(self, terrain: Terrain) -> int:
        y = self.y + max(0, self.to_bottom - 1)
        flags = terrain.at(self.x >> 4, y >> 4)
        return terrain.touching(self.x, y, self.x, y) if flags & SHAPED else flags

    def _touch(self, terrain: Terrain, x: int, y: int, far_x: int, far_y: int) -> None:
        """Meet what his box overlaps with its centre anywhere in a rectangle. Harm outweighs the goal."""
        flags = terrain.touching(
            x - self.to_left, y - self.to_top, far_x + self.to_right, far_y + self.to_bottom
        )
        if flags & DEADLY and terrain.touch_kills:
            self._die(BURNED)
        elif flags & GOAL and not self.harm:
            self.settle(GONE)
            self.events |= EXITED

    def _launch(self, terrain: Terrain) -> None:
        self.rise(terrain, SPRING_RISE)
        self.knock(self.vx, -FALL_SPEED - FULL_GRAVITY)

    def _on_spring(self, terrain: Terrain) -> bool:
        near = abs((self.x & 15) - 8) <= SPRING_REACH
        return (
            near
            and not self.spring_wait
            and terrain.at(self.x >> 4, (self.y + self.to_legs) >> 4) & SPRINGY != 0
        )

    def _weigh_on_floor(self, terrain: Terrain) -> None:
        row = (self.y + self.to_bottom + 1) >> 4
        if terrain.at(self.x >> 4, row) & (SOLID | DEADLY) == SOLID | DEADLY:
            self._die(BURNED)
        platform = -1
        for column in range((self.x - self.to_left) >> 4, ((self.x + self.to_right) >> 4) + 1):
            flags = terrain.at(column, row)
            if flags & FRAGILE and terrain.wear_down(column, row) >= FRAGILE_STEPS:
                terrain.put(column, row, 0)
            elif flags & FALLING and (platform < 0 or column == self.x >> 4):
                platform = column
        if platform < 0:
            self.strain = 0
            return
        self.strain = self.strain + 1 if platform == self.strained_column else 1
        self.strained_column = platform
        if self.strain >= PLATFORM_STEPS:
            self.strain = 0
            terrain.loosen(platform, row)

    def _die(self, cause: int) -> None:
        self.harm = LETHAL
        self.events |= cause
