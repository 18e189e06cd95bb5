"""How far a wall jump carries a `Hero` before he can turn back, and so where he can be after one.

In the air his two axes do not affect each other. So for each step there is a least and a most that he has
gone across, and a most that he has risen. No solid gets him beyond those, unless it stops him on his way out.
"""

from collections.abc import Sequence
from itertools import accumulate
from operator import add, sub
from typing import Final, NamedTuple

from undercroft.platformer.motion import HALF_PIXEL, UNIT
from undercroft.platformer.physics import Physics

#: The steps of falling that are followed. Lower than they take him, he may be anywhere.
LONGEST_FALL: Final = 300
#: In pixels: farther than any level is wide.
ANY_WAY: Final = 1 << 30
#: A stop puts him in the middle of his pixel, which is this far from one side of it, at the least.
MIDDLE: Final = HALF_PIXEL - 1


class Zone(NamedTuple):
    """Places, from where he started: a span of x for each y, from `peak` pixels above him down.

    x counts away from the wall. Each span has all those above it, and the last goes on for ever.
    """

    peak: int
    spans: tuple[tuple[int, int], ...]


class Zones(NamedTuple):
    #: Where he can end a step and jump off a wall in the next.
    jumping: Zone
    #: All that he can pass through.
    passing: Zone
    #: Where a solid can stop him sooner than he could stop himself.
    outward: Zone | None


def is_carried_off_walls(physics: Physics) -> bool:
    """Whether he jumps off walls, and may be too slow in turning back to climb one.

    At under half a pixel a step, he can jump again before he has left the wall.
    """
    is_slow = 2 * physics.air_speed // max(1, physics.air_push) > physics.apex - physics.jump
    return physics.wall_jump and is_slow and physics.air_speed >= HALF_PIXEL


class Carry:
    """His zones, by the number of air jumps that he makes. No fall is longer than `deepest` pixels."""

    def __init__(self, physics: Physics, deepest: int) -> None:
        self._physics, self._deepest = physics, deepest
        self._steps = steps = (1 + physics.air_jumps) * (physics.apex - physics.jump) + LONGEST_FALL
        arc = physics.arc[physics.jump :]
        risen = [0, *accumulate(-down for down in (*arc, *arc[-1:] * steps))]
        self._jump = risen[: steps + 1]
        #: How far he can get in each number of steps from a stop, in hundredths of a pixel.
        self._gone = [
            0,
            *accumulate(min(physics.air_speed, physics.air_push * n) for n in range(1, steps + 1)),
        ]
        leaving, outward = self._leaving()
        self.off_wall = [
            Zones(
                # He must let go of Jump before he presses it again.
                self._zone(heights[2:], leaving[2:]),
                self._zone(heights, _swept(leaving)),
                self._zone(heights[:outward], _swept(leaving), ends=outward <= steps),
            )
            for heights in self._with_air_jumps(self._jump)
        ]
        # In the step that he is stopped he has yet to rise or fall, and he may be at any phase of his arc.
        stopped = [(-(far := (HALF_PIXEL + gone) // UNIT), far) for gone in (0, *self._gone[:-1])]
        from_any = [max(map(sub, risen[n : n + len(arc)], risen)) for n in range(steps + 1)]
        self.after_stop = [
            Zones(self._zone(heights, stopped), self._zone(heights, _swept(stopped)), None)
            for heights in self._with_air_jumps(from_any)
        ]

    def _with_air_jumps(self, first: list[int]) -> list[list[int]]:
        """The most that he has risen after each step, with no air jump, with up to one, and so on."""
        heights = [first]
        for _ in range(self._physics.air_jumps):
            fewer = heights[-1]
            heights.append([max(map(add, fewer[n::-1], self._jump)) for n in range(len(fewer))])
        return heights

    def _leaving(self) -> tuple[list[tuple[int, int]], int]:
        """His span after each step of a wall jump, and the number of steps in which he must go outward."""
        top, push = self._physics.air_speed, self._physics.air_push
        speeds = [max(-top, top - push * n) for n in range(self._steps)]
        turning = [0, *accumulate(speeds)]
        least = turning[:]
        for before, speed in enumerate(speeds):
            # A stop gains him half a pixel at most, so it pays only while he is slower than that.
            if -HALF_PIXEL < speed <= 0:
                middle = turning[before] // UNIT * UNIT + MIDDLE
                least[before + 1 :] = map(min, least[before + 1 :], (middle - gone for gone in self._gone))
        spans = [(near // UNIT, -(-top * n // UNIT)) for n, near in enumerate(least)]
        return spans, sum(speed > 0 for speed in speeds) + (speeds[-1] > 0)

    def _zone(self, heights: Sequence[int], spans: Sequence[tuple[int, int]], ends: bool = False) -> Zone:
        """From his height and span at each step. Unless it `ends` there, more steps follow."""
        peak = max(heights)
        count = min(peak + self._deepest, peak - min(heights)) + 1
        lefts, rights = [ANY_WAY] * count, [-ANY_WAY] * count
        beyond = [] if ends else [(heights[-1], (-ANY_WAY, ANY_WAY))]
        for height, (left, right) in (*zip(heights, spans, strict=False), *beyond):
            row = min(peak - height, count - 1)
            lefts[row], rights[row] = min(left, lefts[row]), max(right, rights[row])
        return Zone(peak, tuple(zip(accumulate(lefts, min), accumulate(rights, max), strict=True)))


def _swept(spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """A step takes him across before it takes him up or down, so each height has the next span too."""
    pairs = zip(spans, [*spans[1:], spans[-1]], strict=True)
    return [(min(now[0], then[0]), max(now[1], then[1])) for now, then in pairs]
