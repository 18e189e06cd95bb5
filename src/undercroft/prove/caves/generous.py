"""A generous model of the player: he can do all that the real one can, so if he is stuck, both are.

The model works pixel by pixel, and forgets whatever would hold the real player back:

- Sideways he has no inertia: he moves up to 6 pixels either way on every step.
- Vertically he is in a `Phase`, which allows every distance that the real player could move on that step of
  any jump or fall. So a jump is 27 pixels high, not 24.
- He may take hold of any ledge, ladder, web or water that he passes, and leaves water at top speed.
- Whatever can move or break never blocks him, and always bears him, everywhere that it could ever be.

Lava, the open bottom, spikes and long falls still stop him. A set of x positions is the bits of an integer.
"""

from collections import defaultdict
from heapq import heappop, heappush
from typing import Final, NamedTuple

from undercroft.core.terrain import Terrain
from undercroft.prove.caves.holds import Holds

#: The most that he rises on each step of a jump, and of a launch at top speed.
JUMP_RISES: Final = (4, 4, 4, 4, 3, 3, 2, 2, 1)
SURGE_RISES: Final = (10, 9, 8, 7, 6, 5, 4, 3, 2, 1)
TOP_SPEED: Final = 10
SPRING_LIFT: Final = 16
#: Steps of falling that do no harm on a floor, and on spikes.
SAFE_FALL, SPIKE_FALL = 16, 4

#: A track, and a step along it. Earlier steps sort first, so that sets merge before they travel far.
Moment = tuple[int, str]


class Phase(NamedTuple):
    """What may happen in one step: how far he moves down, at least and at most, and what can come next."""

    least: int
    most: int
    then: tuple[Moment, ...]
    #: How long he has been falling, at least.
    fallen: int = 0


def _phases() -> dict[Moment, Phase]:
    phases = {(0, "spring"): Phase(-SPRING_LIFT, 0, ((0, "surge"),))}
    for step, rise in enumerate(JUMP_RISES):
        higher = ((step + 1, "jump"),) if step + 1 < len(JUMP_RISES) else ()
        phases[step, "jump"] = Phase(-rise, 0, (*higher, (1, "fall")))
    # Out of water, webs and moving things he may have any speed, so these two tracks may also go down.
    for track, rises in (("surge", SURGE_RISES), ("scramble", JUMP_RISES)):
        for step, rise in enumerate(rises):
            phases[step, track] = Phase(
                -rise, TOP_SPEED, ((step + 1, track) if step + 1 < len(rises) else (1, "plunge"),)
            )
    # A fall starts from rest; a rebound, from a ceiling; a plunge, at any speed.
    for track, head_start in (("fall", 0), ("rebound", 2), ("plunge", TOP_SPEED)):
        for step in range(1, SAFE_FALL + 2):
            then = (min(step + 1, SAFE_FALL + 1), track)
            phases[step, track] = Phase(
                min(step - 1, TOP_SPEED), min(step + head_start, TOP_SPEED), (then,), step
            )
    return phases


PHASES: Final = _phases()


def _sideways(xs: int) -> int:
    """Everything within 6 pixels. No wall is thin enough to be passed in one go."""
    xs |= xs << 1 | xs >> 1
    xs |= xs << 2 | xs >> 2
    return xs | xs << 3 | xs >> 3


class GenerousPlayer:
    """Everywhere that he can get to from a point, worked out on creation, or until he finds an exit."""

    def __init__(self, terrain: Terrain, x: int, y: int) -> None:
        self.holds = Holds(terrain)
        self.gets_out = False
        #: By y: the x positions at which he can be at rest, or in a web or water.
        self.rests: defaultdict[int, int] = defaultdict(int)
        self._known: defaultdict[tuple[Moment, int], int] = defaultdict(int)
        self._waiting: dict[tuple[Moment, int], int] = {}
        self._order: list[tuple[Moment, int]] = []
        self._rest(y, 1 << x & self.holds.fits[y])
        while self._order and not self.gets_out:
            moment, y = key = heappop(self._order)
            self._take_step(moment, y, self._waiting.pop(key))

    def _add(self, moment: Moment, y: int, xs: int) -> None:
        key = moment, y
        xs &= ~self._known[key]
        if xs:
            self._known[key] |= xs
            if key not in self._waiting:
                heappush(self._order, key)
            self._waiting[key] = self._waiting.get(key, 0) | xs

    def _rest(self, y: int, xs: int) -> None:
        holds = self.holds
        xs &= ~self.rests[y]
        if not xs:
            return
        while walked := _sideways(xs) & holds.stride[y] & ~xs:
            xs |= walked
        self.rests[y] |= xs
        self.gets_out |= bool(xs & holds.exit[y])
        self._add((0, "jump"), y, xs)
        self._add((1, "fall"), y, xs)
        self._add((0, "scramble"), y, xs & holds.loose[y])
        self._add((0, "surge"), y, xs & holds.water[y])
        self._add((0, "spring"), y, xs & holds.spring[y])

    def _take_step(self, moment: Moment, start: int, xs: int) -> None:
        holds, phase = self.holds, PHASES[moment]
        xs = _sideways(xs) & holds.fits[start]
        for rows in (range(start, start + phase.most + 1), range(start - 1, start + phase.least - 1, -1)):
            passing = xs
            for y in rows:
                passing &= holds.fits[y]
                if not passing:
                    break
                alive = passing & ~holds.lava[y]
                unhurt = alive & ~holds.spikes[y] if phase.fallen > SPIKE_FALL else alive
                landed = unhurt & holds.floor[y] if phase.fallen <= SAFE_FALL else 0
                if caught := landed | alive & holds.catch[y]:
                    self._rest(y, caught)
                if y - start >= phase.least:
                    for then in phase.then:
                        self._add(then, y, unhurt)
                    if moment[1] == "jump":
                        self._add((1, "rebound"), y, unhurt & ~holds.fits[y - 1])
