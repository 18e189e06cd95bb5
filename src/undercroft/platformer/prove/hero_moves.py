"""Any `Hero`, as the upper bound sees him. It is made from the tables that his body moves by.

Vertically it is exact: the phase of his arc, how far he has fallen, his air jumps and his dash. Sideways he
has his top speed at once, either way. His dash may be of any length up to its own. If he is slow to turn, a
flight from a wall jump has phases of its own, which lead to the outlets that `WallJumps` checks.

A real speed has a fraction, and a phase has whole pixels. So a flight's phases share out the fraction, and a
model that follows him is never more than `LAG` pixels from him. `ContactMasks` makes up for that.
"""

from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from itertools import accumulate
from typing import Final, NamedTuple

from undercroft.platformer.motion import HALF_PIXEL, UNIT
from undercroft.platformer.physics import CLIMB_SPEED, PULL_SPEED, SINK_SPEED, SPIKE_DROP, Physics
from undercroft.platformer.prove.carry import Carry
from undercroft.platformer.prove.phases import Event, Link, Moves, Outlet, Phase, Start, Where
from undercroft.platformer.prove.shifts import FASTEST_DOWN

LAG: Final = 1
#: A dash is cut into phases of this many pixels, too short to take him through a cell.
DASH_PART: Final = 12


class _Track(IntEnum):
    SET_DOWN = -1
    PULL_UP = 0
    PULL_IN = 1
    OFF_RUNG = 2
    OFF_WATER = 3
    OFF_LOOSE = 4
    #: A step of a rise in a sticky cell.
    TEAR_FREE = 5
    DASH = 6
    #: The start of a fall from a floor, while he may still jump.
    EDGE = 7
    #: A fall whose first step was a slow one, out of water or a sticky cell. Neither ends coyote time.
    SUNK = 8
    ARC = 9


class _State(NamedTuple):
    """The name of a phase."""

    air_jumps_made: int = 0
    dashed: bool = False
    track: _Track = _Track.ARC
    step: int = 0
    #: The way that a wall jump sent him, if his flight is from one and is in doubt for that.
    sent: int = 0


