"""What steers the search in one game: where the hero stands, and a move to try from there.

A move is a few long holds of buttons, drawn at random and aimed along the field. It reads nothing of the game
but his position, so it suits any physics. Most moves fail, and the search keeps the rest.
"""

from collections.abc import Hashable, Iterator
from typing import Final, NamedTuple

from msgspec import Struct

from undercroft.core.rng import Rng
from undercroft.model.game import Game
from undercroft.model.hero import Hero
from undercroft.platformer.buttons import DASH, DOWN, JUMP, LEFT, RIGHT, UP
from undercroft.platformer.flags import CLIMBABLE, DEADLY, LIQUID, PLATFORM, SOLID, STICKY
from undercroft.platformer.prove.live.field import DistanceField

#: A position is rounded, once, to this many parts of a tile.
PARTS: Final = 256

Move = Iterator[int]


class Controls(NamedTuple):
    """What a guide is told of how the hero handles."""

    #: In steps: about how long he takes to cross a tile, and how long a full jump lasts.
    beat: int
    airtime: int
    #: Buttons that he mostly holds, such as one to run.
    gait: int = 0
    #: Those that he can press in turn to go further in one jump.
    air_moves: tuple[int, ...] = ()
    #: Others that are worth a press now and then.
    extras: tuple[int, ...] = ()


class Flight(Struct):
    """How he is to go through the air. Times are in steps from its start."""

    #: The x that he steers for, and the buttons that he holds throughout.
    aim: int
    gait: int
    #: How long he holds jump.
    jump: int
    #: How long before he steers, and what he holds until then.
    delay: int = 0
    swerve: int = 0
    #: How long before the aim he pushes the other way, to stop. With 0 he only lets go.
    braking: int = 0
    #: Further buttons, by when they go down.
    presses: dict[int, int] = {}


def air_moves_of(hero: Hero) -> tuple[int, ...]:
    return (JUMP,) * hero.air_jumps + (DASH,) * (hero.dash > 0)


