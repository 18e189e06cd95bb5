"""The body of a `Hero`. The docstring of `physics` is its specification.

It keeps from `Body` all that the world does to a player (blows, boxes, springs and floors that give way), and
replaces all that he does himself.
"""

from typing import Any

from undercroft.platformer.body import Body
from undercroft.platformer.body_state import FIELDS, BodyState
from undercroft.platformer.buttons import DASH, DOWN, JUMP, LEFT, RIGHT, UP
from undercroft.platformer.events import (
    BURNED,
    DASHED,
    DROWNED,
    EXITED,
    GRABBED,
    IMPALED,
    JUMPED,
    PUSHED,
    STROKED,
)
from undercroft.platformer.flags import (
    CLIMBABLE,
    DEADLY,
    GOAL,
    LIQUID,
    PLATFORM,
    SHAPED,
    SLIPPERY,
    SOLID,
    SPIKED,
    STICKY,
)
from undercroft.platformer.gear import HIGH_JUMP, TRACTION
from undercroft.platformer.motion import (
    AIRBORNE,
    CLIMBING,
    FLIPPING,
    GONE,
    HALF_PIXEL,
    HANGING,
    STANDING,
    UNIT,
)
from undercroft.platformer.physics import (
    CLIMB_SPEED,
    PULL_SPEED,
    SINK_SPEED,
    SLIDING_STEPS,
    SLOPE_STEP,
    SPIKE_DROP,
    Physics,
)
from undercroft.platformer.terrain import Terrain

#: The steps before he can take hold again.
GRAB_WAIT = 5
TEARING_STROKES = 11
#: What a step reads or writes, besides `FIELDS`.
HERO_FIELDS = ("phase", "can_cut", "fall_from", "coyote", "jumps_left", "can_dash", "dash_left", "pull_left")


class Figures:
    """A `Physics` in the form that compiled code reads quickly."""

    def __init__(self, physics: Physics) -> None:
        self.physics = physics
        self.speed, self.air_speed = physics.speed, physics.air_speed
        self.push, self.air_push = physics.push, physics.air_push
        self.arc, self.last = physics.arc, len(physics.arc) - 1
        self.spring, self.jump, self.apex = physics.spring, physics.jump, physics.apex
        self.jump_height = physics.rise_from(physics.jump)
        self.variable_jump, self.coyote_steps = physics.variable_jump, physics.coyote_steps
        self.air_jumps, self.dash, self.dash_speed = physics.air_jumps, physics.dash, physics.dash_speed
        self.wall_jump, self.ledge_grab = physics.wall_jump, physics.ledge_grab
        self.climbs, self.swims, self.safe_fall = physics.climbs, physics.swims, physics.safe_fall


