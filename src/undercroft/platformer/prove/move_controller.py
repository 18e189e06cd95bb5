"""A player of sorts: given a spot nearby and a style, he presses buttons on the real body to get there.

He may well end up somewhere else, or dead. The search takes whatever really happens.
"""

from undercroft.platformer.body import Body
from undercroft.platformer.buttons import DASH, DOWN, JUMP, LEFT, RIGHT, RUN, UP
from undercroft.platformer.events import EXITED, GRABBED, JUMPED, LANDED, SPRUNG, STROKED
from undercroft.platformer.flags import CLIMBABLE, SLIPPERY, SOLID, STICKY
from undercroft.platformer.motion import (
    AIRBORNE,
    CLIMBING,
    FLIPPING,
    GONE,
    HANGING,
    RUN_SPEED,
    SPRING_RISE,
    STANDING,
    UNIT,
)
from undercroft.platformer.prove.grazes import Grazes
from undercroft.platformer.prove.moves import (
    CRAWL,
    DROP,
    FLOOR,
    LEAP,
    LEDGE_LEFT,
    LEDGE_RIGHT,
    RISE,
    RUNG,
    SHOVE,
    STEP,
    VAULT,
    WAIT,
    WATER,
)
from undercroft.platformer.terrain import Terrain

#: In steps: the longest move, and how long he goes on when nothing moves.
LONGEST_MOVE, PATIENCE, FLOOR_PATIENCE = 240, 5, 35
TEARING_TRIES = 12
#: The most `effort` and `overhead` together, which bounds the time of a search whatever its stages' budgets.
MOST_WORK = 16_000_000
#: Among more loose boxes than this, a step costs more than `effort` allows for.
MANY_BOXES = 64
#: The bit that stands for Dash in the log, which has a byte for each step.
LOGGED_DASH = 1 << 7


