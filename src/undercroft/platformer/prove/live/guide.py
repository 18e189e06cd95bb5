"""What steers the search in one game: where the hero stands, and a move to try from there.

A move is a few long holds of buttons, drawn at random and aimed along the field. It reads nothing of the game
but his position, so it suits any physics. Most moves fail, and the search keeps the rest.
"""

from collections.abc import Hashable, Iterator
from typing import Final

from undercroft.core.rng import Rng
from undercroft.model.game import Game
from undercroft.platformer.buttons import DOWN, JUMP, LEFT, RIGHT, UP
from undercroft.platformer.flags import CLIMBABLE, LIQUID, PLATFORM, SOLID, STICKY
from undercroft.platformer.prove.live.field import DistanceField

#: A position is rounded, once, to this many parts of a tile.
PARTS: Final = 256
#: In beats: the longest that he is followed through the air.
LONGEST_FLIGHT: Final = 24

Move = Iterator[int]


class Guide:
    """A game's own guide may know more: when he is at rest, what else counts as progress, and further moves.

    Args:
        beat: About how many steps he takes to cross a tile. It is the unit of time in every move.
        gait: Buttons that he mostly holds, such as one to run.
        extras: Buttons that are worth a press now and then.
    """

    def __init__(
        self, game: Game, field: DistanceField, beat: int, gait: int = 0, extras: tuple[int, ...] = ()
    ) -> None:
        self.game, self.field, self.beat, self.gait, self.extras = game, field, beat, gait, extras
        self.x = self.y = 0
        #: For how many steps his height has not changed, and the buttons of the last step.
        self.level_steps = self.held = 0

    # Looking

    def look(self) -> None:
        """Take in where he is, after a step."""
        across, down = self.game.position
        y = round(down * PARTS)
        self.level_steps = self.level_steps + 1 if y == self.y else 0
        self.x, self.y = round(across * PARTS), y

    def resume(self, held: int, resting: bool) -> None:
        """Take in a state that the game has been put back to."""
        self.look()
        self.held, self.level_steps = held, self.beat if resting else 0

    def is_resting(self) -> bool:
        """Whether something holds him up. Only then is he known not to be falling to his death."""
        return self.level_steps > self.beat // 2

    def cell(self) -> int:
        field = self.field
        cell = field.index(self.x // PARTS, self.y // PARTS)
        # On a slope, his centre may be in a cell that counts as solid.
        return cell - field.width if field.flags[cell] & SOLID and cell >= field.width else cell

    def distance(self) -> int:
        """About how much is left to do, in the units of the field."""
        return self.field.distance[self.cell()]

    def place(self) -> Hashable:
        """What is shared by states so alike that they should share their tries."""
        return self.cell()

    # Moving

    def move(self, rng: Rng, tries: int) -> Move:
        """The buttons for each step of a move. The more `tries` have been made here, the wilder it is."""
        if not self.is_resting():
            return self._leap(rng, self._aim(rng, tries), self._gait(rng, tries), tries)
        if tries == 0 or rng.one_in(8):
            return self._follow(rng, tries)
        if rng.chance(min(tries, 12), 40):
            return self._wander(rng)
        return self._leap(rng, self._aim(rng, tries), self._gait(rng, tries), tries)

    def _gait(self, rng: Rng, tries: int) -> int:
        return 0 if tries > 1 and rng.one_in(4) else self.gait

    def _aim(self, rng: Rng, tries: int) -> int:
        """An x to make for: mostly that of a hold further along the way."""
        if tries > 2 and rng.one_in(4):
            return self.x + rng.between(-6 * PARTS, 6 * PARTS)
        field, cell = self.field, self.cell()
        target = field.ahead(cell, rng.between(2, 5 if tries < 2 else 9))
        for _ in range(8):
            if field.is_hold(target):
                break
            target = field.onward[target]
        return self._x_of(target) + (rng.between(-PARTS, PARTS) if tries > 1 else 0)

    def _x_of(self, target: int) -> int:
        return (self.x // PARTS + self.field.across(self.cell(), target)) * PARTS + PARTS // 2

    def _offset(self, aim: int) -> int:
        """How far right of him an x is."""
        if not self.field.wrap:
            return aim - self.x
        around = self.field.width * PARTS
        return (aim - self.x + around // 2) % around - around // 2

    def _follow(self, rng: Rng, tries: int) -> Move:
        """Walk or climb along the way, for as long as that gains ground."""
        field, gait = self.field, self._gait(rng, tries)
        best, idle, buttons = field.distance[self.cell()], 0, 0
        while idle < 4 * self.beat:
            cell, before = self.cell(), (self.x, self.y)
            target = field.onward[cell]
            climbing = (field.flags[cell] | field.flags[target]) & CLIMBABLE and not field.across(
                cell, target
            )
            if not (climbing or self.is_resting()) and buttons & (LEFT | RIGHT):
                yield from self._fly(self._aim(rng, tries), gait, 0, 0)
                return
            buttons = self._towards(cell, target, buttons)
            if not buttons:
                yield from self._leap(rng, self._aim(rng, tries), gait, tries)
                return
            yield buttons | gait
            distance = field.distance[self.cell()]
            idle = 0 if distance < best else idle + (1 if not climbing or before == (self.x, self.y) else 0)
            best = min(best, distance)
            if distance > best + 8:
                break
            idle += before == (self.x, self.y)
        yield from self._settle(gait)

    def _towards(self, cell: int, target: int, held: int) -> int:
        """The button that takes him on to the next cell, or none if only a jump would."""
        field = self.field
        across, here = field.across(cell, target), field.flags[cell]
        if across:
            if held & (UP | DOWN) and not self.is_resting() and self.y % PARTS > PARTS // 2:
                return held
            return RIGHT if across > 0 else LEFT
        off_centre = self.x % PARTS - PARTS // 2
        if target // field.width == cell // field.width:
            return UP if abs(off_centre) < PARTS // 4 else LEFT if off_centre > 0 else RIGHT
        if abs(off_centre) > PARTS // 4 and (target > cell or here & CLIMBABLE):
            return LEFT if off_centre > 0 else RIGHT
        if target < cell:
            return UP if here & CLIMBABLE else 0
        if field.flags[target] & (CLIMBABLE | PLATFORM | LIQUID):
            return DOWN
        return held or (LEFT if off_centre > 0 else RIGHT)

    def _leap(self, rng: Rng, aim: int, gait: int, tries: int) -> Move:
        """A run-up, a jump, and steering for the aim until he comes to rest."""
        beat, way = self.beat, RIGHT if self._offset(aim) > 0 else LEFT
        if self.is_resting():
            if tries > 3 and rng.one_in(5):
                yield from self._hold(way ^ (LEFT | RIGHT) | gait, rng.between(1, 3 * beat))
                yield from self._hold(way | gait, rng.between(beat, 3 * beat))
            if rng.chance(min(tries, 3), 5):
                yield from self._hold(way | gait, rng.between(1, beat * rng.between(1, 3)))
        jump = rng.between(1, 3 * beat) if tries > 1 and rng.one_in(4) else 6 * beat
        if tries > 1 and rng.one_in(3 if not self.is_resting() else 8):
            jump = 0
        elif self.held & JUMP:
            yield self.held & ~JUMP
        delay = rng.between(1, 3 * beat) if tries and rng.one_in(4) else 0
        extra = rng.pick((UP, JUMP, *self.extras)) if tries > 1 and rng.one_in(2) else 0
        yield from self._fly(aim, gait, jump, delay, extra, rng.below(6 * beat))

    def _fly(self, aim: int, gait: int, jump: int, delay: int, extra: int = 0, extra_at: int = 0) -> Move:
        """Hold jump for `jump` steps and steer after `delay`. `extra` goes down at the step `extra_at`."""
        field, beat = self.field, self.beat
        side = 1 if self._offset(aim) > 0 else -1
        way, left_rest = RIGHT if side > 0 else LEFT, not self.is_resting()
        for step in range(LONGEST_FLIGHT * beat):
            if way and self._offset(aim) * side < PARTS // 2 and (left_rest or jump):
                way = 0
            buttons = gait | (way if step >= delay else 0) | (JUMP if step < jump else 0)
            if extra and step >= extra_at:
                buttons = buttons & ~extra if step == extra_at else buttons | extra
            cell = self.cell()
            if field.flags[cell] & (LIQUID | STICKY) and jump and field.ahead(cell, 2) <= cell + 2:
                buttons = buttons & ~JUMP | (0 if step // beat % 2 else JUMP)
            elif not way and field.flags[cell] & CLIMBABLE and field.onward[cell] < cell:
                buttons |= UP
            yield buttons
            if not self.is_resting():
                left_rest = True
            elif left_rest or step > 2 * beat:
                return

    def _wander(self, rng: Rng) -> Move:
        """Hold some buttons for a while, whichever way that leads."""
        way = rng.pick((0, 0, LEFT, RIGHT))
        other = rng.pick((0, 0, 0, UP, DOWN, DOWN, DOWN | JUMP, *self.extras, *self.extras))
        gait = self.gait if rng.one_in(2) else 0
        if other & self.held:
            yield self.held & ~other
        yield from self._hold(way | other | gait, rng.between(1, self.beat << rng.between(1, 3)))
        yield from self._settle(gait | (way if rng.one_in(2) else 0))

    def _hold(self, buttons: int, steps: int) -> Move:
        for _ in range(steps):
            yield buttons

    def _settle(self, buttons: int) -> Move:
        for _ in range(LONGEST_FLIGHT * self.beat):
            if self.is_resting():
                return
            yield buttons