class HeroBody(Body):
    def __init__(self, x: int, y: int, physics: Physics) -> None:
        Body.__init__(self, x, y)
        self.figures = Figures(physics)
        self.to_left, self.to_right = physics.width // 2, (physics.width - 1) // 2
        self.to_top, self.to_bottom = physics.height // 2, (physics.height - 1) // 2
        self.to_legs = max(0, self.to_bottom - 7)
        #: Steps left in which he can jump as from the floor, and pixels left of a dash and of a pull up.
        self.coyote = self.dash_left = self.pull_left = 0
        self.phase = physics.apex
        #: Whether letting go of Jump would end his rise.
        self.can_cut = False
        #: The y at which his fall began.
        self.fall_from = y
        self.jumps_left, self.can_dash = physics.air_jumps, physics.dash > 0
        #: Where he was when the cells in his way were last looked at.
        self.from_x, self.from_y = x, y

    @property
    def physics(self) -> Physics:
        return self.figures.physics

    def copy(self) -> Body:
        twin = HeroBody.__new__(HeroBody)
        twin.load(self)
        return twin

    def load(self, other: BodyState) -> None:
        assert isinstance(other, HeroBody)
        hero = other
        BodyState.load(self, hero)
        self.figures, self.phase, self.can_cut = hero.figures, hero.phase, hero.can_cut
        self.fall_from, self.coyote, self.jumps_left = hero.fall_from, hero.coyote, hero.jumps_left
        self.can_dash, self.dash_left, self.pull_left = hero.can_dash, hero.dash_left, hero.pull_left

    def state(self) -> tuple[int, ...]:
        return tuple([int(getattr(self, name)) for name in FIELDS + HERO_FIELDS])

    def __reduce__(self) -> tuple[Any, ...]:
        return HeroBody, (self.x, self.y, self.physics), self.state()

    def __setstate__(self, state: tuple[int, ...]) -> None:
        for name, value in zip(FIELDS + HERO_FIELDS, state, strict=True):
            setattr(self, name, value)

    def knock(self, vx: int, vy: int, stun: int = 0) -> None:
        """Unless it stuns him, he joins his arc where he will rise as high as the cave game's own hero."""
        BodyState.knock(self, vx, vy, stun)
        figures = self.figures
        self.phase, self.can_cut = figures.apex, False
        self.dash_left = self.coyote = 0
        rise = vy * vy // (2 * UNIT * UNIT) if vy < 0 and not stun else 0
        while rise > 0 and self.phase > 0:
            self.phase -= 1
            rise += figures.arc[self.phase]

    def settle(self, mode: int) -> None:
        BodyState.settle(self, mode)
        self.coyote = self.dash_left = self.pull_left = 0
        self._recover()
        self._stop_falling()

    def _recover(self) -> None:
        self.jumps_left, self.can_dash = self.figures.air_jumps, self.figures.dash > 0

    def _stop_falling(self) -> None:
        self.phase, self.can_cut, self.fall_from, self.fall_steps = self.figures.apex, False, self.y, 0

    def wall_beside(self, terrain: Terrain, way: int) -> bool:
        """Whether he could jump off a wall on this side."""
        hand, bottom = self.hand_x(way), self.y + self.to_bottom
        return bottom >= 0 and terrain.blocked(hand, max(0, self.y - self.to_top), hand, bottom)

    def _footing(self, terrain: Terrain) -> int:
        return self.underfoot(terrain)

    def _fall_harm(self) -> int:
        """A heart, and one more for each further safe fall."""
        beyond = self.y - self.fall_from - self.figures.safe_fall
        return 0 if beyond <= 0 else min(10, 1 + beyond // max(16, self.figures.safe_fall))

    def _launch(self, terrain: Terrain) -> None:
        self.mode, self.phase = AIRBORNE, self.figures.spring
        self.vy = self.figures.arc[self.phase] * UNIT

    def _act(self, terrain: Terrain, buttons: int, pressed: int) -> None:
        way = (1 if buttons & RIGHT else 0) - (1 if buttons & LEFT else 0)
        self.from_x, self.from_y = self.x, self.y
        if self.mode == FLIPPING:
            self._pull_up(terrain)
        elif buttons & UP and self.at_exit(terrain):
            self.settle(GONE)
            self.events |= EXITED
        elif self.mode == HANGING and not pressed & JUMP:
            self._hang(terrain, buttons)
        elif self.mode == CLIMBING and not pressed & JUMP:
            self._climb_about(terrain, buttons, way)
        elif self.dash_left or (pressed & DASH and self.can_dash and self.mode <= AIRBORNE):
            self._dash(terrain, way)
        elif buttons & (UP | DOWN) and not pressed & JUMP and self._can_take_rung(terrain, buttons):
            self.settle(CLIMBING)
            self.events |= GRABBED
        else:
            self._run_and_jump(terrain, buttons, way, pressed & JUMP != 0)
        self._pass_over(terrain)

    # On foot and in the air

    def _run_and_jump(self, terrain: Terrain, buttons: int, way: int, jumping: bool) -> None:
        figures = self.figures
        stuck = terrain.at(self.x >> 4, self.y >> 4) & STICKY != 0
        floor = self.underfoot(terrain) if self.mode == STANDING else 0
        held = stuck or self.swimming or self.mode > AIRBORNE
        if held:
            self._recover()
        if self.mode > AIRBORNE:
            self.vx, self.grab_wait = way * figures.air_speed, GRAB_WAIT
        if not floor:
            self.mode = AIRBORNE
        if way:
            self.facing = way
        push = figures.push if floor or held else figures.air_push
        if floor & SLIPPERY and not self.gear & TRACTION:
            push = min(push, max(1, figures.speed // SLIDING_STEPS))
        if jumping and self._jump(terrain, way, floor != 0 or held or self.coyote > 0, stuck):
            push = 0
        self.coyote = max(0, self.coyote - 1)
        self.crouching = self.mode == STANDING and buttons & DOWN != 0
        self._go_across(terrain, way, push, stuck)
        stoppers = SOLID if buttons & DOWN else SOLID | PLATFORM
        if self.mode == STANDING:
            if self.underfoot(terrain) & stoppers:
                return
            self._leave_floor()
            self._stop_falling()
            self.coyote = figures.coyote_steps
        if self.mode == AIRBORNE:
            flapping = jumping and not self.events & (JUMPED | STROKED)
            self._follow_arc(terrain, way, self._next_drop(terrain, buttons, stuck, flapping), stoppers)

    def _leave_floor(self) -> None:
        size = abs(self.vx) * self.figures.air_speed // self.figures.speed
        self.mode, self.vx, self.crouching = AIRBORNE, size if self.vx > 0 else -size, False

    def _jump(self, terrain: Terrain, way: int, supported: bool, stuck: bool) -> bool:
        """Start a jump if he has one, and say whether it is off a wall."""
        figures, wall = self.figures, 0
        if not supported:
            if figures.wall_jump:
                side = way or self.facing
                wall = side if self.wall_beside(terrain, side) else -side * self.wall_beside(terrain, -side)
            if wall:
                self.vx, self.facing = -wall * figures.air_speed, -wall
            elif self.jumps_left:
                self.jumps_left -= 1
            else:
                return False
        if self.mode == STANDING:
            self._leave_floor()
        self.phase = figures.spring if self.gear & HIGH_JUMP else figures.jump
        self.can_cut, self.coyote = figures.variable_jump, 0
        self.events |= STROKED if stuck or self.swimming else JUMPED
        if stuck and terrain.wear_down(self.x >> 4, self.y >> 4) >= TEARING_STROKES:
            terrain.remove(self.x >> 4, self.y >> 4, STICKY)
        return wall != 0

    def _go_across(self, terrain: Terrain, way: int, push: int, stuck: bool) -> None:
        top = self.figures.speed if self.mode == STANDING else self.figures.air_speed
        if stuck:
            top = min(top, UNIT)
        self.vx = max(-top, min(top, self.vx + max(-push, min(push, way * top - self.vx))))
        if self.vx == 0:
            self.rest_x = HALF_PIXEL
            return
        pixels = (self.rest_x + self.vx) // UNIT
        self.rest_x = (self.rest_x + self.vx) % UNIT
        x = self.x
        if self.mode == STANDING and len(terrain.shapes) > 0:
            clear = self._walk_among_shapes(terrain, pixels)
        else:
            clear = self.slide(terrain, pixels)
        if not clear:
            self.vx, self.rest_x = 0, HALF_PIXEL
            shoving = self.mode == STANDING and self.x == x and pixels * way > 0
            if shoving and terrain.push(self.hand_x(way), self.y + self.to_legs, way):
                self.slide(terrain, way)
                self.events |= PUSHED

    def _walk_among_shapes(self, terrain: Terrain, pixels: int) -> bool:
        """Like `slide`, but keeping to the highest floor that is within a small step."""
        way = 1 if pixels > 0 else -1
        for _ in range(abs(pixels)):
            x, soles = self.x + way, self.y + self.to_bottom + 1
            left, right, drop = x - self.to_left, x + self.to_right, 0
            if terrain.touching(left - 1, soles - SLOPE_STEP, right + 1, soles + SLOPE_STEP) & SHAPED:
                for step in range(-SLOPE_STEP, SLOPE_STEP + 1):
                    if terrain.floor(left, right, soles + step) and self._can_step(terrain, x, step):
                        drop = step
                        break
            if not drop and not self.fits(terrain, x, self.y):
                return False
            self.x = self.from_x = x
            self.y = self.from_y = self.y + drop
            self._pass_over(terrain)
        return True

    def _can_step(self, terrain: Terrain, x: int, drop: int) -> bool:
        """One who is shorter than the step must not pass through a thin floor on his way."""
        if not self.fits(terrain, x, self.y + drop):
            return False
        first, last = self.y + min(0, drop) + self.to_bottom + 1, self.y + max(0, drop) - self.to_top - 1
        at = self.x if drop < 0 else x
        return first > last or not terrain.blocked(at - self.to_left, first, at + self.to_right, last)

    def _next_drop(self, terrain: Terrain, buttons: int, stuck: bool, flapping: bool) -> int:
        """How far down this step takes him, by the arc and whatever holds him back."""
        figures = self.figures
        if self.can_cut and self.phase < figures.apex - 1 and not buttons & JUMP:
            self.phase = figures.apex
        drop = figures.arc[self.phase]
        if self.gear or self.braking:
            self.vy = drop * UNIT
            self._use_gear(terrain, buttons, flapping)
            if self.vy != drop * UNIT:
                self._stop_falling()
                return self.vy // UNIT
        if self.phase >= figures.apex and (stuck or self.swimming or self.gliding or self.braking):
            self._stop_falling()
            return 1 if stuck else SINK_SPEED
        return max(-1, drop) if stuck else drop

    def _follow_arc(self, terrain: Terrain, way: int, drop: int, stoppers: int) -> None:
        figures, y = self.figures, self.y
        rising = self.phase < figures.apex or drop < 0
        self.phase, self.vy = min(self.phase + 1, figures.last), drop * UNIT
        if rising:
            if not self.rise(terrain, -drop):
                self.phase, self.vy = figures.apex, 0
            self.fall_from, self.fall_steps = self.y, 0
            return
        self.fall_steps += 1
        clear = self.sink(terrain, drop, stoppers)
        if figures.ledge_grab and way and not self.grab_wait and self._catch_ledge(terrain, way, y):
            return
        feet = self.y + self.to_bottom
        if self.y - self.fall_from > SPIKE_DROP and feet & 15 >= 4:  # noqa: SIM102
            if terrain.touching(self.x - self.to_left, feet, self.x + self.to_right, feet) & SPIKED:
                self._die(IMPALED)
        if not clear:
            self._land(terrain)

    def _dash(self, terrain: Terrain, way: int) -> None:
        figures = self.figures
        if not self.dash_left:
            self.mode, self.facing, self.crouching = AIRBORNE, way or self.facing, False
            self.dash_left, self.can_dash, self.coyote = figures.dash, False, 0
            self.events |= DASHED
        pixels = min(self.dash_left, figures.dash_speed)
        self.dash_left -= pixels
        self.vx, self.vy = self.facing * figures.air_speed, 0
        self._stop_falling()
        if not self.slide(terrain, self.facing * pixels) or terrain.at(self.x >> 4, self.y >> 4) & STICKY:
            self.dash_left = self.vx = 0

    def _pass_over(self, terrain: Terrain) -> None:
        """Meet what lies on his way here, sideways and then vertically, so that no speed skips it."""
        left, right = min(self.from_x, self.x), max(self.from_x, self.x)
        top, bottom = min(self.from_y, self.y), max(self.from_y, self.y)
        near = terrain.touching(
            left - self.to_left, top - self.to_top, right + self.to_right, bottom + self.to_bottom
        )
        if near & (DEADLY | GOAL) or (near & LIQUID and not self.figures.swims):
            centre = terrain.touching(left, self.from_y, right, self.from_y)
            centre |= terrain.touching(self.x, top, self.x, bottom)
            if centre & DEADLY:
                self._die(BURNED)
            elif centre & LIQUID and not self.figures.swims:
                self._die(DROWNED)
            self._touch(terrain, left, self.from_y, right, self.from_y)
            self._touch(terrain, self.x, top, self.x, bottom)

    def _meet_surroundings(self, terrain: Terrain) -> None:
        Body._meet_surroundings(self, terrain)
        if self.swimming and not self.figures.swims:
            self._die(DROWNED)
        if self.mode != AIRBORNE or self.swimming or self.vy < 0 or (self.stun and not self.fall_steps):
            self.fall_from = self.y

    # Holding on

    def _has_rung(self, terrain: Terrain, up: int, down: int) -> bool:
        """Whether there is one in his centre's column, with his box stretched by these pixels."""
        top, bottom = self.y - self.to_top - up, self.y + self.to_bottom + down
        return terrain.touching(self.x, top, self.x, bottom) & CLIMBABLE != 0

    def _can_take_rung(self, terrain: Terrain, buttons: int) -> bool:
        if not self.figures.climbs or self.grab_wait:
            return False
        if buttons & UP:
            return self._has_rung(terrain, 0, 0)
        return self._has_rung(terrain, 0, 1) and not self.underfoot(terrain) & SOLID

    def _climb_about(self, terrain: Terrain, buttons: int, way: int) -> None:
        heading = (1 if buttons & DOWN else 0) - (1 if buttons & UP else 0)
        # Going up or down, he drifts to the middle of the ladder, where a hole for it would be.
        across = way * CLIMB_SPEED if way or not heading else (self.x & ~15 | 8) - self.x
        self.slide(terrain, max(-CLIMB_SPEED, min(CLIMB_SPEED, across)))
        self.facing, self.vy = way or self.facing, 0
        if heading < 0:
            for _ in range(CLIMB_SPEED):
                if self._has_rung(terrain, 1, 0) and self.rise(terrain, 1):
                    self.vy -= UNIT
        elif heading > 0 and self._has_rung(terrain, 0, 1):
            self.vy = CLIMB_SPEED * UNIT
            if not self.sink(terrain, CLIMB_SPEED, SOLID):
                self.settle(STANDING)
                return
        stepping_off = heading <= 0 and ((way != 0 and not heading) or not self._has_rung(terrain, 0, 0))
        if stepping_off and self.underfoot(terrain):
            self.settle(STANDING)
        elif not self._has_rung(terrain, 0, 1):
            self.settle(AIRBORNE)

    def _catch_ledge(self, terrain: Terrain, way: int, from_y: int) -> bool:
        hand = self.hand_x(way)
        if not terrain.blocked(hand, from_y - self.to_top, hand, self.y - self.to_top):
            return False
        for lip in range(from_y - self.to_top, self.y - self.to_top + 1):
            if terrain.blocked(hand, lip, hand, lip) and not terrain.blocked(hand, lip - 1, hand, lip - 1):
                self.y = lip + self.to_top
                self.take_hold(way)
                return True
        return False

    def _hang(self, terrain: Terrain, buttons: int) -> None:
        hand, lip = self.hand_x(self.facing), self.y - self.to_top
        height = self.to_top + self.to_bottom + 1
        if buttons & DOWN or not terrain.blocked(hand, lip, hand, lip):
            self.settle(AIRBORNE)
            self.grab_wait = GRAB_WAIT
        elif buttons & UP and self.fits(terrain, self.x + self.facing, self.y - height):
            self.mode, self.pull_left = FLIPPING, height

    def _pull_up(self, terrain: Terrain) -> None:
        pixels = min(self.pull_left, PULL_SPEED)
        self.pull_left -= pixels
        if not pixels:
            self.slide(terrain, self.facing * min(PULL_SPEED, self.to_left + self.to_right + 1))
        if not pixels or not self.rise(terrain, pixels):
            self.settle(STANDING if self.underfoot(terrain) else AIRBORNE)