def top_speed(physics: Physics) -> int:
    """In whole pixels a step, dashes aside."""
    return -(-max(physics.speed, physics.air_speed) // UNIT)


def best_air_speed(physics: Physics) -> int:
    """A stop takes a step and puts him in the middle of his pixel, so one who is very slow gains by it."""
    speed = physics.air_speed
    steps = -(-HALF_PIXEL // speed)
    return max(speed, -(-(HALF_PIXEL + steps * speed) // (steps + 1)))


@lru_cache(maxsize=16)
def hero_moves(physics: Physics, springs: bool, carried: bool, deepest: int) -> Moves:
    """`carried` heeds his speed after a wall jump, at a cost. No fall is longer than `deepest` pixels."""
    model = _HeroModel(physics, springs, carried, deepest)
    return Moves(model.starts(), model.phase, Carry(physics, deepest) if carried else None)


class _HeroModel:
    def __init__(self, physics: Physics, springs: bool, carried: bool, deepest: int) -> None:
        self._physics, self._springs, self._carried = physics, springs, carried
        falls = list(physics.arc[physics.apex :])
        counted = falls[0] + max(SPIKE_DROP, physics.safe_fall if physics.safe_fall < deepest else 0)
        extra = max(0, counted - sum(falls[:-1])) // falls[-1] + 1
        falls += falls[-1:] * max(extra, physics.coyote_steps + 1 - len(falls))
        #: His arc, continued until nothing depends on how long he has fallen, and the fall before each phase.
        self._arc = [*physics.arc[: physics.apex], *falls]
        self._fallen = [0] * physics.apex + [0, *accumulate(falls)]

    def starts(self) -> dict[Start, list[_State]]:
        physics = self._physics
        fall, edge = _State(step=physics.apex), _State(track=_Track.EDGE, step=physics.apex)
        dash = [_State(dashed=True, track=_Track.DASH)] if physics.dash else []
        loose = [_State(track=_Track.OFF_LOOSE), _State(track=_Track.OFF_LOOSE, step=1)]
        return {
            Start.MID_AIR: [_State(track=_Track.SET_DOWN)],
            Start.REST: [_State(step=physics.jump), fall, *dash],
            Start.FLOOR: [edge],
            Start.SPRING: [_State(step=physics.spring)] if self._springs else [],
            Start.LEDGE: [_State(track=_Track.PULL_UP)],
            Start.RUNG: [_State(track=_Track.OFF_RUNG)],
            Start.WATER: [_State(track=_Track.OFF_WATER), _State(track=_Track.OFF_WATER, step=1)],
            Start.LOOSE: [*loose, _State(track=_Track.TEAR_FREE)],
        }

    def phase(self, state: _State) -> Phase:
        physics, track = self._physics, state.track
        if track >= _Track.EDGE:
            return self._flight(state)
        if track == _Track.DASH:
            return self._dash(state)
        if track == _Track.SET_DOWN:
            return self._let_go(0, 0, 0)
        if track == _Track.PULL_UP:
            pull_in = Link(_State(track=_Track.PULL_IN), Where.FITS, -physics.height, 0)
            return Phase(0, 0, [pull_in])
        if track == _Track.PULL_IN:
            return self._let_go(PULL_SPEED, 0, 0)
        if track == _Track.OFF_RUNG:
            return self._let_go(CLIMB_SPEED, -CLIMB_SPEED, CLIMB_SPEED)
        if state.step:
            most = SINK_SPEED if track == _Track.OFF_WATER else FASTEST_DOWN
            left, right, links, _ = self._let_go(top_speed(physics), 0, most)
            sunk = [_State(track=_Track.SUNK, step=physics.apex + 1)]
            sunk += [_State(step=physics.jump)] if physics.coyote_steps else []
            return Phase(left, right, [*links, *(Link(then, Where.FLYING, 0, SINK_SPEED) for then in sunk)])
        # What slows him may let him go at any phase of a rise.
        first = physics.spring if self._springs and track != _Track.OFF_WATER else physics.jump
        rise = [_State(step=step) for step in range(first, physics.apex)]
        if track == _Track.TEAR_FREE:
            left, right, links, _ = self._let_go(1, -1, 0)
            return Phase(left, right, [*links, *(Link(then, Where.ALIVE, -1, 0) for then in rise)])
        return Phase(0, 0, [Link(then, Where.FITS, 0, 0) for then in rise])

    def _let_go(self, across: int, least: int, most: int) -> Phase:
        """The last step of a hold."""
        fall = _State(step=self._physics.apex)
        links = [Link(None, Where.CAUGHT, least, most), Link(None, Where.LANDING, least, most)]
        return Phase(-across, across, [*links, *self._choices(fall, Where.FLYING, least, most)])

    def _dash(self, state: _State) -> Phase:
        left = self._physics.dash - state.step * DASH_PART
        links = [Link(None, Where.CAUGHT, 0, 0), Link(None, Where.LANDING, 0, 0)]
        if left > DASH_PART:
            links.append(Link(state._replace(step=state.step + 1), Where.FITS, 0, 0))
        else:
            links += self._choices(
                state._replace(track=_Track.ARC, step=self._physics.apex), Where.FLYING, 0, 0
            )
        return Phase(-min(left, DASH_PART), min(left, DASH_PART), links)

    def _flight(self, state: _State) -> Phase:
        physics, step = self._physics, state.step
        down, fallen = self._arc[step], self._fallen[step]
        if state.track == _Track.SUNK:
            fallen -= self._arc[physics.apex]
        spiked = fallen + down > SPIKE_DROP
        # Water ends a flight, as it lets him do all that the flight could, unless that is from a spring.
        flying = Where.FLYING_UNSPIKED if spiked else Where.ALIVE if step < physics.jump else Where.FLYING
        in_grace = state.track != _Track.ARC and step - physics.apex < physics.coyote_steps
        track = state.track if in_grace or state.track == _Track.SUNK else _Track.ARC
        then = state._replace(track=track, step=min(step + 1, len(self._arc) - 1))
        # Jump must be let go before it is pressed again. Only a press takes him to this phase off a wall.
        may_jump = not (state.sent and step == physics.jump)
        rest = Outlet(Event.RESTS, state.sent) if state.sent else None
        links = [
            Link(rest, Where.CAUGHT, min(down, 0), max(down, 0)),
            *self._choices(then, flying, down, down, may_jump),
        ]
        if state.sent:
            links.append(Link(Outlet(Event.PASSES, state.sent), Where.FITS, min(down, 0), max(down, 0)))
        if in_grace:
            links.append(Link(_State(step=physics.jump), flying, down, down))
        if step < physics.apex:
            fall = then._replace(step=physics.apex)
            links += self._choices(fall, Where.UNDER_CEILING, down, 0, may_jump)
            if physics.variable_jump:
                links.append(Link(fall, flying, down, down))
        elif fallen <= physics.safe_fall:
            safe, gentle = min(down, physics.safe_fall - fallen), SPIKE_DROP - fallen
            links.append(Link(rest, Where.LANDING, 0, min(safe, gentle)))
            links.append(Link(rest, Where.LANDING_UNSPIKED, max(0, gentle + 1), safe))
        kept = dict.fromkeys(link for link in links if link.least <= link.most)
        across = self._across(state)
        return Phase(-across, across, list(kept), in_doubt=state.sent != 0)

    def _choices(
        self, state: _State, where: Where, least: int, most: int, may_jump: bool = True
    ) -> Iterator[Link]:
        """All that he can do next in the air: go on in this state, jump or dash."""
        physics, made, dashed = self._physics, state.air_jumps_made, state.dashed
        yield Link(state, where, least, most)
        if may_jump and made < physics.air_jumps:
            jump = state._replace(air_jumps_made=made + 1, track=_Track.ARC, step=physics.jump)
            yield Link(jump, where, least, most)
        if physics.dash and not dashed:
            dash = _State(made, True, _Track.DASH)
            outlet = Outlet(Event.DASHES, state.sent, made, then=dash)
            yield Link(outlet if state.sent else dash, where, least, most)
        if may_jump and physics.wall_jump:
            jump = _State(made, dashed, step=physics.jump)
            for wall, away in ((Where.WALL_TO_LEFT, 1), (Where.WALL_TO_RIGHT, -1)):
                outlet = Outlet(
                    Event.JUMPS_OFF_WALL, state.sent, made, dashed, jump._replace(sent=away), away
                )
                yield Link(outlet if self._carried else jump, wall, least, most)

    def _across(self, state: _State) -> int:
        """Over the first steps of a rise or a fall these add up to no less than he could move."""
        physics, step = self._physics, state.step
        speed = best_air_speed(physics)
        done = step - max(start for start in (physics.spring, physics.jump, physics.apex) if start <= step)
        if step == len(self._arc) - 1 or (state.track == _Track.EDGE and not done):
            return top_speed(physics)
        return done * -speed // UNIT - (done + 1) * -speed // UNIT
