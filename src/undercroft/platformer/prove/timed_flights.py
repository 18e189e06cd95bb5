"""Every timing of a `Hero`'s jumps and dash, in a flight for which he holds one direction.

The longest and highest flights hang on single steps, which the controller's rules of thumb miss and
improvising merges. With the direction given, few enough states are left to try them all: of two that differ
only in height, the higher is kept.
"""

from heapq import heappop, heappush

from undercroft.model.parts import TILE
from undercroft.platformer.body import Body
from undercroft.platformer.buttons import DASH, JUMP, LEFT, RIGHT
from undercroft.platformer.events import JUMPED, SPRUNG
from undercroft.platformer.hero_body import HeroBody
from undercroft.platformer.motion import AIRBORNE, STANDING, UNIT
from undercroft.platformer.prove.guide import WIDEST_SPAN
from undercroft.platformer.prove.hero_controller import HeroController
from undercroft.platformer.terrain import Terrain

#: In steps: the longest that he backs away for a run-up, or takes to stop.
LONGEST_RUN = 400
#: In pixels: the farthest that he backs away.
FARTHEST_BACK = WIDEST_SPAN * TILE
#: For packing into one number: more than any speed, phase since a jump, x, `leg` and result of `_spent`.
SPEEDS, PHASES, PLACES, LEGS, SPENDINGS = 1 << 14, 1 << 10, 1 << 20, 1 << 12, 32
#: An entry of the trail has the buttons in this many bits, below the number of the entry before it.
BUTTON_BITS = 12


class Moment:
    """A state of a flight."""

    body: HeroBody
    #: Its entry in the trail, and the number that it shares with those that differ only in height.
    entry: int
    likeness: int
    #: 0 if he took off at full speed or from the end of his run. The others are tried after those.
    rank: int
    #: His wall jumps since he last spent an air jump or his dash.
    leg: int


