"""The `MoveController` for a `Hero`. He looks ahead along his own arc to choose his buttons."""

from math import isqrt

from undercroft.platformer.buttons import DASH, DOWN, JUMP, LEFT, RIGHT, UP
from undercroft.platformer.events import EXITED, GRABBED, LANDED, SPRUNG
from undercroft.platformer.flags import CLIMBABLE, DEADLY, LIQUID, PLATFORM, SLIPPERY, SOLID, STICKY
from undercroft.platformer.hero_body import HeroBody
from undercroft.platformer.motion import AIRBORNE, CLIMBING, FLIPPING, HANGING, STANDING, UNIT
from undercroft.platformer.physics import SLIDING_STEPS
from undercroft.platformer.prove.move_controller import MoveController
from undercroft.platformer.prove.moves import (
    DASH_OFF,
    DROP,
    FLOOR,
    HOP,
    LEAP,
    LEDGE_LEFT,
    LEDGE_RIGHT,
    RISE,
    RUNG,
    SCALE,
    SHOVE,
    STEP,
    VAULT,
    WAIT,
    WATER,
)
from undercroft.platformer.terrain import Terrain

#: In pixels: the longest run-up, and a height that nothing is below.
LONGEST_RUN_UP, BOTTOMLESS = 240, 1 << 20