class Guide:
    """A game's own guide may know more: when he is at rest, what else is progress, and further moves."""

    def __init__(self, game: Game, field: DistanceField, controls: Controls) -> None:
        self.game, self.field = game, field
        self.beat, self.airtime, self.gait, self.air_moves, self.extras = controls
        self.longest_flight = max(24 * self.beat, 4 * self.airtime)
        #: Where he is, and how far right the last step took him, in parts of a tile.
        self.x = self.y = self.speed = 0
        #: For how many steps his height has not changed, and the buttons of the last step.
        self.level_steps = self.held = 0

    # Looking

    def look(self) -> None:
        """Take in where he is, after a step."""
        across, down = self.game.position
        y = round(down * PARTS)
        self.level_steps = self.level_steps + 1 if y == self.y else 0
        x = round(across * PARTS)
        self.x, self.y, self.speed = x, y, x - self.x

    def resume(self, held: int, resting: bool) -> None:
        """Take in a state that the game has been put back to."""
        self.look()
        self.held, self.speed, self.level_steps = held, 0, self.beat if resting else 0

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
        field, cell = self.field, self.cell()
        if self.is_resting() and not field.is_hold(cell):
            # On a brink his centre is over the gap, but he has yet to make the jump.
            behind = field.beside(cell, -1 if self.x % PARTS < PARTS // 2 else 1)
            if behind >= 0 and field.is_hold(behind) and field.distance[cell]:
                return field.distance[behind]
        return field.distance[cell]

    def place(self) -> Hashable:
        """What is shared by states so alike that they should share their tries."""
        return self.cell()

    def is_worth_saving(self) -> bool:
        return True

    # Moving

    def move(self, rng: Rng, tries: int) -> Move:
        """The buttons for each step of a move. The more `tries` have been made here, the wilder it is."""
        if not self.is_resting():
            return self._leap(rng, self._aim(rng, tries), self._gait(rng, tries), tries)
        if tries == 0 or rng.one_in(8):
            return self._follow(rng, tries)
        if tries > 12 and rng.one_in(16):
            # What bars the way may move off, or a lift may come.
            return self._hold(0, rng.between(8, 48) * self.beat)
        if rng.chance(min(tries, 12), 40):
            return self._wander(rng)
        return self._leap(rng, self._aim(rng, tries), self._gait(rng, tries), tries)

    def _gait(self, rng: Rng, tries: int) -> int:
        return 0 if tries > 1 and rng.one_in(4) else self.gait

    def _aim(self, rng: Rng, tries: int) -> int:
        """An x to make for: mostly that of a hold further along the way."""
        if tries > 2 and rng.one_in(5):
            return self.x + rng.between(-6 * PARTS, 6 * PARTS)
        field, cell = self.field, self.cell()
        for _ in range(rng.between(2, 6)):
            cell, before = field.landing[cell], cell
            if cell != field.onward[before] and not rng.one_in(4):
                break
        return self._x_of(cell) + (rng.between(-PARTS, PARTS) if tries > 1 and rng.one_in(2) else 0)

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
                yield from self._fly(Flight(self._aim(rng, tries), gait, 0))
                return
            buttons = 0 if self._must_jump(cell) else self._towards(cell, target, buttons)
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

    def _must_jump(self, cell: int) -> bool:
        """Whether the next hold is too far across, for how far down it is, to be fallen to."""
        field = self.field
        landing = field.landing[cell]
        down = landing // field.width - cell // field.width
        return landing != field.onward[cell] and abs(field.across(cell, landing)) > max(1, 1 + down // 2)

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
        beat, side = self.beat, 1 if self._offset(aim) > 0 else -1
        way, back = (RIGHT, LEFT) if side > 0 else (LEFT, RIGHT)
        if self.is_resting():
            if tries > 2 and rng.one_in(4):
                yield from self._run_to_brink(rng, -side, back | gait, rng.between(1, 3 * beat), -PARTS)
            if tries and rng.one_in(3):
                yield from self._hold(way | gait, rng.between(1, beat * rng.between(1, 2)))
            elif abs(self._offset(aim)) > 2 * PARTS and not (tries and rng.one_in(3)):
                yield from self._run_to_brink(rng, side, way | gait, 8 * beat, 0)
        jump = rng.between(1, self.airtime // 2 + 1) if tries > 1 and rng.one_in(5) else self.longest_flight
        if tries > 1 and rng.one_in(3 if not self.is_resting() else 10):
            jump = 0
        elif self.held & JUMP:
            yield self.held & ~JUMP
        flight = Flight(aim, gait, jump)
        if tries and rng.one_in(4):
            flight.delay, flight.swerve = (
                rng.between(1, self.airtime // 2 + 1),
                back if tries > 2 and rng.one_in(3) else 0,
            )
        if tries and rng.one_in(2):
            flight.braking = rng.between(1, 2 * beat)
        far = abs(self._offset(aim)) > 3 * PARTS
        if self.air_moves and (far or tries) and not rng.one_in(4):
            at = 0
            for button in self.air_moves:
                at += rng.between(self.airtime // 3, self.airtime * 9 // 8)
                flight.presses[at] = button
        elif tries > 1 and rng.one_in(3):
            flight.presses[rng.between(0, self.airtime)] = rng.pick((UP, JUMP, *self.extras))
        yield from self._fly(flight)

    def _run_to_brink(self, rng: Rng, side: int, buttons: int, steps: int, past: int) -> Move:
        """Run for up to `steps`, until he is about `past` the end of the floor, if that is near."""
        field, cell, columns = self.field, self.cell(), 0
        while columns < 5 and (cell := field.beside(cell, side)) >= 0 and field.is_hold(cell):
            columns += 1
        if columns == 5 and not past:
            return
        brink = (self.x // PARTS + side * columns + (side > 0)) * PARTS
        if cell >= 0 and field.flags[cell] & DEADLY:
            past -= PARTS
        brink += side * (past + rng.between(-PARTS // 2, PARTS // 2))
        for step in range(steps):
            if self._offset(brink) * side <= abs(self.speed) or not self.is_resting():
                return
            yield buttons
            if not self.speed and step > self.beat:
                return

    def _fly(self, flight: Flight) -> Move:
        field, beat = self.field, self.beat
        side = 1 if self._offset(flight.aim) > 0 else -1
        way, back = (RIGHT, LEFT) if side > 0 else (LEFT, RIGHT)
        left_rest, extra = not self.is_resting(), 0
        for step in range(self.longest_flight):
            near = self._offset(flight.aim) * side < PARTS // 2 + self.speed * side * flight.braking
            if way == back:
                way = back if self.speed * side > 0 else 0
            elif way and near and (left_rest or flight.jump):
                way = back if flight.braking and self.speed * side > 0 else 0
            buttons = flight.gait | extra | (way if step >= flight.delay else flight.swerve)
            buttons |= JUMP if step < flight.jump else 0
            if step in flight.presses:
                # It goes up for a step, in case it was down.
                extra |= flight.presses[step]
                buttons &= ~flight.presses[step]
            cell = self.cell()
            if field.flags[cell] & (LIQUID | STICKY) and flight.jump and field.landing[cell] <= cell + 2:
                buttons = buttons & ~JUMP | (0 if step // beat % 2 else JUMP)
            elif not way and field.flags[cell] & CLIMBABLE and field.onward[cell] < cell:
                buttons |= UP
            height = self.y
            yield buttons
            # In some games he jumps again as he lands, unless it is let go.
            if left_rest and self.y > height and step > 2 * beat and self._is_landing():
                flight.jump, extra = 0, extra & ~JUMP
            if not self.is_resting():
                left_rest = True
            elif left_rest or step > 2 * beat:
                return

    def _is_landing(self) -> bool:
        field, cell = self.field, self.cell()
        below = min(cell + field.width, len(field.flags) - 1)
        return not field.flags[cell] & (LIQUID | STICKY) and (field.is_hold(cell) or field.is_hold(below))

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
        for _ in range(self.longest_flight):
            if self.is_resting():
                return
            yield buttons