class MoveController:
    def __init__(self, terrain: Terrain, body: Body) -> None:
        self.body = body.copy()
        #: A copy of `source` to play on, which is replaced only when a move has changed it.
        self.terrain = terrain.copy()
        self.source = terrain
        #: The buttons of every step so far, of all moves.
        self.log = bytearray()
        #: The work done so far, in steps. Loose boxes and copies of the terrain count for extra.
        self.effort = 0
        #: Other work, also in steps. No stage's budget counts it, since those decide what a seed gives.
        self.overhead = 0
        #: 1 for each cell that he has been in, row after row.
        self.touched = bytearray(terrain.width * terrain.height)
        #: A survey sets this.
        self.grazes: Grazes | None = None
        self.style = self.spot = self.x = self.y = self.hole_x = self.start_x = self.start_y = 0
        self.aloft = self.tearing = False
        self.patience = PATIENCE

    def take_over(self, body: Body, terrain: Terrain) -> None:
        """Start from this state, which is left as it is."""
        self.body.load(body)
        if terrain is not self.source or terrain.revision != self.terrain.revision:
            self.source = terrain
            self.terrain = terrain.copy()
            self.effort += len(terrain.cells) >> 8

    def is_spent(self) -> bool:
        return self.effort + self.overhead >= MOST_WORK

    def press(self, buttons: int) -> bool:
        """Play one step, and say whether he came through it unharmed."""
        body = self.body
        boxes = len(self.terrain.boxes)
        if boxes > MANY_BOXES:
            # A box that is off the ground is checked against all the others, at every pixel of its fall.
            for box in self.terrain.boxes:
                if not self.terrain.at(box.x >> 4, (box.y >> 4) + 1) & SOLID:
                    self.overhead += boxes >> 4
            if self.is_spent():
                return False
        x, y = body.x, body.y
        body.step(self.terrain, buttons)
        if self.terrain.wrap:
            x += self._follow_round(body.x - x)
        self.log.append(buttons & 127 | LOGGED_DASH if buttons & DASH else buttons)
        boxes = len(self.terrain.boxes)
        self.effort += 1 + boxes * (64 + boxes) // 256
        if body.harm:
            return False
        if self.grazes is not None:
            self.overhead += self.grazes.add_step(self.terrain, body.x, body.y, body.x - x, body.y - y)
        if 0 <= body.y >> 4 < self.terrain.height:
            self.touched[(body.y >> 4) * self.terrain.width + (body.x >> 4)] = 1
        return True

    def _follow_round(self, moved: int) -> int:
        """If he has crossed the join of the sides, what he is making for goes round with him: this far."""
        width = self.terrain.width * 16
        turn = (moved + width // 2) // width * width
        self.x, self.hole_x, self.start_x = self.x + turn, self.hole_x + turn, self.start_x + turn
        return turn

    def try_buttons(self, buttons: int, fine: bool) -> bool:
        """Hold these for a few steps. Say whether they were worth trying, and left him unharmed."""
        mode = self.body.mode
        if mode == AIRBORNE and not buttons & (RUN | UP) and buttons != DOWN:
            return False
        unharmed = self.press(buttons)
        for _ in range(1 if mode == STANDING else 2):
            if unharmed and not self.body.events & (LANDED | GRABBED | SPRUNG | EXITED):
                unharmed = self.press(buttons)
        return unharmed

    def spot_now(self) -> int:
        body = self.body
        if body.mode == STANDING or body.events & SPRUNG:
            return FLOOR
        if body.mode == HANGING:
            return LEDGE_RIGHT if body.facing > 0 else LEDGE_LEFT
        return RUNG if body.mode == CLIMBING else WATER if body.swimming else 0

    def legs_y(self) -> int:
        """The height that gives his cell. Just launched by a spring, he counts as still on it."""
        return self.body.y + SPRING_RISE if self.body.events & SPRUNG else self.body.y

    def likeness(self, ground: int, fine: bool) -> int:
        """A number shared by states so alike that only the first is worth improvising from."""
        body, key, width, height = self.body, ground, self.terrain.width, self.terrain.height
        if fine:
            under = max(0, min((body.y + 8) >> 4, height - 1)) * width + (body.x >> 4)
            wear = self.terrain.wear[under]
            key = (key * 8 + ((body.strain + wear) >> 3 & 7)) * 4 + (body.x & 2 | body.y & 1)
        key = key * (width * 16) + (body.x if body.mode == STANDING else body.x & ~3)
        key = key * (height * 16 + 256) + (body.y if body.mode != AIRBORNE else body.y & ~1)
        key = (key * 16 + (body.vx + 700) // 200) * 16 + (body.vy + 1100) // 200
        key = (key * 8 + body.lean + 3) * 8 + body.mode
        key = key * 8 + (4 if body.held & JUMP else 0) + (2 if body.top_speed == RUN_SPEED else 0)
        return key + (body.fall_steps > 12)

    def make_move(self, style: int, spot: int, column: int, row: int, hole_column: int) -> bool:
        """Make for a spot in a cell, and say whether he ends unharmed at any spot, or through an exit."""
        self.style, self.spot = style, spot
        self.x, self.y, self.hole_x = column * 16 + 8, row * 16 + 8, hole_column * 16 + 8
        self.tearing = False
        if self.terrain.wrap:
            width = self.terrain.width * 16
            self.x += (self.body.x - self.x + width // 2) // width * width
            self.hole_x += (self.body.x - self.hole_x + width // 2) // width * width
        for _ in range(TEARING_TRIES):
            if not self._try_once():
                return False
            # A sticky cell spoils a jump, but every try wears it out a little.
            if not self.tearing or self.body.y + self.body.to_legs <= self.y or self.body.mode == GONE:
                break
        return True

    def _try_once(self) -> bool:
        body = self.body
        self.start_x, self.start_y = self.footing_x() & ~15 | 8, body.y
        self.aloft = body.mode == AIRBORNE and not body.swimming
        if not self._prepare():
            return False
        still = 0
        for _ in range(max(LONGEST_MOVE, self._steps_needed())):
            x, y = body.x, body.y
            if not self.press(self._choose()):
                return False
            if body.events & (STROKED | JUMPED) and self.terrain.at(x >> 4, y >> 4) & STICKY:
                self.tearing = True
            if self._has_arrived():
                return self._come_to_rest()
            self.aloft = self.aloft or body.mode == FLIPPING or (body.mode == AIRBORNE and not body.swimming)
            still = still + 1 if body.x == x and body.y == y and not body.events & STROKED else 0
            if still > (FLOOR_PATIENCE if self.style == WAIT else self.patience) and body.mode != AIRBORNE:
                return self._come_to_rest()
        return False

    def _steps_needed(self) -> int:
        """What the move may take, if that could be more than `LONGEST_MOVE`."""
        return 0

    def _prepare(self) -> bool:
        """Get ready for a try, and say whether it is worth making."""
        return True

    def footing_x(self) -> int:
        """His x, except that on the brink of a floor it is a point over the floor."""
        x = self.body.x
        if self.body.mode != STANDING or self.terrain.floor(x, x, self.body.y + 8):
            return x
        inward = x - 8 if x & 15 < 8 else x + 8
        return inward if self.terrain.floor(inward, inward, self.body.y + 8) else x

    def _has_arrived(self) -> bool:
        body = self.body
        if body.events & (EXITED | SPRUNG):
            return True
        there = body.x >> 4 == self.x >> 4 and body.y >> 4 == self.y >> 4
        if body.mode == AIRBORNE:
            return body.swimming and (self.aloft or (there and self.spot == WATER))
        if body.mode == FLIPPING or body.at_exit(self.terrain):
            return False
        if self.aloft or body.events & LANDED:
            return True
        if body.mode == CLIMBING:
            return body.y == self.y and self.spot == RUNG
        if body.mode == HANGING:
            return body.events & GRABBED != 0
        if self.style == SHOVE:
            return there and (body.x - self.x) * body.facing >= 3
        return there and self.style != WAIT

    def _come_to_rest(self) -> bool:
        """Brake if his speed would carry him off, and let a pushed block finish falling."""
        body = self.body
        for _ in range(FLOOR_PATIENCE):
            if body.mode != STANDING:
                return body.mode != AIRBORNE or body.swimming or body.events & SPRUNG != 0
            floor = self.terrain.floor(body.x - 5, body.x + 4, body.y + 8)
            ahead = body.x + (12 if body.vx > 0 else -12)
            skidding = self.aloft and abs(body.vx) > UNIT and not self.terrain.floor(ahead, ahead, body.y + 8)
            if not skidding and not (self.style == SHOVE and self._blocks_are_falling()):
                break
            if not self.press(DOWN if floor & SLIPPERY else 0):
                return False
        return True

    def _blocks_are_falling(self) -> bool:
        for box in self.terrain.boxes:
            if not self.terrain.blocked(box.x, box.y + 16, box.x + 15, box.y + 16):
                return True
        return False

    def _choose(self) -> int:
        body, style = self.body, self.style
        if body.at_exit(self.terrain):
            return UP
        if style in (CRAWL, SHOVE):
            return (RIGHT if self.x > self.start_x else LEFT) | (DOWN if style == CRAWL else 0)
        if style == STEP and not self.aloft and body.mode != AIRBORNE:
            return self._step_on()
        buttons = self._steer(self._aim())
        if body.mode == AIRBORNE:
            return buttons | self._in_the_air()
        if style == DROP:
            return self._let_go(buttons)
        return buttons if style == WAIT else self._take_off(buttons)

    def _aim(self) -> int:
        body = self.body
        if self.style == DROP and body.y < self.start_y + 4:
            return self.hole_x
        if self.style == RISE and (not self.aloft or body.vy < -2 * UNIT):
            return self.start_x
        if self.spot & (LEDGE_LEFT | LEDGE_RIGHT) and body.y > self.y - 24:
            return self.x + (24 if self.spot == LEDGE_RIGHT else -24)
        return self.x

    def _steer(self, aim: int) -> int:
        """Press towards a point, allowing for how far he will coast."""
        body = self.body
        miss = aim - body.x - body.vx * (5 if body.mode == AIRBORNE else 3) // (2 * UNIT)
        return RIGHT if miss > 2 else LEFT if miss < -2 else 0

    def _step_on(self) -> int:
        body = self.body
        if self.x == self.start_x and (self.y != body.y or body.mode == CLIMBING):
            if body.mode == STANDING and abs(body.x - self.x) > 4:
                return self._steer(self.x)
            return DOWN if self.y > self.start_y else UP
        way = 1 if self.x > body.x else -1
        beyond = self.terrain.floor(self.x + way * 16, self.x + way * 16, body.y + 8)
        return (RIGHT if way > 0 else LEFT) | (RUN if beyond and not beyond & SLIPPERY else 0)

    def _let_go(self, buttons: int) -> int:
        body = self.body
        jump = 0 if body.held & JUMP else JUMP
        if body.mode == HANGING:
            return DOWN | jump
        if body.mode == CLIMBING:
            return buttons | jump if buttons else DOWN
        return buttons or DOWN

    def _take_off(self, buttons: int) -> int:
        body = self.body
        way = 1 if buttons & RIGHT else -1 if buttons & LEFT else 0
        gait = RUN if self.style == LEAP or self.style == VAULT else 0
        if body.held & JUMP:
            return buttons | gait
        if body.mode == HANGING:
            # Away from the wall, a jump only lets go, so he leaps with no direction held.
            return (buttons if way == body.facing else 0) | gait | JUMP
        if body.mode == STANDING and self.style != VAULT and self._must_line_up():
            return self._steer(self.start_x) or (0 if body.vx else RIGHT if body.x < self.start_x else LEFT)
        if body.mode == CLIMBING and self.y < body.y - 20 and body.y & 15 and body.y > self.start_y - 16:
            return UP
        if self.style == VAULT and body.mode == STANDING and way:
            ahead = body.x + way * 6
            floor = self.terrain.floor(ahead - 5, ahead + 4, body.y + 8)
            if floor and body.fits(self.terrain, ahead, body.y):
                return buttons | gait
        elif gait and way and body.lean * way < 2 and body.vx * way <= 0:
            return buttons | gait
        return buttons | gait | JUMP

    def _must_line_up(self) -> bool:
        """Whether to find the middle of his cell first: to clear a ceiling, or to go straight up."""
        body = self.body
        if self.style == RISE and (abs(body.vx) > UNIT or abs(body.x - self.start_x) > 3):
            return True
        above = body.y - 16
        return not body.fits(self.terrain, body.x, above) and body.fits(self.terrain, self.start_x, above)

    def _in_the_air(self) -> int:
        body = self.body
        here = self.terrain.at(body.x >> 4, body.y >> 4)
        at_or_over = body.x >> 4 == self.x >> 4 and body.y >> 4 <= self.y >> 4
        if self.spot == RUNG and at_or_over and here & CLIMBABLE:
            return UP | (JUMP if body.vy < 0 and body.held & JUMP else 0)
        if (body.swimming or here & STICKY) and body.y > self.y:
            hurry = self.spot != WATER or body.vy > -UNIT
            return JUMP if hurry and not body.held & JUMP else 0
        return JUMP if body.vy < 0 and body.held & JUMP and self.style != DROP else 0