class HeroController(MoveController):
    def __init__(self, terrain: Terrain, body: HeroBody) -> None:
        MoveController.__init__(self, terrain, body)
        assert isinstance(self.body, HeroBody)
        self.hero = self.body
        self.figures = self.hero.figures
        #: The y that he has at the spot, and at which he last jumped off a wall.
        self.goal_y = self.wall_y = 0
        #: How far from where he started he has yet to back away, for a run-up.
        self.backing = 0
        #: Whether the jump that the move starts with is still to come.
        self.launching = False
        # One who is slow to gather speed stays in one pixel for a while, as he starts or turns.
        self.patience = max(self.patience, 2 * isqrt(2 * UNIT // self.figures.push))

    def spot_now(self) -> int:
        hero = self.hero
        if hero.mode == AIRBORNE and not hero.swimming and not hero.events & SPRUNG:
            side = self._wall_side()
            return LEDGE_RIGHT if side > 0 else LEDGE_LEFT if side < 0 else 0
        return MoveController.spot_now(self)

    def legs_y(self) -> int:
        return self.hero.y + self.hero.to_legs

    def footing_x(self) -> int:
        hero = self.hero
        soles = hero.y + hero.to_bottom + 1
        if hero.mode == STANDING and not self.terrain.floor(hero.x, hero.x, soles):
            if self.terrain.floor(hero.x - hero.to_left, hero.x, soles):
                return hero.x - hero.to_left
            if self.terrain.floor(hero.x, hero.x + hero.to_right, soles):
                return hero.x + hero.to_right
        return hero.x

    def likeness(self, ground: int, fine: bool) -> int:
        hero, figures = self.hero, self.figures
        flying = hero.mode == AIRBORNE
        shift = (1 if fine else 3) if flying else 0
        key = (ground * (self.terrain.width * 16) + (hero.x >> shift)) * (self.terrain.height * 16 + 4096)
        key += max(0, hero.y + 4000) >> (shift >> 1 if fine else min(shift, 2))
        # His speed counts only if he cannot change it at once.
        top, push = max(figures.speed, figures.air_speed), figures.air_push if flying else figures.push
        key = key * 16 + (
            0 if push >= top else (max(-top, min(top, hero.vx)) + top) * (12 if fine else 6) // (2 * top)
        )
        key = key * 128 + (
            min(hero.phase, figures.last) * (127 if fine else 31) // figures.last if flying else 0
        )
        key = ((key * 16 + hero.jumps_left) * 8 + hero.mode) * 2 + hero.can_dash
        return (key * 2 + (hero.coyote > 0)) * 2 + (hero.can_cut and hero.phase < figures.apex)

    def try_buttons(self, buttons: int, fine: bool) -> bool:
        hero, figures = self.hero, self.figures
        flying = hero.mode == AIRBORNE and not hero.swimming
        if buttons & DASH and not hero.can_dash:
            return False
        if buttons & UP and flying and not (figures.climbs and self._near(0, 0) & CLIMBABLE):
            return False
        if buttons & DOWN and flying and not self._near(0, 16) & PLATFORM:
            return False
        if buttons & JUMP and not (flying and hero.can_cut and hero.phase < figures.apex - 1):
            stuck = self.terrain.at(hero.x >> 4, hero.y >> 4) & STICKY
            if flying and not (hero.jumps_left or hero.coyote or stuck or self._wall_side()):
                return False
            if hero.held & JUMP and not self.press(buttons & ~JUMP):
                return False
        for _ in range((2 if fine else 3) if flying or hero.mode == CLIMBING else 1):
            if not self.press(buttons):
                return False
            if hero.events & (LANDED | GRABBED | SPRUNG | EXITED):
                break
        while hero.dash_left or hero.mode == FLIPPING:
            if not self.press(0):
                return False
        return True

    def _prepare(self) -> bool:
        hero, figures = self.hero, self.figures
        self.goal_y = self.y + 7 - hero.to_bottom if self.spot == FLOOR else self.y - hero.to_legs
        self.wall_y, self.backing = BOTTOMLESS, 0
        self.launching = self.style != STEP and self.style != DROP and not hero.events & SPRUNG
        if self.style == VAULT and hero.mode == STANDING:
            self.backing = self._run_up(1 if self.x > hero.x else -1)
        if self.spot != FLOOR or figures.wall_jump or len(self.terrain.shapes) > 0 or hero.mode != STANDING:
            return True
        return self._spare(hero.y - figures.jump_height) >= 0 or self._near(0, 0) & (LIQUID | STICKY) != 0

    def _steps_needed(self) -> int:
        """An arc for each jump, and one for the run-up. Up a wall, a jump may gain one pixel of the cell."""
        return self.figures.last * (16 if self.style == SCALE else 2 + self.figures.air_jumps)

    def _has_arrived(self) -> bool:
        hero = self.hero
        if hero.events & (EXITED | SPRUNG):
            return True
        column, row = self.footing_x() >> 4, self.legs_y() >> 4
        if hero.mode == AIRBORNE:
            if hero.swimming:
                return self.aloft or (self.spot == WATER and column == self.x >> 4 and row == self.y >> 4)
            if self.launching or not self._wall_side():
                return False
            if self.spot & (LEDGE_LEFT | LEDGE_RIGHT) and column == self.x >> 4 and row <= self.y >> 4:
                return True
            # Jumps off walls that gain no height would go on for ever.
            return hero.y >= self.wall_y and hero.y > self.goal_y
        if hero.mode in (FLIPPING, HANGING) or hero.at_exit(self.terrain):
            return False
        if self.aloft or hero.events & LANDED:
            return True
        if hero.mode == CLIMBING:
            return self.spot == RUNG and column == self.x >> 4 and abs(hero.y - self.goal_y) < 2
        if self.style == SHOVE:
            return (hero.x + hero.facing * hero.to_left - self.x) * hero.facing >= 8
        passed = self.x != self.start_x and ((column << 4) + 8 - self.x) * (self.x - self.start_x) >= 0
        return self.style == STEP and passed

    def _come_to_rest(self) -> bool:
        """He keeps his speed, since the next move can brake as well as this one."""
        return self.style != SHOVE or MoveController._come_to_rest(self)

    def _choose(self) -> int:
        hero, style = self.hero, self.style
        if hero.mode == STANDING and hero.at_exit(self.terrain):
            return UP
        if style in (SHOVE, WAIT):
            return 0 if style == WAIT else _towards(self.x - self.start_x)
        if hero.mode == AIRBORNE:
            return self._scale() if style == SCALE else self._fly()
        if hero.mode == HANGING and not self.launching:
            if self.goal_y > hero.y:
                return DOWN
            return self._new_jump() if hero.held & UP else UP
        if style == STEP:
            return self._step_on()
        if style == DROP:
            buttons = self._steer(self.hole_x)
            if buttons or hero.mode != STANDING or not hero.underfoot(self.terrain) & SOLID:
                return buttons or DOWN
            # His box may be wider than the cell that he aims at.
            return _towards(self.hole_x - self.start_x)
        return self._take_off(0)

    # On the ground

    def _step_on(self) -> int:
        hero = self.hero
        if self.x == self.start_x:
            if hero.mode == STANDING and hero.x >> 4 != self.x >> 4:
                return _towards(self.x - hero.x)
            return DOWN if self.goal_y > hero.y else self._new_jump() if self.spot == WATER else UP
        return _towards(self.x - self.start_x)

    def _take_off(self, buttons: int) -> int:
        hero, figures, style = self.hero, self.figures, self.style
        way = 1 if self.x > hero.x else -1
        ahead = _towards(way) if abs(self.x - hero.x) > 4 or self.spot & (LEDGE_LEFT | LEDGE_RIGHT) else 0
        if hero.mode != STANDING:
            return (0 if style == RISE else ahead) | self._new_jump()
        if style == RISE:
            # From the middle of his cell, to clear whatever hangs over its edge.
            lining_up = self._steer(self.start_x) if hero.vx or self._near(0, -16) & SOLID else 0
            turning = lining_up and hero.held & (LEFT | RIGHT) & ~lining_up
            return lining_up if not turning and (lining_up or hero.vx) else self._new_jump()
        if self.backing:
            buttons = self._steer(self.start_x + self.backing)
            if buttons == _towards(self.backing) and not self._near(-way, 0) & SOLID:
                return buttons
            self.backing = 0
        if style != HOP and ahead and (style != LEAP or hero.vx * way < figures.speed - self._push()):
            speed = min(figures.speed, hero.vx * way + self._push())
            stride = (hero.rest_x + way * speed) // UNIT
            clear = not self._near(stride, 0) & (SOLID | self._harmful())
            if clear and (self._bears(hero.x + stride) or (style == VAULT and self._can_wait(0))):
                return ahead
        if style == DASH_OFF:
            self.launching = False
            return ahead | DASH
        return ahead | self._new_jump()

    def _new_jump(self) -> int:
        """Jump, once he has let go of the button."""
        if self.hero.held & JUMP:
            return 0
        self.launching = False
        return JUMP

    def _run_up(self, way: int) -> int:
        """Where to back away to from `start_x`, so as to reach the edge ahead at top speed; or 0."""
        hero, speed = self.hero, self.figures.speed
        push = self._push()
        if push >= speed or hero.vx * way >= speed:
            return 0
        need = min(LONGEST_RUN_UP, speed * speed // (2 * push * UNIT) + speed // UNIT)
        ahead = behind = 0
        while ahead < need and self._is_runway(way * (ahead + 2)):
            ahead += 2
        while ahead + behind < need and self._is_runway(-way * (behind + 4)):
            behind += 2
        return hero.x - way * behind - self.start_x if behind else 0

    def _is_runway(self, across: int) -> bool:
        return self._bears(self.hero.x + across) and not self._near(across, 0) & (SOLID | self._harmful())

    def _bears(self, x: int) -> bool:
        hero = self.hero
        return self.terrain.floor(x - hero.to_left, x + hero.to_right, hero.y + hero.to_bottom + 1) != 0

    def _push(self) -> int:
        """How much he can change his speed in this step."""
        hero, figures = self.hero, self.figures
        if hero.mode == AIRBORNE and not hero.swimming:
            return figures.air_push
        if hero.mode == STANDING and hero.underfoot(self.terrain) & SLIPPERY:
            return min(figures.push, max(1, figures.speed // SLIDING_STEPS))
        return figures.push

    def _steer(self, aim: int) -> int:
        """Press towards a point, until braking would just bring him to it: at rest, or as he lands."""
        hero = self.hero
        miss = aim - hero.x
        way = 1 if miss > 0 else -1
        if hero.vx * way <= 0:
            return _towards(way) if abs(miss) > 2 else 0
        steps = BOTTOMLESS
        if hero.mode == AIRBORNE and self._push() < abs(hero.vx):
            steps = self._steps_to_fall(hero.phase)
        return _towards(way) if self._braking(steps) + 2 < abs(miss) else 0

    def _braking(self, steps: int) -> int:
        """How far he goes in some steps with no direction held."""
        speed, push = abs(self.hero.vx), self._push()
        steps = min(steps, speed // push if push else 999)
        return (speed * steps - push * steps * (steps + 1) // 2) // UNIT

    # In the air

    def _fly(self) -> int:
        hero, figures = self.hero, self.figures
        buttons = self._steer(self._aim())
        # A slow fall may take several steps to move him the first pixel through a platform.
        above = self.goal_y > (hero.y if hero.y == self.start_y else hero.y + 16)
        if self.style == DROP and above and hero.x >> 4 == self.hole_x >> 4:
            buttons |= DOWN if not self._near(0, 0) & CLIMBABLE else 0
        if self.spot == RUNG and hero.x >> 4 == self.x >> 4 and self._near(0, 0) & CLIMBABLE:  # noqa: SIM102
            if hero.phase >= figures.apex or hero.y <= self.goal_y or abs(hero.vx) > self._push():
                return UP
        rising = hero.phase < figures.apex
        if hero.swimming or self.terrain.at(hero.x >> 4, hero.y >> 4) & STICKY:
            if hero.y <= self.goal_y and (self.spot == WATER or self.goal_y - hero.y > 24):
                return buttons
            # Stroke upon stroke, so that the last is made at the surface.
            slow = rising and hero.can_cut and (figures.arc[figures.jump] > -4 or not hero.swimming)
            return buttons | (JUMP if slow else self._new_jump())
        if self.launching:
            return buttons | (
                0 if hero.coyote > 1 and self._can_wait(hero.y - self.start_y) else self._new_jump()
            )
        if rising:
            holding = hero.can_cut and hero.phase < figures.apex - 1 and not self._is_high_enough()
            return buttons | (JUMP if holding else 0)
        return buttons if hero.dash_left else self._use_abilities(buttons)

    def _scale(self) -> int:
        """One who is slow to turn gains only a few pixels a jump, so he neither brakes nor cuts it short."""
        hero = self.hero
        buttons = RIGHT if self.spot == LEDGE_RIGHT else LEFT
        if hero.phase < self.figures.apex - 1:
            return buttons | JUMP
        if not self._wall_side():
            return buttons
        if not hero.held & JUMP:
            self.wall_y = hero.y
        return buttons | self._new_jump()

    def _aim(self) -> int:
        hero = self.hero
        if self.style == DROP and hero.y < self.start_y + 4 and self.goal_y > self.start_y:
            return self.hole_x
        if self.style == RISE and hero.y > self.goal_y and hero.phase < self.figures.apex - 1:
            return hero.x if self.wall_y == BOTTOMLESS else self.x
        if self.spot & (LEDGE_LEFT | LEDGE_RIGHT):
            return self.x + (24 if self.spot == LEDGE_RIGHT else -24)
        return self.x

    def _can_wait(self, fallen: int) -> bool:
        """Whether to run on past the edge, and jump later."""
        hero, figures = self.hero, self.figures
        if not figures.coyote_steps:
            return False
        drop = figures.arc[hero.phase]
        share = self._spare(hero.y - fallen - figures.jump_height) // (2 + hero.jumps_left + hero.can_dash)
        return fallen + drop <= share and not self._near(0, drop + 1) & self._harmful()

    def _is_high_enough(self) -> bool:
        """Whether he would get there if he cut his jump now. A LEAP is as low as it can be."""
        hero = self.hero
        if hero.y > self.goal_y - 2:
            return False
        steps, left = self._steps_to_fall(self.figures.apex), abs(self.x - hero.x)
        if self.style == LEAP:
            return abs(hero.vx) * steps // UNIT >= left - 4
        return self._braking(steps) >= left - 3

    def _use_abilities(self, buttons: int) -> int:
        """He is falling. A flight is longest if he falls the same distance after each jump, and the dash."""
        hero, figures = self.hero, self.figures
        wall = self._wall_side()
        if not (hero.jumps_left or hero.can_dash or wall):
            return buttons
        drop, fallen = figures.arc[hero.phase], hero.y - hero.fall_from
        way, left = 1 if self.x > hero.x else -1, abs(self.x - hero.x) - 8 - hero.to_left
        below = hero.y > self.goal_y
        blocked = left > 0 and hero.wall_beside(self.terrain, way)
        if wall and (below or (blocked and hero.y < self.wall_y)):
            if not hero.held & JUMP:
                self.wall_y = hero.y
            return buttons | self._new_jump()
        under = self._near(hero.vx // UNIT, drop + 1)
        urgent = under & self._harmful() != 0 or hero.y + drop - hero.to_top >= self.terrain.height * 16
        if not urgent and under & (SOLID | PLATFORM) and fallen + drop > figures.safe_fall:
            urgent = not self._has_floor_within(figures.safe_fall - fallen)
        if not urgent and not (hero.jumps_left and (blocked or (below and left <= 0))):
            if not below and figures.air_speed * self._steps_to_fall(hero.phase) // UNIT >= left + 6:
                return buttons
            share = self._spare(hero.fall_from) // (1 + hero.jumps_left + hero.can_dash)
            if self.style == HOP:
                share = min(share, figures.jump_height // 2)
            elif self.style == RISE:
                share = 0
            if fallen + drop <= share:
                return buttons
        if hero.jumps_left or (urgent and wall):
            return buttons | self._new_jump()
        return _towards(way) | DASH if hero.can_dash and (urgent or left > 0) else buttons

    def _has_floor_within(self, pixels: int) -> bool:
        hero = self.hero
        for soles in range(hero.y + hero.to_bottom + 1, hero.y + hero.to_bottom + 2 + pixels):
            if self.terrain.floor(hero.x - hero.to_left, hero.x + hero.to_right, soles):
                return True
        return False

    def _spare(self, from_y: int) -> int:
        """How far he can fall in all, from a height, and still reach the spot with his air jumps."""
        hero, figures = self.hero, self.figures
        reach = hero.to_top + hero.to_bottom + 1 if figures.ledge_grab and self.spot == FLOOR else 0
        return self.goal_y - from_y + hero.jumps_left * figures.jump_height + reach

    def _steps_to_fall(self, phase: int) -> int:
        """How long until he comes down to the spot's height, from a phase of his arc."""
        figures = self.figures
        left, steps = self.goal_y - self.hero.y, 0
        while phase < figures.last and (phase < figures.apex or left > 0):
            drop = figures.arc[phase]
            left, phase, steps = left - drop, phase + 1, steps + 1
        drop = figures.arc[figures.last]
        return steps + max(0, left) // drop

    def _wall_side(self) -> int:
        """The side of a wall that it is time to jump off, or 0."""
        hero = self.hero
        if not self.figures.wall_jump or hero.phase < self.figures.apex or hero.dash_left:
            return 0
        return 1 if hero.wall_beside(self.terrain, 1) else -1 if hero.wall_beside(self.terrain, -1) else 0

    def _near(self, across: int, down: int) -> int:
        """The flags that his box would overlap, if it were moved."""
        hero = self.hero
        x, y = hero.x + across, hero.y + down
        return self.terrain.touching(x - hero.to_left, y - hero.to_top, x + hero.to_right, y + hero.to_bottom)

    def _harmful(self) -> int:
        return DEADLY if self.figures.swims else DEADLY | LIQUID


def _towards(miss: int) -> int:
    return RIGHT if miss > 0 else LEFT