class TimedFlights:
    """From the floor that a body stands on, towards `way`. It keeps at most one state for each step."""

    def __init__(self, controller: HeroController, terrain: Terrain, body: Body, way: int) -> None:
        self.controller, self.terrain, self.way = controller, terrain, way
        self.hero, self.figures = self.controller.hero, self.controller.figures
        self.ahead = RIGHT if way > 0 else LEFT
        #: An entry for each step that was kept, from which the buttons of a flight are read back.
        self.trail = [0]
        #: By likeness: the least y that he has had.
        self.highest: dict[int, int] = {}
        #: The moments to go on from, by their turn; and those turns, as a heap.
        self.waiting: dict[int, list[Moment]] = {}
        self.turns: list[int] = []
        #: The spots at which flights have ended, and the entries of those that are yet to be reported.
        self.ends: set[tuple[int, int, int]] = set()
        self.found: list[int] = []
        self.controller.take_over(body, terrain)
        self._run_up(self._back_away())

    def next_landing(self, end: int) -> list[int]:
        """The buttons of a flight to another spot. None are left once the controller's effort is `end`."""
        while self.turns and not self.found and self.controller.effort < end:
            for moment in self.waiting.pop(heappop(self.turns)):
                if moment.body.y == self.highest[moment.likeness]:
                    self._go_on(moment)
        inputs, entry = [], self.found.pop() if self.found else 0
        while entry:
            link = self.trail[entry]
            inputs.append(link & (1 << BUTTON_BITS) - 1)
            entry = link >> BUTTON_BITS
        return inputs[::-1]

    def _back_away(self) -> int:
        """As far as he can still stop on this floor. Returns the entry at which he has stopped."""
        hero, entry = self.hero, 0
        start, back = hero.x, (LEFT | RIGHT) ^ self.ahead
        for _ in range(LONGEST_RUN):
            before = hero.copy()
            # A wall stops him for good. As he turns round, he may stand still for a step.
            moved = self._walks(back) and (hero.x != before.x or hero.vx != 0 or before.vx * self.way > 0)
            after = hero.copy()
            if not moved or not self._stops() or abs(hero.x - start) > FARTHEST_BACK:
                self.controller.take_over(before, self.terrain)
                break
            self.controller.take_over(after, self.terrain)
            entry = self._note(entry, back)
        for _ in range(self._stops() - 1):
            entry = self._note(entry, 0)
        return entry

    def _stops(self) -> int:
        """One more than the steps in which he comes to rest, or 0 if he slides off the floor."""
        for steps in range(LONGEST_RUN):
            if not self.hero.vx:
                return steps + 1
            if not self._walks(0):
                break
        return 0

    def _walks(self, buttons: int) -> bool:
        return self._press(buttons) and self.hero.mode == STANDING

    def _press(self, buttons: int) -> bool:
        """Whether he is unharmed, and the ground is as it was."""
        return self.controller.press(buttons) and self.controller.terrain.revision == self.terrain.revision

    def _run_up(self, entry: int) -> None:
        """He may jump or dash in any step of his run, or run off the edge."""
        hero = self.hero
        if hero.mode != STANDING or hero.harm:
            return
        for _ in range(2 * LONGEST_RUN):
            moment = self._moment(entry, 0, 0)
            goes_on = self._walks(self.ahead) and (hero.vx != 0 or hero.x != moment.body.x)
            after = hero.copy()
            moment.rank = goes_on and abs(moment.body.vx) < self.figures.speed
            self._try(moment, JUMP)
            if moment.body.can_dash:
                self._try(moment, DASH)
            if not goes_on:
                if after.mode != STANDING:
                    self._try(moment, 0)
                return
            self.controller.take_over(after, self.terrain)
            entry = self._note(entry, self.ahead)

    def _go_on(self, moment: Moment) -> None:
        body, figures = moment.body, self.figures
        holding = body.can_cut and body.phase < figures.apex - 1
        self._try(moment, JUMP if holding else 0)
        # To end a rise in its first half would waste it.
        if body.dash_left or 2 * body.phase < figures.jump + figures.apex:
            return
        if body.can_dash:
            self._try(moment, DASH)
        if holding:
            if body.jumps_left:
                self._try(moment, 0)
        elif not body.held & JUMP and (body.jumps_left or body.coyote or self._is_at_wall(body)):
            self._try(moment, JUMP)

    def _is_at_wall(self, body: HeroBody) -> bool:
        terrain = self.terrain
        return self.figures.wall_jump and (body.wall_beside(terrain, 1) or body.wall_beside(terrain, -1))

    def _try(self, parent: Moment, buttons: int) -> None:
        hero, controller = self.hero, self.controller
        controller.take_over(parent.body, self.terrain)
        if not self._press(buttons | self.ahead):
            return
        if hero.mode != AIRBORNE or hero.swimming or hero.events & SPRUNG:
            end = controller.footing_x() >> 4, controller.legs_y() >> 4, hero.mode
            if end not in self.ends:
                self.ends.add(end)
                self.found.append(self._note(parent.entry, buttons | self.ahead))
            return
        likeness = self._likeness()
        known = self.highest.get(likeness)
        if known is not None and known <= hero.y:
            return
        self.highest[likeness] = hero.y
        leg = parent.leg + (hero.events & JUMPED != 0) if self._spent(hero) == self._spent(parent.body) else 0
        moment = self._moment(self._note(parent.entry, buttons | self.ahead), parent.rank, min(leg, LEGS - 1))
        moment.likeness = likeness
        self._queue(moment)

    def _queue(self, moment: Moment) -> None:
        """All that can lead to a state has its turn before it, so that few are bettered after their own."""
        body = moment.body
        turn = moment.rank * SPENDINGS + self._spent(body)
        turn = (turn * LEGS + moment.leg) * SPEEDS + body.vx * self.way + SPEEDS // 2
        turn = turn * PLACES + (body.x if body.vx > 0 else PLACES - 1 - body.x)
        if turn not in self.waiting:
            self.waiting[turn] = []
            heappush(self.turns, turn)
        self.waiting[turn].append(moment)

    def _spent(self, body: HeroBody) -> int:
        """A number that grows with each air jump, and with his dash."""
        return 2 * (self.figures.air_jumps - body.jumps_left) + (not body.can_dash)

    def _likeness(self) -> int:
        hero, figures = self.hero, self.figures
        # A step at full speed must always take him to another place.
        key = (hero.x * UNIT + hero.rest_x) // min(UNIT, figures.air_speed)
        key = (key * SPEEDS + hero.vx + SPEEDS // 2) * PHASES
        key += PHASES - 1 - hero.dash_left if hero.dash_left else hero.phase - figures.jump
        return ((key * SPENDINGS + self._spent(hero)) * 2 + (hero.coyote > 0)) * 2 + (hero.held & JUMP != 0)

    def _moment(self, entry: int, rank: int, leg: int) -> Moment:
        moment = Moment.__new__(Moment)
        body = self.hero.copy()
        assert isinstance(body, HeroBody)
        moment.body, moment.entry, moment.rank, moment.leg = body, entry, rank, leg
        return moment

    def _note(self, before: int, buttons: int) -> int:
        self.trail.append(before << BUTTON_BITS | buttons)
        return len(self.trail) - 1
