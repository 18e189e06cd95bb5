"""A generous model of the player: he can do all that the real one can, so if he is stuck, both are.

The model works pixel by pixel, and forgets whatever would hold the real player back:

- Sideways he has no inertia: he moves up to 6 pixels either way on every step.
- Vertically he is in a `Phase`. His jumps are the real body's own, recorded step by step. Any other rise or
  fall allows every distance that the real player could move on that step of it.
- He may take hold of any ledge, ladder, web or water that he passes, and leaves water at top speed.
- Whatever can move or break never blocks him, and always bears him, everywhere that it could ever be.
  The one exception, a block that jams in a tunnel, is in `jams`.

Lava, the open bottom, spikes and long falls still stop him. A set of x positions is the bits of an integer.
"""

from collections import defaultdict
from collections.abc import Iterator
from heapq import heappop, heappush
from typing import Final, NamedTuple

from undercroft.core.body import Body
from undercroft.core.motion import JUMP, SOLID
from undercroft.core.terrain import Terrain, flag_table
from undercroft.model.parts import TILE
from undercroft.prove.caves.holds import Holds
from undercroft.prove.caves.jams import jam_blocks

#: The most that he rises on each step from the speed of a jump, and from top speed.
JUMP_RISES: Final = (4, 4, 4, 4, 3, 3, 2, 2, 1)
SURGE_RISES: Final = (10, 9, 8, 7, 6, 5, 4, 3, 2, 1)
TOP_SPEED: Final = 10
#: Held for longer than this, a jump is no different.
LONGEST_HOLD: Final = 11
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


def _real_jump(hold: int) -> Iterator[tuple[int, int]]:
    """Each step's move down and length of fall, until he is a tile below the floor that he left."""
    terrain = Terrain(1, 8, bytes([0, 0, 0, 1, 0, 0, 0, 0]), flag_table([0, SOLID] + [0] * 254))
    body = Body(TILE // 2, 3 * TILE - 8)
    while body.y < 4 * TILE - 8:
        before = body.y
        body.step(terrain, JUMP if hold > 0 else 0)
        terrain.put(0, 3, 0)
        hold -= 1
        yield body.y - before, body.fall_steps


def _jumps() -> dict[Moment, Phase]:
    """A tree: jumps share a track, named for its moves so far, for as long as they are alike."""
    phases: dict[Moment, Phase] = {}
    for hold in range(1, LONGEST_HOLD + 1):
        moves = list(_real_jump(hold))
        moments = [(step, f"jump{moves[1 : step + 1] or ''}") for step in range(len(moves))]
        moments.append((moves[-1][1] + 1, "fall"))
        for (down, fallen), moment, then in zip(moves, moments, moments[1:], strict=False):
            others = phases[moment].then if moment in phases else ()
            phases[moment] = Phase(down, down, tuple(sorted({*others, then})), fallen)
    return phases


def _phases() -> dict[Moment, Phase]:
    phases = _jumps() | {(0, "spring"): Phase(-SPRING_LIFT, 0, ((0, "surge"),))}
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
        jumping = moment[1].startswith("jump")
        downward = range(start, start + max(0, phase.most) + 1)
        for rows in (downward, range(start - 1, start + phase.least - 1, -1)):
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
                if phase.least <= y - start <= phase.most:
                    for then in phase.then:
                        self._add(then, y, unhurt)
                if jumping and not phase.fallen:
                    self._add((1, "rebound"), y, unhurt & ~holds.fits[y - 1])


def most_able(terrain: Terrain, x: int, y: int) -> GenerousPlayer:
    """The generous player, held back by blocks that jam unless he could get behind them."""
    jams = jam_blocks(terrain, (x // TILE, y // TILE))
    player = GenerousPlayer(jams.terrain, x, y)
    behind = any(
        player.rests[pixel] >> column * TILE & (1 << TILE) - 1
        for column, row in jams.back_doors
        if column >= 0
        for pixel in range(row * TILE, (row + 1) * TILE)
    )
    return GenerousPlayer(terrain, x, y) if behind and not player.gets_out else player
